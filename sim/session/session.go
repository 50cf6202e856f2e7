// Package session runs a model and keeps its past: the log of edits, snapshots, curves, pins and breakpoints.
// A Workspace holds the sessions that commands act on, and saves and opens them.
package session

import (
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
)

// Session is one run of a preset, with its past. One goroutine at a time uses it.
type Session struct {
	timeline
	// StepLevel is the step size that a step or a step back takes unless it is given another.
	StepLevel sim.Level

	live        *player
	description sim.Description
	history     history
	breakpoints []Breakpoint
	lookout     lookout
	draft       draft
	pins        pinboard
	taps        []*tap
	glances     Trail
	status      keptStatus
	undo        []undoPoint

	ghost        *ghost
	ghostWatched bool // a viewer shows it

	workspace *Workspace // lets long moves breathe, and keeps the run
	stride    stride
	hurried   bool          // running flat out, on a model that ticks one by one would slow down
	stepping  time.Duration // spent stepping the live model
	changes   int           // counts what the user does besides moving
	kept      revision      // what the Keeper was last given
}

// timeline is all that makes a run what it is, besides the position in it.
type timeline struct {
	id       string // tells the run from every other, for the Keeper
	setup    *sim.Setup
	opened   bool          // it comes from a saved run, so its files' names lead nowhere
	pending  []sim.Setting // values that wait for a restart
	edits    []sim.Edit    // in order of time; those after the present are replayed on the way forward
	trails   []Trail
	reached  sim.Position // the furthest that the run has been, which is where the trails end
	furthest float64      // the same, on the time axis
	hits     []Hit
}

// Moment is a position together with how many edits have been made, which tells apart the states at one position.
type Moment struct {
	At    sim.Position
	Edits int
}

func (p *player) moment() Moment { return Moment{p.model.Position(), p.applied} }

// NewSession builds a setup's model. Its history may take budget bytes; with none, going back often replays from the start.
func NewSession(setup *sim.Setup, budget int64) (*Session, error) {
	s := &Session{history: history{budget: budget}, workspace: &Workspace{}}
	return s, s.begin(setup)
}

// begin starts a new run. Pins and breakpoints stay. After an error the session is as it was.
func (s *Session) begin(setup *sim.Setup) error {
	model, err := build(setup)
	if err != nil {
		return err
	}
	start := &player{model: model}
	edits := slices.Clone(setup.Edits)
	if err := checkEdits(edits, start); err != nil {
		return err
	}
	live := start
	if len(edits) > 0 {
		live = start.clone()
		if err := live.catchUp(edits); err != nil {
			return err
		}
	}
	s.adopt(timeline{id: newID(), setup: setup, edits: edits}, start)
	s.history.keep(start)
	s.openDraft()
	s.recordSeries(true) // before any edits at the start, as in the run in which they were first made
	s.acceptDraft()
	s.live = live
	return nil
}

// adopt makes the session another run's, or the same one's with another setup.
func (s *Session) adopt(t timeline, live *player) {
	sameFamily := s.setup != nil && s.setup.Family.Name == t.setup.Family.Name
	s.timeline = t
	s.live = live
	s.taps = nil
	s.glances = Trail{}
	s.ghost = nil
	s.stride = stride{chunk: 1, batch: 1}
	s.history = s.history.emptied()
	s.description = live.model.Describe()
	s.description.Substeps = max(s.description.Substeps, 1)
	if !sameFamily || int(s.StepLevel) >= len(s.description.Levels) {
		s.StepLevel = s.description.Tick
	}
	s.breakpoints = slices.DeleteFunc(slices.Clone(s.breakpoints), func(b Breakpoint) bool {
		_, err := b.arm(live)
		return err != nil // it names a neuron that the new network lacks
	})
	s.breakpointsChanged()
}

// Setup returns what the run started from. Callers only read it, like everything else that a session returns.
func (s *Session) Setup() *sim.Setup { return s.setup }

// Model returns the live model, to be looked at. It may be another value after any command.
func (s *Session) Model() sim.Model { return s.live.model }

// keptStatus is the model's status in one state of the run. A frame asks for it several times, and its score may be dear.
type keptStatus struct {
	sim.Status
	of Version
}

// Status returns the model's status.
func (s *Session) Status() sim.Status {
	if now := s.version(); s.status.of != now {
		s.status = keptStatus{s.Model().Status(), now}
	}
	return s.status.Status
}

func (s *Session) version() Version { return Version{s.setup, s.Model(), s.Now()} }

// Description returns the model's description.
func (s *Session) Description() sim.Description { return s.description }

// Now returns the present moment.
func (s *Session) Now() Moment { return s.live.moment() }

// Reached returns the furthest position that the run has been to, and its place on the time axis.
func (s *Session) Reached() (sim.Position, float64) { return s.reached, s.furthest }

// Signals returns the model's signals, and "tick".
func (s *Session) Signals() []sim.Signal { return s.live.Signals() }

// Signal returns the part of a signal that ref names.
func (s *Session) Signal(ref sim.Ref) (sim.Signal, error) { return sim.FindSignal(s.Signals(), ref) }

// Trail returns a Series' past. After a move back it runs on beyond the present.
func (s *Session) Trail(name string) Trail { return FindTrail(s.trails, name) }

// Edits returns the log of edits, the ones that still lie ahead included.
func (s *Session) Edits() []sim.Edit { return s.edits }

// Stepping returns the time that has been spent stepping the live model.
func (s *Session) Stepping() time.Duration { return s.stepping }

// HistoryBytes returns an upper estimate of the memory that the snapshots take.
func (s *Session) HistoryBytes() int64 { return s.history.size * int64(len(s.history.snapshots)) }

// leave drops what can be rebuilt. A run that was left keeps only its state, edits and curves.
func (s *Session) leave() {
	s.history = s.history.emptied()
	s.taps = nil
	s.live.hooks = nil
	s.hurried = false
	s.status = keptStatus{}
	s.ghost = nil
	s.ghostWatched = false
	for i := range s.undo {
		s.undo[i].live = nil
	}
}
