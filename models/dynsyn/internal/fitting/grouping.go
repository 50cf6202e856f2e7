package fitting

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
)

// ErrorMethod says which samples may share their noise.
type ErrorMethod int

const (
	AutoErrors ErrorMethod = iota
	IndependentErrors
	sweepErrors
	CellErrors
	serialErrors
)

var ErrorNames = []string{"auto", "independent", "sweep", "cell", "serial"}

const (
	fewestGroups = 3
	// fewestSerial is the fewest samples that can show their own correlation.
	fewestSerial = 30
	// manyTrains is how many trains make groups although no two have the same intervals.
	manyTrains = 8
	// mostGroups bounds the work. Further groups are merged with these, which leaves them independent.
	mostGroups = 2000
)

// Grouping parts a record into groups whose noise is independent of each other's, whatever it is within them.
type Grouping struct {
	Method ErrorMethod
	Named  int // how many sweeps, cells or blocks there are
	count  int // and how many groups they make
	of     []int16
	// coarser puts together the sweeps of different protocols that have one number, where they partly share their gain.
	// An error is then the larger of the two.
	coarser *Grouping
}

// GroupTrains groups a record by its cells or sweeps. For serial errors it leaves the blocks to the residuals.
func GroupTrains(r *recording.Record, method ErrorMethod) (Grouping, error) {
	cells := recording.Gather(r.Trains, func(t recording.Train) string { return t.Cell })
	numbered := recording.Gather(r.Trains, func(t recording.Train) string { return t.Cell + "\n" + t.Sweep })
	if method == AutoErrors {
		method = usualErrors(r, len(cells), len(numbered))
	}
	switch {
	case method == serialErrors && r.Scored < fewestSerial:
		return Grouping{Method: IndependentErrors}, nil
	case method == CellErrors && len(cells) < 2:
		return Grouping{}, errors.New("errors = cell needs two cells or more: name their column with --set cell=COLUMN")
	case method == sweepErrors && len(r.Trains) < 2:
		return Grouping{}, errors.New("errors = sweep needs two sweeps or more: name their column with --set train=COLUMN")
	case method == CellErrors:
		return newGrouping(r, method, cells), nil
	case method != sweepErrors:
		return Grouping{Method: method}, nil
	}
	g := newGrouping(r, method, slices.Collect(slices.Chunk(r.Trains, 1)))
	if len(numbered) < fewestGroups || len(numbered) == len(r.Trains) || !r.Pulsed() {
		return g, nil
	}
	const most = 0.75
	switch coarser, shared := newGrouping(r, method, numbered), sharedGain(r, numbered); {
	case shared > most:
		return coarser, nil
	case shared > 0:
		g.coarser = &coarser
	}
	return g, nil
}

// usualErrors chooses the method from how many cells and sweep numbers a table names, and whether its trains repeat.
func usualErrors(r *recording.Record, cells, numbers int) ErrorMethod {
	const longTrain = 50
	trains := len(r.Trains)
	repeats := !r.Pulsed() || len(r.Protocols()) < trains
	switch {
	case cells >= fewestGroups:
		return CellErrors
	case r.Paired && (!repeats || numbers < fewestGroups): // a pair is one row
		return IndependentErrors
	case repeats && trains >= fewestGroups || trains >= manyTrains:
		return sweepErrors
	case !r.Pulsed() || r.Scored >= longTrain*trains:
		return serialErrors
	}
	return IndependentErrors
}

// sharedGain returns the share of the variance in the trains' gains, each beside the others of its protocol, that lies
// between the groups. It is 0 unless an analysis of variance finds it beyond chance.
func sharedGain(r *recording.Record, groups [][]recording.Train) float64 {
	const sure = 0.99
	gains := map[int]float64{} // by the train's start
	protocols := r.Protocols()
	for _, repeats := range protocols {
		sizes := make([]float64, len(repeats))
		for i, t := range repeats {
			sizes[i] = MeanOfKnown(r.D[t.Start:t.End])
		}
		usual := MeanOfKnown(sizes)
		for i, t := range repeats {
			if gain := sizes[i]/usual - 1; !math.IsNaN(gain) {
				gains[t.Start] = gain
			}
		}
	}
	var between, total float64
	for _, trains := range groups {
		var sum float64
		for _, t := range trains {
			sum += gains[t.Start]
			total += gains[t.Start] * gains[t.Start]
		}
		between += sum * sum / float64(len(trains))
	}
	test := distuv.F{D1: float64(len(groups) - 1), D2: float64(len(gains) - len(groups) - len(protocols) + 1)}
	ratio := between / test.D1 / (max(total-between, 1e-12*total) / test.D2)
	if test.D2 >= 1 && ratio > 0 && test.CDF(ratio) > sure {
		return between / total
	}
	return 0
}

