package recording

import "math"

// The kernels take samples in blocks, and read lead zeros before a record's input.
const (
	Block = 4
	lead  = Block - 1
)

func wholeBlocks(n int) int { return (n + Block - 1) / Block * Block }

// Schedule is a record as a pass over uneven samples reads it.
type Schedule struct {
	gaps  []float64 // 0 where s starts from rest; filled up to whole blocks
	steps []Step
}

// Step is one sample. Its x and d are multiplied by the root of its weight, and are 0 if it has no target.
type Step struct{ Drive, X, D float64 }

func (r *Record) newSchedule() Schedule {
	s := Schedule{make([]float64, wholeBlocks(len(r.X))), make([]Step, len(r.X))}
	for n := range r.X {
		gap, drive, first := r.Arrival(n)
		if !first {
			s.gaps[n] = gap
		}
		s.steps[n].Drive = drive
		if r.Scores(n) {
			root := math.Sqrt(r.WeightAt(n))
			s.steps[n].X, s.steps[n].D = root*r.X[n], root*r.D[n]
		}
	}
	return s
}

// From returns up to count samples, from sample n on.
func (s Schedule) From(n, count int) (gaps []float64, steps []Step) {
	return s.gaps[n:min(n+count, len(s.gaps))], s.steps[n:min(n+count, len(s.steps))]
}
