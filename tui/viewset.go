package tui

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// viewSet is one session's views, as the user has arranged them. They are still so when the user comes back.
type viewSet struct {
	views    []*box
	promoted *box // has a place, whatever its importance
	selected sim.Ref
	source   *box // where that was selected
}

// refit brings the boxes into line with the model, which a restart may have changed.
func (v *viewSet) refit(s *session.Session) {
	if _, err := s.Signal(v.selected); v.selected.Name != "" && err != nil {
		v.selected = sim.Ref{} // the network is smaller now
	}
	views := s.Model().Views(v.selected)
	if !slices.EqualFunc(v.views, views, func(x *box, view sim.View) bool { return x.view.Kind == view.Kind }) {
		*v = viewSet{}
		for _, view := range views {
			v.views = append(v.views, &box{Pane: pane.For(view.Kind)})
		}
	}
	for i, x := range v.views {
		x.view = views[i]
		x.page = max(min(x.page, len(x.view.Pages)-1), 0)
	}
}

// scored returns the box that carries the score: the first plot.
func (v *viewSet) scored() *box {
	return v.views[max(slices.IndexFunc(v.views, func(x *box) bool { return x.view.Kind == sim.PlotView }), 0)]
}

// deal puts the views into at most count rows, the most important first. Looks are those that a lesson's step is about.
func (v *viewSet) deal(looks []*box, width, count int) (rows [][]*box, hidden []*box) {
	var used [viewRows]int
	placed, opened := map[*box]bool{}, 0
	rowOf := func(x *box) int { // a lesson's step has the top row for its own panes
		if slices.Contains(looks, x) {
			return 0
		}
		return min(max(x.view.Row, min(len(looks), 1)), viewRows-1)
	}
	for _, x := range slices.Concat([]*box{v.promoted}, looks, v.views) {
		if x == nil || placed[x] {
			continue
		}
		if row := &used[rowOf(x)]; *row+leastWidth(x.view.Kind, width) <= width && (*row > 0 || opened < count) {
			if *row == 0 {
				opened++
			}
			*row, placed[x] = *row+leastWidth(x.view.Kind, width), true
		}
	}
	rows = make([][]*box, viewRows)
	for _, x := range v.views {
		if placed[x] {
			rows[rowOf(x)] = append(rows[rowOf(x)], x)
		} else {
			hidden = append(hidden, x)
		}
	}
	return slices.DeleteFunc(rows, func(row []*box) bool { return len(row) == 0 }), hidden
}
