package session

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// watcher steps one copy of the model, a stretch at a time, and checks the breakpoints as it goes.
// Each stretch is a begin, any number of advances and an end, with no edit among them.
type watcher struct {
	model    sim.Model
	probes   []*probe
	substeps int
	lookout  *lookout
	prepare  func() // for a stretch that may have to be replayed

	start            sim.Position
	followed, looked []*probe
	gear             gear // of those that are looked at
	found            finding
}

// finding is what a stretch came to: nothing, a hit at its end, or a doubt.
type finding struct {
	hit   *Hit
	doubt *doubt
}

func (f finding) stops() bool { return f.hit != nil || f.doubt != nil }

// doubt says that the model may have passed a hit, and must go back to a position and come on in a lower gear.
type doubt struct {
	from     sim.Position
	ticks    int64
	gear     gear
	suspects []*probe
}

func (s *Session) watch(p *player, l *lookout) *watcher {
	w := &watcher{model: p.model, substeps: s.description.Substeps, lookout: l}
	w.prepare = func() {
		s.history.needed = true
		if s.history.latest(notAfter(p.moment())) == nil {
			s.history.keep(p)
		}
	}
	var reads float64
	for _, b := range s.breakpoints {
		armed, err := b.arm(p)
		if err != nil { // an edit can take a signal away for a while
			continue
		}
		w.probes = append(w.probes, armed)
		if len(armed.leaves) > 0 {
			reads += armed.Reads()
		}
	}
	cost := time.Duration(reads) * followCost
	s.stride.watchAim = max(min(followShare*cost, sim.FramePeriod/2), leastFollowShare*cost)
	return w
}

// begin starts a stretch, and returns where it is to end, which is at limit or before.
func (w *watcher) begin(limit sim.Position) sim.Position {
	l := w.lookout
	w.start = w.model.Position()
	w.found = finding{}
	w.followed, w.looked = w.followed[:0], w.looked[:0]
	endWithin := func(ticks int64) {
		if ticks > 0 {
			limit = sim.Earlier(limit, sim.Position{Tick: w.start.Tick + ticks})
		}
	}
	isLong := limit.Tick-w.start.Tick >= shortestStretch
	w.gear = byTick
	if ticks := l.ticksBySubstep(); ticks > 0 || w.substeps == 1 {
		w.gear = bySubstep
		endWithin(ticks)
	}
	for _, p := range w.probes {
		if ticks := l.ticksUnfollowed(p.ID); ticks > 0 || !isLong || !p.canFollow() {
			w.looked = append(w.looked, p)
			p.remember(w.gear)
			endWithin(ticks)
		} else {
			w.followed = append(w.followed, p)
			endWithin(l.stretch)
		}
	}
	if len(w.followed) > 0 || w.gear == byTick {
		w.prepare()
	}
	for _, p := range w.followed {
		p.follow()
	}
	return limit
}

// advance is Model.Advance, but stops at a hit, or returns false after a tick that may hold one.
// Its loop runs beside ticks of 50 ns.
func (w *watcher) advance(limit sim.Position, until sim.Level) bool {
	m, count := w.model, int64(0)
	if len(w.looked) == 0 {
		m.Advance(limit, until)
		return true
	}
	if until != sim.Never {
		count = m.Count(until)
	}
	for from := m.Position(); ; {
		next := sim.Position{Tick: from.Tick + 1}
		if w.gear == bySubstep && from.Sub+1 < w.substeps {
			next = sim.Position{Tick: from.Tick, Sub: from.Sub + 1}
		}
		next = sim.Earlier(next, limit)
		m.Advance(next, until) // past the run's end it does nothing, and limit is near
		if w.gear == bySubstep {
			w.look()
		} else {
			w.lookOverTick(from)
		}
		if w.found.stops() || next == limit || until != sim.Never && m.Count(until) != count {
			return w.found.doubt == nil
		}
		from = next
	}
}

// look has every probe read its values again, and notes the hit of the first that fires.
func (w *watcher) look() {
	for _, p := range w.looked {
		if element, old := p.look(); element >= 0 && w.found.hit == nil {
			w.found.hit = &Hit{At: w.model.Position(), ID: p.ID, Text: p.describe(element, old)}
			w.found.hit.Progress, _ = w.model.Progress()
		}
	}
}

func (w *watcher) lookOverTick(from sim.Position) {
	for _, p := range w.looked {
		if p.mayHaveFiredInTick() {
			w.found.doubt = &doubt{from: from, ticks: 1, gear: byTick, suspects: w.looked}
			return
		}
	}
}

// forgetValues has the next stretch start from the values as they are, so that a write is not taken for a hit.
func (w *watcher) forgetValues() {
	if w == nil {
		return
	}
	for _, p := range w.probes {
		p.remembered = byStretch
	}
}

func (w *watcher) hasHit() bool { return w != nil && w.found.hit != nil }

// end ends the stretch. After a doubt, the watcher and its model are of no more use.
func (w *watcher) end() finding {
	for _, p := range w.followed {
		p.stopFollowing()
	}
	var suspects []*probe
	for _, p := range w.followed {
		if p.mayFireWithin(p.inStretch) {
			suspects = append(suspects, p)
		}
	}
	sure := w.model.Position()
	if suspects != nil {
		return finding{doubt: &doubt{from: w.start, ticks: sure.Tick - w.start.Tick, gear: byStretch, suspects: suspects}}
	}
	if w.found.doubt != nil {
		sure = w.found.doubt.from
	}
	w.lookout.passed(sure.Tick-w.start.Tick, len(w.followed) > 0)
	return w.found
}
