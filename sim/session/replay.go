package session

import (
	"math"

	"github.com/synaptick/synaptick/sim"
)

// resume returns a player that carries on from a snapshot, or from the start if there is none.
func (s *Session) resume(snapshot *player, edits []sim.Edit) (*player, error) {
	if snapshot != nil {
		p := snapshot.clone()
		return p, p.catchUp(edits)
	}
	model, err := s.setup.Family.New(s.setup)
	if err != nil {
		return nil, err
	}
	p := &player{model: model}
	if s.history.room(model) > 1 { // building can take as long as a run
		s.history.keep(p)
	}
	return p, p.catchUp(edits)
}

// copyAt returns a copy of the model as it was at a moment, and leaves the live one alone.
func (s *Session) copyAt(m Moment) (*player, error) {
	snapshot := s.history.latest(notAfter(m))
	if notAfter(m)(s.live) && (snapshot == nil || snapshot.model.Position().Before(s.live.model.Position())) {
		snapshot = s.live
	} else {
		s.history.wake()
	}
	edits := s.edits[:m.Edits]
	p, err := s.resume(snapshot, edits)
	if err != nil {
		return nil, err
	}
	return p, s.inChunks(p, to(m.At), func(limit sim.Position) (bool, error) { return false, p.replay(edits, limit) })
}

// Replay runs a copy from a tick to the present, and visits it after each tick, before any edits made there.
// The visitor gets the copy's signals too, which are the same slice until an edit changes them.
func (s *Session) Replay(from int64, visit func(sim.Model, []sim.Signal) error) error {
	return s.replayBy(s.description.Tick, from, visit)
}

// replayBy visits after each step of a level that is a tick or larger.
func (s *Session) replayBy(level sim.Level, from int64, visit func(sim.Model, []sim.Signal) error) error {
	now := s.Now()
	p, err := s.copyAt(Moment{sim.Position{Tick: min(max(from, 0), now.At.Tick)}, now.Edits})
	if err != nil {
		return err
	}
	edits := s.edits[:now.Edits]
	return s.inChunks(p, to(sim.Position{Tick: now.At.Tick}), func(limit sim.Position) (bool, error) {
		for p.canReach(limit) {
			count := p.model.Count(level)
			p.model.Advance(p.beforeNextEdit(edits, limit), level)
			if p.model.Count(level) != count {
				if err := visit(p.model, p.Signals()); err != nil {
					return true, err
				}
			}
			if err := p.catchUp(edits); err != nil {
				return true, err
			}
		}
		return false, nil
	})
}

// WholeTrail returns every point of a Series up to the present, by replay if its trail has been thinned.
func (s *Session) WholeTrail(name string) (Points, error) {
	trail := s.Trail(name)
	if !trail.Thinned {
		return trail.Points.Until(s.Now().At.Tick), nil
	}
	series, err := s.Signal(sim.Ref{Name: name})
	if err != nil {
		return nil, err
	}
	points := append(Points(nil), trail.Points.Until(0)...)
	err = s.replayBy(series.Every, 0, func(m sim.Model, signals []sim.Signal) error {
		if signal, err := sim.FindSignal(signals, sim.Ref{Name: name}); err == nil { // an edit can take a signal away for a while
			x, _ := m.Progress()
			if y := signal.At(0); !math.IsNaN(y) {
				points = append(points, Point{m.Position().Tick, x, y})
			}
		}
		return nil
	})
	return points, err
}
