package leabra

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// polynomial returns a function with these coefficients, the highest first, which are loaded at this point.
func polynomial(coefficients ...float64) func(x v.Vec) v.Vec {
	var terms []v.Vec
	for _, c := range coefficients {
		terms = append(terms, v.Float64(c))
	}
	return func(x v.Vec) v.Vec {
		p := terms[0]
		for _, term := range terms[1:] {
			p = p.MulAdd(x, term)
		}
		return p
	}
}

// expSeries is good to 3e-13 from -ln 2 / 2 to ln 2 / 2.
var expSeries = []float64{1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1}

// exponential returns exp, which sums its series in float64.
func exponential() func(z v.Vec) v.Vec {
	series, minusLn2 := polynomial(expSeries...), v.Float64(-math.Ln2)
	return func(z v.Vec) v.Vec {
		twos := z.Mul(number(math.Log2E)).Add(number(0.5)).Truncate()
		lowZ, highZ := z.Widen()
		lowTwos, highTwos := twos.Float().Widen()
		p := v.Narrowed(series(lowTwos.MulAdd(minusLn2, lowZ)), series(highTwos.MulAdd(minusLn2, highZ)))
		return p.As(v.I32).Add(twos.ShiftLeft(23)).As(v.F32)
	}
}

const footEnd, rampEnd = -0.05, 0.01

// activation returns F, given e^(-600x). Its foot and its top share one division.
func activation(c settings, usual bool) func(x, growth v.Vec) v.Vec {
	gain, rise := c.get("gain"), c.get("rise")
	foot := c.get("foot")
	halfFoot := foot.Mul(number(0.5))
	zero, one := number(0), number(1)
	ten, end := number(10), number(rampEnd)
	return func(x, growth v.Vec) v.Vec {
		negative := x.Less(zero)
		shortfall := above(ten.Sub(x.Div(number(0.005))).Div(ten), zero)
		gx := gain.Mul(one.Sub(shortfall.Mul(number(0.1)))).Mul(x)
		curved := negative.Choose(foot, gx).Div(negative.Choose(growth, gx).Add(one))
		along := x.Div(end)
		if usual {
			along = one.Sub(end.Sub(x).Div(end))
		}
		return x.Less(end).AndNot(negative).Choose(along.Mul(rise).Add(halfFoot), curved).Where(x.Greater(number(footEnd)))
	}
}

// rate makes three passes, because one would be too long a chain for the processor to overlap with the next.
func rate() {
	c := loadSettings()
	s := overUnits("Y", "Vm", "Ge", "Gi", "Live", "Scratch")
	s.rows["x"] = s.rows["Scratch"]
	s.rows["growth"] = s.rows["Scratch"].At(s.length).Cursor().Place

	theta, quiet := c.get("Theta"), number(0.01)
	ge, gi := c.get("Ge"), c.get("Gi")
	pull, push := c.get("Ei").Sub(theta), theta.Sub(c.get("Ee"))
	leak := c.get("Gl").Mul(c.get("El").Sub(theta))
	s.each(func() {
		vm := s.load("Vm")
		excess := ge.Mul(s.load("Ge")).Sub(gi.Mul(s.load("Gi")).Mul(pull).Add(leak).Div(push))
		s.store("x", s.load("Y").Less(quiet).And(vm.AtMost(theta)).Choose(vm.Sub(theta), excess))
	})

	exp := exponential()
	s.each(func() { // outside the foot nothing reads the result
		s.store("growth", exp(below(s.load("x").Mul(number(-600)).Abs(), number(31))))
	})

	dt, flush := c.get("Dt"), flusher()
	follow := func(usual bool) func() {
		return func() {
			f := activation(c, usual)
			s.each(func() {
				s.store("Y", flush(toward(s.load("Y"), f(s.load("x"), s.load("growth")), dt)).Mul(s.load("Live")))
			})
		}
	}
	v.IfElse(c.Field("usual").Int().Differs(v.N(0)), follow(true), follow(false))
}

func average() {
	s := overUnits("Y", "SuperShort", "Short", "Medium")
	short, medium := number(0.5), number(0.1)
	flush := flusher()
	s.each(func() {
		superShort := s.follow("SuperShort", s.load("Y"), short, flush)
		s.follow("Medium", s.follow("Short", superShort, short, flush), medium, flush)
	})
}
