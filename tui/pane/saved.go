package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/draw"
)

// SavedRun is a run that the app has kept.
type SavedRun struct {
	Label  string // "samact/digits at tick 1,200, 2 hours ago"
	Path   string
	Remove func() error
}

// Saved lists runs to resume.
type Saved struct {
	Runs []SavedRun
	list
	confirming bool // delete has been pressed once on the run under the cursor
	failure    error
}

func (p *Saved) Draw(s Scene, c draw.Canvas) Caption {
	if len(p.Runs) == 0 {
		c.Notice("none yet: every run that has moved is saved as it goes")
		return Caption{}
	}
	caption := p.draw(s, c, len(p.Runs), func(i int, line draw.Canvas) { line.Text(0, 0, p.Runs[i].Label, c.Plain) })
	switch {
	case p.failure != nil:
		caption.Help = p.failure.Error()
	case p.confirming:
		caption.Help = "press delete again to remove it for good"
	default:
		caption.Help = "enter resumes, delete removes " + p.Runs[p.cursor].Path
	}
	return caption
}

func (p *Saved) Handle(_ Scene, in Input) Action {
	confirmed := p.confirming
	p.confirming = false
	p.failure = nil
	switch {
	case p.handle(in, len(p.Runs)):
		return Action{Run: "open " + command.Quote(p.Runs[p.cursor].Path)}
	case in.Kind != Delete || len(p.Runs) == 0:
	case confirmed:
		p.remove()
	default:
		p.confirming = true
	}
	return Action{}
}

func (p *Saved) remove() {
	p.failure = p.Runs[p.cursor].Remove()
	if p.failure == nil {
		p.Runs = slices.Delete(p.Runs, p.cursor, p.cursor+1)
	}
}
