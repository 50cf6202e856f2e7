package tui

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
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
	*desk     // the current session's
	desks     map[*session.Session]*desk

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
	message  message
	tour     tour

	guide
	following bool // it is on the teacher's runner, and only looks
	away      bool // its user is following the teacher
	reported  pane.Standing

	handled int
	answer  answer
	failure error
}

// desk is how the user has arranged one session's views. It is still so when they come back.
type desk struct {
	views    []*box
	promoted *box // has a place, whatever its importance
	selected sim.Ref
	source   *box // where that was selected
}

// box is a pane, with its place on the screen.
type box struct {
	pane.Pane
	view sim.View // the app's own panes have only a title
	page int
	rect image.Rectangle
	refresh
}

// hotspot is a place that acts on a click.
type hotspot struct {
	image.Rectangle
	act func()
}

func titled(title string, p pane.Pane) *box { return &box{Pane: p, view: sim.View{Title: title}} }

func newBoard(t terminal, options Options) *board {
	options.Progress = cmp.Or(options.Progress, &lesson.Progress{})
	b := &board{
		options: options, choosing: true, glyphs: t.glyphs, desks: map[*session.Session]*desk{},
		models: titled("Models", &pane.Models{Lessons: options.Lessons}), params: titled("Parameters", &pane.Params{}),
		breakpoints: titled("Breakpoints", &pane.Breakpoints{}), why: titled("Why", &pane.Why{}),
		guide: guide{lesson: titled("", &pane.Lesson{})},
	}
	b.adapt(t)
	return b
}

func (b *board) adapt(t terminal) {
	b.terminal, b.theme, b.touched = t, draw.NewTheme(b.glyphs, t.profile, t.background), true
}

func (b *board) start() {
	if b.options.Message != b.session().Report(nil) {
		b.reply(b.options.Message)
	}
	if b.options.Select.Name != "" {
		b.seek(b.options.Select)
	}
	b.act(nil, b.options.Start)
	if b.options.Class.Follow {
		b.toggleFollow(0)
	}
}

func (b *board) session() *session.Session { return b.workspace.Session() }

// enter brings the boxes into line with the workspace, which a command or another app may have changed.
func (b *board) enter(w *session.Workspace) {
	b.workspace = w
	s := w.Session()
	if b.desks[s] == nil {
		maps.DeleteFunc(b.desks, func(old *session.Session, _ *desk) bool { return !slices.Contains(w.Sessions(), old) })
		b.desks[s] = &desk{}
	}
	before := b.desk
	b.desk = b.desks[s]
	if _, err := s.Signal(b.selected); b.selected.Name != "" && err != nil {
		b.selected = sim.Ref{} // a restart has made a smaller network
	}
	views := s.Model().Views(b.selected)
	if !slices.EqualFunc(b.views, views, func(x *box, v sim.View) bool { return x.view.Kind == v.Kind }) {
		*b.desk = desk{}
		for _, v := range views {
			b.views = append(b.views, &box{Pane: pane.For(v.Kind)})
		}
	}
	for i, v := range views {
		b.views[i].view, b.views[i].page = v, max(min(b.views[i].page, len(v.Pages)-1), 0)
	}
	if b.desk != before {
		b.whyOpen, b.touched = false, true
	}
	b.enterLesson()
	if !slices.Contains(b.ring(), b.focus) {
		b.focus = b.models
	}
}

// ring returns the boxes in the order in which tab visits them: as they are read.
func (b *board) ring() []*box {
	ring := []*box{b.models, b.params}
	if len(b.session().Breakpoints()) > 0 {
		ring = append(ring, b.breakpoints)
	}
	ring = append(ring, slices.SortedStableFunc(slices.Values(b.views), func(x, y *box) int { return x.view.Row - y.view.Row })...)
	if b.whyOpen {
		ring = append(ring, b.why)
	}
	if b.place != nil { // just before the pane that a step starts in, so that shift+tab reaches it
		ring = slices.DeleteFunc(ring, func(x *box) bool { return slices.Contains(b.looks, x) })
		ring = slices.Concat([]*box{b.lesson}, b.looks, ring)
	}
	return ring
}

// active returns the box that takes the keys.
func (b *board) active() *box {
	if b.popup != nil {
		return b.popup
	}
	return b.focus
}

