// Package samact is the SAMACT model: a spiking network that learns on chip in fixed point. It feeds a data set to
// the engine in package core, sample by sample and epoch by epoch, and shows the engine's registers as signals.
package samact

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// Family is SAMACT without file formats of its own.
var Family = FamilyWith(nil)

// FamilyWith returns SAMACT with further file formats, so that a package that imports this one can add them.
func FamilyWith(formats func(*Model) []sim.Format) sim.Family {
	build := func(setup *sim.Setup) (sim.Model, error) {
		m, err := New(setup)
		if err != nil {
			return nil, err
		}
		m.formats = formats
		return m, nil
	}
	return sim.Family{Name: "samact", Title: "SAMACT", StateVersion: 2, DataLimit: dataLimit, FormerDefaults: formerDefaults, New: build}
}

// The step sizes.
const (
	PhaseLevel sim.Level = iota
	TickLevel
	SampleLevel
	EpochLevel
)

// Model is a network in training.
type Model struct {
	config
	data    *data
	formats func(*Model) []sim.Format

	net    *core.Network
	random splitmix.Source
	order  []int32 // this epoch's training rows
	cursor
	recent window
	stream streamScore
	fed    feeding

	scorer     scorer // outside the state
	shown      shownSample
	eachSample sim.Gauges
}

var (
	_ sim.Model       = (*Model)(nil)
	_ sim.Checksummer = (*Model)(nil)
	_ sim.Explainer   = (*Model)(nil)
	_ sim.Placer      = (*Model)(nil)
	_ sim.Formatter   = (*Model)(nil)
	_ sim.Retester    = (*Model)(nil)
)

// New builds a model at tick 0.
func New(setup *sim.Setup) (*Model, error) {
	m := &Model{config: defaultConfig(), random: splitmix.Source{State: setup.Seed}}
	m.edition = setup.Edition
	if setup.Before(2) {
		m.sizing = &firstSizing
	}
	if err := setup.Configure(m.Params); err != nil {
		return nil, err
	}
	m.resolveResidues()
	if err := m.config.validate(); err != nil {
		return nil, err
	}
	var err error
	if m.data, err = load(setup, &m.config); err != nil {
		return nil, err
	}
	m.data.notes = append(m.data.notes, m.noteOverrides(setup.Settings)...)
	if m.net, err = core.Build(m.engineSettings(m.data.inputs)); err != nil {
		return nil, err
	}
	if err := m.drawWeights(); err != nil {
		return nil, err
	}
	m.writeThresholds(func(int64) int64 { return m.raw(m.theta) })

	m.listRows()
	m.present(int(m.order[0]))
	m.recent = newWindow(len(m.order), len(m.layers))
	return m, nil
}

// Network returns the engine. After each tick its Stimulus is that tick's input and teacher.
// To run it apart from the training loop, clone it.
func (m *Model) Network() *core.Network { return m.net }

// Before reports whether the run follows the rules of an edition earlier than the given one.
func (m *Model) Before(edition int) bool { return (&sim.Setup{Edition: m.edition}).Before(edition) }

// Formats returns further data, and the formats that the model's family was given.
func (m *Model) Formats() []sim.Format {
	if m.formats == nil {
		return m.DataFormats()
	}
	return append(m.formats(m), m.DataFormats()...)
}

// Checksum returns the FNV-1a of the weights and thresholds.
func (m *Model) Checksum() uint32 { return m.net.Checksum() }

// Describe returns the step sizes, the ready-made breakpoints and the report on the data.
func (m *Model) Describe() sim.Description {
	events := []sim.Event{
		{Name: "spike", Help: "an output neuron fires", Expression: fmt.Sprintf("max(%s) > 0", core.X.Name(m.last()))},
		{Name: "overflow", Help: "a value does not fit its register", Expression: "overflows", Watch: true},
		{Name: "mismatch", Help: "an output neuron disagrees with its teacher", Expression: "mismatches", Watch: true},
	}
	if m.task == classify {
		events = append(events, sim.Event{Name: "wrong", Help: "a training sample ends in the wrong answer", Expression: "wrong_answers",
			Watch: true})
	}
	return sim.Description{
		Levels: []string{"phase", "tick", "sample", "epoch"}, Tick: TickLevel, Substeps: m.net.Settings().Substeps(),
		Axis: "samples", Events: events, Notes: m.data.notes,
	}
}

// last returns the index of the output layer.
func (m *Model) last() int { return len(m.layers) - 1 }

// Clone returns a copy that shares only the data.
func (m *Model) Clone() sim.Model {
	c := &Model{
		config: m.config, data: m.data, formats: m.formats, net: m.net.Clone(),
		random: m.random, order: slices.Clone(m.order), cursor: m.cursor, recent: m.recent.clone(), fed: m.fed,
		stream: m.stream,
	}
	c.layers = slices.Clone(m.layers)
	return c
}

// State names everything that changes.
func (m *Model) State(c *sim.Codec) {
	m.net.State(c)
	sim.Field(c, "random", &m.random.State)
	sim.Array(c, "order", m.order)
	sim.Bounded(c, "row", &m.row, 0, len(m.data.train.input)-1)
	sim.Bounded(c, "wrong", &m.wrong, 0, math.MaxInt64)
	m.stageState(c)
	if m.streaming {
		m.stream.state(c)
	}
	if c.Reading() {
		c.Require(slices.Min(m.order) >= 0 && int(slices.Max(m.order)) < len(m.data.train.input),
			"the order names a row that the data lacks")
		m.present(m.row)
		m.net.SetRates(m.rates())
	}
	m.recent.state(c, m.samples)
	if c.Since(2) {
		m.fedState(c)
	}
}
