package samact

import v "github.com/synaptick/synaptick/tools/vector"

const blockLanes = 8

// byCase returns a field of the entry that each lane selects from a table indexed by inside and positive.
func byCase(table v.Place, name string, inside, positive v.Mask) v.Vec {
	side := func(i int) v.Vec {
		return positive.Choose(entry(table, i, 1).Field(name).Splat(), entry(table, i, 0).Field(name).Splat())
	}
	return inside.Choose(side(1), side(0))
}

func entry(table v.Place, inside, positive int) v.Place {
	return table.Elements().At(v.N(inside)).Elements().At(v.N(positive))
}

// chooseTerms fills a block's terms from a lesson, given each neuron's |u|. It returns the lanes inside the window.
func chooseTerms(to, lesson v.Place, distance v.Vec, positive v.Mask) v.Mask {
	inside := distance.Min(unsigned(lesson.Field("window")).Splat()).Equal(distance)
	table := lesson.Field("terms")
	bySide := func(name string) {
		row(to, name).Store(inside.Choose(entry(table, 1, 0).Field(name).Splat(), entry(table, 0, 0).Field(name).Splat()))
	}
	bySide("right")
	v.If(isSet(lesson.Field("floors")).Not(), func() {
		bySide("left")
		bySide("dropped")
		for _, name := range []string{"threshold", "negativeThreshold"} {
			row(to, name).Store(byCase(table, name, inside, positive))
		}
	})
	return inside
}

func judge() {
	l := v.Param("l").Deref()
	rules := l.Field("rules")
	blocks := zero.Var()
	thetas := clipperOf(l, "theta")
	count(l.Field("x").Len(), 1, func(w v.Int) {
		x := row(l, "x").At(w).Int()
		left := x.Xor(row(l, "t").At(w).Int()).Var()
		v.While(left.Differs(zero), func() {
			bit := left.TrailingZeros().And(v.N(-blockLanes))
			errors := left.ShiftRight(bit).And(v.N(1<<blockLanes - 1))
			left.Set(left.Xor(errors.ShiftLeft(bit)))
			first := w.Mul(v.N(wordLanes)).Add(bit)
			block := v.Param("blocks").Elements().At(blocks.Int).Cursor()
			blocks.Advance(v.N(1))

			wrong, positive := v.MaskOf(v.I32, errors), v.MaskOf(v.I32, x.ShiftRight(bit))
			sign := positive.Choose(number(1), number(-1))
			distance := sign.Mul(row(l, "margin").At(first).Load()).As(v.U32)
			block.Field("first").SetInt(first)
			row(block.Place, "e").Store(sign.Where(wrong))
			chooseTerms(block.Field("teach"), rules.Field("teach"), distance, positive)
			inside := chooseTerms(block.Field("weight"), rules.Field("weight"), distance, positive)
			v.If(isSet(v.Param("learns")), func() {
				step := func(part string) v.Vec { return byCase(rules.Field("thetaSteps"), part, inside, positive).Where(wrong) }
				at := row(l, "theta").At(first)
				theta := at.Load()
				at.Store(thetas.fit(estimated(theta.Add(step("low")), coarse(theta).Add(step("coarse")))))
				stamp(l, first, errors)
			})
		})
	})
	thetas.finish()
	v.Result(0).SetInt(blocks.Int)
}

// stamp notes the tick for each neuron of a block that has learned.
func stamp(l v.Place, first, errors v.Int) {
	now := v.Param("stamp").Splat()
	for lane := 0; lane < blockLanes; lane += v.Lanes(v.I64) {
		learned := v.MaskOf(v.I64, errors.ShiftRight(v.N(lane)))
		for _, name := range []string{"weightsAt", "thetaAt"} {
			at := row(l, name).At(first).At(v.N(lane))
			at.Store(learned.Choose(now, at.Load()))
		}
	}
}

// eachBlock runs body for the parameter blocks, which is never empty, with the terms of one lesson.
func eachBlock(lesson string, floors bool, body func(first v.Int, e v.Vec, t term)) {
	blocks := v.Param("blocks")
	end := blocks.Elements().At(blocks.Len()).Address()
	block := blocks.Elements().Cursor()
	v.Repeat(func() v.Condition {
		t := termOf(func(name string) v.Vec { return row(block.Place, lesson, name).Load() }, floors)
		body(block.Field("first").Int(), row(block.Place, "e").Load(), t)
		block.Advance(v.N(1))
		return block.Before(end)
	})
}

// addAcross returns the total of each of eight vectors.
func addAcross(vectors []v.Vec) v.Vec {
	if len(vectors) == 1 {
		return vectors[0]
	}
	a, b := addAcross(vectors[:len(vectors)/2]), addAcross(vectors[len(vectors)/2:])
	return v.Evens(a, b).Add(v.Odds(a, b)).Unshuffle()
}

