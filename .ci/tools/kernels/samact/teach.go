package samact

import v "github.com/synaptick/synaptick/tools/vector"

func sumDemands() {
	l, below := v.Param("l").Deref(), v.Param("below").Deref()
	lesson := field(l, "rules", "teach")
	teach := func(c chunk, floors, wide bool) {
		lows, estimates := zeros(c.lanes), zeros(c.lanes)
		eachError(l, lesson, floors, func(mirrored v.Place, e v.Vec, t term) {
			weights := mirrored.At(c.first)
			addRow(lows, weights, func(sum, w v.Vec) v.Vec { return sum.Add(e.Mul(t.of(w))) })
			if wide {
				addRow(estimates, weights, func(sum, w v.Vec) v.Vec { return sum.Add(e.Mul(t.estimate(w))) })
			}
		})
		one, demands := field(l, "rules", "one").Splat(), longsOf(below.Field("demand")).at(c.first)
		x := row(below, "x").At(c.word())
		var spikes v.Int
		for k, offset := range offsets(c.lanes) {
			d := exactly(lows[k].Vec, false)
			if wide {
				d = estimated(d.low, estimates[k].Vec)
			}
			demands.at(offset).store(d)
			most := one.Where(spikesAt(x, offset)).Sub(one.ShiftRight(1))
			spikes = most.AtLeast(d.clamped()).Bits().ShiftLeft(offset).Or(spikes)
		}
		row(below, "t").At(c.word()).SetInt(spikes)
	}
	either(lesson.Field("floors"), func(floors bool) {
		either(v.Param("wide"), func(wide bool) {
			eachChunk(below.Field("stride").Int(), wordLanes, func(c chunk) { teach(c, floors, wide) })
		})
	})
}
