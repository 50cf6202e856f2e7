package samact

import (
	"go/types"

	v "github.com/synaptick/synaptick/tools/vector"
)

// This file describes the ways of working out S.

// inputs is a layer's spikes in one tick.
type inputs interface {
	eachWord(body func(spikes v.Int))
	eachColumn(body func(spikes v.Int)) // the bits above a column's mean nothing
}

// scripted is the inputs that a bank's script gives.
type scripted struct {
	bank func() v.Place
	t    v.Int
}

func (s scripted) eachWord(body func(v.Int)) {
	bank := s.bank()
	in := scriptAt(bank.Field("script"), s.t)
	count(bank.Field("in").Len(), 1, func(w v.Int) { body(in.At(w).Int()) })
}

func (s scripted) eachColumn(body func(v.Int)) {
	bank := s.bank()
	in := scriptAt(bank.Field("script"), s.t).As(types.Uint16)
	count(bank.Field("h").Len().ShiftRight(v.N(4)), 1, func(column v.Int) { body(in.At(column).Int()) })
}

// eachInput runs body with a place in the row of each input that spikes, in their order.
func (l layer) eachInput(c chunk, body func(weights v.Place)) {
	weights := row(l.summed(), "w").At(c.first).Cursor()
	rowBytes := c.stride.Mul(v.N(laneBytes))
	l.in.eachWord(func(spikes v.Int) {
		eachBit(spikes, func(bit v.Int) { body(weights.Past(bit.Mul(rowBytes)).Cursor().Place) })
		weights.Set(weights.Past(rowBytes.Mul(v.N(wordLanes))))
	})
}

func addRow(sums []v.VecVar, weights v.Place, add func(sum, weight v.Vec) v.Vec) {
	for k, sum := range sums {
		sum.Set(add(sum.Vec, weights.At(v.N(k*v.Lanes(v.I32))).Load()))
	}
}

// addRows adds the weights of a chunk to sums that fit their lanes.
func (l layer) addRows(sums []v.VecVar, c chunk) {
	v.IfElse(field(l.Place, "table", "sums").Len().Equal(zero),
		func() { l.eachInput(c, func(weights v.Place) { addRow(sums, weights, v.Vec.Add) }) },
		func() { l.lookUp(sums, c) })
}

func (l layer) folded() v.Condition { return l.summed().Field("pending").Len().Differs(zero) }

// summing is the work on a chunk's S, in a layer that needs care.
type summing struct {
	layer
	chunk
	lows []v.VecVar
	sums []exactVar // the lows, with their carries
}

// sumCarefully returns a chunk's S, as the layer's plan asks.
func (l layer) sumCarefully(c chunk) []exactVar {
	s := summing{layer: l, chunk: c, lows: zeros(c.lanes)}
	for k, carry := range zeros(c.lanes) {
		s.sums = append(s.sums, exactVar{s.lows[k], carry})
	}
	done, inLanes, fitOnce := v.NewLabel("summed"), v.NewLabel("inLanes"), v.NewLabel("fitOnce")
	v.If(isSet(l.plan("perAdd")), func() {
		v.GotoIf(l.folded(), inLanes)
		v.IfElse(isSet(field(l.Place, "clippers", "s", "upperWord")), s.accumulatePastLanes, s.accumulate)
		v.Goto(done)
	})
	v.If(isSet(l.plan("sum", "wide")), func() {
		v.IfElse(l.folded(), func() { s.addWide(true) }, func() { s.addWide(false) })
		v.Goto(fitOnce)
	})
	inLanes.Here()
	l.addRows(s.lows, c)
	v.GotoIf(isSet(l.plan("perAdd")), done)
	fitOnce.Here()
	v.If(isSet(l.plan("sum", "fit")), s.fit)
	done.Here()
	return s.sums
}

// addWide adds the weights' coarse values beside their low 32 bits. A fold has those in an array of their own.
func (s summing) addWide(folded bool) {
	toCoarse := row(s.summed(), "coarse").Address().Sub(row(s.summed(), "w").Address())
	estimates := zeros(s.lanes)
	s.eachInput(s.chunk, func(weights v.Place) {
		for k, offset := range offsets(s.lanes) {
			w := weights.At(offset).Load()
			estimate := coarse(w)
			if folded {
				estimate = weights.Past(toCoarse).At(offset).Load()
			}
			estimates[k].Set(estimates[k].Add(estimate))
			s.lows[k].Set(s.lows[k].Add(w))
		}
	})
	for k, sum := range s.sums {
		sum.set(summed(sum.low.Vec, estimates[k].Vec))
	}
}

// fit fits the finished sums.
func (s summing) fit() {
	c := clipperOf(s.Place, "s")
	each := func(wide bool, fit func(exact) exact) {
		for _, sum := range s.sums {
			sum.set(fit(sum.value(wide)))
		}
	}
	v.IfElse(isSet(c.place.Field("upperWord")), func() { each(true, c.fitUpperWord) }, func() {
		either(s.plan("sum", "wide"), func(wide bool) { each(wide, func(a exact) exact { return exactly(c.fit(a), false) }) })
	})
	c.finish()
}

// accumulate fits the sums after each addend.
func (s summing) accumulate() {
	either(field(s.Place, "clippers", "s", "saturates"), func(saturates bool) {
		either(s.plan("sum", "wide"), func(wide bool) {
			c := clipperOf(s.Place, "s")
			add := func(sum, weight v.Vec) v.Vec { return c.accumulate(sum, weight, saturates, wide) }
			s.eachInput(s.chunk, func(weights v.Place) { addRow(s.lows, weights, add) })
			c.finish()
		})
	})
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
