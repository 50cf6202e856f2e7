package core

import (
	"math"
	"slices"
)

// A layer's plan says which of the kernels' precautions it needs. Taking one is never wrong, only slower, so a plan
// leaves out just those that bounds on the values prove needless. Each update loosens the bounds. A plan therefore
// has a lease of so many updates, after which the weights are measured again.
type plan struct {
	sum, potential, weights, theta care // for S, U, W and θ
	perAdd                         bool // S is fitted after each addend, and not just once
	short                          bool // under perAdd: S and every weight fit S's width, which is at most 16 bits
	residue, history               bool // V and H may not fit their registers
}

// sumsWide reports whether the exact sum of the weights is needed, and may not fit a lane.
func (p *plan) sumsWide() bool { return p.sum.wide && !p.perAdd }

// care is what the writing of a register needs.
type care struct {
	fit  bool // the value may not fit the register, or its decay is rounded
	wide bool // it may not fit a lane either
}

// bounds are on a layer's weights. They are floats only so that no product overflows.
type bounds struct {
	peak float64 // of any one |W|
	mass float64 // of the size of any sum of one neuron's weights
	step float64 // of what an update adds to a weight
}

// The shortest lease pays for measuring the weights. The longest lets a layer whose weights have shrunk speed up again.
const (
	shortestLease = 16
	longestLease  = 1024
	thetaLease    = 128 // the precautions that θ calls for cost less than a shorter lease would
)

// kernelsApply reports whether the next tick may run in the kernels, and if so readies them.
func (n *Network) kernelsApply() bool {
	if !n.planned && !n.faulty {
		for i := range n.layers {
			n.replan(i)
		}
		n.planned = true
	}
	return n.planned
}

// outlook is what a layer's plan is made from.
type outlook struct {
	bounds
	residue          float64 // the largest |V| at present
	history          float64 // the largest |H| from now on
	theta, thetaStep float64 // the largest |θ| at present, and the most that an update moves it
}

func (n *Network) replan(index int) {
	l := &n.layers[index]
	if index == 0 {
		n.unfold()
	}
	l.table.drop() // the weights may have been written, and the new plan may not allow one
	if !l.bounded {
		l.mirror.drop()
	}
	o := outlook{residue: largestSize(l.residue), history: l.historyBound(), theta: largestSize(l.theta)}
	o.peak, o.mass = l.bounds.peak, l.bounds.mass
	if !n.reads || !l.bounded {
		o.peak, o.mass = l.measure()
	}
	if !n.reads && !l.Frozen {
		o.thetaStep = l.rules.longestThetaStep()
		o.step = math.Ldexp(o.history, -n.settings.Eta-l.Grad.Least()) + 1
	}
	l.lease = shortestLease
	l.plan, l.bounds = l.planFor(&o, l.lease)
	for l.lease < longestLease && o.step > 0 {
		same, looser := l.planFor(&o, 2*l.lease)
		if same != l.plan || same.perAdd && same.sum.wide && looser.peak > 2*o.peak { // resum needs the peak to be tight
			break
		}
		l.lease *= 2
		l.bounds = looser
	}
	l.bounded = true
	n.replanned = true
}

func largestSize(values []int32) float64 {
	return max(float64(slices.Max(values)), -float64(slices.Min(values)))
}

func (l *layer) measure() (peak, mass float64) {
	largest, total := measureWeights(l.lines.w, l.stride)
	if total == math.MaxInt32 {
		return float64(largest), float64(largest) * float64(l.inputs)
	}
	return float64(largest), float64(total)
}

// measureWeightsGo returns the largest |W|, and the largest size of any sum of one neuron's weights, up to MaxInt32.
func measureWeightsGo(w []int32, stride int) (peak, mass uint32) {
	for first := 0; first < stride; first += lanes {
		var gains, losses [lanes]int64
		for at := first; at < len(w); at += stride {
			for lane, v := range (*vector)(w[at:]) {
				gains[lane] += max(int64(v), 0)
				losses[lane] -= min(int64(v), 0)
				peak = max(peak, uint32(max(int64(v), -int64(v))))
			}
		}
		mass = max(mass, uint32(min(max(slices.Max(gains[:]), slices.Max(losses[:])), math.MaxInt32)))
	}
	return peak, mass
}

// settled bounds a register that leaks, starts within now, and gains at most so much in a tick.
func (l *layer) settled(now, gain float64) float64 { return max(now, math.Ldexp(gain+2, l.A)) }

// size returns the size of a register's lowest value, which is one more than its highest.
func (l *layer) size(r Register) float64 { return float64(l.half[r]) }

func (l *layer) historyBound() float64 {
	return min(l.settled(largestSize(l.lines.h), float64(l.profile.One())), l.size(H))
}

// planFor returns the plan, and the bounds, that hold for so many updates.
func (l *layer) planFor(o *outlook, updates int) (plan, bounds) {
	const lane = math.MaxInt32
	var p plan
	inputs := float64(l.inputs)
	drift := float64(updates) * o.step
	b := bounds{peak: min(o.peak+drift, l.size(W)), step: o.step}
	p.weights.fit = b.peak == l.size(W)
	p.weights.wide = p.weights.fit && b.peak+o.step > lane
	b.mass = inputs * b.peak
	if !p.weights.fit || l.profile.Overflow == Saturate { // a weight that wraps moves much further than a step
		b.mass = min(b.mass, o.mass+inputs*drift)
	}

	sum := b.mass
	p.sum = care{fit: l.clipsSum && sum >= l.size(S), wide: sum > lane}
	if p.sum.fit {
		sum = l.size(S)
		p.perAdd = l.profile.Accumulator == PerAdd
	}
	if p.perAdd {
		p.sum.wide = sum+b.peak > lane
		p.short = l.widths[S] <= 16 && (b.peak < sum || l.size(W) <= sum)
	}

	theta := o.theta + float64(max(updates, thetaLease))*o.thetaStep
	p.theta = care{fit: theta >= l.size(Theta), wide: min(theta, l.size(Theta)+o.thetaStep) > lane}

	rounds := l.profile.Rounding != Floor
	gain := sum + float64(l.P)
	potential := min(l.settled(o.residue, gain), l.size(V)) + gain
	p.potential = care{fit: rounds || potential >= min(l.size(U), l.size(V)), wide: potential > lane}
	p.residue = l.size(U) > l.size(V) || min(theta, l.size(Theta))+float64(l.P) > l.size(V) // a neuron that fires has U >= θ
	p.history = o.history == l.size(H)
	return p, b
}
