package samact

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// This file describes ERROR, for a vector of neurons and for one. Each kernel that needs its terms works them out afresh.

// eachBatch runs body with the first lanes of the vectors that hold one of some neurons, which are a Spikes.
// It takes as many at once as it can, up to most.
func eachBatch(neurons v.Place, most int, body func(firsts []v.Int)) {
	lanes := v.Lanes(v.I32)
	var tops uint64 // the last lane of each vector
	for lane := lanes - 1; lane < wordLanes; lane += lanes {
		tops |= 1 << lane
	}
	count(neurons.Len(), 1, func(w v.Int) {
		word := neurons.Elements().At(w).Int()
		carried := word.And(v.N(int(^tops))).Add(v.N(int(^tops)))
		left := carried.Or(word).And(v.N(int(tops))).Var()
		vectors := left.OnesCount().Var()
		for size := most; size > 0; size /= 2 {
			v.While(vectors.AtLeast(v.N(size)), func() {
				firsts := make([]v.Int, size)
				for k := range firsts {
					firsts[k] = left.TrailingZeros().Add(w.Mul(v.N(wordLanes))).Add(v.N(1 - lanes))
					left.Set(left.ClearLowest())
				}
				body(firsts)
				vectors.Advance(v.N(-size))
			})
		}
	})
}

// verdict is what ERROR finds for a vector of neurons.
type verdict struct {
	wrong, positive v.Mask
	e, distance     v.Vec // the distance is |u|
}

func judge(l v.Place, first v.Int) verdict {
	wrong, positive := spikesAt(row(l, "wrong"), first), spikesAt(row(l, "x"), first)
	sign := positive.Choose(number(1), number(-1))
	return verdict{wrong, positive, sign.Where(wrong), sign.Mul(row(l, "margin").At(first).Load()).As(v.U32)}
}

// inside returns the lanes within a lesson's window.
func (j verdict) inside(lesson v.Place) v.Mask {
	return j.distance.Min(unsigned(lesson.Field("window")).Splat()).Equal(j.distance)
}

// byCase returns a field of the entry that each lane selects from a table indexed by inside and positive.
func (j verdict) byCase(table v.Place, name string, inside v.Mask) v.Vec {
	side := func(i int) v.Vec {
		return j.positive.Choose(entry(table, i, 1).Field(name).Splat(), entry(table, i, 0).Field(name).Splat())
	}
	return inside.Choose(side(1), side(0))
}

func entry(table v.Place, inside, positive int) v.Place {
	return table.Elements().At(v.N(inside)).Elements().At(v.N(positive))
}

// term returns each lane's term of a lesson. Only its thresholds depend on the error's sign.
func (j verdict) term(lesson v.Place, floors bool) term {
	table, inside := lesson.Field("terms"), j.inside(lesson)
	return termOf(func(name string) v.Vec {
		if name == "threshold" || name == "negativeThreshold" {
			return j.byCase(table, name, inside)
		}
		return inside.Choose(entry(table, 1, 0).Field(name).Splat(), entry(table, 0, 0).Field(name).Splat())
	}, floors)
}

// eachError runs body for each neuron that has an error, with its row in the mirror and with its term in every lane.
func eachError(l, lesson v.Place, floors bool, body func(mirrored v.Place, e v.Vec, t term)) {
	count(l.Field("wrong").Len(), 1, func(w v.Int) {
		x := row(l, "x").At(w).Int()
		eachBit(row(l, "wrong").At(w).Int(), func(bit v.Int) {
			j := bit.Add(w.Mul(v.N(wordLanes)))
			positive := x.ShiftRight(bit).And(v.N(1))
			e := positive.Add(positive).Add(v.N(-1))
			distance := row(l, "margin").At(j).Int().Mul(e).And(v.N(math.MaxUint32))
			terms := lesson.Field("terms").Elements().Cursor()
			terms.SetIf(distance.AtMost(lesson.Field("window").Int()), terms.At(v.N(1)))
			chosen := terms.Elements().At(positive)
			t := termOf(func(name string) v.Vec { return chosen.Field(name).Splat() }, floors)
			body(row(l, "mirror", "w").At(j.Mul(field(l, "mirror", "stride").Int())).Cursor().Place, e.Splat(v.I32), t)
		})
	})
}
