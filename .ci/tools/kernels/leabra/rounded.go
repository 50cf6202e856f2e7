package leabra

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// These kernels work in float64, to a relative error under 1e-12, and leave a NaN where that cannot settle the float32.

// Added to a float64, shifter rounds it to a whole number, and leaves that in the lowest bits.
const shifter = 3 << 51

// log takes a positive normal number as 2^k·m, with m from √½ to √2, and sums log m = 2·atanh((m-1)/(m+1)).
func log(x v.Vec) v.Vec {
	one := v.Float64(1)
	exponent := x.As(v.U64).Add(v.Constant(v.U64, int64(math.Float64bits(1)-math.Float64bits(math.Sqrt2/2)))).ShiftRight(52)
	m := x.As(v.U64).Sub(exponent.ShiftLeft(52)).Add(one.As(v.U64)).As(v.F64)
	k := exponent.As(v.F64).Or(v.Float64(1 << 52)).Sub(v.Float64(1<<52 + 1023))
	s := m.Sub(one).Div(m.Add(one))
	series := []float64{2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2}
	return k.MulAdd(v.Float64(math.Ln2), s.Mul(polynomial(series, s.Mul(s))))
}

func exp(z v.Vec) v.Vec {
	shifted := z.MulAdd(v.Float64(math.Log2E), v.Float64(shifter))
	p := polynomial(expSeries, shifted.Sub(v.Float64(shifter)).MulAdd(v.Float64(-math.Ln2), z))
	return p.As(v.U64).Add(shifted.As(v.U64).ShiftLeft(52)).As(v.F64)
}

// cos takes an angle from 0 to 2π. It is the sine of the distance to π/2 or from 3π/2, whichever is nearer.
func cos(angle v.Vec) v.Vec {
	const quarter = 0x1.921fb544p0 // π/2, so short that three times it is exact
	first := v.Float64(quarter).Sub(angle).Add(v.Float64(math.Pi/2 - quarter))
	second := angle.Sub(v.Float64(3 * quarter)).Sub(v.Float64(3 * (math.Pi/2 - quarter)))
	r := angle.Less(v.Float64(math.Pi)).Choose(first, second)
	terms := []float64{1}
	for n := 2.0; n < 18; n += 2 {
		terms = append([]float64{-terms[0] / (n * (n + 1))}, terms...)
	}
	return r.Mul(polynomial(terms, r.Mul(r)))
}

// rounded returns two vectors of float64 as one of float32, and where that is beyond doubt.
func rounded(low, high v.Vec) (v.Vec, v.Mask) {
	scaled := func(by float64) v.Vec { return v.Narrowed(low.Mul(v.Float64(by)), high.Mul(v.Float64(by))) }
	x := scaled(1 - 1e-11)
	return x, x.Equal(scaled(1 + 1e-11))
}

// storeSure fills a row, and reports whether it has left a NaN there.
func (s *sweep) storeSure(row string, value func() (x v.Vec, sure v.Mask)) {
	doubts := newRunning(v.Zero(v.I32), v.Vec.Or)
	s.each(func() {
		x, sure := value()
		doubt := sure.Not().MinusOnes()
		doubts.add(doubt)
		s.store(row, x.Or(doubt.As(v.F32)))
	})
	v.Result(0).SetInt(doubts.result().And(v.N(1)))
}

// halves returns the places of the float64 values that go with the present vector.
func (s *sweep) halves(row string) (low, high v.Place) {
	low = s.rows[row].At(s.index)
	return low, low.At(v.N(v.Lanes(v.F64)))
}

// linear makes two passes, for the same reason as rate.
func linear() {
	s := over("w", "effective", "scratch")
	root, offset := v.Param("root").Splat(), v.Param("offset").Splat()
	s.each(func() {
		effective := s.load("effective")
		lowRest, highRest := number(1).Sub(effective).Widen()
		lowWeight, highWeight := effective.Widen()
		low, high := s.halves("scratch")
		low.Store(log(lowRest.Div(lowWeight)).Mul(root))
		high.Store(log(highRest.Div(highWeight)).Mul(root))
	})
	s.storeSure("w", func() (v.Vec, v.Mask) {
		weight := func(power v.Place) v.Vec { return offset.Div(offset.Add(exp(power.Load()))) }
		low, high := s.halves("scratch")
		w, sure := rounded(weight(low), weight(high))
		effective := s.load("effective")
		none, whole := effective.As(v.I32).Equal(v.Zero(v.I32)), effective.Equal(number(1))
		ends := none.Or(whole)
		return ends.Choose(effective, w), sure.And(effective.Greater(number(0))).Or(ends)
	})
}

func noise() {
	s := over("row", "radii", "angles")
	deviation := v.Param("deviation").Splat()
	s.storeSure("row", func() (v.Vec, v.Mask) {
		normal := func(radius, angle v.Place) v.Vec {
			return log(radius.Load()).Mul(v.Float64(-2)).Sqrt().Mul(cos(angle.Load()))
		}
		lowRadius, highRadius := s.halves("radii")
		lowAngle, highAngle := s.halves("angles")
		x, sure := rounded(normal(lowRadius, lowAngle), normal(highRadius, highAngle))
		return deviation.Mul(x), sure.And(x.Abs().Greater(number(1e-9))) // nearer to 0, reducing the angle costs digits
	})
}
