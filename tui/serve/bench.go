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

// bench is the room as one student's app has it.
type bench struct {
	*room
	member *member
}

var _ tui.Student = bench{}

func (b bench) Teacher() (*runner.Runner, *lesson.Progress, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// A run that the teacher has left behind may show a solution.
	if m := b.first((*member).isTeacher); m != nil && (m.occupant != nil || !b.locked.Load()) {
		if s := m.seat.Load(); s != nil {
			return s.runner, &s.progress, nil
		}
	}
	return nil, nil, errors.New("the teacher has not connected yet: press f again when they have")
}

func (b bench) Withheld(theirs *lesson.Place) string {
	if !b.locked.Load() {
		return ""
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch teacher := b.first((*member).isTeacher); {
	case teacher == nil || teacher.occupant == nil:
		return "The solutions are locked, so the teacher's run is hidden until they connect again."
	case theirs != nil && b.isHeldFrom(b.member, theirs.Lesson, theirs.N()):
		return fmt.Sprintf("The teacher is at step %d, which starts from a locked solution that you have yet to find.", theirs.N()+1)
	}
	return ""
}

// Witness is called for each frame of a follower's, so only what is new goes to their runner, which has their marks.
func (b bench) Witness(l *lesson.Lesson, tasks []lesson.TaskID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	m := b.member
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

func (b bench) Follow(following bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.member.following = following
	b.member.recalled = false
	b.member.witnessed = shownSolutions{}
	b.wakeTeacher()
}

func (b bench) RaiseHand(up bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.member.hand = time.Time{}
	if up {
		b.member.hand = time.Now()
	}
	b.wakeTeacher()
}

func (b bench) Notices() tui.Notices {
	b.mu.Lock()
	defer b.mu.Unlock()
	m := b.member
	notices := tui.Notices{HandUp: !m.hand.IsZero(), Watched: b.watched == m, Recalled: m.recalled}
	if !m.recalled { // or it would go to the screen that they are leaving
		notices.News, m.news = m.news, ""
	}
	return notices
}

func (b bench) Show(screen draw.Canvas) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.watched == b.member {
		b.screen = screen
		b.wakeTeacher()
	}
}
