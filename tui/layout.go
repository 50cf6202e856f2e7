package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// layout is a sim.Layout with its panes found.
type layout struct {
	name  string
	slots []slot // the most important first
	all   bool   // it holds every view, as closely as they can be packed
}

// slot is a box's place in a layout.
type slot struct {
	*box
	row     int
	opensAt int // a page, or -1 to leave it as it is
}

// findLayouts returns the run's layouts that hold anything, and last the one of all its views.
// The error is the first name in the preset's own layout that no pane has.
func findLayouts(s *session.Session, boxes []*box, views []sim.View) (layouts []layout, err error) {
	var wanted []sim.Layout
	if arranger, ok := s.Model().(sim.Arranger); ok {
		wanted = slices.Clone(arranger.Layouts())
	}
	own := s.Setup().Layout
	if own != nil && wanted == nil {
		wanted = []sim.Layout{{Name: "Start"}}
	}
	for i, w := range wanted {
		if i == 0 && own != nil {
			w.Rows = own
		}
		found, missing := findLayout(w, boxes, views)
		if i == 0 && own != nil && missing != nil {
			err = fmt.Errorf("the preset's layout: %w", missing)
		}
		if found.slots != nil {
			layouts = append(layouts, found)
		}
	}
	all := layout{name: "All", all: true}
	for _, x := range boxes {
		all.slots = append(all.slots, slot{box: x, row: x.view.Row, opensAt: -1})
	}
	const before = 3 // All is on the key 4, whatever further layouts a model has
	return slices.Insert(layouts, min(len(layouts), before), all), err
}

func findLayout(wanted sim.Layout, boxes []*box, views []sim.View) (found layout, missing error) {
	found.name = wanted.Name
	row := 0
	for _, panes := range wanted.Rows {
		before := len(found.slots)
		for _, name := range panes {
			title, pageTitle, hasPage := strings.Cut(name, "/")
			view, page, err := sim.FindPane(views, title, pageTitle)
			if !hasPage {
				page = -1
			}
			if err != nil && missing == nil {
				missing = err
			}
			if err == nil && !found.holds(boxes[view]) {
				found.slots = append(found.slots, slot{boxes[view], row, page})
			}
		}
		if len(found.slots) > before {
			row++
		}
	}
	return found, missing
}

func (l layout) holds(x *box) bool {
	return slices.ContainsFunc(l.slots, func(s slot) bool { return s.box == x })
}

// leastWidth is the narrowest box in which a view is worth showing. A chosen few are given more room than all can be.
func (l layout) leastWidth(x *box, room int) int {
	packed := 28
	roomy := 32
	switch x.view.Kind {
	case sim.NetworkView:
		packed = min(max(networkWidth(x), packed), 36)
		roomy = min(max(networkWidth(x), roomy), 40)
	case sim.GridView:
		packed = 14 + 4*min(room/96, 1) // from 96 columns, two cells for each of eight elements
		roomy = 24
	case sim.BarsView:
		packed = 14
		roomy = 18
	case sim.RegistersView:
		packed = 24
		roomy = 36
	case sim.TreeView, sim.SimilarityView, sim.ScatterView:
		roomy = 24
	case sim.RasterView:
		packed = 24
	}
	if l.all {
		return packed
	}
	return roomy
}

// weight is a box's share of its row's width. In a chosen few, the very first gets more than any other kind beside it.
func (l layout) weight(x *box) int {
	const usual = 2
	switch {
	case l.all && x.view.Weight > 0:
		return x.view.Weight
	case l.all:
		return usual
	}
	natural := func(x *box) int { return max(l.leastWidth(x, 0), min(networkWidth(x), 80)) }
	weight := natural(x)
	for _, s := range l.slots {
		if x == l.slots[0].box && s.row == 0 && s.view.Kind != x.view.Kind {
			weight = max(weight, natural(s.box)*5/4)
		}
	}
	return weight
}

// networkWidth is about what a box's diagram would like, or 0 if it has none.
func networkWidth(x *box) int {
	const perLayer = 14
	if diagram := x.view.Pages[0].Diagram; diagram != nil {
		return perLayer * len(diagram.Layers)
	}
	return 0
}

// showLayout turns to the nth layout, counted from 0, if the model has so many.
func (b *board) showLayout(n int) {
	if n >= len(b.layouts) {
		return
	}
	b.turnTo(n)
	b.popup = nil
	b.zoomed = false
	b.stepPanes = nil // a lesson's step has had its say
	if !b.current().holds(b.focus) && b.focus != b.why && (b.isFolded() || !b.inLists()) {
		b.focus = b.current().slots[0].box
	}
}

// widths shares a row by weight. A box that would be too narrow takes its least, and the others share the rest.
func (l layout) widths(row []*box, width int) []int {
	room := width
	weights := make([]int, len(row))
	fixed := make([]int, len(row))
	for i, x := range row {
		weights[i] = l.weight(x)
	}
	for {
		shares := pane.Share(room, weights, 0)
		narrow := -1
		for i := range shares {
			shares[i] += fixed[i]
			if shares[i] < l.leastWidth(row[i], width) {
				narrow = i
			}
		}
		if narrow < 0 {
			return shares
		}
		weights[narrow] = 0
		fixed[narrow] = l.leastWidth(row[narrow], width)
		room -= fixed[narrow]
	}
}
