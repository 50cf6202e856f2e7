package leabra

import (
	"fmt"
	"math"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// responder is the units whose first crossing of respond_at counts as the network's response.
type responder struct {
	layer int // or -1 for none
	units span
}

// findResponder reads the response parameter: a layer, or one of its units.
func (m *model) findResponder() error {
	m.responder = responder{layer: -1}
	if m.response == "" {
		return nil
	}
	ref, err := sim.ParseRef(m.response)
	if err != nil {
		return fmt.Errorf("response = %.80q: name a layer, or one unit as in Output[1]", m.response)
	}
	i := m.findLayer(ref.Name)
	if i < 0 {
		return fmt.Errorf("response: %w", text.Unknown("layer", ref.Name, m.layerNames))
	}
	l := &m.layerConfigs[i]
	m.responder = responder{i, span{0, l.shape.units()}}
	switch {
	case l.fixed():
		return fmt.Errorf("response: %s is a clamped input, so it cannot respond", l.name)
	case len(ref.Index) > 1 || len(ref.Index) == 1 && (ref.Index[0] < 0 || ref.Index[0] >= l.shape.units()):
		return fmt.Errorf("response: give one unit of %s, from 0 to %d", l.name, l.shape.units()-1)
	case len(ref.Index) == 1:
		m.responder.units = span{ref.Index[0], ref.Index[0] + 1}
	}
	return nil
}

func (m *model) timed() bool { return m.responder.layer >= 0 }

// watchResponse notes the first cycle of the minus phase in which a responding unit is above the threshold.
func (m *model) watchResponse() {
	if !m.timed() || m.respondedIn > 0 || m.stage != inMinus {
		return
	}
	units := m.responder.units
	for _, y := range m.activity(&m.layers[m.responder.layer])[units.first:units.end] {
		if y > m.respondAt {
			m.respondedIn = m.cycle
		}
	}
}

func responseTime(cycles int) float64 { return known(cycles, cycles > 0) }

func (m *model) responseSignals() []sim.Signal {
	if !m.timed() {
		return nil
	}
	present := func() float64 { return responseTime(m.respondedIn) }
	return []sim.Signal{
		m.eachCycle(sim.Scalar("response_time", "the cycle in which the network responded in this trial", sim.Whole, present)),
		{
			Name: "responses", Help: "cycles to respond to each test pattern", Unit: "cycles", Kind: sim.Whole,
			Axes: []sim.Axis{m.patternAxis()},
			At:   func(row int) float64 { return responseTime(m.tryPattern(row).respondedIn) },
		},
	}
}

// meanResponse returns the mean cycles to respond, and to how many test patterns there is a response.
func (m *model) meanResponse() (cycles float64, answered int) {
	for row := range m.test.names {
		if in := m.tryPattern(row).respondedIn; in > 0 {
			cycles += float64(in)
			answered++
		}
	}
	if answered == 0 {
		return math.NaN(), 0
	}
	return cycles / float64(answered), answered
}

// slowestResponse returns the test pattern that takes longest, and its cycles. Those are NaN if it gets no response.
func (m *model) slowestResponse() (slowest int, cycles float64) {
	for row := range m.test.names {
		in := responseTime(m.tryPattern(row).respondedIn)
		if math.IsNaN(in) {
			return row, in
		}
		if in > cycles {
			slowest, cycles = row, in
		}
	}
	return slowest, cycles
}
