package snnfwt

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Written is always now: each tick writes every variable of every neuron, and the rest is derived on demand.
func (m *Model) Written(sim.Ref) sim.Position { return m.Position() }

func (m *Model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	a, variable := m.net.arrayOf(element.Name)
	if a == nil {
		return m.explainReadout(element)
	}
	if variable == "q" {
		return m.explainWeight(a, element.Index[0])
	}
	c := neuron{a, element.Index[0], element.Index[1]}
	switch variable {
	case "ge":
		return m.explainConductance(c, "ge = Σ q·x over the excitatory synapses", 0, a.excitatory), true
	case "gi":
		return m.explainConductance(c, "gi = Σ q·x over the inhibitory synapses", a.excitatory, len(a.synapses)), true
	case "g":
		return m.explainConductance(c, "g = q·x", element.Index[2], element.Index[2]+1), true
	case "input":
		sender := c.sender(element.Index[2])
		x := m.net.x[sender.at()]
		return explanation("input = the sender's trace x", x, []sim.Operand{operand(sender.ref("x"), x)}, fmt.Sprintf("input = %.7g, from %s", x, sender)), true
	}
	if earlier, ok := before.(*Model); ok && m.net.age > 0 {
		return earlier.explainTick(c, variable), true
	}
	if variable != "v" {
		return explanation(variable+" starts at 0", 0.0, nil, variable+" = 0"), true
	}
	phase := m.net.phase(c)
	v := m.startVoltage(phase)
	return explanation("v starts at El + θ·phase, with the phase drawn from the seed", v, nil,
		fmt.Sprintf("v = %g + %g·%.6f = %.7g", m.rest, m.theta, phase, v)), true
}

type number interface {
	uint8 | uint32 | float32 | float64
}

func explanation[T number](equation string, result T, operands []sim.Operand, working ...string) sim.Explanation {
	for i, line := range working {
		working[i] = strings.NewReplacer("+ -", "- ", "- -", "+ ").Replace(line)
	}
	return sim.Explanation{Equation: equation, Working: working, Operands: operands, Result: float64(result)}
}

func operand[T number](ref sim.Ref, value T) sim.Operand {
	return sim.Operand{Ref: ref, Value: float64(value)}
}

func earlier[T number](ref sim.Ref, value T) sim.Operand {
	return sim.Operand{Ref: ref, Value: float64(value), Earlier: true}
}

// explainTick works out what the next tick of this model will write to one of a neuron's variables.
func (m *Model) explainTick(c neuron, variable string) sim.Explanation {
	n, k := &m.net, &m.net.k
	step := m.explainMembrane(c)
	u := float32(step.Result)
	s, v := k.fire(u)
	spike := operand(c.ref("spike"), s)
	switch variable {
	case "spike":
		return explanation("spike = 1 if u ≥ vth, where "+step.Equation, s, step.Operands,
			append(step.Working, fmt.Sprintf("%.7g is %s vth = %.7g, so spike = %d", u, [...]string{"below", "at or above"}[s], k.vth, s))...)
	case "v":
		reset := fmt.Sprintf("v = u = %.7g, which is below vth = %.7g", v, k.vth)
		if s == 1 {
			reset = fmt.Sprintf("it fires: v = %.7g - %g = %.7g", u, k.theta, u-k.theta)
		}
		if u-k.theta > k.vth {
			reset += fmt.Sprintf(", clipped to vth = %.7g", v)
		}
		return explanation("v = min(u - spike·θ, vth), where "+step.Equation, v, append(step.Operands, spike), append(step.Working, reset)...)
	case "x":
		old := n.x[c.at()]
		x := k.trace(old, s)
		return explanation("x = max(x·dS, 1e-20) + spike", x, []sim.Operand{earlier(c.ref("x"), old), spike},
			fmt.Sprintf("x = max(%.7g·%.7g, 1e-20) + %d = %.7g", old, k.dS, s, x))
	case "J":
		old := n.current[c.at()]
		drive := n.drive[c.at()]
		grey := m.scene.image.row(c.y)[c.x]
		current := k.charge(old, drive)
		return explanation("J = J·dI + alpha·grey", current, []sim.Operand{earlier(c.ref("J"), old), operand(sim.Element("input", c.y, c.x), grey)},
			fmt.Sprintf("J = %.7g·%.7g + %.7g·%.7g = %.7g", old, k.dI, m.drivePerGrey(), grey, current))
	}
	if n.age == n.clear {
		return explanation("count = spike, since settling has ended and the counters are cleared", s, []sim.Operand{spike}, fmt.Sprintf("count = %d", s))
	}
	old := n.count[c.at()]
	return explanation("count = count + spike", old+uint32(s), []sim.Operand{earlier(c.ref("count"), old), spike},
		fmt.Sprintf("count = %d + %d = %d", old, s, old+uint32(s)))
}

