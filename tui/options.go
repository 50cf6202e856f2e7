package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/pane"
)

// Options are what an App knows of its user and their terminal. The zero value will do.
type Options struct {
	Environ       []string // the terminal's own, whose locale picks the glyphs
	ASCII         bool     // whatever the locale
	Width, Height int      // until the terminal says
	CanSuspend    bool     // the process is the user's own, and their shell can stop it and start it again

	Message string         // shown at the start
	Start   pane.Action    // done at the start
	Script  command.Script // run at the start, as a long command that the user can watch and stop
	Select  sim.Ref        // an element to put the cursor on at the start
	// Saved lists the runs that can be resumed, newest first. It is called on the runner's goroutine.
	Saved func() []pane.SavedRun
	// Paths completes the name of a file at the prompt. It is called on the runner's goroutine.
	Paths func(prefix string) []string

	Lessons  []*lesson.Lesson
	Progress *lesson.Progress // in those lessons, if it is to outlive the app
	Class    Class
	// Started is given Run's program, to send it what a terminal that is not the process's own cannot, such as a new size.
	Started func(*tea.Program)
	// Room waits until the terminal has had what it was sent, and returns how many bytes it can take next. Meanwhile keys
	// are taken, and newer frames replace older ones. Without it, every frame is sent whole.
	Room func() int
}
