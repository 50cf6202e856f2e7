package snnfwt

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Written is always now: each tick writes every variable of every neuron, and the rest is derived on demand.
func (m *Model) Written(sim.Ref) sim.Position { return m.Position() }

// working is in float64, which holds each of the network's types exactly.
type working = sim.Working[float64]

// Explain implements sim.Explainer.
func (m *Model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	w := &working{Notation: sim.Notation{Digits: 7, Negatives: sim.Folded}}
	switch a, variable := m.net.arrayOf(element.Name); {
	case a == nil:
		m.explainReadout(w, element)
	case variable == "q":
		m.explainWeight(w, a, element.Index[0])
	default:
		m.explainNeuron(w, a, variable, element.Index, before)
	}
	return w.Explanation, w.Equation != ""
}

func (m *Model) explainNeuron(w *working, a *array, variable string, index []int, before sim.Model) {
	c := neuron{a, index[0], index[1]}
	earlier, started := before.(*Model)
	switch {
	case variable == "ge":
		m.explainConductance(w, c, "ge = Σ q·x over the excitatory synapses", 0, a.excitatory)
	case variable == "gi":
		m.explainConductance(w, c, "gi = Σ q·x over the inhibitory synapses", a.excitatory, len(a.synapses))
	case variable == "g":
		m.explainConductance(w, c, "g = q·x", index[2], index[2]+1)
	case variable == "input":
		sender := c.sender(index[2])
		x := w.Read(sender.ref("x"), float64(m.net.x[sender.at()]))
		w.Show("input = %v, from %s", x, sender)
		w.Gives("input = the sender's trace x", x)
	case started && m.net.age > 0:
		earlier.explainTick(w, c, variable)
	case variable == "v":
		phase := phase(m.net.phaseKey(c))
		w.Conclude("v starts at El + θ·phase, with the phase drawn from the seed", float64(startVoltage(m.rest, m.theta, phase)),
			"v = %g + %g·%.6f", m.rest, m.theta, phase)
	default:
		w.Conclude(variable+" starts at 0", 0, variable)
	}
}

// explainTick works out what the next tick of this model will write to one of a neuron's variables.
func (m *Model) explainTick(w *working, c neuron, variable string) {
	n, k := &m.net, &m.net.k
	membrane := working{Notation: w.Notation}
	m.explainMembrane(&membrane, c)
	u := float32(membrane.Result)
	s, v := k.fire(u)
	switch variable {
	case "spike":
		*w = membrane
		w.Show("%v is %s vth = %v, so spike = %d", u, [...]string{"below", "at or above"}[s], k.vth, s)
		w.Gives("spike = 1 if u ≥ vth, where "+membrane.Equation, float64(s))
	case "v":
		*w = membrane
		w.Read(c.ref("spike"), float64(s))
		switch reset := u - k.theta; {
		case reset > k.vth:
			w.Show("it fires: v = %v - %g = %v, clipped to vth = %v", u, k.theta, reset, v)
		case s == 1:
			w.Show("it fires: v = %v - %g = %v", u, k.theta, reset)
		default:
			w.Show("v = u = %v, which is below vth = %v", v, k.vth)
		}
		w.Gives("v = min(u - spike·θ, vth), where "+membrane.Equation, float64(v))
	case "x":
		old := n.x[c.at()]
		w.ReadEarlier(c.ref("x"), float64(old))
		w.Read(c.ref("spike"), float64(s))
		w.Conclude("x = max(x·dS, 1e-20) + spike", float64(k.trace(old, s)), "x = max(%v·%v, 1e-20) + %d", old, k.dS, s)
	case "J":
		old := n.current[c.at()]
		w.ReadEarlier(c.ref("J"), float64(old))
		grey := w.Read(sim.Element("input", c.y, c.x), float64(m.scene.image.row(c.y)[c.x]))
		current := k.charge(old, n.drive[c.at()])
		w.Conclude("J = J·dI + alpha·grey", float64(current), "J = %v·%v + %v·%v", old, k.dI, m.drivePerGrey(), grey)
	default:
		m.explainCount(w, c, uint32(s))
	}
}

func (m *Model) explainCount(w *working, c neuron, spike uint32) {
	if m.net.age == m.net.clear {
		w.Conclude("count = spike, since settling has ended and the counters are cleared", float64(spike), "count")
	} else {
		old := m.net.count[c.at()]
		w.ReadEarlier(c.ref("count"), float64(old))
		w.Show("count = %d + %d = %d", old, spike, old+spike)
		w.Gives("count = count + spike", float64(old+spike))
	}
	w.Read(c.ref("spike"), float64(spike))
}

// explainMembrane works out u, the voltage that a neuron reaches in the next tick before any reset.
func (m *Model) explainMembrane(w *working, c neuron) {
	n, k := &m.net, &m.net.k
	v := n.v[c.at()]
	w.ReadEarlier(c.ref("v"), float64(v))
	showLeak := func(a float32) { w.Show("leak = %v - %v·(%v) = %.4g", a, k.lam, v, a-float32(k.lam*v)) }
	if c.step > 0 {
		ge, gi := n.conductances(c)
		w.ReadEarlier(c.ref("ge"), float64(ge))
		w.ReadEarlier(c.ref("gi"), float64(gi))
		showLeak(k.a)
		w.Conclude("u = v + (a - lam·v) + ge·(Eex - v) + gi·(Eih - v)", float64(v+k.inflow(v, ge, gi)),
			"u = %v + leak + %.4g·%.4g + %.4g·(%.4g)", v, ge, k.eEx-v, gi, k.eIh-v)
		return
	}
	const equation, sum = "u = v + (a - lam·v) + J", "u = %v + leak + %.4g"
	current := n.current[c.at()]
	w.ReadEarlier(c.ref("J"), float64(current))
	showLeak(k.aReceptor)
	inflow := k.receptorInflow(v, current)
	if k.noise > 0 {
		noise := float32(k.noise * jitter(n.noiseKey(n.age)+uint32(c.y*c.w+c.x)))
		w.Conclude(equation+" + noise", float64(v+(inflow+noise)), sum+" + %.4g", v, current, noise)
		return
	}
	w.Conclude(equation, float64(v+inflow), sum, v, current)
}

// explainConductance sums a range of a neuron's synapses.
func (m *Model) explainConductance(w *working, c neuron, equation string, from, to int) {
	var sum float32
	var terms []string
	for s := from; s < to; s++ {
		q, x := m.net.q[c.index][s], m.net.x[c.sender(s).at()]
		sum += float32(q * x)
		w.Read(c.sender(s).ref("x"), float64(x))
		w.Read(sim.Element(c.signal("q"), s), float64(q))
		terms = append(terms, fmt.Sprintf("%.4g·%.4g", q, x))
	}
	if terms == nil {
		terms = []string{"no such synapse"}
	}
	w.Conclude(equation, float64(sum), strings.Join(terms, " + "))
}

func (m *Model) explainWeight(w *working, a *array, s int) {
	tap := a.synapses[s].tap
	q := m.weight(tap)
	name := "Eex"
	reversal := m.eEx
	if tap < 0 {
		name, reversal = "Eih", m.eIh
	}
	if set := m.net.q[a.index][s]; set != q {
		w.Show("q = %v, where the tap %.4g would give %v", set, tap, q)
		w.Gives("q was set by hand", float64(set))
		return
	}
	w.Conclude("q = tap·θ·(1 - dS)/("+name+" - vmid)", float64(q),
		"q = %.4g·%g·(1 - %v)/(%g - %g)", tap, m.theta, m.net.k.dS, reversal, m.vmid())
}
