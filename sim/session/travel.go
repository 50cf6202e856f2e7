package session

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// maxSteps keeps a count of steps, times the sub-steps of a tick, far from overflow.
const maxSteps = 1 << 48

// Step moves forward by n steps of a level. From inside a step, the first is what remains of it.
// It returns the hit if a breakpoint stopped it early.
func (s *Session) Step(n int64, level sim.Level) (*Hit, error) {
	n = min(n, maxSteps)
	g := to(sim.End)
	now := s.live.model.Position()
	switch {
	case level < s.description.Tick:
		g.limit = now.Moved(n, s.description.Substeps)
	case level == s.description.Tick:
		g.limit = sim.Position{Tick: now.Tick + n}
	default:
		g.level = level
		g.count = s.live.model.Count(level) + n
	}
	g.stops = true
	return s.advance(g)
}

// Back moves back by n steps of a level. From inside a step, the first is to its start.
func (s *Session) Back(n int64, level sim.Level) error {
	n = min(n, maxSteps)
	now := s.live.model.Position()
	justBefore := now.Moved(-1, s.description.Substeps)
	switch {
	case level < s.description.Tick:
		return s.seek(now.Moved(-n, s.description.Substeps))
	case level == s.description.Tick:
		return s.seek(sim.Position{Tick: max(justBefore.Tick-(n-1), 0)})
	}
	p, err := s.copyAt(s.momentAt(justBefore))
	if err != nil {
		return err
	}
	count := p.model.Count(level) - (n - 1)
	if count <= 0 {
		return s.seek(sim.Position{})
	}
	snapshot := s.history.latest(func(p *player) bool { return p.model.Count(level) < count })
	if p, err = s.resume(snapshot, s.edits); err != nil {
		return err
	}
	s.live = p
	_, err = s.advance(goal{limit: now, level: level, count: count})
	return err
}

// Goto moves to any position, in the past or the future, passing breakpoints by.
func (s *Session) Goto(target sim.Position) error {
	if target.Tick < 0 || target.Sub < 0 || target.Sub >= s.description.Substeps {
		return fmt.Errorf("there is no position %v: ticks count from 0, and each has %d steps", target, s.description.Substeps)
	}
	return s.seek(sim.Position{Tick: min(target.Tick, maxSteps), Sub: target.Sub})
}

func (s *Session) momentAt(at sim.Position) Moment { return Moment{at, len(s.edits)} }

// seek is a move that the user has asked for.
func (s *Session) seek(target sim.Position) error {
	if target.Before(s.live.model.Position()) {
		s.history.wake()
	}
	return s.moveTo(target)
}

func (s *Session) moveTo(target sim.Position) error {
	now := s.live.model.Position()
	snapshot := s.history.latest(notAfter(s.momentAt(target)))
	if target.Before(now) || snapshot != nil && now.Before(snapshot.model.Position()) {
		p, err := s.resume(snapshot, s.edits)
		if err != nil {
			return err
		}
		s.live = p
	}
	_, err := s.advance(to(target))
	return err
}
