package dynsyn

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// This file has the pass over pulses, and over samples that come in sweeps, have weights or lack some targets.

type quad = [lanes]float64

// stretch is how many samples a pass takes at once: first all their decays, which wait for nothing, and then the recurrence.
const stretch = 128

// schedule is a record as such a pass reads it.
type schedule struct {
	gaps  []float64 // 0 where s starts from rest; filled up to whole quads
	steps []step
}

// step is one sample. Its x and d are multiplied by the root of its weight, and are 0 if it has no target.
type step struct{ drive, x, d float64 }

func (r *record) newSchedule() schedule {
	s := schedule{make([]float64, wholeQuads(len(r.x))), make([]step, len(r.x))}
	for n := range r.x {
		gap, drive, first := r.arrival(n)
		if !first {
			s.gaps[n] = gap
		}
		s.steps[n].drive = drive
		if r.scores(n) {
			root := math.Sqrt(r.weightAt(n))
			s.steps[n].x, s.steps[n].d = root*r.x[n], root*r.d[n]
		}
	}
	return s
}

func wholeQuads(n int) int { return (n + lanes - 1) / lanes * lanes }

// from returns the stretch that starts at sample n.
func (s schedule) from(n int) (gaps []float64, steps []step) {
	return s.gaps[n:min(n+stretch, len(s.gaps))], s.steps[n:min(n+stretch, len(s.steps))]
}

// remaining returns the share of something that outlasts a gap. A gap of 0 stands for a long rest.
func remaining(gap, rate float64) float64 {
	const negligible = 700
	if gap == 0 || rate*gap > negligible {
		return 0
	}
	return portable.Exp(-rate * gap)
}

func decaysGo(shares *[stretch]float64, gaps []float64, rate float64) {
	var share, latest float64
	for n, gap := range gaps {
		if gap != latest {
			share, latest = remaining(gap, rate), gap
		}
		shares[n] = share
	}
}

// walker is the paper's synapse during a pass. It sums the products of v = (e, s·x, q·x, x) with its first three elements.
type walker struct {
	alpha, beta, gamma float64
	paired             bool
	s, q               float64
	products           [3]quad
}

func (r *record) walk(alpha, beta, gamma float64) sums {
	w := walker{alpha: alpha, beta: beta, gamma: gamma, paired: r.paired}
	var rho [stretch]float64
	schedule := r.schedule()
	for n := 0; n < len(r.x); n += stretch {
		gaps, steps := schedule.from(n)
		decays(&rho, gaps, beta)
		walk(&w, steps, gaps, &rho)
	}
	e, s := w.products[0], w.products[1]
	q := w.products[2]
	return sums{ee: e[0], es: e[1], eq: e[2], ex: e[3], ss: s[1], sq: s[2], sx: s[3], qq: q[2], qx: q[3]}
}

func walkGo(w *walker, steps []step, gaps []float64, rho *[stretch]float64) {
	s, q := w.s, w.q
	for n, step := range steps {
		q = paper.Sensitivity(q, s, rho[n], w.beta*gaps[n])
		s = paper.Charge(s, rho[n], step.drive)
		seen := s
		if w.paired {
			seen -= step.drive
		}
		v := quad{float64(paper.Weight(w.alpha, w.gamma, seen)*step.x) - step.d, seen * step.x, q * step.x, step.x}
		for k := range w.products {
			for lane := range lanes {
				w.products[k][lane] += float64(v[k] * v[lane])
			}
		}
	}
	w.s, w.q = s, q
}
