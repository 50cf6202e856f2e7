package tui

import (
	"bytes"
	"fmt"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
)

const readOnly = "This is the teacher's run. F forks it here, as yours to change, and f returns to your own."

// fork is a copy of the teacher's run, on its way from one runner to the other.
type fork struct {
	saved  []byte
	lesson *lesson.Lesson
	step   int
}

func (b *board) toggleFollow() {
	switch class := b.options.Class; {
	case b.following:
		b.answer.unfollow = true
	case class.Teacher != nil:
		b.say("Students press f to follow your run, and F to fork it.", news)
	case class.Student == nil:
		b.say("f follows the teacher's run, in a class that synaptick serve holds", problem)
	default:
		teacher, progress, err := class.Student.Teacher()
		if err != nil {
			b.say(capital(err.Error())+".", problem)
			return
		}
		b.answer.teacher = teacher
		b.answer.progress = progress
		b.change(func() error {
			b.workspace.Pause()
			return nil
		})
		class.Student.Follow(true)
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
	b.options.Class.Student.Follow(false)
	b.say("This is your own run again.", news)
	if f == nil {
		return
	}
	b.change(func() error {
		if err := b.workspace.Reopen(sim.File{Name: "the teacher's run", Bytes: f.saved}); err != nil {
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

// withheld returns why a follower may not see the teacher's run, or "".
func (b *board) withheld() string {
	if !b.following {
		return ""
	}
	return b.options.Class.Student.Withheld(b.place)
}

// witness tells the class of the solutions that a follower can see in the teacher's lesson.
func (b *board) witness() {
	if b.withheld() != "" {
		return
	}
	paused := !b.workspace.Running() && !b.activity.Busy
	if tasks := b.place.OnShow(b.session(), paused, b.isLocked()); len(tasks) > 0 {
		b.options.Class.Student.Witness(b.place.Lesson, tasks)
	}
}

// paintWithheld is the whole frame of a follower who may not see the teacher's run.
func (b *board) paintWithheld(c draw.Canvas, why string) {
	b.popup = nil // or what was asked of the hidden run would show afterwards
	b.say("", news)
	c.Notice(why + " Press f to return to your own run.")
	b.paintClass(c)
}

// follow turns the app to the teacher's runner, with a board that only looks. The student's own waits as it is.
func (a *App) follow(teacher *runner.Runner, progress *lesson.Progress) {
	b := newBoard(a.terminal, Options{Progress: progress, Class: a.own.board.options.Class})
	b.following = true
	a.watch(seat{teacher, b}, func(*board) {})
}

func (a *App) unfollow(f *fork) { a.watch(a.own, func(b *board) { b.comeBack(f) }) }
