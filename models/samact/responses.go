package samact

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// The patterns that a layer is analysed on: the classes, each by its first training rows, or else the first rows.
const (
	rowsPerClass = 16
	mostRows     = 24
)

func (m *Model) analysesClasses() bool {
	return m.task == classify && len(m.data.train.input) > mostRows
}

func (m *Model) patternAxis() sim.Axis {
	if m.analysesClasses() {
		return sim.LabelledAxis("pattern", m.data.source.Classes...)
	}
	name := func(row int) string {
		if m.task == classify {
			return fmt.Sprintf("row %d: %s", row+1, m.data.train.set.Label(row))
		}
		return fmt.Sprint("row ", row+1)
	}
	return sim.Axis{Name: "pattern", Len: min(len(m.data.train.input), mostRows), Label: name}
}

// patternRows returns the training rows of each pattern.
func (m *Model) patternRows() [][]int {
	rows := make([][]int, m.patternAxis().Len)
	if !m.analysesClasses() {
		for row := range rows {
			rows[row] = []int{row}
		}
		return rows
	}
	for row := range m.data.train.set.Len() {
		if class := m.data.train.set.Class(row); len(rows[class]) < rowsPerClass {
			rows[class] = append(rows[class], row)
		}
	}
	return rows
}

func layerName(layer int) string { return fmt.Sprint("l", layer+1) }

func (m *Model) analysedLayers() (layers []analysis.Layer) {
	if m.patternAxis().Len < 2 {
		return nil
	}
	for layer := range m.layers {
		layers = append(layers, analysis.Layer{Name: layerName(layer), Title: m.diagramLayer(layer).Name})
	}
	return layers
}

// analysisSignals returns a layer's responses to the patterns, and what follows from them.
func (m *Model) analysisSignals(layer int) []sim.Signal {
	neurons := m.layers[layer].neurons
	var rates []float64
	var revision core.Revision
	responses := sim.Signal{
		Name: layerName(layer) + ".responses", High: 1,
		Help: "each neuron's spike rate with learning off, for the first training rows of each class, or for each of the first rows",
		Axes: []sim.Axis{m.patternAxis(), {Name: "neuron", Len: neurons}},
		At: func(i int) float64 {
			if net := m.scored(); rates == nil || revision != net.Revision() {
				rates = m.listen(net, layer)
				revision = net.Revision()
			}
			return rates[i]
		},
	}
	version := func() core.Revision { return m.scored().Revision() }
	return append(analysis.Signals(layerName(layer), responses, version), responses)
}

func (m *Model) listen(net *core.Network, layer int) (rates []float64) {
	reader := net.NewReader()
	reader.Reset()
	for _, rows := range m.patternRows() {
		counts := make([]float64, m.layers[layer].neurons)
		for _, row := range rows {
			reader.Listen(m.data.train.input[row], layer, counts)
		}
		floats.Scale(1/float64(max(len(rows), 1)*m.ticks), counts)
		rates = append(rates, counts...)
	}
	return rates
}
