package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file finds a table's label, and reads it.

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

func (d *Dataset) readTrainingLabels(src *source, t *table.Table, o Options) error {
	labels := d.schema.labels
	if len(labels) == 0 {
		if len(o.Normal) > 0 {
			return errors.New("normal classes need a label; name its column with --label COLUMN")
		}
		return nil
	}
	for _, col := range labels {
		if isEmpty(t, col) {
			return fmt.Errorf("%s: the label %.40q is empty; fill it in, or choose another with --label COLUMN",
				t.Name(), t.ColumnName(col))
		}
		if d.Task == Regress && !isNumeric(t, col) {
			return t.Errorf(0, col, "regress predicts numbers, not %.40q; choose another column with --label COLUMN, or use classify",
				t.Cell(0, col))
		}
	}
	if d.Task == Regress {
		src.readTargets(t, labels)
		return src.checkLabelled(t)
	}
	if o.Plan != nil {
		d.Classes = text.PlainAll(o.Plan.Classes)
		return src.readLabelColumn(t, labels[0], d.Classes)
	}
	if err := src.readLabelColumn(t, labels[0], nil); err != nil {
		return err
	}
	d.takeClasses(src)
	if src.faults.first != nil {
		return nil // the caller reports them
	}
	if err := src.checkLabelled(t); err != nil {
		return err
	}
	if d.Task == Classify && len(d.Classes) == 1 {
		return fmt.Errorf("%s: the label %.40q is %.40q in every row, and classify needs two classes; "+
			"choose another with --label COLUMN, or use anomaly", t.Name(), t.ColumnName(labels[0]), d.Classes[0])
	}
	return checkClasses(t, labels[0], d.Classes)
}

func (src *source) readTargets(t *table.Table, cols []int) {
	src.scales = make([]Scale, len(cols))
	src.targets = make([]float64, 0, t.Rows()*len(cols))
	for row := range t.Rows() {
		for _, col := range cols {
			value, err := t.NumberOrGap(row, col)
			if err != nil {
				src.faults.add(labelFaults(col), err)
			}
			src.targets = append(src.targets, value)
		}
	}
	src.noteSetAside()
}

// labelFaults keeps the faults of a label's column apart from those of the features, whose columns may be numbered otherwise.
func labelFaults(col int) int { return -1 - col }

func (src *source) noteSetAside() {
	var lines []string
	for row, line := range src.lines {
		if src.lacksLabel(int32(row)) {
			lines = append(lines, strconv.Itoa(int(line)))
		}
	}
	if lines != nil {
		src.notes = append(src.notes, fmt.Sprintf("set aside for want of a label: %s (line %s)", count(len(lines), "row"), list(lines)))
	}
}

func (src *source) checkLabelled(t *table.Table) error {
	if src.labelledRows(t.Rows()).Len() == 0 {
		return errNoLabels(t.Name())
	}
	return nil
}

func errNoLabels(file string) error {
	return fmt.Errorf("%s has no row with a whole label; fill the labels in, or choose others with --label COLUMN", file)
}

// readLabelColumn reads the classes of a table's rows.
func (src *source) readLabelColumn(t *table.Table, col int, known []string) error {
	// Among numbers, NA is a gap. Among words it may be sodium, or North America.
	numeric := isNumeric(t, col) && !slices.ContainsFunc(known, table.IsGap)
	err := src.readClasses(t.Rows(), known, func(row int) string {
		name, err := word(t, row, col)
		if err != nil {
			src.faults.add(labelFaults(col), err)
		}
		if err != nil || numeric && table.IsGap(name) {
			return ""
		}
		return name
	})
	if err != nil {
		return errNotClasses(t, col, fmt.Sprintf("more than the limit of %d", MaxClasses))
	}
	src.noteSetAside()
	for _, name := range src.labels {
		if slices.Contains([]string{"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "?"}, name) {
			src.notes = append(src.notes, fmt.Sprintf("%q is read as a class; if it means no label, empty those cells", name))
		}
	}
	return nil
}

// checkClasses refuses a label that is a measurement or a name for each row.
func checkClasses(t *table.Table, col int, names []string) error {
	low := math.Inf(1)
	high := math.Inf(-1)
	fractions := false
	for _, name := range names {
		if value, ok := numberIn(name); ok {
			low = min(low, value)
			high = max(high, value)
			fractions = fractions || value != math.Trunc(value)
		}
	}
	n := len(names)
	scarce := 2*n > t.Rows()
	if n > 10 && (fractions || scarce) || n > 4 && fractions && scarce || n > 50 && high-low > float64(2*n) {
		return errNotClasses(t, col, strconv.Itoa(n))
	}
	return nil
}

func errNotClasses(t *table.Table, col int, howMany string) error {
	return fmt.Errorf("%s: the label %.40q has %s different values in %d rows, so it does not hold classes; "+
		"choose another with --label COLUMN, or predict a number with regress", t.Name(), t.ColumnName(col), howMany, t.Rows())
}
