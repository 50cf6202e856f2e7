package table

import (
	"math"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

const (
	clock = `\d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?( ?(z|utc|gmt|[+-]\d\d(:?\d\d)?))?`
	month = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	date  = `\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}-[01]\d|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d{4}年\d\d?月\d\d?日|` +
		`\d\d?[-. ]+` + month + `[- ]\d\d(\d\d)?|` + month + ` \d\d?,? \d{4}`
)

var (
	timeValue = text.Pattern(`(?i)^((` + date + `)([t ,_]+` + clock + `)?|` + clock + `)$`)
	timeName  = text.Pattern(`^((unix|epoch)_?)?(time_?stamp|date_?time|date|time|ts|unix)(_?[(\[]?(s|ms|us|ns|sec|seconds|utc)[)\]]?)?$`)
	indexName = text.Pattern(`^(#|id|idx|index|no\.?|nr\.?|row|row_?(id|no|num|number|names?)|.+_id)$`)
)

func isTime(cell string) bool {
	return len(cell) >= 4 && len(cell) <= 48 && strings.ContainsAny(cell, "0123456789") && timeValue().MatchString(cell)
}

// IsRowNumber reports whether a column only tells the rows apart: it counts
// up by one, or it is unnamed or named like an ID and no value repeats.
func (t *Table) IsRowNumber(col int) bool {
	c := t.columns[col]
	if t.HasHeader() && (c.name == "" && col == 0 || indexName().MatchString(Key(c.name))) {
		seen := map[string]bool{}
		return !t.IsTimestamp(col) && t.every(c.place, func(cell string) bool {
			value, _ := parse(cell, point) // 0 for a word
			fresh := !seen[cell] && value == math.Trunc(value) && onlyMark(cell) != comma
			seen[cell] = true
			return fresh
		})
	}
	start, err := t.Number(0, col)
	fewest := 20 // a few rows count up by chance
	if start == 0 || start == 1 {
		fewest = 5
	}
	if err != nil || start != math.Trunc(start) || len(t.rows) < fewest {
		return false
	}
	for row := range t.rows {
		if value, err := t.Number(row, col); err != nil || value != start+float64(row) {
			return false
		}
	}
	return true
}

// IsNamedLikeAnIndex reports whether a column has a name such as id or row.
func (t *Table) IsNamedLikeAnIndex(col int) bool {
	return indexName().MatchString(Key(t.columns[col].name))
}

// IsElapsedTime reports whether a column for which IsTimestamp holds counts from a start of its own, and not from 1970.
func (t *Table) IsElapsedTime(col int) bool {
	value, err := t.Number(0, col)
	return err == nil && !isUnixTime(value) && !strings.Contains(Key(t.columns[col].name), "date") &&
		!strings.Contains(Key(t.columns[col].name), "stamp")
}

// IsTimestamp reports whether a column holds dates or times of day, or numbers
// that only rise or only fall and are named like a time or lie where Unix times do.
func (t *Table) IsTimestamp(col int) bool {
	const sampled = 200
	times := 0
	for row := 0; row < len(t.rows); row += 1 + len(t.rows)/sampled {
		if cell := t.Cell(row, col); isTime(cell) {
			times++
		} else if !IsMissing(cell) {
			return t.isNumericTime(col)
		}
	}
	return times > 0
}

func (t *Table) isNumericTime(col int) bool {
	named := timeName().MatchString(Key(t.columns[col].name))
	var rises, falls bool
	var previous float64
	for row := range t.rows {
		value, err := t.Number(row, col)
		if err != nil || !named && !isUnixTime(value) {
			return false
		}
		if row > 0 {
			rises = rises || value > previous
			falls = falls || value < previous
		}
		if rises && falls && !(named && isUnixTime(value)) {
			return false
		}
		previous = value
	}
	return rises || falls
}

// isUnixTime reports whether a count of seconds, ms, µs or ns falls in 2001-2065.
func isUnixTime(value float64) bool {
	for scale := 1e9; scale <= 1e18; scale *= 1000 {
		if value >= scale && value < 3*scale {
			return true
		}
	}
	return false
}
