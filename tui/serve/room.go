package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
)

// member is one person in the gradebook, whether or not they are connected.
type member struct {
	seat    atomic.Pointer[seat] // nil while their runs are only on the disk
	moving  sync.Mutex           // held while the seat is being set up or put away
	sending sync.Mutex           // held while a run is being taken home

	// The rest is guarded by the room's lock. Only the ID never changes.
	gradebook.Student
	occupant  *occupant   // nil while they are away
	away      *time.Timer // puts the seat away
	following bool
	recalled  bool           // from following, by the teacher
	hand      time.Time      // when it was raised
	witnessed shownSolutions // on the teacher's screen, when they were last recorded
	news      string         // from the teacher, until it has been shown
}

func (m *member) isTeacher() bool { return m.ID == gradebook.TeacherID }

// hasWork reports whether there is anything that another of the same name must not get.
func (m *member) hasWork() bool { return m.Inputs > 0 || m.HasMarks() }

// occupant is the connection that is at a seat.
type occupant struct {
	sendAway context.CancelCauseFunc
	changed  chan struct{} // something that its screen shows of the room
	since    time.Time
}

func newOccupant(sendAway context.CancelCauseFunc) *occupant {
	return &occupant{sendAway, make(chan struct{}, 1), time.Now()}
}

// wake has the occupant's screen painted afresh. There may be none.
func (o *occupant) wake() {
	if o == nil {
		return
	}
	select {
	case o.changed <- struct{}{}:
	default:
	}
}

// room holds the class. Nothing waits for the disk or for a runner while it holds the lock, since every frame takes that.
type room struct {
	Config
	log       *log.Logger
	share     runner.Share
	pool      pool
	locked    atomic.Bool // the solutions
	occupants sync.WaitGroup
	release   func() error // the claim on the gradebook

	mu      sync.Mutex
	members []*member
	watched *member     // by the teacher
	screen  draw.Canvas // theirs
	closed  bool
}

var errTakenOver = errors.New("this run has been opened from another connection")

func (r *room) open(config Config, log *log.Logger) (err error) {
	r.Config = config
	r.log = log
	// The other half draws and encrypts the screens, and serves the teacher.
	r.share.Cores = max(float64(runtime.GOMAXPROCS(0))/2, 1)
	r.pool.Limits = config.Limits
	if r.release, err = r.Book.Claim(); err != nil {
		return err
	}
	if err := config.Upgrade(); err != nil {
		log.Print(err)
	}
	unfitted := r.Book.Refit(r.Lessons)
	students, unread := r.Book.Students()
	locked, err := r.Book.Locked()
	if err = errors.Join(cmp.Or(unread, unfitted), err); err == nil {
		err = r.Book.SetLocked(locked) // a book that cannot be written must stop the class before it starts
	}
	if err != nil {
		return errors.Join(err, r.release())
	}
	r.locked.Store(locked)
	for _, student := range students {
		if len(r.Book.Locker(student.ID).Runs()) > 0 { // a crash has kept their keys from being counted
			student.Inputs = max(student.Inputs, 1)
		}
		r.members = append(r.members, &member{Student: student})
	}
	return nil
}

// close waits for the occupants, who have been told to go, and puts every seat away.
func (r *room) close() (err error) {
	r.mu.Lock()
	r.closed = true
	members := slices.Clone(r.members)
	r.mu.Unlock()
	r.occupants.Wait()
	for _, m := range members {
		err = errors.Join(err, r.putAway(m))
	}
	return errors.Join(err, r.release())
}

// record returns a copy of what the gradebook has of a member.
func (r *room) record(m *member) gradebook.Student {
	r.mu.Lock()
	defer r.mu.Unlock()
	return m.Student
}

// amend changes a member's record: on the disk, and then here.
func (r *room) amend(m *member, change func(*gradebook.Student)) error {
	if err := r.Book.Update(m.ID, change); err != nil {
		r.log.Print(err)
		return errors.New("the server cannot write its gradebook; tell the teacher")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&m.Student)
	r.wakeTeacher()
	return nil
}

// first returns the first member that suits, or nil. The caller holds the lock.
func (r *room) first(suits func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, suits); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *room) wakeTeacher() {
	if teacher := r.first((*member).isTeacher); teacher != nil {
		teacher.occupant.wake()
	}
}

// enter puts a client in their own place, instead of any connection that is there, or else enrols them.
// The caller ends with leave, and then tells occupants that it is done.
func (r *room) enter(id identity, by *occupant) (m *member, resumed bool, err error) {
	r.mu.Lock()
	m, struck, err := r.admit(id)
	if err == nil {
		resumed = m.hasWork() || m.occupant != nil
		if m.occupant != nil {
			m.occupant.sendAway(errTakenOver)
		}
		m.occupant = by
		m.following, m.recalled = false, false
		r.occupants.Add(1)
	}
	r.mu.Unlock()
	for _, gone := range struck {
		r.erase(gone)
	}
	if err != nil {
		return nil, false, err
	}
	now := r.record(m)
	err = r.amend(m, func(s *gradebook.Student) {
		s.Name = now.Name
		s.Key = now.Key
		s.Code = now.Code
		s.Seen = by.since
	})
	if err != nil {
		r.leave(m, by, 0)
		r.occupants.Done()
	}
	return m, resumed, err
}

// admit finds or makes the member that a client is, and strikes off those who make way. The caller holds the lock.
func (r *room) admit(id identity) (m *member, struck []*member, err error) {
	m = r.whose(id)
	present := 0
	for _, other := range r.members {
		if other.occupant != nil && other != m && !other.isTeacher() {
			present++
		}
	}
	switch {
	case r.closed:
		return nil, nil, errStopped
	case present >= r.Clients && !id.isTeacher():
		return nil, nil, fmt.Errorf("the class is full: try again later, or ask the teacher to raise --max-clients from %d", r.Clients)
	case !id.isTeacher() && (m == nil || m.seat.Load() == nil) && r.shortOfMemory():
		return nil, nil, fmt.Errorf("%w: try again later, or ask the teacher to raise --memory", errMemory)
	case m != nil:
		return m, nil, nil
	}
	return r.enrol(id)
}

// leave ends a connection's time in the room, and reports whether anything is kept for it.
func (r *room) leave(m *member, by *occupant, inputs int) (kept bool) {
	now := time.Now()
	r.mu.Lock()
	isMember := slices.Contains(r.members, m)
	r.mu.Unlock()
	if isMember {
		_ = r.amend(m, func(s *gradebook.Student) { // it is in the log, and no mark depends on it
			s.Inputs += inputs
			s.Seen = now
		})
	}
	r.mu.Lock()
	if m.occupant != by {
		r.mu.Unlock()
		return true
	}
	m.occupant = nil
	m.hand = time.Time{}
	if m.isTeacher() {
		r.watch(nil)
		r.wakeAll()
	}
	r.wakeTeacher()
	kept = isMember && m.hasWork()
	// One whom the server has sent away may have noted their code, and keeps it.
	struck := !isMember || !kept && !r.closed
	if struck {
		r.strikeOff(m)
	}
	r.mu.Unlock()
	if struck {
		r.erase(m)
	} else {
		r.park(m)
	}
	return kept
}
