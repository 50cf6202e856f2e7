package samact

import v "github.com/synaptick/synaptick/tools/vector"

// This file describes the equations of a layer's neurons and of its history, wherever those are kept.

// layer is a layer in one tick.
type layer struct {
	v.Place
	t  v.Int
	in inputs
}

func layerAt(at v.Place, t v.Int) layer {
	l := layer{Place: at, t: t}
	l.in = scripted{l.summed, t}
	return l
}

func (l layer) summed() v.Place { return l.Field("summed").Deref() }

func (l layer) plan(path ...string) v.Place { return field(l.Field("plan"), path...) }

func (l layer) rule(name string) v.Vec { return field(l.Place, "rules", name).Splat() }

// isFree holds if nothing is clipped or rounded on the way from the weights to V.
func (l layer) isFree() v.Condition {
	return l.plan("sum", "fit").Int().Or(l.plan("neurons", "fit").Int()).Equal(zero)
}

// care is the precautions that some code takes. The zero value takes none.
type care struct{ fit, rounds, wide bool }

// eachCare describes body for each kind of decay and of value, and runs the one that a part of the plan needs.
func (l layer) eachCare(part string, body func(care)) {
	either(field(l.Place, "rules", "floors"), func(floors bool) {
		either(l.plan(part, "wide"), func(wide bool) { body(care{true, !floors, wide}) })
	})
}

func (l layer) decay(c care) func(v.Vec) v.Vec {
	t := termOf(func(name string) v.Vec { return field(l.Place, "rules", "decay", name).Splat() }, !c.rounds)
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
	decay, p := l.decay(care{}), l.rule("p")
	return func(n neurons, sum exact) v.Mask {
		n.potential.Set(sum.low.Add(decay(n.residue.Vec)))
		fired := n.potential.AtLeast(n.theta)
		n.residue.Set(n.potential.SubWhere(fired, p))
		n.count.Set(n.count.Tally(fired))
		return fired
	}
}

func (l layer) fireCarefully(c care, ofU, ofV overflows) fire {
	decay, minusP := l.decay(c), number(0).Sub(l.rule("p"))
	potential, residue := ofU.clipper(), ofV.clipper()
	return func(n neurons, sum exact) v.Mask {
		n.potential.Set(potential.fit(sum.plus(decay(n.residue.Vec))))
		fired := n.potential.AtLeast(n.theta)
		n.residue.Set(residue.fit(exactly(n.potential.Vec, c.wide).plus(minusP.Where(fired))))
		n.count.Set(n.count.Tally(fired))
		return fired
	}
}

// remember runs equation 9 for one vector, whose rows each stand for size inputs.
type remember func(h v.Vec, spikes v.Mask, size v.Vec) v.Vec

// eachHistory describes body for each form of equation 9, and runs the one that the plan needs.
func (l layer) eachHistory(body func(remember)) {
	v.IfElse(isSet(l.plan("history", "fit")), func() {
		l.eachCare("history", func(c care) {
			decay, one, history := l.decay(c), l.rule("one"), clipperOf(l.Place, "h")
			body(func(h v.Vec, spikes v.Mask, size v.Vec) v.Vec {
				return history.fitShared(exactly(decay(h), c.wide).plus(one.Where(spikes)), size)
			})
			history.finish()
		})
	}, func() {
		decay, one := l.decay(care{}), l.rule("one")
		body(func(h v.Vec, spikes v.Mask, _ v.Vec) v.Vec { return decay(h).Add(one.Where(spikes)) })
	})
}
