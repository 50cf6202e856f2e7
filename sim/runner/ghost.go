package runner

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// How long the ghost may hold up a frame: one that answers a key, and one of a run that keeps its pace.
const (
	ghostAfterKey  = sim.FramePeriod / 8
	ghostWhenPaced = sim.FramePeriod / 2
)

// followGhost lets the ghost work for a while. It gives way to a job, and to a runner that has had its share of the CPU.
func (r *Runner) followGhost(limit time.Duration) {
	if !r.workspace.GhostLags() || r.turn.isAhead(runLead) {
		return
	}
	deadline := time.Now().Add(limit)
	r.workspace.FollowGhost(func() bool { return r.queue.hasNews() || r.closing.Load() || time.Now().After(deadline) })
	r.stale = true
}

// whilePaused lets a ghost that lags catch up, a frame at a time, and then waits for a job.
func (r *Runner) whilePaused() {
	switch {
	case r.stale:
	case !r.workspace.GhostLags():
		r.idle(nil)
	case !r.turn.rest(runLead, r.queue.wake):
		r.followGhost(sim.FramePeriod)
	}
}
