package serve

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
)

// seat is a member's runs while they are in memory. It outlives their connection by a few minutes.
type seat struct {
	runner    *runner.Runner
	workspace *session.Workspace // the runner's, until that is closed
	progress  lesson.Progress    // the runner's goroutine's
	account   *account           // likewise
}

// seatOf returns a member's seat, which it sets up from the gradebook if there is none that works.
func (r *room) seatOf(m *member) (*seat, error) {
	m.moving.Lock()
	defer m.moving.Unlock()
	record := r.record(m)
	if s := m.seat.Load(); s != nil {
		select {
		case <-s.runner.Done():
			s.end()
			record.Run = r.Default // the run that failed might do so again at once
		default:
			return s, nil
		}
	}
	s := &seat{workspace: r.pool.workspace(r.Catalog)}
	s.account = r.pool.open(s.workspace)
	if err := s.workspace.Load(sim.Request{Name: r.Default}); err != nil {
		s.account.close()
		return nil, err
	}
	s.workspace.Keeper = r.Book.Locker(m.ID).Keeper()
	s.progress.Restore(r.Lessons, record.Sheets)
	s.progress.Keep = func(sheet lesson.Sheet) error {
		now := time.Now()
		run := s.workspace.Session().Setup().Preset
		return r.amend(m, func(student *gradebook.Student) {
			student.Put(sheet)
			student.Seen = now // a crash leaves no time of going
			student.Run = run
		})
	}
	if m.isTeacher() {
		s.runner = runner.Start(s.workspace) // it paints for every follower, so one share would not do
	} else {
		s.progress.Locked = r.locked.Load
		s.runner = r.share.Start(s.workspace)
	}
	s.runner.Do(func(*session.Workspace) {
		if err := r.unpack(s, record); err != nil {
			r.log.Printf("a run of %s's did not come back: %v", record.Name, err)
		}
	})
	s.runner.KeepAsItGoes()
	s.account.follow(s.runner)
	m.seat.Store(s)
	return s, nil
}

// unpack opens a member's latest runs, and goes to the one that they were in.
func (r *room) unpack(s *seat, record gradebook.Student) (failures error) {
	w := s.workspace
	s.account.unpacking = true
	defer func() { s.account.unpacking = false }()
	runs := slices.DeleteFunc(r.Book.Locker(record.ID).Runs(), func(run gradebook.Run) bool { return isOfAnotherStep(run, record) })
	for _, run := range runs[max(len(runs)-WorkspaceLimits.MaxSessions, 0):] {
		files, err := disk.Files{}.Read(run.Path, sim.AnyFile)
		if err == nil {
			err = w.Reopen(files[0])
		}
		failures = errors.Join(failures, err)
	}
	if record.Run == "" || w.Return(record.Run) {
		return failures
	}
	// It held no work yet, so it was never saved.
	if l, err := lesson.Find(r.Lessons, record.Run); err == nil {
		return errors.Join(failures, s.progress.Open(w, l))
	}
	return errors.Join(failures, w.Load(sim.Request{Name: record.Run}))
}

// isOfAnotherStep reports whether a run belongs to a step of a lesson that its student has left.
func isOfAnotherStep(run gradebook.Run, record gradebook.Student) bool {
	return slices.ContainsFunc(record.Sheets, func(sheet lesson.Sheet) bool {
		if run.Scene == 0 { // the first release's do not say
			return sheet.Lesson == run.Preset && run.Saved.Before(sheet.Since)
		}
		return sheet.Lesson == run.Preset && (run.Scene != sheet.Step+1 || run.Saved.Before(sheet.Renumbered))
	})
}

// park pauses the seat of a member who is away, and puts it away unless they come back soon.
func (r *room) park(m *member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := m.seat.Load()
	if s == nil || m.occupant != nil {
		return
	}
	s.runner.Interrupt()
	s.runner.Do(func(w *session.Workspace) {
		w.Park()
		w.Keep()
	})
	if m.away != nil {
		m.away.Stop()
	}
	if m.isTeacher() { // students may be following it
		return
	}
	m.away = time.AfterFunc(parkedTime, func() {
		if err := r.putAway(m); err != nil {
			r.log.Print(err)
		}
	})
}

// putAway saves every run of a member who is away, and frees their memory.
func (r *room) putAway(m *member) (err error) {
	m.moving.Lock()
	defer m.moving.Unlock()
	r.mu.Lock()
	s, name := m.seat.Load(), m.Name
	if s == nil || m.occupant != nil {
		r.mu.Unlock()
		return nil
	}
	if m.away != nil {
		m.away.Stop()
	}
	m.seat.Store(nil)
	r.mu.Unlock()
	defer func() {
		if p := recover(); p != nil { // one broken model must not cost the others their runs
			err = fmt.Errorf("%v", p)
		}
		if err != nil {
			err = fmt.Errorf("the runs of %s could not be kept: %w", name, err)
		}
	}()
	if !s.end() {
		return nil // the Keeper's copies, from before the failure, are the better ones
	}
	for _, run := range s.workspace.Sessions() {
		if setup := run.Setup(); run.HoldsWork() || setup.Scene == 0 && !setup.Request.IsBare() {
			err = errors.Join(err, r.Book.Locker(m.ID).Store(setup.Preset, setup.Scene, run.Save))
		}
	}
	return err
}

// end stops the runner and waits for the Keeper. It reports whether the runner was sound.
func (s *seat) end() bool {
	failure := s.runner.Close()    // it has been logged by whoever sat there
	_ = s.workspace.Keeper.Flush() // and this has been on their screen
	s.account.close()
	return failure == nil
}

// flush brings the saved runs of everyone who has a seat up to date.
func (r *room) flush() {
	r.mu.Lock()
	members := slices.Clone(r.members)
	r.mu.Unlock()
	for _, m := range members {
		s := m.seat.Load()
		if s == nil {
			continue
		}
		copied := make(chan struct{})
		viewer := runner.NewViewer[struct{}](s.runner) // a look does not wait for a long command to end
		viewer.Look(func(w *session.Workspace) {
			w.Keep()
			close(copied)
		})
		viewer.Close()
		select {
		case <-copied:
		case <-s.runner.Done():
		}
		if err := s.workspace.Keeper.Flush(); err != nil {
			r.log.Print(err)
		}
	}
}
