package recording

import "math"

// The kernels take samples in blocks, and read some zeros before a record's input.
const (
	Block = 4
	lead  = Block - 1
)

func wholeBlocks(n int) int { return (n + Block - 1) / Block * Block }

// Run is evenly spaced samples that start from rest, filled up to whole blocks.
type Run struct {
	Input []float64 // after the zeros
	X, D  []float64 // as in a Step
}

func (r *Record) newRuns() (runs []Run) {
	if r.even() {
		return []Run{{r.paddedX, r.paddedX[lead:], r.paddedD}}
	}
	trains := r.Trains
	if r.Gaps == nil {
		trains = []Train{{End: len(r.X)}}
	}
	for _, t := range trains {
		whole := wholeBlocks(t.End - t.Start)
		run := Run{make([]float64, lead+whole), make([]float64, whole), make([]float64, whole)}
		copy(run.Input[lead:], r.X[t.Start:t.End])
		for i := range t.End - t.Start {
			run.X[i], run.D[i] = r.weighted(t.Start + i)
		}
		runs = append(runs, run)
	}
	return runs
}

func (r *Record) weighted(n int) (x, d float64) {
	if !r.Scores(n) {
		return 0, 0
	}
	root := math.Sqrt(r.WeightAt(n))
	return root * r.X[n], root * r.D[n]
}

// Schedule is pulses, each with its own gap.
type Schedule struct {
	gaps  []float64 // 0 where s starts from rest; filled up to whole blocks
	steps []Step
}

// Step is one pulse. Its x and d are multiplied by the root of its weight, and are 0 if it has no target.
type Step struct{ Drive, X, D float64 }

func (r *Record) newSchedule() Schedule {
	s := Schedule{make([]float64, wholeBlocks(len(r.X))), make([]Step, len(r.X))}
	for n := range r.X {
		gap, drive, first := r.Arrival(n)
		if !first {
			s.gaps[n] = gap
		}
		s.steps[n].Drive = drive
		s.steps[n].X, s.steps[n].D = r.weighted(n)
	}
	return s
}

// From returns up to count pulses, from pulse n on.
func (s Schedule) From(n, count int) (gaps []float64, steps []Step) {
	return s.gaps[n:min(n+count, len(s.gaps))], s.steps[n:min(n+count, len(s.steps))]
}
