package samact

import v "github.com/synaptick/synaptick/tools/vector"

// This file describes the equations of a layer's neurons and of its history, wherever those are kept.

// layer is a layer in one tick.
type layer struct {
	v.Place
	in inputs
}

func (l layer) summed() v.Place { return l.Field("summed").Deref() }

func (l layer) remembered() v.Place { return l.Field("remembered").Deref() }

func (l layer) plan(path ...string) v.Place { return field(l.Field("plan"), path...) }

func (l layer) rule(name string) v.Vec { return field(l.Place, "rules", name).Splat() }

// isFree holds if nothing is clipped or rounded on the way from the weights to V.
func (l layer) isFree() v.Condition {
	return l.plan("sum", "fit").Int().Or(l.plan("potential", "fit").Int()).Equal(zero)
}

// care is the precautions that U needs, besides its fit.
type care struct{ floors, wide bool }

// eachCare describes body for each kind of decay and of value, and runs the one that the plan needs.
func (l layer) eachCare(body func(care)) {
	either(l.floors(), func(floors bool) {
		either(l.plan("potential", "wide"), func(wide bool) { body(care{floors, wide}) })
	})
}

func (l layer) floors() v.Place { return field(l.Place, "rules", "floors") }

func (l layer) decay(floors bool) func(v.Vec) v.Vec {
	t := termOf(func(name string) v.Vec { return field(l.Place, "rules", "decay", name).Splat() }, floors)
	return func(x v.Vec) v.Vec { return x.Sub(t.rounded(x)) }
}

// neurons is a vector of neurons, in registers.
type neurons struct {
	potential, residue, count v.VecVar
	theta                     v.Vec
}

// neuronRows is where a layer keeps its neurons.
type neuronRows struct{ potential, margin, residue, theta, count v.Place }

func (l layer) rowsFrom(first v.Int) neuronRows {
	from := func(name string) v.Place { return row(l.Place, name).At(first) }
	return neuronRows{from("potential"), from("margin"), from("residue"), from("theta"), from("count")}
}

func (r neuronRows) load(j v.Int) neurons {
	return neurons{r.potential.At(j).Load().Var(), r.residue.At(j).Load().Var(), r.count.At(j).Load().Var(), r.theta.At(j).Load()}
}

func (r neuronRows) store(j v.Int, n neurons) {
	r.potential.At(j).Store(n.potential.Vec)
	r.margin.At(j).Store(n.potential.Sub(n.theta))
	r.residue.At(j).Store(n.residue.Vec)
	r.count.At(j).Store(n.count.Vec)
}

// fire runs equations 1 to 5 for one vector.
type fire func(n neurons, sum exact) (fired v.Mask)

func (l layer) fireFreely() fire {
	decay, p := l.decay(true), l.rule("p")
	return func(n neurons, sum exact) v.Mask {
		n.potential.Set(sum.low.Add(decay(n.residue.Vec)))
		fired := n.potential.AtLeast(n.theta)
		n.residue.Set(n.potential.SubWhere(fired, p))
		n.count.Set(n.count.Tally(fired))
		return fired
	}
}

func (l layer) fireCarefully(c care, ofU, ofV overflows) fire {
	decay, p, potential := l.decay(c.floors), l.rule("p"), ofU.clipper()
	return func(n neurons, sum exact) v.Mask {
		n.potential.Set(potential.fit(sum.plus(decay(n.residue.Vec))))
		fired := n.potential.AtLeast(n.theta)
		n.count.Set(n.count.Tally(fired))
		n.residue.Set(n.potential.SubWhere(fired, p))
		v.If(isSet(l.plan("residue")), func() {
			n.residue.Set(ofV.clipper().fit(exactly(n.potential.Vec, c.wide).plus(number(0).Sub(p).Where(fired))))
		})
		return fired
	}
}

// remember runs equation 9 for one vector, whose rows each stand for size inputs.
type remember func(h v.Vec, spikes v.Mask, size v.Vec) v.Vec

// eachHistory describes body for each form of equation 9, and runs the one that the plan needs.
func (l layer) eachHistory(body func(remember)) {
	either(l.floors(), func(floors bool) {
		decay, one := l.decay(floors), l.rule("one")
		v.IfElse(isSet(l.plan("history")), func() {
			history := clipperOf(l.Place, "h")
			raise := history.raiser(one)
			body(func(h v.Vec, spikes v.Mask, size v.Vec) v.Vec { return raise(decay(h), spikes, size) })
			history.finishOver()
		}, func() {
			body(func(h v.Vec, spikes v.Mask, _ v.Vec) v.Vec { return decay(h).Add(one.Where(spikes)) })
		})
	})
}
