package dataset

import (
	"fmt"
	"math"
	"slices"
)

// This file gives rows of numbers their split and their scaling, whatever kind of file they come from.

// cells returns a row's value for one of the schema's inputs: a number, the index of a category, or NaN for a gap.
type cells func(row, input int) (float64, error)

// newCategory is the value of a word that the training rows lack.
const newCategory = -1

// settle chooses the split and the scales, or takes them from the plan, and then quantises the rows.
// The source has its labels, and the schema its inputs. ByTime is as for divide.
func (d *Dataset) settle(src *source, rows int, read cells, o Options, testFile bool, byTime []int32) error {
	var err error
	if o.Plan != nil {
		err = d.follow(o.Plan, src, rows, testFile && !o.Validate)
	} else {
		err = d.divideAndFit(src.labelledRows(rows), read, o, testFile, byTime)
	}
	if err != nil {
		return err
	}
	d.nameFeatures()
	found, err := d.quantise(src, rows, read)
	if err == nil && o.Plan == nil && d.flagGaps(found, read) {
		d.nameFeatures()
		found, err = d.quantise(src, rows, read)
	}
	if err != nil {
		return err
	}
	if o.Plan == nil {
		if err := d.checkVariety(src.name); err != nil {
			return err
		}
	}
	if d.cut == nil { // a spectrum's faintest values are out of range by design
		src.notes = append(src.notes, d.describe(found)...)
	}
	d.notePlan(rows)
	return nil
}

func (d *Dataset) divideAndFit(labelled *Set, read cells, o Options, testFile bool, byTime []int32) error {
	byTime = slices.DeleteFunc(byTime, labelled.from.lacksLabel)
	all, err := d.divide(labelled, o, testFile, byTime)
	if err != nil {
		return err
	}
	fitted := d.Train
	if o.Scaling.Method == WholeRange {
		fitted = all
	}
	if d.cut != nil {
		d.fitStrips(fitted, read, o.Scaling)
		if d.cut.Medium == Clips || d.cut.Medium == Windows {
			d.fitFills(fitted, read)
		}
		return nil
	}
	d.fitFeatures(fitted, read, o.Scaling)
	return d.fitTargets(fitted, o.Scaling)
}

// sampleOf returns at most so many rows, in their order, spread by the golden ratio so that no period in the data hides from them.
func sampleOf(rows []int32, most int) []int32 {
	if len(rows) <= most {
		return rows
	}
	sample := make([]int32, most)
	for i := range sample {
		const golden = 2654435769 // 2^32/φ
		sample[i] = rows[uint64(uint32(i)*golden)*uint64(len(rows))>>32]
	}
	slices.Sort(sample)
	return sample
}

// gather returns the values that each of some inputs has in the rows, sorted and without gaps. Faults are left for quantise to report.
func gather(rows []int32, inputs []int, read cells) [][]float64 {
	columns := make([][]float64, len(inputs))
	for k := range columns {
		columns[k] = make([]float64, 0, len(rows))
	}
	for _, row := range rows {
		for k, input := range inputs {
			if value, err := read(int(row), input); err == nil && !math.IsNaN(value) {
				columns[k] = append(columns[k], value)
			}
		}
	}
	for _, column := range columns {
		slices.Sort(column)
	}
	return columns
}

