package snnfwt

// gauge reads some neurons of an array before every tick, for a breakpoint. No two threads work on the same neuron.
type gauge struct {
	array *array
	area
	read func(row *gaugedRow)
}

// area is some rows and columns of an array. The ends are left out.
type area struct{ top, bottom, left, right int }

func (a area) size() int          { return (a.bottom - a.top) * (a.right - a.left) }
func (a area) index(y, x int) int { return (y-a.top)*(a.right-a.left) + x - a.left }

// gaugedRow is n neurons of a block's row, in whole chunks, before tick t of the round.
type gaugedRow struct {
	block      *block
	part       *piece
	worker     *worker
	t, y, x, n int
}

func (g *gauge) meets(b *block, part *piece) bool {
	return g.array == b.array && g.top < b.top+b.rows && b.top < g.bottom && g.left < part.right && part.left < g.right
}

// stepGauged takes a block through the round. One that a gauge covers goes a tick at a time.
func (c *crew) stepGauged(w *worker, b *block, part *piece) {
	n := c.net
	chunks := part.chunks[b.rows-1]
	w.gauges = w.gauges[:0]
	for _, g := range n.gauges {
		if g.meets(b, part) {
			w.gauges = append(w.gauges, g)
		}
	}
	if len(w.gauges) == 0 {
		n.step(w, b, chunks, 0, c.ticks)
		return
	}
	row := &w.gauged
	*row = gaugedRow{block: b, part: part, worker: w}
	for row.t = range c.ticks {
		for _, g := range w.gauges {
			row.x = max(g.left, part.left)
			row.n = min(g.right, part.left+part.across*lanes) - row.x
			for row.y = max(g.top, b.top); row.y < min(g.bottom, b.top+b.rows); row.y++ {
				g.read(row)
			}
		}
		n.step(w, b, chunks, row.t, row.t+1)
	}
}

// scratch returns room for n values in one of a worker's buffers.
func scratch[T any](buffer *[]T, n int) []T {
	if len(*buffer) < n {
		*buffer = make([]T, n)
	}
	return (*buffer)[:n]
}

// weighTraces returns each neuron's sum of its senders' traces under some weights.
func (r *gaugedRow) weighTraces(l *layout, q *weights) []float32 {
	b, w := r.block, r.worker
	offset := (r.y-b.top)*b.array.step*l.sendersOf(b.array).rowStep() + r.t*b.fromTick + r.x - r.part.left
	sums := scratch(&w.sums, r.n)
	clear(sums)
	for s, weight := range q {
		if weight != 0 {
			addWeighted(sums, w.history[b.from[s]+offset:][:r.n], weight)
		}
	}
	return sums
}

func addWeightedGo(sums, traces []float32, weight float32) {
	for i, trace := range traces {
		sums[i] += float32(weight * trace)
	}
}

// onCounts returns where a band's ON counts wait for the OFF neurons, whose same rows the plan takes next.
func (r *gaugedRow) onCounts() []uint32 {
	rows, width := len(r.part.chunks), r.part.across*lanes
	all := scratch(&r.worker.onCounts, rows*roundTicks*width)
	return all[(r.t*rows+r.y&(rows-1))*width:][:r.n] // rows is a power of two
}

// gaugeBand has visit see the coefficients in an area of a band of level l+1, before every tick in which they have values.
func (m *Model) gaugeBand(l int, b band, covered area, visit func(row *gaugedRow, coefficients []float64)) {
	n := &m.net
	from := n.levels[l].bands[b]
	forOneMs := newDecoder(m.physiology, l+1, b, 1)
	counts := func(r *gaugedRow) []uint32 { return n.count[r.block.array.slot(r.y, r.x):][:r.n] }
	decode := func(r *gaugedRow, on, off []uint32) {
		if ms := n.countedAfter(r.t); ms > 0 {
			coefficients := scratch(&r.worker.coefficients, r.n)
			decodeCounts(coefficients, on, off, from.offMask(), forOneMs.over(ms))
			visit(r, coefficients)
		}
	}
	if from.off == nil {
		n.gauges = append(n.gauges, &gauge{from.on, covered, func(r *gaugedRow) { decode(r, counts(r), counts(r)) }})
		return
	}
	n.gauges = append(n.gauges,
		&gauge{from.on, covered, func(r *gaugedRow) { copy(r.onCounts(), counts(r)) }},
		&gauge{from.off, covered, func(r *gaugedRow) { decode(r, r.onCounts(), counts(r)) }})
}
