package leabra

import v "github.com/synaptick/synaptick/tools/vector"

func excite() {
	c := loadSettings()
	s := overUnits("Ge", "Raw", "Drive", "Live", "BiasInput", "Hold")
	rate := c.get("Rate")
	step := func() v.Vec {
		ge := toward(s.load("Ge"), s.load("Raw").Add(s.load("Drive")), rate).Mul(s.load("Live"))
		s.store("Ge", ge)
		return ge
	}
	v.IfElse(c.Field("Ranked").Int().Equal(v.N(0)), func() { s.each(func() { step() }) }, func() {
		slope, offset := c.get("Slope"), c.get("Offset")
		s.each(func() { s.store("Hold", slope.Mul(step().Sub(s.load("BiasInput"))).Add(offset)) })
	})
}

func addSynaptic() {
	s := overUnits("Gs", "RawI", "Gi")
	rate, flush := v.Param("rate").Splat(), flusher()
	s.each(func() { s.store("Gi", s.follow("Gs", s.load("RawI"), rate, flush).Add(s.load("Gi"))) })
}

func membrane() {
	c := loadSettings()
	s := overUnits("Vm", "Current", "Ge", "Gi", "Ga", "Noise")
	rate, ceiling := c.get("Rate"), c.get("Ceiling")
	ge, gi := c.get("Ge"), c.get("Gi")
	leak, ga := c.get("Gl"), c.get("Ga")
	ee, ei := c.get("Ee"), c.get("Ei")
	el := c.get("El")
	share, one := number(1/1.5), number(1)
	flush := flusher()
	highest := newLargest()
	s.each(func() {
		vm := s.load("Vm")
		e := ge.Mul(s.load("Ge"))
		i := gi.Mul(s.load("Gi"))
		a := ga.Mul(s.load("Ga"))
		load := e.Add(leak).Add(i).Add(a).Mul(rate)
		highest.add(load)
		current := e.Mul(ee.Sub(vm)).Add(leak.Mul(el.Sub(vm))).Add(i.Mul(ei.Sub(vm))).Sub(a.Mul(vm))
		s.store("Current", current)
		dt := rate.Div(above(load.Mul(share), one))
		s.store("Vm", below(flush(vm.Add(dt.Mul(current)).Add(s.load("Noise"))), ceiling))
	})
	v.Result(0).SetInt(highest.result())
}

func nxx1() {
	c := loadSettings()
	s := overUnits("Y", "Vm", "Live")
	table := c.Field("Table").Elements().Cursor()
	theta, gain := c.get("Theta"), c.get("Gain")
	low, steps := number(-0.03), number(1000)
	zero, one := number(0), number(1)
	end := number(230)
	largest := newLargest()
	s.each(func() {
		x := s.load("Vm").Sub(theta)
		place := x.Sub(low).Mul(steps)
		within := below(above(place, zero), end)
		index := within.Truncate()
		before, after := table.GatherPairs(index)
		smooth := toward(before, after, within.Sub(index.Float()))
		gx := gain.Mul(x)
		y := place.Greater(end).Choose(gx.Div(gx.Add(one)), smooth).Where(place.Greater(zero)).Mul(s.load("Live"))
		largest.add(y.Sub(s.load("Y")).Abs())
		s.store("Y", y)
	})
	v.Result(0).SetInt(largest.result())
}

func fire() {
	s := overUnits("Live", "Y", "Vm", "Spike", "Rate")
	theta, flush := v.Param("theta").Splat(), flusher()
	zero, one := number(0), number(1)
	decay, rate := number(0.05), number(0.02)
	ten := number(10)
	spikes := newRunning(v.Zero(v.I32), v.Vec.Add)
	s.each(func() {
		vm, live := s.load("Vm"), s.load("Live")
		fires := vm.Greater(theta).And(live.Greater(zero))
		spikes.add(fires.MinusOnes())
		s.store("Spike", one.Where(fires))
		s.store("Vm", vm.Unless(fires))
		s.store("Rate", below(flush(toward(s.load("Rate"), ten.Where(fires), rate)), one))
		s.store("Y", fires.Choose(one, flush(toward(s.load("Y"), zero, decay)).Mul(live)))
	})
	v.Result(0).SetInt(v.N(0).Sub(spikes.result()))
}

func accommodate() {
	s := overUnits("Y", "Fatigue", "Gate", "Ga")
	rate, flush := v.Param("rate").Splat(), flusher()
	opens, closes := number(0.5), number(0.1)
	one, gateRate := number(1), number(0.1)
	s.each(func() {
		fatigue := s.follow("Fatigue", s.load("Y"), rate, flush)
		gate := fatigue.Greater(opens).Choose(one, s.load("Gate").Unless(fatigue.Less(closes)))
		s.store("Gate", gate)
		s.follow("Ga", gate, gateRate, flush)
	})
}
