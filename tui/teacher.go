package tui

import (
	"fmt"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// Teacher is what the teacher can do with the class.
type Teacher interface {
	Roster() []pane.Student
	// Watch turns to a student's screen, or with "" to none, and returns its latest frame. The student is told.
	Watch(id string) draw.Canvas
	// Gather sends those who are here to a step, and returns how many go there, and how many a locked solution holds back.
	Gather(l *lesson.Lesson, step int) (sent, held int)
	// Lock withholds the solutions, or gives them back.
	Lock(locked bool) error
}

// forTeacher makes a key's action of something that only the teacher can do.
func forTeacher(do func(*board, Teacher)) func(*board) {
	return func(b *board) {
		if teacher := b.options.Class.Teacher; teacher != nil {
			do(b, teacher)
		} else {
			b.say("that key is for the teacher of a class", problem)
		}
	}
}

func (b *board) toggleRoster(teacher Teacher) {
	b.togglePopup("Class", func(*board) pane.Pane { return &pane.Roster{Students: teacher.Roster, Locked: b.isLocked} })
}

func (b *board) toggleAnswers(teacher Teacher) {
	b.togglePopup("Answers", func(*board) pane.Pane { return pane.NewAnswers(teacher.Roster, b.options.Lessons, b.place) })
}

func (b *board) gather(teacher Teacher) {
	if b.place == nil {
		b.say("G brings the class to your step of a lesson: open one first", problem)
		return
	}
	sent, held := teacher.Gather(b.place.Lesson, b.place.N())
	if held > 0 {
		const some = "Step %d starts from a locked solution. Sent there: %d. Sent to its task: %d. L and then G brings everyone."
		b.say(fmt.Sprintf(some, b.place.N()+1, sent, held), news)
		return
	}
	b.say(fmt.Sprintf("Everyone here (%d) goes to step %d of %s.", sent, b.place.N()+1, b.place.Lesson.ShortName()), news)
}

func (b *board) toggleLock(teacher Teacher) {
	switch err := teacher.Lock(!b.isLocked()); {
	case err != nil:
		b.say(err.Error(), problem)
	case b.isLocked():
		b.say("The solutions are locked. L unlocks them.", news)
	default:
		b.say("Students can see the solutions. L locks them.", news)
	}
}

// paintWatched covers the teacher's screen with the student's whom they have picked from the roster, if any.
func (b *board) paintWatched(teacher Teacher, c draw.Canvas) {
	roster := b.roster()
	if roster == nil {
		teacher.Watch("")
		return
	}
	screen := teacher.Watch(roster.Watched.ID)
	if roster.Watched.ID != "" {
		b.hotspots = nil
		roster.DrawScreen(c, screen)
	}
}

// roster returns the one that is open, or nil.
func (b *board) roster() *pane.Roster {
	if b.popup == nil {
		return nil
	}
	roster, _ := b.popup.Pane.(*pane.Roster)
	return roster
}

// stopWatching goes back from a student's screen to the roster, and reports whether it did.
func (b *board) stopWatching() bool {
	roster := b.roster()
	if roster == nil || roster.Watched.ID == "" {
		return false
	}
	roster.Watched = pane.Student{}
	return true
}
