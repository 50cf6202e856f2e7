package samact

import v "github.com/synaptick/synaptick/tools/vector"

// update is one layer's WEIGHTS and THRESHOLD.
type update struct {
	learner
	bank   v.Place
	floors bool
}

func updateLayer() {
	l, bank := storedLearner(v.Param("l").Deref()), v.Param("to").Deref()
	plan := l.Field("plan")
	either(field(plan, "theta", "wide"), func(wide bool) { l.updateThresholds(wide, v.Param("stamp").Splat()) })
	either(field(l.Place, "rules", "weight", "floors"), func(floors bool) {
		u := update{l, bank, floors}
		fit, wide := field(plan, "weights", "fit"), field(plan, "weights", "wide")
		v.If(isFilled(field(l.Place, "mirror", "w")), func() {
			v.IfElse(isSet(wide), func() { u.mirrored(true, true) }, func() { either(fit, func(fit bool) { u.mirrored(fit, false) }) })
		})
		v.IfElse(isFilled(bank.Field("pending")), u.folded, func() {
			v.IfElse(isSet(wide), u.wide, func() { either(fit, u.narrow) })
		})
	})
}

// updateThresholds also stamps the neurons.
func (l learner) updateThresholds(wide bool, now v.Vec) {
	rules := l.Field("rules")
	eachBatch(l.wrong, 1, func(firsts []v.Int) {
		j := l.judge(firsts[0])
		inside := j.inside(rules.Field("weight"))
		step := func(part string) v.Vec { return j.byCase(rules.Field("thetaSteps"), part, inside).Where(j.wrong) }
		at := row(l.Place, "theta").At(firsts[0])
		theta := exactly(step("low").Add(at.Load()), false)
		if wide {
			theta = estimated(theta.low, coarse(at.Load()).Add(step("coarse")))
		}
		v.IfElse(isSet(field(l.Place, "plan", "theta", "fit")), func() {
			c := clipperOf(l.Place, "theta")
			at.Store(c.fit(theta))
			c.finish()
		}, func() { at.Store(theta.low) })
		l.stamp(firsts[0], j.wrong.Bits(), now)
	})
}

// stamp notes the tick for each neuron of a vector that has learned.
func (l learner) stamp(first, errors v.Int, now v.Vec) {
	for lane := 0; lane < v.Lanes(v.I32); lane += v.Lanes(v.I64) {
		learned := v.MaskOf(v.I64, errors.ShiftRight(v.N(lane)))
		for _, name := range []string{"weightsAt", "thetaAt"} {
			at := row(l.Place, name).At(first).At(v.N(lane))
			at.Store(learned.Choose(now, at.Load()))
		}
	}
}

// block is a vector of neurons that has an error.
type block struct {
	term
	first  v.Int
	minusE v.Vec
}

// change returns the low 32 bits of what equation 7 adds to the weights from an input.
func (b block) change(h v.Vec) v.Vec { return b.minusE.Mul(b.of(h)) }

// changed returns those weights after it.
func (b block) changed(w, h v.Vec) exact {
	return estimated(w.Add(b.change(h)), coarse(w).Add(b.minusE.Mul(b.estimate(h))))
}

// eachBatch shares the work of finding a row among up to most blocks, if their terms leave room in the registers.
func (u update) eachBatch(most int, body func(batch []block)) {
	if !u.floors {
		most = min(most, v.Lanes(v.I32)/8)
	}
	eachBatch(u.wrong, most, func(firsts []v.Int) {
		batch := make([]block, len(firsts))
		for k, first := range firsts {
			j := u.judge(first)
			batch[k] = block{j.term(field(u.Place, "rules", "weight"), u.floors), first, number(0).Sub(j.e)}
		}
		body(batch)
	})
}

// visitRow gets a row's size and H, and its first weight.
type visitRow func(size, h v.Vec, weights v.Place)

