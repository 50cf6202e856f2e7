package tui

import (
	"image"
	"slices"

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
