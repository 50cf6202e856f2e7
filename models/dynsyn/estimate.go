package dynsyn

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// confidence is how sure we must be that neither limit of β fits as well, before we report a decay.
	confidence = 0.99
	// resolution is the share of Σd² below which two errors count as the same.
	resolution = 1e-10
	// nearEnough is how far from the minimum, as a share of itself, a parameter may stop.
	nearEnough = 0.01
)

// verdict says how far the point at which a run ended can be trusted.
type verdict int

const (
	sound        verdict = iota
	short                // it is not the minimum
	undetermined         // it is, but other decays fit as well
	confounded           // and other values of α and γ make up for them exactly
)

var unknown = [perSynapse]float64{math.NaN(), math.NaN(), math.NaN()}

// estimate judges one synapse's fit.
type estimate struct {
	verdict verdict
	errors  [perSynapse]float64 // standard errors of α, b and γ, or NaN
}

func (d *dataset) judge(p []float64) estimate {
	s, scan := d.synapse, d.survey()
	t := s.pass(p[atAlpha], p[atB], p[atGamma])
	freedom := float64(s.scored - perSynapse)
	variance, floor := t.ee/freedom, resolution*s.dd
	critical := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
	significant := max(critical*critical*variance, floor)

	// The system is set up for α·b in place of b, so that it stays regular as α nears 0.
	inverse, regular := invert(s.gram(t, 1))
	slope := mat.NewVecDense(perSynapse, []float64{t.es, t.eq, t.ex})
	e := estimate{errors: unknown}
	far := false
	gain := 0.0
	for k := 0; regular && k < perSynapse; k++ {
		unit, size := 1.0, max(math.Abs(p[k]), d.sizes[k]/10)
		if k == atB {
			unit, size = math.Abs(p[atAlpha]), 1
		}
		step := mat.Dot(inverse.RowView(k), slope)
		gain += step * slope.AtVec(k)
		far = far || math.Abs(step)/unit > nearEnough*size
		e.errors[k] = math.Sqrt(variance*inverse.At(k, k)) / unit
	}
	unsettled := gain > max(variance, floor)
	switch limited := p[atB] == s.lower[atB] || p[atB] == s.upper[atB]; {
	case t.ee-scan.bestSSE > max(variance, floor):
		e.verdict = short
	case !regular:
		e.verdict = confounded
	case limited || scan.limitSSE-t.ee < significant || !(e.errors[atB] < 1):
		e.verdict = undetermined
	case far && unsettled:
		e.verdict = short
	}
	if unsettled { // the residuals are not yet noise, so their size says nothing of the uncertainty
		e.errors = unknown
	}
	return e
}

// invert scales a Gram matrix to a unit diagonal first, so that its condition does not depend on the data's units.
func invert(gram [perSynapse * perSynapse]float64) (*mat.Dense, bool) {
	unscale := func(i, k int, v float64) float64 {
		return v / math.Sqrt(gram[i*perSynapse+i]) / math.Sqrt(gram[k*perSynapse+k])
	}
	var scaled, inverse mat.Dense
	scaled.Apply(unscale, mat.NewDense(perSynapse, perSynapse, gram[:]))
	if !(mat.Det(&scaled) > 1e-13) || inverse.Inverse(&scaled) != nil {
		return nil, false
	}
	inverse.Apply(unscale, &inverse)
	return &inverse, true
}
