package dynsyn

import (
	"fmt"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/sim"
)

const (
	synapseHelp = "The input x raises the weight w, which then relaxes to its resting value γ. The output is y = w·x. " +
		"The optimiser moves α, β and γ until y lies on the target d, which is the line behind it."
	resourcesHelp = "Each pulse releases the share u of the resources R that are ready, and the response is A·u·R. " +
		"R recovers with τ_rec, which is depression. Each pulse raises u, which falls back to U with τ_fac: that is facilitation."
	networkHelp = "Every arrow is a set of dynamic synapses, whose weights move with their input. " +
		"The units show their output at the sample under the cursor."
)

// networkView shows the synapse over its whole record, or a network at sample n.
func (m *model) networkView(n int) sim.View {
	view := sim.View{Kind: sim.NetworkView, Title: "Network", Weight: 3, Help: synapseHelp}
	if m.data.formKind == fitting.TmForm && m.data.shape == nil {
		view.Help = resourcesHelp
		view.Pages = []sim.Page{{Diagram: m.resourcesDiagram()}}
		return view
	}
	if m.data.shape == nil {
		view.Pages = []sim.Page{{Diagram: m.synapseDiagram()}}
		return view
	}
	view.Help = networkHelp
	view.Pages = []sim.Page{{Diagram: m.networkDiagram(n)}}
	return view
}

func inputCourse() sim.Layer {
	return sim.Layer{Name: "input x", Activity: sim.Element("x"), OverTime: true}
}

func outputCourse() sim.Layer {
	return sim.Layer{Name: "output y", Activity: sim.Element("y"), Target: sim.Element("d"), OverTime: true}
}

func (m *model) synapseDiagram() *sim.Diagram {
	p := m.shown().P
	input := inputCourse()
	if m.data.train.Pulsed() {
		input.Name, input.Activity = "interval", sim.Element("gap")
	}
	weight := sim.Layer{Name: "weight w(t)", Activity: sim.Element("w"), OverTime: true}
	weight.Note = "τ " + figures.Duration(portable.Exp(-p[paper.B]), 2, m.data.train.Unit)
	return &sim.Diagram{
		Layers: []sim.Layer{input, weight, outputCourse()},
		Links: []sim.Link{
			{From: 0, To: 1, Label: "α"},
			{From: 1, To: 2, Label: "×x"},
			{From: 2, To: 1, Kind: sim.Teaching, Label: "fit"},
			{From: sim.Outside, To: 2, Kind: sim.Teaching, Label: "target d"},
		},
	}
}

func (m *model) resourcesDiagram() *sim.Diagram {
	lasting := func(k int) string { return figures.Duration(portable.Exp(m.shown().P[k]), 2, m.data.train.Unit) }
	return &sim.Diagram{
		Layers: []sim.Layer{
			{Name: "release u", Activity: sim.Element("release"), OverTime: true, Note: "τ_fac " + lasting(fitting.AtFacilitation)},
			{Name: "resources R", Activity: sim.Element("resources"), OverTime: true, Note: "τ_rec " + lasting(fitting.AtRecovery)},
			outputCourse(),
		},
		Links: []sim.Link{
			{From: 0, To: 1, Label: "uses"},
			{From: 1, To: 2, Label: "A·u·R"},
			{From: 2, To: 1, Kind: sim.Teaching, Label: "fit"},
			{From: sim.Outside, To: 2, Kind: sim.Teaching, Label: "target d"},
		},
	}
}

// networkDiagram has the input as its layer 0, so the network's layer i is its layer i+1.
func (m *model) networkDiagram(n int) *sim.Diagram {
	r, train := m.shown(), m.data.train
	d := &sim.Diagram{Layers: []sim.Layer{inputCourse()}}
	if len(train.Inputs) > 1 {
		d.Layers[0] = sim.Layer{Name: "inputs", Activity: sim.Element("inputs", sim.All, n)}
	}
	for i, l := range m.data.shape.Layers {
		name := layerName(i)
		drawn := sim.Layer{Name: name, Activity: sim.Element(name+".h", sim.All, n), Note: "tanh"}
		for _, variable := range []string{"h", "w", "alpha", "tau", "gamma"} {
			drawn.Signals = append(drawn.Signals, name+"."+variable)
		}
		link := sim.Link{From: i, To: i + 1, Label: "w(t)"}
		teaching := sim.Link{From: i + 2, To: i + 1, Kind: sim.Teaching}
		if l.Linear {
			drawn.Name, drawn.Note = "outputs", ""
			drawn.Target = sim.Element("targets", sim.All, n)
			if l.Units == 1 {
				drawn = outputCourse()
			}
			teaching.From, teaching.Label = sim.Outside, "target d"
		}
		if i > 0 || l.Inputs > 1 {
			link.Weights = sim.FullWeights(l.Inputs, func(unit, input int) float64 {
				unit = min(unit, l.Units-1) // the output's positions are samples of its one unit
				trace := m.network(r, train).Trace(l, unit, input)[n]
				return paper.Weight(r.P[l.Param(unit, input, paper.Alpha)], r.P[l.Param(unit, input, paper.Gamma)], trace)
			})
		}
		d.Layers = append(d.Layers, drawn)
		d.Links = append(d.Links, link, teaching)
	}
	d.Doing = fmt.Sprint("at sample ", n)
	return d
}
