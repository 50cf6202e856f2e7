package runner

import (
	"sync/atomic"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// How far a runner may be ahead of its share before it rests. Keys get more, so that they are answered during a rest.
const (
	runLead      = sim.FramePeriod
	leastJobLead = time.Second
	jobBurst     = 80 * time.Millisecond // of work
	// longestLead is where a debt is written off, so that one slow command does not leave its user waiting for minutes.
	longestLead = 8 * time.Second
)

// Share divides some cores equally among the runners that want them. A runner rests in proportion to its own work
// and never waits for another, so one that is stuck in a long tick or is building a model holds nobody up.
type Share struct {
	Cores   float64
	wanting atomic.Int32 // runners that are at work, or resting with work to do
	running atomic.Int32 // runners whose runs are going
}

// Start is the package's Start, for a runner that keeps to its share.
func (s *Share) Start(w *session.Workspace) *Runner { return start(w, s) }

// turn is one runner's account with a Share. With none, it never rests.
type turn struct {
	share   *Share
	since   time.Time // the work before this has been charged
	earned  time.Time // when its share will have paid for that work
	running bool
}

func (t *turn) setRunning(running bool) {
	switch {
	case t.share == nil || running == t.running:
	case running:
		t.share.running.Add(1)
	default:
		t.share.running.Add(-1)
	}
	t.running = running
}

// crowd returns the runners that want each core.
func (s *Share) crowd() float64 { return float64(s.wanting.Load()) / s.Cores }

// jobLead is how far ahead a key's work may be. In a crowd, even a little work is far ahead.
func (t *turn) jobLead() time.Duration {
	if t.share == nil {
		return 0
	}
	return min(max(leastJobLead, time.Duration(t.share.crowd()*float64(jobBurst))), longestLead*3/4)
}

func (t *turn) begin() {
	if t.share != nil {
		t.share.wanting.Add(1)
		t.since = time.Now()
	}
}

func (t *turn) end() {
	if t.share != nil {
		t.charge()
		t.share.wanting.Add(-1)
	}
}

func (t *turn) charge() {
	if t.earned.Before(t.since) {
		t.earned = t.since
	}
	now := time.Now()
	lead := t.earned.Sub(now) + time.Duration(float64(now.Sub(t.since))*t.share.crowd())
	t.earned = now.Add(min(lead, longestLead))
	t.since = now
}

// rest sleeps for up to a frame if the runner is more than lead ahead of its share, and reports whether it was.
func (t *turn) rest(lead time.Duration, wake <-chan struct{}) bool {
	if !t.isAhead(lead) {
		return false
	}
	select {
	case <-time.After(min(t.earned.Sub(t.since)-lead, sim.FramePeriod)):
	case <-wake:
	}
	t.since = time.Now()
	return true
}

// isAhead reports whether the runner has had more than lead beyond its share.
func (t *turn) isAhead(lead time.Duration) bool {
	if t.share == nil {
		return false
	}
	t.charge()
	return t.earned.Sub(t.since) > lead
}
