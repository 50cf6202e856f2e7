package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/pane"
)

// seat is one person's runs. It outlives their connection.
type seat struct {
	identity
	code      string // gets it back, where no key does
	runner    *runner.Runner
	workspace *session.Workspace // the runner's, until that is closed
	progress  lesson.Progress    // the runner's goroutine's
	sending   sync.Mutex         // held while a run is being taken home

	// The rest is guarded by the room's lock.
	occupant *occupant // nil while the owner is away
	inputs   int       // keys and clicks, ever
	standing pane.Standing
	expiry   *time.Timer
	until    time.Time
	locker   locker // where the last stop left it, if anywhere
	packed   *card  // until the runs in the locker have been opened
}

// byCode starts the owner of a seat that a resume code opens.
const byCode = "seat "

// occupant is the connection that is at a seat.
type occupant struct{ sendAway context.CancelCauseFunc }

// room holds the seats.
type room struct {
	Limits
	catalog   sim.Catalog
	first     string
	lessons   []*lesson.Lesson
	lockers   string // how the paths of this server's lockers start, or "" for none
	log       *log.Logger
	share     runner.Share
	changed   chan struct{} // for the teacher's roster
	occupants sync.WaitGroup

	mu     sync.Mutex
	seats  []*seat
	made   int
	closed bool
}

var errTakenOver = errors.New("this run has been opened from another connection")

func (r *room) open(config Config, log *log.Logger) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lessons = config.Lessons
	r.lockers = config.Lockers
	r.log = log
	r.Limits = config.Limits
	r.catalog = config.Catalog
	r.first = config.Default
	r.changed = make(chan struct{}, 1)
	// The other half draws and encrypts the screens, and serves the teacher.
	r.share.Cores = max(float64(runtime.GOMAXPROCS(0))/2, 1)
	if r.lockers == "" {
		return nil
	}
	return r.restore()
}

// close waits for the occupants, who have been told to go, ends every run, and puts the seats into lockers.
func (r *room) close() (err error) {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	r.occupants.Wait()
	r.mu.Lock()
	seats := r.seats
	r.seats = nil
	r.mu.Unlock() // a runner's last frame may still report to the room
	seats = slices.DeleteFunc(seats, func(s *seat) bool { return s.runner.Close() != nil })
	for _, s := range seats {
		s.expiry.Stop()
		if r.lockers == "" || s.packed != nil {
			continue
		}
		if failure := r.store(s); failure != nil {
			err = errors.Join(err, fmt.Errorf("the runs of %s could not be kept: %w", s.name, failure))
		}
	}
	return err
}

// ownerOf returns the owner of the seat that a resume code opens, or "". It looks at every seat either way.
func (r *room) ownerOf(code string) (owner string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.seats {
		if sameCode(code, s.code) && s.code != "" {
			owner = s.owner
		}
	}
	return owner
}

// find returns an owner's seat, with its runs open, or nil.
func (r *room) find(owner string) *seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.seatOf(owner)
	if s != nil {
		r.unpack(s)
	}
	return s
}

func (r *room) seatOf(owner string) *seat {
	if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.owner == owner }); i >= 0 {
		return r.seats[i]
	}
	return nil
}

// takeSeat puts a client at their own seat, in place of any connection that is there, or else at a new one.
// The caller ends with leaveSeat, and then tells occupants that it is done.
func (r *room) takeSeat(id identity, by *occupant) (s *seat, resumed bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s = r.seatOf(id.owner)
	present := 0
	for _, other := range r.seats {
		if other.occupant != nil && other != s && !other.isTeacher() {
			present++
		}
	}
	resumed = s != nil
	switch {
	case r.closed:
		return nil, false, errStopped
	case present >= r.Clients && !id.isTeacher():
		return nil, false, fmt.Errorf("the class is full: try again later, or ask the teacher to raise --max-clients from %d", r.Clients)
	case !resumed && !id.isTeacher() && r.shortOfMemory():
		return nil, false, fmt.Errorf("%w: try again later, or ask the teacher to raise --memory", errMemory)
	case !resumed:
		if s, err = r.add(id); err != nil {
			return nil, false, err
		}
	case s.occupant != nil:
		s.occupant.sendAway(errTakenOver)
	default:
		s.expiry.Stop()
	}
	r.unpack(s)
	s.occupant = by
	r.occupants.Add(1)
	r.announce()
	return s, resumed, nil
}

func (r *room) add(id identity) (*seat, error) {
	w := r.workspace(r.catalog)
	if err := w.Load(sim.Request{Name: r.first}); err != nil {
		return nil, err
	}
	// The least used seat makes way, so one who connects over and over pushes out only their own.
	away := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.occupant != nil || s.isTeacher() })
	if len(r.seats) >= seatCount(r.Clients) && len(away) > 0 {
		r.remove(slices.MinFunc(away, func(a, b *seat) int { return cmp.Compare(a.inputs, b.inputs) }))
	}
	s := &seat{identity: id, workspace: w}
	r.made++
	if id.owner == "" || strings.HasPrefix(id.owner, byCode) { // a seat can go between its code and its owner's arrival
		s.owner = fmt.Sprint(byCode, r.made)
		s.code = newCode(privateGroups)
	}
	if s.isTeacher() {
		s.runner = runner.Start(w) // it paints for every follower, so one share would not do
	} else {
		s.runner = r.share.Start(w)
	}
	r.seats = append(r.seats, s)
	return s, nil
}

// leaveSeat ends a connection's time at a seat, and reports whether the seat is kept. One that was not used is not.
func (r *room) leaveSeat(s *seat, by *occupant, inputs int) (kept bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.inputs += inputs
	if s.occupant != by {
		return true
	}
	s.occupant = nil
	r.announce()
	select {
	case <-s.runner.Done():
	default:
		kept = s.inputs > 0
	}
	if !kept {
		r.remove(s)
		return false
	}
	s.runner.Interrupt()
	s.runner.Do((*session.Workspace).Park)
	r.keep(s, KeptFor)
	return true
}

// keep holds an empty seat for a time.
func (r *room) keep(s *seat, limit time.Duration) {
	s.until = time.Now().Add(limit)
	s.expiry = time.AfterFunc(limit, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if s.occupant == nil && !r.closed {
			r.remove(s)
		}
	})
}

func (r *room) remove(s *seat) {
	if s.expiry != nil {
		s.expiry.Stop()
	}
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.announce()
	s.locker.discard()
	go s.runner.Close() // its last tick may take a while; a failure has been logged by whoever sat there
}

func (r *room) announce() {
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *room) report(s *seat, standing pane.Standing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.standing = standing
	r.announce()
}

// roster lists the students: those who are here, and then those whose runs are kept, each by name.
func (r *room) roster() (students []pane.Student) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var away []pane.Student
	for _, s := range slices.SortedStableFunc(slices.Values(r.seats), func(a, b *seat) int { return cmp.Compare(a.name, b.name) }) {
		switch student := (pane.Student{Name: s.name, Here: s.occupant != nil, Standing: s.standing}); {
		case s.isTeacher():
		case student.Here:
			students = append(students, student)
		default:
			away = append(away, student)
		}
	}
	return append(students, away...)
}

// teacher returns the teacher's runs, for following, or nil.
func (r *room) teacher() (*runner.Runner, *lesson.Progress) {
	if s := r.find(TeacherName); s != nil {
		return s.runner, &s.progress
	}
	return nil, nil
}

// hasKept reports whether a run is waiting for someone of this name, who may have forgotten its code.
func (r *room) hasKept(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return s.name == name && s.occupant == nil && s.code != "" })
}
