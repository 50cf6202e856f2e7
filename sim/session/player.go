package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// player is one copy of a model, moving along a log of edits. The live model is one; snapshots and replays are others.
type player struct {
	model   sim.Model
	applied int // how many of the log's edits it has been through

	signals []sim.Signal // listed on first use, and again after an import or a change to a parameter
	params  []sim.Param
	hooks   *hooks

	base  sim.Position  // of the last snapshot that it passed
	since time.Duration // spent stepping since then
}

func (p *player) clone() *player {
	return &player{model: p.model.Clone(), applied: p.applied, base: p.model.Position()}
}

// forgetTables drops all that is bound to the model's parameters and signals.
func (p *player) forgetTables() {
	p.signals = nil
	p.params = nil
	p.hooks = nil
}

func (p *player) Model() sim.Model { return p.model }

func (p *player) find(name string) (expr.Target, error) { return expr.Find(p, name) }

func (p *player) Params() []sim.Param {
	if p.params == nil {
		p.params = p.model.Params()
	}
	return p.params
}

func (p *player) Signals() []sim.Signal {
	if p.signals == nil {
		m := p.model
		tick := sim.Scalar("tick", "ticks completed", sim.Whole, func() float64 { return float64(m.Position().Tick) })
		tick.Follow = sim.FollowEnds(tick.At)
		p.signals = append(slices.Clip(m.Signals()), tick)
	}
	return p.signals
}

// beforeNextEdit shortens limit so that an advance does not pass an edit.
func (p *player) beforeNextEdit(edits []sim.Edit, limit sim.Position) sim.Position {
	if p.applied < len(edits) {
		return sim.Earlier(limit, edits[p.applied].At)
	}
	return limit
}

// catchUp applies the edits that were made at the present position. A position's state includes them.
func (p *player) catchUp(edits []sim.Edit) error {
	for p.applied < len(edits) && !p.model.Position().Before(edits[p.applied].At) {
		e := &edits[p.applied]
		if err := p.apply(e); err != nil {
			return fmt.Errorf("cannot make the edit at tick %v: %w", e.At, err)
		}
		p.annotate(e)
	}
	return nil
}

// canReach reports whether stepping would bring the model closer to limit.
func (p *player) canReach(limit sim.Position) bool {
	return p.model.Position().Before(limit) && p.model.Outcome() == sim.Going
}

// replay moves to limit through the edits, with nothing recorded.
func (p *player) replay(edits []sim.Edit, limit sim.Position) error {
	for p.canReach(limit) {
		p.model.Advance(p.beforeNextEdit(edits, limit), sim.Never)
		if err := p.catchUp(edits); err != nil {
			return err
		}
	}
	return nil
}
