package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// Plan is all that has been decided about some data: the columns and their roles, the classes, the scaling and the split.
// Given as Options.Plan, it makes the same data set again, and nothing is decided. Saved runs hold it as JSON.
type Plan struct {
	Labels  []int    `json:"labels,omitempty"` // columns, from 0
	Inputs  []Input  `json:"inputs,omitempty"`
	LeftOut []string `json:"left_out,omitempty"` // each column with the reason
	Classes []string `json:"classes,omitempty"`
	Normal  []bool   `json:"normal,omitempty"`
	Targets []Target `json:"targets,omitempty"`
	Cut     *Cut     `json:"cut,omitempty"`

	// Train and Test have a bit for each row of the training file, the first row lowest.
	Train []byte   `json:"train"`
	Test  []byte   `json:"test"`
	Split string   `json:"split"`           // how they were chosen
	Timed bool     `json:"timed,omitempty"` // the rows have timestamps
	About []string `json:"about,omitempty"`
}

// Input is a column that gives one feature, or one for each of its categories.
type Input struct {
	Column     int      `json:"column"`
	Scale      Scale    `json:"scale"`
	Categories []string `json:"categories,omitempty"`
	// Quantiles, if there are any, bend the scale. They run from its Min to its Max.
	Quantiles []float64 `json:"quantiles,omitempty"`
	Fill      *float64  `json:"fill,omitempty"`    // stands in for a gap
	Spread    float64   `json:"spread,omitempty"`  // for Anomaly, the standard deviation, in lengths of the range
	Flagged   bool      `json:"flagged,omitempty"` // a further feature is 1 at each gap
}

// filling returns the value that stands in for a gap.
func (in *Input) filling() float64 {
	if in.Fill == nil {
		return in.Scale.Value(0.5)
	}
	return *in.Fill
}

// strangeness returns the squared distance, in lengths of the range, by which a value is unlike the training values.
// With a Spread that also counts from two deviations off the median. A slight pull to the median ranks the values between,
// all of which an auto-encoder of few features rebuilds without error.
func (in *Input) strangeness(value float64) float64 {
	if in.Categories != nil {
		return max(-value, 0) // 1 for a newCategory
	}
	distance := min(in.Scale.beyond(value), farthest)
	if in.Spread == 0 {
		return distance * distance
	}
	offMedian := min(math.Abs(in.Scale.share(value)-in.Scale.share(in.filling())), farthest)
	distance = max(distance, offMedian-2*in.Spread)
	return float64(distance*distance) + float64(offMedian*offMedian/64)
}

// isSound reports whether a recorded input can be used.
func (in *Input) isSound() bool {
	q := in.Quantiles
	if in.Spread != 0 && in.Scale.Min >= in.Scale.Max {
		return false
	}
	return q == nil || len(q) == parts+1 && slices.IsSorted(q) && in.Scale == Scale{q[0], q[len(q)-1]} && in.Scale.Min < in.Scale.Max
}

// Plan returns what was decided about the training file.
func (d *Dataset) Plan() Plan { return d.plan }

// notePlan is called once the training file has been divided, and before a test file is read.
func (d *Dataset) notePlan(rows int) {
	d.plan = Plan{
		Labels:  d.schema.labels,
		Inputs:  d.schema.inputs,
		LeftOut: d.schema.leftOut,
		Classes: d.Classes,
		Normal:  d.normal,
		Targets: d.Targets,
		Cut:     d.cut,
		Train:   d.Train.bits(rows),
		Test:    d.Test.bits(rows),
		Split:   d.split,
		Timed:   d.schema.timeCol >= 0 || d.plan.Timed,
		About:   d.about,
	}
}

func (s *Set) bits(rows int) []byte {
	bits := make([]byte, (rows+7)/8)
	for _, row := range s.rows {
		bits[row/8] |= 1 << (row % 8)
	}
	return bits
}

func setOf(src *source, rows int, bits []byte) *Set {
	set := &Set{from: src}
	for row := range int32(min(rows, 8*len(bits))) {
		if bits[row/8]&(1<<(row%8)) != 0 {
			set.rows = append(set.rows, row)
		}
	}
	return set
}

func errPlan(file string) error {
	return fmt.Errorf("%s does not fit the columns, classes and split that were recorded for it", file)
}

// schemaFor gives each column of the training table its recorded part.
func (p *Plan) schemaFor(t *table.Table, task Task) (schema, error) {
	s := schema{names: t.Names(), hasHeader: t.HasHeader(), labels: p.Labels, leftOut: text.PlainAll(p.LeftOut), timeCol: -1}
	columns := slices.Clone(p.Labels)
	for _, in := range p.Inputs {
		if !in.isSound() {
			return s, errPlan(t.Name())
		}
		in.Categories = text.PlainAll(in.Categories)
		s.inputs = append(s.inputs, in)
		columns = append(columns, in.Column)
	}
	slices.Sort(columns)
	used := len(columns)
	if len(p.Inputs) == 0 || columns[0] < 0 || columns[used-1] >= t.Columns() || len(slices.Compact(columns)) < used ||
		len(p.Labels) == 0 && task != Anomaly {
		return s, errPlan(t.Name())
	}
	return s, nil
}

// follow takes the split and the targets' scales from a plan. The rows' labels have been read.
func (d *Dataset) follow(p *Plan, src *source, rows int, testFile bool) error {
	d.Train = setOf(src, rows, p.Train)
	d.Test = setOf(src, rows, p.Test)
	d.normal = p.Normal
	d.plan.Timed = p.Timed
	d.split = text.Plain(p.Split)
	d.about = text.PlainAll(p.About)
	if slices.ContainsFunc(d.Train.rows, src.lacksLabel) || slices.ContainsFunc(d.Test.rows, src.lacksLabel) {
		return errPlan(src.name)
	}
	if d.Train.Len() == 0 || d.Test.Len() == 0 && !testFile || len(p.Targets) != len(src.scales) || len(src.labels) != len(p.Classes) {
		return errPlan(src.name)
	}
	for k, target := range p.Targets {
		d.Targets = append(d.Targets, Target{text.Plain(target.Name), target.Scale})
		src.scales[k] = target.Scale
	}
	return nil
}

// farthest bounds a value or a distance, so that sums of its square stay finite.
const farthest = 1e100
