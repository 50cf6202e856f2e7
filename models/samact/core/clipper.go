package core

import "math"

// clipper is Profile.Fit for one register, in vectors. It clamps and then wraps, and the profile disarms one of the two.
type clipper struct {
	width           int32
	lowest, highest int32 // of the register
	low, high       int32 // of the clamp
	spare           int32 // the bits above the register's
	saturates       int32 // all ones or none
	upperWord       bool  // the register has more than 32 bits, and the fields above are for those past the 32nd

	counts []int64 // a cache line each for the overflows above and below the range, until the layer's tally takes them in
}

const countLanes = columnLanes / 2

func (c *clipper) arm(p *Profile, width int) {
	c.upperWord = width > 32
	if c.upperWord {
		width -= 32
	}
	c.width = int32(width)
	c.lowest, c.highest = int32(-highest(width)-1), int32(highest(width))
	if p.Overflow == Wrap {
		c.low, c.high = math.MinInt32, math.MaxInt32
		c.spare, c.saturates = int32(32-width), 0
		return
	}
	c.low, c.high = c.lowest, c.highest
	c.spare, c.saturates = 0, -1
}

// clippers has one for each Sized register.
type clippers struct{ s, u, v, h, w, theta clipper }

// of returns nil for a register that is not Sized.
func (c *clippers) of(r Register) *clipper {
	return [registerCount]*clipper{S: &c.s, U: &c.u, V: &c.v, H: &c.h, W: &c.w, Theta: &c.theta}[r]
}

// overflowsOf returns a register's overflows and undershoots: the layer's tally, and what the kernels have counted since.
func (l *layer) overflowsOf(r Register) (overflows, undershoots int64) {
	overflows = l.overflows[r]
	undershoots = l.undershoots[r]
	if c := l.clippers.of(r); c != nil {
		for lane, under := range c.counts[countLanes:] {
			overflows += c.counts[lane] + under
			undershoots += under
		}
	}
	return overflows, undershoots
}

// collect moves the kernels' counts of a register into the tally.
func (l *layer) collect(r Register) {
	if c := l.clippers.of(r); c != nil {
		l.overflows[r], l.undershoots[r] = l.overflowsOf(r)
		clear(c.counts)
	}
}
