package runner

import (
	"sync"
	"sync/atomic"

	"github.com/synaptick/synaptick/sim/session"
)

// Change is work that may alter the workspace. Changes run one at a time, in the order in which they were queued.
type Change = func(*session.Workspace)

// Input is the part of a job that only looks, and so need not wait for a long change to end.
// It returns the change that it calls for, or nil. That keeps the input's place in the queue.
type Input = func(*session.Workspace, Activity) Change

// job is a piece of queued work: an input, then its change.
type job struct {
	number int64 // counted from 1, in the order of arrival
	input  Input
	change Change
	viewer *viewer // whose input it is
}

// queue carries jobs and interrupts from any goroutine to the runner's.
type queue struct {
	wake chan struct{} // holds a token while there is news

	mu      sync.Mutex
	jobs    []job
	counted int64
	// lastInterrupted is the number of the last job that an interrupt covers. It only grows, so none can undo another.
	lastInterrupted atomic.Int64
}

func (q *queue) add(j job) {
	q.mu.Lock()
	q.counted++
	j.number = q.counted
	q.jobs = append(q.jobs, j)
	q.mu.Unlock()
	q.signal()
}

func (q *queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *queue) hasNews() bool { return len(q.wake) > 0 }

// take returns the jobs that have arrived since it was last called.
func (q *queue) take() []job {
	select {
	case <-q.wake:
	default:
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.jobs
	q.jobs = nil
	return jobs
}

// interrupt covers every job that has been added so far.
func (q *queue) interrupt() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lastInterrupted.Store(q.counted)
}

func (q *queue) isInterrupted(number int64) bool { return number <= q.lastInterrupted.Load() }
