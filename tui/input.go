package tui

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
)

// input passes a key, a paste or a click to the prompt or the board, or holds it back until an earlier one is answered.
func (a *App) input(msg tea.Msg) {
	name := ""
	if press, ok := msg.(tea.KeyPressMsg); ok {
		if press.Code <= unicode.MaxASCII { // a Latin layout's letters count as they are printed, not by where they lie
			press.BaseCode = 0
		}
		msg = press
		name = press.String()
	}
	key := findKey(name)
	if key.closes && a.frame.isBusy() && a.frame.handled < a.sent && !a.prompt.open {
		a.awaited = true // an input on its way may open something for this key to close
	}
	flooded := len(a.held)+a.sent-a.frame.handled > mostWaiting
	pasted, isPaste := msg.(tea.PasteMsg)
	switch {
	case key.Effect == Suspends:
		a.suspend()
	case key.Effect == QuitsNow && !a.prompt.open:
		a.quitting = true
	case a.awaited:
		if !flooded {
			a.held = append(a.held, msg)
		}
	case isPaste:
		a.paste(pasted.Content)
	case a.prompt.open:
		a.edit(msg, name)
	case key.Effect == Quits:
		a.quitting = true
	case slices.Contains(a.frame.stopKeys, name):
		a.runner.Interrupt()
	case flooded:
	case key.Effect == OpensPrompt:
		a.prompt.begin("", "")
		a.dirty = true
	case key.asks:
		a.ask(func(b *board) { b.press(key) })
	case name != "":
		a.send(func(b *board) { b.press(key) })
	default:
		a.point(msg)
	}
}

func (a *App) suspend() {
	if a.own.board.options.CanSuspend {
		a.suspending = true
	} else if !a.awaited && a.sent-a.frame.handled < mostWaiting {
		a.send(func(b *board) { b.say("there is no shell here to go back to; q quits", problem) })
	}
}

func (a *App) point(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft {
			a.ask(func(b *board) { b.click(msg.X, msg.Y) })
		}
	case tea.MouseWheelMsg:
		if down := msg.Button == tea.MouseWheelDown; down || msg.Button == tea.MouseWheelUp {
			a.send(func(b *board) { b.wheel(msg.X, msg.Y, down) })
		}
	}
}

func (a *App) edit(msg tea.Msg, key string) {
	a.dirty = true
	switch line := a.prompt.line.Value(); {
	case key == "enter":
		a.prompt.submit()
		a.submit(strings.ReplaceAll(line, lineBreak, "\n"))
	case key == "tab" && len(a.prompt.choices) == 0:
		a.ask(func(b *board) { b.complete(line) })
	default:
		a.prompt.edit(msg, key)
	}
}

// submit sends a line from the prompt. One that was typed ahead, before a long command showed, always waits for it.
func (a *App) submit(line string) {
	if a.frame.isBusy() {
		a.send(func(b *board) { b.runBeside(line) })
	} else {
		a.send(func(b *board) { b.run(line, typed) })
	}
}

// send gives the board an input, and the runner any changes that come of it.
func (a *App) send(input func(*board)) {
	a.sent++
	b := a.board
	number := a.sent
	a.viewer.Send(func(w *session.Workspace, activity runner.Activity) runner.Change {
		b.activity = activity
		b.handled = number
		var changes []change
		b.guard(w, func() { changes = b.take(input) })
		if len(changes) == 0 {
			return nil
		}
		return func(w *session.Workspace) {
			b.guard(w, func() { b.apply(changes) })
		}
	})
	if a.seat != a.own {
		a.awaited = true // one at a time, so that no follower can crowd the teacher out
	}
}

// ask gives the board an input, and holds later ones back until it has answered.
func (a *App) ask(input func(*board)) {
	a.send(input)
	a.awaited = true
}
