package session

import (
	"errors"

	"github.com/synaptick/synaptick/sim"
)

// ShowGhost switches the ghost on or off. Effect works either way.
func (w *Workspace) ShowGhost(on bool) {
	w.ghostOff = !on
	if !on {
		w.Session().ghost = nil
	}
}

// ShowsGhost reports whether the ghost is switched on.
func (w *Workspace) ShowsGhost() bool { return !w.ghostOff }

// shownGhost returns the ghost that keeps up by itself. There is none unless a viewer has asked for it,
// or where a copy of the model does not fit the history's budget.
func (w *Workspace) shownGhost() *ghost {
	s := w.Session()
	if w.ghostOff || !s.ghostWatched || s.live.applied == 0 || s.history.room(s.Model()) == 0 {
		return nil
	}
	return s.currentGhost()
}

// GhostLags reports whether FollowGhost has work to do.
func (w *Workspace) GhostLags() bool {
	g := w.shownGhost()
	return g != nil && g.failure == nil && !g.isLevel(w.Session())
}

// FollowGhost moves the ghost towards the present, and asks about every millisecond whether that is enough for now.
func (w *Workspace) FollowGhost(enough func() bool) {
	if !w.GhostLags() {
		return
	}
	g := w.shownGhost()
	err := g.follow(w.Session(), func() error {
		if enough() {
			return sim.ErrInterrupted
		}
		return nil
	})
	if !errors.Is(err, sim.ErrInterrupted) {
		g.failure = err
	}
}

// Ghost is the run as it would have gone without its last tweak, to be looked at.
type Ghost struct {
	Tweak Tweak
	// Level says that it stands where the real run does. It lags while that takes all the CPU.
	Level bool
	Score sim.Score // if it is level

	ghost *ghost
	until float64
}

// Ghost returns the ghost, if there is one, and has it keep up from now on.
func (r ReadOnly) Ghost() (Ghost, bool) {
	r.session.ghostWatched = true
	g := r.workspace.shownGhost()
	if g == nil || g.failure != nil {
		return Ghost{}, false
	}
	view := Ghost{Tweak: g.tweak, Level: g.isLevel(r.session), ghost: g}
	view.until, _ = r.Progress()
	if view.Level {
		view.Score = g.score
	}
	return view, true
}

// Points returns a Series' past, from the last point that both runs share up to the present.
func (g Ghost) Points(name string) Points {
	return g.sinceFork(g.ghost.run.Trail(name).Points.upTo(g.until))
}

func (g Ghost) sinceFork(points Points) Points {
	return points[max(len(points.Until(g.ghost.fork.At.Tick))-1, 0):]
}

// Signal returns the part of a signal that ref names, if the ghost is level and has it.
func (g Ghost) Signal(ref sim.Ref) (signal sim.Signal, found bool) {
	if !g.Level {
		return signal, false
	}
	signal, err := g.ghost.run.Signal(ref)
	signal.Set = nil
	return signal, err == nil
}
