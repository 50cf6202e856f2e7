package runner

import (
	"math/rand/v2"
	"time"

	"github.com/synaptick/synaptick/sim"
)

// screenTime is the time of a core that is set aside for a frame to be painted, drawn and sent: about twice what that takes.
const screenTime = 3 * time.Millisecond

// hurriedFramePeriod is for a model that runs flat out on every core, all of which wait while a frame is made.
const hurriedFramePeriod = 2 * sim.FramePeriod

// isHurried reports whether the run is hurried, and has the machine to itself.
func (r *Runner) isHurried() bool { return r.turn.share == nil && r.workspace.Hurried() }

// framePeriod returns the time between the frames of a run. It grows with the screens that are moving, so that
// a large class has fewer frames each, and cores to spare for its keys.
func (r *Runner) framePeriod() time.Duration {
	screens := float64(len(r.viewers))
	if share := r.turn.share; share != nil {
		screens = float64(share.running.Load()) / share.Cores
	}
	if r.isHurried() {
		return hurriedFramePeriod
	}
	return max(sim.FramePeriod, time.Duration(screens*float64(screenTime)))
}

// spread varies a period that has grown, or a class that starts together would want all its frames at the same moments.
func spread(period time.Duration) time.Duration {
	slack := min(period-sim.FramePeriod, period/3)
	return period - slack + rand.N(2*slack+1)
}

// publish makes a frame for every viewer, if anything has changed since the last.
func (r *Runner) publish() {
	if !r.stale {
		return
	}
	r.stale = false
	r.capture(r.viewers)
	r.nextFrame = time.Now().Add(spread(r.framePeriod()))
	if r.stale { // a replay was cut short
		r.extraTime = min(2*r.extraTime+sim.FramePeriod, time.Minute)
	} else {
		r.extraTime = 0
	}
}

func (r *Runner) capture(viewers []*viewer) {
	r.look(func() {
		for _, v := range viewers {
			v.capture(r.workspace, r.activity)
		}
	})
}

// look runs work that only looks, with a deadline for any replay that it starts.
func (r *Runner) look(work func()) {
	r.deadline = time.Now().Add(sim.FramePeriod/2 + r.extraTime)
	work()
	r.deadline = time.Time{}
}

func (r *Runner) isLooking() bool { return !r.deadline.IsZero() }
