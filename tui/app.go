// Package tui is the terminal app. It knows the contract in sim, and no model.
//
// The work is split between two goroutines. The board, which holds the panes and their cursors, lives on the runner's:
// there it takes keys in order and paints each frame straight from the model, so a frame copies only what is on screen.
// Taking a key only looks, so it can happen in the middle of a long command. A change that the key asks for waits its turn.
// The App lives on Bubble Tea's. It edits the prompt and sends frames to the terminal, and never waits for the simulation.
package tui

import (
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// mostWaiting is how many inputs may wait for a runner that is at work. More are dropped.
const mostWaiting = 1024

// App is one user's view of a Runner, which any number of Apps may share. It is a Bubble Tea model.
type App struct {
	seat        // on screen
	own    seat // the same, unless the user is following the teacher
	viewer *runner.Viewer[frame]
	closed chan struct{} // with the viewer

	terminal   terminal
	frame      frame
	trickle    trickle
	prompt     prompt
	sent       int       // inputs given to the board
	awaited    bool      // the last of them may open the prompt, which decides what later keys mean
	held       []tea.Msg // until it is answered
	quitting   bool
	suspending bool
	failure    error
	screen     string
	dirty      bool
}

// seat is a board on a runner.
type seat struct {
	runner *runner.Runner
	board  *board // only jobs and the capture may touch it
}

// terminal is what decides how a frame looks.
type terminal struct {
	width, height int
	glyphs        draw.Glyphs
	profile       colorprofile.Profile
	background    draw.Background
}

// New returns an app on a runner whose workspace has a session. Close it when its program has ended.
func New(runner *runner.Runner, options Options) *App {
	profile := min(colorprofile.Env(options.Environ), draw.MostColour(options.Environ))
	t := terminal{options.Width, options.Height, draw.GlyphsFor(options.Environ), profile, draw.Unknown}
	if options.ASCII {
		t.glyphs = draw.ASCII
	}
	a := &App{own: seat{runner, newBoard(t, options)}, terminal: t, prompt: newPrompt()}
	a.watch(a.own, (*board).start)
	return a
}

// watch puts a seat on the screen in place of any other, and gives its board a first input.
func (a *App) watch(s seat, first func(*board)) {
	if a.viewer != nil {
		a.Close()
	}
	viewer := runner.NewViewer[frame](s.runner)
	t := a.terminal
	a.seat = s
	a.viewer = viewer
	a.closed = make(chan struct{})
	a.ask(func(b *board) {
		b.adapt(t)
		first(b)
	})
	b := s.board
	viewer.Request(func(w *session.Workspace, activity runner.Activity) (f frame) {
		b.guard(w, func() { f.canvas = b.paint(activity, time.Now()) })
		f.viewer = viewer
		f.parts = b.answerParts()
		f.stopKeys = b.stopKeys()
		f.handled = b.handled
		f.answer = b.answer
		f.recalled = b.following && b.notices.Recalled
		f.failure = b.failure
		return f
	})
}

// Run shows an app until the user quits, the context ends or something fails. The terminal is restored in every case.
// The runner stays the caller's to close.
func Run(ctx context.Context, runner *runner.Runner, options Options, program ...tea.ProgramOption) error {
	a := New(runner, options)
	defer a.Close()
	own := []tea.ProgramOption{
		tea.WithContext(ctx), tea.WithEnvironment(options.Environ),
		tea.WithWindowSize(options.Width, options.Height), tea.WithoutSignalHandler(),
	}
	p := tea.NewProgram(a, append(own, program...)...)
	if options.Started != nil {
		options.Started(p)
	}
	_, err := p.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		err = nil
	}
	return errors.Join(a.Err(), err)
}

// Err returns the panic that made the app quit, if one did. One that ended the runner comes from the runner's Close.
func (a *App) Err() error { return a.failure }

// Close ends the app's frames.
func (a *App) Close() {
	a.viewer.Close()
	close(a.closed)
}

// Init starts the wait for frames.
func (a *App) Init() tea.Cmd { return tea.Batch(a.nextFrame(), tea.RequestBackgroundColor) }

// Update takes a frame, an input or news of the terminal.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	before := a.terminal
	switch msg := msg.(type) {
	case delivery:
		if msg.viewer == a.viewer {
			if msg.handled != a.frame.handled {
				a.trickle.prefer(msg.parts)
			}
			a.trickle.advance(msg.canvas, msg.room)
			a.receive(msg.frame)
			next = a.nextFrame()
		}
	case runnerEnded:
		if msg.Runner == a.own.runner {
			a.quitting = true
		} else if msg.Runner == a.runner {
			a.unfollow(nil)
			next = a.nextFrame()
		}
	case tea.WindowSizeMsg:
		a.terminal.width, a.terminal.height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		a.terminal.profile = min(msg.Profile, draw.MostColour(a.own.board.options.Environ))
	case tea.BackgroundColorMsg:
		a.terminal.background = draw.Light
		if msg.IsDark() {
			a.terminal.background = draw.Dark
		}
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		a.input(msg)
	}
	if t := a.terminal; t != before {
		b := a.board
		a.viewer.Look(func(*session.Workspace) { b.adapt(t) })
	}
	if a.quitting {
		return a, tea.Quit
	}
	if a.suspending {
		a.suspending = false
		return a, tea.Batch(next, tea.Suspend)
	}
	return a, next
}

// View returns the latest frame, with the prompt on it. It runs after every message, so it keeps what it made.
func (a *App) View() tea.View {
	if a.dirty && a.trickle.shown.Theme != nil {
		canvas := a.trickle.shown
		if a.prompt.open || a.prompt.working != "" && !a.frame.isBusy() {
			canvas = draw.NewCanvas(canvas.Theme, canvas.W, canvas.H)
			canvas.Paste(a.trickle.shown)
			a.prompt.draw(canvas)
		}
		a.screen = canvas.String()
		a.dirty = false
	}
	view := tea.NewView(a.screen)
	view.AltScreen = true
	view.MouseMode = tea.MouseModeCellMotion
	view.KeyboardEnhancements.ReportAlternateKeys = true // so that ctrl+c is known on a layout that has no c
	return view
}
