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

// FromTable builds a data set from t. The test rows are those of test, or are
// held out of t if test is nil. It keeps neither table.
func FromTable(t, test *table.Table, o Options) (*Dataset, error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	if o.Window > 0 {
		return fromSeries(t, test, o)
	}
	d := &Dataset{Task: o.Task}
	var err error
	if o.Plan != nil {
		d.schema, err = o.Plan.schemaFor(t, o.Task)
	} else {
		d.schema, err = chooseColumns(t, o)
	}
	if err != nil {
		return nil, err
	}
	src := newSource(t)
	if err := d.readTrainingLabels(src, t, o); err != nil {
		return nil, err
	}
	at, err := d.schema.locate(t)
	if err != nil {
		return nil, err
	}
	read := d.cellsOf(t, at)
	if src.faults.first != nil { // the split needs sound labels, but the features' faults are reported with theirs
		d.nameFeatures()
		_, err := d.quantise(src, t.Rows(), read)
		return nil, err
	}
	var byTime []int32
	if d.schema.timeCol >= 0 && (test == nil || o.Validate) {
		byTime = timeOrder(t, d.schema.timeCol)
	}
	d.about = d.schema.doubts
	if err := d.settle(src, t.Rows(), read, o, test != nil, byTime); err != nil {
		return nil, err
	}
	if test != nil && !o.Validate {
		return d.WithTest(test)
	}
	return d, nil
}

// cellsOf reads the inputs from a table, whose columns at locates.
func (d *Dataset) cellsOf(t *table.Table, at []int) cells {
	inputs := d.schema.inputs
	categories := make([]map[string]float64, len(inputs)) // of the cells that have been met
	return func(row, input int) (float64, error) {
		in := &inputs[input]
		col := at[in.Column]
		if in.Categories == nil {
			value, err := t.NumberOrGap(row, col)
			if err != nil {
				return math.NaN(), orIgnore(err, t, col)
			}
			return value, nil
		}
		cell := t.Cell(row, col)
		if category, met := categories[input][cell]; met {
			return category, nil
		}
		name, err := word(t, row, col)
		if err != nil {
			return math.NaN(), orIgnore(err, t, col)
		}
		if name == "" {
			return math.NaN(), nil
		}
		if categories[input] == nil {
			categories[input] = map[string]float64{}
		}
		categories[input][cell] = float64(in.category(name))
		return categories[input][cell], nil
	}
}

// WithTest returns a copy of d whose test rows are those of t, scaled as the
// training rows were. The label columns may be absent or empty.
func (d *Dataset) WithTest(t *table.Table) (*Dataset, error) {
	switch {
	case d.schema.inputs == nil:
		return nil, fmt.Errorf("%s is a table, but the training rows are IDX images; put the test images in their folder", t.Name())
	case d.isFolder():
		return nil, fmt.Errorf("%s is no sound or picture, as the training data is; give a folder of them", t.Name())
	case d.cut != nil:
		s, err := d.readSeries(t)
		if err != nil {
			return nil, err
		}
		return d.withTestSheet(s)
	}
	at, err := d.schema.locate(t)
	if err != nil {
		return nil, err
	}
	src := newSource(t)
	var labels []int
	for _, col := range d.schema.labels {
		if at[col] >= 0 && !isEmpty(t, at[col]) {
			labels = append(labels, at[col])
		}
	}
	switch {
	case len(labels) == 0:
	case len(labels) < len(d.schema.labels):
		err = fmt.Errorf("%s has %d of the %d targets; give it all or none", t.Name(), len(labels), len(d.schema.labels))
	case d.Task == Regress:
		src.readTargets(t, labels)
		src.scales = d.Train.from.scales
	default:
		err = src.readLabelColumn(t, labels[0], d.Classes)
	}
	if err != nil {
		return nil, err
	}
	found, err := d.quantise(src, t.Rows(), d.cellsOf(t, at))
	if err != nil {
		return nil, err
	}
	src.notes = append(src.notes, d.describe(found)...)
	extra := t.Names()
	for _, col := range at {
		if col >= 0 {
			extra[col] = ""
		}
	}
	extra = slices.DeleteFunc(extra, func(name string) bool { return name == "" })
	if len(extra) > 0 {
		src.notes = append(src.notes, "left out, as the training table lacks them: "+list(extra))
	}
	return d.testedOn(src.labelledRows(t.Rows()))
}

// testedOn returns a copy of d with other test rows.
func (d *Dataset) testedOn(test *Set) (*Dataset, error) {
	src := test.from
	if test.Len() == 0 {
		return nil, errNoLabels(src.name)
	}
	if d.Task == Classify && test.Labelled() && slices.Max(test.classCounts()[:len(d.Classes)]) == 0 {
		return nil, fmt.Errorf("%s has the classes %s, but the training data has %s; write them the same way, or remove the labels",
			src.name, list(src.labels[src.known:]), list(d.Classes))
	}
	next := *d
	next.Test = test
	next.split = "test rows from " + src.name
	return &next, nil
}

func newSource(t *table.Table) *source {
	src := &source{name: t.Name(), lines: make([]int32, t.Rows()), notes: slices.Clone(t.Notes())}
	for row := range src.lines {
		src.lines[row] = int32(t.Line(row))
	}
	return src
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
	d.Classes, src.known = src.labels, len(src.labels)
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
