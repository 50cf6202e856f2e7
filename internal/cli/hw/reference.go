// Package hw checks SAMACT hardware against the model. It writes test vectors with a reference core, finds the
// first value at which a dump parts from the model, and names the mistake that explains the whole dump.
package hw

import (
	"context"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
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
		return nil, fmt.Errorf("%s is a %s preset, and only SAMACT has hardware: name one such as samact/xor",
			s.Setup().Preset, s.Setup().Family.Title)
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
	t, err := (&replica{Model: fresh, script: &script{edits: r.edits[:early]}}).play(ctx, tick, nil)
	if err != nil {
		return nil, nil, err
	}
	for _, k := range trace.Keys(t.Network().Settings()) {
		if fromReset && slices.Contains([]core.Register{core.H, core.X, core.V}, k.Register) {
			rtl.Load(t.Network(), trace.Start{k: make([]int64, k.Len(t.Network().Settings()))})
		}
	}
	return t.Model, r.edits[early:], nil
}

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
		o.tick = tick
		o.fromReset = fromReset
		o.model, o.edits, err = r.at(ctx, &r.setup, tick, fromReset)
	}
	return r.origin.model, r.origin.edits, err
}
