package leabra

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/sim"
)

// unit is one unit of a layer.
type unit struct {
	*layer
	j int
}

func (u unit) String() string { return fmt.Sprintf("%s[%d]", u.name, u.j) }

// chosen returns the unit under the cursor, twice. For a weight it returns the receiver and the sender,
// so that moving within the weights into or out of a unit stays with that unit.
func (m *model) chosen(selected sim.Ref) (receiver, sender unit) {
	owner, _ := splitName(selected.Name)
	if v, stored := m.findVariable(selected.Name); stored && len(selected.Index) == len(v.axes) && len(v.axes) > 0 &&
		v.axes[0].Name != "group" {
		j, i := selected.Index[0], selected.Index[len(v.axes)-1]
		if at := m.findProjection(owner); at < 0 {
			receiver = unit{&m.layers[m.findLayer(owner)], j}
			sender = receiver
		} else if p := &m.projections[at]; len(v.axes) == 2 {
			receiver, sender = unit{p.to, j}, unit{p.from, i}
		}
	}
	if receiver.layer == nil || len(receiver.in) == 0 {
		receiver = unit{m.projections[0].to, 0}
	}
	if sender.layer == nil || len(sender.out) == 0 {
		sender = unit{m.projections[0].from, 0}
	}
	return receiver, sender
}

// across returns a page that shows the named signals of each layer, or of each that is free.
func (m *model) across(title string, onlyFree bool, names ...string) sim.Page {
	page := sim.Page{Title: title}
	for l := range m.eachLayer {
		for _, name := range names {
			if !onlyFree || !l.fixed() {
				page.Signals = append(page.Signals, l.ref(name))
			}
		}
	}
	return page
}

// Views implements sim.Model.
func (m *model) Views(selected sim.Ref) []sim.View {
	return append(m.ownViews(selected), analysis.Views(m.analysedLayers())...)
}

func (m *model) ownViews(selected sim.Ref) []sim.View {
	receiver, sender := m.chosen(selected)
	return append(m.machineViews(receiver, sender), m.resultViews(receiver)...)
}

// machineViews returns the views that every run has, in the order that suits its task.
func (m *model) machineViews(receiver, sender unit) []sim.View {
	network := m.networkView()
	curves := sim.View{Kind: sim.PlotView, Title: "Learning", Pages: []sim.Page{sim.Show("loss", "loss")}}
	table := sim.View{Kind: sim.TableView, Title: "Test all", Row: 2, Weight: 4, Pages: []sim.Page{sim.Show("", "predictions")}}
	raster := sim.View{Kind: sim.RasterView, Title: "Active units", Row: 2, Pages: []sim.Page{m.across("", m.output == spikes, "spike")}}
	registers, inhibition := m.layerViews(receiver)
	weights := m.weightsView(receiver, sender)
	trace := m.traceView(receiver)

	if m.supervised {
		curves.Pages = slices.Insert(curves.Pages, 0, sim.Show("wrong trials", "wrong"))
	}
	switch {
	case m.task == necker:
		curves.Title = "Rivalry"
		curves.Weight = 3
		network.Weight = 1
		curves.Pages = slices.Insert(curves.Pages, 0, sim.Show("cubes", "cube1", "cube2"))
		raster.Row = 1
		raster.Weight = 3
		inhibition.Row = 2
		weights.Row = 2
		return []sim.View{network, curves, registers, raster, trace, inhibition, weights}
	case !m.supervised:
		if m.lineFields() != nil {
			curves.Pages = slices.Insert(curves.Pages, 0, sim.Show("lines found", "detectors"))
		}
		weights.Pages = slices.Concat(weights.Pages[2:], weights.Pages[:2]) // the receptive fields tell the story
		weights.Row = 0
		weights.Weight = 4
		curves.Row = 1
		curves.Weight = 3
		network.Weight = 2
		table.Weight = 2
		return []sim.View{network, weights, curves, registers, inhibition, trace, table, raster}
	case m.output == spikes:
		raster.Title = "Spikes"
		raster.Row = 1
		raster.Weight = 4
		weights.Row = 2
		return []sim.View{network, curves, registers, raster, trace, table, weights, inhibition}
	case len(m.test.names) <= 8:
		table.Row = 1
		registers.Row = 2
		inhibition.Row = 0
		table.Weight = 3
		weights.Weight = 2
		network.Weight = 2
		return []sim.View{network, curves, table, weights, registers, trace, inhibition, raster}
	}
	return []sim.View{network, curves, registers, weights, inhibition, trace, table, raster}
}

