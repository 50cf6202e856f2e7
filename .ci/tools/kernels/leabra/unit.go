package leabra

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

func integrate() {
	s := over("ge", "raw", "drive")
	rate := v.Param("rate").Splat()
	s.each(func() { s.store("ge", toward(s.load("ge"), s.load("raw").Add(s.load("drive")), rate)) })
}

func membrane() {
	c := loadSettings()
	s := over("vm", "current", "ge", "gi", "ga", "noise")
	highest := number(0).Var()
	s.each(func() {
		vm, leak := s.load("vm"), c.get("Gl")
		e := s.load("ge").Mul(c.get("Ge"))
		i := s.load("gi").Mul(c.get("Gi"))
		a := s.load("ga").Mul(c.get("Ga"))
		current := e.Mul(c.get("Ee").Sub(vm)).Add(leak.Mul(c.get("El").Sub(vm))).Add(i.Mul(c.get("Ei").Sub(vm))).Sub(a.Mul(vm))
		load := c.get("Rate").Mul(e.Add(leak).Add(i).Add(a))
		dt := c.get("Rate").Div(load.Mul(number(1 / 1.5)).Max(number(1)))
		s.store("current", current)
		s.store("vm", flush(vm.Add(dt.Mul(current)).Add(s.load("noise"))).Min(c.get("Ceiling")))
		keepLargest(highest, load)
	})
	returnLargest(highest)
}

func nxx1() {
	c := loadSettings()
	s := over("y", "vm", "live")
	table := c.Field("Table").Elements()
	largest := number(0).Var()
	s.each(func() {
		x, end := s.load("vm").Sub(c.get("Theta")), number(230)
		place := x.Sub(number(-0.03)).Mul(number(1000))
		within := place.Max(number(0)).Min(end)
		index := within.Truncate()
		smooth := toward(table.Gather(index), table.At(v.N(1)).Gather(index), within.Sub(index.Float()))
		gx := c.get("Gain").Mul(x)
		y := place.Greater(end).Choose(gx.Div(gx.Add(number(1))), smooth).Where(place.Greater(number(0))).Mul(s.load("live"))
		keepLargest(largest, y.Sub(s.load("y")).Abs())
		s.store("y", y)
	})
	returnLargest(largest)
}

// exp sums its series in float64.
func exp(z v.Vec) v.Vec {
	twos := z.Mul(number(math.Log2E)).Add(number(0.5)).Truncate()
	series := func(z, twos v.Vec) v.Vec {
		r := twos.MulAdd(v.Float64(-math.Ln2), z)
		p := v.Float64(1.0 / 3628800)
		for _, factorial := range []float64{362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1} {
			p = p.MulAdd(r, v.Float64(1/factorial))
		}
		return p
	}
	lowZ, highZ := z.Widen()
	lowTwos, highTwos := twos.Float().Widen()
	p := v.Narrowed(series(lowZ, lowTwos), series(highZ, highTwos))
	return p.As(v.I32).Add(twos.ShiftLeft(23)).As(v.F32)
}

const footHeight, footEnd, rampEnd, rampRise = 0.18953523, -0.05, 0.01, 0.38439906

// activation is F, given e^(-600x). Its foot and its top share one division.
func activation(x, growth v.Vec) v.Vec {
	negative := x.Less(number(0))
	shortfall := number(10).Sub(x.Div(number(0.005))).Div(number(10)).Max(number(0))
	gx := number(100).Mul(number(1).Sub(number(0.1).Mul(shortfall))).Mul(x)
	curved := negative.Choose(number(footHeight), gx).Div(negative.Choose(growth, gx).Add(number(1)))
	ramp := number(1).Sub(number(rampEnd).Sub(x).Div(number(rampEnd))).Mul(number(rampRise)).Add(number(footHeight / 2))
	return x.Less(number(rampEnd)).AndNot(negative).Choose(ramp, curved).Where(x.Greater(number(footEnd)))
}

// rate makes three passes, because one would be too long a chain for the processor to overlap with the next.
func rate() {
	c := loadSettings()
	s := over("y", "vm", "ge", "gi", "live", "scratch")
	s.rows["x"] = s.rows["scratch"]
	s.rows["growth"] = s.rows["scratch"].At(s.length).Cursor().Place
	s.each(func() {
		y := s.load("y")
		vm := s.load("vm")
		theta := c.get("Theta")
		opposing := c.get("Gi").Mul(s.load("gi")).Mul(c.get("Ei").Sub(theta)).Add(c.get("Gl").Mul(c.get("El").Sub(theta)))
		excess := s.load("ge").Mul(c.get("Ge")).Sub(opposing.Div(theta.Sub(c.get("Ee"))))
		s.store("x", y.Less(number(0.01)).And(vm.AtMost(theta)).Choose(vm.Sub(theta), excess))
	})
	s.each(func() {
		s.store("growth", exp(s.load("x").Max(number(footEnd)).Min(number(0)).Mul(number(-600))))
	})
	s.each(func() {
		goal := activation(s.load("x"), s.load("growth"))
		s.store("y", flush(toward(s.load("y"), goal, c.get("Dt"))).Mul(s.load("live")))
	})
}

func average() {
	s := over("ss", "s", "m", "y")
	follow := func(row string, x v.Vec, rate float32) v.Vec {
		next := flush(toward(s.load(row), x, number(rate)))
		s.store(row, next)
		return next
	}
	s.each(func() { follow("m", follow("s", follow("ss", s.load("y"), 0.5), 0.5), 0.1) })
}
