package fitting

import (
	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// This file has the pass over pulses, whose gaps differ.

type (
	quad = [lanes]float64
	step = recording.Step
)

// stretch is how many pulses a pass takes at once: first all their decays, which wait for nothing, and then the recurrence.
const stretch = 128

// Remaining returns the share of something that outlasts a gap. A gap of 0 stands for a long rest.
func Remaining(gap, rate float64) float64 {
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
			share, latest = Remaining(gap, rate), gap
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

func walkRecord(r *recording.Record, alpha, beta, gamma float64) sums {
	w := walker{alpha: alpha, beta: beta, gamma: gamma, paired: r.Paired}
	var rho [stretch]float64
	schedule := r.Schedule()
	for n := 0; n < len(r.X); n += stretch {
		gaps, steps := schedule.From(n, stretch)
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
		s = paper.Charge(s, rho[n], step.Drive)
		seen := s
		if w.paired {
			seen -= step.Drive
		}
		v := quad{float64(paper.Weight(w.alpha, w.gamma, seen)*step.X) - step.D, seen * step.X, q * step.X, step.X}
		for k := range w.products {
			for lane := range lanes {
				w.products[k][lane] += float64(v[k] * v[lane])
			}
		}
	}
	w.s, w.q = s, q
}
