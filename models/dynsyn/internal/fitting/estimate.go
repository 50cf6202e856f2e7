package fitting

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
)

const (
	// confidence is how sure we must be that no limit of a constant fits as well, before we call it determined.
	confidence = 0.99
	// nearEnough is how far from the minimum, as a share of itself, a parameter may stop.
	nearEnough = 0.01
	// The standard errors of a logarithm from which its constant is only loosely determined, and not at all.
	looseError, uselessError = 1, 4
)

// Certainty says how much the data tells of a parameter. A value that rests on several has the greatest.
type Certainty int

const (
	Fixed      Certainty = iota // it is held, so the data was not asked
	Determined                  // it has a value, and an error that means something
	Loose                       // the best value is clear, but very different ones fit about as well
	Unknown
)

// Estimate judges the point at which one synapse's fit ended.
type Estimate struct {
	Short       bool // it is not the minimum, so nothing else is judged
	Certainties []Certainty
	Errors      *uncertainty // nil unless the residuals are noise
	Margins     []Margin     // of each reading, if there are errors
	Misfit      misfit
}

func (e Estimate) Worst() Certainty { return slices.Max(e.Certainties) }

// Unjudged takes every free parameter as it stands.
func Unjudged(held Holds) Estimate {
	e := Estimate{Certainties: make([]Certainty, len(held))}
	for k := range held {
		if held.free(k) {
			e.Certainties[k] = Determined
		}
	}
	return e
}

// Judge takes the lowest SSE that a search finds.
func Judge(f Form, p []float64, held Holds, noise Grouping, lowest float64) Estimate {
	r := f.fitted()
	floor := recording.Resolution * r.DD
	e := Unjudged(held)
	c := NewCurvature(f, p, held)
	trifle := max(c.variance(), floor)
	if c.sse-lowest > trifle {
		e.Short = true
		return e
	}
	step, gain := c.remainingStep()
	if gain > trifle { // a limit may be all that keeps it from going on
		c = NewCurvature(f, p, atLimits(f, p, held))
		step, gain = c.remainingStep()
	}
	if noise.Method == serialErrors {
		noise = noise.Around(r, Outputs(f, p))
	}
	u := NewUncertainty(f, p, c, noise)
	far := false
	for k, size := range f.Sizes(p) {
		if !held.free(k) {
			continue
		}
		e.Certainties[k] = u.certaintyOf(f, p, held, k)
		scale := 1.0
		if f.Constants()[k].Kind == Linear {
			scale = max(math.Abs(p[k]), size/10)
		}
		far = far || math.Abs(step[k]) > nearEnough*scale
	}
	if gain > trifle { // the residuals are not yet noise, so their size says nothing of the uncertainty
		e.Short = far && e.Worst() <= Determined
		return e
	}
	e.Errors = &u
	for _, reading := range f.Readings(p) {
		e.Margins = append(e.Margins, u.MarginOf(reading.Slopes))
	}
	return e
}

// atLimits holds, besides, each parameter that is at a limit.
func atLimits(f Form, p []float64, held Holds) Holds {
	lower, upper := f.Bounds()
	for k, v := range p {
		if v == lower[k] || v == upper[k] {
			held = held.and(k, v)
		}
	}
	return held
}

func (u uncertainty) certaintyOf(f Form, p []float64, held Holds, k int) Certainty {
	c := f.Constants()[k]
	lower, upper := f.Bounds()
	limits := []float64{lower[k], upper[k]}
	switch {
	case u.confounded[k]:
		return Unknown
	case c.Kind == Linear:
		return Determined
	case c.Kind == Share: // 1 is a value like any other
		limits = limits[:1]
	}
	slopes := make([]float64, len(p))
	slopes[k] = 1
	leverage := u.leverageOf(slopes)
	floor := recording.Resolution * f.fitted().DD
	err := max(u.MarginOf(slopes).bare, math.Sqrt(floor*leverage))
	if slices.Contains(limits, p[k]) || !(err < uselessError) {
		return Unknown
	}
	// The variance of independent noise that would give this error.
	variance := u.variance()
	if leverage > 0 {
		variance = err * err / leverage
	}
	if u.Grouping.Method == serialErrors { // a few blocks can agree by chance
		variance = max(variance, u.variance())
	}
	critical := studentQuantile(confidence, u.freedom)
	fitsAsWell := func(limit float64) bool { return f.Search(held.and(k, limit)).SSE-u.sse < critical*critical*variance }
	switch {
	case err < looseError && !slices.ContainsFunc(limits, fitsAsWell):
		return Determined
	case c.hiddenIfDoubts:
		return Unknown
	}
	return Loose
}