// explainMembrane works out u, the voltage that a neuron reaches in the next tick before any reset.
func (m *Model) explainMembrane(c neuron) sim.Explanation {
	n, k := &m.net, &m.net.k
	v := n.v[c.at()]
	leak := func(a float32) string {
		return fmt.Sprintf("leak = %.7g - %.7g·(%.7g) = %.4g", a, k.lam, v, a-float32(k.lam*v))
	}
	if c.step > 0 {
		ge, gi := n.conductances(c)
		inflow := k.inflow(v, ge, gi)
		return explanation("u = v + (a - lam·v) + ge·(Eex - v) + gi·(Eih - v)", v+inflow,
			[]sim.Operand{earlier(c.ref("v"), v), earlier(c.ref("ge"), ge), earlier(c.ref("gi"), gi)}, leak(k.a),
			fmt.Sprintf("u = %.7g + leak + %.4g·%.4g + %.4g·(%.4g) = %.7g", v, ge, k.eEx-v, gi, k.eIh-v, v+inflow))
	}
	current := n.current[c.at()]
	equation := "u = v + (a - lam·v) + J"
	sum := fmt.Sprintf("u = %.7g + leak + %.4g", v, current)
	inflow := k.receptorInflow(v, current)
	if k.noise > 0 {
		noise := float32(k.noise * jitter(n.noiseKey(n.age)+uint32(c.y*c.w+c.x)))
		equation = equation + " + noise"
		sum = fmt.Sprintf("%s + %.4g", sum, noise)
		inflow = inflow + noise
	}
	return explanation(equation, v+inflow, []sim.Operand{earlier(c.ref("v"), v), earlier(c.ref("J"), current)},
		leak(k.aReceptor), fmt.Sprintf("%s = %.7g", sum, v+inflow))
}

// explainConductance sums a range of a neuron's synapses.
func (m *Model) explainConductance(c neuron, equation string, from, to int) sim.Explanation {
	var sum float32
	var operands []sim.Operand
	var terms []string
	for s := from; s < to; s++ {
		q, x := m.net.q[c.index][s], m.net.x[c.sender(s).at()]
		sum += float32(q * x)
		operands = append(operands, operand(c.sender(s).ref("x"), x), operand(sim.Element(c.signal("q"), s), q))
		terms = append(terms, fmt.Sprintf("%.4g·%.4g", q, x))
	}
	if terms == nil {
		terms = []string{"no such synapse"}
	}
	return explanation(equation, sum, operands, fmt.Sprintf("%s = %.7g", strings.Join(terms, " + "), sum))
}

func (m *Model) explainWeight(a *array, s int) (sim.Explanation, bool) {
	tap := a.synapses[s].tap
	q := m.weight(tap)
	name := "Eex"
	reversal := m.eEx
	if tap < 0 {
		name, reversal = "Eih", m.eIh
	}
	if set := m.net.q[a.index][s]; set != q {
		return explanation("q was set by hand", set, nil, fmt.Sprintf("q = %.7g, where the tap %.4g would give %.7g", set, tap, q)), true
	}
	return explanation("q = tap·θ·(1 - dS)/("+name+" - vmid)", q, nil,
		fmt.Sprintf("q = %.4g·%g·(1 - %.7g)/(%g - %g) = %.7g", tap, m.theta, m.net.k.dS, reversal, m.vmid(), q)), true
}
