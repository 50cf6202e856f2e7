package tui

import (
	"bytes"
	"fmt"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
)

// Class is what a served app knows of its classroom. Its functions are called from any goroutine.
type Class struct {
	Bench  Bench  // a student has this
	Follow bool   // from the start
	Code   string // that gets their place back
	Desk   Desk   // the teacher has this

	Locked  func() bool      // the solutions are
	Opened  func(run string) // is told which run the user has open
	Changed <-chan struct{}  // something that the screen shows of the class has
}

// Bench is a student's place in the class.
type Bench interface {
	// Teacher returns the teacher's runs, for following.
	Teacher() (*runner.Runner, *lesson.Progress, error)
	// Withheld returns why the teacher's run may not be seen just now, or "". Their place is nil outside a lesson.
	Withheld(theirs *lesson.Place) string
	// Witness records that the student has seen the solutions of some tasks on the teacher's screen.
	Witness(l *lesson.Lesson, tasks []lesson.TaskID)
	Follow(following bool)
	RaiseHand(up bool)
	Notices() Notices
	// Show gives the teacher who is watching a frame, which nothing may change afterwards.
	Show(screen draw.Canvas)
}

// Notices are what the class has to tell a student.
type Notices struct {
	News            string // given only once
	HandUp, Watched bool
	Recalled        bool // from following, to their own run
}

const readOnly = "This is the teacher's run. F forks it here, as yours to change, and f returns to your own."

// fork is a copy of the teacher's run, on its way from one runner to the other.
type fork struct {
	saved  []byte
	lesson *lesson.Lesson
	step   int
}

func (b *board) isLocked() bool { return b.options.Class.Locked != nil && b.options.Class.Locked() }

func (b *board) toggleFollow() {
	switch class := b.options.Class; {
	case b.following:
		b.answer.unfollow = true
	case class.Desk != nil:
		b.say("Students press f to follow your run, and F to fork it.", news)
	case class.Bench == nil:
		b.say("f follows the teacher's run, in a class that synaptick serve holds", problem)
	default:
		var err error
		if b.answer.teacher, b.answer.progress, err = class.Bench.Teacher(); err != nil {
			b.say(capital(err.Error())+".", problem)
			return
		}
		b.change(func() error {
			b.workspace.Pause()
			return nil
		})
		class.Bench.Follow(true)
	}
}

func (b *board) forkRun() {
	if !b.following {
		b.say("F forks the teacher's run while you follow it; f starts that", problem)
		return
	}
	if b.activity.Busy {
		b.say("The teacher's run is in the middle of a command: press F again when that has ended.", problem)
		return
	}
	if b.place != nil && b.isLocked() || b.withheld() != "" {
		b.say("The solutions are locked, so the run of a lesson cannot be forked.", problem)
		return
	}
	var saved bytes.Buffer
	if err := b.session().Save(&saved); err != nil {
		b.say(err.Error(), problem)
		return
	}
	b.answer.unfollow = true
	b.answer.fork = &fork{saved: saved.Bytes()}
	if b.place != nil {
		b.answer.fork.lesson = b.place.Lesson
		b.answer.fork.step = b.place.N()
		b.witness()
	}
}

// comeBack is the first input of a student's own board after following, with the fork if they made one.
func (b *board) comeBack(f *fork) {
	b.options.Class.Bench.Follow(false)
	b.say("This is your own run again.", news)
	if f == nil {
		return
	}
	b.change(func() error {
		if err := b.workspace.Reopen(sim.File{Name: "the teacher's run", Bytes: f.saved}, nil); err != nil {
			return err
		}
		if f.lesson != nil {
			if err := b.options.Progress.Join(f.lesson, f.step); err != nil {
				return err
			}
		}
		b.say(fmt.Sprintf("Forked at tick %v: this copy is yours to change. f follows the teacher again.", b.session().Now().At), news)
		return nil
	})
}

// showClass opens the teacher's roster, or tells a student their resume code.
func (b *board) showClass() {
	switch class := b.options.Class; {
	case class.Desk != nil:
		b.toggleRoster(class.Desk)
	case class.Code == "":
		b.say("c shows the class to its teacher, and a resume code to a student who has one", problem)
	case b.notices.Watched:
		b.say("Your resume code stays hidden while the teacher watches, since that may be on the projector.", problem)
	default:
		b.say("Your resume code is "+class.Code+". Keep it to yourself; any key hides it.", news)
	}
}

func (b *board) toggleHand() {
	switch bench := b.options.Class.Bench; {
	case bench == nil:
		b.say("H raises a student's hand, in a class that synaptick serve holds", problem)
	case b.notices.HandUp:
		bench.RaiseHand(false)
		b.say("Your hand is down.", news)
	default:
		bench.RaiseHand(true)
		b.say("Your hand is up, and the teacher sees it. H lowers it.", news)
	}
}

// report tells the class which run is open, and takes its notices.
func (b *board) report() {
	class := b.options.Class
	if class.Opened != nil && !b.following && !b.activity.Busy {
		class.Opened(b.session().Setup().Preset)
	}
	if class.Bench == nil {
		return
	}
	before := b.notices
	b.notices = class.Bench.Notices()
	if b.notices.Watched && !before.Watched { // which also takes a resume code off the screen
		b.say("The teacher is looking at your screen.", news)
	}
	if b.notices.News != "" {
		b.say(b.notices.News, news)
	}
}

// withheld returns why a follower may not see the teacher's run, or "".
func (b *board) withheld() string {
	if !b.following {
		return ""
	}
	return b.options.Class.Bench.Withheld(b.place)
}

// witness tells the class of the solutions that a follower can see in the teacher's lesson.
func (b *board) witness() {
	if b.withheld() != "" {
		return
	}
	paused := !b.workspace.Running() && !b.activity.Busy
	if tasks := b.place.OnShow(b.session(), paused, b.isLocked()); len(tasks) > 0 {
		b.options.Class.Bench.Witness(b.place.Lesson, tasks)
	}
}

// paintWithheld is the whole frame of a follower who may not see the teacher's run.
func (b *board) paintWithheld(c draw.Canvas, why string) {
	b.popup = nil // or what was asked of the hidden run would show afterwards
	b.say("", news)
	c.Notice(why + " Press f to return to your own run.")
	b.paintClass(c)
}

// paintClass is the last stroke of a frame: the screen that the teacher watches, or the sign that they are watching this one.
func (b *board) paintClass(c draw.Canvas) {
	switch class := b.options.Class; {
	case class.Desk != nil:
		b.paintWatched(class.Desk, c)
	case b.notices.Watched:
		c.Right(c.W, c.H-1, " THE TEACHER IS WATCHING ", c.Warn.With(draw.Reverse|draw.Bold))
		class.Bench.Show(c)
	}
}

// follow turns the app to the teacher's runner, with a board that only looks. The student's own waits as it is.
func (a *App) follow(teacher *runner.Runner, progress *lesson.Progress) {
	b := newBoard(a.terminal, Options{Progress: progress, Class: a.own.board.options.Class})
	b.following = true
	a.watch(seat{teacher, b}, func(*board) {})
}

func (a *App) unfollow(f *fork) { a.watch(a.own, func(b *board) { b.comeBack(f) }) }
