package pane

import (
	"time"

	"github.com/synaptick/synaptick/sim/lesson"
)

// A student is stuck after this many failed attempts at a task, or this long on a step that they have not done.
const (
	stuckAttempts = 3
	stuckTime     = 5 * time.Minute
)

// Student is a line of the teacher's roster.
type Student struct {
	ID, Name  string
	Came      time.Time // zero while they are away
	Hand      time.Time // when they raised it, or zero
	Following bool
	Run       string
	Sheets    []lesson.Sheet // the latest last
}

// IsHere reports whether the student is connected.
func (s Student) IsHere() bool { return !s.Came.IsZero() }

// need is how much a student needs the teacher, the most first.
type need int

const (
	handUp need = iota
	stuck
	working
	stepDone
	elsewhere
	absent
)

// standing is how a student is getting on.
type standing struct {
	Student
	need     need
	sheet    lesson.Sheet // of the lesson that they are in, or else the last
	onStep   time.Duration
	attempts int // at the task in hand
}

func (s Student) standing(now time.Time) standing {
	st := standing{Student: s, need: elsewhere}
	for _, sheet := range s.Sheets {
		if st.sheet.Lesson != s.Run || s.Run == "" {
			st.sheet = sheet
		}
	}
	if s.IsHere() && st.sheet.Lesson == s.Run && s.Run != "" && !s.Following {
		st.onStep = min(now.Sub(st.sheet.Since), now.Sub(s.Came))
		st.need = stepDone
		if i := st.sheet.InHand(); i >= 0 {
			st.attempts = st.sheet.Marks[i].Attempts
			st.need = working
		}
	}
	switch {
	case !s.IsHere():
		st.need = absent
	case !s.Hand.IsZero():
		st.need = handUp
	case st.need == working && (st.attempts >= stuckAttempts || st.onStep >= stuckTime):
		st.need = stuck
	}
	return st
}

// Present counts the students who are connected, those of them who are following the teacher, and the raised hands.
func Present(students []Student) (here, following, hands int) {
	for _, s := range students {
		if s.IsHere() {
			here++
		}
		if s.Following {
			following++
		}
		if !s.Hand.IsZero() {
			hands++
		}
	}
	return here, following, hands
}
