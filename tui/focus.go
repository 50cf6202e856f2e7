package tui

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/pane"
)

// tabOrder returns the boxes in the order in which tab visits them: as they are read.
func (b *board) tabOrder() []*box {
	order := []*box{b.models, b.params}
	if len(b.session().Breakpoints()) > 0 {
		order = append(order, b.breakpoints)
	}
	for _, s := range slices.SortedStableFunc(slices.Values(b.slots(b.stepPanes)), func(x, y slot) int { return x.row - y.row }) {
		order = append(order, s.box)
	}
	if b.whyOpen {
		order = append(order, b.why)
	}
	if b.place != nil { // just before the pane that a step starts in, so that shift+tab reaches it
		order = slices.DeleteFunc(order, func(x *box) bool { return slices.Contains(b.stepPanes, x) })
		order = slices.Concat([]*box{b.lesson}, b.stepPanes, order)
	}
	return order
}

// active returns the box that takes the keys.
func (b *board) active() *box {
	if b.popup != nil {
		return b.popup
	}
	return b.focus
}

func (b *board) inLists() bool {
	return b.focus == b.models || b.focus == b.params || b.focus == b.breakpoints
}

// firstFocus returns where the focus starts, and where it goes when the lists fold.
func (b *board) firstFocus() *box {
	switch {
	case !b.isFolded():
		return b.models
	case b.place != nil:
		return b.lesson
	}
	return b.current().slots[0].box
}

// toggleList gives a list the focus, which unfolds it, or folds it again.
func (b *board) toggleList(list *box) {
	if b.focus == list && b.popup == nil && b.isFolded() {
		list = b.firstFocus()
	}
	b.focus = list
	b.popup = nil
	b.zoomed = false
	b.message.browsing = b.inLists()
}

func (b *board) turnFocus(by int) {
	order := b.tabOrder()
	b.message.browsing = true
	b.popup = nil
	b.focus = order[(slices.Index(order, b.focus)+by+len(order))%len(order)]
}

func (b *board) canClose() bool {
	return b.popup != nil || b.zoomed || b.whyOpen || b.isFolded() && b.inLists()
}

func (b *board) close() {
	switch {
	case b.stopWatching():
	case b.popup != nil:
		b.popup = nil
	case b.focus == b.why && b.why.Pane.(*pane.Why).Back():
	case b.zoomed:
		b.zoomed = false
	case b.isFolded() && b.inLists():
		b.focus = b.firstFocus()
	case b.whyOpen:
		b.closeWhy()
	default:
		b.selected = sim.Ref{} // so that the network shows its activity again
	}
}
