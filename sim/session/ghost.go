package session

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// ghostShare is the part of the history's budget that the ghost's own snapshots may take besides: one in this many.
const ghostShare = 8

// unchosen is a count of edits that no run has.
const unchosen = -1

// ghost is the run as it would have gone without its last edits. It is a session of its own, on a copy of the model,
// whose log lacks those edits. Nothing that it does reaches the real run.
type ghost struct {
	run   *Session
	fork  Moment // the last that the two runs share
	made  int    // the edits that the real run had made when the ghost was chosen
	tweak Tweak  // those of them that the ghost lacks

	beside  milestone // where the real run was when the ghost last moved towards it
	level   bool      // it got there
	score   sim.Score // there
	failure error
}

// milestone is a place at which two runs are compared. They may take different numbers of ticks over the same work,
// as when a network settles sooner, so progress counts first.
type milestone struct {
	progress float64
	at       sim.Position
}

func milestoneOf(m sim.Model) milestone {
	done, _ := m.Progress()
	return milestone{done, m.Position()}
}

func (m milestone) before(other milestone) bool {
	return m.progress < other.progress || m.progress == other.progress && m.at.Before(other.at)
}

// currentGhost returns the ghost of the last tweak that the present has been through, or nil if there is none.
func (s *Session) currentGhost() *ghost {
	if s.ghost == nil || s.ghost.made != s.live.applied {
		s.chooseGhost(lastTweak(s.changesMade(), s.setup.Pace))
	}
	return s.ghost
}

// isShared reports whether the ghost gets an edit too. Feeds are the input of both runs, and test rows are what both are judged on.
func isShared(e sim.Edit) bool { return e.IsFeed() || e.Name == sim.FurtherTest && e.Files != nil }

// changesMade returns the edits up to the present that a ghost can lack.
func (s *Session) changesMade() Tweak {
	return slices.DeleteFunc(slices.Clone(s.edits[:s.live.applied]), isShared)
}

// chooseGhost makes the ghost that of the last changes. One that forked at the same moment carries on.
func (s *Session) chooseGhost(tweak Tweak) {
	if len(tweak) == 0 {
		s.ghost = nil
		return
	}
	fork := Moment{tweak[0].At, s.live.applied}
	for left := len(tweak); left > 0; {
		fork.Edits--
		if !isShared(s.edits[fork.Edits]) {
			left--
		}
	}
	if s.ghost == nil || s.ghost.fork != fork {
		s.ghost = &ghost{run: s.forked(fork), fork: fork, score: s.Status().Score}
	}
	s.ghost.made = s.live.applied
	s.ghost.tweak = tweak
}

// forked returns a session with this one's past up to a moment, and the shared edits after that. It has no model yet.
func (s *Session) forked(at Moment) *Session {
	run := &Session{description: s.description, stride: s.stride, history: history{budget: s.history.budget / ghostShare}}
	run.timeline = timeline{setup: s.setup, reached: at.At, furthest: s.edits[at.Edits].Progress}
	for i, e := range s.edits {
		if i < at.Edits || isShared(e) {
			run.edits = append(run.edits, e)
		}
	}
	for _, t := range s.trails {
		t.Points = slices.Clone(t.Points.Until(at.At.Tick))
		run.trails = append(run.trails, t)
	}
	run.glances.Points = slices.Clone(s.glances.Points.Until(at.At.Tick))
	return run
}

// forgetGhostAfter drops a ghost whose past or input may no longer hold, and has any other chosen afresh.
func (s *Session) forgetGhostAfter(m Moment) {
	g := s.ghost
	switch {
	case g == nil:
	case m.Edits < g.fork.Edits || m.At.Before(g.fork.At),
		len(g.run.edits) > g.fork.Edits || slices.ContainsFunc(s.edits[g.fork.Edits:], isShared):
		s.ghost = nil
	default:
		g.made = unchosen
	}
}

// isLevel reports whether the ghost stands where the real run does.
func (g *ghost) isLevel(real *Session) bool { return g.level && g.beside == milestoneOf(real.Model()) }

// follow brings the ghost level with the real run, unless yield ends the work first. The next call goes on from there.
func (g *ghost) follow(real *Session, yield func() error) error {
	if g.isLevel(real) || g.failure != nil {
		return g.failure
	}
	g.level = false
	g.run.workspace = &Workspace{Yield: yield}
	err := g.moveTo(real)
	if err == nil {
		g.testAs(real)
		g.level = true
		g.score = g.run.Status().Score
		g.run.glance(g.score)
	}
	return err
}

// testAs gives the ghost the real run's test rows. It lacks those that came with further data, or after it had ended.
func (g *ghost) testAs(real *Session) {
	if m, ok := g.run.Model().(sim.Retester); ok && m.TestAs(real.Model()) {
		g.run.live.forgetTables()
	}
}

// lastImport returns where the tweak last brought further data, or sim.End if it brought none.
func (g *ghost) lastImport() sim.Position {
	for _, e := range slices.Backward(g.tweak) {
		if e.Name == sim.FurtherData && e.Files != nil {
			return e.At
		}
	}
	return sim.End
}

func (g *ghost) moveTo(real *Session) error {
	run := g.run
	target := milestoneOf(real.Model())
	isShort := func(p *player) bool {
		return p.model.Position().Before(g.fork.At) || milestoneOf(p.model).before(target)
	}
	if run.live == nil || target.before(g.beside) && !isShort(run.live) {
		snapshot := run.history.latest(isShort)
		if snapshot == nil {
			snapshot = real.history.latest(notAfter(g.fork))
		}
		p, err := run.resume(snapshot, run.edits)
		if err != nil {
			g.failure = err
			return err
		}
		run.live = p
	}
	g.beside = target
	// Progress is looked at after each step of the level above the tick, and the real run's own tick is never passed blindly.
	level := min(run.description.Tick+1, sim.Level(len(run.description.Levels)-1))
	imported := g.lastImport()
	for isShort(run.live) && run.Model().Outcome() == sim.Going {
		if !run.Model().Position().Before(imported) { // from here both curves are of the same rows
			g.testAs(real)
		}
		next := goal{limit: sim.End, level: level, count: run.Model().Count(level) + 1}
		switch now := run.Model().Position(); {
		case now.Before(g.fork.At):
			next = to(g.fork.At)
		case now.Before(target.at):
			next.limit = target.at
		}
		if err := run.workspace.Breathe(); err != nil {
			return err
		}
		if _, err := run.advance(next); err != nil {
			return err
		}
	}
	return nil
}
