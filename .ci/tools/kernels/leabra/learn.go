package leabra

import v "github.com/synaptick/synaptick/tools/vector"

func softBound(change, w v.Vec) v.Vec {
	return change.Mul(change.Greater(number(0)).Choose(number(1).Sub(w), w))
}

func move(s *sweep, learns v.Mask, w, change v.Vec) {
	s.store("w", learns.Choose(flush(w.Add(change)).Min(number(1)), w))
}

// enhance derives the effective weights of the links that have learned.
func enhance(c settings, s *sweep, learned func() v.Mask) {
	offset := settings{c.Field("Contrast")}.get("Offset")
	faint := number(1e-5)
	one := number(1)
	sixth := func(x v.Vec) v.Vec {
		x = x.Where(x.Greater(faint))
		cube := x.Mul(x).Mul(x)
		return cube.Mul(cube)
	}
	s.each(func() {
		w := s.load("w")
		up, down := sixth(w), sixth(offset.Mul(one.Sub(w)))
		s.store("effective", learned().Choose(up.Div(up.Add(down)), s.load("effective")))
	})
}

func chl() {
	c := loadSettings()
	s := over("w", "effective", "minus", "plus")
	learns := func() v.Mask { return s.load("minus").Max(s.load("plus")).Greater(number(0.01)) }
	goal := c.get("Correction").Mul(c.get("Plus"))
	errorShare := number(1).Sub(c.get("Hebb"))
	s.each(func() {
		w := s.load("w")
		minus := s.load("minus")
		plus := s.load("plus")
		hebb := plus.Mul(goal.Sub(w))
		e := c.get("Plus").Mul(plus).Sub(c.get("Minus").Mul(minus))
		change := c.get("Rate").Mul(c.get("Hebb").Mul(hebb).Add(errorShare.Mul(softBound(e, w))))
		move(s, learns(), w, change)
	})
	enhance(c, s, learns)
}

// xcal works in passes, for the same reason as rate. Each fetches a part of the next row to learn.
func xcal() {
	c := loadSettings()
	s := over("w", "effective", "moment", "mix", "m", "long", "share", "scratch")
	largest := number(0).Var()
	fetching := func(row string) func() {
		next := s.rows[row].At(c.Field("Ahead").Int()).Cursor()
		return func() { next.At(s.index).Prefetch() }
	}

	fetch := fetching("moment")
	floor := c.get("Norm").Max(c.get("Floor"))
	mix := c.get("Mix")
	m := c.get("M")
	tenth := number(0.1)
	least := number(tiny)
	s.each(func() {
		fetch()
		u := mix.Mul(s.load("mix"))
		dip := u.Mul(number(-9))
		check := func(threshold v.Vec) v.Vec { return u.Greater(threshold.Mul(tenth)).Choose(u.Sub(threshold), dip) }
		d := check(m.Mul(s.load("m"))).Add(s.load("share").Mul(check(s.load("long")))).Unless(u.Less(number(0.0001)))
		size := d.Abs()
		keepLargest(largest, size)
		s.store("scratch", size.Max(floor))
		moment := c.get("Momentum").Mul(s.load("moment")).Add(d)
		s.store("moment", moment.Where(moment.Abs().Greater(least)))
	})

	fetch = fetching("w")
	rate, ceiling := c.get("Rate"), c.get("Ceiling")
	moving := func() v.Mask { return s.load("moment").Equal(number(0)).Not() }
	s.each(func() {
		fetch()
		w := s.load("w")
		move(s, moving(), w, softBound(rate.Mul(s.load("moment")).Div(s.load("scratch").Min(ceiling)), w))
	})

	fetch = fetching("effective")
	enhance(c, s, func() v.Mask {
		fetch()
		return moving()
	})
	returnLargest(largest)
}
