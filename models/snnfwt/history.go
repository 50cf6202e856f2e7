package snnfwt

// worker is what one thread needs for a round. None of it is state.
type worker struct {
	history []float32          // the traces that the last few rows of a column had before each tick
	keys    [roundTicks]uint32 // each tick's noiseKey
	index   int                // in the crew

	// For the gauges.
	gauges       []*gauge // those that meet the block
	gauged       gaugedRow
	sums         []float32
	onCounts     []uint32 // of a band's last few rows, before each tick
	coefficients []float64

	seeksSaturation, sawSaturation bool
}

// keeping says which of an array's traces other neurons read.
type keeping int

const (
	noTraces   keeping = iota
	everyTrace         // of a level's source
	oddTraces          // of a row layer: those of the odd columns
)

// of returns how many traces are kept of n neurons.
func (k keeping) of(n int) int { return [...]int{noTraces: 0, everyTrace: n, oddTraces: n / 2}[k] }

// track is one array's part of a history: a ring of rows, each with a line of traces for every tick.
type track struct {
	keeps    keeping
	first    int
	rows     int
	tickStep int
	handover int // where a source's part of crew.handover starts
}

func (t track) rowStep() int  { return roundTicks * t.tickStep }
func (t track) row(y int) int { return t.first + y%t.rows*t.rowStep() }

// layout is where traces wait for their readers.
type layout struct {
	tracks                    []track // for each array
	historySize, handoverSize int
}

func newLayout(w *wiring, c cutting, columns []column) (l layout) {
	l.historySize = lanes // for the first margin
	for _, a := range w.arrays {
		t := track{first: l.historySize, rows: 1}
		chunks := max(columns[0][a.index].across, columns[len(columns)-1][a.index].across)
		switch {
		case a.margin > 0:
			t.keeps = everyTrace
			t.rows = c.rowsOf(a)
			t.tickStep = (chunks + 1) * lanes // one more, for the margins between two lines
			if len(columns) > 1 {
				t.handover = l.handoverSize
				l.handoverSize += a.h * a.margin * roundTicks
			}
		case a.step == 1:
			t.keeps = oddTraces
			t.rows = max(c.rowsOf(a), 2) + w.receptors().margin - 1 // and those above that a longer filter reaches
			t.tickStep = (chunks + 1) / 2 * lanes
		}
		if t.tickStep > 0 {
			t.tickStep |= lanes // an odd number of cache lines, so that the ticks spread over the cache's sets
		}
		l.historySize += t.rows * t.rowStep()
		l.tracks = append(l.tracks, t)
	}
	l.historySize += lanes
	return l
}

// sendersOf returns the track of one of the arrays that a reads, which all have the same steps.
func (l *layout) sendersOf(a *array) track {
	if a.step == 0 {
		return track{}
	}
	return l.tracks[a.synapses[0].from.index]
}

// fillMargins adds the traces that a row layer reads on both sides of a block of its source. At the image's edges
// they are mirrored. Elsewhere each column hands its last ones over to the next.
func (c *crew) fillMargins(w *worker, b *block, part *piece) {
	a, t := b.array, &c.net.plan.tracks[b.array.index]
	for r := range b.rows {
		origin := b.to + r*t.rowStep() - part.left
		traces := func(x int) series { return series{w.history[origin+x:], t.tickStep} }
		for m := range a.margin {
			handed := func() series { return series{c.handover[t.handover+((b.top+r)*a.margin+m)*roundTicks:], 1} }
			if part.left == 0 {
				traces(-1-m).set(traces(mirror(-1-m, a.w)), c.ticks)
			} else {
				traces(part.left-1-m).set(handed(), c.ticks)
			}
			if part.right == a.w {
				traces(a.w+m).set(traces(mirror(a.w+m, a.w)), c.ticks)
			} else {
				handed().set(traces(part.right-1-m), c.ticks)
			}
		}
	}
}

// series is one neuron's trace in each tick of a round.
type series struct {
	at   []float32
	step int
}

func (s series) set(from series, ticks int) {
	for t := range ticks {
		s.at[t*s.step] = from.at[t*from.step]
	}
}
