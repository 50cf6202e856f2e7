package tui

import (
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// quietMessage returns the help for what is under the cursor, or a hint, or the preset's description.
func (b *board) quietMessage() []draw.Span {
	t := b.theme
	running := b.workspace.Running()
	hint := func(parts ...string) (spans []draw.Span) {
		for i, part := range parts { // every second part is a key
			spans = append(spans, draw.Span{Text: part, Style: []draw.Style{t.Plain, t.Warn.With(draw.Bold)}[i%2]})
		}
		return spans
	}
	description := draw.Span{Text: b.session().Setup().Description, Style: t.Dim}
	switch help := b.active().caption.Help; {
	case help != "" && b.isBrowsing():
		return []draw.Span{{Text: help, Style: t.Dim}}
	case b.following:
		return hint("The teacher's run: ", "F", " forks it, ", "f", " goes back.")
	case b.session().Model().Outcome() != sim.Going, b.place != nil:
	case !b.pressed["space"] && !b.pressed["R"] && b.lastSaved != "":
		return hint("Press ", "space", " to run, or ", "R", " to resume "+b.lastSaved)
	case !b.pressed["space"] && len(b.options.Lessons) > 0 && len(b.options.Progress.Places()) == 0:
		return append(hint("Press ", "space", " to run, or ", "n", " for a guided tour. "), description)
	case !b.pressed["space"]:
		return append(hint("Press ", "space", " to run. "), description)
	case !b.pressed[","] && running:
		return hint("", "space", " pauses, and ", ",", " steps back in time")
	case !b.pressed[","]:
		return hint("", ",", " steps back in time, and ", ".", " forward")
	case !b.pressed["w"] && !running:
		return hint("", "w", " shows why a value is what it is")
	}
	return []draw.Span{description}
}
