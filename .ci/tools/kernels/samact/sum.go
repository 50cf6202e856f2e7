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
	bank   func() v.Place
	spikes func() v.Place // this tick's
}

func (s scripted) eachWord(body func(v.Int)) {
	in := s.spikes()
	count(s.bank().Field("in").Len(), 1, func(w v.Int) { body(in.At(w).Int()) })
}

func (s scripted) eachColumn(body func(v.Int)) {
	in := s.spikes().As(types.Uint16)
	count(s.bank().Field("h").Len().ShiftRight(v.N(4)), 1, func(column v.Int) { body(in.At(column).Int()) })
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

// addCoarsely adds a row to some sums, and its coarse values to their estimates.
func addCoarsely(sums, estimates []v.VecVar, weights v.Place) {
	for k, sum := range sums {
		w := weights.At(v.N(k * v.Lanes(v.I32))).Load()
		sum.Set(sum.Add(w))
		estimates[k].Set(estimates[k].Add(coarse(w)))
	}
}

func storeRow(to v.Place, sums []v.VecVar) {
	for k, sum := range sums {
		to.At(v.N(k * v.Lanes(v.I32))).Store(sum.Vec)
	}
}

// addRows adds the weights of a chunk to sums that fit their lanes.
func (l layer) addRows(sums []v.VecVar, c chunk) {
	v.IfElse(l.tabled().Not(), func() {
		l.eachInput(c, func(weights v.Place) { addRow(sums, weights, v.Vec.Add) })
	}, func() {
		l.lookUp(c, func(rows [columnQuads]v.Place) { // in pairs, since the spikes wait for this sum
			for k, offset := range offsets(c.lanes) {
				pair := func(first int) v.Vec { return rows[first].At(offset).Load().Add(rows[first+1].At(offset).Load()) }
				sums[k].Set(sums[k].Add(pair(0).Add(pair(2))))
			}
		})
	})
}

func (l layer) tabled() v.Condition { return isFilled(field(l.Place, "table", "sums")) }

func (l layer) folded() v.Condition { return isFilled(l.summed().Field("pending")) }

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
		v.If(l.tabled(), func() { s.lookUpUnclipped(done) })
		s.accumulate()
		v.Goto(done)
	})
	v.If(isSet(l.plan("sum", "wide")), func() {
		s.addWide()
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

// addWide adds the weights' coarse values beside their low 32 bits. A table and a fold have those in an array of their own.
func (s summing) addWide() {
	estimates := zeros(s.lanes)
	both := func(owner v.Place, lows string) func(v.Place) {
		toCoarse := row(owner, "coarse").Address().Sub(row(owner, lows).Address())
		return func(weights v.Place) {
			addRow(s.lows, weights, v.Vec.Add)
			addRow(estimates, weights.Past(toCoarse), v.Vec.Add)
		}
	}
	v.IfElse(s.tabled(), func() { s.lookUp(s.chunk, inTurn(both(s.Field("table"), "sums"))) }, func() {
		v.IfElse(s.folded(), func() { s.eachInput(s.chunk, both(s.summed(), "w")) }, func() {
			s.eachInput(s.chunk, func(weights v.Place) { addCoarsely(s.lows, estimates, weights) })
		})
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
