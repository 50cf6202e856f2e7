package leabra

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// mostOperands is how many terms of a long sum are listed.
const mostOperands = 8

func (e *explainer) ext() float32 {
	pattern := e.before.train.pattern(e.layerIndex, e.begun.row)
	if len(pattern) == 0 {
		e.Equation = "ext = 0: a hidden layer has no pattern"
		return 0
	}
	e.Equation = fmt.Sprintf("ext = this unit's value in pattern %d, %q", e.begun.row, e.before.train.names[e.begun.row])
	return pattern[e.j]
}

func (e *explainer) noise() float32 {
	e.Equation = "noise = the parameter noise × a standard normal draw, in a layer that is free"
	e.Show("the parameter is %v, and the draw gave %v", e.before.noise, e.start.noise[e.j])
	return e.start.noise[e.j]
}

func (e *explainer) sent() float32 {
	y, old := e.carriedOwn("y", e.start.y), e.start.sent[e.j]
	if !e.before.resend {
		e.carriedOwn("sent", e.start.sent)
	}
	gate := &e.before.sending
	e.Equation = "sent = 0 if y ≤ send_threshold; y if |y - sent| > send_delta; else unchanged"
	e.Show("y = %v against %v; |y - sent| = %v against %v", y, gate.Threshold, kernel.Abs(y-old), gate.Delta)
	return gate.Next(y, old)
}

func (e *explainer) raw() float32 { return e.received("raw", e.start.raw, false) }

func (e *explainer) rawI() float32 { return e.received("raw_i", e.start.rawI, true) }

func (e *explainer) gs() float32 {
	gs, raw := e.carriedOwn("gs", e.start.gs), e.fresh("raw_i", e.now.rawI)
	rate := e.now.unit.dtNet
	return e.Conclude("gs += dt_net·(raw_i - gs)", kernel.Follow(gs, raw, rate), "%v + %v·(%v - %v)", gs, rate, raw, gs)
}

// received explains the sum over the excitatory projections, or over the inhibitory ones.
func (e *explainer) received(name string, row []float32, inhibitory bool) float32 {
	type term struct {
		links *projection
		i     int
		size  float32
	}
	var terms []term
	raw := row[e.j]
	if e.before.resend && !e.reset {
		e.Show("an edit has made every sender send afresh, onto " + name + " = 0")
	} else {
		e.carriedOwn(name, row)
	}
	first := raw
	for _, p := range e.start.in {
		if p.inhibits() != inhibitory {
			continue
		}
		senders := 0
		inflow := float32(0)
		total := float32(0)
		for i, sent := range e.after.layers[p.sender].sent[:p.from.n] {
			weight := p.effective[p.at(e.j, i)]
			if change := sent - p.from.sent[i]; change != 0 {
				inflow = kernel.Receive(inflow, weight, change, p.scale)
				senders = senders + 1
			}
			if size := p.scale * weight * sent; size != 0 {
				terms, total = append(terms, term{p, i, size}), total+size
			}
		}
		raw += inflow
		e.Show("from %s, scale %v: %d senders changed, adding %v; it now gives %v", p.from.name, p.scale, senders, inflow, total)
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.size, a.size) })
	for _, t := range terms[:min(len(terms), mostOperands/2)] {
		e.Read(t.links.from.ref("sent", t.i), e.after.layers[t.links.sender].sent[t.i])
		e.ReadEarlier(t.links.ref("W", e.j, t.i), t.links.effective[t.links.at(e.j, t.i)])
	}
	return e.Conclude(name+" += Σ scale·W·(change in sent); the operands are the strongest senders", raw, "%v + %v", first, raw-first)
}

// biasInput returns b/N.
func (e *explainer) biasInput() float32 { return e.earlier("bias", e.old.bias) / e.start.fanIn() }

