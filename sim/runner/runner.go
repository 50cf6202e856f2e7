// Package runner gives a workspace a goroutine, paces its run, and shares the CPU among several.
package runner

import (
	"fmt"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	// sliceChunks is how many chunks of about a millisecond a run takes between looks at the queue of jobs.
	// Longer slices are faster, and shorter ones suit a runner that shares the CPU.
	sliceChunks, sharedSliceChunks, crowdedSliceChunks = 30, 5, 2
)

// Runner gives a workspace a goroutine of its own, paces its run, and hands frames to its viewers.
// Its methods may be called from any goroutine, and only Close waits. While paused it has no timer.
type Runner struct {
	workspace *session.Workspace
	queue     queue
	done      chan struct{}
	failure   error
	closing   atomic.Bool

	// The rest belongs to the goroutine.
	turn      turn
	batch     batch
	viewers   []*viewer
	nextFrame time.Time
	stale     bool          // something has changed since the last frame
	deadline  time.Time     // during a look, when its replays must give way; else zero
	extraTime time.Duration // added to the next deadline, since the last frames were cut short
	activity  Activity
	meter     struct {
		since time.Time
		ticks int64
	}
}

// Activity is what a frame is told about the runner.
type Activity struct {
	Rate float64 // the ticks per second that the run has been making; 0 until that is known
	Busy bool    // a command is still at work, and Interrupt would end it
}

// Start runs a workspace, which from then on only jobs and viewers may touch, until Close.
func Start(w *session.Workspace) *Runner { return start(w, nil) }

func start(w *session.Workspace, share *Share) *Runner {
	r := &Runner{workspace: w, queue: queue{wake: make(chan struct{}, 1)}, done: make(chan struct{}), turn: turn{share: share}}
	w.Yield = r.yield
	go func() {
		defer close(r.done)
		r.turn.begin()
		defer r.turn.end()
		defer r.turn.setRunning(false)
		defer func() {
			w.Yield = nil
			if r.closing.Load() {
				w.Pause()
			}
			if p := recover(); p != nil {
				r.failure = fmt.Errorf("the simulation failed: %v\n%s", p, debug.Stack())
			}
		}()
		r.loop()
	}()
	return r
}

// Do queues a change. A frame follows it at once.
func (r *Runner) Do(change Change) { r.queue.add(job{change: change}) }

// Interrupt ends the long moves of all the jobs that have been queued so far, and of no later one.
// Their short changes are still made, and they leave the run paused.
func (r *Runner) Interrupt() { r.queue.interrupt() }

// Done is closed when the goroutine has ended, through Close or a panic.
func (r *Runner) Done() <-chan struct{} { return r.done }

// Close finishes the queued jobs, cutting long moves short, and ends the goroutine. It returns the panic,
// if one ended it sooner. The workspace is then the caller's again.
func (r *Runner) Close() error {
	r.closing.Store(true)
	r.queue.signal()
	<-r.done
	return r.failure
}

func (r *Runner) loop() {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	var owed float64 // ticks that the pace has asked for and the run has not yet made
	var last time.Time
	for {
		r.runJobs()
		if r.closing.Load() {
			r.runJobs() // those that were queued while the last ones ran
			return
		}
		r.turn.setRunning(r.workspace.Running())
		if !r.workspace.Running() {
			last = time.Time{}
			r.activity.Rate = 0
			r.publish()
			r.whilePaused()
			continue
		}
		if r.turn.rest(runLead, r.queue.wake) {
			continue
		}

		now := time.Now()
		if last.IsZero() {
			owed = 1
			last = now
			r.meter.since = now
			r.meter.ticks = 0
		}
		s := r.workspace.Session()
		speed, _ := r.workspace.Speed()
		ticks := r.sliceChunks() * s.TicksPerMillisecond()
		if speed == sim.FlatOut {
			owed = 0
			if r.isHurried() {
				ticks = s.WholeStrides(ticks)
			}
		} else {
			// A model that cannot keep up does not pile up a debt.
			owed = min(owed+speed*now.Sub(last).Seconds(), 1+2*speed*r.framePeriod().Seconds())
			ticks = min(ticks, int64(owed))
			owed -= float64(ticks)
		}
		last = now
		r.play(ticks)

		caughtUp := speed != sim.FlatOut && owed < 1+speed*time.Millisecond.Seconds()
		if !time.Now().Before(r.nextFrame) {
			if caughtUp { // the ghost has only the time that the run leaves
				r.followGhost(ghostWhenPaced)
			}
			r.publish()
		}
		if caughtUp && r.workspace.Running() {
			r.followGhost(min(time.Until(r.nextFrame), sim.FramePeriod)) // a ghost that still lags has the wait for the next frame
			nextTick := time.Duration(math.Ceil((1 - owed) / speed * float64(time.Second)))
			if r.stale {
				nextTick = 0
			}
			timer.Reset(max(time.Until(r.nextFrame), nextTick))
			r.idle(timer.C)
			timer.Stop()
		}
	}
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

// idle waits for a job or the alarm, and meanwhile makes no claim on the CPU.
func (r *Runner) idle(alarm <-chan time.Time) {
	r.turn.end()
	select {
	case <-alarm:
	case <-r.queue.wake:
	}
	r.turn.begin()
}

func (r *Runner) play(ticks int64) {
	if ticks == 0 {
		return
	}
	_ = r.workspace.Play(ticks) // the workspace's notice carries the error to the screen
	r.stale = true
	r.meter.ticks += ticks
	if elapsed := time.Since(r.meter.since); elapsed >= time.Second/2 {
		r.activity.Rate = float64(r.meter.ticks) / elapsed.Seconds()
		r.meter.since = time.Now()
		r.meter.ticks = 0
	}
}
