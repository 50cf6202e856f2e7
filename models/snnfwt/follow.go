package snnfwt

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// reading is a variable or, if that is nil, the sum of the senders' traces under some weights.
type reading struct {
	variable []float32
	weights  weights
}

// followNeurons follows a signal that has an element for each of a neuron's readings.
// A gauge sees the values before each tick, so at gives the last.
func (n *network) followNeurons(a *array, at func(int) float64, list func() []reading) sim.Follow {
	return func(first, end int) func() sim.Spans {
		readings := list()
		each := len(readings)
		var seen []*extremes[float32]
		for _, r := range readings {
			seen = append(seen, n.gaugeReading(a, chunksBetween(a.nth(first/each), a.nth((end-1)/each)), r))
		}
		return func() sim.Spans {
			n.gauges = nil
			return func(i int) sim.Span {
				c := a.nth(i / each)
				return seen[i%each].span(c.y, c.x).With(at(i))
			}
		}
	}
}

// chunksBetween covers the neurons from one to another, in reading order.
func chunksBetween(first, last neuron) area {
	if first.y == last.y {
		return area{first.y, last.y + 1, first.x / lanes * lanes, chunksIn(last.x+1) * lanes}
	}
	return area{first.y, last.y + 1, 0, first.stride}
}

func (n *network) gaugeReading(a *array, covered area, r reading) *extremes[float32] {
	seen := newExtremes[float32](covered)
	n.gauges = append(n.gauges, &gauge{a, covered, func(row *gaugedRow) {
		low, high := seen.under(row)
		if r.variable != nil {
			widen32(r.variable[a.slot(row.y, row.x):][:row.n], low, high)
		} else {
			widen32(row.weighTraces(&n.plan.layout, &r.weights), low, high)
		}
	}})
	return seen
}

// weighing returns the reading that sums the traces at some synapses, from first up to end.
func weighing(q *weights, first, end int) (r reading) {
	copy(r.weights[first:end], q[first:end])
	return r
}

// followSaturation tells a stretch in which no neuron lost a spike from any other.
func (m *Model) followSaturation(_, _ int) func() sim.Spans {
	n := &m.net
	start := sim.SpanOf(m.saturated())
	n.seeksSaturation, n.sawSaturation = true, false
	version := m.version
	return func() sim.Spans {
		n.seeksSaturation = false
		if n.sawSaturation {
			start = start.With(float64(n.neurons)).With(0)
		} else if m.version != version {
			start = start.With(0)
			m.read.saturated.get(m.version, func(count *int) { *count = 0 }) // which saves the next stretch a pass
		}
		return func(int) sim.Span { return start }
	}
}

// countsAtStart is some rows of an array's counts as a stretch began.
type countsAtStart struct {
	net    *network
	age    int64
	first  int // slot
	counts []uint32
}

func (n *network) noteCounts(a *array, top, bottom int) countsAtStart {
	return countsAtStart{n, n.age, a.slot(top, 0), slices.Clone(n.count[a.slot(top, 0):a.slot(bottom, 0)])}
}

func (c *countsAtStart) cleared() bool { return c.age <= c.net.clear && c.net.clear < c.net.age }

// span bounds a count since then. It only rises, by at most one in a tick, unless it is cleared.
func (c *countsAtStart) span(slot int) sim.Span {
	start, now := float64(c.counts[slot-c.first]), float64(c.net.count[slot])
	switch {
	case c.cleared():
		return sim.Span{High: max(now, start+float64(c.net.clear-c.age))}
	case now < start: // a count from a damaged file has wrapped
		return sim.Unbounded
	}
	return sim.Span{Low: start, High: now}
}

func (n *network) followCounts(a *array) sim.Follow {
	return func(first, end int) func() sim.Spans {
		start := n.noteCounts(a, first/a.w, (end-1)/a.w+1)
		return func() sim.Spans { return func(i int) sim.Span { return start.span(a.nth(i).at()) } }
	}
}

// followSpikes knows from its count whether a neuron has fired.
func (n *network) followSpikes(a *array, at func(int) float64) sim.Follow {
	return func(first, end int) func() sim.Spans {
		stopEnds, stopCounts := sim.FollowEnds(at)(first, end), n.followCounts(a)(first, end)
		return func() sim.Spans {
			ends, counts := stopEnds(), stopCounts()
			return func(i int) sim.Span {
				if counts(i).IsSingle() {
					return ends(i)
				}
				return sim.Span{High: 1}
			}
		}
	}
}
