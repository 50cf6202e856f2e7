package samact

import v "github.com/synaptick/synaptick/tools/vector"

// update is a call of updateWeights.
type update struct {
	layer, bank v.Place
	floors      bool
}

func updateWeights() {
	l, bank := v.Param("l").Deref(), v.Param("to").Deref()
	either(field(l, "rules", "weight", "floors"), func(floors bool) {
		u := update{l, bank, floors}
		v.IfElse(bank.Field("pending").Len().Differs(zero), u.folded, func() {
			v.IfElse(isSet(field(l, "plan", "weights", "wide")), u.wide, u.narrow)
		})
	})
}

// eachRow runs body for each row that may change, with its first weight.
// It skips those whose H is 0 only where a row is so much work that finding them pays.
func (u update) eachRow(batch []block, body func(line v.Int, weights v.Place, h v.Vec)) {
	history, rows := row(u.bank, "h"), u.bank.Field("h").Len()
	weights, stride := row(u.bank, "w").Cursor(), u.layer.Field("stride").Int()
	if u.floors && len(batch) <= 2 {
		count(rows, 1, func(line v.Int) {
			body(line, weights.Place, history.At(line).Splat())
			weights.Advance(stride)
		})
		return
	}
	packBits(rows, func(i v.Int) v.Mask { return history.At(i).Load().Equal(number(0)).Not() }, func(index, live v.Int) {
		first := index.Mul(v.N(wordLanes))
		eachBit(live, func(bit v.Int) {
			line := bit.Add(first)
			body(line, weights.At(line.Mul(stride)).Cursor().Place, history.At(line).Splat())
		})
	})
}

// eachBatch shares the work of finding a row among several blocks, if their terms leave room in the registers.
func (u update) eachBatch(body func(batch []block)) {
	most := 1
	if u.floors {
		most = 4
	}
	eachBatch("weight", u.floors, most, body)
}

func subtract(from v.Place, x v.Vec) v.Vec {
	left := from.Load().Sub(x)
	from.Store(left)
	return left
}

func (u update) folded() {
	sizes := row(u.bank, "size")
	toPending := row(u.bank, "pending").Address().Sub(row(u.bank, "w").Address())
	u.eachBatch(func(batch []block) {
		u.eachRow(batch, func(line v.Int, sums v.Place, h v.Vec) {
			pending, size := sums.Past(toPending).Cursor(), sizes.At(line).Splat()
			for _, b := range batch {
				change := b.e.Mul(b.of(h))
				subtract(pending.At(b.first), change)
				subtract(sums.At(b.first), change.Mul(size))
			}
		})
	})
}

// narrow stores the exact weights. Few are ever clipped, so it only goes over them again if one needs it.
func (u update) narrow() {
	u.eachBatch(func(batch []block) {
		low, high := number(0).Var(), number(0).Var()
		u.eachRow(batch, func(_ v.Int, weights v.Place, h v.Vec) {
			for _, b := range batch {
				w := subtract(weights.At(b.first), b.e.Mul(b.of(h)))
				low.Set(low.Min(w))
				high.Set(high.Max(w))
			}
		})
		c := clipperOf(u.layer, "w")
		v.If(high.Greater(c.highest).Or(low.Less(c.lowest)).Bits().Differs(zero), func() {
			u.eachRow(batch, func(_ v.Int, weights v.Place, _ v.Vec) {
				for _, b := range batch {
					weights.At(b.first).Store(c.fit(exactly(weights.At(b.first).Load(), false)))
				}
			})
			c.finish()
		})
	})
}

func (u update) wide() {
	eachBatch("weight", u.floors, 1, func(batch []block) {
		b, c := batch[0], clipperOf(u.layer, "w")
		u.eachRow(batch, func(_ v.Int, weights v.Place, h v.Vec) {
			w := weights.At(b.first).Load()
			weights.At(b.first).Store(c.fit(estimated(w.Sub(b.e.Mul(b.of(h))), coarse(w).Sub(b.e.Mul(b.estimate(h))))))
		})
		c.finish()
	})
}
