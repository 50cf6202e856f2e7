package samact

import v "github.com/synaptick/synaptick/tools/vector"

// runTicks has separate code for the first layer, the middle ones and the last, so that in most networks every branch
// on a layer's size or plan always goes the same way.
func runTicks() {
	network := func() v.Place { return v.Param("n").Deref() }
	t := v.Param("from").Int().Var()
	layers := network().Field("layers")
	last := layers.Elements().At(layers.Len().Sub(v.N(1))).Address()
	v.Repeat(func() v.Condition {
		at := network().Field("layers").Elements().Cursor()
		l := layer{at.Place, t.Int, network}
		step := func() { // H comes first, since it can be worked out while the sum waits for its spikes
			l.remember()
			l.integrate()
		}
		step()
		v.If(at.Before(last), func() {
			at.Advance(v.N(1))
			v.While(at.Before(last), func() {
				step()
				at.Advance(v.N(1))
			})
			step()
		})
		gauges := network().Field("gauges")
		v.For(zero, gauges.Len(), v.N(1), func(i v.Int) { widen(gauges.Elements().At(i), zero, v.N(columnLanes)) })

		teacher := scriptAt(network().Field("teaching"), t.Int)
		t.Advance(v.N(1))
		v.If(isSet(network().Field("reads")).Not(), func() {
			x := row(at.Place, "x")
			count(at.Field("x").Len(), 1, func(w v.Int) {
				v.If(x.At(w).Int().Differs(teacher.At(w).Int()), func() {
					v.Result(0).SetInt(t.Int)
					v.Return()
				})
			})
		})
		return t.Less(v.Param("to").Int())
	})
	v.Result(0).SetInt(t.Int)
}

func scriptAt(script v.Place, t v.Int) v.Place {
	return row(script, "spikes").At(t.Mul(script.Field("step").Int())).Cursor().Place
}

func widen(gauge v.Place, from, step v.Int) {
	values, low, high := row(gauge, "values"), row(gauge, "low"), row(gauge, "high")
	v.For(from, gauge.Field("values").Len(), step, func(first v.Int) {
		for _, offset := range offsets(columnLanes) {
			x := values.At(first).At(offset).Load()
			low.At(first).At(offset).Store(x.Min(low.At(first).At(offset).Load()))
			high.At(first).At(offset).Store(x.Max(high.At(first).At(offset).Load()))
		}
	})
}

// layer is a layer in one tick.
type layer struct {
	v.Place
	t       v.Int
	network func() v.Place
}

func (l layer) plan(path ...string) v.Place { return field(l.Field("plan"), path...) }

func (l layer) stride() v.Int { return l.Field("stride").Int() }

func (l layer) decay(floors bool) func(v.Vec) v.Vec {
	t := termOf(func(name string) v.Vec { return field(l.Place, "rules", "decay", name).Splat() }, floors)
	return func(x v.Vec) v.Vec { return x.Sub(t.rounded(x)) }
}

// eachCare describes body for each kind of decay and of value, and runs the one that a part of the plan needs.
func (l layer) eachCare(part string, body func(floors, wide bool)) {
	either(field(l.Place, "rules", "floors"), func(floors bool) {
		either(l.plan(part, "wide"), func(wide bool) { body(floors, wide) })
	})
}

func (l layer) integrate() {
	careful := l.plan("sum", "fit").Int().Or(l.plan("neurons", "fit").Int())
	v.IfElse(careful.Equal(zero), l.integrateFreely, func() {
		l.sumCarefully()
		l.eachCare("neurons", l.fireCarefully)
	})
}

// neurons are a layer's registers, from one neuron on.
type neurons struct {
	potential, margin, residue, theta, count v.Place
	minusP                                   v.Vec
	decay                                    func(v.Vec) v.Vec
	fitU, fitV                               func(exact) v.Vec
}

func (l layer) neurons(first v.Int, floors bool) neurons {
	from := func(name string) v.Place { return row(l.Place, name).At(first) }
	asItIs := func(a exact) v.Vec { return a.low }
	return neurons{
		potential: from("potential"), margin: from("margin"), residue: from("residue"), theta: from("theta"), count: from("count"),
		minusP: field(l.Place, "rules", "minusP").Splat(), decay: l.decay(floors), fitU: asItIs, fitV: asItIs,
	}
}

