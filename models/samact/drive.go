package samact

import (
	"context"
	"math"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// OwnStimulus returns the input and the teacher that the training data or a feed gives the next tick. The model must be
// between two ticks, and the next call overwrites the spikes.
func (m *Model) OwnStimulus() core.Stimulus {
	if m.t == 0 {
		m.beginSample()
	}
	return m.stimulus()
}

// TestRows returns the number of test rows.
func (m *Model) TestRows() int { return len(m.data.test.input) }

// StimulateWithTest makes s the next tick's stimulus from a test row: its input, a silent teacher, and learning off.
func (m *Model) StimulateWithTest(row int, s *core.Stimulus) {
	clear(s.Input)
	clear(s.Teacher)
	s.Frozen = true
	for count, lines := range m.data.test.input[row].Groups() {
		for _, line := range lines {
			s.Input.Set(int(line), m.profile.Pattern.Fires(count, m.t, m.ticks))
		}
	}
}

// Drive runs one phase, or the rest of a tick, on any stimulus, which only a tick's first phase reads.
// It keeps the schedule of the rates, goes on past the last epoch, and returns the largest level that it completed.
func (m *Model) Drive(s core.Stimulus, onePhase bool) sim.Level {
	if onePhase {
		m.net.Step(s)
	} else {
		m.net.Tick(s)
	}
	if m.Position().Sub > 0 {
		return PhaseLevel
	}
	m.t++
	if m.t == m.ticks {
		return m.endSample()
	}
	return TickLevel
}

// Vary makes the model compute as some hardware might: with other values of parameters, and with faults in its layers.
// The parameters must leave the sizes and the widths as they are. After an error the model is spoiled.
func (m *Model) Vary(settings []sim.Setting, faults func(layer int, f *core.Faults)) error {
	if err := (&sim.Setup{Settings: settings}).Configure(m.Params); err != nil {
		return err
	}
	for layer := range m.layers {
		faults(layer, &m.layers[layer].faults)
	}
	return m.apply()
}

// Ticks returns the length of the whole run.
func (m *Model) Ticks() int64 { return m.stageTicks() + int64(m.epochs)*m.epochTicks() }

// Finish trains to the end of the run.
func (m *Model) Finish(ctx context.Context) error {
	for m.Outcome() == sim.Going {
		m.Advance(sim.End, SampleLevel)
		if ctx.Err() != nil {
			return sim.ErrInterrupted
		}
	}
	return nil
}

// LeadingMetric returns the first metric that is known and has a good end, if there is one.
func (m *Model) LeadingMetric() (sim.Metric, bool) {
	for _, metric := range m.Metrics() {
		if metric.Best != 0 && !math.IsNaN(metric.Value) {
			return metric, true
		}
	}
	return sim.Metric{}, false
}
