package dataset

import (
	"fmt"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// order is the way in which a column follows the order of the rows. Such a column may carry the answer, as a dose does,
// or leak it, as the row numbers of a sorted file do.
type order int

const (
	unordered   order = iota
	rowNames          // an ID, or the unnamed first column of R and pandas
	rowNumbers        // it counts up by one, with no name or with one such as "sample"
	counting          // it counts up by one, with a name of its own
	elapsedTime       // sorted numbers that are named like a time
	timestamps        // dates, times of day and Unix times
)

// rowWord matches the names that people give to a count of their rows. R calls one X.
var rowWord = text.Pattern(`(^|[^\pL])(?i:id|no|nr|num|number|index|i|n|row|line|sample|obs|observation|case|record|entry|item|` +
	`serial|subject|patient|participant|specimen|trial|run)($|[^\pL])|(Id|ID|No|Nr|Num|Number|Index)$|^(X|X\.\d+|\.\.\.\d+)$|` +
	`^(row|sample|passenger|customer|patient|subject|user|record)(id|no|num)$`)

func orderOf(t *table.Table, col int, firstEdition bool) order {
	isTime := t.IsTimestamp(col)
	switch {
	case isTime && (firstEdition || !t.IsElapsedTime(col)):
		return timestamps
	case isTime:
		return elapsedTime
	case col == 0 && t.HasHeader() && !t.IsNamed(col) && !firstEdition:
		return rowNames
	case !t.IsRowNumber(col):
		return unordered
	case firstEdition || t.IsNamedLikeAnIndex(col):
		return rowNames
	case !t.IsNamed(col) || rowWord().MatchString(t.ColumnName(col)):
		return rowNumbers
	}
	return counting
}

func (o order) isTime() bool { return o == elapsedTime || o == timestamps }

// isFeature reports whether a column of this kind is one by default. Alone says that the table has no other.
// An anomaly task has no answer for it to carry, and would find every later row strange.
func (o order) isFeature(options Options, alone bool) bool {
	switch {
	case o == unordered:
		return true
	case o == rowNames || o == timestamps:
		return false
	case alone:
		return true
	case o == counting:
		return options.Task != Anomaly && options.Window <= 0
	}
	return o == elapsedTime && options.Task == Regress
}

func (o order) reason(t *table.Table, col int) string {
	what := "only numbers the rows"
	switch {
	case o.isTime():
		what = "timestamps"
	case o == rowNames:
		what = "row names"
	}
	if !t.IsNumber(0, col) {
		return what
	}
	return fmt.Sprintf("%s; --keep %s makes it a feature", what, flagValue(t, col))
}
