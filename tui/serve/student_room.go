package serve

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/draw"
)

// studentRoom is the room as one student's app has it.
type studentRoom struct {
	*room
	member *member
}

var _ tui.Student = studentRoom{}

func (r studentRoom) Teacher() (*runner.Runner, *lesson.Progress, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A run that the teacher has left behind may show a solution.
	if m := r.first((*member).isTeacher); m != nil && (m.occupant != nil || !r.locked.Load()) {
		if s := m.seat.Load(); s != nil {
			return s.runner, &s.progress, nil
		}
	}
	return nil, nil, errors.New("the teacher has not connected yet: press f again when they have")
}

func (r studentRoom) Withheld(theirs *lesson.Place) string {
	if !r.locked.Load() {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch teacher := r.first((*member).isTeacher); {
	case teacher == nil || teacher.occupant == nil:
		return "The solutions are locked, so the teacher's run is hidden until they connect again."
	case theirs != nil && r.isHeldFrom(r.member, theirs.Lesson, theirs.N()):
		return fmt.Sprintf("The teacher is at step %d, which starts from a locked solution that you have yet to find.", theirs.N()+1)
	}
	return ""
}

// Witness is called for each frame of a follower's, so only what is new goes to their runner, which has their marks.
func (r studentRoom) Witness(l *lesson.Lesson, tasks []lesson.TaskID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.member
	s := m.seat.Load()
	if s == nil || m.witnessed.lesson == l && slices.Equal(m.witnessed.tasks, tasks) {
		return
	}
	m.witnessed = shownSolutions{l, tasks}
	s.runner.Do(func(*session.Workspace) {
		_ = s.progress.Witness(l, tasks) // it is in the log, and the student is not to be stopped from following
	})
}

// shownSolutions are those of some tasks of a lesson.
type shownSolutions struct {
	lesson *lesson.Lesson
	tasks  []lesson.TaskID
}

func (r studentRoom) Follow(following bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.member.following = following
	r.member.recalled = false
	r.member.witnessed = shownSolutions{}
	r.wakeTeacher()
}

func (r studentRoom) RaiseHand(up bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.member.hand = time.Time{}
	if up {
		r.member.hand = time.Now()
	}
	r.wakeTeacher()
}

func (r studentRoom) Notices() tui.Notices {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.member
	notices := tui.Notices{HandUp: !m.hand.IsZero(), Watched: r.watched == m, Recalled: m.recalled}
	if !m.recalled { // or it would go to the screen that they are leaving
		notices.News, m.news = m.news, ""
	}
	return notices
}

func (r studentRoom) Show(screen draw.Canvas) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watched == r.member {
		r.screen = screen
		r.wakeTeacher()
	}
}
