package samact

import (
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

const networkHelp = "The sample goes in on the left as spikes, and the output neuron that fires most is the answer. " +
	"Errors go back along the dotted arrows, as a teacher's spikes. Step by phases to see each part work in turn."

func (m *Model) networkView() sim.View {
	return sim.View{Kind: sim.NetworkView, Title: "Network", Weight: 3, Help: networkHelp, Pages: []sim.Page{{Diagram: m.diagram()}}}
}

// diagram has the input as its layer 0, so the engine's layer n is its layer n+1.
func (m *Model) diagram() *sim.Diagram {
	d := &sim.Diagram{Layers: []sim.Layer{{Name: "input", Activity: sim.Element("input")}}}
	if m.lines > 1 {
		d.Layers[0].Note = fmt.Sprintf("on %d lines", m.data.inputs)
	}
	for layer := range m.layers {
		d.Layers = append(d.Layers, m.diagramLayer(layer))
		d.Links = append(d.Links, m.forwardLink(layer))
		teaching := sim.Link{From: layer + 2, To: layer + 1, Kind: sim.Teaching, Label: "teach"}
		if layer == m.last() {
			teaching.From = sim.Outside
			teaching.Label = "teacher"
		}
		d.Links = append(d.Links, teaching)
	}
	if _, sub := m.net.Position(); sub > 0 {
		phase, layer := m.net.Settings().PhaseAt(sub - 1)
		light(d, phase, layer)
	}
	return d
}

func (m *Model) diagramLayer(layer int) sim.Layer {
	l := sim.Layer{Name: "hidden", Activity: sim.Element(core.X.Name(layer))}
	for _, r := range core.Registers() {
		if r != core.In && r != core.H && m.hasRegister(layer, r) {
			l.Signals = append(l.Signals, r.Name(layer))
		}
	}
	if layer < m.last() {
		if m.last() > 1 {
			l.Name = fmt.Sprintf("hidden l%d", layer+1)
		}
		firing := int64(0)
		for j := range m.layers[layer].neurons {
			firing += m.net.Read(layer, core.X, j)
		}
		l.Note = fmt.Sprintf("%d firing", firing)
		return l
	}
	l.Name = "output"
	l.Activity = sim.Element("output")
	l.Target = sim.Element("teacher")
	switch {
	case m.task == classify:
		l.Name = "answer"
	case m.task == anomaly && m.lines == 1:
		l.Name = "rebuilt"
		l.Activity = sim.Element("rebuilt")
		l.Target = sim.Element("input")
	}
	return l
}

// forwardLink gives a feature the sum of its lines' weights, which is what it adds when it is at its largest.
func (m *Model) forwardLink(layer int) sim.Link {
	inputs := m.net.Settings().FanIn(layer)
	lines := 1
	if layer == 0 {
		lines = m.lines
	}
	unit := m.net.Settings().Format(layer, core.W).Real(1)
	return sim.Link{From: layer, To: layer + 1, Weights: sim.FullWeights(inputs/lines, func(receiver, sender int) (sum float64) {
		for line := range lines {
			sum += float64(m.net.Read(layer, core.W, receiver*inputs+sender*lines+line)) * unit
		}
		return sum
	})}
}

// light marks what a phase has worked on.
func light(d *sim.Diagram, phase core.Phase, layer int) {
	own := &d.Layers[layer+1]
	forward := &d.Links[2*layer]
	teaching := &d.Links[2*layer+1]
	switch phase {
	case core.Encode:
		d.Layers[0].Lit = true
		d.Links[len(d.Links)-1].Lit = true
		d.Doing = "input and teacher become spikes"
	case core.Integrate:
		forward.Lit = true
		d.Doing = own.Name + " sums its weighted input"
	case core.Fire:
		own.Lit = true
		d.Doing = own.Name + " fires where U passes θ"
	case core.Residue:
		own.Lit = true
		d.Doing = own.Name + " keeps what is left, and leaks"
	case core.Error:
		own.Lit = true
		teaching.Lit = true
		d.Doing = own.Name + " is compared with its teacher"
	case core.Teach:
		d.Doing = "the input needs no teacher"
		if layer > 0 {
			d.Links[2*layer-1].Lit = true
			d.Doing = own.Name + " teaches " + d.Layers[layer].Name
		}
	case core.Weights:
		forward.Lit = true
		forward.Label = "ΔW"
		d.Doing = "the weights into " + own.Name + " learn"
	case core.Threshold:
		own.Lit = true
		d.Doing = "the thresholds of " + own.Name + " learn"
	}
}
