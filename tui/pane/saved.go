package pane

import (
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/draw"
)

// SavedRun is a run that an earlier start of the app left.
type SavedRun struct {
	Label string // "samact/digits at tick 1,200, 2 hours ago"
	Path  string
}

// Saved lists runs to resume.
type Saved struct {
	Runs []SavedRun
	list
}

func (p *Saved) Draw(s Scene, c draw.Canvas) Caption {
	if len(p.Runs) == 0 {
		c.Notice("none yet: quitting saves every run that has moved")
		return Caption{}
	}
	caption := p.draw(s, c, len(p.Runs), func(i int, line draw.Canvas) { line.Text(0, 0, p.Runs[i].Label, c.Plain) })
	caption.Help = "enter resumes " + p.Runs[p.cursor].Path
	return caption
}

func (p *Saved) Handle(_ Scene, in Input) Action {
	if p.handle(in, len(p.Runs)) {
		return Action{Run: "open " + command.Quote(p.Runs[p.cursor].Path)}
	}
	return Action{}
}
