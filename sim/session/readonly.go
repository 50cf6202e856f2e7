package session

import (
	"errors"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// ErrReadOnly is the answer to a write through a signal or a parameter that came from a ReadOnly.
var ErrReadOnly = errors.New("this view of the run only looks")

// ReadOnly is a workspace's current run, with only the methods that look. Those that a Session has too mean the same,
// and the slices that they return are likewise only to be read. It belongs to the goroutine that has the workspace.
type ReadOnly struct {
	workspace *Workspace
	session   *Session
}

// ReadOnly returns a view of the current run.
func (w *Workspace) ReadOnly() ReadOnly { return ReadOnly{w, w.Session()} }

// Version tells apart the states that a run can be in. Two that are equal show the same values.
type Version struct {
	setup  *sim.Setup
	model  sim.Model // going back replaces it, so one moment of two branches has two
	moment Moment
}

// SameStart reports whether no restart or load lies between two versions.
func (v Version) SameStart(other Version) bool { return v.setup == other.setup }

// Version returns the present one.
func (r ReadOnly) Version() Version { return r.session.version() }

// Preset returns the run's name.
func (r ReadOnly) Preset() string { return r.session.Setup().Preset }

// Family returns the name of the run's kind of model.
func (r ReadOnly) Family() string { return r.session.Setup().Family.Name }

// Presets lists what could be loaded.
func (r ReadOnly) Presets() []sim.Entry { return r.workspace.Catalog.List() }

// HasRun reports whether the workspace keeps a run of a preset.
func (r ReadOnly) HasRun(preset string) bool {
	return slices.ContainsFunc(r.workspace.Sessions(), func(s *Session) bool { return s.Setup().Preset == preset })
}

// Signal returns the part of a signal that ref names. If that is writable it has a Set, which refuses.
func (r ReadOnly) Signal(ref sim.Ref) (sim.Signal, error) {
	signal, err := r.session.Signal(ref)
	if signal.Set != nil {
		signal.Set = func(int, float64) error { return ErrReadOnly }
	}
	return signal, err
}

// Params returns copies of the parameters, whose values refuse to be set.
func (r ReadOnly) Params() []sim.Param {
	params := slices.Clone(r.session.Params())
	for i := range params {
		params[i].Value.Set = func(string) error { return ErrReadOnly }
	}
	return params
}

// HitHere returns the breakpoint that last stopped the run at its present position, if any has.
func (r ReadOnly) HitHere() (id int, found bool) {
	for _, hit := range slices.Backward(r.Hits()) {
		if hit.At == r.Now().At {
			return hit.ID, true
		}
	}
	return 0, false
}

func (r ReadOnly) Description() sim.Description       { return r.session.Description() }
func (r ReadOnly) Progress() (done, total float64)    { return r.session.Model().Progress() }
func (r ReadOnly) Now() Moment                        { return r.session.Now() }
func (r ReadOnly) Reached() (sim.Position, float64)   { return r.session.Reached() }
func (r ReadOnly) Pending(name string) (string, bool) { return r.session.Pending(name) }
func (r ReadOnly) Trail(name string) Trail            { return r.session.Trail(name) }
func (r ReadOnly) Edits() []sim.Edit                  { return r.session.Edits() }
func (r ReadOnly) Legend(pin Pin) string              { return r.session.Legend(pin) }
func (r ReadOnly) Pins() []Pin                        { return r.session.Pins() }
func (r ReadOnly) Breakpoints() []Breakpoint          { return r.session.Breakpoints() }
func (r ReadOnly) Hits() []Hit                        { return r.session.Hits() }

func (r ReadOnly) Why(element sim.Ref, at Moment) (Why, error) { return r.session.Why(element, at) }

func (r ReadOnly) Recent(ticks int, taps ...Tap) ([]Past, error) {
	return r.session.Recent(ticks, taps...)
}
