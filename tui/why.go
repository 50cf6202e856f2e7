package tui

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

func (b *board) closeWhy() {
	b.whyOpen = false
	if b.focus == b.why {
		b.focus = b.source
	}
}

func (b *board) toggleWhy() {
	b.popup = nil
	if b.focus == b.why {
		b.closeWhy()
	} else if _, found := b.subject(); found {
		b.whyOpen = true
		b.focus = b.why
		b.zoomed = false
	} else {
		b.say("this model shows no values to ask about", problem)
	}
}

// toggleBreak watches the element under the cursor, or for a spike waits for the next. Away from a cursor it asks for a condition.
func (b *board) toggleBreak() {
	_, selects := b.focus.Pane.(pane.Selector)
	if !selects && b.focus != b.why {
		b.act(nil, pane.AskForBreakpoint(b.scene(nil)))
		return
	}
	element, _ := b.subject()
	signal, err := b.session().Signal(element)
	if err != nil {
		return
	}
	wanted := session.Breakpoint{Expression: element.String(), Watch: true}
	if signal.Kind == sim.Spikes {
		wanted = session.Breakpoint{Expression: element.String() + " > 0"}
	}
	b.change(func() error {
		for _, point := range b.session().Breakpoints() {
			if point.Event == "" && point.Expression == wanted.Expression && point.Watch == wanted.Watch {
				return b.execLine(fmt.Sprint("delete ", point.ID), byKey)
			}
		}
		return b.execLine(wanted.String(), byKey)
	})
}
