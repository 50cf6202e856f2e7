package runner

import (
	"math"
	"time"

	"github.com/synaptick/synaptick/sim"
)

const (
	// sliceChunks is how many chunks of about a millisecond a run takes between looks at the queue of jobs.
	// Longer slices are faster, and shorter ones suit a runner that shares the CPU.
	sliceChunks, sharedSliceChunks, crowdedSliceChunks = 30, 5, 2
)

// pace is the account of a run since it was last set going.
type pace struct {
	owed      float64   // ticks that the speed has asked for and the run has not yet made
	lastSlice time.Time // zero before the first

	countedSince time.Time // for the Activity's Rate
	counted      int64     // ticks
}

// runSlice moves the run on by the ticks that are due, makes a frame if one is, and waits while the run is ahead.
func (r *Runner) runSlice() {
	speed, _ := r.workspace.Speed()
	r.play(r.ticksDue(speed))
	caughtUp := speed != sim.FlatOut && r.pace.owed < 1+speed*time.Millisecond.Seconds()
	if !time.Now().Before(r.nextFrame) {
		if caughtUp { // the ghost has only the time that the run leaves
			r.followGhost(ghostWhenPaced)
		}
		r.publish()
	}
	if caughtUp && r.workspace.Running() {
		r.awaitNextTick(speed)
	}
}

// ticksDue returns how many ticks the next slice has, and takes them off what is owed.
func (r *Runner) ticksDue(speed float64) int64 {
	p, s := &r.pace, r.workspace.Session()
	now := time.Now()
	if p.lastSlice.IsZero() {
		*p = pace{owed: 1, lastSlice: now, countedSince: now}
	}
	elapsed := now.Sub(p.lastSlice)
	p.lastSlice = now
	ticks := r.sliceChunks() * s.TicksPerMillisecond()
	if speed == sim.FlatOut {
		p.owed = 0
		if r.isHurried() {
			return s.WholeStrides(ticks)
		}
		return ticks
	}
	// A model that cannot keep up does not pile up a debt.
	p.owed = min(p.owed+speed*elapsed.Seconds(), 1+2*speed*r.framePeriod().Seconds())
	ticks = min(ticks, int64(p.owed))
	p.owed -= float64(ticks)
	return ticks
}

func (r *Runner) sliceChunks() int64 {
	switch {
	case r.turn.share == nil:
		return sliceChunks
	case r.framePeriod() > sim.FramePeriod:
		return crowdedSliceChunks
	}
	return sharedSliceChunks
}

func (r *Runner) play(ticks int64) {
	if ticks == 0 {
		return
	}
	_ = r.workspace.Play(ticks) // the workspace's notice carries the error to the screen
	r.stale = true
	p := &r.pace
	p.counted += ticks
	if elapsed := time.Since(p.countedSince); elapsed >= time.Second/2 {
		r.activity.Rate = float64(p.counted) / elapsed.Seconds()
		p.countedSince = time.Now()
		p.counted = 0
	}
}

// awaitNextTick idles until both a frame and a tick are due, or a job comes. A ghost that still lags has that time first.
func (r *Runner) awaitNextTick(speed float64) {
	r.followGhost(min(time.Until(r.nextFrame), sim.FramePeriod))
	nextTick := time.Duration(math.Ceil((1 - r.pace.owed) / speed * float64(time.Second)))
	if r.stale {
		nextTick = 0
	}
	alarm := time.NewTimer(max(time.Until(r.nextFrame), nextTick))
	defer alarm.Stop()
	r.idle(alarm.C)
}
