package session

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Restart begins the run again with the values that the user has set.
func (s *Session) Restart() error {
	setup, err := s.withMyValues(s.pending)
	if err != nil {
		return err
	}
	return s.beginAgain("restart", setup)
}

// Restore begins the run again with the values that it was loaded with.
func (s *Session) Restore() error {
	setup := *s.setup
	if original := setup.Original; original != nil {
		setup.Seed = original.Seed
		setup.Settings = original.Settings
		setup.Start = original.Start
		setup.Original = nil
	}
	setup.Edits = nil
	return s.beginAgain("restore", &setup)
}

func (s *Session) beginAgain(what string, setup *sim.Setup) error {
	old := s.timeline
	if err := s.replace(what, func() error { return s.begin(setup) }); err != nil {
		return err
	}
	s.opened = old.opened
	if old.reached == (sim.Position{}) && len(old.edits) == 0 { // there was no work to keep apart
		s.id = old.id
	}
	return nil
}

// withMyValues returns the setup with each edited parameter at its present value, and then the pending ones.
func (s *Session) withMyValues(pending []sim.Setting) (*sim.Setup, error) {
	setup := *s.setup
	setup.Settings = nil
	setup.Edits = nil
	setup.Start.Values = nil
	if len(pending) > 0 { // they may be about the data, as label and seed are
		setup.Start.Derived = nil
	}
	if setup.Original == nil {
		setup.Original = &sim.Original{Seed: s.setup.Seed, Settings: s.setup.Settings, Start: s.setup.Start}
	}
	edited := map[string]bool{}
	for _, e := range s.edits[:s.live.applied] {
		edited[e.Name] = true
	}
	for _, p := range s.live.Params() {
		given := slices.ContainsFunc(s.setup.Settings, func(setting sim.Setting) bool { return p.AnswersTo(setting.Name) })
		if p.Unused != "" || !given && !edited[p.Name] {
			continue
		}
		value := p.Value.Get()
		if !edited[p.Name] && strings.EqualFold(s.setup.Given(p.Name), "auto") { // it follows the data again
			value = "auto"
		}
		setup.Settings = append(setup.Settings, sim.Setting{Name: p.Name, Value: value})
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

// replace puts another run in this one's place, in a way that can be undone. The Keeper gets the old one first.
func (s *Session) replace(what string, change func() error) error {
	s.keep()
	point := s.undoPoint(what)
	point.live = s.live
	pins, breakpoints := s.pins.list, s.breakpoints
	if err := change(); err != nil {
		return err
	}
	point.pins = pinChange{added: without(s.pins.list, pins, Pin.is), removed: without(pins, s.pins.list, Pin.is)}
	point.breakpoints.added = without(s.breakpoints, breakpoints, Breakpoint.is)
	point.breakpoints.removed = without(breakpoints, s.breakpoints, Breakpoint.is)
	for i := range s.undo {
		s.undo[i].live = nil
	}
	s.pushUndo(point)
	return nil
}

// without returns the items that are not among the others.
func without[T Pin | Breakpoint](items, others []T, same func(T, T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return slices.ContainsFunc(others, func(other T) bool { return same(item, other) })
	})
}
