package session

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// The memory that a workspace's snapshots may take.
const (
	AppHistory    = 256 << 20
	ServedHistory = 16 << 20
)

// Workspace is what commands act on: a session for each preset that has been opened, and whether the current one runs.
// Only the current session keeps snapshots, so one budget covers them all.
type Workspace struct {
	Catalog  sim.Catalog
	Files    sim.Files
	Exporter Exporter // nil where there are no files
	Keeper   *Keeper  // nil where runs are not saved as they go
	Guide    Guide    // nil where there are no lessons
	History  int64    // bytes
	Limits   sim.Limits
	// LateHistory has a run take no snapshots until it first goes back, for scripts, which seldom do.
	LateHistory bool
	// Unattended says that nobody waits for a frame, so a move takes a model's Batch whole, however long that is.
	Unattended bool
	// Yield, if set, is called every millisecond or so during a long move. An error ends the move where it is.
	Yield func() error

	sessions []*Session // the current one last
	running  bool
	speed    float64 // ticks per second, or 0 for the preset's own pace
	notice   string
	ghostOff bool
}

// Session returns the current session, or nil before the first Load.
func (w *Workspace) Session() *Session {
	if len(w.sessions) == 0 {
		return nil
	}
	return w.sessions[len(w.sessions)-1]
}

// Sessions returns the runs that have been opened, the current one last.
func (w *Workspace) Sessions() []*Session { return w.sessions }

// Load opens a preset, its TOML or a saved run. The bare name of a preset that was left returns to that run.
// Anything else takes the place of the preset's run, which undo brings back.
func (w *Workspace) Load(request sim.Request) error {
	if w.returnTo(request.Name, request) {
		return nil
	}
	setup, err := w.Catalog.Load(request, w.Files)
	if errors.Is(err, sim.ErrNotPreset) {
		source, unread := w.Files.Open(request.Name)
		if unread == nil {
			return w.open(request, source)
		}
		if !errors.Is(unread, fs.ErrNotExist) && !errors.Is(unread, sim.ErrNoFiles) {
			return unread
		}
		return fmt.Errorf("%w; there is no such file either", err)
	}
	if err != nil || w.returnTo(setup.Preset, request) {
		return err
	}
	return w.Begin(setup)
}

// returnTo enters a listed preset's run, if it has one. A TOML file is read afresh, since it may have been edited.
func (w *Workspace) returnTo(preset string, request sim.Request) bool {
	if !request.IsBare() || w.indexOf(preset) < 0 {
		return false
	}
	return slices.ContainsFunc(w.Catalog.List(), func(e sim.Entry) bool { return e.Name == preset }) && w.Return(preset)
}

// Begin starts a run from a setup.
func (w *Workspace) Begin(setup *sim.Setup) error {
	setup.Limits = w.Limits
	return w.install(setup.Preset, "load", func(s *Session) error { return s.begin(setup) })
}

// install puts a run into the session of that name, or into a new one.
func (w *Workspace) install(name, what string, start func(*Session) error) error {
	s := &Session{history: history{budget: w.History, dormant: w.LateHistory}, workspace: w}
	var err error
	if i := w.indexOf(name); i >= 0 {
		s = w.sessions[i]
		err = s.replace(what+" "+name, func() error { return start(s) })
	} else {
		err = start(s)
	}
	if err == nil {
		w.enter(s)
	}
	return err
}

func (w *Workspace) indexOf(preset string) int {
	return slices.IndexFunc(w.sessions, func(s *Session) bool { return s.setup.Preset == preset })
}

func (w *Workspace) enter(s *Session) {
	if current := w.Session(); current != nil && current != s {
		current.leave()
	}
	w.sessions = append(slices.DeleteFunc(w.sessions, func(other *Session) bool { return other == s }), s)
	w.running = false
	w.speed = 0
	w.notice = ""
	if w.Limits.Budget != nil { // where memory is shared, a preset that was only passed through is loaded again when it is wanted
		w.sessions = slices.DeleteFunc(w.sessions, func(other *Session) bool { return other != s && other.isBarePreset() })
	}
	if limit := w.Limits.MaxSessions; limit > 0 && len(w.sessions) > limit {
		i := slices.IndexFunc(w.sessions[:limit], func(s *Session) bool { return s.reached == sim.Position{} && len(s.undo) == 0 })
		if i < 0 {
			i = 0
			w.notice = fmt.Sprintf("%d runs can be open here, so the oldest, %s, has been closed", limit, w.sessions[0].setup.Preset)
		}
		w.sessions[i].keep()
		w.sessions = slices.Delete(w.sessions, i, i+1)
	}
}

func (s *Session) isBarePreset() bool {
	return !s.HoldsWork() && len(s.undo) == 0 && s.setup.Request.IsBare() && s.setup.Scene == 0 && !s.opened
}

// Adopt takes over another workspace's current run and its speed, in place of the run of that name.
// What was done to the run so far cannot be undone.
func (w *Workspace) Adopt(from *Workspace) {
	s := from.Session()
	s.workspace = w
	s.undo = nil
	s.kept = s.revision() // none of it is the user's work yet
	if i := w.indexOf(s.setup.Preset); i >= 0 {
		w.sessions[i].keep()
		w.sessions = slices.Delete(w.sessions, i, i+1)
	}
	w.enter(s)
	w.speed = from.speed
}

// Return enters the run of that name as it was left, and reports whether there is one.
func (w *Workspace) Return(name string) bool {
	i := w.indexOf(name)
	if i >= 0 {
		w.enter(w.sessions[i])
	}
	return i >= 0
}

// Park pauses the run and drops its snapshots, for a user who has gone and may come back.
func (w *Workspace) Park() {
	w.Pause()
	w.Session().leave()
}

// Breathe is called every millisecond or so during long work. An error ends the work where it is.
func (w *Workspace) Breathe() error {
	if w.Yield == nil {
		return nil
	}
	return w.Yield()
}
