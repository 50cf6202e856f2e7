package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/internal/gradebook"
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
For the teacher:
  roster             who is here and how far they are, as CSV
  grades             everyone's answers and marks, as CSV
  collect            those, and each student's report and runs; add > class.zip
  lock, unlock       withhold the solutions, or give them back
  code NAME          a new resume code for a student
  forget NAME        delete a student's marks and runs
`

// client is one session of an authenticated connection.
type client struct {
	*server
	identity
	session ssh.Session
	visitor *visitor
}

func (s *server) handle(session ssh.Session) {
	c := client{s, s.identify(session.Context()), session, visitorOf(session.Context())}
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
	line = strings.Join(words, " ")
	verb, name, _ := strings.Cut(line, " ")
	switch {
	case verb == "help" || verb == "--help":
		_, err := io.WriteString(c.session, usage)
		return err
	case verb == "list" && name == "":
		return c.list()
	case teacherWords[verb].run != nil:
		return c.teach(verb, name)
	case verb == "save":
		return c.takeHome(name, (*session.Session).SaveText)
	case verb == "curves":
		return c.takeHome(name, writeCurves)
	}
	options, err := c.opening(line)
	if err != nil {
		return fmt.Errorf("%w\n%s", err, usage)
	}
	if c.Keys[c.key].NoTerminal {
		return errors.New("your key may not have a terminal, which the app needs: ask the teacher to add the option pty to its line")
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
		options.Start.Lesson = c.Lesson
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
	me := newOccupant(sendAway)
	m, resumed, err := c.room.enter(c.identity, me)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		c.log.Printf("%s was turned away: %s", c.name, reason)
		return err
	}
	defer c.room.occupants.Done()
	seat, err := c.room.seatOf(m)
	if err != nil {
		c.room.leave(m, me, 0)
		return err
	}
	record := c.room.record(m)
	c.lobby.leave(c.visitor)
	defer c.lobby.enter(c.visitor)
	c.log.Printf("%s is here, from %s", record.Name, origin(c.session.RemoteAddr()))

	defer context.AfterFunc(c.ctx, func() { sendAway(errStopped) })()
	defer context.AfterFunc(c.visitor.ctx, func() { sendAway(errDropped) })()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(farewellTime, func() { c.visitor.Close() }) })()

	link := newLink(c.session, sendAway)
	defer link.watchIdle(c.Idle)()
	options.Progress = &seat.progress
	c.joinClass(ctx, &options, m, me)
	options.Message = c.greet(record, resumed, options.Start.Lesson != nil)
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
	kept := c.room.leave(m, me, link.inputs)
	if reason == nil && failure != nil {
		c.log.Printf("%s met a fault: %q", record.Name, failure)
		// The run stays, but the next connection starts in another, or it might fail in the same way at once.
		seat.runner.Do(func(w *session.Workspace) { _ = w.Load(sim.Request{Name: c.Default, Seed: new(uint64(1))}) })
		reason = errors.New("the simulator failed, and the server's log says where; nobody else was affected")
	}
	if reason != nil {
		c.log.Printf("%s has gone: %v", record.Name, reason)
		c.say("synaptick: " + reason.Error())
	} else {
		c.log.Printf("%s has quit", record.Name)
	}
	if kept && !errors.Is(reason, errTakenOver) && !errors.Is(reason, errNewCode) {
		c.say(wayBack(c.room.record(m)))
	}
	status := 0
	if reason != nil {
		status = 1
	}
	_ = c.session.Exit(status) // now, since a server that is stopping waits only for this function
	return nil
}

func wayBack(student gradebook.Student) string {
	kept := "Your run is kept"
	if student.HasMarks() {
		kept += " with your marks"
	}
	lines := []string{
		kept + ": connect again to get it back.",
		"To take it home, leave out ssh's -t, and after the address add: save > run.txt",
	}
	if student.Code != "" {
		lines = append(lines, "For either, give your resume code, "+student.Code+", in place of the passcode.")
	}
	return strings.Join(lines, "\n")
}

// joinClass gives the app its part in the room, until the context ends.
func (c *client) joinClass(ctx context.Context, options *tui.Options, m *member, me *occupant) {
	options.Lessons = c.Lessons
	class := &options.Class
	class.Changed = me.changed
	class.Locked = c.room.locked.Load
	class.Opened = func(run string) { c.room.noteRun(m, run) }
	if !m.isTeacher() {
		class.Student = studentRoom{&c.room, m}
		class.Student.Follow(false)
		class.Code = c.room.record(m).Code
		return
	}
	class.Teacher = teacherRoom{&c.room}
	go func() {
		minutes := time.NewTicker(time.Minute / 4) // the roster counts them
		defer minutes.Stop()
		for {
			select {
			case <-minutes.C:
				me.wake()
			case <-ctx.Done():
				return
			}
		}
	}()
}

// greet returns the app's first message.
func (c *client) greet(student gradebook.Student, resumed, inLesson bool) string {
	if student.Code != "" { // outside the app's screen, so that it is still there after a drop
		c.say("Your resume code is " + student.Code + ". After a drop, give it as the passcode.")
	}
	switch {
	case resumed:
		return "Welcome back, " + student.Name + ". Your run is as you left it."
	case student.Code != "" && inLesson:
		return "Press c for the resume code that you need to come back."
	case student.Code != "":
		return "Press c for the resume code that you need to come back, or n for a guided tour."
	}
	return ""
}

func (c *client) runApp(ctx context.Context, runner *runner.Runner, options tui.Options, link *link) error {
	pty, _, _ := c.session.Pty()
	options.Environ = append(c.session.Environ(), "TERM="+pty.Term[:min(len(pty.Term), maxSettingLength)])
	options.Width, options.Height = fit(pty.Window)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	sizes := c.visitor.sizes
	link.carryScreen(runtime.GOOS)
	options.Room = link.pace.room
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
