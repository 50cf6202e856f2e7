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

// draft is what a stretch adds to the trails. It waits until it is sure that no breakpoint stops the run before it.
type draft struct {
	reached  sim.Position
	furthest float64
	points   []draftPoint
}

type draftPoint struct {
	Point
	trail int
}

func (s *Session) openDraft() { s.draft = draft{s.reached, s.furthest, s.draft.points[:0]} }

func (s *Session) acceptDraft() {
	s.reached, s.furthest = s.draft.reached, s.draft.furthest
	for _, p := range s.draft.points {
		s.trails[p.trail].add(p.Point)
	}
}

// recordSeries drafts a point for each series whose step has just ended, or for all of them at the start.
// Ground that the run has covered before has its points already.
func (s *Session) recordSeries(start bool) {
	m, d := s.live.model, &s.draft
	now := m.Position()
	fresh := start || d.reached.Before(now)
	if fresh {
		d.reached = now
		d.furthest, _ = m.Progress()
	}
	series := s.hooks().series
	for i := range series {
		r := &series[i]
		count := m.Count(r.every)
		if fresh && (start || count != r.count) {
			if y := r.at(0); !math.IsNaN(y) {
				d.points = append(d.points, draftPoint{Point{now.Tick, d.furthest, y}, r.trail})
			}
		}
		r.count = count
	}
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

// record takes the live model through a stretch without edits, in steps that let it record its series and taps.
// The whole move is to end at last. If step returns false, the stretch ends without a record of that step.
func (s *Session) record(stretch goal, last sim.Position, step func(next sim.Position, until sim.Level) bool) {
	h, m := s.hooks(), s.live.model
	for stretch.liesAhead(s.live) && !h.watcher.hasHit() {
		now := m.Position()
		next, until := stretch.limit, stretch.level
		if now.Before(s.reached) {
			next = sim.Earlier(next, s.reached)
		} else {
			until = finer(until, h.every)
		}
		firstTapped := s.firstTapped(now.Tick, last.Tick, h.window)
		if h.window > 0 {
			next = sim.Earlier(next, sim.Position{Tick: max(now.Tick+1, firstTapped)})
		}
		if !step(next, until) {
			return
		}
		s.recordSeries(false)
		if h.window > 0 {
			recordTaps(h.taps, m.Position(), firstTapped)
		}
	}
}