func Known(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

func MeanOfKnown(values []float64) float64 { return stat.Mean(Known(values), nil) }

func newGrouping(r *recording.Record, method ErrorMethod, groups [][]recording.Train) Grouping {
	g := Grouping{Method: method, Named: len(groups), count: min(len(groups), mostGroups), of: make([]int16, len(r.X))}
	for i, trains := range groups {
		for _, t := range trains {
			for n := t.Start; n < t.End; n++ {
				g.of[n] = int16(i % mostGroups)
			}
		}
	}
	return g
}

// Around completes a grouping for an output y. Serial errors get blocks ten times as long as the residuals' memory.
func (g Grouping) Around(r *recording.Record, y []float64) Grouping {
	const fewestBlocks, mostBlocks, memories = 5, 100, 10
	if g.Method != serialErrors {
		return g
	}
	blocks := float64(r.Scored) / (memories * memory(residuals(r, y)))
	g.count = int(min(max(blocks, fewestBlocks), mostBlocks))
	g.Named = g.count
	g.of = make([]int16, len(r.X))
	seen := 0
	for n := range r.X {
		if r.Scores(n) {
			g.of[n] = int16(seen * g.count / r.Scored)
			seen++
		}
	}
	return g
}

// residuals returns the weighted error of each scored sample.
func residuals(r *recording.Record, y []float64) []float64 {
	e := make([]float64, 0, r.Scored)
	for n, d := range r.D {
		if r.Scores(n) {
			e = append(e, math.Sqrt(r.WeightAt(n))*(y[n]-d))
		}
	}
	return e
}

// memory returns how many residuals in a row are worth one independent one. Neighbours show a short memory, and the
// sums of long stretches show a drift beneath white noise.
func memory(e []float64) float64 {
	const stretches, beyondChance = 16, 2
	next := min(stat.Correlation(e[1:], e[:len(e)-1], nil), 0.999)
	if math.IsNaN(next) {
		return 1
	}
	length := max((1+next)/(1-next), 1)
	sums := make([]float64, stretches)
	for n, v := range e {
		sums[n*stretches/len(e)] += v
	}
	if drift := stat.Variance(sums, nil) * stretches / float64(len(e)) / stat.Variance(e, nil); drift > beyondChance*length {
		return drift
	}
	return length
}

// clearlyBetter reports whether the output y, from a fit of that many parameters of which some are extra, beats the
// rival's by more than chance: by an F test, and then also over the groups.
func (g Grouping) clearlyBetter(r *recording.Record, y, rival []float64, extra, parameters int) bool {
	const sure = 0.995
	g = g.Around(r, y)
	gains := make([]float64, g.count)
	var sse, gain float64
	for n, d := range r.D {
		if !r.Scores(n) {
			continue
		}
		own := r.WeightAt(n) * (y[n] - d) * (y[n] - d)
		more := r.WeightAt(n)*(rival[n]-d)*(rival[n]-d) - own
		sse += own
		gain += more
		if g.count > 0 {
			gains[g.of[n]] += more
		}
	}
	test := distuv.F{D1: float64(extra), D2: float64(r.Scored - parameters)}
	if test.D2 < 1 || !(gain > recording.Resolution*r.DD) || sse > 0 && test.CDF(min(gain/test.D1/(sse/test.D2), 1e15)) < sure {
		return false
	}
	if g.count == 0 {
		return true
	}
	// Near a minimum the gain is the square of the shift between the fits, so its t is half that of the shift.
	mean, deviation := stat.MeanStdDev(gains, nil)
	return 2*mean > studentQuantile(sure, float64(g.count-1))*stat.StdErr(deviation, float64(g.count))
}

func (g Grouping) String() string {
	switch g.Method {
	case sweepErrors, CellErrors:
		return fmt.Sprintf("the errors allow for noise that is shared within each of %d %ss", g.Named, ErrorNames[g.Method])
	case serialErrors:
		return fmt.Sprintf("the errors allow for noise that is correlated in time, over %d blocks", g.Named)
	}
	return "the errors take each row's noise to be its own"
}
