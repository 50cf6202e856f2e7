package core

import "math"

// backward runs ERROR, TEACH, WEIGHTS and THRESHOLD for every layer.
func (n *Network) backward() {
	for i := len(n.layers) - 1; i >= 0; i-- {
		l := &n.layers[i]
		if errors := l.x.differences(l.t); errors > 0 {
			n.learn(i, errors)
		} else if i > 0 { // every D below is then 0, so every T below is its X
			below := &n.layers[i-1]
			below.t.assign(below.x)
			below.hasD = false
		}
	}
}

// learn runs the backward phases of a layer that has errors.
func (n *Network) learn(index int, errors int64) {
	l := &n.layers[index]
	l.errors += errors
	learns := n.learns(l)
	blocks := n.blocks[:judge(l, n.blocks, learns, n.tick+1)]
	if index > 0 && n.settings.TeachWeights == BeforeUpdate {
		l.teachByKernel(&n.layers[index-1], blocks, errors)
	}
	if learns {
		n.update(index, blocks)
	}
	if index > 0 && n.settings.TeachWeights == AfterUpdate {
		l.teachByKernel(&n.layers[index-1], blocks, errors)
	}
	for _, note := range n.afterLearn {
		note(index, blocks)
	}
}

func (n *Network) update(index int, blocks []block) {
	l := &n.layers[index]
	if l.lease == 0 {
		n.replan(index)
	}
	l.lease--
	n.revision.updates++
	if index == 0 && n.fold.summing {
		n.updateFolded(blocks)
	} else {
		updateWeights(l, &l.lines, blocks)
	}
	l.retabulate(blocks)
}

// maxCoarseError is how far the vector kernels' estimate of a wide D may be out, in units of 2^16.
// Each error adds at most its surrogate's gain.
const maxCoarseError = 32000

func (l *layer) teachByKernel(below *layer, blocks []block, errors int64) {
	gain := float64(errors * l.rules.teach.gain)
	wide := gain*l.bounds.peak > math.MaxInt32
	if wide && gain > maxCoarseError {
		sumDemandsGo(l, below, blocks, wide)
	} else {
		sumDemands(l, below, blocks, wide)
	}
	below.hasD = true
}

// judgeGo runs ERROR: it writes a block for each vector of neurons that has an error, and returns their number.
// If the layer learns it also runs THRESHOLD, since nothing else in the tick reads θ, and stamps those neurons.
func judgeGo(l *layer, blocks []block, learns bool, stamp int64) (count int) {
	r := &l.rules
	for first := 0; first < l.Neurons; first += lanes {
		if uint8((l.x[first>>6]^l.t[first>>6])>>(first&63)) == 0 {
			continue
		}
		b := &blocks[count]
		b.first = first
		count++
		for lane := range lanes {
			j := first + lane
			positive := l.x.Bit(j)
			b.e[lane] = int32(positive - l.t.Bit(j))
			if b.e[lane] == 0 {
				continue
			}
			u := l.marginOf(j)
			b.weight.set(lane, &r.weight.terms[r.weight.inside(u)][positive])
			b.teach.set(lane, &r.teach.terms[r.teach.inside(u)][positive])
			if learns {
				l.theta[j] = l.fit(Theta, int64(l.theta[j])+r.thetaSteps[r.weight.inside(u)][positive].value())
				l.weightsAt[j], l.thetaAt[j] = stamp, stamp
			}
		}
	}
	return count
}

// sumDemandsGo runs TEACH: it writes D and T for the layer below. Unless wide is set, every D fits a lane.
func sumDemandsGo(l, below *layer, blocks []block, wide bool) {
	clear(below.d)
	for k := range blocks {
		b := &blocks[k]
		for lane, e := range b.e {
			if e == 0 {
				continue
			}
			term, w := b.teach.at(lane), l.lines.w[b.first+lane:]
			for i := range below.d {
				below.d[i] += int64(e) * term.of(w[i*l.stride])
			}
		}
	}
	one := int64(l.rules.one)
	for i, d := range below.d {
		below.demand.set(i, d)
		below.t.Set(i, below.x.Bit(i)*one-d >= one/2)
	}
}

// updateWeightsGo runs WEIGHTS on a layer's own bank, or on its fold if no weight can be clipped.
func updateWeightsGo(l *layer, to *bank, blocks []block) {
	for k := range blocks {
		b := &blocks[k]
		for lane, e := range b.e {
			if e == 0 {
				continue
			}
			term := b.weight.at(lane)
			for row, h := range to.h {
				at := row*l.stride + b.first + lane
				change := int64(e) * term.of(h)
				if to.pending == nil {
					to.w[at] = l.fit(W, int64(to.w[at])-change)
					continue
				}
				to.pending[at] -= int32(change)
				to.w[at] -= int32(change) * to.size[row]
			}
		}
	}
}
