package example

import "github.com/synaptick/synaptick/sim"

// diagram declares the network. The app places the layers and draws the arrows.
func (m *model) diagram() *sim.Diagram {
	return &sim.Diagram{
		Layers: []sim.Layer{
			{Name: "inputs", Activity: sim.Element("x"), Signals: []string{"x", "v", "w"}},
			{Name: "neuron", Activity: sim.Element("y"), Target: sim.Element("d")},
		},
		Links: []sim.Link{
			{From: 0, To: 1, Label: "w", Weights: sim.FullWeights(m.inputs, func(_, input int) float64 { return m.w[input] })},
			{From: sim.Outside, To: 1, Kind: sim.Teaching, Label: "teacher"},
		},
	}
}
