package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// gauges follow signals for breakpoints. Those that come from a test pass have none, since the pass is what they cost.
type gauges struct {
	cycle   sim.Gauges
	weights sim.Gauges    // noted after each trial
	links   []*linkBounds // and so are these
}

// followed has gauges read a signal.
func followed(g *sim.Gauges, s sim.Signal) sim.Signal {
	s.Follow = g.Follow(s.At)
	return s
}

// monotonic marks a signal that never falls.
func monotonic(s sim.Signal) sim.Signal {
	s.Follow = sim.FollowEnds(s.At)
	return s
}

// eachCycle marks a signal that is quick to read, and may change in any cycle.
func (m *model) eachCycle(s sim.Signal) sim.Signal { return followed(&m.gauges.cycle, s) }

// ofWeights marks a signal that depends on the weights alone.
func (m *model) ofWeights(s sim.Signal) sim.Signal { return followed(&m.gauges.weights, s) }

// note follows a step that has completed a level.
func (g *gauges) note(completed sim.Level) {
	g.cycle.Note()
	if completed < trialLevel {
		return
	}
	g.weights.Note()
	for _, b := range g.links {
		kernel.Widen(b.low, b.high, b.values)
	}
}

// linkBounds is the least and the most that each link has had of some value.
type linkBounds struct{ values, low, high []float32 }

// followLinks follows an array with a value for each link. For many of its elements, it takes the whole array.
func (m *model) followLinks(k *mask, values []float32) sim.Follow {
	few := m.gauges.weights.Follow(func(i int) float64 { return float64(values[k.placeOf(i)]) })
	b := &linkBounds{values: values}
	var lows, highs []float32 // in the signal's order
	return func(first, end int) func() sim.Spans {
		const worthWhole = 16 // values that the vector loop takes in the time of one look-up
		if (end-first)*worthWhole < len(values) {
			return few(first, end)
		}
		if !slices.Contains(m.gauges.links, b) {
			b.low, b.high = append(b.low[:0], values...), append(b.high[:0], values...)
			m.gauges.links = append(m.gauges.links, b)
		}
		return func() sim.Spans {
			m.gauges.links = nil
			if k.sparse() {
				return func(i int) sim.Span {
					at := k.placeOf(i)
					return sim.Span{Low: float64(b.low[at]), High: float64(b.high[at])}
				}
			}
			lows, highs = k.tabulate(lows, b.low), k.tabulate(highs, b.high)
			return func(i int) sim.Span { return sim.Span{Low: float64(lows[i]), High: float64(highs[i])} }
		}
	}
}