func (b *board) scene(x *box) pane.Scene {
	s := pane.Scene{Session: b.session(), Workspace: b.workspace, Selected: b.selected, Radix: b.radix, Speed: b.speed()}
	if x != nil {
		s.View, s.Focused = x.view, x == b.active()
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

// take handles one input, which ends the last one's message.
func (b *board) take(input func(*board)) {
	b.answer = answer{}
	b.message = message{height: b.message.height}
	b.activity.Busy = false
	input(b)
	b.checkTasks(time.Now())
	b.touched = true
	b.choosing = b.focus == b.models && (b.message.browsing || b.handled == 0)
}

// run carries out a command line. A key's reply is dropped where it would only repeat the status line.
func (b *board) run(line string, typed bool) {
	b.change(func() error {
		replies, err := command.Exec(b.workspace, line)
		reply := strings.Join(slices.DeleteFunc(replies, func(r string) bool { return r == "" }), "\n")
		if !typed && reply == b.session().Report(nil) {
			reply = ""
		} else if !typed && strings.HasPrefix(line, "load ") {
			reply = "" // the message line has the description already, and i shows the rest
		}
		b.reply(reply)
		return err
	})
}

// reply shows one line on the message line, and more in a box.
func (b *board) reply(text string) {
	text = strings.TrimRight(text, "\n")
	if strings.Contains(text, "\n") || len(text) > 2*b.terminal.width && b.terminal.width > 0 {
		b.popup = titled("Reply", pane.NewReader(text))
	} else {
		b.say(text, news)
	}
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
		b.run(action.Run, false)
	case action.Prompt != "":
		b.answer = answer{prompt: true, line: action.Prompt, hint: action.Hint}
	case action.Lesson != nil:
		b.message.browsing = false
		b.openLesson(action.Lesson)
	case action.Flip != 0:
		b.flip(x, action.Flip)
	}
}

func (b *board) flip(x *box, by int) {
	if pages := len(x.view.Pages); pages > 1 {
		x.page = (x.page + by + pages) % pages
		b.selectIn(x)
	}
}

func (b *board) selectIn(x *box) {
	if selector, ok := x.Pane.(pane.Selector); ok {
		if element := selector.Cursor(b.scene(x)); element.Name != "" {
			b.selected, b.source = element, x
		}
	}
}

// subject returns the element that "why" and "break on it" mean: the one under the focused pane's cursor,
// or else the last that was selected, or else one from the first pane of registers.
func (b *board) subject() (sim.Ref, bool) {
	b.selectIn(b.focus)
	for _, kind := range []sim.ViewKind{sim.RegistersView, sim.GridView, sim.WaveView} {
		for _, x := range b.views {
			if b.selected.Name == "" && x.view.Kind == kind {
				b.selectIn(x)
			}
		}
	}
	return b.selected, b.selected.Name != ""
}

// seek selects an element, and gives the focus to the first pane of registers that has it.
func (b *board) seek(element sim.Ref) {
	b.selected = element
	b.enter(b.workspace)
	for _, x := range b.views {
		registers, ok := x.Pane.(*pane.Registers)
		for page := 0; ok && page < len(x.view.Pages); page++ {
			s := b.scene(x)
			s.Page = x.view.Pages[page]
			if registers.Seek(s, element) {
				x.page, b.focus = page, x
				b.selectIn(x)
				return
			}
		}
	}
}

func (b *board) boxAt(at image.Point) *box {
	for _, x := range slices.Backward(b.visible) {
		if at.In(x.rect) && (x == b.popup || slices.Contains(b.ring(), x)) {
			return x
		}
	}
	return nil
}

func (b *board) click(column, row int) {
	at := image.Pt(column, row)
	x := b.boxAt(at)
	if b.popup != nil && x != b.popup && row < b.terminal.height-1 {
		b.popup = nil
		return
	}
	if x != nil && x != b.popup {
		b.focus = x
	}
	if i := slices.IndexFunc(b.hotspots, func(h hotspot) bool { return at.In(h.Rectangle) }); i >= 0 && (x == nil || x != b.popup) {
		b.hotspots[i].act()
	} else if x != nil && at.In(x.rect.Inset(1)) {
		b.handle(x, pane.Input{Kind: pane.Click, Point: at.Sub(x.rect.Inset(1).Min)})
	} else if x == nil && row == b.timelineRow() {
		b.act(nil, b.timeline.Handle(b.scene(nil), pane.Input{Kind: pane.Click, Point: image.Pt(column, 0)}))
	}
}

func (b *board) wheel(column, row int, down bool) {
	in := pane.Input{Kind: pane.Move, Point: image.Pt(0, -1)}
	if down {
		in.Y = 1
	}
	if x := b.boxAt(image.Pt(column, row)); x != nil {
		if b.popup == nil {
			b.focus = x
		}
		b.handle(x, in)
	}
}

// complete finishes a command's word, or else the name of a file.
func (b *board) complete(line string) {
	b.answer.completions = command.Complete(b.workspace, line)
	start := strings.LastIndex(line, " ") + 1
	if len(b.answer.completions) > 0 || start == 0 || b.options.Paths == nil {
		return
	}
	if c, err := command.Find(strings.Fields(line + " ?")[0]); err == nil && (c.Files || c.Name == "load") {
		for _, path := range b.options.Paths(line[start:]) {
			b.answer.completions = append(b.answer.completions, line[:start]+command.Quote(path))
		}
	}
}
