package tui

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// viewSet is one session's views, as the user has arranged them. They are still so when the user comes back.
type viewSet struct {
	views       []*box
	layouts     []layout
	own         [][]string // the preset's layout, from which they were found
	onShow      int        // among the layouts
	promoted    *box       // has a place, whatever its importance and whatever the layout
	layoutError error      // what is wrong with the preset's layout, until the user has been told
	selected    sim.Ref
	source      *box // where that was selected
}

// refit brings the boxes into line with the model, which a restart may have changed.
func (v *viewSet) refit(s *session.Session) {
	if _, err := s.Signal(v.selected); v.selected.Name != "" && err != nil {
		v.selected = sim.Ref{} // the network is smaller now
	}
	views := s.Model().Views(v.selected)
	isNew := !slices.EqualFunc(v.views, views, func(x *box, view sim.View) bool { return x.view.Kind == view.Kind })
	if isNew {
		*v = viewSet{}
		for _, view := range views {
			v.views = append(v.views, &box{Pane: pane.For(view.Kind)})
		}
	}
	for i, x := range v.views {
		x.view = views[i]
		x.turnTo(x.page)
	}
	if own := s.Setup().Layout; isNew || !slices.EqualFunc(own, v.own, slices.Equal) { // a reload may bring another
		v.own = own
		v.layouts, v.layoutError = findLayouts(s, v.views, views)
		v.turnTo(0)
	}
}

func (v *viewSet) current() layout { return v.layouts[v.onShow] }

// turnTo shows a layout as it was declared.
func (v *viewSet) turnTo(layout int) {
	v.onShow = layout
	v.promoted = nil
	for _, s := range v.current().slots {
		if s.opensAt >= 0 {
			s.turnTo(s.opensAt)
		}
	}
}

// slots returns the layout's places, and those of the boxes that the user or a lesson has brought into it.
// The panes that a lesson's step is about have the top row to themselves.
func (v *viewSet) slots(stepPanes []*box) []slot {
	slots := slices.Clone(v.current().slots)
	for _, x := range append(slices.Clip(stepPanes), v.promoted) {
		if x != nil && !slices.ContainsFunc(slots, func(s slot) bool { return s.box == x }) {
			slots = append(slots, slot{box: x, row: 1})
		}
	}
	for i, s := range slots {
		slots[i].row = min(max(s.row, min(len(stepPanes), 1)), viewRows-1)
		if slices.Contains(stepPanes, s.box) {
			slots[i].row = 0
		}
	}
	return slots
}

// fillRows puts the layout's views into at most count rows, the most important first.
func (v *viewSet) fillRows(stepPanes []*box, width, count int) (rows [][]*box, hidden []*box) {
	slots := v.slots(stepPanes)
	rowOf := map[*box]int{}
	wanted := slices.Concat([]*box{v.promoted}, stepPanes)
	for _, s := range slots {
		rowOf[s.box] = s.row
		wanted = append(wanted, s.box)
	}
	var used [viewRows]int
	placed := map[*box]bool{}
	opened := 0
	for _, x := range wanted {
		if x == nil || placed[x] {
			continue
		}
		row := rowOf[x]
		least := v.current().leastWidth(x, width)
		if used[row]+least > width || used[row] == 0 && opened == count {
			continue
		}
		if used[row] == 0 {
			opened++
		}
		used[row] += least
		placed[x] = true
	}
	rows = make([][]*box, viewRows)
	for _, s := range slots {
		if placed[s.box] {
			rows[s.row] = append(rows[s.row], s.box)
		} else {
			hidden = append(hidden, s.box)
		}
	}
	return slices.DeleteFunc(rows, func(row []*box) bool { return len(row) == 0 }), hidden
}
