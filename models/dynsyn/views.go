package dynsyn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/sim"
)

func (m *model) Views(selected sim.Ref) []sim.View {
	return append(m.taskViews(selected), inRow(2, m.networkView(m.cursor(selected))))
}

func (m *model) taskViews(selected sim.Ref) []sim.View {
	n := m.cursor(selected)
	errors := m.errorView()
	output := m.outputView()
	optimiser := m.optimizerView()
	sample := m.sampleView(n)
	input := sim.View{Kind: sim.WaveView, Title: "Input", Row: 2, Pages: []sim.Page{sim.Show("", "x")}}
	if inputs := m.data.channels.Inputs; len(inputs) > 1 {
		input.Pages = nil
		for k, c := range inputs {
			input.Pages = append(input.Pages, sim.Show(c.Name, numbered("x", k)))
		}
	}
	if m.data.train.Pulsed() {
		input.Title = "Intervals"
		input.Pages = []sim.Page{sim.Show("", "gap")}
	}
	standings := sim.View{Kind: sim.TableView, Title: "Race", Row: 1, Weight: 3, Pages: []sim.Page{sim.Show("", "standings")}}
	if m.data.shape != nil {
		weights, synapses := m.networkViews(selected)
		if m.racing {
			return []sim.View{errors, standings, output, optimiser, weights, sample}
		}
		return []sim.View{errors, inRow(0, output), inRow(1, weights), optimiser, synapses, sample, input}
	}
	weight := sim.View{Kind: sim.WaveView, Title: "Weight w(t)", Row: 2,
		Pages: []sim.Page{sim.Show("", "w", "gamma"), sim.Show("trace", "s", "q")}}
	fit := sim.View{Kind: sim.TableView, Title: "Fit", Row: 1, Pages: []sim.Page{sim.Show("", "estimates"), sim.Show("95%", "intervals")}}
	if m.data.cells != nil {
		fit.Pages = append(fit.Pages, sim.Show("cells", "cells"))
	}
	surface := m.surfaceView()
	switch {
	case m.racing:
		surface.Weight = standings.Weight
		return []sim.View{errors, standings, inRow(1, surface), inRow(2, optimiser), inRow(2, output), inRow(2, fit)}
	case m.data.formKind == fitting.TmForm:
		resources := sim.View{Kind: sim.WaveView, Title: "Resources", Row: 1, Help: resourcesHelp}
		resources.Pages = []sim.Page{sim.Show("", "resources", "release")}
		return []sim.View{inRow(0, output), fit, resources, inRow(1, errors), inRow(2, surface), inRow(2, optimiser), sample, input}
	case m.data.train.Pulsed(): // the weight is the output
		return []sim.View{inRow(0, output), fit, inRow(1, errors), surface, inRow(2, optimiser), sample, input}
	case m.data.own:
		return []sim.View{inRow(0, output), fit, inRow(1, errors), surface, weight, input, sample, optimiser}
	}
	return []sim.View{errors, surface, output, optimiser, weight, input, sample, fit}
}

func inRow(row int, v sim.View) sim.View {
	v.Row = row
	return v
}

// cursor returns the sample that the selected element belongs to, or else the first.
func (m *model) cursor(selected sim.Ref) int {
	train := m.data.train
	name, _ := splitName(selected.Name)
	name, _ = unnumbered(name)
	perSample := slices.Contains([]string{"x", "d", "y", "e", "gap", "s", "q", "w", "h", "resources", "release", "inputs"}, name)
	if last := len(selected.Index) - 1; perSample && last >= 0 {
		return min(max(selected.Index[last], 0), len(train.X)-1)
	}
	return 0
}

func (m *model) errorView() sim.View {
	loss := sim.Show("", "loss")
	switch {
	case m.racing:
		loss = sim.Page{}
		for _, r := range m.runners {
			loss.Signals = append(loss.Signals, sim.Element(m.prefix(r)+"loss"))
		}
	case m.data.shape != nil:
		loss = sim.Show("", "loss", "test_loss", "static.loss")
	}
	loss.Log = true
	view := sim.View{Kind: sim.PlotView, Title: "Error", Pages: []sim.Page{loss}}
	if m.data.shape == nil {
		var names []string
		for _, c := range m.data.form.Constants() {
			names = append(names, c.Name)
		}
		view.Pages = append(view.Pages, sim.Show("parameters", names...))
	}
	return view
}

