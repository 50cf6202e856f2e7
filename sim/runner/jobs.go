package runner

import (
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
)

// batch is the jobs that are being worked through, between two stretches of the run.
type batch struct {
	waiting  []job
	current  int64 // the number of the job at work
	changing bool  // that job is past its input
	long     bool  // the viewers have been told that the runner is busy
}

// runJobs works through the queue, and then makes frames: for everyone after a change, or else for those who looked.
func (r *Runner) runJobs() {
	r.batch = batch{waiting: r.queue.take()}
	if len(r.batch.waiting) == 0 {
		return
	}
	var lookers []*viewer
	changed := false
	due := r.nextFrame
	r.activity.Busy = true
	r.nextFrame = time.Now().Add(sim.FramePeriod)
	for len(r.batch.waiting) > 0 {
		j := r.batch.waiting[0]
		r.batch.waiting = r.batch.waiting[1:]
		if r.runJob(j) {
			changed = true
		} else {
			lookers = withViewer(lookers, j.viewer)
		}
	}
	r.activity.Busy = false
	r.followGhost(ghostAfterKey)
	if changed || r.batch.long {
		r.stale = true
		r.publish()
	} else {
		r.capture(lookers)
		r.nextFrame = due
	}
}

func withViewer(viewers []*viewer, v *viewer) []*viewer {
	if slices.Contains(viewers, v) {
		return viewers
	}
	return append(viewers, v)
}

// runJob does what remains of a job, and reports whether that included a change.
func (r *Runner) runJob(j job) (changed bool) {
	r.batch.current = j.number
	r.batch.changing = false
	r.makeWay()
	if j.input != nil {
		j.change = j.input(r.workspace, Activity{Rate: r.activity.Rate})
	}
	if j.change == nil {
		return false
	}
	r.batch.changing = true
	j.change(r.workspace)
	if r.isInterrupted() && r.workspace.Running() {
		r.workspace.Pause() // a run that it set going is part of what was interrupted
	}
	return true
}

func (r *Runner) isInterrupted() bool {
	return r.closing.Load() || r.activity.Busy && r.queue.isInterrupted(r.batch.current)
}

// yield is the workspace's breathing point. It ends an interrupted job and a frame's overdue replay,
// and keeps inputs and frames going during a long change.
func (r *Runner) yield() error {
	looking := r.isLooking()
	if r.activity.Busy || looking && r.extraTime > 0 {
		r.makeWay()
	}
	switch {
	case r.isInterrupted():
		return sim.ErrInterrupted
	case looking && (time.Now().After(r.deadline) || r.extraTime > 0 && r.queue.hasNews()):
		r.stale = true
		return sim.ErrInterrupted
	case looking || !r.activity.Busy:
	case !time.Now().Before(r.nextFrame):
		r.showBusy()
	case r.batch.long && r.queue.hasNews():
		r.capture(r.takeInputsEarly())
	}
	return nil
}

// showBusy makes a frame for everyone in the middle of a job.
func (r *Runner) showBusy() {
	r.batch.long = true
	r.takeInputsEarly()
	r.stale = true
	r.publish()
}

// takeInputsEarly runs the waiting inputs in the middle of a change, and returns their viewers. Their changes go on waiting.
func (r *Runner) takeInputsEarly() (lookers []*viewer) {
	if !r.batch.changing {
		return nil // one input never starts inside another
	}
	r.batch.waiting = append(r.batch.waiting, r.queue.take()...)
	for i := range r.batch.waiting {
		j := &r.batch.waiting[i]
		if j.input == nil {
			continue
		}
		r.look(func() { j.change = j.input(r.workspace, r.activity) })
		j.input = nil
		lookers = withViewer(lookers, j.viewer)
	}
	r.batch.waiting = slices.DeleteFunc(r.batch.waiting, func(j job) bool { return j.change == nil })
	return lookers
}

// makeWay holds back a job or a long replay that has had more than its share, until it is interrupted.
// Inputs are answered meanwhile.
func (r *Runner) makeWay() {
	for r.turn.rest(r.turn.jobLead(), nil) && !r.isInterrupted() {
		if r.activity.Busy && !r.isLooking() && r.queue.hasNews() && r.batch.changing {
			r.showBusy()
		}
	}
}
