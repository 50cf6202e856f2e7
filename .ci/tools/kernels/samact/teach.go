package samact

import v "github.com/synaptick/synaptick/tools/vector"

func sumDemands() {
	l, below := storedLearner(v.Param("l").Deref()), v.Param("below").Deref()
	either(field(l.Place, "rules", "teach", "floors"), func(floors bool) {
		either(v.Param("wide"), func(wide bool) {
			eachChunk(below.Field("stride").Int(), wordLanes, func(c chunk) {
				demands := l.demands(c, floors, wide)
				to := longsOf(below.Field("demand")).at(c.first)
				for k, offset := range offsets(c.lanes) {
					to.at(offset).store(demands[k])
				}
				row(below, "t").At(c.word()).SetInt(l.taught(c, demands, storedSet{below.Field("x")}))
			})
		})
	})
}

// demands returns D for a chunk of the layer below.
func (l learner) demands(c chunk, floors, wide bool) (demands []exact) {
	lows, estimates := zeros(c.lanes), zeros(c.lanes)
	l.eachError(field(l.Place, "rules", "teach"), floors, func(mirrored v.Place, e v.Vec, t term) {
		weights := mirrored.At(c.first)
		addRow(lows, weights, func(sum, w v.Vec) v.Vec { return sum.Add(e.Mul(t.of(w))) })
		if wide {
			addRow(estimates, weights, func(sum, w v.Vec) v.Vec { return sum.Add(e.Mul(t.estimate(w))) })
		}
	})
	for k, low := range lows {
		d := exactly(low.Vec, false)
		if wide {
			d = estimated(d.low, estimates[k].Vec)
		}
		demands = append(demands, d)
	}
	return demands
}

// taught returns T for a chunk of the layer below, from its D and its X.
func (l learner) taught(c chunk, demands []exact, x neuronSet) (spikes v.Int) {
	one := field(l.Place, "rules", "one").Splat()
	for k, offset := range offsets(c.lanes) {
		most := one.Where(x.mask(c.first.Add(offset))).Sub(one.ShiftRight(1))
		spikes = most.AtLeast(demands[k].clamped()).Bits().ShiftLeft(offset).Or(spikes)
	}
	return spikes
}
