// Package leabra simulates Leabra networks: the classic model of O'Reilly and Munakata (2000), with kWTA inhibition
// and CHL and CPCA learning, and the modern one, with FFFB inhibition and XCAL learning.
package leabra

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/wts"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// Family is Leabra's entry in the list of models.
var Family = sim.Family{
	Name: "leabra", Title: "Leabra", DataLimit: dataLimit, Opens: wts.Extensions, FormerDefaults: formerDefaults, StateVersion: 2,
	New: func(setup *sim.Setup) (sim.Model, error) {
		m, err := newModel(setup)
		if err != nil {
			return nil, err
		}
		return m, nil
	},
}

var (
	_ sim.Explainer = (*model)(nil)
	_ sim.Placer    = (*model)(nil)
	_ sim.Formatter = (*model)(nil)
)

type model struct {
	config
	seed        uint64
	mostLinks   int // that fit in memory
	notes       []string
	train, test *patterns
	supervised  bool // some layer is a target

	layers      []layer
	projections []projection
	order       []int32 // of this epoch's patterns, or of the first of each sequence; other lists' are passed over
	random      splitmix.Source
	clock
	schedule
	score

	// The rest is derived, and is no part of the state.
	sending    kernel.Gate
	plan       []period     // like nxx1, it is shared between copies, so replaced and never changed
	nxx1       *kernel.NXX1 // for the layers that have the network's θ and gain
	responder  responder
	contrast   kernel.Contrast
	free       []*layer    // those that are not clamped
	draws      []float64   // room for the uniform numbers behind a layer's noise
	matching   kernel.Flow // room for nearest
	chl        kernel.CHL
	xcal       kernel.XCAL
	staleDrive bool // the layers' drive rows no longer match the biases, patterns or parameters
	gauges     gauges
	tested     *testPass // nil unless it is up to date
}

func newModel(setup *sim.Setup) (*model, error) {
	files, err := sortFiles(setup)
	if err != nil {
		return nil, err
	}
	m, err := assemble(setup, *files)
	if err != nil {
		return nil, err
	}
	return m, m.fitInhibition(setup, files)
}

// assemble builds the network as the settings and the files give it.
func assemble(given *sim.Setup, files dataFiles) (*model, error) {
	setup := files.outline(given)
	m := &model{seed: setup.Seed, random: splitmix.Source{State: setup.Seed}}
	m.mostLinks = int(min(setup.Room()/bytesPerLink, math.MaxInt32-1))
	if err := m.configure(setup); err != nil {
		return nil, err
	}
	m.byPosition, m.planned = files.outlines(given), m.listPlan != nil
	files.inform(&m.config)
	if err := m.loadPatterns(setup, &files); err != nil {
		return nil, err
	}
	masks, err := m.buildMasks(setup, &files)
	if err != nil {
		return nil, err
	}
	if err := m.reserve(setup, masks, len(m.train.names)); err != nil {
		return nil, err
	}
	if err := m.allocate(masks); err != nil {
		return nil, err
	}
	if err := m.startFrom(&files); err != nil {
		return nil, err
	}
	for l := range m.eachLayer {
		m.rescale(l)
	}
	m.listTargets()
	if err := m.startSchedule(); err != nil {
		return nil, err
	}
	return m, m.checkResult()
}

// allocate makes the layers and projections, and their starting weights.
func (m *model) allocate(masks []*mask) error {
	for i := range m.layerConfigs {
		m.layers = append(m.layers, newLayer(&m.layerConfigs[i], m.rest, m.long.start))
	}
	m.projections = make([]projection, len(masks))
	m.wire()
	if err := m.retune(); err != nil {
		return err
	}
	for l := range m.eachLayer {
		if err := m.lesionUnits(l); err != nil {
			return err
		}
	}
	for n, k := range masks {
		m.projections[n].allocate(k, m.variant)
	}
	for n := range masks { // only now, so that neighbours can share huge pages
		m.startWeights(n)
	}
	for p := range m.eachProjection {
		m.lesionLinks(p)
	}
	return nil
}

// reserve refuses a network that would not fit in memory with this many patterns.
func (c *config) reserve(setup *sim.Setup, masks []*mask, patterns int) error {
	values := 0.0
	for _, k := range masks {
		values += float64(c.variant.arrays())*float64(k.places()) + float64(k.Size())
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
		p.to.inhibited = p.to.inhibited || p.inhibits()
		p.flow = kernel.Flow{Raw: p.to.raw, Inflow: p.to.inflow, Delta: p.from.delta}
		if p.inhibits() {
			p.flow.Raw = p.to.rawI
		}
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
	if err := m.checkThreshold(m.theta); err != nil {
		return err
	}
	m.sending = kernel.Gate{Threshold: m.sendThreshold, Delta: m.sendDelta}
	m.contrast = kernel.Contrast{Offset: m.contrastOffset, Gain: m.contrastGain}
	if m.variant == classic {
		m.nxx1 = tabulated(m.tuning, m.sigma)
	}
	for l := range m.eachLayer {
		if err := m.tune(l); err != nil {
			return err
		}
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
	c.free, c.draws = nil, nil
	c.matching = kernel.Flow{}
	c.gauges = gauges{}
	c.layers = slices.Clone(m.layers)
	c.projections = slices.Clone(m.projections)
	for i, l := range m.layers {
		c.layers[i] = l.clone()
	}
	c.wire()
	c.findFree()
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
