package snnfwt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Views shows the three images and how good they are, then the neuron under the cursor, with its row.
func (m *Model) Views(selected sim.Ref) []sim.View {
	c := m.neuronAt(selected)
	errors := sim.Show("MSE", "loss")
	errors.Log = true
	view := func(kind sim.ViewKind, title string, row, weight int, pages ...sim.Page) sim.View {
		return sim.View{Kind: kind, Title: title, Row: row, Weight: weight, Pages: pages}
	}
	input := view(sim.GridView, "Input", 0, 2, sim.Show("", "input"))
	mosaic := view(sim.GridView, "Bands", 0, 2, append([]sim.Page{sim.Show("", "mosaic")}, m.countPages()...)...)
	output := view(sim.GridView, "From spikes", 0, 2, sim.Show("", rebuiltName(0)), sim.Show("error", "error"))
	curve := view(sim.PlotView, "Convergence", 1, 3, errors, sim.Show("PSNR", "psnr"))
	raster := view(sim.RasterView, "Spikes", 1, 3, m.rasterPages(c)...)
	fit := view(sim.TableView, "Against exact", 1, 2, sim.Show("", "fit"))
	trace := view(sim.TraceView, "Neuron", 2, 3, m.tracePages(c)...)
	registers := view(sim.RegistersView, "Variables", 2, 2, m.registerPage(c))
	if m.textures == nil {
		return []sim.View{input, mosaic, output, curve, raster, fit, trace, registers, m.networkView(c)}
	}
	curve.Pages = slices.Insert(curve.Pages, 0, sim.Show("accuracy", "test_accuracy", "exact_accuracy"))
	guesses := view(sim.TableView, "Guesses", 1, 2, sim.Show("", "confusion"), sim.Show("each tile", "predictions"),
		sim.Show("band energies", "energy"), sim.Show("against exact", "fit"))
	raster.Row = 2
	examples := sim.Page{Title: "one tile of each"}
	for class := range m.textures.examples {
		examples.Signals = append(examples.Signals, sim.Ref{Name: exampleName(class)})
	}
	tiles := view(sim.GridView, "Textures", 0, 2, slices.Concat([]sim.Page{
		examples, sim.Show("all tiles", "input"), sim.Show("from spikes", rebuiltName(0)), sim.Show("bands", "mosaic"),
	}, m.countPages())...)
	return []sim.View{tiles, curve, guesses, raster, trace, registers, m.networkView(c)}
}

// pairs returns a level's arrays, each ON array with its OFF array.
func (l level) pairs() []pair { return append([]pair{l.low, l.edge}, l.bands[:]...) }

// countPages shows every array's counts, so that the cursor can reach any neuron.
func (m *Model) countPages() (pages []sim.Page) {
	for _, a := range m.net.arrays {
		pages = append(pages, sim.Show(a.signal("count"), a.signal("count")))
	}
	return pages
}

// rasterPages shows the neuron's row under the receptors that drive it,
// and then the same height of the image in each other array of its level.
func (m *Model) rasterPages(c neuron) []sim.Page {
	row := func(a *array) int { return min(c.y<<c.halvings()>>a.halvings(), a.h-1) }
	page := func(p pair) sim.Page {
		page := sim.Page{Title: fmt.Sprintf("%s row %d", strings.TrimSuffix(p.on.name, "on"), row(p.on))}
		for _, a := range p.arrays() {
			page.Signals = append(page.Signals, sim.Element(a.signal("spike"), row(a)))
		}
		return page
	}
	pairs := append([]pair{{on: m.net.receptors()}}, m.net.levels[max(c.level, 1)-1].pairs()...)
	own := slices.IndexFunc(pairs, func(p pair) bool { return p.on == c.array || p.off == c.array })
	var pages []sim.Page
	for _, p := range slices.Concat(pairs[own:], pairs[:own]) {
		pages = append(pages, page(p))
	}
	if in := m.net.receptors(); c.array != in {
		pages[0].Signals = slices.Insert(pages[0].Signals, 0, sim.Element(in.signal("spike"), row(in)))
	}
	return pages
}

func (c neuron) String() string { return sim.Element(c.name, c.y, c.x).String() }

func (m *Model) tracePages(c neuron) []sim.Page {
	inputs := []sim.Ref{c.ref("ge"), c.ref("gi")}
	if c.step == 0 {
		inputs = []sim.Ref{c.ref("J")}
	}
	return []sim.Page{
		{Title: c.String() + " voltage", Signals: []sim.Ref{c.ref("v"), {Name: "vth"}}},
		{Title: c.String() + " input", Signals: inputs},
		{Title: c.String() + " output", Signals: []sim.Ref{c.ref("x")}},
	}
}

// registerPage lists only elements that lead back to the same neuron, so that it stays put under the cursor.
func (m *Model) registerPage(c neuron) sim.Page {
	page := sim.Page{Title: c.String(), Signals: []sim.Ref{c.ref("v"), c.ref("x"), c.ref("count")}}
	if c.step == 0 {
		page.Signals = append(page.Signals, c.ref("J"), sim.Element("input", c.y, c.x))
		return page
	}
	page.Signals = append(page.Signals, c.ref("ge"), c.ref("gi"))
	for b, p := range m.net.levels[c.level-1].bands {
		if name := bandName(c.level, band(b)); slices.Contains(p.arrays(), c.array) && m.carrier(c.level, band(b), c.y, c.x) == c {
			page.Signals = append(page.Signals, sim.Element(name, c.y, c.x), sim.Element(name+".exact", c.y, c.x))
		}
	}
	page.Signals = append(page.Signals, c.ref("input"), c.ref("g"))
	return page
}
