package dynsyn

import (
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// course is one synapse's variables at the samples of a record. It goes only as far as someone looks, since a
// breakpoint does so after every tick.
type course struct {
	y                  []float64
	s, q               []float64 // of the paper's form
	release, resources []float64 // of the Tsodyks-Markram form

	done, samples int
	extend        func(from, to int)
}

// restart takes other parameters, and keeps the arrays.
func (c *course) restart(kind formKind, r *record, p []float64) {
	series := func(old []float64) []float64 { return slices.Grow(old[:0], len(r.x))[:len(r.x)] }
	c.done, c.samples = 0, len(r.x)
	c.y = series(c.y)
	if kind == paperForm {
		c.s, c.q = series(c.s), series(c.q)
		alpha, gamma := p[paper.Alpha], p[paper.Gamma]
		t := tracer{beta: portable.Exp(p[paper.B])}
		c.extend = func(from, to int) {
			t.follow(r, from, c.s[from:to], c.q[from:to])
			for n := from; n < to; n++ {
				c.y[n] = paper.Weight(alpha, gamma, c.s[n]) * r.x[n]
			}
		}
		return
	}
	c.release, c.resources = series(c.release), series(c.resources)
	t := newTerminal(p)
	c.extend = func(from, to int) {
		var rhoRec, rhoFac [stretch]float64
		t.decays(r, from, &rhoRec, &rhoFac)
		for n := from; n < to; n++ {
			t.move(rhoRec[n-from], rhoFac[n-from])
			c.release[n], c.resources[n] = t.release, t.resources
			c.y[n] = t.response()
		}
	}
}

// through makes sure of the variables up to sample n.
func (c *course) through(n int) *course {
	for c.done <= n {
		to := min(c.done+stretch, c.samples)
		c.extend(c.done, to)
		c.done = to
	}
	return c
}
