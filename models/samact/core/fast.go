package core

import (
	"math/bits"
	"slices"
)

// The kernels add in 32-bit lanes and never clip. They are exact while these raw bounds hold, since then
// |S| + |V| + |θ| and |S| + |V| + p stay below 2^31.
const (
	maxMass    = 1 << 30   // a neuron's sum of |W|
	maxCarried = 1<<29 - 1 // |V|, H, and the sum of |W| in one D
	maxTheta   = 1 << 28
	maxFrac    = 27 // p is below 2
	// Every shift from this one up gives the same result, for a value within maxCarried.
	longestShift = 30
)

// rules holds the learning terms of a layer, for a neuron outside [0] or inside [1] each surrogate's window,
// whose error is -1 [0] or 1 [1].
type rules struct {
	gradWindow, teachWindow int32
	weight, teach           [2][2]term
	theta                   [2][2]int64

	rightShifts bool  // no term shifts left, which the kernels cannot
	step        int64 // the most that one update moves a weight
	massLimit   int64
	thetaLimit  int64 // up to this, |θ| needs no clipping and is in range for the next tick
}

// term is Profile.Term for one error and shift, in a form without branches:
// e·((v + bias + (negativeBias if v < 0)) >> shift).
type term struct{ shift, bias, negativeBias int32 }

func (p *Profile) term(e int64, shift int) term {
	if shift <= 0 {
		return term{}
	}
	t := term{shift: int32(min(shift, longestShift))}
	dropped := int32(1)<<t.shift - 1
	switch p.Rounding {
	case TowardZero:
		t.negativeBias = dropped
		return t
	case HalfUp:
		t.bias = dropped/2 + 1
	}
	if p.SignOrder == SignFirst && e < 0 {
		t.bias = dropped - t.bias // (b - v) >> n = -((v + 2^n - 1 - b) >> n)
	}
	return t
}

// derive works out the kernels' constants from the settings.
func (n *Network) derive() {
	s := &n.settings
	p := &s.Profile
	shownLayers := append(n.shown.Layers[:0], s.Layers...)
	n.shown = *s
	n.shown.Layers = shownLayers
	for i := range n.layers {
		l := &n.layers[i]
		l.LayerSettings = s.Layers[i]
		l.clipsSum = s.ClipsSum(i)
		l.profile, l.faulty = p, l.Faults != Faults{}
		for r := range l.widths {
			l.widths[r] = s.Width(i, Register(r)) - int(l.Faults.Of[r].Narrow)
			l.half[r] = 1 << l.widths[r] >> 1
		}
		l.decay = p.term(1, l.A)
		l.one = int32(p.One())
		l.p = int32(l.P)
		l.limit = int32(max(-1, min(highest(l.widths[U]), min(highest(l.widths[V]), maxCarried)-l.P)))
		l.historyLimit = int32(min(highest(l.widths[H]), maxCarried, (p.One()+1)<<l.A))

		r := &l.rules
		r.gradWindow = int32(l.Grad.Window(p))
		r.teachWindow = int32(l.Teach.Window(p))
		for inside, u := range [2]int64{2 * p.One(), 0} {
			for positive, e := range [2]int64{-1, 1} {
				r.weight[inside][positive] = p.term(e, s.Eta+l.Grad.Shift(p, u))
				r.teach[inside][positive] = p.term(e, l.Teach.Shift(p, u))
				r.theta[inside][positive] = p.Term(e, p.One(), s.Iota+l.Grad.Shift(p, u))
			}
		}
		least := s.Eta + l.Grad.Least()
		r.rightShifts = least >= 0 && (i == 0 || l.Teach.Least() >= 0)
		r.step = int64(l.historyLimit)>>max(least, 0) + 1
		r.massLimit = maxMass
		r.thetaLimit = min(maxTheta, highest(l.widths[Theta]))
		if l.clipsSum {
			r.massLimit = min(maxMass, highest(l.widths[S])) // no partial sum can then be clipped
		}
	}
}

// kernelsApply reports whether the next tick may start in the kernels.
func (n *Network) kernelsApply() bool { return n.calm || n.checkRanges() }

