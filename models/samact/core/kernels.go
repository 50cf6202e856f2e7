package core

// This file holds the kernels' data and their Go forms. The assembly gives the same bits.
//
// Weights lie input by input, so the weights that one spike adds are one contiguous row.

// kernelSet is one form of every kernel.
type kernelSet struct {
	integrateLayer func(c *cells, b *bank, history bool) bool
	sumDemands     func(b *bank, stride int, blocks []block, below *cells, t Spikes)
	updateWeights  func(b *bank, stride int, blocks []block)
	sumGroups      func(folded, w []int32, stride int, trains Trains)
	spreadGroups   func(w, pending []int32, stride int, trains Trains)
	measureWeights func(w []int32, stride int) (peak, mass uint32)
	prefetch       func(trains Trains)
}

var goKernels = kernelSet{integrateLayerGo, sumDemandsGo, updateWeightsGo, sumGroupsGo, spreadGroupsGo, measureWeightsGo, func(Trains) {}}

// kernels is the fastest set that the processor runs.
var kernels = goKernels

// lanes is the number of values in a vector.
const lanes = 8

type vector = [lanes]int32

func wholeVectors(n int) int { return (n + lanes - 1) &^ (lanes - 1) }

// strideOf returns the length of a row of weights: one, two or four vectors, or a multiple of eight.
func strideOf(neurons int) int {
	for stride := lanes; stride < 64; stride *= 2 {
		if neurons <= stride {
			return stride
		}
	}
	return (neurons + 63) &^ 63
}

// bank is a layer's synapses, a row for each input. The rows are padded with zeros to whole vectors.
type bank struct {
	w, h []int32
	in   Spikes
	live Spikes // the rows that stand for any input

	// Only a fold has these. Its row of w is the sum of size rows of real weights, each of which is owed pending.
	size, pending []int32
}

// linesIn returns the number of inputs that a row stands for.
func (b *bank) linesIn(row int) int64 {
	if b.size == nil {
		return 1
	}
	return int64(b.size[row]) * b.live.Bit(row)
}

// cells is a layer's neurons. Each array has stride lanes.
type cells struct {
	sum, potential, margin, residue []int32 // S, U, u and V
	theta, count, demand            []int32 // θ, the spike count and D
	x                               Spikes
	stride                          int

	decay  term
	one, p int32
	// Up to these, |U| and H need no clipping, and V and H are in range for the next tick.
	limit, historyLimit int32
}

// block holds the learning terms of one vector of neurons. Only e matters in a lane where e is 0.
type block struct {
	e, shift, bias                           vector
	teachShift, teachBias, teachNegativeBias vector
	first                                    int // the neuron in lane 0
}

func (t term) of(v int32) int32 { return (v + t.bias + v>>31&t.negativeBias) >> (t.shift & 31) }

// integrateLayerGo runs INTEGRATE, FIRE and RESIDUE without clipping, and reports whether a U or an H is past its limit.
func integrateLayerGo(c *cells, b *bank, history bool) (beyond bool) {
	decay := c.decay
	p := c.p
	one := c.one
	var largest int32
	if history {
		for row, h := range b.h {
			h += one&-int32(b.in.Bit(row)) - decay.of(h)
			b.h[row], largest = h, max(largest, h)
		}
		beyond, largest = largest > c.historyLimit, 0
	}
	sum := c.sum
	clear(sum)
	for row := range b.in.Lines() {
		addRow(sum, b.w[row*c.stride:])
	}
	clear(c.x)
	potential := c.potential[:len(sum)]
	margin := c.margin[:len(sum)]
	residue := c.residue[:len(sum)]
	theta := c.theta[:len(sum)]
	count := c.count[:len(sum)]
	for j, s := range sum {
		u := s + residue[j] - decay.of(residue[j])
		m := u - theta[j]
		fired := ^m >> 31
		potential[j] = u
		margin[j] = m
		residue[j] = u - p&fired
		count[j] -= fired
		c.x[j>>6] |= uint64(-fired) << (j & 63)
		largest = max(largest, u, -u)
	}
	return beyond || largest > c.limit
}

// addRow adds the start of from to all of to, whose length is whole vectors.
func addRow(to, from []int32) {
	from = from[:len(to)]
	for j := 0; j+lanes <= len(to); j += lanes {
		t := (*vector)(to[j : j+lanes])
		f := (*vector)(from[j : j+lanes])
		t[0], t[1], t[2], t[3] = t[0]+f[0], t[1]+f[1], t[2]+f[2], t[3]+f[3]
		t[4], t[5], t[6], t[7] = t[4]+f[4], t[5]+f[5], t[6]+f[6], t[7]+f[7]
	}
}

// sumDemandsGo runs TEACH: it writes D and t for the layer below.
func sumDemandsGo(b *bank, stride int, blocks []block, below *cells, t Spikes) {
	demand := below.demand[:len(b.h)]
	clear(demand)
	for k := range blocks {
		block := &blocks[k]
		for lane, e := range block.e {
			if e == 0 {
				continue
			}
			term := term{block.teachShift[lane], block.teachBias[lane], block.teachNegativeBias[lane]}
			w := b.w[block.first+lane:]
			for i := range demand {
				demand[i] += e * term.of(w[i*stride])
			}
		}
	}
	for i, d := range demand {
		t.Set(i, int32(below.x.Bit(i))*below.one-d >= below.one/2)
	}
}

// updateWeightsGo runs WEIGHTS without clipping.
func updateWeightsGo(b *bank, stride int, blocks []block) {
	for k := range blocks {
		block := &blocks[k]
		for lane, e := range block.e {
			if e == 0 {
				continue
			}
			term := term{shift: block.shift[lane], bias: block.bias[lane]}
			for row := range b.live.Lines() {
				at := row*stride + block.first + lane
				change := e * term.of(b.h[row])
				if b.pending != nil {
					b.pending[at] -= change
					change *= b.size[row]
				}
				b.w[at] -= change
			}
		}
	}
}

// sumGroupsGo makes row k-1 of folded the sum of the rows of w whose count is k, for each count in trains.
func sumGroupsGo(folded, w []int32, stride int, trains Trains) {
	for count, lines := range trains.Groups() {
		sum := folded[(count-1)*stride:][:stride]
		clear(sum)
		for _, i := range lines {
			addRow(sum, w[int(i)*stride:])
		}
	}
}

// spreadGroupsGo adds row k-1 of pending to the rows of w whose count is k, and clears it, for each count in trains.
func spreadGroupsGo(w, pending []int32, stride int, trains Trains) {
	for count, lines := range trains.Groups() {
		owed := pending[(count-1)*stride:][:stride]
		for _, i := range lines {
			addRow(w[int(i)*stride:][:stride], owed)
		}
		clear(owed)
	}
}

// measureWeightsGo returns the largest |W| and the largest sum of one neuron's |W|, which stops at maxMass+1.
func measureWeightsGo(w []int32, stride int) (peak, mass uint32) {
	for first := 0; first < stride; first += lanes {
		var sums [lanes]uint32
		for at := first; at < len(w); at += stride {
			for lane, v := range (*vector)(w[at:]) {
				size := uint32(max(int64(v), -int64(v)))
				peak = max(peak, size)
				sums[lane] = min(sums[lane]+size, maxMass+1)
			}
		}
		for _, sum := range sums {
			mass = max(mass, sum)
		}
	}
	return peak, mass
}
