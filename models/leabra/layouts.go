package leabra

import (
	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/sim"
)

var _ sim.Arranger = (*model)(nil)

// Layouts implements sim.Arranger.
func (m *model) Layouts() []sim.Layout {
	learn := [][]string{{"Network", "Learning"}, {"Test all", "Weights"}, {"Units", "kWTA", "Inhibition"}}
	switch own := m.protocolLayout(); {
	case own != nil:
		learn = own
	case m.task == necker:
		learn = [][]string{{"Network", "Rivalry"}, {"Active units", "Trace"}, {"Units", "kWTA", "Inhibition"}}
	case m.output == spikes:
		learn = [][]string{{"Network", "Learning"}, {"Spikes", "Test all"}, {"Units", "Trace"}}
	case len(m.layers) > 4:
		learn = [][]string{{"Network"}, {"Learning", "Test all"}, {"Weights", "Units"}}
	}
	return []sim.Layout{
		{Name: "Learn", Rows: learn},
		{Name: "Firing", Rows: [][]string{{"Spikes", "Active units"}, {"Network", "Trace"}}},
		{Name: "Units", Rows: [][]string{{"Units", "kWTA", "Inhibition"}, {"Network", "Weights"}}},
		analysis.Layout,
	}
}
