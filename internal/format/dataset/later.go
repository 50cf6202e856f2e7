package dataset

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
)

// This file reads a later table as the training table was read.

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
