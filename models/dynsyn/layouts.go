package dynsyn

import (
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/sim"
)

var _ sim.Arranger = (*model)(nil)

// Layouts implements sim.Arranger.
func (m *model) Layouts() []sim.Layout {
	learn := [][]string{{"Network", "Error"}, {"Output", "Surface", "Weights w(t)"}, {"Fit", "Optimiser"}}
	switch {
	case m.racing:
		learn = [][]string{{"Error", "Race"}, {"Network", "Surface"}, {"Output", "Optimiser"}}
	case m.data.formKind == fitting.TmForm && m.data.own: // the constants come first, so that a small screen keeps them
		learn = [][]string{{"Network", "Fit"}, {"Output", "Error"}, {"Resources", "Surface"}}
	case m.data.formKind == fitting.TmForm:
		learn = [][]string{{"Network", "Error"}, {"Output", "Fit"}, {"Resources", "Surface"}}
	case m.data.shape == nil && (m.data.own || m.data.train.Pulsed()):
		learn = [][]string{{"Network", "Fit"}, {"Output", "Error"}, {"Surface", "Optimiser"}}
	}
	return []sim.Layout{
		{Name: "Learn", Rows: learn},
		{Name: "Signals", Rows: [][]string{{"Output"}, {"Weight w(t)", "Weights w(t)", "Resources", "Input", "Intervals"}, {"Network"}}},
		{Name: "Registers", Rows: [][]string{{"Optimiser", "Sample", "Pulse"}, {"Fit", "Synapses", "Error"}, {"Network"}}},
	}
}
