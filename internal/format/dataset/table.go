package dataset

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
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

func newSource(t *table.Table) *source {
	src := &source{name: t.Name(), lines: make([]int32, t.Rows()), notes: slices.Clone(t.Notes())}
	for row := range src.lines {
		src.lines[row] = int32(t.Line(row))
	}
	return src
}
