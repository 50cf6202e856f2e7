package sim

import (
	"fmt"
	"slices"
	"time"
)

// player is one copy of a model, moving along a log of edits. The live model is one; snapshots and replays are others.
type player struct {
	model   Model
	applied int // how many of the log's edits it has been through

	signals []Signal // listed on first use, and again after an edit
	params  []Param
	hooks   *hooks

	base  Position      // of the last snapshot that it passed
	since time.Duration // spent stepping since then
}

func (p *player) clone() *player {
	return &player{model: p.model.Clone(), applied: p.applied, base: p.model.Position()}
}

func (p *player) Params() []Param {
	if p.params == nil {
		p.params = p.model.Params()
	}
	return p.params
}

func (p *player) Signals() []Signal {
	if p.signals == nil {
		m := p.model
		p.signals = append(slices.Clip(m.Signals()),
			Scalar("tick", "ticks completed", Whole, func() float64 { return float64(m.Position().Tick) }))
	}
	return p.signals
}

// beforeNextEdit shortens limit so that an advance does not pass an edit.
func (p *player) beforeNextEdit(edits []Edit, limit Position) Position {
	if p.applied < len(edits) {
		return earlier(limit, edits[p.applied].At)
	}
	return limit
}

// catchUp applies the edits that were made at the present position. A position's state includes them.
func (p *player) catchUp(edits []Edit) error {
	for p.applied < len(edits) && !p.model.Position().Before(edits[p.applied].At) {
		e := &edits[p.applied]
		if err := p.apply(*e); err != nil {
			return fmt.Errorf("cannot make the edit at tick %v: %w", e.At, err)
		}
		p.annotate(e)
	}
	return nil
}

// canReach reports whether stepping would bring the model closer to limit.
func (p *player) canReach(limit Position) bool {
	return p.model.Position().Before(limit) && p.model.Outcome() == Going
}

// replay moves to limit through the edits, with nothing recorded.
func (p *player) replay(edits []Edit, limit Position) error {
	for p.canReach(limit) {
		p.model.Advance(p.beforeNextEdit(edits, limit), Never)
		if err := p.catchUp(edits); err != nil {
			return err
		}
	}
	return nil
}

func earlier(p, q Position) Position {
	if q.Before(p) {
		return q
	}
	return p
}

// moved returns the position n sub-steps after p, or before it for a negative n, but not before the start.
func (p Position) moved(n int64, substeps int) Position {
	steps := max(p.Tick*int64(substeps)+int64(p.Sub)+n, 0)
	return Position{steps / int64(substeps), int(steps % int64(substeps))}
}