func (m *model) surfaceView() sim.View {
	view := sim.View{Kind: sim.SurfaceView, Title: "Surface"}
	for _, plane := range m.data.form.Planes() {
		y, x := m.data.form.Constants()[plane.Y], m.data.form.Constants()[plane.X]
		page := sim.Show(y.Label+", "+x.Label, plane.Name)
		page.Log = true
		for _, r := range m.runners {
			page.Signals = append(page.Signals, sim.Element(m.prefix(r)+x.Signal), sim.Element(m.prefix(r)+y.Signal))
		}
		view.Pages = append(view.Pages, page)
	}
	return view
}

func (m *model) outputView() sim.View {
	var pages []sim.Page
	addPages := func(title string, names ...string) {
		for k := range m.data.train.Targets {
			page := sim.Page{Title: title}
			if targets := m.data.channels.Targets; len(targets) > 1 {
				page.Title = strings.TrimSpace(targets[k].Name + " " + title)
			}
			for _, name := range names {
				page.Signals = append(page.Signals, sim.Element(numbered(name, k)))
			}
			pages = append(pages, page)
		}
	}
	addPages("", "y", "d")
	addPages("error", "e")
	if m.control() != nil {
		addPages("static control", "static.y", "d")
	}
	if m.data.linear != nil {
		addPages("linear filter", "linear.y", "d")
	}
	return sim.View{Kind: sim.WaveView, Title: "Output", Row: 1, Pages: pages}
}

func (m *model) optimizerView() sim.View {
	r := m.shown()
	page := sim.Show(optimizers[r.kind].name, "p")
	for _, g := range r.registers() {
		page.Signals = append(page.Signals, sim.Element(g.name))
	}
	page.Signals = append(page.Signals, sim.Element("g"))
	if r.kind == conjugateGradient {
		page.Signals = append(page.Signals, sim.Element("age"))
	}
	return sim.View{Kind: sim.RegistersView, Title: "Optimiser", Row: 1, Weight: 3,
		Pages: []sim.Page{page, sim.Show("stop", "sse", "change", "calm", "passes", "best")}}
}

// sampleView lists the variables at the cursor, in the order in which they are worked out.
func (m *model) sampleView(n int) sim.View {
	train := m.data.train
	page := sim.Page{Title: fmt.Sprint(n)}
	names := []string{"x", "s", "w", "y", "d", "e", "q"}
	title := "Sample"
	if train.Pulsed() {
		names[0], title = "gap", "Pulse"
		page.Title = fmt.Sprintf("%d: %.20s at %g", n, train.TrainAt(n).Name, train.Times[n])
		if m.data.formKind == fitting.TmForm {
			names = []string{"gap", "resources", "release", "y", "d", "e"}
		}
	} else if m.data.shape != nil {
		names = nil
		for k := range train.Inputs {
			names = append(names, numbered("x", k))
		}
		for k := range train.Targets {
			names = append(names, numbered("y", k), numbered("d", k), numbered("e", k))
		}
		for i, l := range m.data.shape.Layers {
			if !l.Linear {
				page.Signals = append(page.Signals, sim.Element(layerName(i)+".h", sim.All, n))
			}
		}
	}
	for _, name := range names {
		page.Signals = append(page.Signals, sim.Element(name, n))
	}
	return sim.View{Kind: sim.RegistersView, Title: title, Row: 2, Weight: 1, Pages: []sim.Page{page}}
}

// networkViews shows each layer's constants, and the weights over time of the unit that is selected among them.
func (m *model) networkViews(selected sim.Ref) (weights, synapses sim.View) {
	const mostLines = 4
	weights = sim.View{Kind: sim.WaveView, Title: "Weights w(t)", Row: 2}
	synapses = sim.View{Kind: sim.GridView, Title: "Synapses", Row: 2, Weight: 3}
	layers := m.data.shape.Layers
	for k := range layers {
		i := (k + len(layers)/2) % len(layers) // a middle layer has the most to show
		name, unit := layerName(i), 0
		if _, prefix := splitName(selected.Name); prefix == name+"." && len(selected.Index) > 0 {
			unit = min(max(selected.Index[0], 0), layers[i].Units-1)
		}
		page := sim.Page{Title: fmt.Sprintf("%s unit %d", name, unit)}
		for input := range min(layers[i].Inputs, mostLines) {
			page.Signals = append(page.Signals, sim.Element(name+".w", unit, input))
		}
		weights.Pages = append(weights.Pages, page)
		synapses.Pages = append(synapses.Pages, sim.Show(name, name+".alpha", name+".tau", name+".gamma"))
	}
	return weights, synapses
}
