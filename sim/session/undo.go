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

	pinned int // the pin that the change made, if any

	onlyPending bool // the change waited for a restart, so the run itself stayed as it was
}

// withMyValues returns the setup with each edited parameter at its present value, and then the pending ones.
func (s *Session) withMyValues(pending []sim.Setting) (*sim.Setup, error) {
	setup := *s.setup
	setup.Settings, setup.Edits = nil, nil
	if setup.Original == nil {
		setup.Original = &sim.Original{Seed: s.setup.Seed, Settings: s.setup.Settings}
	}
	for _, p := range s.live.Params() {
		given := func(setting sim.Setting) bool { return p.AnswersTo(setting.Name) }
		edited := slices.ContainsFunc(s.edits[:s.live.applied], func(e sim.Edit) bool { return e.Name == p.Name })
		if p.Unused == "" && (edited || slices.ContainsFunc(s.setup.Settings, given)) {
			setup.Settings = append(setup.Settings, sim.Setting{Name: p.Name, Value: p.Value.Get()})
		}
	}
	for _, setting := range pending {
		if setting.Name != "seed" {
			setup.Settings = append(setup.Settings, setting)
		} else if err := setup.SeedParam().Set(setting.Value); err != nil {
			return nil, err
		}
	}
	return &setup, nil
}

// Restart begins the run again with the values that the user has set.
func (s *Session) Restart() error {
	setup, err := s.withMyValues(s.pending)
	if err != nil {
		return err
	}
	return s.replace("restart", func() error { return s.begin(setup) })
}

// Restore begins the run again with the values that it was loaded with.
func (s *Session) Restore() error {
	setup := *s.setup
	if original := setup.Original; original != nil {
		setup.Seed = original.Seed
		setup.Settings = original.Settings
		setup.Original = nil
	}
	setup.Edits = nil
	return s.replace("restore", func() error { return s.begin(&setup) })
}

// replace puts another run in this one's place, in a way that can be undone.
func (s *Session) replace(what string, change func() error) error {
	point := s.undoPoint(what)
	point.live = s.live
	if err := change(); err != nil {
		return err
	}
	for i := range s.undo {
		s.undo[i].live = nil
	}
	s.pushUndo(point)
	return nil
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
	point.pins = slices.DeleteFunc(slices.Clone(s.pins), func(p Pin) bool { return p.ID == point.pinned })
	var err error
	switch {
	case point.setup != s.setup && point.live != nil:
		s.adopt(point.timeline, point.live)
	case point.setup != s.setup:
		var start *player
		if start, err = (&Session{timeline: point.timeline}).resume(nil, point.edits); err != nil {
			return "", err
		}
		s.adopt(point.timeline, start)
	case point.onlyPending:
		s.pending, point.now = point.pending, s.Now()
	default:
		var live *player
		if live, err = s.copyAt(point.now); err != nil {
			return "", err
		}
		s.timeline, s.live = point.timeline, live
		s.forgetAfter(point.now)
	}
	s.undo = slices.Delete(s.undo, len(s.undo)-1, len(s.undo))
	return point.what, s.seek(point.now.At)
}
