package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// FromTable builds a data set from t. The test rows are those of test, or are
// held out of t if test is nil. It keeps neither table.
func FromTable(t, test *table.Table, o Options) (*Dataset, error) {
	if err := o.complete(); err != nil {
		return nil, err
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
	for _, in := range d.schema.inputs {
		name := d.schema.names[in.Column]
		if in.Categories == nil {
			d.Features = append(d.Features, name)
		}
		for _, category := range in.Categories {
			d.Features = append(d.Features, name+"="+category)
		}
	}
	src, err := d.newSource(t)
	if err != nil {
		return nil, err
	}
	if err := d.readTrainingLabels(src, t, o); err != nil {
		return nil, err
	}
	if o.Plan != nil {
		err = d.follow(o.Plan, src, t.Rows(), test != nil && !o.Validate)
	} else {
		err = d.divideAndFit(src, t, test != nil, o)
	}
	if err != nil {
		return nil, err
	}
	d.notePlan(t.Rows())
	at, err := d.schema.locate(t)
	if err != nil {
		return nil, err
	}
	if err := d.quantise(src, t, at); err != nil {
		return nil, err
	}
	if test != nil && !o.Validate {
		return d.WithTest(test)
	}
	return d, nil
}

// divideAndFit chooses the split, and then the scales.
func (d *Dataset) divideAndFit(src *source, t *table.Table, testFile bool, o Options) error {
	var byTime []int32
	if d.schema.timeCol >= 0 && (!testFile || o.Validate) {
		byTime = timeOrder(t, d.schema.timeCol)
	}
	all, err := d.divide(whole(src, t.Rows()), o, testFile, byTime)
	if err != nil {
		return err
	}
	fitted := d.Train
	if o.Scaling.AllRows {
		fitted = all
	}
	if err := d.fitFeatures(t, fitted, o.Scaling.Fixed); err != nil {
		return err
	}
	return d.fitTargets(fitted, o.Scaling.Fixed)
}

// WithTest returns a copy of d whose test rows are those of t, scaled as the
// training rows were. The label columns may be absent or empty.
func (d *Dataset) WithTest(t *table.Table) (*Dataset, error) {
	if d.schema.inputs == nil {
		return nil, fmt.Errorf("%s is a table, but the training rows are IDX images; put the test images in their folder", t.Name())
	}
	at, err := d.schema.locate(t)
	if err != nil {
		return nil, err
	}
	src, err := d.newSource(t)
	if err != nil {
		return nil, err
	}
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
		err = src.readTargets(t, labels)
		src.scales = d.Train.from.scales
	default:
		err = src.readLabelColumn(t, labels[0], d.Classes)
	}
	if err != nil {
		return nil, err
	}
	if err := d.quantise(src, t, at); err != nil {
		return nil, err
	}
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
	next := *d
	next.Test = whole(src, t.Rows())
	next.split = "test rows from " + t.Name()
	if d.Task == Classify && next.Test.Labelled() && slices.Max(next.Test.classCounts()[:len(d.Classes)]) == 0 {
		return nil, fmt.Errorf("%s has the classes %s, but the training table has %s; write them the same way, or remove the label column",
			t.Name(), list(src.labels[src.known:]), list(d.Classes))
	}
	return &next, nil
}

func (d *Dataset) newSource(t *table.Table) (*source, error) {
	if int64(t.Rows())*int64(len(d.Features)) > table.MaxCells {
		return nil, fmt.Errorf("%s: %d rows of %d features are more than the limit of %d values; keep fewer rows, or use --ignore COLUMN",
			t.Name(), t.Rows(), len(d.Features), table.MaxCells)
	}
	src := &source{name: t.Name(), features: len(d.Features), lines: make([]int32, t.Rows()), notes: slices.Clone(t.Notes())}
	for row := range src.lines {
		src.lines[row] = int32(t.Line(row))
	}
	return src, nil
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
			return fmt.Errorf("%s: the label %.40q is empty; fill it in, or choose another with --label COLUMN", t.Name(), t.ColumnName(col))
		}
		if d.Task == Regress && !isNumeric(t, col) {
			return t.Errorf(0, col, "regress predicts numbers, not %.40q; choose another column with --label COLUMN, or use classify", t.Cell(0, col))
		}
	}
	if d.Task == Regress {
		return src.readTargets(t, labels)
	}
	if o.Plan != nil {
		d.Classes = text.PlainAll(o.Plan.Classes)
		return src.readLabelColumn(t, labels[0], d.Classes)
	}
	if err := src.readLabelColumn(t, labels[0], nil); err != nil {
		return err
	}
	d.Classes, src.known = src.labels, len(src.labels)
	if d.Task == Classify && len(d.Classes) == 1 {
		return fmt.Errorf("%s: the label %.40q is %.40q in every row, and classify needs two classes; choose another with --label COLUMN, or use anomaly",
			t.Name(), t.ColumnName(labels[0]), d.Classes[0])
	}
	return checkClasses(t, labels[0], d.Classes)
}

