package samact

import (
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// followRegister bounds a register, in the units of its signal.
func (m *Model) followRegister(layer int, r core.Register) sim.Follow {
	unit := m.net.Settings().Format(layer, r).Real(1)
	return func(first, end int) func() sim.Spans {
		stop := m.net.Follow(layer, r, first, end)
		return func() sim.Spans {
			raw := stop()
			return func(i int) sim.Span {
				s := raw(i)
				return sim.Span{Low: float64(s.Low) * unit, High: float64(s.High) * unit}
			}
		}
	}
}

// followWithinSample bounds a signal that only rises within a sample, and stays from 0 to high.
func (m *Model) followWithinSample(at func(int) float64, high float64) sim.Follow {
	return func(first, end int) func() sim.Spans {
		sample, stop := m.place().sample, sim.FollowEnds(at)(first, end)
		return func() sim.Spans {
			if ends := stop(); m.place().sample == sample {
				return ends
			}
			return func(int) sim.Span { return sim.Span{High: high} }
		}
	}
}

// followRange gives the whole range of a signal that sweeps it in most samples.
func followRange(high float64) sim.Follow {
	spans := func(int) sim.Span { return sim.Span{High: high} }
	return func(int, int) func() sim.Spans {
		return func() sim.Spans { return spans }
	}
}

// followRebuilt bounds each feature by the counts of its lines.
func (m *Model) followRebuilt(first, end int) func() sim.Spans {
	stop := m.net.Follow(m.last(), core.Count, first*m.lines, end*m.lines)
	return func() sim.Spans {
		counts := stop()
		return func(i int) sim.Span {
			var low, high int64
			for line := i * m.lines; line < (i+1)*m.lines; line++ {
				low += counts(line).Low
				high += counts(line).High
			}
			full := float64(m.lines * m.ticks)
			return sim.Span{Low: float64(low) / full, High: float64(high) / full}
		}
	}
}

// rising marks a signal that never falls.
func rising(s sim.Signal) sim.Signal {
	s.Follow = sim.FollowEnds(s.At)
	return s
}

// bySample marks a signal that changes only as a sample starts or ends.
func (m *Model) bySample(s sim.Signal) sim.Signal {
	s.Follow = m.eachSample.Follow(s.At)
	return s
}
