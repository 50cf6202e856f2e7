package pane

import (
	"cmp"
	"fmt"

	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Breakpoints lists the breakpoints, with how often each has stopped the run.
type Breakpoints struct{ list }

func (b *Breakpoints) Draw(s Scene, c draw.Canvas) Caption {
	breakpoints := s.Breakpoints()
	if len(breakpoints) == 0 {
		c.Notice("none: b sets one")
		return Caption{}
	}
	stopped, _ := s.HitHere()
	caption := b.draw(s, c, len(breakpoints), func(i int, line draw.Canvas) {
		point := breakpoints[i]
		style := c.Plain
		end := line.W
		if point.ID == stopped {
			style = c.Bad
			c.Set(0, i-b.top, '◆', style)
		}
		if point.Hits > 0 {
			end = line.Right(line.W, 0, fmt.Sprint("×", point.Hits), c.Dim) - 1
		}
		number := draw.Span{Text: fmt.Sprint(point.ID, " "), Style: c.Dim}
		line.Sub(0, 0, end, 1).Spans(0, 0, number, draw.Span{Text: condition(point), Style: style})
	})
	caption.Help = fmt.Sprintf("%v (delete removes it; enter adds another)", breakpoints[b.cursor])
	return caption
}

// condition is a breakpoint in few words: only a watch needs its verb.
func condition(point session.Breakpoint) string {
	if point.Watch && point.Event == "" {
		return point.String()
	}
	return cmp.Or(point.Event, point.Expression)
}

func (b *Breakpoints) Handle(s Scene, in Input) Action {
	breakpoints := s.Breakpoints()
	b.handle(in, len(breakpoints))
	switch {
	case in.Kind == Delete && len(breakpoints) > 0:
		return Action{Run: fmt.Sprint("delete ", breakpoints[b.cursor].ID)}
	case in.Kind == Enter:
		return AskForBreakpoint(s)
	}
	return Action{}
}

// AskForBreakpoint opens the prompt for a condition, and names the ready-made ones.
func AskForBreakpoint(s Scene) Action {
	hint := "type a condition such as tick > 100"
	for i, event := range s.Description().Events {
		if i == 0 {
			hint += ", or one of:"
		}
		hint += " " + event.Name
	}
	return Action{Prompt: "break ", Hint: hint}
}
