package rtl

import (
	"context"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Reference is the run that hardware is held to: a preset, with the edits of a saved run or a script.
type Reference struct {
	setup    sim.Setup
	edits    []sim.Edit
	settings core.Settings
	now      int64 // the tick at which the run stands
	length   int64 // the ticks of the whole run
	origin   origin
}

// NewReference returns the run of a session, which must be SAMACT's.
func NewReference(s *session.Session) (*Reference, error) {
	m, ok := s.Model().(*samact.Model)
	if !ok {
		return nil, fmt.Errorf("%s is a %s preset, and only SAMACT has hardware: name one such as samact/xor", s.Setup().Preset, s.Setup().Family.Title)
	}
	r := &Reference{setup: *s.Setup(), edits: s.Edits(), settings: *m.Network().Clone().Settings(), now: m.Position().Tick}
	r.length = max(m.Ticks(), r.now)
	return r, nil
}

// Ticks returns the steps of one sample.
func (r *Reference) Ticks() int64 { return int64(r.settings.Ticks) }

// at builds the model from a setup, and takes it to a tick with the edits up to there. It returns the later edits too.
// Hardware that starts from reset there has nothing left over from the ticks before.
func (r *Reference) at(ctx context.Context, setup *sim.Setup, tick int64, fromReset bool) (*samact.Model, []sim.Edit, error) {
	fresh, err := samact.New(setup)
	if err != nil {
		return nil, nil, err
	}
	early := len(r.edits)
	if i := slices.IndexFunc(r.edits, func(e sim.Edit) bool { return sim.Position{Tick: tick}.Before(e.At) }); i >= 0 {
		early = i
	}
	t, err := (&twin{Model: fresh, script: &script{edits: r.edits[:early]}}).play(ctx, tick, nil)
	if err != nil {
		return nil, nil, err
	}
	for _, k := range trace.Keys(t.Network().Settings()) {
		if fromReset && slices.Contains([]core.Register{core.H, core.X, core.V}, k.Register) {
			load(t.Network(), trace.Start{k: make([]int64, k.Len(t.Network().Settings()))})
		}
	}
	return t.Model, r.edits[early:], nil
}

// script is what happens to a twin on its way. Copies of a twin share it.
type script struct {
	edits    []sim.Edit
	directed []directed          // in order of time
	trace    *trace.Trace        // or nil
	driven   bool                // the input and the teacher come from the trace
	hook     func(*core.Network) // if set, is called as each tick begins
}

// twin is the model, given what the hardware was given.
type twin struct {
	*samact.Model
	*script
	end     int64
	cursors []*trace.Cursor // one for each of the trace's columns, made when first needed
	// visit is called after each tick, and returns false to stop. Rewritten says that any weight may have changed.
	visit func(t *twin, rewritten bool) bool
}

func (t *twin) clone() *twin {
	return &twin{Model: t.Model.Clone().(*samact.Model), script: t.script, end: t.end, visit: t.visit}
}

func (t *twin) Clone() sim.Model { return t.clone() }

func (t *twin) Outcome() sim.Outcome {
	if t.Position().Tick >= t.end {
		return sim.Finished
	}
	return sim.Going
}

// Signals leaves out the curves, for which a session would score the test rows.
func (t *twin) Signals() []sim.Signal {
	return slices.DeleteFunc(t.Model.Signals(), func(s sim.Signal) bool { return s.Kind == sim.Series })
}

func (t *twin) Advance(limit sim.Position, until sim.Level) {
	rewritten := true // by an edit since the last call
	for at := t.Position(); at.Before(limit) && at.Tick < t.end; at = t.Position() {
		var s core.Stimulus
		if at.Sub == 0 {
			s = t.OwnStimulus()
			rewritten = t.direct(at.Tick, s) || rewritten
			t.hear(at.Tick, s)
			if t.hook != nil {
				t.hook(t.Network())
			}
		}
		completed := t.Drive(s, until == samact.PhaseLevel || at.Tick == limit.Tick)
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

// direct makes a tick part of the directed sample that it lies in, if any, and reports whether that wrote registers.
func (t *twin) direct(tick int64, s core.Stimulus) bool {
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

// hear replaces the stimulus with the dump's, wherever the dump has it.
func (t *twin) hear(tick int64, s core.Stimulus) {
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
func (t *twin) isStimulus(k trace.Key) bool {
	return t.driven && (k == trace.Input || k == trace.Teacher(t.Network().Settings()))
}

func (t *twin) columns() []*trace.Cursor {
	for i := len(t.cursors); i < len(t.trace.Columns); i++ {
		t.cursors = append(t.cursors, t.trace.Columns[i].Cursor())
	}
	return t.cursors
}

// play runs a copy up to a tick, making the script's edits on the way, and returns it.
func (t *twin) play(ctx context.Context, end int64, visit func(t *twin, rewritten bool) bool) (*twin, error) {
	const ticksBetweenChecks = 256
	c := t.clone()
	c.end, c.visit = end, func(t *twin, rewritten bool) bool {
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
		c = session.Model().(*twin)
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
func (t *twin) Formats() []sim.Format { return formats(t.Model) }

// origin is the model at the first step of a trace.
type origin struct {
	tick      int64
	fromReset bool
	model     *samact.Model
	edits     []sim.Edit
}

// cachedAt is at for the reference's own setup. The caller must not change the model.
func (r *Reference) cachedAt(ctx context.Context, tick int64, fromReset bool) (_ *samact.Model, _ []sim.Edit, err error) {
	if o := &r.origin; o.model == nil || o.tick != tick || o.fromReset != fromReset {
		o.tick, o.fromReset = tick, fromReset
		o.model, o.edits, err = r.at(ctx, &r.setup, tick, fromReset)
	}
	return r.origin.model, r.origin.edits, err
}
