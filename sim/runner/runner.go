// Package runner gives a workspace a goroutine, paces its run, and shares the CPU among several.
package runner

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	// sliceChunks is how many chunks of about a millisecond a run takes between looks at the queue of jobs.
	// Longer slices are faster, and shorter ones suit a runner that shares the CPU.
	sliceChunks, sharedSliceChunks = 30, 5
)

// Runner gives a workspace a goroutine of its own, paces its run, and hands frames to its viewers.
// Its methods may be called from any goroutine, and only Close waits. While paused it has no timer.
type Runner struct {
	workspace *session.Workspace
	wake      chan struct{}
	done      chan struct{}
	failure   error
	interrupt atomic.Bool
	closing   atomic.Bool

	mu   sync.Mutex
	jobs []job

	// The rest belongs to the goroutine.
	turn      turn
	viewers   []*viewer
	nextFrame time.Time
	stale     bool          // something has changed since the last frame
	deadline  time.Time     // while frames are being made, when their replays must give way; else zero
	patience  time.Duration // the extra time that the next frames get, since the last were cut short
	activity  Activity
	meter     struct {
		since time.Time
		ticks int64
	}
}

// job is a piece of queued work. One that only looks names the viewer that it is for, and no other gets a frame.
type job struct {
	work func(*session.Workspace)
	only *viewer
}

// Activity is what a frame is told about the runner.
type Activity struct {
	Rate float64 // the ticks per second that the run has been making; 0 until that is known
	Busy bool    // a command is still at work, and Interrupt would end it
}

// Start runs a workspace, which from then on only jobs and viewers may touch, until Close.
func Start(w *session.Workspace) *Runner { return start(w, nil) }

func start(w *session.Workspace, share *Share) *Runner {
	r := &Runner{workspace: w, wake: make(chan struct{}, 1), done: make(chan struct{}), turn: turn{share: share}}
	w.Yield = r.yield
	go func() {
		defer close(r.done)
		r.turn.begin()
		defer r.turn.end()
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

// Do queues a job. Jobs run in order, and a frame follows them at once.
func (r *Runner) Do(work func(*session.Workspace)) { r.queue(job{work: work}) }

func (r *Runner) queue(j job) {
	r.mu.Lock()
	r.jobs = append(r.jobs, j)
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Interrupt ends the long moves of the jobs that have been queued so far.
func (r *Runner) Interrupt() {
	r.interrupt.Store(true)
	r.Do(func(*session.Workspace) { r.interrupt.Store(false) })
}

// Done is closed when the goroutine has ended, through Close or a panic.
func (r *Runner) Done() <-chan struct{} { return r.done }

// Close finishes the queued jobs, cutting long moves short, and ends the goroutine. It returns the panic,
// if one ended it sooner. The workspace is then the caller's again.
func (r *Runner) Close() error {
	r.closing.Store(true)
	r.Interrupt()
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
		if !r.workspace.Running() {
			last, r.activity.Rate = time.Time{}, 0
			r.publish()
			if !r.stale {
				r.idle(nil)
			}
			continue
		}
		if r.turn.rest(runLead, r.wake) {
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
		ticks := sliceChunks * s.TicksPerMillisecond()
		if r.turn.share != nil {
			ticks = sharedSliceChunks * s.TicksPerMillisecond()
		}
		if speed == sim.FlatOut {
			owed = 0
		} else {
			// A model that cannot keep up does not pile up a debt.
			owed = min(owed+speed*now.Sub(last).Seconds(), 1+2*speed*sim.FramePeriod.Seconds())
			ticks = min(ticks, int64(owed))
			owed -= float64(ticks)
		}
		last = now
		r.play(ticks)

		caughtUp := speed != sim.FlatOut && owed < 1+speed*time.Millisecond.Seconds()
		if !time.Now().Before(r.nextFrame) {
			r.publish()
		}
		if caughtUp && r.workspace.Running() {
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

// idle waits for a job or the alarm, and meanwhile makes no claim on the CPU.
func (r *Runner) idle(alarm <-chan time.Time) {
	r.turn.end()
	select {
	case <-alarm:
	case <-r.wake:
	}
	r.turn.begin()
}

// makeWay holds back a job or a long replay that has had more than its share, until it is interrupted.
func (r *Runner) makeWay() {
	for r.turn.rest(jobLead, nil) && !r.interrupt.Load() {
	}
}

func (r *Runner) runJobs() {
	select {
	case <-r.wake:
	default:
	}
	r.mu.Lock()
	jobs := r.jobs
	r.jobs = nil
	r.mu.Unlock()
	if len(jobs) == 0 {
		return
	}
	var lookers []*viewer
	changed, due := false, r.nextFrame
	r.activity.Busy = true
	r.nextFrame = time.Now().Add(sim.FramePeriod)
	for _, j := range jobs {
		r.makeWay()
		j.work(r.workspace)
		if j.only == nil {
			changed = true
		} else if !slices.Contains(lookers, j.only) {
			lookers = append(lookers, j.only)
		}
	}
	r.activity.Busy = false
	if changed {
		r.stale = true
		r.publish()
	} else {
		r.capture(lookers)
		r.nextFrame = due
	}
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
		r.meter.since, r.meter.ticks = time.Now(), 0
	}
}

// yield keeps frames coming during a command's long move, and lets Interrupt end it.
func (r *Runner) yield() error {
	publishing := !r.deadline.IsZero()
	if r.activity.Busy || publishing && r.patience > 0 {
		r.makeWay()
	}
	switch {
	case r.closing.Load() || r.interrupt.Load() && r.activity.Busy:
		return sim.ErrInterrupted
	case publishing && (time.Now().After(r.deadline) || r.patience > 0 && len(r.wake) > 0):
		r.stale = true
		return sim.ErrInterrupted
	case !publishing && r.activity.Busy && !time.Now().Before(r.nextFrame):
		r.stale = true
		r.publish()
	}
	return nil
}

func (r *Runner) publish() {
	if !r.stale {
		return
	}
	r.stale = false
	r.capture(r.viewers)
	r.nextFrame = time.Now().Add(sim.FramePeriod)
	r.patience = min(2*r.patience+sim.FramePeriod, time.Minute)
	if !r.stale {
		r.patience = 0
	}
}

func (r *Runner) capture(viewers []*viewer) {
	r.deadline = time.Now().Add(sim.FramePeriod/2 + r.patience)
	for _, v := range viewers {
		v.capture(r.workspace, r.activity)
	}
	r.deadline = time.Time{}
}
