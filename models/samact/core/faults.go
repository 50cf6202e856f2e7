package core

import "slices"

// Faults are mistakes that a hardware layer may have, as switches. The zero value is a correct layer.
// Only the plain forms know them: a network with a fault never runs in the kernels.
type Faults struct {
	On Fault
	Of [registerCount]RegisterFault
}

// Fault is a set of switches.
type Fault uint32

const (
	LogicalShift       Fault = 1 << iota // the decay of V shifts zeros in
	UnextendedWeights                    // W enters S without its sign
	SkippedLastInput                     // S leaves out the last input
	UnsignedCompare                      // U >= θ compares bit patterns
	ResetToZero                          // a spike clears V
	ResetByTheta                         // a spike takes θ, not p
	SlopeFromResidue                     // g' reads V, not u
	SlopeFromPotential                   // g' reads U, not u
	StaleHistory                         // the update of W reads H as the last tick left it...
	StaleWithinSample                    // ...or as this tick read it, which is 0 in a sample's first
	StrictWindow                         // the peak of g' leaves out its edges
	SymmetricLimit                       // registers stop at -max, one short of their range
)

// RegisterFault is a mistake in working out one register. Each field lists the registers that it applies to.
type RegisterFault struct {
	OtherOverflow bool // H, S, U, V, W, Theta: it wraps where the profile saturates, or the reverse
	Narrow        int8 // the same: the bits that it lacks
	Shift         int8 // H, U: added to A
	OwnRounding   bool // H, U, D, W, Theta: its shift rounds as Rounding says
	Rounding      int8
	Kept          bool // H, V: it is not cleared between samples
	DecayLast     bool // H, U: the decay comes after the sum
	Reversed      bool // H, S: the inputs are in reverse order
	Transposed    bool // S, D: W is read at i·neurons + j
	Strict        bool // X, and the T of the layer below: > stands for >=
	Negated       bool // W, Theta: the update has the wrong sign
}

func (f *Faults) has(fault Fault) bool { return f.On&fault != 0 }

// profileFor returns the arithmetic that a layer's register is worked out with.
func (l *layer) profileFor(r Register) Profile {
	p, f := *l.profile, &l.Faults.Of[r]
	if f.OwnRounding {
		p.Rounding = Rounding(f.Rounding)
	}
	if f.OtherOverflow {
		p.Overflow = Saturate + Wrap - p.Overflow
	}
	return p
}

// heard returns the input spikes as the phase that writes H or S gets them.
func (l *layer) heard(r Register) Spikes {
	reversed := l.Faults.Of[r].Reversed
	skips := r == S && l.Faults.has(SkippedLastInput)
	if !reversed && !skips {
		return l.lines.in
	}
	in := slices.Clone(l.lines.in)
	for i := 0; i < l.inputs && reversed; i++ {
		in.Set(i, l.lines.in.Bit(l.inputs-1-i) == 1)
	}
	if skips {
		in.Set(l.inputs-1, false)
	}
	return in
}

// weightsFor returns the weights as the phase that writes S or D reads them.
func (l *layer) weightsFor(r Register) []int32 {
	if !l.Faults.Of[r].Transposed {
		return l.lines.w
	}
	w := make([]int32, len(l.lines.w))
	for j := range l.Neurons {
		for i := range l.inputs {
			address := j*l.inputs + i
			w[address/l.Neurons*l.stride+address%l.Neurons] = l.weightsFrom(i)[j]
		}
	}
	return w
}

// maskIf returns the mask that makes a value of a register unsigned under a fault, and otherwise keeps it as it is.
func (l *layer) maskIf(fault Fault, r Register) int64 {
	if l.Faults.has(fault) {
		return 1<<l.widths[r] - 1
	}
	return -1
}

// dropSigns makes the negative weights that S has just taken in count as unsigned.
func (l *layer) dropSigns(weights []int32) {
	for j, w := range weights {
		l.s[j] -= int64(w>>31) << l.widths[W]
	}
}

// strictness is 1 where a comparison lacks its equals sign.
func (l *layer) strictness(r Register) int64 {
	if l.Faults.Of[r].Strict {
		return 1
	}
	return 0
}

// direction is -1 where an update goes the wrong way.
func (l *layer) direction(r Register) int64 {
	if l.Faults.Of[r].Negated {
		return -1
	}
	return 1
}

// keepStale saves H, just before it is overwritten, for the faults that read the old one.
func (n *Network) keepStale(l *layer) {
	l.stale = l.stale[:0]
	if l.Faults.has(StaleHistory | StaleWithinSample) {
		l.stale = append(l.stale, l.lines.h[:l.inputs]...)
	}
	if l.Faults.has(StaleWithinSample) && n.Clearing() {
		clear(l.stale)
	}
}

// misreset returns what a spike leaves of neuron j's potential under the faults of equation 5.
func (l *layer) misreset(j int) int64 {
	if l.Faults.has(ResetToZero) {
		return 0
	}
	return int64(l.potential[j]) - int64(l.theta[j])
}

// misjudged returns what g' is given for neuron j under the faults that concern it.
func (l *layer) misjudged(j int) int64 {
	u := l.u[j]
	if l.Faults.has(SlopeFromResidue) {
		u = int64(l.residue[j])
	} else if l.Faults.has(SlopeFromPotential) {
		u = int64(l.potential[j])
	}
	if l.Faults.has(StrictWindow) {
		return max(u, -u) + 1
	}
	return u
}

// raiseLowest moves values that lie at a register's lowest up by one, under SymmetricLimit.
func (l *layer) raiseLowest(r Register, values []int32) {
	if !l.Faults.has(SymmetricLimit) {
		return
	}
	for i, v := range values {
		values[i] = max(v, int32(-highest(l.widths[r])))
	}
}
