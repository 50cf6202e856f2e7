package tui

import (
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/pane"
)

func (b *board) selectIn(x *box) {
	if selector, ok := x.Pane.(pane.Selector); ok {
		if element := selector.Cursor(b.scene(x)); element.Name != "" {
			b.selected = element
			b.source = x
		}
	}
}

// selectUnit selects a unit of the network, and turns every other pane that can show it to the page that does.
func (b *board) selectUnit(network *box, unit pane.Selection) {
	b.selected = unit.Element
	b.source = network
	b.refit(b.session())
	for _, x := range b.views {
		follower, follows := x.Pane.(pane.Follower)
		for i := 0; follows && i < len(x.view.Pages); i++ {
			page := (x.page + i) % len(x.view.Pages)
			s := b.scene(x)
			s.Page = x.view.Pages[page]
			if follower.Follow(s, unit) {
				x.page = page
				break
			}
		}
	}
}

// subject returns the element that "why" and "break on it" mean: the one under the focused pane's cursor,
// or else the last that was selected, or else one from the first pane of registers.
func (b *board) subject() (sim.Ref, bool) {
	b.selectIn(b.focus)
	for _, kind := range []sim.ViewKind{sim.RegistersView, sim.GridView, sim.WaveView} {
		for _, x := range b.views {
			if b.selected.Name == "" && x.view.Kind == kind {
				b.selectIn(x)
			}
		}
	}
	return b.selected, b.selected.Name != ""
}

// showElement selects an element, and gives the focus to the first pane of registers that has it.
func (b *board) showElement(element sim.Ref) {
	b.selected = element
	b.syncWith(b.workspace)
	for _, x := range b.views {
		registers, ok := x.Pane.(*pane.Registers)
		for page := 0; ok && page < len(x.view.Pages); page++ {
			s := b.scene(x)
			s.Page = x.view.Pages[page]
			if registers.Seek(s, element) {
				x.page = page
				b.focus = x
				b.selectIn(x)
				return
			}
		}
	}
}