// weightsView shows the weights into and out of the chosen unit, then each projection as its receivers' fields.
func (m *model) weightsView(receiver, sender unit) sim.View {
	into := sim.Page{Title: "into " + receiver.String()}
	outOf := sim.Page{Title: "out of " + sender.String()}
	for _, p := range receiver.in {
		into.Signals = append(into.Signals, p.ref("W", receiver.j))
	}
	for _, p := range sender.out {
		outOf.Signals = append(outOf.Signals, p.ref("W", sim.All, sender.j))
	}
	view := sim.View{Kind: sim.GridView, Title: "Weights", Row: 1, Weight: 3, Pages: []sim.Page{into, outOf}}
	for p := range m.eachProjection {
		view.Pages = append(view.Pages, sim.Show(p.title(), p.name+".W"))
	}
	for p := range m.eachProjection {
		if p.previous != nil {
			view.Pages = append(view.Pages, sim.Show("last change, "+p.title(), p.name+".dw"))
		}
	}
	return view
}

// title names a projection in words, unless it has a name of its own.
func (p *projection) title() string {
	if p.name != p.from.name+"To"+p.to.name {
		return p.name
	}
	return p.from.name + " to " + p.to.name
}

// layerViews returns the views that have a page for each free layer.
func (m *model) layerViews(chosen unit) (registers, inhibition sim.View) {
	registers = sim.View{Kind: sim.RegistersView, Title: "Units", Row: 1, Weight: 3}
	inhibition = sim.View{Kind: sim.WaveView, Title: "kWTA", Row: 1}
	columns := []string{"y", "Vm", "ge", "minus", "plus", "t", "bias"}
	switch {
	case m.variant == modern:
		inhibition.Title = "Inhibition"
		columns = []string{"y", "Vm", "ge", "minus", "plus", "s", "m", "L"}
	case m.task == necker:
		columns = []string{"y", "Vm", "ge", "fatigue", "ga", "t"}
	case m.output == spikes:
		columns = slices.Insert(columns, 2, "rate")
	}
	for l := range m.eachLayer {
		if l.fixed() {
			continue
		}
		g := 0
		if l == chosen.layer {
			g = chosen.j / l.poolSize()
		}
		page := sim.Page{Title: l.name, Signals: []sim.Ref{l.poolRef("gi", g)}}
		for _, name := range columns {
			page.Signals = append(page.Signals, l.ref(name))
		}
		registers.Pages = append(registers.Pages, page)
		ranked := []sim.Ref{l.poolRef("ranked", g), l.poolRef("gi", g)}
		inhibition.Pages = append(inhibition.Pages, sim.Page{Title: l.name, Signals: ranked, Words: []string{"threshold", "inhibition"}})
	}
	return registers, inhibition
}

func (m *model) traceView(u unit) sim.View {
	return sim.View{Kind: sim.TraceView, Title: "Trace", Row: 2, Pages: []sim.Page{
		{Title: u.String(), Signals: []sim.Ref{u.ref("y", u.j), u.ref("Vm", u.j), u.ref("ge", u.j)},
			Words: []string{"activity", "potential", "excitation"}},
		{Title: "currents of " + u.String(), Signals: []sim.Ref{u.ref("I", u.j), u.ref("ge", u.j), u.poolRef("gi", u.j/u.poolSize())},
			Words: []string{"net", "excitation", "inhibition"}},
	}}
}
