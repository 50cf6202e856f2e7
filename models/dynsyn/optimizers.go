package dynsyn

import (
	"strings"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/optim"
)

type optimizerKind int

const (
	steepestDescent optimizerKind = iota
	momentum
	conjugateGradient
	levenbergMarquardt
	resilient
	resilientMomentum
	improvedResilient
	optimizerCount
)

// tuning is one optimiser's η and μ.
type tuning struct{ eta, mu float64 }

// optimizer describes a method. The short names fit a race's legend on one line of an 80-column screen.
// A help line is empty where the method has no such setting.
type optimizer struct {
	name, short, title      string
	method                  func() optim.Method
	eta, networkEta, maxEta float64
	mu                      float64
	etaHelp, muHelp         string
}

const (
	rateHelp     = "learning rate"
	stepHelp     = "first step size; an edit resets every Δ to it"
	momentumHelp = "momentum: the share of the velocity that is kept"
)

const (
	lengthHelp  = "first length that the line search tries; an edit resets it"
	dampingHelp = "damping; it adapts, and an edit overwrites it"
)

var optimizers = [optimizerCount]optimizer{
	{"sd", "SD", "steepest descent", func() optim.Method { return new(optim.SteepestDescent) }, 0.3, 0.1, 1e6, 0, rateHelp, ""},
	{"momentum", "Mom", "momentum", func() optim.Method { return new(optim.Momentum) }, 0.3, 0.1, 1e6, 0.9, rateHelp, momentumHelp},
	{"cg", "CG", "conjugate gradient", func() optim.Method { return new(optim.ConjugateGradient) }, 0.1, 0.1, 1e6, 0, lengthHelp, ""},
	{"lm", "LM", "Levenberg-Marquardt", func() optim.Method { return new(optim.LevenbergMarquardt) }, 0, 0, 0, 0.01, "", dampingHelp},
	{"rp", "RP", "resilient propagation", func() optim.Method { return new(optim.RP) }, 0.1, 0.01, optim.MaxStep, 0, stepHelp, ""},
	{
		"rp-momentum", "RP+M", "RP with momentum", func() optim.Method { return new(optim.RPMomentum) },
		0.1, 0.01, optim.MaxStep, 0.7, stepHelp, momentumHelp,
	},
	{"irprop", "iRprop-", "iRprop-", func() optim.Method { return new(optim.IRprop) }, 0.1, 0.01, optim.MaxStep, 0, stepHelp, ""},
}

// prefix starts the names of an optimiser's signals in a race.
func (k optimizerKind) prefix() string { return strings.ReplaceAll(optimizers[k].name, "-", "_") + "." }

// resilientPart returns what the three resilient methods share, or nil for another method.
func resilientPart(method optim.Method) *optim.Resilient {
	switch method := method.(type) {
	case *optim.RP:
		return &method.Resilient
	case *optim.RPMomentum:
		return &method.Resilient
	case *optim.IRprop:
		return &method.Resilient
	}
	return nil
}

func (m *model) newMethod(kind optimizerKind) optim.Method {
	method := optimizers[kind].method()
	m.tuneMethod(method, m.tunings[kind])
	return method
}

// tune gives a runner the present settings, and leaves its state alone.
func (m *model) tune(r *runner) {
	m.tuneMethod(r.Method, m.tunings[r.kind])
	r.Tolerance = m.data.train.Loss(m.theta)
}

// tuneMethod makes each method act as it would on parameters of size 1 and a loss of size 1, whatever the data's units.
func (m *model) tuneMethod(method optim.Method, t tuning) {
	d := m.data
	reach := func(k int) float64 { return d.sizes[k] * d.sizes[k] / d.power }
	rates := d.shares(func(k int) float64 { return m.rates[k] * reach(k) })
	switch method := method.(type) {
	case *optim.SteepestDescent:
		method.Eta, method.Rates = t.eta, rates
	case *optim.Momentum:
		method.Eta = t.eta
		method.Mu = t.mu
		method.Rates = rates
	case *optim.ConjugateGradient:
		method.Eta, method.Rates = t.eta, rates
	case *optim.LevenbergMarquardt:
		method.Mu = t.mu
		method.Kappa = d.shares(func(k int) float64 { return m.kappa[k] / reach(k) })
		method.Held = m.held()
		method.Probing = d.shape != nil
	case *optim.RPMomentum:
		method.Mu = t.mu
	}
	if rp := resilientPart(method); rp != nil {
		rp.Eta = t.eta
		rp.Rates = d.shares(func(k int) float64 { return m.rates[k] * d.sizes[k] })
	}
}

// held says which parameters a rate of 0 holds. In edition 1 such a rate was only a factor on η.
func (m *model) held() []bool {
	held := make([]bool, len(m.data.start))
	for i, rate := range m.data.shares(func(k int) float64 { return m.rates[k] }) {
		held[i] = rate == 0 && !m.data.former
	}
	return held
}

// holds returns where the shown synapse's parameters are held.
func (m *model) holds() fitting.Holds {
	values := fitting.NoHolds(len(m.data.start))
	for k, held := range m.held() {
		if held {
			values[k] = m.shown().P[k]
		}
	}
	return values
}