func (e *explainer) ge() float32 {
	ge := e.carriedOwn("ge", e.start.ge)
	raw := e.fresh("raw", e.now.raw)
	var drive float32
	symbols := "raw"
	numbers := "%v"
	values := []any{ge, e.now.unit.dtNet, raw}
	if e.before.variant == classic {
		drive = e.biasInput()
		symbols = symbols + " + bias/N"
		numbers = numbers + " + %v/%v"
		values = append(values, e.old.bias[e.j], e.start.fanIn())
	}
	if gain := e.begun.softGain(e.start); gain != 0 {
		drive += float32(gain * e.fresh("ext", e.now.ext))
		symbols = symbols + " + soft_gain·ext"
		numbers = numbers + " + %v·%v"
		values = append(values, gain, e.now.ext[e.j])
	}
	if injected := e.begun.injected(e.start, e.begun.cycle); injected != 0 {
		drive += injected
		symbols += " + inject"
		numbers += " + %v"
		values = append(values, injected)
	}
	return e.Conclude("ge += dt_net·("+symbols+" - ge)", kernel.Toward(ge, raw+drive, e.now.unit.dtNet),
		"%v + %v·("+numbers+" - %v)", append(values, ge)...)
}

func (e *explainer) hold() float32 {
	c, theta := &e.now.unit.membrane, e.now.unit.theta
	ge, bias := e.fresh("ge", e.now.ge), e.biasInput()
	return e.Conclude("t = ((ge - bias/N)·gbar_e·(Ee-θ) + gbar_l·(El-θ)) / (θ-Ei)", e.now.unit.excitation.Holding(ge-bias),
		"((%v - %v)·%v·%v + %v·%v) / %v", ge, bias, c.Ge, c.Ee-theta, c.Gl, c.El-theta, theta-c.Ei)
}

// rankPool works kWTA's bounds out, and lists the units from rank first on as operands.
func (e *explainer) rankPool(first func(k int) int) (k int, upper, lower float32) {
	t, k := e.now.pool(e.now.hold, e.j), e.start.winners(e.j)
	ranking := make([]int32, len(t))
	for j := range ranking {
		ranking[j] = int32(j)
	}
	slices.SortStableFunc(ranking, func(a, b int32) int { return cmp.Compare(t[b], t[a]) })
	shown := 1
	if e.start.averages() {
		shown = min(mostOperands, k, len(t)-k)
	}
	for _, j := range ranking[first(k):][:shown] {
		e.Read(e.now.ref("t", e.j*len(t)+int(j)), t[j])
	}
	afresh := kernel.NewKWTA(1, len(t))
	upper, lower = afresh.Bracket(0, t, k, e.start.averages())
	return k, upper, lower
}

func (e *explainer) upper() float32 {
	if e.start.averages() {
		k, upper, _ := e.rankPool(func(int) int { return 0 })
		return e.Conclude("hi = the mean of the k largest t", upper, "%v / %v", upper*float32(k), float32(k))
	}
	k, upper, _ := e.rankPool(func(k int) int { return k - 1 })
	return e.Conclude("hi = the kth largest t", upper, "t at rank %v", float32(k))
}

func (e *explainer) lower() float32 {
	k, _, lower := e.rankPool(func(k int) int { return k })
	if e.start.averages() {
		lower, rest := e.now.livingRest(e.j, k, lower)
		return e.Conclude("lo = the mean of all but the k largest t", lower, "%v / %v", lower*rest, rest)
	}
	return e.Conclude("lo = the (k+1)th largest t", lower, "t at rank %v", float32(k+1))
}

func (e *explainer) gi() float32 {
	l, g := e.now, e.j
	if e.before.variant == modern {
		_, ge := l.poolMeans(g)
		fb := e.Read(l.poolRef("fb", g), l.fb[g])
		return e.Conclude("gi = inhibition·(max(0, mean ge - 0.1) + fb)", fffb(l.inhibition, ge, fb),
			"%v·(max(0, %v - 0.1) + %v)", l.inhibition, ge, fb)
	}
	upper := e.Read(l.poolRef("hi", g), l.upper[g])
	lower := e.Read(l.poolRef("lo", g), l.lower[g])
	return e.Conclude("gi = max(0, lo + q·(hi - lo))", kwtaLine(upper, lower, l.point()),
		"max(0, %v + %v·(%v - %v))", lower, l.point(), upper, lower)
}