// sumDemands keeps a vector of terms for each of eight inputs, and then adds across each vector.
func sumDemands() {
	l, below := v.Param("l").Deref(), v.Param("below").Deref()
	stride := l.Field("stride").Int()
	total := func(input v.Int, floors bool, part func(term, v.Vec) v.Vec) v.Vec {
		sums := zeros(blockLanes * blockLanes)
		rows := row(l, "lines", "w").At(input.Mul(stride)).Cursor()
		eachBlock("teach", floors, func(first v.Int, e v.Vec, t term) {
			weights := rows.At(first).Cursor()
			for _, sum := range sums {
				sum.Set(sum.Add(e.Mul(part(t, weights.Load()))))
				weights.Advance(stride)
			}
		})
		var vectors []v.Vec
		for _, sum := range sums {
			vectors = append(vectors, sum.Vec)
		}
		return addAcross(vectors)
	}
	teach := func(floors, wide bool) {
		packBits(field(l, "lines", "h").Len(), func(input v.Int) v.Mask {
			d := exactly(total(input, floors, term.of), false)
			if wide {
				d = estimated(d.low, total(input, floors, term.estimate))
			}
			longsOf(below.Field("demand")).at(input).store(d)
			one := field(l, "rules", "one").Splat()
			return one.Where(spikesAt(row(below, "x"), input)).Sub(one.ShiftRight(1)).AtLeast(d.clampedWhere(number(-1)))
		}, func(index, word v.Int) { row(below, "t").At(index).SetInt(word) })
	}
	either(field(l, "rules", "teach", "floors"), func(floors bool) {
		either(v.Param("wide"), func(wide bool) { teach(floors, wide) })
	})
}

// update is a call of updateWeights.
type update struct {
	layer, bank v.Place
	floors      bool
}

func updateWeights() {
	l, bank := v.Param("l").Deref(), v.Param("to").Deref()
	history := row(bank, "h")
	packBits(bank.Field("h").Len(), func(i v.Int) v.Mask { return history.At(i).Load().Equal(number(0)).Not() },
		func(index, word v.Int) { row(bank, "live").At(index).SetInt(word) })
	either(field(l, "rules", "weight", "floors"), func(floors bool) {
		u := update{l, bank, floors}
		v.IfElse(bank.Field("pending").Len().Differs(zero), u.folded, func() {
			v.IfElse(isSet(field(l, "plan", "weights", "wide")), u.wide, u.narrow)
		})
	})
}

// eachRow runs body for each row whose H is not 0, with the offset of its weights.
func (u update) eachRow(body func(line, offset v.Int, h v.Vec)) {
	history, stride := row(u.bank, "h"), u.layer.Field("stride").Int()
	eachLine(row(u.bank, "live"), u.bank.Field("in").Len(), func(line v.Int) { body(line, line.Mul(stride), history.At(line).Splat()) })
}

func (u update) column(name string, first v.Int) v.Place {
	return row(u.bank, name).At(first).Cursor().Place
}

func (u update) folded() {
	sizes := row(u.bank, "size")
	eachBlock("weight", u.floors, func(first v.Int, e v.Vec, t term) {
		sums, pending := u.column("w", first), u.column("pending", first)
		u.eachRow(func(line, offset v.Int, h v.Vec) {
			change := e.Mul(t.of(h))
			pending.At(offset).Store(pending.At(offset).Load().Sub(change))
			sums.At(offset).Store(sums.At(offset).Load().Sub(change.Mul(sizes.At(line).Splat())))
		})
	})
}

// narrow stores the exact weights. Few are ever clipped, so it only goes over a block again if one may need it.
func (u update) narrow() {
	eachBlock("weight", u.floors, func(first v.Int, e v.Vec, t term) {
		weights := u.column("w", first)
		low, high := number(0).Var(), number(0).Var()
		u.eachRow(func(_, offset v.Int, h v.Vec) {
			w := weights.At(offset).Load().Sub(e.Mul(t.of(h)))
			weights.At(offset).Store(w)
			low.Set(low.Min(w))
			high.Set(high.Max(w))
		})
		c := clipperOf(u.layer, "w")
		_, over, _ := c.try(exactly(high.Vec, false))
		_, _, under := c.try(exactly(low.Vec, false))
		v.If(over.Or(under).Bits().Differs(zero), func() {
			u.eachRow(func(_, offset v.Int, _ v.Vec) {
				weights.At(offset).Store(c.fit(exactly(weights.At(offset).Load(), false)))
			})
			c.finish()
		})
	})
}

func (u update) wide() {
	eachBlock("weight", u.floors, func(first v.Int, e v.Vec, t term) {
		weights := u.column("w", first)
		c := clipperOf(u.layer, "w")
		u.eachRow(func(_, offset v.Int, h v.Vec) {
			w := weights.At(offset).Load()
			weights.At(offset).Store(c.fit(estimated(w.Sub(e.Mul(t.of(h))), coarse(w).Sub(e.Mul(t.estimate(h))))))
		})
		c.finish()
	})
}
