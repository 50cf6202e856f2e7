// Package dynsyn describes the kernels of models/dynsyn. Each follows its plain form, which says what it computes.
package dynsyn

import v "github.com/synaptick/synaptick/tools/vector"

// Kernels are those of one synapse, in models/dynsyn/internal/fitting.
var Kernels = []v.Kernel{
	{Name: "sweep", Describe: sweep},
	{Name: "decays", Describe: decays, AVX512: true},
	{Name: "walk", Describe: walk},
	{Name: "fire", Describe: fire},
}

// The rows of the taps.
const (
	rho1 = iota
	rho2
	rho3
	rho4
	twoRho2
	threeRho3
	fourRho4
	gain
	rest
)

const lead = 3 // zeros before the first input

func sweep() {
	inputs, x := v.Param("input").Elements().Cursor(), v.Param("x").Elements().Cursor()
	d := v.Param("d").Elements().Cursor()
	taps := v.Param("taps").Deref().Elements()
	tap := func(row int) v.Vec { return taps.At(v.N(row)).Elements().Load() }
	totals := numbers(v.Param("totals").Deref())
	var state carried
	var sums [9]v.VecVar
	for k := range sums {
		sums[k] = state.quad(quad(totals, k))
	}
	block := func(n v.Int, s, r v.Vec) (v.Vec, v.Vec) {
		now := inputs.At(n).At(v.N(lead))
		input := func(lag int) v.Vec { return now.At(v.N(-lag)).Load() }
		x1 := input(1).Mul(tap(rho1))
		x2, x3 := input(2), input(3)
		ds := x1.Add(input(0))
		ds = x2.MulAdd(tap(rho2), ds)
		ds = x3.MulAdd(tap(rho3), ds)
		dr := x2.MulAdd(tap(twoRho2), x1)
		dr = x3.MulAdd(tap(threeRho3), dr)
		dr = s.MulAdd(tap(fourRho4), dr)
		kept := tap(rho4)
		r = r.MulAdd(kept, dr)
		s = s.MulAdd(kept, ds)
		x0 := x.At(n).Load()
		e := x0.MulAdd(tap(rest), d.At(n).Load())
		sx := s.Mul(x0)
		e = sx.MulAdd(tap(gain), e)
		rx := r.Mul(x0)
		for k, pair := range [][2]v.Vec{{e, e}, {e, sx}, {e, rx}, {e, x0}, {sx, sx}, {sx, rx}, {sx, x0}, {rx, rx}, {rx, x0}} {
			sums[k].Set(pair[0].MulAdd(pair[1], sums[k].Vec))
		}
		return s, r
	}
	// Two blocks to a turn save copying s and r.
	s, r := v.Zero(v.F64).Var(), v.Zero(v.F64).Var()
	last := d.At(v.Param("d").Len()).At(v.N(-lanes)).Address()
	v.While(d.Before(last), func() {
		nextS, nextR := block(v.N(0), s.Vec, r.Vec)
		nextS, nextR = block(v.N(lanes), nextS, nextR)
		s.Set(nextS)
		r.Set(nextR)
		for _, series := range []v.Cursor{inputs, x, d} {
			series.Advance(v.N(2 * lanes))
		}
	})
	v.If(d.Address().Equal(last), func() { block(v.N(0), s.Vec, r.Vec) })
	state.store()
}