// fire runs equations 1 to 5 for one vector.
func (n neurons) fire(j v.Int, sum exact) v.Mask {
	u := n.fitU(sum.plus(n.decay(n.residue.At(j).Load())))
	theta := n.theta.At(j).Load()
	fired := u.AtLeast(theta)
	n.potential.At(j).Store(u)
	n.margin.At(j).Store(u.Sub(theta))
	n.residue.At(j).Store(n.fitV(exactly(u, sum.wide).plus(n.minusP.Where(fired))))
	n.count.At(j).Store(n.count.At(j).Load().Sub(fired.MinusOnes()))
	return fired
}

// pass stores a word of X, and gives the layer above its input.
func (l layer) pass(index, spikes v.Int) {
	x, passed := row(l.Place, "x").At(index), row(l.Place, "passed").At(index)
	v.IfElse(isSet(field(l.Place, "rules", "delayed")), func() { passed.SetInt(x.Int()) }, func() { passed.SetInt(spikes) })
	x.SetInt(spikes)
}

// integrateFreely is for a layer in which nothing is clipped or rounded. S goes from its registers straight into U.
func (l layer) integrateFreely() {
	eachChunk(l.stride(), func(lanes int, first, stride v.Int) {
		sums := l.addRows(lanes, first, stride)
		n := l.neurons(first, true)
		var spikes v.Int
		for k, offset := range offsets(lanes) {
			spikes = n.fire(offset, exactly(sums[k].Vec, false)).Bits().ShiftLeft(offset).Or(spikes)
		}
		index := zero
		if lanes == wordLanes {
			index = first.ShiftRight(v.N(6))
		}
		l.pass(index, spikes)
		low := row(l.Place, "sum", "low").At(first) // runKernels has cleared the carries
		for k, offset := range offsets(lanes) {
			low.At(offset).Store(sums[k].Vec)
		}
	})
}

func (l layer) fireCarefully(floors, wide bool) {
	potential, residue := clipperOf(l.Place, "u"), clipperOf(l.Place, "v")
	n := l.neurons(zero, floors)
	n.fitU, n.fitV = potential.fit, residue.fit
	sums := longsOf(l.Field("sum"))
	packBits(l.stride(), func(j v.Int) v.Mask { return n.fire(j, sums.at(j).load(wide)) }, l.pass)
	potential.finish()
	residue.finish()
}

func (l layer) remember() {
	v.If(isSet(l.network().Field("reads")).Not(), func() {
		v.IfElse(isSet(l.plan("history", "fit")).Not(), l.rememberFreely, func() { l.eachCare("history", l.rememberCarefully) })
	})
}

// stepHistory runs equation 9, and stores what fit makes of each vector.
func (l layer) stepHistory(floors, wide bool, fit func(h exact, size v.Place) v.Vec) {
	bank := l.Field("remembered").Deref()
	in := scriptAt(bank.Field("script"), l.t)
	history, sizes := row(bank, "h"), row(bank, "size")
	decay, one := l.decay(floors), field(l.Place, "rules", "one").Splat()
	count(bank.Field("h").Len(), columnLanes, func(first v.Int) {
		spikes := in.Past(first.ShiftRight(v.N(3)))
		for k, offset := range offsets(columnLanes) {
			h := history.At(first).At(offset)
			added := one.Where(spikes.Past(v.N(k)).LoadMask(v.I32))
			h.Store(fit(exactly(decay(h.Load()), wide).plus(added), sizes.At(first).At(offset)))
		}
	})
}

func (l layer) rememberFreely() {
	l.stepHistory(true, false, func(h exact, _ v.Place) v.Vec { return h.low })
}

func (l layer) rememberCarefully(floors, wide bool) {
	c := clipperOf(l.Place, "h")
	l.stepHistory(floors, wide, func(h exact, size v.Place) v.Vec { return c.fitShared(h, size.Load()) })
	c.finish()
}
