package example

import "github.com/synaptick/synaptick/sim"

var _ sim.Explainer = (*model)(nil)

// Written is the end of the last epoch for the loss. Each tick writes everything else.
func (m *model) Written(element sim.Ref) sim.Position {
	if element.Name == "loss" {
		return sim.Position{Tick: m.Count(epoch) * samplesInEpoch}
	}
	return m.Position()
}

// Explain works a value out again, with the functions that learn uses.
func (m *model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	old, started := before.(*model)
	if !started {
		return sim.Explanation{}, false
	}
	w := sim.Working[float64]{Notation: sim.Notation{Digits: 4, Negatives: sim.Bracketed}}
	switch element.Name {
	case "y":
		for i := range m.inputs {
			w.ReadEarlier(sim.Element("w", i), old.w[i])
			w.Read(sim.Element("x", i), m.x[i])
		}
		w.Conclude("y = Σ w·x", output(old.w, m.x), "the sum over %d inputs", m.inputs)
	case "e":
		d := w.Read(sim.Element("d"), m.d)
		y := w.Read(sim.Element("y"), m.y)
		w.Conclude("e = d - y", d-y, "%v - %v", d, y)
	case "v":
		i := element.Index[0]
		v := w.ReadEarlier(element, old.v[i])
		e := w.Read(sim.Element("e"), m.e)
		x := w.Read(sim.Element("x", i), m.x[i])
		w.Conclude("v = μ·v + η·e·x", m.velocity(v, e, x), "%v·%v + %v·%v·%v", m.mu, v, m.eta, e, x)
	case "w":
		i := element.Index[0]
		weight := w.ReadEarlier(element, old.w[i])
		v := w.Read(sim.Element("v", i), m.v[i])
		w.Conclude("w = w + v", weight+v, "%v + %v", weight, v)
	}
	return w.Explanation, w.Equation != ""
}
