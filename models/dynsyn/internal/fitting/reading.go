package fitting

import "github.com/synaptick/synaptick/models/dynsyn/internal/figures"

// Reading is a function of the parameters that a fit reports.
type Reading struct {
	Name, Symbol string
	Value        float64
	Slopes       []float64 // by each parameter
	Positive     bool      // its interval is even in its logarithm
	Format       func(v float64, digits int) string
}

// ReadingOf reads parameter k as people give it.
func ReadingOf(c Constant, p []float64, k int, unit string) Reading {
	r := Reading{Name: c.Name, Symbol: c.Symbol, Value: c.Natural(p[k]), Slopes: make([]float64, len(p)), Format: figures.Number}
	r.Slopes[k] = 1
	if c.Kind != Linear {
		r.Slopes[k] = r.Value
		r.Positive = true
	}
	if c.Kind == TimeScale {
		r.Format = func(v float64, digits int) string { return figures.Duration(v, digits, unit) }
	}
	return r
}

func (r Reading) Certainty(of []Certainty) Certainty {
	worst := Fixed
	for k, slope := range r.Slopes {
		if slope != 0 {
			worst = max(worst, of[k])
		}
	}
	return worst
}
