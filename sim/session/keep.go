package session

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim"
)

// KeepPeriod is the time between the saves of a run that is changing. Tests shorten it.
var KeepPeriod = 4 * time.Second

// Copy is a run as it stood at one moment. It shares nothing that changes, so any goroutine may save it.
type Copy struct {
	// Run is the same in every copy of one run. A restart, for one, begins another.
	Run    string
	Preset string
	Scene  int // as in sim.Setup
	Tick   int64

	manifest manifest
	model    sim.Model
}

func newID() string { return strings.ToLower(rand.Text()[:16]) }

// revision tells whether a run has changed.
type revision struct {
	now     Moment
	reached sim.Position
	changes int
}

func (s *Session) revision() revision { return revision{s.Now(), s.reached, s.changes} }

// HoldsWork reports whether the run has anything that loading it again would not give.
func (s *Session) HoldsWork() bool {
	if _, fromFiles := s.live.model.(sim.Reloader); fromFiles {
		return false
	}
	marks := len(s.edits) + len(s.pending) + len(s.pins.list) + len(s.breakpoints)
	return s.reached != sim.Position{} || marks > 0 || s.setup.Original != nil
}

func (s *Session) isUnkept() bool { return s.revision() != s.kept && s.HoldsWork() }

// keep gives the workspace's Keeper a copy of the run, unless it has the latest.
func (s *Session) keep() {
	keeper := s.workspace.Keeper
	if keeper == nil || !s.isUnkept() {
		return
	}
	defer func() {
		if p := recover(); p != nil { // runs are kept after a failure too, when a model may be broken
			keeper.noteFailure(s.id, fmt.Errorf("%s could not be saved: %v", s.setup.Preset, p))
		}
	}()
	keeper.take(s.copyWith(s.live.model.Clone()))
	s.kept = s.revision()
}

// Keep gives the Keeper every run that has changed, the current one last.
func (w *Workspace) Keep() {
	for _, s := range w.sessions {
		s.keep()
	}
}

// KeepWhenDue is Keep, at most once in a KeepPeriod. It is cheap enough to call in every breath.
// If a change has to wait, it returns how long.
func (w *Workspace) KeepWhenDue() (wait time.Duration) {
	k := w.Keeper
	if k == nil || !slices.ContainsFunc(w.sessions, (*Session).isUnkept) {
		return 0
	}
	if wait := time.Until(k.due); wait > 0 {
		return wait
	}
	if k.isWriting() { // a further copy would only take memory
		return KeepPeriod / 16
	}
	k.due = time.Now().Add(KeepPeriod)
	w.Keep()
	return 0
}

// Unsaved returns why the Keeper's last try at some run failed, if it did.
func (w *Workspace) Unsaved() error {
	if w.Keeper == nil {
		return nil
	}
	return w.Keeper.Err()
}
