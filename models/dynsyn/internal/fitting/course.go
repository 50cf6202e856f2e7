package fitting

import (
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// Course is one synapse's variables at the samples of a record. It goes only as far as someone looks, since a
// breakpoint does so after every tick.
type Course struct {
	Y                  []float64
	S, Q               []float64 // of the paper's form
	Release, Resources []float64 // of the Tsodyks-Markram form

	done, samples int
	extend        func(from, to int)
}

// Restart takes other parameters, and keeps the arrays.
func (c *Course) Restart(kind FormKind, r *recording.Record, p []float64) {
	series := func(old []float64) []float64 { return slices.Grow(old[:0], len(r.X))[:len(r.X)] }
	c.done, c.samples = 0, len(r.X)
	c.Y = series(c.Y)
	if kind == PaperForm {
		c.S, c.Q = series(c.S), series(c.Q)
		alpha, gamma := p[paper.Alpha], p[paper.Gamma]
		t := tracer{beta: portable.Exp(p[paper.B])}
		c.extend = func(from, to int) {
			t.follow(r, from, c.S[from:to], c.Q[from:to])
			for n := from; n < to; n++ {
				c.Y[n] = paper.Weight(alpha, gamma, c.S[n]) * r.X[n]
			}
		}
		return
	}
	c.Release, c.Resources = series(c.Release), series(c.Resources)
	t := newTerminal(p)
	c.extend = func(from, to int) {
		var rhoRec, rhoFac [stretch]float64
		t.decays(r, from, &rhoRec, &rhoFac)
		for n := from; n < to; n++ {
			t.move(rhoRec[n-from], rhoFac[n-from])
			c.Release[n], c.Resources[n] = t.release, t.resources
			c.Y[n] = t.response()
		}
	}
}

// Through makes sure of the variables up to sample n.
func (c *Course) Through(n int) *Course {
	for c.done <= n {
		to := min(c.done+stretch, c.samples)
		c.extend(c.done, to)
		c.done = to
	}
	return c
}
