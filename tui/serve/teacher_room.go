package serve

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// teacherRoom is the room as the teacher's app has it.
type teacherRoom struct{ *room }

var _ tui.Teacher = teacherRoom{}

func (r teacherRoom) Roster() (students []pane.Student) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		if m.isTeacher() {
			continue
		}
		student := pane.Student{ID: m.ID, Name: m.Name, Run: m.Run, Sheets: m.Sheets, Hand: m.hand}
		if m.occupant != nil {
			student.Came = m.occupant.since
			student.Following = m.following
		}
		students = append(students, student)
	}
	return students
}

func (r teacherRoom) Watch(id string) draw.Canvas {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watch(r.first(func(m *member) bool { return m.ID == id && m.occupant != nil }))
	return r.screen
}

// watch turns the teacher to a student's screen, or to none. The caller holds the lock.
func (r *room) watch(m *member) {
	before := r.watched
	if m == before {
		return
	}
	r.watched = m
	r.screen = draw.Canvas{}
	if before != nil {
		before.occupant.wake()
	}
	if m != nil {
		m.hand = time.Time{}
		m.occupant.wake()
	}
}

func (r teacherRoom) Gather(l *lesson.Lesson, step int) (sent, held int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		s := m.seat.Load()
		if m.isTeacher() || m.occupant == nil || s == nil {
			continue
		}
		if r.isHeldFrom(m, l, step) {
			held++
		} else {
			sent++
		}
		s.runner.Interrupt()
		s.runner.Do(func(w *session.Workspace) {
			news := fmt.Sprintf("The teacher has brought the class to step %d of %s.", step+1, l.ShortName())
			if err := s.progress.OpenAt(w, l, step); errors.Is(err, lesson.ErrLocked) {
				news = fmt.Sprintf("The class has gone on, but %v.", err)
			} else if err != nil {
				news = fmt.Sprintf("The class has gone to step %d of %s, and you could not: %v", step+1, l.ShortName(), err)
			}
			r.mu.Lock()
			defer r.mu.Unlock()
			m.news = news
			m.recalled = m.following
			m.occupant.wake()
		})
	}
	return sent, held
}

// isHeldFrom reports whether a step would show a member a locked solution. The caller holds the lock.
func (r *room) isHeldFrom(m *member, l *lesson.Lesson, step int) bool {
	var sheet lesson.Sheet
	if i := slices.IndexFunc(m.Sheets, func(s lesson.Sheet) bool { return s.Lesson == l.Name }); i >= 0 {
		sheet = m.Sheets[i]
	}
	return r.locked.Load() && l.Reach(sheet, step) != step
}

func (r teacherRoom) Lock(locked bool) error {
	if err := r.Book.SetLocked(locked); err != nil {
		return err
	}
	r.locked.Store(locked)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wakeAll()
	return nil
}

// wakeAll repaints every screen. The caller holds the lock.
func (r *room) wakeAll() {
	for _, m := range r.members {
		m.occupant.wake()
	}
}

// noteRun records which run a member has open, so that they come back to it.
func (r *room) noteRun(m *member, run string) {
	if r.record(m).Run != run {
		_ = r.amend(m, func(s *gradebook.Student) { s.Run = run }) // it is in the log, and no mark depends on it
	}
}
