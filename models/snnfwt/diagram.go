package snnfwt

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const networkHelp = "The way from the image to one band's neurons: a layer that filters along rows, then one that filters down columns. " +
	"+ marks the pixels that excite the selected neuron, and − those that inhibit it. Its OFF twin is wired the other way round."

// networkView shows the arrays that lead from the image to a neuron's band.
func (m *Model) networkView(c neuron) sim.View {
	pages := []sim.Page{{Diagram: m.diagram(c)}}
	return sim.View{Kind: sim.NetworkView, Title: "Network", Row: 1, Weight: 3, Help: networkHelp, Pages: pages}
}

// pathTo returns the level, the row arrays and the band arrays of a path through an array.
func (w *wiring) pathTo(a *array) (l level, rows, band pair) {
	l = w.levels[max(a.level, 1)-1]
	b := slices.IndexFunc(l.bands[:], func(p pair) bool { return p.on == a || p.off == a })
	switch {
	case b >= 0:
		band = l.bands[b]
	case a == l.edge.on || a == l.edge.off:
		band = l.bands[cV]
	default:
		band = l.bands[cH]
	}
	if band.on.synapses[0].from == l.low.on {
		return l, l.low, band
	}
	return l, l.edge, band
}

func (m *Model) diagram(c neuron) *sim.Diagram {
	l, rows, band := m.net.pathTo(c.array)
	arrays := slices.Concat([]*array{m.net.receptors()}, rows.arrays(), band.arrays())
	if l.source != m.net.receptors() {
		arrays = slices.Insert(arrays, 1, l.source)
	}
	d := &sim.Diagram{Chosen: c.ref("count")}
	for to, a := range arrays {
		d.Layers = append(d.Layers, sim.Layer{Name: a.diagramName(c.level), Activity: sim.Element(a.signal("count"))})
		for from, sender := range arrays[:to] {
			link := sim.Link{From: from, To: to, Weights: m.net.reach(a, sender)}
			switch direct := slices.ContainsFunc(a.synapses, func(s synapse) bool { return s.from == sender }); {
			case direct || a == l.source:
				d.Links = append(d.Links, link)
			case from == 0 || sender == l.source:
				link.Kind = sim.Indirect
				d.Links = append(d.Links, link)
			}
		}
	}
	d.Layers[0].Activity = sim.Element("input")
	if c.array == m.net.receptors() {
		d.Chosen = sim.Element("input", c.y, c.x)
	}
	return d
}

// diagramName gives the level only for an array that comes from an earlier one.
func (a *array) diagramName(level int) string {
	switch {
	case a.level == 0:
		return "image"
	case a.level < level:
		return fmt.Sprintf("l%d %s", a.level, a.plainName())
	}
	return a.plainName()
}

// plainName is short enough to stand over a small picture.
func (a *array) plainName() string {
	return map[string]string{
		"L": "row mean", "Eon": "edge ON", "Eoff": "edge OFF", "A": "mean",
		"Hon": "horiz. ON", "Hoff": "horiz. OFF", "Von": "vert. ON", "Voff": "vert. OFF", "Don": "diag. ON", "Doff": "diag. OFF",
	}[a.shortName()]
}

// reach lists the neurons of an earlier array that a neuron of a depends on, each with the sum over its paths
// of the product of their taps. An ON array and its OFF twin carry one value between them, so a path through both counts once.
func (w *wiring) reach(a, earlier *array) func(int) iter.Seq2[int, float64] {
	return func(receiver int) iter.Seq2[int, float64] {
		front := map[neuron]float64{a.nth(receiver): 1}
		reached := map[int]float64{}
		for len(front) > 0 {
			next := map[neuron]float64{}
			for c, weight := range front {
				for s, synapse := range c.synapses {
					switch sender := c.sender(s); {
					case sender.array == earlier:
						reached[sender.y*earlier.w+sender.x] += weight * synapse.tap
					case sender.index > earlier.index && sender.array != w.levels[sender.level-1].edge.off:
						next[sender] += weight * synapse.tap
					}
				}
			}
			front = next
		}
		return maps.All(reached)
	}
}
