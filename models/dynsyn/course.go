package dynsyn

import (
	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// course is one synapse's variables at every sample of a record.
type course struct {
	y                  []float64
	s, q               []float64 // of the paper's form
	release, resources []float64 // of the Tsodyks-Markram form
}

// run fills the course for the parameters p, in the arrays that it already has.
func (c *course) run(kind formKind, r *record, p []float64) {
	series := func(old []float64) []float64 {
		if len(old) == len(r.x) {
			return old
		}
		return make([]float64, len(r.x))
	}
	c.y = series(c.y)
	if kind == paperForm {
		c.s, c.q = series(c.s), series(c.q)
		r.follow(portable.Exp(p[paper.B]), func(n int, s, q float64) {
			c.s[n], c.q[n] = s, q
			c.y[n] = paper.Weight(p[paper.Alpha], p[paper.Gamma], s) * r.x[n]
		})
		return
	}
	c.release, c.resources = series(c.release), series(c.resources)
	t := newTerminal(p)
	t.follow(r.gaps, func(n int) {
		c.release[n], c.resources[n] = t.release, t.resources
		c.y[n] = t.response()
	})
}
