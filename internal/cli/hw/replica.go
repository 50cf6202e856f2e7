package hw

import (
	"context"
	"slices"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// script is what happens to a replica on its way. Copies of a replica share it.
type script struct {
	edits      []sim.Edit
	directed   []directed                // in order of time
	trace      *trace.Trace              // or nil
	driven     bool                      // the input and the teacher come from the trace
	beforeTick func(*core.Network)       // if set, is called as each tick begins
	afterPhase func(t *replica, sub int) // if set, is called after each phase, with the number of those before it
}

// replica is the model, given what the hardware was given.
type replica struct {
	*samact.Model
	*script
	end      int64
	cursors  []*trace.Cursor // one for each of the trace's columns, made when first needed
	controls map[trace.Control]*trace.Cursor
	// visit is called after each tick, and returns false to stop. Rewritten says that any weight may have changed.
	visit func(t *replica, rewritten bool) bool
}

func (t *replica) clone() *replica {
	return &replica{Model: t.Model.Clone().(*samact.Model), script: t.script, end: t.end, visit: t.visit}
}

func (t *replica) Clone() sim.Model { return t.clone() }

func (t *replica) Outcome() sim.Outcome {
	if t.Position().Tick >= t.end {
		return sim.Finished
	}
	return sim.Going
}

// Signals leaves out the curves, for which a session would score the test rows.
func (t *replica) Signals() []sim.Signal {
	return slices.DeleteFunc(t.Model.Signals(), func(s sim.Signal) bool { return s.Kind == sim.Series })
}

func (t *replica) Advance(limit sim.Position, until sim.Level) {
	rewritten := true // by an edit since the last call
	for at := t.Position(); at.Before(limit) && at.Tick < t.end; at = t.Position() {
		var s core.Stimulus
		if at.Sub == 0 {
			s = t.OwnStimulus()
			rewritten = t.applyDirected(at.Tick, s) || rewritten
			t.takeTestRow(at.Tick, &s)
			t.takeStimulus(at.Tick, s)
			t.takeControls(at.Tick, &s)
			if t.beforeTick != nil {
				t.beforeTick(t.Network())
			}
		}
		completed := t.Drive(s, until == samact.PhaseLevel || at.Tick == limit.Tick || t.afterPhase != nil)
		if t.afterPhase != nil {
			t.afterPhase(t, at.Sub)
		}
		if completed >= samact.TickLevel && t.visit != nil {
			if !t.visit(t, rewritten) {
				t.end = at.Tick + 1
			}
			rewritten = false
		}
		if until != sim.Never && until <= completed {
			return
		}
	}
}

// applyDirected makes a tick part of the directed sample that it lies in, if any, and reports whether that wrote registers.
func (t *replica) applyDirected(tick int64, s core.Stimulus) bool {
	if len(t.directed) == 0 || tick < t.directed[0].Step {
		return false
	}
	i, starts := slices.BinarySearchFunc(t.directed, tick, func(d directed, tick int64) int { return int(d.Step - tick) })
	if starts {
		t.directed[i].write(t.Network())
	} else {
		i--
	}
	if d := t.directed[i]; tick < d.Step+int64(t.Network().Settings().Ticks) {
		d.stimulate(t.Network().Settings(), s)
	}
	return starts
}

// takeStimulus replaces the stimulus with the dump's, wherever the dump has it.
func (t *replica) takeStimulus(tick int64, s core.Stimulus) {
	if !t.driven {
		return
	}
	for _, c := range t.columns() {
		spikes := s.Input
		if c.Key != trace.Input {
			spikes = s.Teacher
		}
		if t.isStimulus(c.Key) && c.Find(tick) {
			for line, v := range c.Values {
				if v > trace.Unknown {
					spikes.Set(line, v == 1)
				}
			}
		}
	}
}

// isStimulus reports whether a register is taken from the dump, and so is no check of the hardware.
func (t *replica) isStimulus(k trace.Key) bool {
	return t.driven && k.IsStimulus(t.Network().Settings())
}

func (t *replica) columns() []*trace.Cursor {
	for i := len(t.cursors); i < len(t.trace.Columns); i++ {
		t.cursors = append(t.cursors, t.trace.Columns[i].Cursor())
	}
	return t.cursors
}

// play runs a copy up to a tick, making the script's edits on the way, and returns it.
func (t *replica) play(ctx context.Context, end int64, visit func(t *replica, rewritten bool) bool) (*replica, error) {
	const ticksBetweenChecks = 256
	c := t.clone()
	c.end = end
	c.visit = func(t *replica, rewritten bool) bool {
		return (visit == nil || visit(t, rewritten)) && (t.Position().Tick%ticksBetweenChecks != 0 || ctx.Err() == nil)
	}
	if len(c.edits) == 0 {
		c.Advance(sim.End, sim.Never)
	} else {
		family := sim.Family{New: func(*sim.Setup) (sim.Model, error) { return c.clone(), nil }}
		session, err := session.NewSession(&sim.Setup{Family: family, Edits: c.edits}, 0)
		if err == nil {
			err = session.Goto(sim.Position{Tick: end})
		}
		if err != nil {
			return nil, err
		}
		c = session.Model().(*replica)
	}
	for _, cursor := range c.cursors {
		if cursor.Err != nil {
			return nil, cursor.Err
		}
	}
	if ctx.Err() != nil {
		return nil, sim.ErrInterrupted
	}
	return c, nil
}

// Formats lets an edit that imported weights be made again.
func (t *replica) Formats() []sim.Format { return append(rtl.Formats(t.Model), t.DataFormats()...) }
