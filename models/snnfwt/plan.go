package snnfwt

import (
	"math/bits"
	"slices"
)

// A round is cut up so that the traces which one layer leaves for the next stay in a core's own cache.
// The image is cut into columns, and each column is worked down a few rows at a time, through all the arrays.
const (
	roundTicks      = windowTicks // the most that a neuron takes at once
	widestColumn    = 512         // in pixels
	narrowestColumn = 128
	slicePixels     = 1024 // in the rows of a column that go through the arrays together
	stripPixels     = 4096 // that a thread does before it tells the others
	minStrips       = 8    // into which a low image is cut all the same, for the threads
)

// plan is how a round's work is cut up. It has no bearing on the results.
type plan struct {
	layout
	strips  []strip // from the top down
	columns []column
	apart   bool
	threads int
}

// strip is the work under some rows of the image, senders first. It is done once for each column.
type strip []block

// block is the rows of one array that a single call of a kernel updates.
type block struct {
	array                  *array
	top, rows              int
	first, id              int // the slot and the number of the first neuron of the top row
	ahead                  int // the slots from here to the array's next rows, which are fetched meanwhile
	excitatory, inhibitory int

	// Places in the history, for the top row of a column in the round's first tick.
	from     [maxSynapses]int // what each synapse reads
	to       int              // where the block leaves its own traces
	fromTick int              // how far they move in a tick
	toTick   int
	keeps    keeping
}

// column is the part of each array that lies under some columns of the image.
type column []piece

// piece is one array's part of a column.
type piece struct {
	left, right int
	across      int       // chunks in a row
	chunks      [][]chunk // of a block of one row, of two rows and so on
}

// chunk is where one vector of neurons lies, counted from its block's places.
type chunk struct{ slot, id, from, to int32 }

// cutting gives the sizes of a plan's parts in pixels. All are powers of two.
type cutting struct{ columnWidth, sliceRows, stripRows int }

func cuttingFor(w *wiring, threads int) cutting {
	image := w.receptors()
	c := cutting{columnWidth: widestColumn}
	if !w.hasStripsApart() { // then each thread needs a column
		c.columnWidth = max(powerOfTwoWithin(min(image.w/threads, widestColumn)), narrowestColumn, lanes<<len(w.levels))
	}
	width := min(c.columnWidth, chunksIn(image.w)*lanes)
	c.sliceRows = max(powerOfTwoWithin(min(slicePixels/width, image.h)), 2)
	c.stripRows = max(powerOfTwoWithin(min(stripPixels/width, image.h/minStrips)), c.sliceRows, 1<<len(w.levels))
	return c
}

// hasStripsApart reports whether no synapse joins two strips, as with Haar filters.
func (w *wiring) hasStripsApart() bool { return w.receptors().margin == 1 }

func powerOfTwoWithin(n int) int { return 1 << bits.Len(uint(n/2)) }

// rowsOf returns how many of an array's rows a slice has at most.
func (c cutting) rowsOf(a *array) int { return max(c.sliceRows>>a.halvings(), 1) }

func newPlan(w *wiring, c cutting, threads int) *plan {
	p := &plan{apart: w.hasStripsApart(), threads: threads}
	p.columns = make([]column, max((w.receptors().w+c.columnWidth/2)/c.columnWidth, 1)) // the last takes up the odd width
	for i := range p.columns {
		for _, a := range w.arrays {
			width := c.columnWidth >> a.halvings()
			part := piece{left: i * width, right: (i + 1) * width}
			if i == len(p.columns)-1 {
				part.right = a.w
			}
			part.across = chunksIn(part.right - part.left)
			p.columns[i] = append(p.columns[i], part)
		}
	}
	p.layout = newLayout(w, c, p.columns)
	for _, column := range p.columns {
		for _, a := range w.arrays {
			p.listChunks(&column[a.index], a, c.rowsOf(a))
		}
	}
	p.schedule(w, c)
	return p
}

// largestGroup is the most chunks that a vector kernel takes at once.
const largestGroup = 8

// listChunks leaves copies of the last chunk past the end of each list, with which a kernel fills up its last group.
func (p *plan) listChunks(part *piece, a *array, rows int) {
	own := p.tracks[a.index]
	var chunks []chunk
	for y := range rows {
		for x := part.left; x < part.right; x += lanes {
			chunks = append(chunks, chunk{
				slot: int32(y*a.stride + x),
				id:   int32(y*a.w + x),
				from: int32(y*a.step*p.sendersOf(a).rowStep() + x - part.left),
				to:   int32(y*own.rowStep() + own.keeps.of(x-part.left)),
			})
		}
		filled := slices.Concat(chunks, slices.Repeat(chunks[len(chunks)-1:], largestGroup-1))
		part.chunks = append(part.chunks, filled[:len(chunks)])
	}
}

// schedule takes slice after slice, and in each lets every array go as far as its senders have come.
func (p *plan) schedule(w *wiring, c cutting) {
	done := make([]int, len(w.arrays)) // rows
	unfinished := func(a *array) bool { return done[a.index] < a.h }
	for top := 0; slices.ContainsFunc(w.arrays, unfinished); top += c.sliceRows {
		if top%c.stripRows == 0 && top < w.receptors().h {
			p.strips = append(p.strips, nil)
		}
		s := &p.strips[len(p.strips)-1]
		for _, a := range w.arrays {
			start := done[a.index]
			for y := start; y < min(start+c.rowsOf(a), a.h) && a.hasInput(y, done); y++ {
				b := p.rowBlock(a, y)
				b.ahead = c.rowsOf(a) * a.stride
				if last := len(*s) - 1; y > start && p.leadsTo(&(*s)[last], &b) {
					(*s)[last].rows++
				} else {
					*s = append(*s, b)
				}
				done[a.index]++
			}
		}
	}
}

// hasInput reports whether the senders of row y lie within the rows that are done.
func (a *array) hasInput(y int, done []int) bool {
	for s := range a.synapses {
		if sender := (neuron{a, y, 0}).sender(s); sender.y >= done[sender.index] {
			return false
		}
	}
	return true
}

func (p *plan) rowBlock(a *array, y int) block {
	own := p.tracks[a.index]
	b := block{
		array: a, top: y, rows: 1, first: a.slot(y, 0), id: y * a.w,
		excitatory: a.excitatory, inhibitory: len(a.synapses) - a.excitatory,
		to: own.row(y), toTick: own.tickStep, keeps: own.keeps, fromTick: p.sendersOf(a).tickStep,
	}
	for s, syn := range a.synapses {
		b.from[s] = p.tracks[syn.from.index].row(neuron{a, y, 0}.sender(s).y)
		if a.step == 1 {
			b.from[s] -= syn.j // into the margin
		}
	}
	return b
}

// leadsTo reports whether a row goes on evenly from a block: it does not where a track wraps or senders are mirrored.
func (p *plan) leadsTo(b, next *block) bool {
	a := b.array
	for s := range a.synapses {
		if next.from[s] != b.from[s]+b.rows*a.step*p.sendersOf(a).rowStep() {
			return false
		}
	}
	return next.to == b.to+b.rows*p.tracks[a.index].rowStep()
}
