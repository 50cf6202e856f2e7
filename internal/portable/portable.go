// Package portable has the elementary functions that a run's state depends on, with the same bits on every processor.
//
// Those of package math differ in the last place: some are assembly, and the compiler fuses the others' multiplications
// and additions where it can. Here every rounding is spelt out, with math.FMA to fuse and float64() to forbid it. The
// methods and coefficients are those that math has on an x86-64 with FMA, where the two agree: Shibata's for Exp, fdlibm's
// for Log, and Cephes's for the rest.
package portable

import "math"

// horner returns a polynomial's value, from its highest coefficient down.
func horner(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// Exp returns eˣ = 2ᵏ·(eʳ)¹⁶, with a series for the small r.
func Exp(x float64) float64 {
	const (
		ln2High = 0.69314718055966295651160180568695068359375
		ln2Low  = 0.28235290563031577122588448175013436025525412068e-12
		rounder = 0x1.8p52 // a sum with it has no fraction
		bias    = 1023
	)
	switch {
	case x < -746:
		return 0
	case !(x < 710):
		return x * math.Inf(1)
	}
	k := float64(x*math.Log2E) + rounder - rounder
	r := math.FMA(k, -ln2Low, math.FMA(k, -ln2High, x)) / 16
	series := math.FMA(r, 1.0/40320, 1.0/5040)
	series = math.FMA(r, series, 1.0/720)
	series = math.FMA(r, series, 1.0/120)
	series = math.FMA(r, series, 1.0/24)
	series = math.FMA(r, series, 1.0/6)
	series = math.FMA(r, series, 1.0/2)
	e := float64(r * math.FMA(r, series, 1)) // eʳ − 1, which keeps its digits while 1 + e is squared
	e = float64(e * (e + 2))
	e = float64(e * (e + 2))
	e = float64(e * (e + 2))
	e = math.FMA(e, e+2, 1)
	if math.Abs(k) >= bias {
		return math.Ldexp(e, int(k))
	}
	return float64(e * math.Float64frombits(uint64(int64(k)+bias)<<52))
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	const small, saturated = 0.625, 20
	size := math.Abs(x)
	if size >= small {
		return math.Copysign(1-2/(Exp(2*min(size, saturated))+1), x)
	}
	s := float64(x * x)
	above := horner(s, -9.64399179425052238628e-1, -9.92877231001918586564e1, -1.61468768441708447952e3)
	below := horner(s, 1, 1.12811678491632931402e2, 2.23548839060100448583e3, 4.84406305325125486048e3)
	return math.Copysign(size+size*s*above/below, x)
}

// Log returns ln x = k·ln 2 + ln(1 + f), with a series in s = f/(2 + f).
func Log(x float64) float64 {
	const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	if !(x > 0 && x <= math.MaxFloat64) {
		return math.Log(x)
	}
	fraction, exponent := math.Frexp(x)
	if fraction <= math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	f, k := fraction-1, float64(exponent)
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	odd := horner(s4, 1.479819860511658591e-01, 1.818357216161805012e-01, 2.857142874366239149e-01, 6.666666666666735130e-01)
	even := horner(s4, 1.531383769920937332e-01, 2.222219843214978396e-01, 3.999999999940941908e-01)
	series := float64(s2*odd) + float64(s4*even)
	halfSquare := float64(f / 2 * f)
	correction := float64(s*(halfSquare+series)) + float64(k*ln2Low)
	return float64(k*ln2High) - (halfSquare - correction - f)
}

// Sin returns the sine of an angle below 2²⁹ in size.
func Sin(x float64) float64 { return math.Copysign(1, x) * turnedSine(math.Abs(x), 0) }

// Cos returns the cosine of an angle below 2²⁹ in size.
func Cos(x float64) float64 { return turnedSine(math.Abs(x), 1) }

// turnedSine returns the sine of x ≥ 0 and some quarter turns.
func turnedSine(x float64, quarters int) float64 {
	nearest := (int(x*(4/math.Pi)) + 1) / 2
	eighths := float64(2 * nearest)
	for _, part := range [...]float64{7.85398125648498535156e-1, 3.77489470793079817668e-8, 2.69515142907905952645e-15} { // of π/4
		x -= float64(eighths * part)
	}
	quarters += nearest
	s := float64(x * x)
	var y float64
	if quarters%2 == 0 {
		y = x + float64(x*s*horner(s, 1.58962301576546568060e-10, -2.50507477628578072866e-8, 2.75573136213857245213e-6,
			-1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1))
	} else {
		y = 1 - float64(s/2) + float64(s*s*horner(s, -1.13585365213876817300e-11, 2.08757008419747316778e-9, -2.75573141792967388112e-7,
			2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2))
	}
	if quarters%4 >= 2 {
		return -y
	}
	return y
}
