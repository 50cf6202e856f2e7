package core

import (
	"fmt"
	"math"
)

// Register is one of a layer's arrays. They are listed in the order in which a tick writes them.
type Register int

const (
	In         Register = iota // the spike on each input
	H                          // the history of each input
	S                          // the sum of the weights whose inputs spike
	U                          // the membrane potential
	Margin                     // u = U - θ
	X                          // the spike
	V                          // the residue
	Count                      // the spikes so far in this sample
	D                          // ∂E/∂X, in hidden layers
	T                          // the teacher's spike
	E                          // e = X - T
	GradShift                  // s, where g'(u) = 2^-s in equations 8 and 11
	TeachShift                 // r, where g'(u) = 2^-r in equation 13
	W                          // element j·inputs + i is the weight from input i to neuron j
	Theta                      // the threshold
	registerCount
)

var registerNames = [registerCount]string{"in", "H", "S", "U", "u", "X", "V", "count", "D", "T", "e", "s", "r", "W", "theta"}

func (r Register) String() string { return registerNames[r] }

// Name returns the register's name in a layer that counts from 0: "l1.U" for layer 0.
func (r Register) Name(layer int) string { return fmt.Sprintf("l%d.%s", layer+1, r) }

// Registers returns every register, in order.
func Registers() []Register {
	all := make([]Register, registerCount)
	for r := range all {
		all[r] = Register(r)
	}
	return all
}

// Has reports whether a register means anything in a layer: the last has no D, and the first teaches no other.
func (s *Settings) Has(layer int, r Register) bool {
	return !(r == D && layer == len(s.Layers)-1 || r == TeachShift && layer == 0)
}

// Len returns the number of a register's elements.
func (s *Settings) Len(layer int, r Register) int {
	switch r {
	case In, H:
		return s.FanIn(layer)
	case W:
		return s.FanIn(layer) * s.Layers[layer].Neurons
	}
	return s.Layers[layer].Neurons
}

// The limits of a surrogate's settings.
const (
	MaxSlope = 4
	MaxShift = 31
)

// Limits returns the lowest and highest raw value that a register can hold.
func (s *Settings) Limits(layer int, r Register) (low, high int64) {
	switch r {
	case In, X, T:
		return 0, 1
	case E:
		return -1, 1
	case GradShift, TeachShift:
		return -MaxSlope, MaxShift
	case Count:
		return 0, math.MaxInt32
	}
	high = highest(s.Format(layer, r).Bits)
	return -high - 1, high
}

// Read returns the raw value of element i of a register.
func (n *Network) Read(layer int, r Register, i int) int64 {
	l := &n.layers[layer]
	if uint(i) >= uint(l.lens[r]) {
		panic(n.noElement(layer, r, i))
	}
	switch r {
	case U:
		return int64(l.potential[i])
	case X:
		return l.x.Bit(i)
	case V:
		return int64(l.residue[i])
	case Count:
		return int64(l.count[i])
	case T:
		return l.t.Bit(i)
	case Theta:
		return int64(l.theta[i])
	case In, H, W:
		return n.readSynapse(layer, r, i)
	}
	if n.packed {
		return n.readPacked(l, r, i)
	}
	return l.wide(r)[i]
}

func (n *Network) readSynapse(layer int, r Register, i int) int64 {
	l, j := &n.layers[layer], 0
	if r == W {
		j, i = i/l.inputs, i%l.inputs
	}
	b, row := &l.lines, i
	if layer == 0 && n.fold.sharing {
		b, row = &n.fold.bank, n.foldRow(i)
	}
	switch {
	case r == W && b.pending != nil && row >= 0:
		return int64(l.weightsFrom(i)[j] + b.pending[row*l.stride+j])
	case r == W:
		return int64(l.weightsFrom(i)[j])
	case row < 0:
		return 0
	case r == H:
		return int64(b.h[row])
	}
	return b.in.Bit(row)
}

// readPacked works out a register that the kernels left narrow, or did not write.
func (n *Network) readPacked(l *layer, r Register, j int) int64 {
	switch {
	case r == S:
		return l.sum.at(j)
	case r == Margin:
		return l.marginOf(j)
	case r == E:
		return l.x.Bit(j) - l.t.Bit(j)
	case r == GradShift:
		return int64(l.Grad.Shift(&n.settings.Profile, l.marginOf(j)))
	case r == TeachShift:
		return int64(l.Teach.Shift(&n.settings.Profile, l.marginOf(j)))
	case l.hasD:
		return l.demand.at(j)
	}
	return 0
}

var wideRegisters = [...]Register{S, Margin, D, E, GradShift, TeachShift}

func (l *layer) wide(r Register) []int64 {
	switch r {
	case S:
		return l.s
	case Margin:
		return l.u
	case D:
		return l.d
	case E:
		return l.e
	case GradShift:
		return l.grad
	}
	return l.teach
}

// settle puts every register where the plain forms keep it. It changes no register's value.
func (n *Network) settle() {
	n.planned = false
	if !n.packed {
		return
	}
	n.unfold()
	for i := range n.layers {
		l := &n.layers[i]
		for _, r := range wideRegisters {
			values := l.wide(r)
			for j := range values {
				values[j] = n.readPacked(l, r, j)
			}
		}
	}
	n.packed = false
}

// Write gives element i of a register a raw value. It panics unless i lies within the register's Len, and raw within its Limits.
func (n *Network) Write(layer int, r Register, i int, raw int64) {
	if uint(i) >= uint(n.layers[layer].lens[r]) {
		panic(n.noElement(layer, r, i))
	}
	if low, high := n.settings.Limits(layer, r); raw < low || raw > high {
		panic(fmt.Errorf("core: %w", checkRange(fmt.Sprintf("%s[%d]", r.Name(layer), i), raw, low, high)))
	}
	n.settle()
	n.revision.edits++
	switch l := &n.layers[layer]; r {
	case In:
		l.lines.in.Set(i, raw != 0)
	case H:
		l.lines.h[i] = int32(raw)
	case U:
		l.potential[i] = int32(raw)
	case X:
		l.x.Set(i, raw != 0)
	case V:
		l.residue[i] = int32(raw)
	case Count:
		l.count[i] = int32(raw)
	case T:
		l.t.Set(i, raw != 0)
	case W:
		l.weightsFrom(i % l.inputs)[i/l.inputs] = int32(raw)
		l.bounded = false
	case Theta:
		l.theta[i] = int32(raw)
	default:
		l.wide(r)[i] = raw
	}
}

// Overflows returns how often a value has not fitted a register since the start.
func (n *Network) Overflows(layer int, r Register) int64 {
	overflows, _ := n.layers[layer].overflowsOf(r)
	return overflows
}

// Undershoots returns how many of the Overflows lay below the register's range.
func (n *Network) Undershoots(layer int, r Register) int64 {
	_, undershoots := n.layers[layer].overflowsOf(r)
	return undershoots
}

// Errors returns how often a neuron of the layer has disagreed with its teacher since the start.
func (n *Network) Errors(layer int) int64 { return n.layers[layer].errors }

// LastLearned returns the tick in which a neuron's W or Theta last learned, or -1 if it never has.
func (n *Network) LastLearned(layer int, r Register, neuron int) int64 {
	if r == W {
		return n.layers[layer].weightsAt[neuron] - 1
	}
	return n.layers[layer].thetaAt[neuron] - 1
}

// OutputCounts returns the output layer's spikes so far in this sample. The next tick overwrites them.
func (n *Network) OutputCounts() []int32 { return n.output().count[:n.output().Neurons] }
