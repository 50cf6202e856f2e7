// Package runner gives a workspace a goroutine, paces its run, and shares the CPU among several.
package runner

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/synaptick/synaptick/sim/session"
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
	pace      pace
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
	for {
		r.runJobs()
		if r.closing.Load() {
			r.runJobs() // those that were queued while the last ones ran
			return
		}
		r.turn.setRunning(r.workspace.Running())
		if !r.workspace.Running() {
			r.pace = pace{}
			r.activity.Rate = 0
			r.publish()
			r.whilePaused()
		} else if !r.turn.rest(runLead, r.queue.wake) {
			r.runSlice()
		}
	}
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