// fitFeatures sets the scale of each numeric input, and the value that fills its gaps. Medians and quantiles come from a sample.
func (d *Dataset) fitFeatures(fitted *Set, read cells, scaling Scaling) {
	const mostRows, leastRows, mostValues = 4096, 128, 1 << 18
	inputs := d.schema.inputs
	var numeric, unranged []int
	for i, in := range inputs {
		if in.Categories == nil {
			numeric = append(numeric, i)
		}
	}
	sample := sampleOf(fitted.rows, min(max(mostValues/len(inputs), leastRows), mostRows))
	for k, sorted := range gather(sample, numeric, read) {
		in := &inputs[numeric[k]]
		in.Scale = scaling.Fixed
		if len(sorted) > 0 {
			in.Fill = new(sorted[len(sorted)/2])
		}
		switch {
		case scaling.Fixed != Scale{}:
		case !scaling.dropsWildValues() || len(sorted) == 0 || sorted[0] == sorted[len(sorted)-1]:
			// A column that is constant in the sample may have a rare value outside it.
			unranged = append(unranged, numeric[k])
		default:
			sorted = tame(sorted)
			in.Scale = Scale{sorted[0], sorted[len(sorted)-1]}
			if scaling.Method == Quantiles {
				in.Quantiles = quantilesOf(sorted)
			}
			if d.Task == Anomaly {
				in.Spread = in.Scale.spread(sorted)
			}
		}
	}
	d.fitExtremes(fitted, unranged, read)
}

// fitExtremes gives some inputs the range of all their values, or that of 0 alone if they have none.
func (d *Dataset) fitExtremes(fitted *Set, inputs []int, read cells) {
	ranges := slices.Repeat([]Scale{emptyScale}, len(inputs))
	for _, row := range fitted.rows {
		for k, input := range inputs {
			if value, err := read(int(row), input); err == nil {
				ranges[k].include(value)
			}
		}
	}
	for k, input := range inputs {
		if ranges[k] != emptyScale {
			d.schema.inputs[input].Scale = ranges[k]
		}
	}
}

// checkVariety refuses features that are all constant. A few that are stay, so that a table of pixels keeps its shape.
func (d *Dataset) checkVariety(file string) error {
	var constant []string
	for _, in := range d.schema.inputs {
		if in.Categories == nil && !in.Flagged && in.Scale.Min == in.Scale.Max {
			constant = append(constant, d.schema.names[in.Column])
		}
	}
	if len(constant) == len(d.schema.inputs) {
		return fmt.Errorf("%s: no feature (%s) varies over the training rows; add rows that differ", file, list(constant))
	}
	if len(constant) > 0 && d.cut == nil {
		d.about = append(d.about, "constant in the training rows: "+list(constant))
	}
	return nil
}

func (d *Dataset) fitTargets(fitted *Set, scaling Scaling) error {
	for k := range fitted.from.scales {
		values := make([]float64, fitted.Len())
		for row := range values {
			values[row] = fitted.Target(row, k)
		}
		if scaling.dropsWildValues() {
			slices.Sort(values)
			values = tame(values)
		}
		target := Target{d.schema.names[d.schema.labels[k]], Scale{slices.Min(values), slices.Max(values)}}
		if wild := fitted.Len() - len(values); wild > 0 {
			d.about = append(d.about, fmt.Sprintf("%.40s is wild in %s, and is learned there as the nearer end of its range; "+
				"--set scale=train takes in every value", target.Name, count(wild, "training row")))
		}
		if fixed := scaling.Fixed; fixed != (Scale{}) && fixed.Min <= target.Min && target.Max <= fixed.Max {
			target.Scale = fixed
		}
		if span := target.Max - target.Min; span == 0 || math.IsInf(span*span, 0) {
			return fmt.Errorf("%s: the target %.40q runs from %g to %g in the training rows, which gives it no scale; "+
				"choose another with --label COLUMN", fitted.File(), target.Name, target.Min, target.Max)
		}
		d.Targets = append(d.Targets, target)
		fitted.from.scales[k] = target.Scale
	}
	return nil
}

// flagGaps marks the inputs that have a gap in a training row, and reports whether there are any.
func (d *Dataset) flagGaps(found findings, read cells) (flagged bool) {
	for i, gaps := range found.gaps {
		isGap := func(row int32) bool {
			value, _ := read(int(row), i) // quantise has found no fault
			return math.IsNaN(value)
		}
		if gaps > 0 && slices.ContainsFunc(d.Train.rows, isGap) {
			d.schema.inputs[i].Flagged = true
			flagged = true
		}
	}
	return flagged
}