func (src *source) readTargets(t *table.Table, cols []int) error {
	src.scales = make([]Scale, len(cols))
	src.targets = make([]float64, 0, t.Rows()*len(cols))
	for row := range t.Rows() {
		for _, col := range cols {
			value, err := t.Number(row, col)
			if err != nil {
				return err
			}
			src.targets = append(src.targets, value)
		}
	}
	return nil
}

// emptyScale is the range of no values, which any value widens.
var emptyScale = Scale{math.Inf(1), math.Inf(-1)}

func (s *Scale) include(value float64) {
	if value < s.Min {
		s.Min = value
	}
	if value > s.Max {
		s.Max = value
	}
}

// fitFeatures sets the range of each numeric feature. A constant one is kept,
// so that a table of pixels keeps its shape.
func (d *Dataset) fitFeatures(t *table.Table, fitted *Set, fixed Scale) error {
	inputs := d.schema.inputs
	for i := range inputs {
		inputs[i].Scale = fixed
		if fixed == (Scale{}) && inputs[i].Categories == nil {
			inputs[i].Scale = emptyScale
		}
	}
	if fixed != (Scale{}) {
		return nil
	}
	for _, row := range fitted.rows {
		for i := range inputs {
			if in := &inputs[i]; in.Categories == nil {
				value, err := t.Number(int(row), in.Column)
				if err != nil {
					return orIgnore(err, t, in.Column)
				}
				in.Scale.include(value)
			}
		}
	}
	var constant []string
	for _, in := range inputs {
		if in.Categories == nil && in.Scale.Min == in.Scale.Max {
			constant = append(constant, d.schema.names[in.Column])
		}
	}
	if len(constant) == len(inputs) {
		return fmt.Errorf("%s: no feature (%s) varies over the training rows; add rows that differ", t.Name(), list(constant))
	}
	if len(constant) > 0 {
		d.about = append(d.about, "constant in the training rows: "+list(constant))
	}
	return nil
}

func (d *Dataset) fitTargets(fitted *Set, fixed Scale) error {
	for k := range fitted.from.scales {
		target := Target{d.schema.names[d.schema.labels[k]], emptyScale}
		for row := range fitted.Len() {
			target.include(fitted.Target(row, k))
		}
		if fixed != (Scale{}) && fixed.Min <= target.Min && target.Max <= fixed.Max {
			target.Scale = fixed
		}
		if span := target.Max - target.Min; span == 0 || math.IsInf(span*span, 0) {
			return fmt.Errorf("%s: the target %.40q runs from %g to %g in the training rows, which gives it no scale; choose another with --label COLUMN",
				fitted.File(), target.Name, target.Min, target.Max)
		}
		d.Targets = append(d.Targets, target)
		fitted.from.scales[k] = target.Scale
	}
	return nil
}

// quantise reads the features of every row of t, whose columns at locates.
func (d *Dataset) quantise(src *source, t *table.Table, at []int) error {
	src.values = make([]int32, t.Rows()*src.features)
	next := 0
	clamped := 0
	strange := 0
	for row := range t.Rows() {
		outside, unknown := false, false
		for i := range d.schema.inputs {
			in := &d.schema.inputs[i]
			col := at[in.Column]
			if in.Categories == nil {
				value, err := t.Number(row, col)
				if err != nil {
					return orIgnore(err, t, col)
				}
				outside = outside || value < in.Scale.Min || value > in.Scale.Max
				src.values[next] = in.Scale.Quantise(value)
				next++
				continue
			}
			name, err := word(t, row, col)
			if err != nil {
				return orIgnore(err, t, col)
			}
			if category := in.category(name); category >= 0 {
				src.values[next+category] = One
			} else {
				unknown = true
			}
			next += len(in.Categories)
		}
		if outside {
			clamped++
		}
		if unknown {
			strange++
		}
	}
	if clamped > 0 {
		src.notes = append(src.notes, "a feature lies outside its range, and is clamped, in "+count(clamped, "row"))
	}
	if strange > 0 {
		src.notes = append(src.notes, "a text feature has a new value, which sets none of its inputs, in "+count(strange, "row"))
	}
	return nil
}
