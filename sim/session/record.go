package session

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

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
	s.reached = s.draft.reached
	s.furthest = s.draft.furthest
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
