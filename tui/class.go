package tui

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/pane"
)

// Class is what a served app knows of its classroom. Its functions are called from any goroutine.
type Class struct {
	// A student has these.
	Teacher func() (*runner.Runner, *lesson.Progress) // nil, nil while there is none
	Follow  bool                                      // from the start
	Code    string                                    // that gets the run back after a drop
	Locked  func() bool                               // the solutions are
	Report  func(pane.Standing)

	// The teacher has these.
	Roster  func() []pane.Student
	Changed <-chan struct{} // the roster has
}

const readOnly = "This is the teacher's run. F forks it here, as yours to change, and f returns to your own."

// fork is a copy of the teacher's run, on its way from one runner to the other.
type fork struct {
	saved  []byte
	lesson *lesson.Lesson
	sheet  lesson.Sheet
}

func (b *board) isLocked() bool { return b.options.Class.Locked != nil && b.options.Class.Locked() }

func (b *board) toggleFollow() {
	switch class := b.options.Class; {
	case b.following:
		b.answer.unfollow = true
	case class.Roster != nil:
		b.say("Students press f to follow your run, and F to fork it.", news)
	case class.Teacher == nil:
		b.say("f follows the teacher's run, in a class that synaptick serve holds", problem)
	default:
		b.answer.teacher, b.answer.progress = class.Teacher()
		if b.answer.teacher == nil {
			b.say("The teacher has not connected yet: press f again when they have.", problem)
			return
		}
		b.change(func() error {
			b.workspace.Pause()
			return nil
		})
		b.away = true
		b.report()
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
	var saved bytes.Buffer
	if err := b.session().Save(&saved); err != nil {
		b.say(err.Error(), problem)
		return
	}
	b.answer.unfollow = true
	b.answer.fork = &fork{saved: saved.Bytes()}
	if b.place != nil {
		b.answer.fork.lesson = b.place.Lesson
		b.answer.fork.sheet = b.place.Sheet()
	}
}

// comeBack is the first input of a student's own board after following, with the fork if they made one.
func (b *board) comeBack(f *fork) {
	b.away = false
	b.say("This is your own run again.", news)
	if f == nil {
		return
	}
	b.change(func() error {
		if err := b.workspace.Reopen(sim.File{Name: "the teacher's run", Bytes: f.saved}, nil); err != nil {
			return err
		}
		if f.lesson != nil {
			place, err := b.options.Progress.Join(f.lesson, f.sheet.Step)
			if err := errors.Join(err, place.Inherit(f.sheet)); err != nil {
				return err
			}
		}
		b.say(fmt.Sprintf("Forked at tick %v: this copy is yours to change. f follows the teacher again.", b.session().Now().At), news)
		return nil
	})
}

func (b *board) toggleRoster() {
	if roster := b.options.Class.Roster; roster != nil {
		b.toggle("Class", func(*board) pane.Pane { return &pane.Roster{Students: roster} })
	} else {
		b.say("c shows the class to its teacher", problem)
	}
}

// report tells the classroom where this student is, if that has changed.
func (b *board) report() {
	if b.options.Class.Report == nil || b.following {
		return
	}
	standing := pane.Standing{Run: b.session().Setup().Preset, Following: b.away}
	for _, p := range b.options.Progress.Places() {
		standing.Lessons = append(standing.Lessons, pane.LessonStanding{
			Name: strings.TrimPrefix(p.Lesson.Name, lesson.Prefix), Step: p.N() + 1, Steps: len(p.Lesson.Steps), Passed: p.Sheet().Passed(), Tasks: p.Lesson.Tasks(), Marks: pane.Marks(p.Sheet()),
		})
	}
	if !reflect.DeepEqual(standing, b.reported) {
		b.reported = standing
		b.options.Class.Report(standing)
	}
}

// follow turns the app to the teacher's runner, with a board that only looks. The student's own waits as it is.
func (a *App) follow(teacher *runner.Runner, progress *lesson.Progress) {
	b := newBoard(a.terminal, Options{Progress: progress, Class: a.own.board.options.Class})
	b.following = true
	a.watch(seat{teacher, b}, func(*board) {})
}

func (a *App) unfollow(f *fork) { a.watch(a.own, func(b *board) { b.comeBack(f) }) }
