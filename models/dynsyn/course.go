package dynsyn

import "math"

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
		r.follow(math.Exp(p[atB]), func(n int, s, q float64) {
			c.s[n], c.q[n] = s, q
			c.y[n] = weight(p[atAlpha], p[atGamma], s) * r.x[n]
		})
		return
	}
	c.release, c.resources = series(c.release), series(c.resources)
	t := newTerminal(p)
	for n, gap := range r.gaps {
		t.wait(gap)
		c.release[n], c.resources[n] = t.release, t.resources
		c.y[n] = response(t.first, t.rest, t.release, t.resources)
	}
}
