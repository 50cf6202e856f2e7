package leabra

import (
	"math"
	"slices"

	v "github.com/synaptick/synaptick/tools/vector"
)

// polynomials evaluates one polynomial, whose highest coefficient comes first, at some points side by side.
func polynomials(coefficients []float64, points ...v.Vec) []v.Vec {
	values := slices.Repeat([]v.Vec{v.Float64(coefficients[0])}, len(points))
	for _, c := range coefficients[1:] {
		term := v.Float64(c)
		for i, x := range points {
			values[i] = values[i].MulAdd(x, term)
		}
	}
	return values
}

func polynomial(coefficients []float64, x v.Vec) v.Vec { return polynomials(coefficients, x)[0] }

// expSeries is good to 3e-13 from -ln 2 / 2 to ln 2 / 2.
var expSeries = []float64{1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1}

// exps sums its series in float64.
func exps(exponents ...v.Vec) (powers []v.Vec) {
	var twos, rests []v.Vec
	minusLn2 := v.Float64(-math.Ln2)
	for _, z := range exponents {
		whole := z.Mul(number(math.Log2E)).Add(number(0.5)).Truncate()
		lowZ, highZ := z.Widen()
		low, high := whole.Float().Widen()
		twos = append(twos, whole)
		rests = append(rests, low.MulAdd(minusLn2, lowZ), high.MulAdd(minusLn2, highZ))
	}
	series := polynomials(expSeries, rests...)
	for i, whole := range twos {
		powers = append(powers, v.Narrowed(series[2*i], series[2*i+1]).As(v.I32).Add(whole.ShiftLeft(23)).As(v.F32))
	}
	return powers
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
	inFoot := newRunning(v.Zero(v.I32), v.Vec.Or)
	s.each(func() {
		vm := s.load("Vm")
		excess := ge.Mul(s.load("Ge")).Sub(gi.Mul(s.load("Gi")).Mul(pull).Add(leak).Div(push))
		x := s.load("Y").Less(quiet).And(vm.AtMost(theta)).Choose(vm.Sub(theta), excess)
		s.store("x", x)
		inFoot.add(x.Greater(number(footEnd)).And(x.Less(number(0))).MinusOnes())
	})

	// Two vectors at a time, since each series is one long chain. Outside the foot nothing reads the result, so a layer may need none.
	grow := func(starts ...v.Int) {
		var exponents []v.Vec
		for _, j := range starts {
			exponents = append(exponents, below(s.rows["x"].At(j).Load().Mul(number(-600)).Abs(), number(31)))
		}
		for n, power := range exps(exponents...) {
			s.rows["growth"].At(starts[n]).Store(power)
		}
	}
	width := v.Lanes(v.F32)
	paired := s.length.And(v.N(-2 * width))
	v.If(inFoot.result().Differs(v.N(0)), func() {
		v.For(v.N(0), paired, v.N(2*width), func(j v.Int) { grow(j, j.Add(v.N(width))) })
		v.EachVector(v.F32, s.length.Sub(paired), func(j v.Int) { grow(paired.Add(j)) })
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
