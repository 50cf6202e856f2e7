package samact

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// This file describes ERROR, for a vector of neurons and for one. Each kernel that needs its terms works them out afresh.

// neuronSet is some of a layer's neurons.
type neuronSet interface {
	eachWord(body func(index v.Int))
	word(index v.Int) v.Int
	mask(first v.Int) v.Mask // of the vector that starts at first
	vectors() int            // the most that it can span
}

// storedSet is a Spikes.
type storedSet struct{ v.Place }

func (s storedSet) eachWord(body func(v.Int)) { count(s.Len(), 1, body) }

func (s storedSet) word(index v.Int) v.Int { return s.Elements().At(index).Int() }

func (s storedSet) mask(first v.Int) v.Mask { return spikesAt(s.Elements(), first) }

func (s storedSet) vectors() int { return math.MaxInt }

// heldSet is one word in a register, for a layer of so many lanes.
type heldSet struct {
	bits  v.Int
	lanes int
}

func (s heldSet) eachWord(body func(v.Int)) { body(zero) }

func (s heldSet) word(v.Int) v.Int { return s.bits }

func (s heldSet) mask(first v.Int) v.Mask { return v.MaskOf(v.I32, s.bits.ShiftRight(first)) }

func (s heldSet) vectors() int { return s.lanes / v.Lanes(v.I32) }

// learner is a layer that has errors.
type learner struct {
	v.Place
	stride   v.Int
	wrong, x neuronSet
}

func storedLearner(l v.Place) learner {
	return learner{l, l.Field("stride").Int(), storedSet{l.Field("wrong")}, storedSet{l.Field("x")}}
}

// eachBatch runs body with the first lanes of the vectors that hold one of some neurons, of which there is at least one.
// It takes as many at once as it can, up to most.
func eachBatch(neurons neuronSet, most int, body func(firsts []v.Int)) {
	if neurons.vectors() == 1 {
		body([]v.Int{zero})
		return
	}
	lanes := v.Lanes(v.I32)
	var tops uint64 // the last lane of each vector
	for lane := lanes - 1; lane < wordLanes; lane += lanes {
		tops |= 1 << lane
	}
	neurons.eachWord(func(w v.Int) {
		word := neurons.word(w)
		carried := word.And(v.N(int(^tops))).Add(v.N(int(^tops)))
		left := carried.Or(word).And(v.N(int(tops))).Var()
		vectors := left.OnesCount().Var()
		for size := min(most, neurons.vectors()); size > 0; size /= 2 {
			if size == neurons.vectors() {
				v.If(vectors.Equal(v.N(size)), func() {
					body(offsets(size * lanes))
					vectors.Set(zero)
				})
				continue
			}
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

func (l learner) judge(first v.Int) verdict {
	wrong, positive := l.wrong.mask(first), l.x.mask(first)
	sign := positive.Choose(number(1), number(-1))
	return verdict{wrong, positive, sign.Where(wrong), sign.Mul(row(l.Place, "margin").At(first).Load()).As(v.U32)}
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
func (l learner) eachError(lesson v.Place, floors bool, body func(mirrored v.Place, e v.Vec, t term)) {
	l.wrong.eachWord(func(w v.Int) {
		x := l.x.word(w)
		eachBit(l.wrong.word(w), func(bit v.Int) {
			j := bit.Add(w.Mul(v.N(wordLanes)))
			positive := x.ShiftRight(bit).And(v.N(1))
			e := positive.Add(positive).Add(v.N(-1))
			distance := row(l.Place, "margin").At(j).Int().Mul(e).And(v.N(math.MaxUint32))
			terms := lesson.Field("terms").Elements().Cursor()
			terms.SetIf(distance.AtMost(lesson.Field("window").Int()), terms.At(v.N(1)))
			chosen := terms.Elements()
			if !floors { // else the error's sign makes no difference
				chosen = chosen.At(positive)
			}
			t := termOf(func(name string) v.Vec { return chosen.Field(name).Splat() }, floors)
			mirror := l.Field("mirror")
			body(row(mirror, "w").At(j.Mul(mirror.Field("stride").Int())).Cursor().Place, e.Splat(v.I32), t)
		})
	})
}
