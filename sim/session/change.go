package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// Params returns the model's parameters, and the seed.
func (s *Session) Params() []sim.Param {
	scratch := sim.Setup{Seed: s.setup.Seed}
	return append(slices.Clip(s.live.Params()), scratch.SeedParam())
}

// Pending returns the value that a parameter will take at the next restart, if one is waiting.
func (s *Session) Pending(name string) (string, bool) {
	if i := slices.IndexFunc(s.pending, named(name)); i >= 0 {
		return s.pending[i].Value, true
	}
	return "", false
}

func named(name string) func(sim.Setting) bool {
	return func(s sim.Setting) bool { return strings.EqualFold(s.Name, name) }
}

func (s *Session) find(name string) (expr.Target, error) {
	if strings.EqualFold(name, "seed") {
		seed, err := sim.FindParam(s.Params(), name)
		return expr.Target{Param: &seed}, err
	}
	return s.live.find(name)
}

// Set changes a parameter, or writes to a signal. It reports whether the change applies now; if not, it waits
// for a restart. After an error the run is as it was.
func (s *Session) Set(name, value string) (now bool, err error) {
	t, err := s.find(name)
	switch {
	case err != nil:
		return false, err
	case t.Param == nil:
		return true, s.edit(sim.Edit{Name: t.Ref.String(), Value: value})
	case t.Param.Live || t.Param.Unused != "":
		return true, s.edit(sim.Edit{Name: t.Param.Name, Value: value})
	}
	setting := sim.Setting{Name: t.Param.Name, Value: value}
	pending := append(slices.DeleteFunc(slices.Clone(s.pending), named(setting.Name)), setting)
	setup, err := s.withMyValues(pending)
	if err == nil {
		_, err = build(setup) // the only full check of a value is to build with it
	}
	if err != nil {
		return false, err
	}
	if value == t.Param.Value.Get() {
		pending = pending[:len(pending)-1]
	}
	before := timeline{setup: s.setup, pending: s.pending}
	s.pushUndo(undoPoint{what: "set " + setting.Name + " " + value, timeline: before, onlyPending: true})
	s.pending = pending
	s.changes++
	return false, nil
}

// Nudged returns the value that moves a parameter, or elements of a signal, one notch.
func (s *Session) Nudged(name string, up bool) (string, error) {
	t, err := s.find(name)
	switch {
	case err != nil:
		return "", err
	case t.Param == nil && t.Signal.Nudge != 0 && up:
		return "+=" + sim.FormatNumber(t.Signal.Nudge), nil
	case t.Param == nil && t.Signal.Nudge != 0:
		return "+=" + sim.FormatNumber(-t.Signal.Nudge), nil
	case t.Param != nil && t.Param.Unused != "":
		return "", t.Param.Set("")
	case t.Param == nil || t.Param.Value.Nudge == nil:
		return "", fmt.Errorf("%s has no notches: give its value with set", name)
	}
	waiting, found := s.Pending(t.Param.Name)
	if !found {
		return t.Param.Value.Nudge(up), nil
	}
	scratch := Session{timeline: s.timeline, live: s.live.clone()}
	if t, err = scratch.find(name); err == nil {
		err = t.Param.Set(waiting)
	}
	if err != nil {
		return "", err
	}
	return t.Param.Value.Nudge(up), nil
}

// Import reads files into a signal, or through one of the model's own formats. Path is what the user called them.
func (s *Session) Import(name, path string, files []sim.File) error {
	return s.edit(sim.Edit{Name: name, Value: path, Files: files})
}
