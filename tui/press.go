package tui

import (
	"fmt"
	"image"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// press does what the table says of a key. The App's own keys come here only from a click on the footer.
func (b *board) press(key Key) {
	b.pressed[key.Name] = true
	switch {
	case b.refuses(key):
		b.say(readOnly, problem)
	case key.Effect == OpensPrompt:
		b.answer.prompt = true
	case key.Effect == Quits, key.Effect == QuitsNow:
		b.answer.quit = true
	case key.press != nil:
		key.press(b)
	case key.knob.name != "":
		b.run(key.knob.line(b.knobTarget(key.knob.name)), byKey)
	case key.Line != "":
		b.run(key.Line, byKey)
	}
}

func (b *board) refuses(key Key) bool { return b.following && key.Effect == Changes }

// stops reports whether a key would now end a long command. A follower cannot end the teacher's.
func (b *board) stops(key Key) bool {
	return key.Stops && b.activity.Busy && !b.following && !(key.closes && b.canClose())
}

// stopKeys returns the names of the keys that would.
func (b *board) stopKeys() (names []string) {
	if !b.activity.Busy {
		return nil
	}
	for _, key := range slices.Backward(Keys()) {
		if b.stops(key) {
			names = append(names, key.Name)
		}
	}
	return names
}

// knobTarget returns what a knob moves: one element where the focused pane's cursor picks one, such as a neuron's own threshold.
func (b *board) knobTarget(knob string) string {
	selector, selects := b.focus.Pane.(pane.Selector)
	if !selects {
		return knob
	}
	scene := b.scene(b.focus)
	element := selector.Cursor(scene)
	if signal, err := scene.Signal(element); err == nil && signal.Knob == knob {
		return element.String()
	}
	if registers, ok := selector.(*pane.Registers); ok {
		if element, found := registers.Knob(scene, knob); found {
			return element.String()
		}
	}
	return knob
}

func (b *board) move(by image.Point) { b.handle(b.active(), pane.Input{Kind: pane.Move, Point: by}) }

func (b *board) moveByPane(direction int) {
	rows := max(b.active().rect.Dy()-3, 1)
	b.move(image.Pt(0, direction*rows))
}

func (b *board) turnFocus(by int) {
	ring := b.ring()
	b.message.browsing = true
	b.popup = nil
	b.focus = ring[(slices.Index(ring, b.focus)+by+len(ring))%len(ring)]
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
		b.focus = b.home()
	case b.whyOpen:
		b.closeWhy()
	default:
		b.selected = sim.Ref{} // so that the network shows its activity again
	}
}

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

func (b *board) jump(direction int) {
	b.act(nil, b.timeline.Handle(b.scene(nil), pane.Input{Kind: pane.Move, Point: image.Pt(direction, 0)}))
}

func (b *board) turnRadix() {
	b.radix = b.radix.Next()
	b.say("fixed-point registers: "+b.radix.String(), news)
}

func (b *board) turnGlyphs() {
	b.glyphs = b.glyphs.Next()
	b.adapt(b.terminal)
	b.say("glyphs: "+b.glyphs.String(), news)
}

func (b *board) offerSaved() {
	b.toggle("Saved runs", func(b *board) pane.Pane { return &pane.Saved{Runs: b.savedRuns()} })
}

func (b *board) savedRuns() []pane.SavedRun {
	if b.options.Saved == nil {
		return nil
	}
	return b.options.Saved()
}

// toggle opens a popup, or closes it if it is the one that is open.
func (b *board) toggle(title string, content func(*board) pane.Pane) {
	if b.popup != nil && b.popup.view.Title == title {
		b.popup = nil
	} else {
		b.popup = titled(title, content(b))
	}
}