func (e *explainer) fb() float32 {
	fb := e.carried(e.now.poolRef("fb", e.j), e.start.fb[e.j])
	y, _ := e.start.poolMeans(e.j)
	return e.Conclude("fb += fb_rate·(fb_gain·the last cycle's mean y - fb)", e.now.nextFeedback(fb, y),
		"%v + %v·(%v·%v - %v)", fb, e.now.unit.fbRate, e.now.unit.fbGain, y, fb)
}

func (e *explainer) unitGi() float32 {
	gi := e.Read(e.now.poolRef("gi", e.poolOfUnit), e.now.gi[e.poolOfUnit])
	if !e.now.inhibited {
		return gi
	}
	gs := e.fresh("gs", e.now.gs)
	e.Show("with the inhibitory projections' gs, gi = %v + %v = %v", gi, gs, gi+gs)
	return gi + gs
}

func (e *explainer) current() float32 {
	c := &e.now.unit.membrane
	vm := e.carriedOwn("Vm", e.start.vm)
	ge := e.fresh("ge", e.now.ge)
	gi := e.unitGi()
	ga := e.start.ga[e.j]
	symbols := "I = ge·gbar_e·(Ee-Vm) + gbar_l·(El-Vm) + gi·gbar_i·(Ei-Vm)"
	numbers := "%v·%v + %v·%v + %v·%v"
	values := []any{ge * c.Ge, c.Ee - vm, c.Gl, c.El - vm, gi * c.Gi, c.Ei - vm}
	if e.before.accommodation {
		symbols = symbols + " - ga·fatigue_gain·Vm"
		numbers = numbers + " - %v·%v"
		values = append(values, e.earlier("ga", e.old.ga)*c.Ga, vm)
	}
	current, _ := c.Current(vm, ge, gi, ga)
	return e.Conclude(symbols, current, numbers, values...)
}

// potential returns Vm before any spike resets it.
func (e *explainer) potential() float32 {
	c := &e.now.unit.membrane
	vm := e.carriedOwn("Vm", e.start.vm)
	current := e.fresh("I", e.now.current)
	_, load := c.Current(vm, e.now.ge[e.j], e.now.gi[e.poolOfUnit]+e.now.gs[e.j], e.start.ga[e.j])
	if load > kernel.MaxLoad {
		e.Show("dt_vm times the total conductance is %v, so the step is shortened from %v to %v", load, c.Rate, c.Dt(load))
	}
	symbols := "Vm + dt_vm·I"
	numbers := "%v + %v·%v"
	values := []any{vm, c.Dt(load), current}
	if e.before.noise > 0 {
		symbols = symbols + " + noise"
		numbers = numbers + " + %v"
		values = append(values, e.fresh("noise", e.now.noise))
	}
	next := c.Next(vm, current, load, e.now.noise[e.j])
	return e.Conclude(fmt.Sprintf("Vm = clip(%s, 0, %g)", symbols, c.Ceiling), next, "clip("+numbers+")", values...)
}

func (e *explainer) vm() float32 {
	vm := e.potential()
	if e.before.output == spikes && vm > e.now.unit.theta && e.now.live[e.j] > 0 {
		e.Show("that is above θ = %v, so the unit fires and Vm = 0", e.now.unit.theta)
		return 0
	}
	return vm
}

func (e *explainer) spike() float32 {
	vm := e.potential()
	return e.Conclude("spike = 1 if Vm + dt_vm·I > θ, else 0", float32(flag(vm > e.now.unit.theta)), "[%v > %v]", vm, e.now.unit.theta)
}

func (e *explainer) clampedTo(name string) float32 {
	ext := e.fresh("ext", e.now.ext)
	return e.Conclude(name+" = min(ext, ceiling): the layer is clamped", min(ext, e.before.ceiling), "min(%v, %v)", ext, e.before.ceiling)
}

func (e *explainer) rate() float32 {
	if e.begun.clamped(e.start) {
		return whenAlive(func(e *explainer) float32 { return e.clampedTo("rate") })(e)
	}
	rate := e.carriedOwn("rate", e.start.rate)
	spike := e.fresh("spike", e.now.spike)
	return e.Conclude("rate = min(1, rate + 0.02·(10·spike - rate))", kernel.SpikeRate(rate, spike),
		"min(1, %v + 0.02·(10·%v - %v))", rate, spike, rate)
}

