package snnfwt

import (
	"math"
	"slices"
)

// gauge keeps the lowest and highest value that some neurons of an array have in any tick, for a breakpoint.
// No two threads work on the same neuron, so it needs no lock.
type gauge struct {
	array       *array
	top, bottom int // the rows
	left, right int // the columns, in whole chunks
	low, high   []float32
	reading
}

// reading is a variable or, if that is nil, the sum of the senders' traces under some weights.
type reading struct {
	variable []float32
	weights  weights
}

// newGauge covers an array's neurons from first up to end, in reading order.
func newGauge(a *array, first, end int, r reading) *gauge {
	from, to := a.nth(first), a.nth(end-1)
	g := &gauge{array: a, top: from.y, bottom: to.y + 1, right: a.stride, reading: r}
	if from.y == to.y {
		g.left, g.right = from.x/lanes*lanes, chunksIn(to.x+1)*lanes
	}
	infinity := float32(math.Inf(1))
	size := (g.bottom - g.top) * (g.right - g.left)
	g.low, g.high = slices.Repeat([]float32{infinity}, size), slices.Repeat([]float32{-infinity}, size)
	return g
}

func (g *gauge) index(y, x int) int { return (y-g.top)*(g.right-g.left) + x - g.left }

func (g *gauge) meets(b *block, part *piece) bool {
	return g.array == b.array && g.top < b.top+b.rows && b.top < g.bottom && g.left < part.right && part.left < g.right
}

// note reads the values that a block has before tick t of the round.
func (g *gauge) note(w *worker, l *layout, b *block, part *piece, t int) {
	a := g.array
	left := max(g.left, part.left)
	n := min(g.right, part.left+part.across*lanes) - left
	for y := max(g.top, b.top); y < min(g.bottom, b.top+b.rows); y++ {
		var values []float32
		if g.variable != nil {
			values = g.variable[a.slot(y, left):][:n]
		} else {
			values = g.weighTraces(w, b, (y-b.top)*a.step*l.sendersOf(a).rowStep()+t*b.fromTick+left-part.left, n)
		}
		widen(values, g.low[g.index(y, left):][:n], g.high[g.index(y, left):][:n])
	}
}

// weighTraces returns the sums of n neurons, whose senders lie at an offset from the block's.
func (g *gauge) weighTraces(w *worker, b *block, offset, n int) []float32 {
	w.sums = slices.Grow(w.sums[:0], n)[:n]
	clear(w.sums)
	for s, weight := range g.weights {
		if weight != 0 {
			addWeighted(w.sums, w.history[b.from[s]+offset:][:n], weight)
		}
	}
	return w.sums
}

func addWeightedGo(sums, traces []float32, weight float32) {
	for i, trace := range traces {
		sums[i] += float32(weight * trace)
	}
}

func widenGo(values, low, high []float32) {
	for i, value := range values {
		if value < low[i] {
			low[i] = value
		}
		if value > high[i] {
			high[i] = value
		}
	}
}

// stepGauged takes a block through the round. One that a gauge covers goes a tick at a time.
func (c *crew) stepGauged(w *worker, b *block, part *piece) {
	n := c.net
	chunks := part.chunks[b.rows-1]
	if !slices.ContainsFunc(n.gauges, func(g *gauge) bool { return g.meets(b, part) }) {
		n.step(w, b, chunks, 0, c.ticks)
		return
	}
	for t := range c.ticks {
		for _, g := range n.gauges {
			if g.meets(b, part) {
				g.note(w, &n.plan.layout, b, part, t)
			}
		}
		n.step(w, b, chunks, t, t+1)
	}
}
