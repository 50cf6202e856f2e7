package hw

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// Layouts leaves only the one with every view.
func (d *debugger) Layouts() []sim.Layout { return nil }

// wavesOf returns an element, and then the others of its neuron and its input that the dump has.
func (d *debugger) wavesOf(selected sim.Ref) sim.View {
	s := d.Network().Settings()
	selected.Name = strings.TrimPrefix(selected.Name, hardwarePrefix)
	cell, isRegister := d.cell(selected)
	if !isRegister {
		cell = d.comparison.outcome.cell
	}
	j, i := cell.Place(s, cell.Element)
	j, i = max(j, 0), max(i, 0)
	page := sim.Page{Signals: []sim.Ref{cell.Ref(s, cell.Element)}}
	for _, r := range []core.Register{core.U, core.X, core.V, core.T, core.Theta, core.W, core.H, core.In} {
		k := trace.Key{Layer: cell.Layer, Register: r}
		if k != cell.Key && d.trace.Column(k) != nil {
			page.Signals = append(page.Signals, k.Ref(s, k.Element(s, j, i)))
		}
	}
	help := "The selected value and its neuron's others, each over the hardware's, in the ticks around the present one."
	return sim.View{Kind: sim.TimingView, Title: "Waves", Pages: []sim.Page{page}, Row: 1, Help: help}
}

// Views gives the registers a page for each layer and each W, above the waves of the selected one.
func (d *debugger) Views(selected sim.Ref) []sim.View {
	s := d.Network().Settings()
	registers := sim.View{Kind: sim.RegistersView, Title: "Model and hardware"}
	order := []core.Register{core.U, core.X, core.V, core.T, core.Theta, core.H, core.In,
		core.S, core.Margin, core.D, core.E, core.GradShift, core.TeachShift, core.Count}
	var matrices []sim.Page
	for layer := range s.Layers {
		var captured, others []string
		for _, r := range order {
			if k := (trace.Key{Layer: layer, Register: r}); d.trace.Column(k) != nil {
				captured = append(captured, k.String())
			} else if s.Has(layer, r) {
				others = append(others, k.String())
			}
		}
		registers.Pages = append(registers.Pages, sim.Show(fmt.Sprint("l", layer+1), append(captured, others...)...))
		matrices = append(matrices, sim.Show(core.W.Name(layer), core.W.Name(layer)))
	}
	registers.Pages = append(registers.Pages, matrices...)
	return []sim.View{registers, d.wavesOf(selected)}
}
