package dynsyn

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// interleaved is how many vectors take each step of exp together. One alone is a chain of a hundred cycles.
const interleaved = 6

// eachGroup visits whole quads of numbers, several vectors at a time. The body learns where each of its vectors starts.
func eachGroup(numbers v.Int, body func(count int, at func(row v.Place, i int) v.Place)) {
	done := v.N(0).Var()
	while := func(count int) {
		width := v.Lanes(v.F64)
		v.While(done.AtMost(numbers.Sub(v.N(count*width))), func() {
			body(count, func(row v.Place, i int) v.Place { return row.At(done.Int).At(v.N(i * width)) })
			done.Advance(v.N(count * width))
		})
	}
	while(interleaved)
	v.Narrow(func() { while(1) })
}

func tanh() {
	z := band("z")
	eachGroup(size("z"), func(count int, at func(v.Place, int) v.Place) {
		tanhVectors(count, func(i int) v.Place { return at(z, i) })
	})
}

// each takes one step for all the vectors.
func each(values []v.Vec, step func(i int, value v.Vec) v.Vec) []v.Vec {
	results := make([]v.Vec, len(values))
	for i, value := range values {
		results[i] = step(i, value)
	}
	return results
}

// tanhVectors follows portable.Tanh. It works out both branches, and divides once for the one that holds.
func tanhVectors(count int, place func(i int) v.Place) {
	const small, saturated = 0.625, 20
	limited := each(make([]v.Vec, count), func(i int, _ v.Vec) v.Vec { return place(i).Load().Abs().Min(v.Float64(saturated)) })
	for i, grown := range exp(2, limited) {
		x := place(i).Load()
		size := x.Abs()
		s := size.Mul(size)
		above := s.Mul(v.Float64(-9.64399179425052238628e-1)).Add(v.Float64(-9.92877231001918586564e1))
		above = above.Mul(s).Add(v.Float64(-1.61468768441708447952e3))
		below := s.Add(v.Float64(1.12811678491632931402e2)).Mul(s).Add(v.Float64(2.23548839060100448583e3))
		below = below.Mul(s).Add(v.Float64(4.84406305325125486048e3))
		above = size.Mul(s).Mul(above)
		large := size.AtLeast(v.Float64(small))
		one := v.Float64(1)
		ratio := large.Choose(v.Float64(-2), above).Div(large.Choose(grown.Add(one), below))
		place(i).Store(large.Choose(one, size).Add(ratio).Or(x.Xor(size)))
	}
}

// exp follows portable.Exp(factor·x), for a power of two as the factor and a result that is neither tiny nor huge.
// It leaves out the scalings of x and r, and its constants make up for them, which changes no bit.
func exp(factor float64, x []v.Vec) []v.Vec {
	const (
		ln2High = 0.69314718055966295651160180568695068359375
		ln2Low  = 0.28235290563031577122588448175013436025525412068e-12
		rounder = 0x1.8p52
	)
	term := func(power int) v.Vec {
		return v.Float64(math.Pow(factor/16, float64(power)) / math.Gamma(float64(power+1)))
	}
	rounded := each(x, func(_ int, x v.Vec) v.Vec { return x.Mul(v.Float64(factor * math.Log2E)).Add(v.Float64(rounder)) })
	r := each(x, func(i int, x v.Vec) v.Vec {
		k := rounded[i].Sub(v.Float64(rounder))
		return k.MulAdd(v.Float64(-ln2Low/factor), k.MulAdd(v.Float64(-ln2High/factor), x))
	})
	series := each(r, func(_ int, r v.Vec) v.Vec { return r.MulAdd(term(8), term(7)) })
	for power := 6; power > 0; power-- {
		series = each(r, func(i int, r v.Vec) v.Vec { return r.MulAdd(series[i], term(power)) })
	}
	e := each(r, func(i int, r v.Vec) v.Vec { return r.Mul(series[i]) })
	two := v.Float64(2)
	for range 3 {
		e = each(e, func(_ int, e v.Vec) v.Vec { return e.Mul(e.Add(two)) })
	}
	return each(e, func(i int, e v.Vec) v.Vec {
		return e.MulAdd(e.Add(two), v.Float64(1)).As(v.I64).Add(rounded[i].As(v.I64).ShiftLeft(52)).As(v.F64)
	})
}
