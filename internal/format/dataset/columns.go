package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// MaxCategories is the most different values that a text feature may hold, unless it is asked for by name.
const MaxCategories = 32

// schema is what the training table settles for every table read after it.
type schema struct {
	names     []string // of all its columns
	hasHeader bool
	labels    []int
	inputs    []Input
	leftOut   []string // each column with the reason
	doubts    []string // about columns that became features
	timeCol   int      // the first column of timestamps that is no feature, or -1
}

// chooseColumns gives each column of the training table its part.
func chooseColumns(t *table.Table, o Options) (schema, error) {
	s := schema{names: t.Names(), hasHeader: t.HasHeader(), timeCol: -1}
	ignored, err := resolve(t, o.Ignore)
	if err != nil {
		return s, fmt.Errorf("--ignore: %w", err)
	}
	kept, err := resolve(t, o.Keep)
	if err != nil {
		return s, fmt.Errorf("--keep: %w", err)
	}
	orders := make([]order, t.Columns())
	for col := range orders {
		orders[col] = orderOf(t, col, o.FirstEdition)
	}
	if s.labels, err = chooseLabels(t, o, slices.Concat(ignored, kept), orders); err != nil {
		return s, err
	}
	for _, col := range slices.Concat(s.labels, kept) {
		if slices.Contains(ignored, col) || slices.Contains(s.labels, col) && slices.Contains(kept, col) {
			return s, fmt.Errorf("column %.40q is given to two of --label, --ignore and --keep; choose one", s.names[col])
		}
	}
	if err := s.chooseInputs(t, o, ignored, kept, orders); err != nil {
		return s, err
	}
	if len(s.inputs) == 0 {
		why := ""
		if len(s.leftOut) > 0 {
			why = ", without " + strings.Join(s.leftOut, ", ")
		}
		return s, fmt.Errorf("%s has no column to learn from%s; it needs a column of measurements beside the label", t.Name(), why)
	}
	return s, nil
}

// chooseInputs makes an input of each column that is no label, or else says why not.
func (s *schema) chooseInputs(t *table.Table, o Options, ignored, kept []int, orders []order) error {
	alone := t.Columns()-len(s.labels)-len(ignored) == 1
	var faults []error
	for col, order := range orders {
		if slices.Contains(s.labels, col) {
			continue
		}
		keep := slices.Contains(kept, col)
		in := Input{Column: col}
		var reason string
		switch {
		case slices.Contains(ignored, col):
			reason = "ignored"
		case !keep && !order.isFeature(o, alone):
			reason = order.reason(t, col)
		case isEmpty(t, col):
			reason = "empty"
		case !isNumeric(t, col) || keep && hasWords(t, col):
			var err error
			in.Categories, reason, err = categories(t, col, keep)
			faults = append(faults, err)
		case o.Window > 0 && !keep && !alone && isClock(t, col):
			reason = fmt.Sprintf("rises evenly, like a clock; --keep %s makes it a feature", flagValue(t, col))
		}
		if reason == "" {
			s.inputs = append(s.inputs, in)
		} else {
			s.leftOut = append(s.leftOut, fmt.Sprintf("%s (%s)", s.names[col], reason))
		}
		if reason == "" && order != unordered && !keep && !alone {
			s.doubts = append(s.doubts, fmt.Sprintf("%.40s is a feature, although it follows the rows' order; "+
				"if it only says when each was taken, give --ignore %s", s.names[col], flagValue(t, col)))
		}
		if reason != "" && order.isTime() && s.timeCol < 0 {
			s.timeCol = col
		}
	}
	return errors.Join(faults...)
}

// flagValue returns a column as it can be typed after a flag: by its name if that is plain, and otherwise by its number.
func flagValue(t *table.Table, col int) string {
	name := t.ColumnName(col)
	if named, err := t.Column(name); err == nil && named == col && plainName().MatchString(name) {
		return name
	}
	return strconv.Itoa(t.Place(col))
}

var plainName = text.Pattern(`^\pL[\pL\d_.-]{0,39}$`)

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

var remarkName = text.Pattern(`(?i)^(notes|remarks?|comments?)$`)

// chooseLabels returns the label columns. The default is the column named
// "label", or else the last that is neither to be passed over, nor in the rows' order, nor for remarks.
func chooseLabels(t *table.Table, o Options, passed []int, orders []order) ([]int, error) {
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
	if len(labels) > 0 {
		return labels, nil
	}
	col, named := t.Find("label")
	if !named || slices.Contains(passed, col) {
		for col = t.Columns() - 1; col >= 0; col-- {
			if orders[col] == unordered && !slices.Contains(passed, col) && !remarkName().MatchString(t.ColumnName(col)) {
				break
			}
		}
	}
	if last := t.Columns() - 1; col < 0 && orders[last] == counting && !slices.Contains(passed, last) {
		col = last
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

func hasWords(t *table.Table, col int) bool {
	for row := range t.Rows() {
		if !t.IsNumber(row, col) && !table.IsGap(t.Cell(row, col)) {
			return true
		}
	}
	return false
}

// categories returns the different values of a text feature, or the reason why it makes none.
func categories(t *table.Table, col int, keep bool) (names []string, reason string, err error) {
	most := MaxCategories
	if keep {
		most = MaxClasses
	}
	seen := map[string]string{} // the first name of each spelling
	met := map[string]bool{}
	var example string
	filled := 0
	for row := 0; row < t.Rows() && len(seen) <= most; row++ {
		cell := t.Cell(row, col)
		if cell == "" {
			continue
		}
		filled++
		if met[cell] {
			continue
		}
		met[cell] = true
		name, fault := word(t, row, col)
		if fault != nil {
			name = text.Plain(cell)
			err = cmp.Or(err, orIgnore(fault, t, col))
		}
		example = cmp.Or(example, name)
		if key := spelling(name); seen[key] == "" {
			seen[key] = name
		}
	}
	isFreeText := len(seen) > most || len(seen) > 4 && len(seen) == filled && !keep
	switch {
	case isFreeText && shareAUnit(seen):
		return nil, "", orIgnore(fmt.Errorf("%s: column %.40q has numbers with a unit, such as %.24q; move the unit to the header",
			t.Name(), t.ColumnName(col), example), t, col)
	case isFreeText && keep:
		return nil, "", fmt.Errorf("%s: --keep: column %.40q has more than the limit of %d different words; "+
			"write plain numbers, or leave it out", t.Name(), t.ColumnName(col), most)
	case isFreeText:
		return nil, fmt.Sprintf("names or free text, such as %.24q; --keep %s makes a feature of each", example, flagValue(t, col)), nil
	case len(seen) == 1 && filled == t.Rows():
		return nil, "the same text in every row", err
	}
	return slices.SortedFunc(maps.Values(seen), compareNatural), "", err
}

// shareAUnit reports whether the words are numbers that all end alike, as 5 kg and 7.5 kg do. Leaving them out would lose a measurement.
func shareAUnit(words map[string]string) bool {
	units := map[string]bool{}
	for _, word := range words {
		unit := strings.TrimLeft(word, "+-0123456789., ")
		if unit == word {
			return false
		}
		if unit != "" {
			units[unit] = true
		}
	}
	return len(units) == 1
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
		return nil, fmt.Errorf("%s has %s, but the training table has %d; "+
			"give it the same columns, with or without the label, or give both files a header",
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
