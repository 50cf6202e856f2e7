package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/sim"
)

// analysedLayers lists the layers whose responses to the test patterns can be compared, the hidden ones first.
func (m *model) analysedLayers() []analysis.Layer {
	if len(m.test.names) < 2 {
		return nil
	}
	var first, rest []analysis.Layer
	for l := range m.eachLayer {
		layer := analysis.Layer{Name: l.name, Title: l.name}
		if l.role == hidden {
			first = append(first, layer)
		} else {
			rest = append(rest, layer)
		}
	}
	return slices.Concat(first, rest)
}

// withAnalyses adds to the model's signals what follows from each layer's responses.
func (m *model) withAnalyses(signals []sim.Signal) []sim.Signal {
	for _, layer := range m.analysedLayers() {
		if responses, err := sim.FindSignal(signals, sim.Ref{Name: layer.Name + ".test"}); err == nil {
			signals = append(signals, analysis.Signals(layer.Name, responses, m.currentTest)...)
		}
	}
	return signals
}