func (e *explainer) y() float32 {
	m, u := e.before, &e.now.unit
	switch clamped := e.begun.clamped(e.start); {
	case clamped && m.output == spikes:
		rate := e.fresh("rate", e.now.rate)
		return e.Conclude("y = 0.4·rate: the layer is clamped", clampedTrace*rate, "0.4·%v", rate)
	case clamped:
		return e.clampedTo("y")
	case m.output == spikes:
		const equation = "y = 1 on a spike, else 0.95·y"
		if e.fresh("spike", e.now.spike) > 0 {
			return e.Conclude(equation, 1, "the unit fired, so y")
		}
		y := e.carriedOwn("y", e.start.y)
		return e.Conclude(equation, kernel.SpikeTrace(y), "0.95·%v", y)
	case m.variant == classic:
		vm := e.fresh("Vm", e.now.vm)
		return e.Conclude("y = nxx1(Vm - θ), which is γx/(γx+1) smoothed", u.nxx1.At(vm), "nxx1(%v - %v)", vm, u.theta)
	}
	y := e.carriedOwn("y", e.start.y)
	vm := e.fresh("Vm", e.now.vm)
	ge := e.fresh("ge", e.now.ge)
	gi := e.unitGi()
	x := u.activation.Excess(y, vm, ge, gi)
	if y < kernel.Quiet && vm <= u.theta {
		e.Show("the unit is quiet, so x = Vm - θ = %v - %v = %v", vm, u.theta, x)
	} else {
		e.Show("x = ge - (gi·(θ-Ei) + gbar_l·(θ-El)) / (Ee-θ) = %v - %v = %v", ge*m.ge, ge*m.ge-x, x)
	}
	return e.Conclude("y += dt_vm·(F(x) - y)", u.activation.Next(y, x), "%v + %v·(%v - %v)", y, m.dtVm, u.activation.F(x), y)
}

func (e *explainer) phaseEnd() float32 {
	_, phase := splitName(e.element.Name)
	name := "y"
	if e.before.output == spikes {
		name = "rate"
	}
	e.Equation = fmt.Sprintf("%s = %s at the end of the phase", phase, name)
	return e.fresh(name, e.after.activity(e.now))
}

// follows explains an average that moves toward another of the unit's variables.
func (e *explainer) follows(own []float32, leader string, leading []float32, rate float32) float32 {
	_, name := splitName(e.element.Name)
	old, goal := e.earlier(name, own), e.fresh(leader, leading)
	return e.Conclude(fmt.Sprintf("%s += %g·(%s - %s)", name, rate, leader, name), kernel.Follow(old, goal, rate),
		"%v + %v·(%v - %v)", old, rate, goal, old)
}

func (e *explainer) superShort() float32 { return e.follows(e.old.ss, "y", e.now.y, kernel.ShortRate) }
func (e *explainer) short() float32      { return e.follows(e.old.s, "ss", e.now.ss, kernel.ShortRate) }
func (e *explainer) medium() float32     { return e.follows(e.old.m, "s", e.now.s, kernel.MediumRate) }
func (e *explainer) ga() float32         { return e.follows(e.old.ga, "gate", e.now.gate, kernel.GateRate) }

func (e *explainer) fatigue() float32 {
	return e.follows(e.old.fatigue, "y", e.now.y, e.before.fatigueRate)
}

func (e *explainer) gate() float32 {
	gate := e.earlier("gate", e.old.gate)
	fatigue := e.fresh("fatigue", e.now.fatigue)
	return e.Conclude("gate = 1 if fatigue > 0.5; 0 if fatigue < 0.1; else unchanged", kernel.FatigueGate(gate, fatigue),
		"with fatigue at %v, gate", fatigue)
}

// whenRanked explains a part of kWTA.
func whenRanked(explain func(*explainer) float32) func(*explainer) float32 {
	return func(e *explainer) float32 {
		if e.now.kwta != noKWTA {
			return explain(e)
		}
		e.Equation = "0, because the layer has no kWTA"
		return 0
	}
}
