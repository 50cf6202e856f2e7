package session

import (
	"math"
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
)

// goal is where a move forward ends, unless a breakpoint or the run's end comes first.
type goal struct {
	limit sim.Position
	level sim.Level // with count, a number of completed steps to stop at; or Never
	count int64
	stops bool // at breakpoints
	exact bool // look at the breakpoints after every sub-step
}

func to(limit sim.Position) goal { return goal{limit: limit, level: sim.Never} }

func (g goal) liesAhead(p *player) bool {
	return p.canReach(g.limit) && (g.level == sim.Never || p.model.Count(g.level) < g.count)
}

// hooks are the session's observers, bound to one player's signals.
type hooks struct {
	series  []recorder
	every   sim.Level // the smallest level at which a series is recorded
	window  int64     // the most ticks that a tap wants
	taps    []boundTap
	watcher *watcher // nil until breakpoints are looked at, and again once the model has moved unwatched
}

type recorder struct {
	at    func(int) float64
	every sim.Level
	count int64 // of that level's steps at the last point
	trail int
}

func finer(a, b sim.Level) sim.Level {
	if a == sim.Never || b != sim.Never && b < a {
		return b
	}
	return a
}

func (s *Session) hooks() *hooks {
	if s.live.hooks != nil {
		return s.live.hooks
	}
	h := &hooks{every: sim.Never, taps: bindTaps(s.taps, s.live)}
	for _, signal := range s.live.Signals() {
		if signal.Kind != sim.Series {
			continue
		}
		i := slices.IndexFunc(s.trails, func(t Trail) bool { return t.Name == signal.Name })
		if i < 0 {
			i = len(s.trails)
			s.trails = append(s.trails, Trail{Name: signal.Name})
		}
		h.series = append(h.series, recorder{signal.At, signal.Every, s.live.model.Count(signal.Every), i})
		h.every = finer(h.every, signal.Every)
	}
	for _, t := range s.taps {
		h.window = max(h.window, t.ticks)
	}
	s.live.hooks = h
	return h
}

// recordSeries adds a point to each series whose step has just ended, or to all of them at the start.
// Ground that the run has covered before has its points already.
func (s *Session) recordSeries(start bool) {
	m := s.live.model
	now := m.Position()
	fresh := start || s.reached.Before(now)
	if fresh {
		s.reached = now
		s.furthest, _ = m.Progress()
	}
	series := s.hooks().series
	for i := range series {
		r := &series[i]
		count := m.Count(r.every)
		if fresh && (start || count != r.count) {
			if y := r.at(0); !math.IsNaN(y) {
				s.trails[r.trail].add(Point{now.Tick, s.furthest, y})
			}
		}
		r.count = count
	}
}

// inChunks calls work with limits about a millisecond apart, until it is done, and yields between them.
func (s *Session) inChunks(p *player, g goal, work func(limit sim.Position) (done bool, err error)) error {
	for g.liesAhead(p) {
		end := sim.Position{Tick: p.model.Position().Tick + s.stride.ticks()}
		start := time.Now()
		done, err := work(sim.Earlier(end, g.limit))
		elapsed := time.Since(start)
		s.stride.fit(elapsed, p.model.Position() == end, s.description.Batch)
		if p == s.live {
			s.stepping += elapsed
		}
		if done || err != nil {
			return err
		}
		s.history.worked(p, elapsed, s.snapshotsToRefineHits())
		if g.liesAhead(p) {
			if err := s.workspace.Breathe(); err != nil {
				return err
			}
		}
	}
	return nil
}

// snapshotsToRefineHits is 1 where a hit is pinned down by replaying its tick, which must not take the whole run.
func (s *Session) snapshotsToRefineHits() int {
	return min(len(s.breakpoints), s.description.Substeps-1, 1)
}

// advance moves the live model to a goal, and returns the breakpoint's hit if one stopped it.
func (s *Session) advance(g goal) (*Hit, error) {
	var found locatedHit
	err := s.inChunks(s.live, g, func(limit sim.Position) (bool, error) {
		var err error
		found, err = s.advanceChunk(g, limit)
		return found.hit != nil, err
	})
	if err != nil || found.hit == nil {
		return nil, err
	}
	if !found.exact {
		if err := s.seek(found.after); err != nil {
			return nil, err
		}
		return s.advance(goal{limit: found.hit.At, level: sim.Never, stops: true, exact: true})
	}
	s.noteHit(found.hit)
	return found.hit, nil
}

func (s *Session) advanceChunk(g goal, limit sim.Position) (found locatedHit, err error) {
	p, m := s.live, s.live.model
	within := goal{limit: limit, level: g.level, count: g.count}
	for found.hit == nil && within.liesAhead(p) {
		h, now := s.hooks(), m.Position()
		next, until := p.beforeNextEdit(s.edits, limit), g.level
		if now.Before(s.reached) {
			next = sim.Earlier(next, s.reached)
		} else {
			until = finer(until, h.every)
		}
		firstTapped := s.firstTapped(now.Tick, g.limit.Tick, h.window)
		if h.window > 0 {
			next = sim.Earlier(next, sim.Position{Tick: max(now.Tick+1, firstTapped)})
		}

		if g.stops && len(s.breakpoints) > 0 {
			if h.watcher == nil {
				h.watcher = s.watch(p)
			}
			found = h.watcher.scan(next, until, g.exact)
		} else {
			h.watcher = nil
			m.Advance(next, until)
		}
		if found.hit != nil && !found.exact { // the model has overshot, so nothing of this tick is recorded
			if s.reached.Before(found.after) {
				s.reached = found.after
			}
			return found, nil
		}

		s.recordSeries(false)
		if h.window > 0 {
			recordTaps(h.taps, m.Position(), firstTapped)
		}
		if err := p.catchUp(s.edits); err != nil {
			return locatedHit{}, err
		}
	}
	return found, nil
}
