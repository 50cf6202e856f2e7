package dynsyn

import v "github.com/synaptick/synaptick/tools/vector"

func negated(a v.Vec) v.Vec { return a.Xor(v.Constant(v.F64, -1<<63)) }

func decays() {
	const negligible = 700
	shares, gaps := v.Param("shares").Deref().Elements(), v.Param("gaps").Elements()
	rate := v.Param("rate").Splat()
	eachGroup(v.Param("gaps").Len(), func(count int, at func(v.Place, int) v.Place) {
		lapses := each(make([]v.Vec, count), func(i int, _ v.Vec) v.Vec { return rate.Mul(at(gaps, i).Load()) })
		for i, share := range exp(-1, lapses) {
			gap := at(gaps, i).Load()
			at(shares, i).Store(share.Unless(gap.Equal(v.Zero(v.F64)).Or(gap.Mul(rate).Greater(v.Float64(negligible)))))
		}
	})
}

// carried is the variables that a kernel loads from a struct, and stores there at its end.
type carried []func()

func (c *carried) quad(at v.Place) v.VecVar {
	variable := at.Load().Var()
	*c = append(*c, func() { at.Store(variable.Vec) })
	return variable
}

// number keeps one float in every lane.
func (c *carried) number(at v.Place) v.VecVar {
	variable := at.Splat().Var()
	*c = append(*c, func() { at.SetInt(variable.First()) })
	return variable
}

func (c *carried) store() {
	for _, store := range *c {
		store()
	}
}

// eachStep visits the steps, with their index, their gap and their fields.
func eachStep(body func(n v.Int, gap v.Vec, field func(name string) v.Vec)) {
	step, gaps := v.Param("steps").Elements().Cursor(), v.Param("gaps").Elements()
	v.For(v.N(0), v.Param("steps").Len(), v.N(1), func(n v.Int) {
		body(n, gaps.At(n).Splat(), func(name string) v.Vec { return step.Field(name).Splat() })
		step.Advance(v.N(1))
	})
}

func walk() {
	w, shares := v.Param("w").Deref(), v.Param("rho").Deref().Elements()
	alpha := w.Field("alpha").Splat()
	beta := w.Field("beta").Splat()
	gamma := w.Field("gamma").Splat()
	var state carried
	s, q := state.number(w.Field("s")), state.number(w.Field("q"))
	var products [3]v.VecVar
	for k := range products {
		products[k] = state.quad(quad(numbers(w.Field("products")), k))
	}
	eitherWay(w.Field("paired").Int(), func(paired bool) {
		eachStep(func(n v.Int, gap v.Vec, field func(string) v.Vec) {
			rho, drive := shares.At(n).Splat(), field("Drive")
			q.Set(rho.Mul(q.Sub(beta.Mul(gap).Mul(s.Vec))))
			s.Set(rho.Mul(s.Vec).Add(drive))
			seen, x := s.Vec, field("X")
			if paired {
				seen = seen.Sub(drive)
			}
			factors := []v.Vec{gamma.Add(alpha.Mul(seen)).Mul(x).Sub(field("D")), seen.Mul(x), q.Mul(x)}
			all := onlyLane(x, len(factors))
			for k, factor := range factors {
				all = all.Or(onlyLane(factor, k))
			}
			for k, factor := range factors {
				products[k].Set(products[k].Add(factor.Mul(all)))
			}
		})
	})
	state.store()
}

func onlyLane(a v.Vec, kept int) v.Vec {
	return a.And(v.PerLane(v.F64, func(lane int) int64 {
		if lane == kept {
			return -1
		}
		return 0
	}))
}

func fire() {
	c, t := v.Param("c").Deref(), v.Param("t").Deref()
	recoveries, facilitations := v.Param("rhoRec").Deref().Elements(), v.Param("rhoFac").Deref().Elements()
	by := func(name string) v.Vec { return c.Field(name).Elements().Load() }
	one := v.Float64(1)
	rest := c.Field("rest").Splat()
	increment := c.Field("increment").Splat()
	efficacy, kept := c.Field("first").Splat().Div(rest), one.Sub(increment)
	lessRest, lessLogRest := negated(by("byRest")), negated(by("byLogRest"))
	var state carried
	release, resources := state.number(c.Field("release")), state.number(c.Field("resources"))
	dRelease, dResources := state.quad(c.Field("dRelease").Elements()), state.quad(c.Field("dResources").Elements())
	ee := state.number(t.Field("ee"))
	er := state.number(t.Field("er"))
	rr := state.number(t.Field("rr"))
	es, rs := state.quad(t.Field("es").Elements()), state.quad(t.Field("rs").Elements())
	var ss [lanes]v.VecVar
	for k := range ss {
		ss[k] = state.quad(quad(numbers(t.Field("ss")), k))
	}
	add := func(sum v.VecVar, a, b v.Vec) { sum.Set(a.MulAdd(b, sum.Vec)) }
	eachStep(func(n v.Int, gap v.Vec, field func(string) v.Vec) {
		unreleased := one.Sub(release.Vec)
		left := dResources.MulAdd(unreleased, negated(resources.Vec).Mul(dRelease.Vec))
		rho := recoveries.At(n).Splat()
		resources.Set(one.Sub(one.Sub(resources.Mul(unreleased)).Mul(rho)))
		dResources.Set(left.MulAdd(rho, resources.Sub(one).Mul(gap).Mul(by("byRecovery"))))
		rho = facilitations.At(n).Splat()
		release.Set(release.Add(unreleased.Mul(increment)).Sub(rest).Mul(rho).Add(rest))
		raised := dRelease.MulAdd(kept, unreleased.MulAdd(by("byIncrement"), lessRest))
		dRelease.Set(raised.MulAdd(rho, release.Sub(rest).Mul(gap).MulAdd(by("byFacilitation"), by("byRest"))))

		x := field("X")
		r := release.Mul(resources.Vec).Mul(x)
		e := r.MulAdd(efficacy, negated(field("D")))
		add(ee, e, e)
		add(er, e, r)
		add(rr, r, r)
		s := release.MulAdd(lessLogRest, dRelease.Vec).MulAdd(resources.Vec, release.Mul(dResources.Vec)).Mul(x)
		add(es, e, s)
		add(rs, r, s)
		latest := t.Field("latest").Elements()
		latest.Store(s)
		for k, sum := range ss {
			add(sum, latest.At(v.N(k)).Splat(), s)
		}
	})
	state.store()
}
