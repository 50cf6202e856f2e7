package dynsyn

import v "github.com/synaptick/synaptick/tools/vector"

func vary() {
	k, terms := v.Param("k").Deref(), v.Param("terms").Deref()
	term := func(name string) v.Vec { return terms.Field(name).Elements().Load() }
	inputs, slopes := band("inputs").At(k.Field("lane").Int()).Cursor(), band("slopes")
	rho := k.Field("rho").Splat()
	byS := term("s")
	byR := term("r")
	byX := term("x")
	one := term("one")
	s, r := v.Zero(v.F64).Var(), v.Zero(v.F64).Var()
	eachSample("slopes", func(at v.Int) {
		x := inputs.At(at).Splat()
		r.Set(rho.MulAdd(r.Vec, rho.Mul(s.Vec)))
		s.Set(rho.MulAdd(s.Vec, x))
		slopes.At(at).Store(x.MulAdd(byS.MulAdd(s.Vec, byR.MulAdd(r.Vec, byX)), one))
	})
}

func relay() {
	k := v.Param("k").Deref()
	inputs := band("inputs").At(k.Field("lane").Int()).Cursor()
	changes := band("changes")
	sums := band("sum")
	rho := k.Field("rho").Splat()
	gain := k.Field("gain").Splat()
	gamma := k.Field("gamma").Splat()
	one := v.Float64(1)
	s, ds := v.Zero(v.F64).Var(), v.Zero(v.F64).Var()
	eitherWay(v.Param("add").Int(), func(add bool) {
		eachSample("sum", func(at v.Int) {
			x, sum := inputs.At(at).Splat(), sums.At(at)
			dx := one.Sub(x.Mul(x)).Mul(changes.At(at).Load())
			s.Set(rho.MulAdd(s.Vec, x))
			ds.Set(rho.MulAdd(ds.Vec, dx))
			dy := gain.MulAdd(s.MulAdd(dx, x.Mul(ds.Vec)), gamma.Mul(dx))
			if add {
				dy = dy.Add(sum.Load())
			}
			sum.Store(dy)
		})
	})
}

func pack() {
	row, slopes := v.Param("rows").Elements().Cursor(), band("slopes").Cursor()
	target, stride := v.Param("target").Elements(), v.Param("stride").Int()
	v.For(v.N(0), v.Param("target").Len(), v.N(1), func(n v.Int) {
		d := target.At(n).Splat()
		row.Store(slopes.Load().Where(d.Equal(d)))
		row.Advance(stride)
		slopes.Advance(v.N(lanes))
	})
}

// addProducts keeps eight vectors of sums in registers while it goes down the rows.
func addProducts() {
	const square = 8
	gram, rows := v.Param("gram").Elements(), v.Param("rows").Elements()
	stride := v.Param("stride").Int()
	end := rows.At(v.Param("rows").Len()).Address()
	width := v.Lanes(v.F64)
	across := square / width
	v.For(v.N(0), v.Param("columns").Int().Add(v.N(square-1)).And(v.N(-square)), v.N(width), func(a v.Int) {
		v.For(v.N(0), a.Add(v.N(1)), v.N(square), func(b v.Int) {
			eachSum := func(visit func(i int, at v.Place)) {
				line := gram.At(a.Mul(stride).Add(b)).Cursor()
				for down := range width {
					for k := range across {
						visit(down*across+k, line.At(v.N(k*width)))
					}
					line.Advance(stride)
				}
			}
			sums := make([]v.VecVar, square)
			eachSum(func(i int, at v.Place) { sums[i] = at.Load().Var() })
			factors, values := rows.At(a).Cursor(), rows.At(b).Cursor()
			v.While(values.Before(end), func() {
				loaded := each(make([]v.Vec, across), func(k int, _ v.Vec) v.Vec { return values.At(v.N(k * width)).Load() })
				for down := range width {
					factor := factors.At(v.N(down)).Splat()
					for k, value := range loaded {
						sum := sums[down*across+k]
						sum.Set(factor.MulAdd(value, sum.Vec))
					}
				}
				factors.Advance(stride)
				values.Advance(stride)
			})
			eachSum(func(i int, at v.Place) { at.Store(sums[i].Vec) })
		})
	})
}
