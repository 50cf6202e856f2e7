package snnfwt

import "github.com/synaptick/synaptick/sim"

var _ sim.Arranger = (*Model)(nil)

// Layouts implements sim.Arranger.
func (m *Model) Layouts() []sim.Layout {
	images := []string{"Input", "Bands", "From spikes"}
	first := sim.Layout{Name: "Image", Rows: [][]string{images, {"Network", "Convergence"}, {"Spikes", "Against exact"}}}
	if m.textures != nil {
		first = sim.Layout{Name: "Classify", Rows: [][]string{{"Textures", "Convergence"}, {"Network", "Guesses"}, {"Spikes", "Neuron"}}}
	}
	return []sim.Layout{
		first,
		{Name: "Spikes", Rows: [][]string{{"Spikes"}, {"Network", "Neuron"}}},
		{Name: "Registers", Rows: [][]string{{"Variables", "Neuron"}, {"Network", "Bands", "Textures"}}},
	}
}
