package samact

import (
	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/sim"
)

var _ sim.Arranger = (*Model)(nil)

// Layouts implements sim.Arranger.
func (m *Model) Layouts() []sim.Layout {
	results := []string{"Confusion", "Error by class", "Test rows", "Weights"}
	if m.task == anomaly && m.data.source.Classes != nil { // the classes say more than the rows, and cost no further pass
		results = []string{"Error by class", "Weights"}
	}
	return []sim.Layout{
		{Name: "Learn", Rows: [][]string{{"Network", "Loss"}, {"Spikes", "Registers"}, results}},
		{Name: "Spikes", Rows: [][]string{{"Spikes"}, {"Network", "Input", "Output", "Rebuilt"}}},
		{Name: "Registers", Rows: [][]string{{"Registers"}, {"Network", "Weights", "Health"}}},
		analysis.Layout,
	}
}
