package samact

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/internal/analysis"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// Views returns the screen.
func (m *Model) Views(sim.Ref) []sim.View {
	views := []sim.View{m.networkView(), m.lossView(), m.spikesView(), m.registersView(), m.inputView(), m.outputView(), m.weightsView()}
	return slices.Concat(views, m.testViews(), []sim.View{m.healthView()}, analysis.Views(m.analysedLayers()))
}

func (m *Model) lossView() sim.View {
	loss := sim.Show("Loss", "loss")
	loss.Log = true
	pages := []sim.Page{loss}
	switch m.task {
	case classify:
		pages = append(pages, sim.Show("Test accuracy", m.scoreCurves()...))
	case anomaly:
		pages = append(pages, sim.Show("Test AUC", "test_auc"), sim.Show("Test error", m.scoreCurves()...))
	default:
		pages = append(pages, sim.Show("Test RMSE", m.scoreCurves()...))
	}
	if rates := m.teacherRateNames(); rates != nil {
		pages = append(pages, sim.Show("Hidden teacher", rates...))
	}
	return sim.View{Kind: sim.PlotView, Title: "Loss", Pages: pages}
}

func (m *Model) teacherRateNames() (names []string) {
	for layer := range m.last() {
		names = append(names, teacherRateName(layer))
	}
	return names
}

func (m *Model) spikesView() sim.View {
	names := []string{core.In.Name(0)}
	words := []string{"input"}
	for layer := range m.layers {
		names = append(names, core.X.Name(layer))
		words = append(words, m.layerWord(layer))
	}
	page := sim.Show("", append(names, core.T.Name(m.last()))...)
	page.Words = append(words, "teacher")
	return sim.View{Kind: sim.RasterView, Title: "Spikes", Pages: []sim.Page{page}}
}

func (m *Model) layerWord(layer int) string {
	switch {
	case layer == m.last():
		return "output"
	case m.last() > 1:
		return fmt.Sprint("hidden", layer+1)
	}
	return "hidden"
}

// layerPage shows some of a layer's signals under its name.
func (m *Model) layerPage(layer int, names ...string) sim.Page {
	page := sim.Show(fmt.Sprint("l", layer+1), names...)
	page.Subject = m.layerWord(layer)
	return page
}

// shownRegisters has the columns that tell most first, since a narrow pane shows only a few.
var shownRegisters = []core.Register{
	core.U, core.Theta, core.Margin, core.X, core.T, core.V, core.S, core.H, core.D, core.E, core.GradShift,
}

func (m *Model) registersView() sim.View {
	var pages, matrices []sim.Page
	for layer := range m.layers {
		var names []string
		for _, r := range shownRegisters {
			if m.hasRegister(layer, r) {
				names = append(names, r.Name(layer))
			}
		}
		pages = append(pages, m.layerPage(layer, names...))
		matrices = append(matrices, sim.Show(core.W.Name(layer), core.W.Name(layer)))
	}
	return sim.View{Kind: sim.RegistersView, Title: "Registers", Pages: append(pages, matrices...), Row: 1, Weight: 5}
}

func (m *Model) inputView() sim.View {
	view := sim.View{Kind: sim.GridView, Title: "Input", Pages: []sim.Page{sim.Show("", "input")}, Row: 1, Weight: 1}
	if m.data.imageWidth == 0 {
		view.Kind = sim.BarsView
		view.Weight = 2
	}
	if m.hasSpectrogram() {
		view.Pages = []sim.Page{sim.Show("spectrogram", "spectrogram")}
		view.Weight = 2
	}
	return view
}

func (m *Model) outputView() sim.View {
	if m.task == anomaly && m.data.imageWidth > 0 {
		return sim.View{Kind: sim.GridView, Title: "Rebuilt", Pages: []sim.Page{sim.Show("", "rebuilt")}, Row: 1, Weight: 1}
	}
	return sim.View{Kind: sim.BarsView, Title: "Output", Pages: []sim.Page{sim.Show("", "output", "teacher")}, Row: 1}
}

func (m *Model) weightsView() sim.View {
	view := sim.View{Kind: sim.GridView, Title: "Weights", Row: 2, Weight: 3}
	for layer := range m.layers {
		view.Pages = append(view.Pages, m.layerPage(layer, core.W.Name(layer)))
	}
	return view
}

func (m *Model) testViews() []sim.View {
	view := func(kind sim.ViewKind, title string, page sim.Page) sim.View {
		return sim.View{Kind: kind, Title: title, Pages: []sim.Page{page}, Row: 2, Weight: 3}
	}
	rows := func(names ...string) sim.View {
		page := sim.Show("", names...)
		page.Whole = true
		return view(sim.WaveView, "Test rows", page)
	}
	switch {
	case m.task == classify && m.hasConfusion():
		return []sim.View{view(sim.TableView, "Confusion", sim.Show("of the test rows", "confusion"))}
	case m.task == anomaly && m.data.source.Classes != nil:
		return []sim.View{view(sim.BarsView, "Error by class", sim.Show("", "class_error")), rows("test_score", "test_threshold")}
	case m.task == anomaly:
		return []sim.View{rows("test_score", "test_threshold")}
	case m.task == regress:
		return []sim.View{rows("test_target", "test_answer")}
	}
	return nil
}

func (m *Model) healthView() sim.View {
	names := append([]string{"overflows"}, m.teacherRateNames()...)
	for layer := range m.layers {
		names = append(names, overflowsName(layer))
	}
	return sim.View{Kind: sim.RegistersView, Title: "Health", Pages: []sim.Page{sim.Show("", names...)}, Row: 2}
}
