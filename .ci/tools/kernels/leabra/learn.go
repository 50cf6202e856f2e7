package leabra

import v "github.com/synaptick/synaptick/tools/vector"

// learning is a sweep over one sender's links.
type learning struct {
	*sweep
	zero, one v.Vec
	flush     func(v.Vec) v.Vec
}

func overLinks(names ...string) learning {
	return learning{over(names...), number(0), number(1), flusher()}
}

func (s learning) softBound(change, w v.Vec) v.Vec {
	return change.Mul(change.Greater(s.zero).Choose(s.one.Sub(w), w))
}

func (s learning) move(learns v.Mask, w, change v.Vec) {
	s.store("w", learns.Choose(below(s.flush(w.Add(change)), s.one), w))
}

// enhance derives the effective weights of the links that have learned.
func (s learning) enhance(c settings, learned func() v.Mask) {
	contrast := settings{c.Field("Contrast")}
	offset, gain := contrast.get("Offset"), contrast.Field("Gain").Int()
	faint := number(1e-5)
	with := func(powers func(x, y v.Vec) (v.Vec, v.Vec)) func() {
		return func() {
			s.each(func() {
				w := s.load("w")
				rest := offset.Mul(s.one.Sub(w))
				up, down := powers(w.Where(w.Greater(faint)), rest.Where(rest.Greater(faint)))
				s.store("effective", learned().Choose(up.Div(up.Add(down)), s.load("effective")))
			})
		}
	}
	sixth := func(x v.Vec) v.Vec {
		cube := x.Mul(x).Mul(x)
		return cube.Mul(cube)
	}
	usual := func(x, y v.Vec) (v.Vec, v.Vec) { return sixth(x), sixth(y) }
	other := func(x, y v.Vec) (v.Vec, v.Vec) {
		up, down := x.Var(), y.Var()
		v.For(v.N(1), gain, v.N(1), func(v.Int) {
			up.Set(up.Mul(x))
			down.Set(down.Mul(y))
		})
		return up.Vec, down.Vec
	}
	v.IfElse(gain.Equal(v.N(6)), with(usual), with(other))
}

func chl() {
	c := loadSettings()
	s := overLinks("w", "effective", "minus", "plus")
	silent := number(0.01)
	learns := func() v.Mask { return s.load("minus").Greater(silent).Or(s.load("plus").Greater(silent)) }
	senderMinus, senderPlus := c.get("Minus"), c.get("Plus")
	rate, hebbShare := c.get("Rate"), c.get("Hebb")
	goal := c.get("Correction").Mul(senderPlus)
	errorShare := s.one.Sub(hebbShare)
	s.each(func() {
		w, plus := s.load("w"), s.load("plus")
		hebb := plus.Mul(goal.Sub(w))
		e := senderPlus.Mul(plus).Sub(senderMinus.Mul(s.load("minus")))
		s.move(learns(), w, rate.Mul(hebbShare.Mul(hebb).Add(errorShare.Mul(s.softBound(e, w)))))
	})
	s.enhance(c, learns)
}

// xcal works in passes, for the same reason as rate. Each fetches a part of the next row to learn.
func xcal() {
	c := loadSettings()
	s := overLinks("w", "effective", "moment", "mix", "m", "long", "share", "scratch")
	largest := newLargest()
	fetching := func(row string) func() {
		next := s.rows[row].At(c.Field("Ahead").Int()).Cursor()
		return func() { next.At(s.index).Prefetch() }
	}

	fetch := fetching("moment")
	floor := c.get("Norm").Max(c.get("Floor"))
	mix, m := c.get("Mix"), c.get("M")
	momentum := c.get("Momentum")
	tenth := number(0.1)
	least := number(tiny)
	s.each(func() {
		fetch()
		u := mix.Mul(s.load("mix"))
		dip := u.Mul(number(-9))
		check := func(threshold v.Vec) v.Vec { return u.Greater(threshold.Mul(tenth)).Choose(u.Sub(threshold), dip) }
		d := check(m.Mul(s.load("m"))).Add(s.load("share").Mul(check(s.load("long")))).Unless(u.Less(number(0.0001)))
		size := d.Abs()
		largest.add(size)
		s.store("scratch", above(size, floor))
		moment := momentum.Mul(s.load("moment")).Add(d)
		s.store("moment", moment.Where(moment.Abs().Greater(least)))
	})

	fetch = fetching("w")
	rate, ceiling := c.get("Rate"), c.get("Ceiling")
	moving := func() v.Mask { return s.load("moment").Abs().Greater(s.zero) }
	s.each(func() {
		fetch()
		w := s.load("w")
		s.move(moving(), w, s.softBound(rate.Mul(s.load("moment")).Div(below(s.load("scratch"), ceiling)), w))
	})

	fetch = fetching("effective")
	s.enhance(c, func() v.Mask {
		fetch()
		return moving()
	})
	v.Result(0).SetInt(largest.result())
}
