package session

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// goal is where a move forward ends, unless a breakpoint or the run's end comes first.
type goal struct {
	limit sim.Position
	level sim.Level // with count, a number of completed steps to stop at; or Never
	count int64
	stops bool // at breakpoints
}

func to(limit sim.Position) goal { return goal{limit: limit, level: sim.Never} }

func (g goal) liesAhead(p *player) bool {
	return p.canReach(g.limit) && (g.level == sim.Never || p.model.Count(g.level) < g.count)
}

// inChunks calls work with limits about a millisecond apart, until it is done, and yields between them.
func (s *Session) inChunks(p *player, g goal, work func(limit sim.Position) (done bool, err error)) error {
	for g.liesAhead(p) {
		from := p.model.Position().Tick
		if s.workspace.Unattended {
			s.stride.batch = max(s.description.Batch, 1)
		}
		end := sim.Position{Tick: strideEnd(from, s.stride.ticks(), s.description.Batch)}
		start := time.Now()
		done, err := work(sim.Earlier(end, g.limit))
		elapsed := time.Since(start)
		s.stride.fit(elapsed, end.Tick-from, p.model.Position() == end, s.description.Batch)
		if p == s.live {
			s.stepping += elapsed
		}
		s.history.worked(p, elapsed)
		if done || err != nil {
			return err
		}
		if !s.isEndingSeek(p, g) {
			s.history.keepIfDue(p, s.hurried)
		}
		if g.liesAhead(p) {
			if err := s.workspace.Breathe(); err != nil {
				return err
			}
		}
	}
	return nil
}

// isEndingSeek reports whether a move into the past is nearly there. A snapshot so near would be of no use to the next
// step back, and could push out the one that is.
func (s *Session) isEndingSeek(p *player, g goal) bool {
	return !g.stops && g.limit.Before(s.reached) && g.limit.Tick-p.model.Position().Tick < 2*s.stride.ticks()
}

// advance moves the live model to a goal, and returns the breakpoint's hit if one stopped it.
func (s *Session) advance(g goal) (*Hit, error) {
	for {
		var found finding
		err := s.inChunks(s.live, g, func(limit sim.Position) (done bool, err error) {
			found, err = s.advanceChunk(g, limit)
			return found.stops(), err
		})
		if err != nil {
			return nil, err
		}
		if found.doubt == nil {
			if found.hit != nil {
				s.noteHit(found.hit)
			}
			return found.hit, nil
		}
		start := time.Now()
		if err := s.moveTo(found.doubt.from); err != nil {
			return nil, err
		}
		s.lookCloser(s.live, &s.lookout, *found.doubt, start)
	}
}

func (s *Session) advanceChunk(g goal, limit sim.Position) (found finding, err error) {
	p := s.live
	within := goal{limit: limit, level: g.level, count: g.count}
	for !found.stops() && within.liesAhead(p) {
		h, stretch := s.hooks(), within
		stretch.limit = p.beforeNextEdit(s.edits, limit)
		s.openDraft()
		if g.stops && len(s.breakpoints) > 0 {
			if h.watcher == nil {
				h.watcher = s.watch(p, &s.lookout)
			}
			stretch.limit = h.watcher.begin(stretch.limit)
			s.record(stretch, g.limit, h.watcher.advance)
			found = h.watcher.end()
		} else {
			h.watcher = nil
			s.record(stretch, g.limit, func(next sim.Position, until sim.Level) bool {
				p.model.Advance(next, until)
				return true
			})
		}
		if found.doubt != nil {
			if !found.doubt.from.Before(s.draft.reached) { // nothing that was drafted is in doubt
				s.draft.reached = found.doubt.from
				s.acceptDraft()
			}
			return found, nil
		}
		s.acceptDraft()
		if err := p.catchUp(s.edits); err != nil {
			return finding{}, err
		}
	}
	return found, nil
}
