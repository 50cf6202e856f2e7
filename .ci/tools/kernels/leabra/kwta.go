package leabra

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

func bounds() {
	s := over("t", "surplus")
	c := loadSettings()
	s.rows["winners"], s.rows["losers"] = c.Field("winners").Elements(), c.Field("losers").Elements()
	weakest, strongest := number(float32(math.Inf(1))).Var(), number(float32(math.Inf(-1))).Var()
	s.each(func() {
		t := s.load("t")
		weakest.Set(t.Add(s.load("winners")).Min(weakest.Vec))
		strongest.Set(t.Add(s.load("losers")).Max(strongest.Vec))
	})
	kth, zero := weakest.Reduce(v.Vec.Min), number(0)
	v.Result(0).SetInt(kth.First())
	v.Result(1).SetInt(strongest.Reduce(v.Vec.Max).First())
	s.each(func() { s.store("surplus", above(s.load("t").Sub(kth), zero)) })
}

func between() {
	s := over("t", "found")
	low, high := v.Param("low").Splat(), v.Param("high").Splat()
	s.list("found", func() v.Mask {
		t := s.load("t")
		return t.AtLeast(low).And(t.AtMost(high))
	})
}
