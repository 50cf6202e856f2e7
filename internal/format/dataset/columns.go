package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// schema is what the training table settles for every table read after it.
type schema struct {
	names     []string // of all its columns
	hasHeader bool
	labels    []int
	inputs    []Input
	leftOut   []string // each column with the reason
	doubts    []string // about columns that became features
	timeCol   int      // the first column of timestamps that is no feature, or -1
	devices   []int    // the columns that tell a time series' devices apart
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
	var inTurn []int32 // the rows, device by device
	if o.Window > 0 {
		var err error
		if s.devices, err = chooseDevices(t, o); err != nil {
			return err
		}
		inTurn = slices.Concat(rowsByDevice(t, s.devices)...)
	}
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
		case !keep && slices.Contains(s.devices, col):
			reason = "tells the devices apart"
		case !keep && !order.isFeature(o, alone):
			reason = order.reason(t, col)
		case isEmpty(t, col):
			reason = "empty"
		case !isNumeric(t, col) || keep && hasWords(t, col):
			var err error
			in.Categories, reason, err = categories(t, col, keep)
			faults = append(faults, err)
		case o.Window > 0 && !keep && !alone && isClock(t, col, inTurn):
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

// resolve finds the columns that words name.
func resolve(t *table.Table, words []string) ([]int, error) {
	var cols []int
	isColumn := func(name string) bool {
		_, found := t.Find(name)
		return found
	}
	for _, name := range namesIn(words, isColumn) {
		col, err := t.Column(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(cols, col) {
			cols = append(cols, col)
		}
	}
	return cols, nil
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

// orIgnore adds the remedy that any feature's fault has.
func orIgnore(err error, t *table.Table, col int) error {
	return fmt.Errorf("%w, or leave the column out with --ignore %.40q", err, t.ColumnName(col))
}
