package samact

import v "github.com/synaptick/synaptick/tools/vector"

// This file describes the ways of fitting S after each addend.

func (s summing) accumulate() {
	clipper := field(s.Place, "clippers", "s")
	v.IfElse(isSet(clipper.Field("upperWord")), s.accumulatePastLanes, func() {
		either(clipper.Field("saturates"), func(saturates bool) {
			v.IfElse(isSet(s.plan("short")), func() { s.accumulateShort(saturates) }, func() {
				either(s.plan("sum", "wide"), func(wide bool) { s.accumulateInLanes(saturates, wide) })
			})
		})
	})
}

func (s summing) accumulateInLanes(saturates, wide bool) {
	c := clipperOf(s.Place, "s")
	add := c.adder(saturates)
	if wide {
		add = c.wideAdder(saturates)
	}
	s.eachInput(s.chunk, func(weights v.Place) { addRow(s.lows, weights, add) })
	c.finish()
}

// accumulateShort keeps two vectors of sums in one, each at the top of 16 bits, where the processor saturates or wraps
// it in one step. The ones that saturation leaves below a narrower S never carry.
func (s summing) accumulateShort(saturates bool) {
	c := clipperOf(s.Place, "s")
	width := c.place.Field("width").Splat()
	toLower, toUpper, lower := number(16).Sub(width), number(32).Sub(width), number(1<<16-1)
	var sums, overs, unders []v.VecVar
	for range (len(s.lows) + 1) / 2 {
		sums = append(sums, v.Zero(v.I16).Var())
		overs, unders = append(overs, v.Zero(v.I16).Var()), append(unders, v.Zero(v.I16).Var())
	}
	s.eachInput(s.chunk, func(weights v.Place) {
		for k, sum := range sums {
			first := weights.At(v.N(k * v.Lanes(v.I16)))
			packed := first.Load().ShiftLeftBy(toUpper)
			if 2*k+1 < len(s.lows) {
				packed = packed.Or(first.At(v.N(v.Lanes(v.I32))).Load().ShiftLeftBy(toLower).And(lower))
			}
			addend := packed.As(v.I16)
			saturated, wrapped := sum.AddSaturated(addend), sum.Add(addend)
			overs[k].Set(overs[k].Tally(saturated.Greater(wrapped)))
			unders[k].Set(unders[k].Tally(saturated.Less(wrapped)))
			if saturates {
				sum.Set(saturated)
			} else {
				sum.Set(wrapped)
			}
		}
	})
	for k, sum := range sums {
		s.lows[2*k].Set(sum.As(v.I32).ShiftRightBy(toUpper))
		if 2*k+1 < len(s.lows) {
			s.lows[2*k+1].Set(sum.As(v.I32).ShiftLeft(16).ShiftRightBy(toUpper))
		}
		c.over.Set(c.over.Add(pairTotals(overs[k].Vec)))
		c.under.Set(c.under.Add(pairTotals(unders[k].Vec)))
	}
	c.finish()
}

// pairTotals adds each pair of unsigned 16-bit counts.
func pairTotals(counts v.Vec) v.Vec {
	pairs := counts.As(v.U32)
	return pairs.And(v.Constant(v.U32, 1<<16-1)).Add(pairs.ShiftRight(16)).As(v.I32)
}

// lookUpUnclipped goes to done with the table's sums, if its slack shows that no partial sum is clipped.
// A sum that wraps on the way is still too large to pass.
func (s summing) lookUpUnclipped(done v.Label) {
	table := s.Field("table")
	sizes := zeros(s.lanes)
	s.lookUp(s.chunk, inTurn(func(weights v.Place) {
		addRow(s.lows, weights, v.Vec.Add)
		for k, size := range sizes {
			size.Set(unsignedMax(size.Vec, s.lows[k].Abs()))
		}
	}))
	highest := clipperOf(s.Place, "s").highest
	reach := number(0)
	for k, offset := range offsets(s.lanes) {
		reach = unsignedMax(reach, sizes[k].Add(row(table, "slack").At(s.first).At(offset).Load()))
	}
	v.GotoIf(unsignedMax(reach, highest).Equal(reach).Bits().Equal(zero), done)
	increase(table.Field("misses"), v.N(1))
	for _, low := range s.lows {
		low.Set(number(0))
	}
}

// accumulatePastLanes is accumulate for an S of more than 32 bits.
func (s summing) accumulatePastLanes() {
	c := clipperOf(s.Place, "s")
	s.eachInput(s.chunk, func(weights v.Place) {
		for k, offset := range offsets(s.lanes) {
			s.sums[k].set(c.fitUpperWord(s.sums[k].value(true).plus(weights.At(offset).Load())))
		}
	})
	c.finish()
}
