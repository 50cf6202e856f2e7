package tui

import (
	"image"
	"math"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// frame is a painted screen, with the board's answer to the latest input.
type frame struct {
	viewer   *runner.Viewer[frame] // that it was made for
	canvas   draw.Canvas
	parts    []image.Rectangle // where an input's answer shows
	stopKeys []string          // those that end the long command that is at work, if the user has one
	handled  int
	answer   answer
	recalled bool // the teacher has sent this follower back to their own run
	failure  error
}

func (f frame) isBusy() bool { return len(f.stopKeys) > 0 }

// answer is what an input asks of the App.
type answer struct {
	prompt      bool
	line, hint  string
	completions []string
	quit        bool
	stop        bool // the long command

	teacher  *runner.Runner // to follow
	progress *lesson.Progress
	unfollow bool
	fork     *fork
}

// delivery is a turn to send the terminal some bytes: of a new frame, or else of the last.
type delivery struct {
	frame
	room int
}

// runnerEnded tells the App that no more frames will come from a runner.
type runnerEnded struct{ *runner.Runner }

func (a *App) nextFrame() tea.Cmd {
	viewer := a.viewer
	runner := a.runner
	closed := a.closed
	changed := a.own.board.options.Class.Changed
	room := a.own.board.options.Room
	deliver := func(f frame) tea.Msg {
		d := delivery{f, math.MaxInt}
		if room != nil {
			d.room = room()
		}
		select {
		case d.frame = <-viewer.Frames():
		default:
		}
		return d
	}
	var rest <-chan time.Time
	last := a.frame
	if a.trickle.behind && last.viewer == viewer {
		rest = time.After(renderTime)
	}
	return func() tea.Msg {
		frames := viewer.Frames()
		if rest != nil { // the link has yet to be given the last portion
			frames = nil
		}
		for {
			select {
			case f := <-frames:
				return deliver(f)
			case <-rest:
				return deliver(last)
			case <-changed:
				viewer.Look(func(*session.Workspace) {})
			case <-runner.Done():
				return runnerEnded{runner}
			case <-closed:
				return nil
			}
		}
	}
}

func (a *App) receive(f frame) {
	if f.failure != nil {
		a.failure = f.failure
		a.quitting = true
		return
	}
	a.frame = f
	a.dirty = true
	if f.handled < a.sent {
		return
	}
	a.prompt.working = ""
	if !a.awaited && !f.recalled {
		return
	}
	a.awaited = false
	a.quitting = a.quitting || f.answer.quit
	switch answer := f.answer; {
	case answer.teacher != nil:
		a.follow(answer.teacher, answer.progress)
	case answer.unfollow, f.recalled:
		a.unfollow(answer.fork)
	case answer.stop:
		a.runner.Interrupt()
	case answer.prompt:
		a.prompt.begin(answer.line, answer.hint)
	case a.prompt.open:
		a.prompt.offer(answer.completions)
	}
	held := a.held
	a.held = nil
	for _, msg := range held {
		a.input(msg)
	}
}