func (u update) eachRow(batch []block, body visitRow) {
	history, sizes := row(u.bank, "h"), row(u.bank, "size")
	unrolled := max(4/len(batch), 1)
	if !u.floors {
		unrolled = 1
	}
	weights := walk{at: row(u.bank, "w").Cursor(), bytes: pitches(u.stride, unrolled)}
	count(u.bank.Field("h").Len(), unrolled, func(first v.Int) {
		size, h := sizes.At(first), history.At(first)
		for k := range unrolled {
			weights.next(func(row v.Place) { body(size.At(v.N(k)).Splat(), h.At(v.N(k)).Splat(), row.Cursor().Place) })
		}
	})
}

// eachLiveRow skips the rows whose H is 0, where a row is so much work that finding them pays.
func (u update) eachLiveRow(batch []block, body visitRow) {
	if u.floors && len(batch) < 2 {
		u.eachRow(batch, body)
		return
	}
	history, weights, stride := row(u.bank, "h"), row(u.bank, "w"), u.stride
	isLive := func(i v.Int) v.Mask { return history.At(i).Load().Equal(number(0)).Not() }
	packBits(u.bank.Field("h").Len(), isLive, func(index, live v.Int) {
		first := index.Mul(v.N(wordLanes))
		eachBit(live, func(bit v.Int) {
			line := bit.Add(first)
			body(number(1), history.At(line).Splat(), weights.At(line.Mul(stride)).Cursor().Place)
		})
	})
}

func addTo(to v.Place, x v.Vec) v.Vec {
	sum := x.Add(to.Load())
	to.Store(sum)
	return sum
}

func (u update) folded() {
	toPending := row(u.bank, "pending").Address().Sub(row(u.bank, "w").Address())
	u.eachBatch(2, func(batch []block) {
		u.eachRow(batch, func(size, h v.Vec, sums v.Place) {
			pending := sums.Past(toPending).Cursor()
			for _, b := range batch {
				change := b.change(h)
				addTo(pending.At(b.first), change)
				addTo(sums.At(b.first), change.Mul(size))
			}
		})
	})
}

// narrow stores the exact weights. Few are ever clipped, so it only goes over them again if one needs it.
func (u update) narrow(mayClip bool) {
	u.eachBatch(4, func(batch []block) {
		c := clipperOf(u.Place, "w")
		heights := zeros(len(batch) * v.Lanes(v.I32)) // every bit of each weight's height above the lowest
		u.eachLiveRow(batch, func(_, h v.Vec, weights v.Place) {
			for k, b := range batch {
				heights[k].Set(heights[k].Or(addTo(weights.At(b.first), b.change(h)).Sub(c.lowest)))
			}
		})
		if !mayClip {
			return
		}
		all := heights[0].Vec
		for _, height := range heights[1:] {
			all = all.Or(height.Vec)
		}
		v.If(all.And(c.lowest.ShiftLeft(1)).Equal(number(0)).Not().Bits().Differs(zero), func() {
			c := clipperOf(u.Place, "w")
			u.eachLiveRow(batch, func(_, _ v.Vec, weights v.Place) {
				for _, b := range batch {
					weights.At(b.first).Store(c.fit(exactly(weights.At(b.first).Load(), false)))
				}
			})
			c.finish()
		})
	})
}

func (u update) wide() {
	u.eachBatch(1, func(batch []block) {
		b, c := batch[0], clipperOf(u.Place, "w")
		u.eachLiveRow(batch, func(_, h v.Vec, weights v.Place) {
			w := weights.At(b.first).Load()
			weights.At(b.first).Store(c.fit(b.changed(w, h)))
		})
		c.finish()
	})
}

// mirrored updates the mirror, whose overflows do not count again.
func (u update) mirrored(mayClip, wide bool) {
	c, history := clipperOf(u.Place, "w"), row(u.bank, "h")
	u.eachError(field(u.Place, "rules", "weight"), u.floors, func(weights v.Place, e v.Vec, t term) {
		b := block{term: t, minusE: number(0).Sub(e)}
		count(u.bank.Field("h").Len(), v.Lanes(v.I32), func(i v.Int) {
			h := history.At(i).Load()
			if !mayClip {
				addTo(weights.At(i), b.change(h))
				return
			}
			changed := b.changed(weights.At(i).Load(), h)
			changed.wide = wide
			fitted, _, _ := c.try(changed)
			weights.At(i).Store(fitted)
		})
	})
}
