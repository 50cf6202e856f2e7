package runner

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// publish makes a frame for every viewer, if anything has changed since the last.
func (r *Runner) publish() {
	if !r.stale {
		return
	}
	r.stale = false
	r.capture(r.viewers)
	r.nextFrame = time.Now().Add(sim.FramePeriod)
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
