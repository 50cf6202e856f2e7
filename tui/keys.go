package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/pane"
)

// ViewKey is a row of keys that work the screen. The keys that run commands are in command.Table.
type ViewKey struct {
	Keys []string // as Bubble Tea names them
	Help string

	press func(b *board, n int) // n is which of the keys it was
}

// ViewKeys returns the keys in the order of the help.
func ViewKeys() []ViewKey {
	arrows := func(b *board, n int) { b.move([]image.Point{{X: -1}, {Y: 1}, {Y: -1}, {X: 1}}[n]) }
	return []ViewKey{
		{[]string{"tab", "shift+tab"}, "next, previous pane", func(b *board, n int) { b.turnFocus(1 - 2*n) }},
		{[]string{"left", "down", "up", "right"}, "move in the pane", arrows},
		{[]string{"h", "j", "k", "l"}, "the same as the arrows", arrows},
		{[]string{"pgup", "pgdown"}, "move by a paneful", func(b *board, n int) { b.move(image.Pt(0, (2*n-1)*max(b.active().rect.Dy()-3, 1))) }},
		{[]string{"home", "end"}, "move to the top, the bottom", func(b *board, n int) { b.move(image.Pt(0, (2*n-1)<<24)) }},
		{[]string{"[", "]"}, "previous, next page", func(b *board, n int) { b.flip(b.focus, 2*n-1) }},
		{[]string{"enter"}, "choose, or type a value", func(b *board, _ int) { b.handle(b.active(), pane.Input{Kind: pane.Enter}) }},
		{[]string{"esc"}, "close, or go back", func(b *board, _ int) { b.close() }},
		{[]string{"z"}, "zoom the pane", func(b *board, _ int) { b.zoomed = !b.zoomed }},
		{[]string{"x"}, "change the radix", (*board).turnRadix},
		{[]string{"g"}, "change the glyphs", (*board).turnGlyphs},
		{[]string{"w"}, "why is this value so?", (*board).toggleWhy},
		{[]string{"b"}, "break on this value, or not", (*board).toggleBreak},
		{[]string{"delete", "backspace"}, "remove the breakpoint", func(b *board, _ int) { b.handle(b.active(), pane.Input{Kind: pane.Delete}) }},
		{[]string{"<", ">"}, "jump along the timeline", (*board).jump},
		{[]string{"i"}, "the run's data and scores", func(b *board, _ int) { b.toggle("About this run", about) }},
		{[]string{"R"}, "resume an earlier run", (*board).offerSaved},
		{[]string{"n", "N"}, "next, previous step of a lesson", (*board).turnStep},
		{[]string{"a"}, "an answer to the step's task", (*board).revealAnswer},
		{[]string{"f"}, "follow the teacher, or stop", (*board).toggleFollow},
		{[]string{"F"}, "fork the teacher's run", (*board).forkRun},
		{[]string{"c"}, "the class, for its teacher", (*board).toggleRoster},
		{[]string{":"}, "type a command", func(b *board, _ int) { b.answer.prompt = true }},
		{[]string{"?"}, "help", func(b *board, _ int) { b.toggle("Help", help) }},
		{[]string{"q", "ctrl+c"}, "quit", func(b *board, _ int) { b.answer.quit = true }},
	}
}

func (b *board) press(key string) {
	b.tour.note(key)
	for _, row := range ViewKeys() {
		if n := slices.Index(row.Keys, key); n >= 0 {
			row.press(b, n)
			return
		}
	}
	for _, c := range command.Table() {
		if n := slices.IndexFunc(c.Keys, func(k command.Key) bool { return k.Key == key }); n >= 0 {
			b.run(b.aimed(c.Keys[n].Line), false)
		}
	}
}

// aimed turns a knob's line to one element, where the focused pane's cursor picks one: a neuron's own threshold.
func (b *board) aimed(line string) string {
	words := strings.Fields(line)
	selector, selects := b.focus.Pane.(pane.Selector)
	if words[0] != "nudge" || !selects {
		return line
	}
	element := selector.Cursor(b.scene(b.focus))
	signal, err := b.session().Signal(element)
	found := err == nil && signal.Knob == words[1]
	if registers, ok := selector.(*pane.Registers); ok && !found {
		element, found = registers.Knob(b.scene(b.focus), words[1])
	}
	if found {
		words[1] = element.String()
	}
	return strings.Join(words, " ")
}

func (b *board) move(by image.Point) { b.handle(b.active(), pane.Input{Kind: pane.Move, Point: by}) }

func (b *board) turnFocus(by int) {
	ring := b.ring()
	b.message.browsing = true
	b.popup, b.focus = nil, ring[(slices.Index(ring, b.focus)+by+len(ring))%len(ring)]
}

func (b *board) close() {
	switch {
	case b.popup != nil:
		b.popup = nil
	case b.focus == b.why && b.why.Pane.(*pane.Why).Back():
	case b.zoomed:
		b.zoomed = false
	case b.whyOpen:
		b.closeWhy()
	}
}

func (b *board) closeWhy() {
	b.whyOpen = false
	if b.focus == b.why {
		b.focus = b.source
	}
}

func (b *board) toggleWhy(int) {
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
func (b *board) toggleBreak(int) {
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
	line := "watch " + element.String()
	if signal.Kind == sim.Spikes {
		line = "break " + element.String() + " > 0"
	}
	for _, point := range b.session().Breakpoints() {
		if point.String() == line {
			line = fmt.Sprint("delete ", point.ID)
		}
	}
	b.run(line, false)
}

func (b *board) jump(n int) {
	b.act(nil, b.timeline.Handle(b.scene(nil), pane.Input{Kind: pane.Move, Point: image.Pt(2*n-1, 0)}))
}

func (b *board) turnRadix(int) {
	b.radix = b.radix.Next()
	b.say("fixed-point registers: "+b.radix.String(), news)
}

func (b *board) turnGlyphs(int) {
	b.glyphs = b.glyphs.Next()
	b.adapt(b.terminal)
	b.say("glyphs: "+b.glyphs.String(), news)
}

func (b *board) offerSaved(int) {
	b.toggle("Saved runs", func(b *board) pane.Pane { return &pane.Saved{Runs: b.options.Saved} })
}

// toggle opens a popup, or closes it if it is the one that is open.
func (b *board) toggle(title string, content func(*board) pane.Pane) {
	if b.popup != nil && b.popup.view.Title == title {
		b.popup = nil
	} else {
		b.popup = titled(title, content(b))
	}
}
