package samact

import v "github.com/synaptick/synaptick/tools/vector"

// This file describes the ways of working out S.

// eachInput runs body with a place in the row of each input that spikes, in their order.
func (l layer) eachInput(first, stride v.Int, body func(weights v.Place)) {
	bank := l.Field("summed").Deref()
	in := scriptAt(bank.Field("script"), l.t)
	weights := row(bank, "w").At(first).Cursor()
	rowBytes := stride.Mul(v.N(laneBytes))
	count(bank.Field("in").Len(), 1, func(w v.Int) {
		eachBit(in.At(w).Int(), func(bit v.Int) { body(weights.Past(bit.Mul(rowBytes)).Cursor().Place) })
		weights.Set(weights.Past(rowBytes.Mul(v.N(wordLanes))))
	})
}

// sumChunk takes each input's weights into the sums of some neurons.
func (l layer) sumChunk(sums []v.VecVar, first, stride v.Int, add func(sum, weight v.Vec) v.Vec) {
	l.eachInput(first, stride, func(weights v.Place) { addRow(sums, weights, add) })
}

func addRow(sums []v.VecVar, weights v.Place, add func(sum, weight v.Vec) v.Vec) {
	for k, sum := range sums {
		sum.Set(add(sum.Vec, weights.At(v.N(k*v.Lanes(v.I32))).Load()))
	}
}

// addRows returns the sums of some neurons, which fit their lanes.
func (l layer) addRows(lanes int, first, stride v.Int) []v.VecVar {
	sums := zeros(lanes)
	v.IfElse(field(l.Place, "table", "sums").Len().Equal(zero),
		func() { l.sumChunk(sums, first, stride, v.Vec.Add) },
		func() { l.lookUp(sums, first, stride) })
	return sums
}

func (l layer) storeSums(lanes int, first v.Int, sums []v.VecVar) {
	to := longsOf(l.Field("sum")).at(first)
	for k, offset := range offsets(lanes) {
		to.at(offset).store(exactly(sums[k].Vec, false))
	}
}

func (l layer) folded() v.Condition {
	return l.Field("summed").Deref().Field("pending").Len().Differs(zero)
}

func (l layer) sumCarefully() {
	done, inLanes, fitOnce := v.NewLabel("summed"), v.NewLabel("inLanes"), v.NewLabel("fitOnce")
	v.If(isSet(l.plan("perAdd")), func() {
		v.GotoIf(l.folded(), inLanes)
		v.IfElse(isSet(field(l.Place, "clippers", "s", "upperWord")), l.accumulatePastLanes, l.accumulate)
		v.Goto(done)
	})
	v.If(isSet(l.plan("sum", "wide")), func() {
		v.IfElse(l.folded(), func() { l.sumWide(true) }, func() { l.sumWide(false) })
		v.Goto(fitOnce)
	})
	inLanes.Here()
	eachChunk(l.stride(), func(lanes int, first, stride v.Int) {
		l.storeSums(lanes, first, l.addRows(lanes, first, stride))
	})
	v.GotoIf(isSet(l.plan("perAdd")), done)
	fitOnce.Here()
	v.If(isSet(l.plan("sum", "fit")), l.fitSums)
	done.Here()
}

// sumWide adds the weights' coarse values beside their low 32 bits. A fold has those in an array of their own.
func (l layer) sumWide(folded bool) {
	bank := l.Field("summed").Deref()
	toCoarse := row(bank, "coarse").Address().Sub(row(bank, "w").Address())
	eachHalfChunk(l.stride(), func(lanes int, first, stride v.Int) {
		sums, estimates := zeros(lanes), zeros(lanes)
		l.eachInput(first, stride, func(weights v.Place) {
			for k, offset := range offsets(lanes) {
				w := weights.At(offset).Load()
				estimate := coarse(w)
				if folded {
					estimate = weights.Past(toCoarse).At(offset).Load()
				}
				estimates[k].Set(estimates[k].Add(estimate))
				sums[k].Set(sums[k].Add(w))
			}
		})
		to := longsOf(l.Field("sum")).at(first)
		for k, offset := range offsets(lanes) {
			to.at(offset).store(summed(sums[k].Vec, estimates[k].Vec))
		}
	})
}

// fitSums fits the finished sums.
func (l layer) fitSums() {
	c := clipperOf(l.Place, "s")
	sums := longsOf(l.Field("sum"))
	each := func(wide bool, fit func(exact) exact) {
		count(l.stride(), v.Lanes(v.I32), func(j v.Int) { sums.at(j).store(fit(sums.at(j).load(wide))) })
	}
	v.IfElse(isSet(c.place.Field("upperWord")), func() { each(true, c.fitUpperWord) }, func() {
		either(l.plan("sum", "wide"), func(wide bool) { each(wide, func(a exact) exact { return exactly(c.fit(a), false) }) })
	})
	c.finish()
}

// accumulate fits the sums after each addend.
func (l layer) accumulate() {
	either(field(l.Place, "clippers", "s", "saturates"), func(saturates bool) {
		either(l.plan("sum", "wide"), func(wide bool) {
			c := clipperOf(l.Place, "s")
			add := func(sum, weight v.Vec) v.Vec { return c.accumulate(sum, weight, saturates, wide) }
			eachHalfChunk(l.stride(), func(lanes int, first, stride v.Int) {
				sums := zeros(lanes)
				l.sumChunk(sums, first, stride, add)
				l.storeSums(lanes, first, sums)
			})
			c.finish()
		})
	})
}

// accumulatePastLanes is accumulate for an S of more than 32 bits.
func (l layer) accumulatePastLanes() {
	c := clipperOf(l.Place, "s")
	count(l.stride(), columnLanes, func(first v.Int) {
		lows, carries := zeros(columnLanes), zeros(columnLanes)
		l.eachInput(first, l.stride(), func(weights v.Place) {
			for k, offset := range offsets(columnLanes) {
				sum := c.fitUpperWord(exact{lows[k].Vec, carries[k].Vec, true}.plus(weights.At(offset).Load()))
				carries[k].Set(sum.carry)
				lows[k].Set(sum.low)
			}
		})
		to := longsOf(l.Field("sum")).at(first)
		for k, offset := range offsets(columnLanes) {
			to.at(offset).store(exact{lows[k].Vec, carries[k].Vec, true})
		}
	})
	c.finish()
}
