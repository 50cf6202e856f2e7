package dataset

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
)

// MaxCategories is the most different values that a text feature may hold.
const MaxCategories = 32

// schema is what the training table settles for every table read after it.
type schema struct {
	names     []string // of all its columns
	hasHeader bool
	labels    []int
	inputs    []Input
	leftOut   []string // each column with the reason
	timeCol   int      // the first column of timestamps, or -1
}

// chooseColumns gives each column of the training table its part.
func chooseColumns(t *table.Table, o Options) (schema, error) {
	s := schema{names: t.Names(), hasHeader: t.HasHeader(), timeCol: -1}
	ignored, err := resolve(t, o.Ignore)
	if err != nil {
		return s, fmt.Errorf("--ignore: %w", err)
	}
	reasons := make([]string, t.Columns())
	for col := range reasons {
		if t.IsTimestamp(col) {
			reasons[col] = "timestamps"
		} else if t.IsRowNumber(col) {
			reasons[col] = "only numbers the rows"
		}
	}
	if s.labels, err = chooseLabels(t, o, ignored, reasons); err != nil {
		return s, err
	}
	for col, reason := range reasons {
		if slices.Contains(s.labels, col) {
			continue
		}
		if reason == "timestamps" && s.timeCol < 0 {
			s.timeCol = col
		}
		in := Input{Column: col}
		switch {
		case slices.Contains(ignored, col):
			reason = "ignored"
		case reason != "":
		case isEmpty(t, col):
			reason = "empty"
		case !isNumeric(t, col):
			if in.Categories, err = categories(t, col); err != nil {
				return s, err
			}
			if len(in.Categories) == 1 {
				reason = "the same text in every row"
			}
		}
		if reason == "" {
			s.inputs = append(s.inputs, in)
		} else {
			s.leftOut = append(s.leftOut, fmt.Sprintf("%s (%s)", s.names[col], reason))
		}
	}
	if len(s.inputs) == 0 {
		why := ""
		if len(s.leftOut) > 0 {
			why = ", without " + list(s.leftOut)
		}
		return s, fmt.Errorf("%s has no column to learn from%s; it needs a column of measurements beside the label", t.Name(), why)
	}
	return s, nil
}

// resolve finds the columns that words name. A word may be a list with commas,
// unless a column has that very name.
func resolve(t *table.Table, words []string) ([]int, error) {
	var cols []int
	for _, word := range words {
		parts := strings.Split(word, ",")
		if _, ok := t.Find(word); ok {
			parts = []string{word}
		}
		for _, part := range parts {
			if strings.TrimSpace(part) == "" {
				continue
			}
			col, err := t.Column(part)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(cols, col) {
				cols = append(cols, col)
			}
		}
	}
	return cols, nil
}

var remarkName = regexp.MustCompile(`(?i)^(notes|remarks?|comments?)$`)

// chooseLabels returns the label columns. The default is the column named
// "label", or else the last that is neither left out nor for remarks.
func chooseLabels(t *table.Table, o Options, ignored []int, reasons []string) ([]int, error) {
	if o.Task == Anomaly && slices.Equal(o.Labels, []string{NoLabel}) {
		return nil, nil
	}
	labels, err := resolve(t, o.Labels)
	if err != nil {
		return nil, fmt.Errorf("--label: %w", err)
	}
	if len(labels) > 1 && o.Task != Regress {
		return nil, fmt.Errorf("--label names %d columns, but %s takes one", len(labels), o.Task)
	}
	for _, col := range labels {
		if slices.Contains(ignored, col) {
			return nil, fmt.Errorf("column %.40q is given to both --label and --ignore; keep one", t.ColumnName(col))
		}
	}
	if len(labels) > 0 {
		return labels, nil
	}
	col, named := t.Find("label")
	if !named || slices.Contains(ignored, col) {
		for col = t.Columns() - 1; col >= 0; col-- {
			if reasons[col] == "" && !slices.Contains(ignored, col) && !remarkName.MatchString(t.ColumnName(col)) {
				break
			}
		}
	}
	if col < 0 {
		return nil, fmt.Errorf("%s has no column that can be the label; name one with --label COLUMN", t.Name())
	}
	if o.Task == Anomaly && len(o.Normal) == 0 && !looksLikeLabel(t, col) {
		return nil, nil
	}
	return []int{col}, nil
}

