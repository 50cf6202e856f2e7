package core

import "math"

// This file holds the kernels' data. Weights lie input by input, so the weights that one spike adds are one row.

//go:generate go run -C ../../../.ci/tools ./kernels samact

const (
	lanes       = 8  // the values in the narrowest vector
	columnLanes = 16 // the values in a cache line, and in the widest vector. Every array is padded to whole columns.
)

type vector = [lanes]int32

func wholeColumns(n int) int { return (n + columnLanes - 1) &^ (columnLanes - 1) }

// strideOf returns the length of a row of weights: 16, 32 or a multiple of 64.
func strideOf(neurons int) int {
	if neurons <= 2*columnLanes {
		return wholeColumns(neurons)
	}
	return (neurons + 63) &^ 63
}

// bank is a layer's synapses, a row for each input. The rows of padding are 0.
type bank struct {
	w, h   []int32
	size   []int32 // the inputs that each row stands for
	in     Spikes
	script script // what the kernels read in place of in

	// Only a fold has these.
	pending []int32 // what each of a row's inputs is owed
	coarse  []int32 // while a sum may not fit a lane: the sum of the weights without their low 16 bits
}

// cells is a layer's neurons. Each array has stride lanes.
type cells struct {
	potential, residue, theta, count []int32 // U, V, θ and the spike count
	margin                           []int32 // the low 32 bits of u, whose sign X gives
	sum, demand                      longs   // S and D
	x                                Spikes
	stride                           int
}

// longs holds values that may not fit a lane. Each is low + carry·2^32.
type longs struct{ low, carry []int32 }

func (l longs) at(j int) int64 { return int64(l.low[j]) + int64(l.carry[j])<<32 }

func (l longs) set(j int, v int64) {
	l.low[j] = int32(v)
	l.carry[j] = int32((v - int64(int32(v))) >> 32)
}

// marginOf returns a neuron's u.
func (c *cells) marginOf(j int) int64 { return int64(uint32(c.margin[j])) - (1-c.x.Bit(j))<<32 }

// term is Profile.Term for one error and one shift, less the factor e, in a form that no 32-bit value overflows.
// It rounds up where the bits that the shift drops are above a threshold, which depends on the value's sign.
type term struct{ right, left, dropped, threshold, negativeThreshold int32 }

func (t *term) of(v int32) int64 {
	shifted := int64(v >> (t.right & 31))
	if t.negativeThreshold <= t.dropped { // else it never rounds up
		threshold := t.threshold&^(v>>31) | t.negativeThreshold&(v>>31) // a branch on the sign would be mispredicted
		shifted -= (int64(threshold) - int64(v&t.dropped)) >> 63
	}
	return shifted << (t.left & 31)
}

func (p *Profile) term(e int64, shift int) term {
	right := min(max(shift, 0), 62)
	whole := int64(1) << right
	positive, negative := whole, whole            // no remainder is above these
	mirrored := p.SignOrder == SignFirst && e < 0 // e·shr(e·v) rounds the other way
	switch {
	case p.Rounding == TowardZero:
		negative = 0
	case p.Rounding == Floor && mirrored:
		positive, negative = 0, 0
	case p.Rounding == HalfUp && mirrored:
		positive, negative = whole/2, whole/2
	case p.Rounding == HalfUp:
		positive, negative = (whole-1)/2, (whole-1)/2
	}
	t := term{right: int32(min(right, 31)), left: int32(max(-shift, 0))}
	t.dropped = int32(int64(1)<<t.right - 1)
	negative -= whole - 1<<t.right // a longer shift also drops these copies of the sign
	t.threshold = int32(min(positive, math.MaxInt32))
	t.negativeThreshold = int32(min(max(negative, -1), math.MaxInt32))
	return t
}

// clipper is Profile.Fit for one register, in vectors. It clamps and then wraps, and the profile disarms one of the two.
type clipper struct {
	width     int32
	low, high int32
	spare     int32 // the bits above the register's
	saturates int32 // all ones or none
	upperWord bool  // the register has more than 32 bits, and the fields above are for those past the 32nd

	counts []int64 // a cache line each for the overflows above and below the range, until the layer's tally takes them in
}

const countLanes = columnLanes / 2

func (c *clipper) arm(p *Profile, width int) {
	c.upperWord = width > 32
	if c.upperWord {
		width -= 32
	}
	c.width = int32(width)
	if p.Overflow == Wrap {
		c.low, c.high = math.MinInt32, math.MaxInt32
		c.spare, c.saturates = int32(32-width), 0
		return
	}
	c.low, c.high = int32(-highest(width)-1), int32(highest(width))
	c.spare, c.saturates = 0, -1
}

// clippers has one for each Sized register.
type clippers struct{ s, u, v, h, w, theta clipper }

// of returns nil for a register that is not Sized.
func (c *clippers) of(r Register) *clipper {
	return [registerCount]*clipper{S: &c.s, U: &c.u, V: &c.v, H: &c.h, W: &c.w, Theta: &c.theta}[r]
}

// collect brings the tally of a register's overflows up to date.
func (l *layer) collect(r Register) {
	c := l.clippers.of(r)
	if c == nil {
		return
	}
	for lane, under := range c.counts[countLanes:] {
		l.overflows[r] += c.counts[lane] + under
		l.undershoots[r] += under
	}
	clear(c.counts)
}
