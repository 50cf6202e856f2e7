package session

import (
	"cmp"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// glanceSpacing is how much the run must have grown between two glances that are kept, as a share of its length.
const glanceSpacing = 0.01

// glance notes the held-out score as it stands. Its Series may have a point only once in an epoch, since a test is dear,
// but each frame works one out anyway. Those fill in the curve on the screen, and are neither saved nor exported.
func (s *Session) glance(score sim.Score) {
	now := s.Now().At.Tick
	points := s.glances.Points
	if score.Curve == "" || !score.Known() || len(points) > 0 && float64(now) <= float64(points[len(points)-1].Tick)*(1+glanceSpacing) {
		return
	}
	s.glances.add(Point{now, milestoneOf(s.Model()).progress, score.Value})
}

// scorePoints returns the held-out score's curve up to a place on the time axis, with the glances.
func (s *Session) scorePoints(score sim.Score, until float64) Points {
	points := slices.Concat(s.Trail(score.Curve).Points.upTo(until), s.glances.Points.upTo(until))
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.Tick, b.Tick) })
	return points
}

// present returns the score's point at the present, if it has one.
func (s *Session) present(score sim.Score) Points {
	if !score.Known() {
		return nil
	}
	return Points{{s.Now().At.Tick, milestoneOf(s.Model()).progress, score.Value}}
}

// Score returns the headline score.
func (r ReadOnly) Score() sim.Score { return r.session.Status().Score }

// ScorePoints returns the held-out score's curve, which ends in the score as it stands.
func (r ReadOnly) ScorePoints() Points {
	score := r.Score()
	done, _ := r.Progress()
	r.session.glance(score)
	return append(r.session.scorePoints(score, done), r.session.present(score)...)
}

// ScorePoints is the same for the ghost, from the last point that both runs share.
func (g Ghost) ScorePoints() Points {
	run := g.ghost.run
	points := g.sinceFork(run.scorePoints(g.ghost.score, g.until))
	if g.Level {
		points = append(points, run.present(g.Score)...)
	}
	return points
}
