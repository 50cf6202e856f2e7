package snnfwt

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// stripSlots is the size of a strip, chosen so that its variables stay in a core's own cache.
	stripSlots = 24 << 10
	// threadSteps is the least number of neuron-steps that pays for waking another thread.
	threadSteps = 256 << 10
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

// strip is the part of the network that lies under some rows of the image, as the blocks of each layer.
// The deepest layer is first: updating in that order, in place, delays each synapse by one tick.
type strip [][]block

func (s strip) add(blocks []block) {
	for _, b := range blocks {
		layer := len(s) - 1 - b.array.level - b.array.halvings()
		s[layer] = append(s[layer], b)
	}
}

// plan is how a tick's work is cut up. It has no bearing on the results.
type plan struct {
	strips  []strip
	apart   bool // no synapse joins two strips, as with Haar filters
	kernels kernelSet
	threads int
}

func newPlan(w *wiring, kernels kernelSet, threads int) *plan {
	height, group := w.receptors().h, 1<<len(w.levels)
	rows := max(stripSlots*height/w.slots/group, 1) * group
	p := &plan{apart: w.receptors().margin == 1, kernels: kernels, threads: threads}
	for top := 0; top < height; top += rows {
		s := make(strip, 2*len(w.levels)+1)
		for _, a := range w.arrays {
			end := a.h
			if top+rows < height {
				end = (top + rows) >> a.halvings()
			}
			s.add(cut(a, top>>a.halvings(), end, kernels.of(a)))
		}
		p.strips = append(p.strips, s)
	}
	return p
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

// crew is the threads of one network. They take strips until none is left.
type crew struct {
	net               *network
	firstLayer, depth int // the layers to update
	ticks             int64
	taken             atomic.Int64
	done              sync.WaitGroup
	help              func() // bound once, so that starting a thread allocates nothing
}

// sweep advances every neuron by a number of ticks. Strips that are apart each take all of those ticks at once,
// while they are in the cache. Otherwise every strip finishes a layer before any starts the next.
func (n *network) sweep(ticks int64) {
	if n.crew == nil {
		c := &crew{net: n}
		c.help = func() { c.work(); c.done.Done() }
		n.crew = c
	}
	layers := len(n.plan.strips[0])
	if n.plan.apart {
		n.crew.update(0, layers, ticks, int64(n.slots)*ticks)
		n.age += ticks
		return
	}
	for range ticks {
		for layer := range layers {
			depth := layers - 1 - layer // each level has a quarter of the neurons of the one before
			n.crew.update(layer, 1, 1, int64(n.slots)/3>>(max(depth-1, 0)&^1))
		}
		n.age++
	}
}

// update runs some layers of every strip, which is about steps neuron-steps of work.
func (c *crew) update(firstLayer, depth int, ticks, steps int64) {
	c.firstLayer, c.depth, c.ticks = firstLayer, depth, ticks
	c.taken.Store(0)
	for range min(c.net.plan.threads, len(c.net.plan.strips), int(steps/threadSteps)) - 1 {
		c.done.Add(1)
		go c.help()
	}
	c.work()
	c.done.Wait()
}

func (c *crew) work() {
	n, strips := c.net, c.net.plan.strips
	for {
		i := int(c.taken.Add(1)) - 1
		if i >= len(strips) {
			return
		}
		if n.age%2 == 1 { // going to and fro starts each tick on what is still in the cache
			i = len(strips) - 1 - i
		}
		for t := range c.ticks {
			for _, layer := range strips[i][c.firstLayer:][:c.depth] {
				for b := range layer {
					n.updateBlock(&layer[b], n.age+t)
				}
			}
		}
	}
}

func (n *network) updateBlock(b *block, age int64) {
	if b.array.step == 0 && n.k.noise > 0 {
		n.plan.kernels.noisyReceptors(&n.cells, b, n.noiseKey(age)+uint32(b.top*b.width))
	} else {
		b.kernel(&n.cells, b, &n.q[b.array.index])
	}
	n.reflect(b.array, b.top, b.rows)
}
