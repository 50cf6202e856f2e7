package snnfwt

import "slices"

// Sizes of a strip, in slots, such that the strips that are being worked on stay in a core's own cache.
const (
	apartSlots  = 16 << 10
	joinedSlots = 8 << 10
)

// block is the rows of one array that a single call of a kernel updates.
type block struct {
	array      *array
	top, rows  int
	first      int // the slot of its first neuron
	stride     int
	vectors    int              // in each row
	width      int              // neurons in each row
	from       [maxSynapses]int // the slot that each synapse of the first neuron reads
	fromStride int              // how far those move from one row to the next
	kernel     kernel
}

// strip is the part of the network that lies under some rows of the image. The deepest array is first:
// updating in that order, in place, delays each synapse by one tick.
type strip []block

// plan is how a tick's work is cut up. It has no bearing on the results.
type plan struct {
	strips  []strip // from the bottom of the image up; a strip reads no other than the next
	apart   bool    // no synapse joins two strips, as with Haar filters
	kernels kernelSet
	threads int
}

func newPlan(w *wiring, kernels kernelSet, threads int) *plan {
	p := &plan{apart: w.receptors().margin == 1, kernels: kernels, threads: threads}
	slots := joinedSlots
	if p.apart {
		slots = apartSlots
	}
	height, group := w.receptors().h, 1<<len(w.levels)
	rows := max(slots/(w.slots/height)/group, 1) * group
	for top := 0; top < height; top += rows {
		p.strips = append(p.strips, newStrip(w, kernels, top, top+rows))
	}
	slices.Reverse(p.strips)
	return p
}

// newStrip takes the image's rows from top up to bottom, which both divide evenly at every level.
func newStrip(w *wiring, kernels kernelSet, top, bottom int) (s strip) {
	for _, a := range slices.Backward(w.arrays) {
		end := a.h
		if bottom < w.receptors().h {
			end = bottom >> a.halvings()
		}
		s = append(s, cut(a, top>>a.halvings(), end, kernels.of(a))...)
	}
	return s
}

// cut covers some rows of an array with blocks. A row whose senders are mirrored at an edge starts a new block.
func cut(a *array, top, end int, update kernel) []block {
	var blocks []block
	for y := top; y < end; y++ {
		b := block{array: a, top: y, rows: 1, first: a.slot(y, 0), stride: a.stride, vectors: vectors(a.w), width: a.w, kernel: update}
		for s, syn := range a.synapses {
			b.from[s], b.fromStride = neuron{a, y, 0}.sender(s).at(), a.step*syn.from.stride
			if a.step == 1 {
				b.from[s] = syn.from.slot(y, -syn.j) // in the margin
			}
		}
		if last := len(blocks) - 1; last >= 0 && blocks[last].leadsTo(b) {
			blocks[last].rows++
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func (b block) leadsTo(next block) bool {
	n := len(b.array.synapses)
	return slices.EqualFunc(b.from[:n], next.from[:n], func(from, to int) bool { return to == from+b.rows*b.fromStride })
}
