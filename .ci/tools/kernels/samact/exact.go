package samact

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// exact is a vector of integers before they are fitted to a register. If wide, each is low + carry·2^32.
type exact struct {
	low, carry v.Vec
	wide       bool
}

func exactly(x v.Vec, wide bool) exact { return exact{x, number(0), wide} }

// exactVar is an exact that can be changed.
type exactVar struct{ low, carry v.VecVar }

func (e exactVar) value(wide bool) exact { return exact{e.low.Vec, e.carry.Vec, wide} }

func (e exactVar) set(a exact) {
	if !a.wide {
		a.carry = number(0)
	}
	e.carry.Set(a.carry)
	e.low.Set(a.low)
}

func unsignedMax(a, b v.Vec) v.Vec { return a.As(v.U32).Max(b.As(v.U32)).As(v.I32) }

func signs(x v.Vec) v.Vec { return x.ShiftRight(31) }

func (a exact) plus(x v.Vec) exact {
	low := a.low.Add(x)
	return exact{low, a.carry.Add(signs(x)).Tally(low.Less(a.low)), a.wide}
}

// coarse drops the low 16 bits, which leaves room for sums and left shifts.
func coarse(x v.Vec) v.Vec { return x.ShiftRight(16) }

// estimated returns the integers with these low 32 bits whose coarse value is within 2^15 of an estimate.
func estimated(low, estimate v.Vec) exact {
	return exact{low, coarse(estimate.Sub(coarse(low)).Add(number(1 << 15))), true}
}

// summed is estimated for a total of up to 65535 values and the total of their coarse values, which is never too high.
func summed(low, estimate v.Vec) exact {
	return exact{low, coarse(estimate.Sub(coarse(low)).Add(number(1<<16 - 1))), true}
}

// clamped returns the nearest values that fit a lane.
func (a exact) clamped() v.Vec {
	if !a.wide {
		return a.low
	}
	return a.carry.Equal(number(0)).Choose(a.low, signs(a.carry).Xor(number(math.MaxInt32)))
}

// longs is the Go type of that name.
type longs struct{ low, carry v.Place }

func longsOf(p v.Place) longs { return longs{row(p, "low"), row(p, "carry")} }

func (l longs) at(i v.Int) longs { return longs{l.low.At(i), l.carry.At(i)} }

func (l longs) load(wide bool) exact { return exact{l.low.Load(), l.carry.Load(), wide} }

func (l longs) store(a exact) {
	l.low.Store(a.low)
	if !a.wide {
		a.carry = number(0)
	}
	l.carry.Store(a.carry)
}

// overflows counts one register's, until finish.
type overflows struct {
	place       v.Place // a clipper
	over, under v.VecVar
}

func overflowsOf(layer v.Place, register string) overflows {
	return overflows{field(layer, "clippers", register), number(0).Var(), number(0).Var()}
}

// clipper fits values to one register.
type clipper struct {
	overflows
	low, high, spare, saturates v.Vec
	lowest, highest             v.Vec // of the register, also if it wraps
}

func (o overflows) clipper() *clipper {
	c := &clipper{overflows: o}
	c.low, c.high = o.place.Field("low").Splat(), o.place.Field("high").Splat()
	c.spare, c.saturates = o.place.Field("spare").Splat(), o.place.Field("saturates").Splat()
	c.lowest, c.highest = o.place.Field("lowest").Splat(), o.place.Field("highest").Splat()
	return c
}

func clipperOf(layer v.Place, register string) *clipper {
	return overflowsOf(layer, register).clipper()
}

func (c *clipper) clamp(x v.Vec) v.Vec { return x.Max(c.low).Min(c.high) }

func (c *clipper) wrap(x v.Vec) v.Vec { return x.ShiftLeftBy(c.spare).ShiftRightBy(c.spare) }

// try returns what the register would hold, and which values are above and below its range.
func (c *clipper) try(a exact) (fitted v.Vec, over, under v.Mask) {
	fitted = c.wrap(c.clamp(a.low))
	if !a.wide {
		return fitted, a.low.Greater(c.highest), a.low.Less(c.lowest)
	}
	small := a.carry.Equal(number(0)) // elsewhere the carry's sign decides
	deciding := small.Choose(a.low, a.carry)
	fitted = a.carry.And(c.saturates).Equal(number(0)).Choose(fitted, signs(a.carry).Xor(c.highest))
	return fitted, deciding.Greater(c.highest.Where(small)), deciding.Less(c.lowest.Where(small))
}

