package core

import (
	"math"
	"math/bits"
)

// backward runs ERROR, TEACH, WEIGHTS and THRESHOLD for every layer.
func (n *Network) backward() {
	for i := len(n.layers) - 1; i >= 0; i-- {
		if errors := n.layers[i].findWrong(); errors > 0 {
			n.learn(i, errors)
		} else if i > 0 { // every D below is then 0, so every T below is its X
			below := &n.layers[i-1]
			below.t.assign(below.x)
			below.hasD = false
		}
	}
}

// isRoutine reports whether a small network's updates need nothing that runSmall lacks: no hook, no rounding,
// no value past a lane, and no fold that must be summed afresh.
func (n *Network) isRoutine() bool {
	hidden, output, f := &n.layers[0], &n.layers[1], &n.fold
	switch {
	case len(n.afterLearn) > 0 || n.settings.TeachWeights != BeforeUpdate || output.mirror.empty():
		return false
	case !output.rules.teach.floors || float64(output.Neurons)*output.bounds.peak > math.MaxInt32:
		return false
	case f.summing && (!f.sharing || hidden.plan.weights.fit || hidden.sumsCarefully()):
		return false
	}
	return hidden.updatesInLanes() && output.updatesInLanes()
}

func (l *layer) updatesInLanes() bool {
	return !l.Frozen && l.rules.weight.floors && !l.plan.weights.wide && !l.plan.theta.wide && !l.plan.sumsWide()
}

// findWrong marks the neurons whose X differs from their T, and counts them.
func (l *layer) findWrong() (errors int) {
	for w, x := range l.x {
		l.wrong[w] = x ^ l.t[w]
		errors += bits.OnesCount64(x ^ l.t[w])
	}
	return errors
}

// learn runs the backward phases of a layer that has errors.
func (n *Network) learn(index, errors int) {
	l := &n.layers[index]
	l.errors += int64(errors)
	if index > 0 && n.settings.TeachWeights == BeforeUpdate {
		l.teachByKernel(&n.layers[index-1], errors)
	}
	if n.learns(l) {
		n.update(index, errors)
	}
	if index > 0 && n.settings.TeachWeights == AfterUpdate {
		l.teachByKernel(&n.layers[index-1], errors)
	}
	for _, note := range n.afterLearn {
		note(index)
	}
}

func (n *Network) update(index, errors int) {
	l := &n.layers[index]
	if l.lease == 0 {
		n.replan(index)
	}
	l.lease--
	n.revision.updates++
	if index == 0 && n.fold.summing {
		n.updateFolded()
	} else {
		updateLayer(l, &l.lines, n.tick+1)
	}
	l.retabulate(errors)
}

// maxCoarseError is how far the vector kernels' estimate of a wide D may be out, in units of 2^16.
// Each error adds at most its surrogate's gain.
const maxCoarseError = 32000

func (l *layer) teachByKernel(below *layer, errors int) {
	if l.mirror.empty() {
		l.makeMirror(below)
	}
	gain := float64(int64(errors) * l.rules.teach.gain)
	wide := gain*l.bounds.peak > math.MaxInt32
	if wide && gain > maxCoarseError {
		sumDemandsGo(l, below, wide)
	} else {
		sumDemands(l, below, wide)
	}
	below.hasD = true
}

// sumDemandsGo runs TEACH: it writes D and T for the layer below. Unless wide is set, every D fits a lane.
func sumDemandsGo(l, below *layer, wide bool) {
	teach := &l.rules.teach
	clear(below.d)
	for j := range l.wrong.Lines() {
		positive := l.x.Bit(j)
		e, term := 2*positive-1, teach.terms[teach.inside(l.marginOf(j))][positive]
		for i, w := range l.mirror.row(j)[:len(below.d)] {
			below.d[i] += e * term.of(w)
		}
	}
	one := int64(l.rules.one)
	for i, d := range below.d {
		below.demand.set(i, d)
		below.t.Set(i, below.x.Bit(i)*one-d >= one/2)
	}
}

// updateLayerGo runs WEIGHTS and THRESHOLD, stamps the neurons that learn, and keeps the mirror true.
// The weights are the layer's own bank, or its fold if none can be clipped.
func updateLayerGo(l *layer, to *bank, stamp int64) {
	r := &l.rules
	for j := range l.wrong.Lines() {
		inside, positive := r.weight.inside(l.marginOf(j)), l.x.Bit(j)
		l.theta[j] = l.fit(Theta, int64(l.theta[j])+r.thetaSteps[inside][positive].value())
		l.weightsAt[j], l.thetaAt[j] = stamp, stamp
		e, term := 2*positive-1, r.weight.terms[inside][positive]
		for row, h := range to.h {
			at := row*l.stride + j
			change := e * term.of(h)
			if to.pending == nil {
				to.w[at] = l.fit(W, int64(to.w[at])-change)
				continue
			}
			to.pending[at] -= int32(change)
			to.w[at] -= int32(change) * to.size[row]
		}
		if !l.mirror.empty() {
			l.reflect(j)
		}
	}
}
