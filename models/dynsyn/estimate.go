package dynsyn

import (
	"math"
	"slices"
)

const (
	// confidence is how sure we must be that no limit of a constant fits as well, before we call it determined.
	confidence = 0.99
	// resolution is the share of Σd² below which two errors count as the same.
	resolution = 1e-10
	// nearEnough is how far from the minimum, as a share of itself, a parameter may stop.
	nearEnough = 0.01
	// The standard errors of a logarithm from which its constant is only loosely determined, and not at all.
	looseError, uselessError = 1, 4
)

// certainty says how much the data tells of a parameter. A value that rests on several has the greatest.
type certainty int

const (
	fixed      certainty = iota // it is held, so the data was not asked
	determined                  // it has a value, and an error that means something
	loose                       // the best value is clear, but very different ones fit about as well
	unknown
)

// estimate judges the point at which one synapse's fit ended.
type estimate struct {
	short       bool // it is not the minimum, so nothing else is judged
	certainties []certainty
	errors      *uncertainty // nil unless the residuals are noise
	margins     []margin     // of each reading, if there are errors
	misfit      misfit
}

func (e estimate) worst() certainty { return slices.Max(e.certainties) }

// unjudged takes every free parameter as it stands.
func unjudged(held holds) estimate {
	e := estimate{certainties: make([]certainty, len(held))}
	for k := range held {
		if held.free(k) {
			e.certainties[k] = determined
		}
	}
	return e
}

// judge takes the lowest SSE that a search finds.
func judge(f form, p []float64, held holds, noise grouping, lowest float64) estimate {
	r := f.fitted()
	floor := resolution * r.dd
	e := unjudged(held)
	c := newCurvature(f, p, held)
	trifle := max(c.variance(), floor)
	if c.sse-lowest > trifle {
		e.short = true
		return e
	}
	step, gain := c.remainingStep()
	if gain > trifle { // a limit may be all that keeps it from going on
		c = newCurvature(f, p, atLimits(f, p, held))
		step, gain = c.remainingStep()
	}
	if noise.method == serialErrors {
		noise = noise.around(r, outputs(f, p))
	}
	u := newUncertainty(f, p, c, noise)
	far := false
	for k, size := range f.sizes(p) {
		if !held.free(k) {
			continue
		}
		e.certainties[k] = u.certaintyOf(f, p, held, k)
		scale := 1.0
		if f.constants()[k].kind == linear {
			scale = max(math.Abs(p[k]), size/10)
		}
		far = far || math.Abs(step[k]) > nearEnough*scale
	}
	if gain > trifle { // the residuals are not yet noise, so their size says nothing of the uncertainty
		e.short = far && e.worst() <= determined
		return e
	}
	e.errors = &u
	for _, reading := range f.readings(p) {
		e.margins = append(e.margins, u.marginOf(reading.slopes))
	}
	return e
}

// atLimits holds, besides, each parameter that is at a limit.
func atLimits(f form, p []float64, held holds) holds {
	lower, upper := f.Bounds()
	for k, v := range p {
		if v == lower[k] || v == upper[k] {
			held = held.and(k, v)
		}
	}
	return held
}

func (u uncertainty) certaintyOf(f form, p []float64, held holds, k int) certainty {
	c := f.constants()[k]
	lower, upper := f.Bounds()
	limits := []float64{lower[k], upper[k]}
	switch {
	case u.confounded[k]:
		return unknown
	case c.kind == linear:
		return determined
	case c.kind == share: // 1 is a value like any other
		limits = limits[:1]
	}
	slopes := make([]float64, len(p))
	slopes[k] = 1
	leverage := u.leverageOf(slopes)
	floor := resolution * f.fitted().dd
	err := max(u.marginOf(slopes).bare, math.Sqrt(floor*leverage))
	if slices.Contains(limits, p[k]) || !(err < uselessError) {
		return unknown
	}
	// The variance of independent noise that would give this error.
	variance := u.variance()
	if leverage > 0 {
		variance = err * err / leverage
	}
	if u.grouping.method == serialErrors { // a few blocks can agree by chance
		variance = max(variance, u.variance())
	}
	critical := studentQuantile(confidence, u.freedom)
	fitsAsWell := func(limit float64) bool { return f.search(held.and(k, limit)).sse-u.sse < critical*critical*variance }
	switch {
	case err < looseError && !slices.ContainsFunc(limits, fitsAsWell):
		return determined
	case c.hiddenIfDoubts:
		return unknown
	}
	return loose
}
