// Package leabra simulates Leabra networks: the classic model of O'Reilly and Munakata (2000), with kWTA inhibition
// and CHL and CPCA learning, and the modern one, with FFFB inhibition and XCAL learning.
package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// Family is Leabra's entry in the list of models.
var Family = sim.Family{Name: "leabra", Title: "Leabra", DataLimit: tables.Limit, FormerDefaults: formerDefaults, New: func(setup *sim.Setup) (sim.Model, error) {
	m, err := newModel(setup)
	if err != nil {
		return nil, err
	}
	return m, nil
}}

var (
	_ sim.Explainer = (*model)(nil)
	_ sim.Formatter = (*model)(nil)
)

type model struct {
	config
	seed        uint64
	notes       []string
	train, test *patterns
	supervised  bool // some layer is a target

	layers      []layer
	projections []projection
	order       []int32 // of this epoch's patterns
	random      splitmix.Source
	clock
	score

	// The rest is derived, and is no part of the state.
	sending    kernel.Gate
	membrane   kernel.Membrane
	nxx1       *kernel.NXX1 // shared between copies, so replaced and never changed
	activation kernel.Rate
	contrast   kernel.Contrast
	chl        kernel.CHL
	xcal       kernel.XCAL
	staleDrive bool      // the layers' drive rows no longer match the biases, patterns or parameters
	tested     *testPass // nil unless it is up to date
}

func newModel(setup *sim.Setup) (*model, error) {
	m := &model{seed: setup.Seed, random: splitmix.Source{State: setup.Seed}}
	if err := m.configure(setup); err != nil {
		return nil, err
	}
	if err := m.loadPatterns(setup); err != nil {
		return nil, err
	}
	if err := m.retune(); err != nil {
		return nil, err
	}
	for i := range m.layerConfigs {
		m.layers = append(m.layers, newLayer(&m.layerConfigs[i], m.rest))
	}
	m.projections = make([]projection, len(m.projectionConfigs))
	m.wire()
	for i := range m.projections {
		m.projections[i].allocate(m.variant)
		m.startWeights(&m.projections[i], m.projections[:i])
	}
	for l := range m.eachLayer {
		m.rescale(l)
	}
	for row := range m.train.names {
		m.order = append(m.order, int32(row))
	}
	return m, nil
}

// reserve refuses a network that would not fit in memory with this many patterns.
func (c *config) reserve(setup *sim.Setup, patterns int) error {
	arrays := 2.0
	if c.variant == modern {
		arrays++
	}
	values := 0.0
	for _, p := range c.projectionConfigs {
		values += arrays * float64(c.layerConfigs[p.sender].shape.units()) * float64(kernel.Padded(c.layerConfigs[p.receiver].shape.units()))
	}
	for _, l := range c.layerConfigs {
		values += float64(l.shape.units()) * float64(2*patterns+len(new(layer).rows()))
	}
	return setup.Reserve(4*values, "this network with its patterns")
}

// wire points the layers and projections at each other and at this copy's parameters.
func (m *model) wire() {
	for i := range m.layers {
		l := &m.layers[i]
		l.layerConfig = &m.layerConfigs[i]
		l.in = nil
		l.out = nil
	}
	for i := range m.projections {
		p := &m.projections[i]
		p.projectionConfig = &m.projectionConfigs[i]
		p.from, p.to = &m.layers[p.sender], &m.layers[p.receiver]
		p.from.out = append(p.from.out, p)
		p.to.in = append(p.to.in, p)
	}
}

func (m *model) eachLayer(yield func(*layer) bool) {
	for i := range m.layers {
		if !yield(&m.layers[i]) {
			return
		}
	}
}

func (m *model) eachProjection(yield func(*projection) bool) {
	for i := range m.projections {
		if !yield(&m.projections[i]) {
			return
		}
	}
}

// retune hands the parameters to the kernels.
func (m *model) retune() error {
	if err := m.checkThreshold(); err != nil {
		return err
	}
	m.sending = kernel.Gate{Threshold: m.sendThreshold, Delta: m.sendDelta}
	m.contrast = kernel.Contrast{Offset: m.contrastOffset, Gain: m.contrastGain}
	m.membrane = kernel.Membrane{Rate: m.dtVm, Ee: m.ee, El: m.el, Ei: m.ei, Ge: m.ge, Gl: m.gl, Gi: m.gi, Ceiling: 1}
	if m.accommodation {
		m.membrane.Ga = m.fatigueGain
	}
	if m.variant == modern {
		m.membrane.Ceiling = 2
		m.activation = kernel.Rate{Dt: m.dtVm, Theta: m.theta, Ee: m.ee, El: m.el, Ei: m.ei, Ge: m.ge, Gl: m.gl, Gi: m.gi}
	} else {
		m.nxx1 = &kernel.NXX1{Theta: m.theta}
		m.nxx1.Tabulate(m.gain, m.sigma)
	}
	m.edited()
	return nil
}

// edited drops what was derived from values that have been changed from outside.
func (m *model) edited() { m.staleDrive, m.tested = true, nil }

// sendAfresh follows an edit to a weight or a scale. Net inputs are sums of past changes, so they must be rebuilt.
func (m *model) sendAfresh() error {
	m.resend = true
	m.edited()
	return nil
}

// sharingWeights returns a copy that must not learn.
func (m *model) sharingWeights() *model {
	c := *m
	c.config = m.config.clone()
	c.order = slices.Clone(m.order)
	c.tested = nil
	c.layers = slices.Clone(m.layers)
	c.projections = slices.Clone(m.projections)
	for i, l := range m.layers {
		c.layers[i] = l.clone()
	}
	c.wire()
	return &c
}

// Clone implements sim.Model.
func (m *model) Clone() sim.Model {
	c := m.sharingWeights()
	for i, p := range c.projections {
		c.projections[i] = p.clone()
	}
	return c
}
