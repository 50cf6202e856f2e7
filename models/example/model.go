// Package example is one linear neuron that learns a hidden teacher's weights by the delta rule, with momentum.
package example

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// Family is what models.All lists. Raise StateVersion with each release that adds to State.
var Family = sim.Family{Name: "example", Title: "Example", New: build, StateVersion: 1}

// The step sizes, in the order of Description.Levels.
const (
	sample sim.Level = iota
	epoch
)

const (
	samplesInEpoch = 32
	divergedLoss   = 1e12
)

type model struct {
	// The parameters.
	eta, mu, theta float64
	inputs         int
	epochs         int64

	// What never changes, so that clones share it.
	patterns [samplesInEpoch][]float64
	targets  [samplesInEpoch]float64

	// The state.
	tick    int64
	x, w, v []float64 // the last sample's inputs; the weights; their last changes
	d, y, e float64   // the last sample's target, output and error
	squares float64   // Σ e² so far in this epoch
	loss    float64   // NaN until an epoch has ended

	gauges sim.Gauges // what breakpoints are following; no part of the state
}

func build(setup *sim.Setup) (sim.Model, error) {
	m := &model{eta: 0.01, mu: 0.5, theta: 1e-9, inputs: 8, epochs: 100, loss: math.NaN()}
	if err := setup.Configure(m.Params); err != nil {
		return nil, err
	}
	if err := setup.Reserve(8*float64(m.inputs)*(samplesInEpoch+4), "the neuron"); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(setup.Seed, 0))
	draw := func() []float64 {
		values := make([]float64, m.inputs)
		for i := range values {
			values[i] = 2*random.Float64() - 1
		}
		return values
	}
	teacher := draw()
	for n := range m.patterns {
		m.patterns[n] = draw()
		m.targets[n] = output(teacher, m.patterns[n])
	}
	m.x = make([]float64, m.inputs)
	m.w = make([]float64, m.inputs)
	m.v = make([]float64, m.inputs)
	return m, nil
}

// output is y = Σ w·x. Here and in velocity, float64() keeps the compiler from fusing a product into a sum,
// which would round differently on another machine.
func output(w, x []float64) (y float64) {
	for i := range w {
		y += float64(w[i] * x[i])
	}
	return y
}

// velocity is v = μ·v + η·e·x.
func (m *model) velocity(v, e, x float64) float64 { return float64(m.mu*v) + float64(m.eta*e*x) }

// learn is one tick. It writes each signal at most once, and allocates nothing.
func (m *model) learn() {
	n := m.tick % samplesInEpoch
	copy(m.x, m.patterns[n])
	m.d = m.targets[n]
	m.y = output(m.w, m.x)
	m.e = m.d - m.y
	for i := range m.w {
		m.v[i] = m.velocity(m.v[i], m.e, m.x[i])
		m.w[i] += m.v[i]
	}
	m.squares += float64(m.e * m.e)
	m.tick++
	if m.tick%samplesInEpoch == 0 {
		m.loss = m.squares / samplesInEpoch
		m.squares = 0
	}
}

func (m *model) Advance(limit sim.Position, until sim.Level) {
	for m.Position().Before(limit) && m.Outcome() == sim.Going {
		m.learn()
		m.gauges.Note()
		if until == sample || until == epoch && m.tick%samplesInEpoch == 0 {
			return
		}
	}
}

func (m *model) Position() sim.Position { return sim.Position{Tick: m.tick} }

func (m *model) Count(level sim.Level) int64 {
	if level == epoch {
		return m.tick / samplesInEpoch
	}
	return m.tick
}

func (m *model) Outcome() sim.Outcome {
	switch {
	case m.Count(epoch) > 0 && !(m.loss < divergedLoss): // written so that NaN counts
		return sim.Diverged
	case m.loss < m.theta:
		return sim.Converged
	case m.Count(epoch) >= m.epochs:
		return sim.Finished
	}
	return sim.Going
}

func (m *model) Progress() (done, total float64) {
	return float64(m.tick) / samplesInEpoch, float64(m.epochs)
}

func (m *model) Status() sim.Status {
	last := max(m.tick-1, 0)
	status := sim.Status{Place: sim.Place{
		sim.CountedOf("epoch", last/samplesInEpoch+1, m.epochs),
		sim.CountedOf("sample", m.tick-last/samplesInEpoch*samplesInEpoch, samplesInEpoch),
	}}
	status.Score = sim.Score{Name: "loss", Value: m.loss, Format: "%.3g", Best: sim.Lowest}
	switch m.Outcome() {
	case sim.Diverged:
		status.Warning = "the weights blew up: lower eta and restart"
	case sim.Converged:
		status.Resume = "lower theta to go on"
	case sim.Finished:
		status.Resume = "raise epochs to go on"
	}
	return status
}

func (m *model) Metrics() []sim.Metric {
	return []sim.Metric{{Name: "loss", Value: m.loss, Best: sim.Lowest}}
}

func (m *model) Clone() sim.Model {
	clone := *m
	clone.x = slices.Clone(m.x)
	clone.w = slices.Clone(m.w)
	clone.v = slices.Clone(m.v)
	clone.gauges = sim.Gauges{}
	return &clone
}

// State names every value that changes. One that version 2 adds would go last, inside "if c.Since(2)".
func (m *model) State(c *sim.Codec) {
	sim.Bounded(c, "tick", &m.tick, 0, math.MaxInt64)
	sim.Array(c, "x", m.x)
	sim.Array(c, "w", m.w)
	sim.Array(c, "v", m.v)
	sim.Field(c, "d", &m.d)
	sim.Field(c, "y", &m.y)
	sim.Field(c, "e", &m.e)
	sim.Field(c, "squares", &m.squares)
	sim.Field(c, "loss", &m.loss)
}
