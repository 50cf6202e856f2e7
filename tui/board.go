package tui

import (
	"cmp"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// board is everything on the screen but the prompt. It belongs to the runner's goroutine.
type board struct {
	options  Options
	terminal terminal
	glyphs   draw.Glyphs
	theme    *draw.Theme

	workspace *session.Workspace
	activity  runner.Activity
	*viewSet  // the current session's
	viewSets  map[*session.Session]*viewSet

	models, params, breakpoints, why *box
	popup                            *box // over the others, and taking their keys
	timeline                         pane.Timeline
	focus                            *box
	zoomed, whyOpen                  bool
	choosing                         bool // the last input was in the list of models
	radix                            pane.Radix

	visible  []*box // in the last frame, the topmost last
	hotspots []hotspot
	touched  bool // by the user, since the last frame
	traffic  traffic
	moment   moment
	message  message
	pressed  map[string]bool // the keys that the user has tried, and needs no hint for

	lastSaved string // the newest saved run when the app began

	lessonState
	following bool // it is on the teacher's runner, and only looks
	notices   Notices

	asked   []change // by the input that is being handled
	waiting int      // changes that have been asked for and not yet begun
	handled int
	answer  answer
	failure error
}

func newBoard(t terminal, options Options) *board {
	options.Progress = cmp.Or(options.Progress, &lesson.Progress{})
	b := &board{
		options: options, choosing: true, glyphs: t.glyphs, pressed: map[string]bool{},
		viewSets:    map[*session.Session]*viewSet{},
		models:      titled("Models", &pane.Models{Lessons: options.Lessons}),
		params:      titled("Parameters", &pane.Params{KnobKeys: knobKeys()}),
		breakpoints: titled("Breakpoints", &pane.Breakpoints{}), why: titled("Why", &pane.Why{}),
		lessonState: lessonState{lesson: titled("", &pane.Lesson{})},
	}
	b.adapt(t)
	return b
}

func (b *board) adapt(t terminal) {
	wasFolded := b.isFolded()
	b.terminal = t
	if b.isFolded() && !wasFolded && b.inLists() {
		b.focus = b.firstFocus()
	}
	b.theme = draw.NewTheme(b.glyphs, t.profile, t.background)
	b.touched = true
}

func (b *board) start() {
	if runs := b.savedRuns(); len(runs) > 0 {
		b.lastSaved = runs[0].Label
	}
	b.reply(b.options.Message)
	if b.options.Select.Name != "" {
		b.showElement(b.options.Select)
	}
	b.act(nil, b.options.Start)
	if b.options.Class.Follow {
		b.toggleFollow()
	}
	if script := b.options.Script; len(script) > 0 {
		b.change(func() error { return b.runScript(script) })
	}
}

func (b *board) session() *session.Session { return b.workspace.Session() }

// syncWith brings the boxes into line with the workspace, which a command or another app may have changed.
func (b *board) syncWith(w *session.Workspace) {
	b.workspace = w
	s := w.Session()
	if b.viewSets[s] == nil {
		maps.DeleteFunc(b.viewSets, func(old *session.Session, _ *viewSet) bool { return !slices.Contains(w.Sessions(), old) })
		b.viewSets[s] = &viewSet{}
	}
	before := b.viewSet
	b.viewSet = b.viewSets[s]
	b.refit(s)
	if b.viewSet != before {
		b.whyOpen = false
		b.touched = true
		if b.isFolded() && b.inLists() { // the choice has been made
			b.focus = nil
		}
	}
	b.syncLesson()
	if slices.Contains(b.views, b.focus) && !slices.Contains(b.tabOrder(), b.focus) {
		b.promoted = b.focus
	}
	if !slices.Contains(b.tabOrder(), b.focus) {
		b.focus = b.firstFocus()
	}
}

func (b *board) scene(x *box) pane.Scene {
	s := pane.Scene{ReadOnly: b.workspace.ReadOnly(), Selected: b.selected, Radix: b.radix, Speed: b.speed()}
	if x != nil {
		s.View = x.view
		s.Focused = x == b.active()
		if len(x.view.Pages) > 0 {
			s.Page = x.view.Pages[x.page]
		}
	}
	return s
}

// speed returns the ticks per second that the run aims for, or 0 while it stands still.
func (b *board) speed() float64 {
	switch speed, _ := b.workspace.Speed(); {
	case b.activity.Busy:
		return sim.FlatOut
	case b.workspace.Running():
		return speed
	}
	return 0
}

// handle passes an input to a pane. Whatever it leaves under its cursor is then the selected element.
func (b *board) handle(x *box, in pane.Input) {
	action := x.Handle(b.scene(x), in)
	b.message.browsing = action.Run == ""
	b.selectIn(x)
	b.act(x, action)
}

func (b *board) act(x *box, action pane.Action) {
	switch {
	case action.Run != "":
		b.run(action.Run, byKey)
	case action.Prompt != "":
		b.answer = answer{prompt: true, line: action.Prompt, hint: action.Hint}
	case action.Lesson != nil:
		b.message.browsing = false
		b.openLesson(action.Lesson)
	case action.Flip != 0:
		b.flip(x, action.Flip)
	case action.Select.Element.Name != "":
		b.selectUnit(x, action.Select)
	}
}

func (b *board) flip(x *box, by int) {
	if pages := len(x.view.Pages); pages > 1 {
		x.page = (x.page + by + pages) % pages
		b.selectIn(x)
	}
}

// guard runs a piece of the board's work. A panic ends this app alone, since others may share the runner.
func (b *board) guard(w *session.Workspace, work func()) {
	defer func() {
		if p := recover(); p != nil {
			b.failure = fmt.Errorf("the app failed: %v\n%s", p, debug.Stack())
		}
	}()
	if b.failure == nil {
		b.syncWith(w)
		work()
	}
}
