// Package dynsyn describes the kernels of models/dynsyn. Each follows its plain form, which says what it computes.
package dynsyn

import v "github.com/synaptick/synaptick/tools/vector"

// Kernels are those of one synapse, in models/dynsyn/internal/fitting.
var Kernels = []v.Kernel{
	{Name: "sweep", Describe: sweep},
	{Name: "decays", Describe: decays, AVX512: true},
	{Name: "walk", Describe: walk},
	{Name: "fire", Describe: narrow(fire), AVX512: true},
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
	inputs := v.Param("input").Elements()
	x := v.Param("x").Elements()
	d := v.Param("d").Elements()
	taps := v.Param("taps").Deref().Elements()
	tap := func(row int) v.Vec { return taps.At(v.N(row)).Elements().Load() }
	totals := numbers(v.Param("totals").Deref())
	var state carried
	var sums [9]v.VecVar
	for k := range sums {
		sums[k] = state.quad(quad(totals, k))
	}
	s := v.Zero(v.F64).Var()
	r := v.Zero(v.F64).Var()
	v.EachVector(v.F64, v.Param("d").Len(), func(n v.Int) {
		now := inputs.At(n).At(v.N(lead))
		input := func(lag int) v.Vec { return now.At(v.N(-lag)).Load() }
		x1 := input(1).Mul(tap(rho1))
		x2, x3 := input(2), input(3)
		ds := x3.MulAdd(tap(rho3), x2.MulAdd(tap(rho2), x1.Add(input(0))))
		dr := x3.MulAdd(tap(threeRho3), x2.MulAdd(tap(twoRho2), x1))
		r.Set(r.MulAdd(tap(rho4), s.MulAdd(tap(fourRho4), dr)))
		s.Set(s.MulAdd(tap(rho4), ds))
		x0 := x.At(n).Load()
		sx, rx := s.Mul(x0), r.Mul(x0)
		e := sx.MulAdd(tap(gain), x0.MulAdd(tap(rest), negated(d.At(n).Load())))
		for k, pair := range [][2]v.Vec{{e, e}, {e, sx}, {e, rx}, {e, x0}, {sx, sx}, {sx, rx}, {sx, x0}, {rx, rx}, {rx, x0}} {
			sums[k].Set(pair[0].MulAdd(pair[1], sums[k].Vec))
		}
	})
	state.store()
}