func (n *Network) checkRanges() bool {
	if n.settings.Frac > maxFrac {
		return false
	}
	within := func(values []int32, low, high int32) bool {
		return slices.Min(values) >= low && slices.Max(values) <= high
	}
	for i := range n.layers {
		l := &n.layers[i]
		if l.faulty || !within(l.residue, -maxCarried, maxCarried) || !within(l.theta, -maxTheta, maxTheta) || !within(n.bank(i).h, 0, l.historyLimit) {
			return false
		}
		if !l.bounded {
			n.measure(l)
		}
		if l.mass > l.rules.massLimit {
			return false
		}
	}
	n.calm = true
	return true
}

// measure makes a layer's bounds on its weights tight again.
func (n *Network) measure(l *layer) {
	n.flush()
	peak, mass := kernels.measureWeights(l.lines.w, l.stride)
	l.peak = int64(peak)
	l.mass = int64(mass)
	l.bounded = true
}

// hasRoom reports whether an update for so many errors is sure to keep every sum in its lane.
func (l *layer) hasRoom(errors int64) bool {
	return errors*(l.peak+l.rules.step+1) <= maxCarried && l.mass+int64(l.inputs)*l.rules.step <= l.rules.massLimit
}

// mayClip reports whether an update might take a weight past its register.
func (l *layer) mayClip() bool { return l.peak+l.rules.step > highest(l.widths[W]) }

// clipWeights fits the exact weights that the kernel left, for the neurons that have just learned.
func (l *layer) clipWeights(blocks []block) {
	for k := range blocks {
		for lane, e := range &blocks[k].e {
			if e == 0 {
				continue
			}
			for at := blocks[k].first + lane; at < l.inputs*l.stride; at += l.stride {
				l.lines.w[at] = l.fit(W, int64(l.lines.w[at]))
			}
		}
	}
}

// bank returns the synapses that the kernels work on.
func (n *Network) bank(layer int) *bank {
	if layer == 0 && n.fold.active {
		return &n.fold.bank
	}
	return &n.layers[layer].lines
}

// forward runs INTEGRATE, FIRE and RESIDUE for every layer, once the first layer has its input.
func (n *Network) forward(first, history bool) {
	n.first, n.packed = first, true
	if first {
		n.clearCarried()
	}
	if n.settings.Latency > 0 {
		n.latchDelayed()
	}
	for i := range n.layers {
		l, b := &n.layers[i], n.bank(i)
		if i > 0 && n.settings.Latency == 0 {
			b.in.assign(n.layers[i-1].x)
		}
		if kernels.integrateLayer(&l.cells, b, history) {
			n.clip(l, b)
		}
	}
}

func (n *Network) clearCarried() {
	for i := range n.layers {
		clear(n.layers[i].count)
		if n.Clearing() {
			clear(n.layers[i].residue)
			clear(n.bank(i).h)
		}
	}
}

// clip fits the exact H and U that the kernel left to their registers, and redoes what followed from U.
func (n *Network) clip(l *layer, b *bank) {
	p := &n.settings.Profile
	for row, exact := range b.h {
		if exact <= l.historyLimit {
			continue
		}
		h := int32(p.Fit(int64(exact), l.widths[H]))
		if h != exact {
			l.overflows[H] += b.linesIn(row)
		}
		b.h[row] = h
		n.calm = n.calm && h >= 0 && h <= l.historyLimit
	}
	for j, exact := range l.potential[:l.Neurons] {
		if max(exact, -exact) <= l.limit {
			continue
		}
		l.count[j] -= int32(l.x.Bit(j))
		l.potential[j] = l.fit(U, int64(exact))
		l.margin[j] = l.potential[j] - l.theta[j]
		l.x.Set(j, l.margin[j] >= 0)
		l.count[j] += int32(l.x.Bit(j))
		l.residue[j] = l.fit(V, int64(l.potential[j])-l.P*l.x.Bit(j))
		n.calm = n.calm && max(l.residue[j], -l.residue[j]) <= maxCarried
	}
}

