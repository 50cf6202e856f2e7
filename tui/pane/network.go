package pane

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Network draws a model's diagram: its layers with their activity, and the arrows between them.
// It has no cursor of its own. The unit that is selected, here or in any other pane, has its weights painted on its senders.
type Network struct {
	firstColumn int
	placed      []*layer // in the last frame
	arrows      arrows
}

// diagram is a page's diagram with its signals looked up.
type diagram struct {
	*sim.Diagram
	layers []*layer
	chosen *layer // the one with the selected unit, or nil
	unit   int
}

func readDiagram(s Scene) (d diagram, ok bool) {
	d.Diagram = s.Page.Diagram
	if d.Diagram == nil || len(d.Layers) == 0 {
		return d, false
	}
	selected := s.Selected
	if d.Chosen.Name != "" {
		selected = d.Chosen
	}
	for i := range d.Layers {
		l, ok := readLayer(s, d.Diagram, i)
		if !ok {
			return d, false
		}
		d.layers = append(d.layers, l)
		if unit, found := l.unitOf(selected); found && d.chosen == nil {
			d.chosen = l
			d.unit = unit
		}
	}
	return d, true
}

// paintWeights gives each sender of the chosen unit its weights, and returns their scale.
func (d diagram) paintWeights() (scale draw.Scale, painted bool) {
	var extent draw.Extent
	for _, link := range d.Links {
		if d.chosen == nil || link.To != d.chosen.index || link.From == sim.Outside || link.Weights == nil {
			continue
		}
		senders := d.layers[link.From]
		if senders.weights == nil {
			senders.weights = map[int]float64{}
			senders.indirect = link.Kind == sim.Indirect
		}
		for sender, weight := range link.Weights(d.unit) {
			if link.Kind == sim.Inhibitory {
				weight = -max(weight, -weight)
			}
			senders.weights[sender] += weight
		}
		painted = true
	}
	for _, l := range d.layers {
		for _, weight := range l.weights {
			if !l.indirect {
				extent.Add(weight)
			}
		}
	}
	extent.Add(0)
	return extent.Scale(false), painted
}

// weightScale returns the scale of a layer's weights. The products along a path are far smaller than any one weight,
// so a layer that is reached only through others has a scale of its own.
func (l *layer) weightScale(direct draw.Scale) draw.Scale {
	if !l.indirect {
		return direct
	}
	var extent draw.Extent
	for _, weight := range l.weights {
		extent.Add(weight)
		extent.Add(-weight)
	}
	return extent.Scale(false)
}

func (n *Network) Draw(s Scene, c draw.Canvas) Caption {
	d, ok := readDiagram(s)
	if !ok {
		return empty(c)
	}
	plan := n.place(c, d)
	n.placed = plan.layers
	scale, painted := d.paintWeights()
	for _, l := range plan.layers {
		if l == d.chosen || d.chosen != nil && l.OverTime && d.chosen.OverTime { // courses share their moment
			l.cursor = d.unit
		}
		l.draw(c, l.weightScale(scale))
		l.mark(c)
	}
	links := n.arrows.draw(c, d, plan.layers)
	drawHeadings(c, plan.layers)
	legend, missing := n.arrows.label(c, links)

	caption := Caption{Note: plan.note, Key: legend, Help: "the arrows or a click select a unit, and paint its weights on its senders"}
	if missing > 0 {
		caption.Note = fmt.Sprintf("%d more links: z zooms", missing)
	}
	if painted {
		caption.Key = append(dim(c, "into "+d.chosen.unitName(d.unit)+"  "), c.Key(scale)...)
	}
	if d.Doing != "" && (!painted || !s.Focused) {
		caption.Key = []draw.Span{{Text: d.Doing, Style: c.Warn}}
	}
	if d.chosen != nil {
		caption.Help = d.chosen.unitName(d.unit) + ": " + s.describe(d.chosen.element(d.unit))
	}
	return caption
}

// Cursor returns the selected unit's activity.
func (n *Network) Cursor(s Scene) sim.Ref {
	if d, ok := readDiagram(s); ok && d.chosen != nil {
		return d.chosen.element(d.unit)
	}
	return sim.Ref{}
}

func (n *Network) Handle(s Scene, in Input) Action {
	d, ok := readDiagram(s)
	switch {
	case !ok:
	case in.Kind == Click:
		for _, l := range n.placed {
			if in.In(l.box) {
				return l.selection(l.unitAt(in.Point))
			}
		}
	case in.Kind == Delete:
	case d.chosen == nil:
		return d.firstReceiver().selection(0)
	case in.Kind == Enter:
		return s.edit(d.chosen.element(d.unit))
	default:
		return n.move(d, in.Point)
	}
	return Action{}
}

// firstReceiver returns the layer that the cursor starts in: the first that has weights to show.
func (d diagram) firstReceiver() *layer {
	if i := slices.IndexFunc(d.Links, func(link sim.Link) bool { return link.Weights != nil }); i >= 0 {
		return d.layers[d.Links[i].To]
	}
	return d.layers[0]
}

// move goes from unit to unit as they were last drawn. Past an edge it goes to the next layer.
func (n *Network) move(d diagram, by image.Point) Action {
	l := d.chosen
	if i := slices.IndexFunc(n.placed, func(p *layer) bool { return p.index == l.index && p.Len() == l.Len() }); i >= 0 {
		l.shape = n.placed[i].shape
	}
	if unit := l.neighbour(d.unit, by); unit != d.unit {
		return l.selection(unit)
	}
	columns := d.columns(len(d.layers))
	column := slices.IndexFunc(columns, func(layers []*layer) bool { return slices.Contains(layers, l) })
	row := slices.Index(columns[column], l)
	column = clamp(column+cmp.Compare(by.X, 0), len(columns))
	next := columns[column][clamp(row+cmp.Compare(by.Y, 0), len(columns[column]))]
	switch {
	case next == l:
		return l.selection(d.unit)
	case by.X+by.Y < 0:
		return next.selection(next.corner(false))
	}
	return next.selection(next.corner(true))
}
