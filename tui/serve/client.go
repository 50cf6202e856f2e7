package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

const usage = `This is a Synaptick classroom. It has no shell and no files. After the address, write:
  (nothing)          the app
  PRESET or LESSON   the app, there; needs ssh -t
  follow             the app, following the teacher; needs ssh -t
  list               the presets and lessons
  save [PRESET]      your run as text; add > run.txt, and open it with: synaptick run.txt
  curves [PRESET]    its curves as CSV; add > curves.csv
  roster             for the teacher: who is here and how far they are, as CSV
`

// client is one session of an authenticated connection.
type client struct {
	*server
	identity
	session ssh.Session
	visitor *visitor
}

func (s *server) handle(session ssh.Session) {
	c := client{s, s.identify(session), session, visitorOf(session.Context())}
	if err := c.serve(session.RawCommand()); err != nil {
		c.say("synaptick: " + err.Error())
		_ = session.Exit(1) // it fails only if the client has gone
	}
}

// say writes lines that may hold the client's own words.
func (c *client) say(message string) {
	for line := range strings.Lines(message) {
		fmt.Fprintln(c.session.Stderr(), text.Plain(strings.TrimSuffix(line, "\n")))
	}
}

// serve does what was written after the address. That is never run, only compared with these words and the names on offer.
func (c *client) serve(line string) error {
	words := strings.Fields(line[:min(len(line), maxCommandLength)])
	verb := append(words, "")[0]
	name := strings.Join(words[min(len(words), 1):], " ")
	switch {
	case verb == "help" || verb == "--help":
		_, err := io.WriteString(c.session, usage)
		return err
	case verb == "list" && name == "":
		return c.list()
	case verb == "roster" && name == "":
		return c.sendRoster()
	case verb == "save":
		return c.takeHome(name, (*session.Session).SaveText)
	case verb == "curves":
		return c.takeHome(name, writeCurves)
	}
	options, err := c.opening(strings.Join(words, " "))
	if err != nil {
		return fmt.Errorf("%w\n%s", err, usage)
	}
	if _, _, ok := c.session.Pty(); !ok {
		return fmt.Errorf("the app needs a terminal: connect with ssh -t\n%s", usage)
	}
	return c.show(options)
}

// opening returns the options that start the app at a preset or a lesson.
func (c *client) opening(name string) (options tui.Options, err error) {
	options.Class.Follow = name == "follow"
	if name == "" || options.Class.Follow {
		return options, nil
	}
	if options.Start.Lesson, err = lesson.Find(c.Lessons, name); err == nil {
		return options, nil
	}
	var known []string
	for _, entry := range c.Catalog.List() {
		if slices.Contains([]string{entry.Name, path.Base(entry.Name), entry.Model}, strings.ToLower(name)) {
			options.Start.Run = "load " + command.Quote(entry.Name)
			if entry.NeedsData {
				options.Start = pane.AskForData(entry)
			}
			return options, nil
		}
		known = append(known, entry.Name)
	}
	for _, l := range c.Lessons {
		known = append(known, l.Name)
	}
	return options, text.Unknown("preset or lesson", name, known)
}

// show runs the app at the client's seat, until they quit or are sent away.
func (c *client) show(options tui.Options) error {
	ctx, sendAway := context.WithCancelCause(context.Background())
	defer sendAway(nil)
	me := &occupant{sendAway}
	seat, resumed, err := c.room.takeSeat(c.identity, me)
	if err != nil {
		c.log.Printf("%s was turned away: %v", c.name, err)
		return err
	}
	defer c.room.occupants.Done()
	c.lobby.leave(c.visitor)
	defer c.lobby.enter(c.visitor)
	c.log.Printf("%s is here, from %s", seat.name, origin(c.session.RemoteAddr()))

	defer context.AfterFunc(c.ctx, func() { sendAway(errStopped) })()
	defer context.AfterFunc(c.visitor.ctx, func() { sendAway(errDropped) })()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(farewellTime, func() { c.visitor.Close() }) })()

	link := newLink(c.session, sendAway)
	defer link.watchIdle(c.Idle)()
	c.greet(&options, seat, resumed)
	failure := c.runApp(ctx, seat.runner, options, link)
	select {
	case <-seat.runner.Done():
		failure = errors.Join(failure, seat.runner.Close())
	default:
	}

	reason := context.Cause(ctx)
	if reason == nil && failure == nil {
		link.inputs-- // the q, which is no work to keep
	}
	kept := c.room.leaveSeat(seat, me, link.inputs)
	if reason == nil && failure != nil {
		c.log.Printf("%s met a fault: %q", seat.name, failure)
		// The run stays, but the next connection starts in another, or it might fail in the same way at once.
		seat.runner.Do(func(w *session.Workspace) { _ = w.Load(sim.Request{Name: c.Default, Seed: new(uint64(1))}) })
		reason = errors.New("the simulator failed, and the server's log says where; nobody else was affected")
	}
	if reason != nil {
		c.log.Printf("%s has gone: %v", seat.name, reason)
		c.say("synaptick: " + reason.Error())
	} else {
		c.log.Printf("%s has quit", seat.name)
	}
	if kept && !errors.Is(reason, errTakenOver) && (c.Lockers != "" || !errors.Is(reason, errStopped)) {
		c.say(seat.wayBack())
	}
	status := 0
	if reason != nil {
		status = 1
	}
	_ = c.session.Exit(status) // now, since a server that is stopping waits only for this function
	return nil
}

func (s *seat) wayBack() string {
	lines := []string{
		fmt.Sprintf("Your run is kept for %.0f hours: connect again to get it back.", KeptFor.Hours()),
		"To take it home, leave out ssh's -t, and after the address add: save > run.txt",
	}
	if s.code != "" {
		lines = append(lines, "For either, give your resume code, "+s.code+", in place of the passcode.")
	}
	return strings.Join(lines, "\n")
}

// greet completes the app's options for a seat.
func (c *client) greet(options *tui.Options, s *seat, resumed bool) {
	options.Lessons, options.Progress = c.Lessons, &s.progress
	class := &options.Class
	if s.isTeacher() {
		class.Roster, class.Changed = c.room.roster, c.room.changed
	} else {
		class.Teacher, class.Code = c.room.teacher, s.code
		class.Report = func(standing pane.Standing) { c.room.report(s, standing) }
	}
	switch {
	case resumed:
		options.Message = "Welcome back. Your run is as you left it."
	case c.room.hasKept(s.name):
		options.Message = "This is a new run. To get an earlier one back, connect again and give its resume code in place of the passcode."
	}
	if s.code != "" { // outside the app's screen, so that it is still there after a drop
		c.say("Your resume code is " + s.code + ". After a drop, give it as the passcode.")
	}
}

func (c *client) runApp(ctx context.Context, runner *runner.Runner, options tui.Options, link *link) error {
	pty, _, _ := c.session.Pty()
	options.Environ = append(c.session.Environ(), "TERM="+pty.Term[:min(len(pty.Term), maxSettingLength)])
	options.Width, options.Height = fit(pty.Window)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	sizes := c.visitor.sizes
	options.Drain = link.drain
	options.Started = func(program *tea.Program) {
		go func() {
			for {
				select {
				case size := <-sizes:
					width, height := fit(size)
					program.Send(tea.WindowSizeMsg{Width: width, Height: height})
					time.Sleep(sim.FramePeriod)
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	return tui.Run(ctx, runner, options, tea.WithInput(tui.GuardPastes(link)), tea.WithOutput(link), tea.WithFilter(link.filter),
		tea.WithColorProfile(colorprofile.Env(options.Environ)))
}