// looksLikeLabel reports whether a column holds words, is named like a label,
// or is the only one that holds just 0 and 1.
func looksLikeLabel(t *table.Table, col int) bool {
	names := []string{"label", "class", "target", "category", "anomaly", "is_anomaly", "outlier", "fault"}
	if isEmpty(t, col) {
		return false
	}
	return slices.Contains(names, table.Key(t.ColumnName(col))) || !isNumeric(t, col) ||
		col > 0 && isFlag(t, col) && !isFlag(t, col-1)
}

func isFlag(t *table.Table, col int) bool {
	for row := range t.Rows() {
		if value, err := t.Number(row, col); err != nil || value != 0 && value != 1 {
			return false
		}
	}
	return true
}

func isEmpty(t *table.Table, col int) bool {
	for row := range t.Rows() {
		if !isBlank(t.Cell(row, col)) {
			return false
		}
	}
	return true
}

// isBlank reports whether a word is missing. A minus sign is a word, the opposite of a plus.
func isBlank(cell string) bool { return cell != "-" && table.IsMissing(cell) }

// isNumeric reports whether numbers are at least as common as words near the
// top of a column. The words among numbers are then faults, not categories.
func isNumeric(t *table.Table, col int) bool {
	const lead = 16
	ahead := 0
	for row := 0; row < t.Rows() && -lead < ahead && ahead < lead; row++ {
		if t.IsNumber(row, col) {
			ahead++
		} else if !table.IsMissing(t.Cell(row, col)) {
			ahead--
		}
	}
	return ahead >= 0
}

// categories returns the different values of a text feature.
func categories(t *table.Table, col int) ([]string, error) {
	seen := map[string]string{} // the first name of each spelling
	for row := range t.Rows() {
		name, err := word(t, row, col)
		if err != nil {
			return nil, orIgnore(err, t, col)
		}
		if key := spelling(name); seen[key] == "" {
			seen[key] = name
		}
		if len(seen) > MaxCategories {
			break
		}
	}
	if len(seen) > MaxCategories || len(seen) > 4 && len(seen) == t.Rows() {
		return nil, orIgnore(t.Errorf(0, col, "%.40q is not a number, and the column has too many different values to be categories "+
			"(at most %d, and they must repeat); write plain numbers", t.Cell(0, col), MaxCategories), t, col)
	}
	return slices.SortedFunc(maps.Values(seen), compareNatural), nil
}

// category returns the index of a text feature's value, or -1 for a new one.
func (in *Input) category(name string) int {
	if i := slices.Index(in.Categories, name); i >= 0 {
		return i
	}
	key := spelling(name)
	return slices.IndexFunc(in.Categories, func(known string) bool { return spelling(known) == key })
}

// orIgnore adds the remedy that any feature's fault has.
func orIgnore(err error, t *table.Table, col int) error {
	return fmt.Errorf("%w, or leave the column out with --ignore %.40q", err, t.ColumnName(col))
}

// locate returns, for each column of the training table, its column in t or -1.
// Columns go by name where both tables have a header, and otherwise by position.
func (s *schema) locate(t *table.Table) ([]int, error) {
	at := make([]int, len(s.names))
	if s.hasHeader && t.HasHeader() && !slices.Equal(s.names, t.Names()) {
		for col, name := range s.names {
			at[col] = -1
			if _, ok := t.Find(name); ok {
				var err error
				if at[col], err = t.Column(name); err != nil {
					return nil, err
				}
			}
		}
		taken := make([]bool, t.Columns())
		for _, in := range s.inputs {
			if at[in.Column] < 0 || taken[at[in.Column]] {
				return nil, fmt.Errorf("%s lacks the feature %.40q (it has %s); add that column, or train with --ignore %.40[2]q",
					t.Name(), s.names[in.Column], list(t.Names()))
			}
			taken[at[in.Column]] = true
		}
		return at, nil
	}
	var present func(col int) bool
	switch t.Columns() {
	case len(s.names):
		present = func(int) bool { return true }
	case len(s.names) - len(s.labels):
		present = func(col int) bool { return !slices.Contains(s.labels, col) }
	default:
		return nil, fmt.Errorf("%s has %s, but the training table has %d; give it the same columns, with or without the label, or give both files a header",
			t.Name(), count(t.Columns(), "column"), len(s.names))
	}
	next := 0
	for col := range at {
		at[col] = -1
		if present(col) {
			at[col] = next
			next++
		}
	}
	return at, nil
}