func (c *clipper) note(over, under v.Mask) {
	c.over.Set(c.over.Tally(over))
	c.under.Set(c.under.Tally(under))
}

func (c *clipper) fit(a exact) v.Vec {
	fitted, over, under := c.try(a)
	c.note(over, under)
	return fitted
}

// adder returns a quicker fit for a value that the register holds plus any other, under one kind of overflow.
func (c *clipper) adder(saturates bool) func(held, x v.Vec) v.Vec {
	return func(held, x v.Vec) v.Vec {
		sum := held.Add(x)
		fitted := c.wrap(sum)
		if saturates {
			fitted = c.clamp(sum)
		}
		c.note(sum.Greater(fitted), sum.Less(fitted))
		return fitted
	}
}

// wideAdder is adder for sums that may not fit a lane. It compares the first value with the room that the second leaves.
func (c *clipper) wideAdder(saturates bool) func(held, x v.Vec) v.Vec {
	return func(held, x v.Vec) v.Vec {
		gain := x.Max(number(0))
		most, least := c.highest.Sub(gain), c.lowest.Add(gain.Sub(x))
		c.note(held.Greater(most), held.Less(least))
		if !saturates {
			return c.wrap(held.Add(x))
		}
		floor := x.Less(number(0)).Choose(least, number(math.MinInt32)) // a large gain puts most below least
		return held.Min(most).Max(floor).Add(x)
	}
}

// raiser returns a quicker fit for values that the register holds, plus in some lanes a step that it can also hold.
// Each value stands for size others.
func (c *clipper) raiser(step v.Vec) func(held v.Vec, where v.Mask, size v.Vec) v.Vec {
	room := c.highest.Sub(step)
	instead := c.highest.And(c.saturates).Or(c.lowest.ShiftLeft(1).AndNot(c.saturates))
	return func(held v.Vec, where v.Mask, size v.Vec) v.Vec {
		sum, over := held.Add(step.Where(where)), held.Greater(room).And(where)
		c.over.Set(c.over.Add(size.Where(over)))
		return over.Choose(sum.AndNot(c.saturates).Add(instead), sum)
	}
}

// fitUpperWord is fit for a register of more than 32 bits.
func (c *clipper) fitUpperWord(a exact) exact {
	upper, over, under := c.try(exactly(a.carry.Add(signs(a.low)), false))
	c.note(over, under)
	low := a.low.Or(c.saturates.Where(over)).AndNot(c.saturates.Where(under))
	return exact{low, upper.Sub(signs(low)), true}
}

// finish adds the counts to those in memory.
func (o overflows) finish() {
	o.finishOver()
	addWidely(row(o.place, "counts").At(v.N(columnLanes/2)), o.under.Vec)
}

func (o overflows) finishOver() { addWidely(row(o.place, "counts"), o.over.Vec) }

// addWidely adds each pair of counts to a total of 64 bits.
func addWidely(totals v.Place, counts v.Vec) {
	pairs := counts.As(v.U64)
	totals.Store(pairs.Add(pairs.ShiftLeft(32)).ShiftRight(32).As(v.I64).Add(totals.Load()))
}

// term is the Go type of that name. If it floors, only right matters.
type term struct {
	right, left, dropped, threshold, negativeThreshold v.Vec
	floors                                             bool
}

func termOf(get func(name string) v.Vec, floors bool) term {
	return term{get("right"), get("left"), get("dropped"), get("threshold"), get("negativeThreshold"), floors}
}

// rounded is term.of without the left shift.
func (t term) rounded(x v.Vec) v.Vec {
	floor := x.ShiftRightBy(t.right)
	if t.floors {
		return floor
	}
	threshold := x.Less(number(0)).Choose(t.negativeThreshold, t.threshold)
	return floor.Tally(x.And(t.dropped).Greater(threshold))
}

func (t term) raised(x v.Vec) v.Vec {
	if t.floors {
		return x
	}
	return x.ShiftLeftBy(t.left)
}

// of returns the low 32 bits of the term.
func (t term) of(x v.Vec) v.Vec { return t.raised(t.rounded(x)) }

// estimate returns the coarse term, to within 2^left.
func (t term) estimate(x v.Vec) v.Vec { return t.raised(coarse(t.rounded(x))) }
