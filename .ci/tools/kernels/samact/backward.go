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
			to := v.Param("blocks").Elements().At(blocks.Int).Cursor()
			blocks.Advance(v.N(1))

			wrong, positive := v.MaskOf(v.I32, errors), v.MaskOf(v.I32, x.ShiftRight(bit))
			sign := positive.Choose(number(1), number(-1))
			distance := sign.Mul(row(l, "margin").At(first).Load()).As(v.U32)
			to.Field("first").SetInt(first)
			row(to.Place, "e").Store(sign.Where(wrong))
			chooseTerms(to.Field("teach"), rules.Field("teach"), distance, positive)
			inside := chooseTerms(to.Field("weight"), rules.Field("weight"), distance, positive)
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

// block is the Go type of that name, with the terms of one lesson.
type block struct {
	term
	first v.Int
	e     v.Vec
}

// eachBatch runs body for the parameter blocks, taking as many at once as it can, up to most.
func eachBatch(lesson string, floors bool, most int, body func(batch []block)) {
	next, left := v.Param("blocks").Elements().Cursor(), v.Param("blocks").Len().Var()
	for size := most; size > 0; size /= 2 {
		v.While(left.AtLeast(v.N(size)), func() {
			batch := make([]block, size)
			for k := range batch {
				at := next.At(v.N(k))
				t := termOf(func(name string) v.Vec { return row(at, lesson, name).Load() }, floors)
				batch[k] = block{t, at.Field("first").Int(), row(at, "e").Load()}
			}
			body(batch)
			next.Advance(v.N(size))
			left.Advance(v.N(-size))
		})
	}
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
		eachBatch("teach", floors, 1, func(batch []block) {
			b := batch[0]
			weights := rows.At(b.first).Cursor()
			for _, sum := range sums {
				sum.Set(sum.Add(b.e.Mul(part(b.term, weights.Load()))))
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