// backward runs ERROR, TEACH, WEIGHTS and THRESHOLD for every layer, and ends the tick.
func (n *Network) backward() {
	for i := len(n.layers) - 1; i >= 0; i-- {
		l := &n.layers[i]
		errors := l.x.differences(l.t)
		if errors == 0 {
			// Every D below is then 0, so every T below is its X.
			for i--; i >= 0; i-- {
				below := &n.layers[i]
				below.t.assign(below.x)
				below.hasD = false
			}
			break
		}
		if !n.learn(i, errors) {
			n.sub = n.settings.SubOf(Error, i)
			n.finishPlainly(Stimulus{})
			return
		}
	}
	n.tick++
}

// learn runs one layer's backward phases in the kernels, or does nothing and returns false if they might be inexact.
func (n *Network) learn(index int, errors int64) bool {
	l := &n.layers[index]
	if !n.calm || !l.rules.rightShifts {
		return false
	}
	if !l.hasRoom(errors) || l.mayClip() {
		n.measure(l)
		if !l.hasRoom(errors) {
			return false
		}
	}
	l.errors += errors
	blocks := n.gatherErrors(l)
	if index > 0 && n.settings.TeachWeights == BeforeUpdate {
		n.teachByKernel(index, blocks)
	}
	if n.learns(l) {
		clips := l.mayClip()
		if clips && index == 0 {
			n.unfold() // inputs that share a count no longer share an update
		}
		kernels.updateWeights(n.bank(index), l.stride, blocks)
		if clips {
			l.clipWeights(blocks)
		}
		l.peak += l.rules.step
		l.mass += int64(l.inputs) * l.rules.step
		n.fold.dirty = n.fold.dirty || index == 0 && n.fold.active
		n.revision.updates++
	}
	if index > 0 && n.settings.TeachWeights == AfterUpdate {
		n.teachByKernel(index, blocks)
	}
	return true
}

func (n *Network) teachByKernel(index int, blocks []block) {
	l, below := &n.layers[index], &n.layers[index-1]
	kernels.sumDemands(&l.lines, l.stride, blocks, &below.cells, below.t)
	below.hasD = true
}

// gatherErrors returns a block for each vector of neurons that has an error. It also moves their thresholds,
// which nothing else in the tick reads.
func (n *Network) gatherErrors(l *layer) []block {
	blocks, r := n.blocks[:0], &l.rules
	for w, x := range l.x {
		for wrong := x ^ l.t[w]; wrong != 0; wrong &= wrong - 1 {
			bit := bits.TrailingZeros64(wrong)
			j, positive := w<<6+bit, x>>bit&1
			if len(blocks) == 0 || blocks[len(blocks)-1].first != j&^(lanes-1) {
				blocks = slices.Grow(blocks, 1)[:len(blocks)+1]
				blocks[len(blocks)-1].first = j &^ (lanes - 1)
				blocks[len(blocks)-1].e = vector{}
			}
			b, lane := &blocks[len(blocks)-1], j&(lanes-1)
			distance := max(l.margin[j], -l.margin[j])
			inGrad := uint32(distance-r.gradWindow-1) >> 31
			inTeach := uint32(distance-r.teachWindow-1) >> 31
			weight := &r.weight[inGrad][positive]
			teach := &r.teach[inTeach][positive]
			b.e[lane] = 2*int32(positive) - 1
			b.shift[lane], b.bias[lane] = weight.shift, weight.bias
			b.teachShift[lane] = teach.shift
			b.teachBias[lane] = teach.bias
			b.teachNegativeBias[lane] = teach.negativeBias
			if !n.learns(l) {
				continue
			}
			theta := int64(l.theta[j]) + r.theta[inGrad][positive]
			if max(theta, -theta) > r.thetaLimit {
				theta = int64(l.fit(Theta, theta))
				n.calm = n.calm && max(theta, -theta) <= maxTheta
			}
			l.theta[j] = int32(theta)
			l.weightsAt[j] = n.tick + 1
			l.thetaAt[j] = n.tick + 1
		}
	}
	n.blocks = blocks
	return blocks
}
