package samact

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// cell is one element of a register.
type cell struct {
	layer    int
	register core.Register
	index    int
}

// cellOf returns the register element that a Ref names, if it names one.
func (m *Model) cellOf(element sim.Ref) (cell, bool) {
	if element.Name == "output" {
		element.Name = core.Count.Name(m.last())
	}
	var layer int
	var name string
	if _, err := fmt.Sscanf(element.Name, "l%d.%s", &layer, &name); err != nil || layer < 1 || layer > len(m.layers) {
		return cell{}, false
	}
	for _, r := range core.Registers() {
		switch {
		case r.String() != name:
		case r == core.W && len(element.Index) == 2:
			return cell{layer - 1, r, element.Index[0]*m.net.Settings().FanIn(layer-1) + element.Index[1]}, true
		case r != core.W && len(element.Index) == 1:
			return cell{layer - 1, r, element.Index[0]}, true
		}
	}
	return cell{}, false
}

// Written returns the position just after the phase that last wrote a register.
// For W and θ that is the last time that the neuron had an error to learn from.
func (m *Model) Written(element sim.Ref) sim.Position {
	c, ok := m.cellOf(element)
	if !ok {
		return m.Position()
	}
	s := m.net.Settings()
	after := s.SubOf(s.Writer(c.layer, c.register)) + 1
	tick, sub := m.net.Position()
	switch {
	case c.register == core.W:
		tick = m.net.LastLearned(c.layer, core.W, c.index/s.FanIn(c.layer))
	case c.register == core.Theta:
		tick = m.net.LastLearned(c.layer, core.Theta, c.index)
	case sub < after:
		tick--
	}
	if tick < 0 {
		return sim.Position{}
	}
	return sim.Position{Tick: tick + int64(after/s.Substeps()), Sub: after % s.Substeps()}
}

// Explain works a register's value out again from the operands that its phase read.
func (m *Model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	c, ok := m.cellOf(element)
	earlier, started := before.(interface{ Network() *core.Network })
	switch {
	case element.Name == "loss" && m.samples > 0:
		return m.explainLoss(), true
	case !ok:
		return sim.Explanation{}, false
	case !started:
		return m.explainStart(c), true
	}
	w := working{Settings: earlier.Network().Settings(), before: earlier.Network(), after: m.net}
	var result int64
	stimulus := c.register == core.In && c.layer == 0 || c.register == core.T && c.layer == m.last()
	if stimulus && m.isFed(m.ticksBegun()-1) {
		w.Equation = symbol(c.register) + " was given by the command feed"
		result = m.net.Read(c.layer, c.register, c.index)
	} else if c.register == core.In && c.layer == 0 {
		result = w.encoded("in", int(m.sample().input[c.index]), int(m.place().t))
	} else if c.register == core.T && c.layer == m.last() {
		result = w.encoded("T", int(m.sample().teacher[c.index]), int(m.place().t))
	} else {
		result = equations[c.register](&w, c.layer, c.index)
	}
	w.Result = w.Format(c.layer, c.register).Real(result)
	return w.Explanation, true
}

func (m *Model) explainLoss() sim.Explanation {
	mismatches := m.recent.totals[m.last()]
	samples := min(m.samples, m.recent.size())
	loss := float64(mismatches) / float64(2*samples)
	w := sim.Working[float64]{Notation: sim.Notation{Digits: 4}}
	w.Conclude("(6) E = Σ (X - T)² / 2N, over the output spikes of the last N samples", loss, "E = %d / (2·%d)", mismatches, samples)
	return w.Explanation
}

func (m *Model) explainStart(c cell) sim.Explanation {
	origin := "starts at 0"
	switch {
	case c.register == core.Theta:
		origin = "starts at the parameter theta, and has not learned yet"
	case c.register == core.W && m.layers[c.layer].weights != nil:
		origin = fmt.Sprintf("starts at the parameter l%d.weights, and has not learned yet", c.layer+1)
	case c.register == core.W:
		origin = "was drawn at random (" + strings.ReplaceAll(initialiserNames[m.initialiser], "-", ", ") + "), and has not learned yet"
	}
	raw := m.net.Read(c.layer, c.register, c.index)
	return sim.Explanation{Equation: symbol(c.register) + " " + origin, Result: m.net.Settings().Format(c.layer, c.register).Real(raw)}
}

func symbol(r core.Register) string {
	if r == core.Theta {
		return "θ"
	}
	return r.String()
}
