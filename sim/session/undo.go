package session

import (
	"errors"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const maxUndo = 32

// undoPoint is the run as it was before a change.
type undoPoint struct {
	what string
	timeline
	now  Moment
	live *player // kept for the latest restart only; older ones are replayed

	// The user may add to these before the undo, so it takes back only what the change did.
	pins        pinChange
	breakpoints breakpointChange

	onlyPending bool // the change waited for a restart, so the run itself stayed as it was
}

func (s *Session) undoPoint(what string) undoPoint {
	point := undoPoint{what: what, timeline: s.timeline, now: s.Now()}
	point.trails = shareTrails(s.trails)
	point.hits = slices.Clone(s.hits)
	return point
}

func (s *Session) pushUndo(point undoPoint) {
	s.undo = append(slices.Delete(s.undo, 0, max(len(s.undo)+1-maxUndo, 0)), point)
}

// Undo takes back the last edit, restart or restore, returns to the moment before it, and says what it was.
func (s *Session) Undo() (string, error) {
	if len(s.undo) == 0 {
		return "", errors.New("there is nothing to undo")
	}
	point := s.undo[len(s.undo)-1]
	var err error
	switch {
	case point.onlyPending:
		s.pending = point.pending
		point.now = s.Now()
	case point.setup == s.setup:
		err = s.undoEdit(point)
	default:
		err = s.undoReplacement(point)
	}
	if err != nil {
		return "", err
	}
	s.undo = slices.Delete(s.undo, len(s.undo)-1, len(s.undo))
	s.pins.undo(point.pins)
	s.undoBreakpoints(point.breakpoints)
	s.changes++
	return point.what, s.seek(point.now.At)
}

func (s *Session) undoEdit(point undoPoint) error {
	live, err := s.copyAt(point.now)
	if err != nil {
		return err
	}
	point.id = s.id
	if point.now.At.Before(s.reached) { // what has been run since the edit stays in the Keeper's hands
		s.keep()
		point.id = newID()
	}
	s.timeline = point.timeline
	s.live = live
	s.forgetAfter(point.now)
	return nil
}

func (s *Session) undoReplacement(point undoPoint) (err error) {
	live := point.live
	if live == nil {
		if live, err = (&Session{timeline: point.timeline}).resume(nil, point.edits); err != nil {
			return err
		}
	}
	s.keep()
	if point.id == s.id && s.reached != (sim.Position{}) {
		point.id = newID()
	}
	s.adopt(point.timeline, live)
	return nil
}

// breakpointChange is what replacing a run did to the breakpoints.
type breakpointChange struct{ added, removed []Breakpoint }

func (b Breakpoint) is(other Breakpoint) bool { return b.String() == other.String() }

func (s *Session) undoBreakpoints(change breakpointChange) {
	kept := without(s.breakpoints, change.added, Breakpoint.is)
	all := append(without(change.removed, kept, Breakpoint.is), kept...)
	slices.SortStableFunc(all, func(a, b Breakpoint) int { return a.ID - b.ID })
	for i := 1; i < len(all); i++ {
		all[i].ID = max(all[i].ID, all[i-1].ID+1) // a newer one may have taken a number
	}
	s.breakpoints = all[:min(len(all), maxBreakpoints)]
	s.live.hooks = nil
}
