package session

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/synaptick/synaptick/sim"
)

const (
	maxSnapshots = 256
	// Snapshots take one part in cloneShare of the time, or in leastCloneShare where a step back would miss its frame.
	// A hurried run always keeps to the first.
	cloneShare, leastCloneShare = 40, 14
	bytesPerNanosecond          = 4 // roughly how fast a model is cloned
)

// snapshotInterval is the least stepping between snapshots. Tests shorten it.
var snapshotInterval = 4 * time.Millisecond

// history holds snapshots to replay from. When they are taken depends on the clock, but what they hold does not.
type history struct {
	budget    int64     // bytes
	size      int64     // of one snapshot
	snapshots []*player // in order of time
	cloneTime time.Duration
	dormant   bool // the budget is not spent until the run first goes back
	needed    bool // one snapshot is kept whatever the budget, since a replay from the start would be too slow
}

// emptied returns a history with the same budget, and no snapshots.
func (h *history) emptied() history { return history{budget: h.budget, dormant: h.dormant} }

// wake notes that the user has gone back, and so is likely to again.
func (h *history) wake() {
	h.dormant = false
	h.needed = true
}

// latest returns the last snapshot that suits, or nil. Those that suit must come first.
func (h *history) latest(suits func(*player) bool) *player {
	if n := h.count(suits); n > 0 {
		return h.snapshots[n-1]
	}
	return nil
}

func (h *history) count(suits func(*player) bool) int {
	return sort.Search(len(h.snapshots), func(i int) bool { return !suits(h.snapshots[i]) })
}

// notAfter suits the snapshots from which a moment can be reached.
func notAfter(m Moment) func(*player) bool {
	return func(p *player) bool { return !m.At.Before(p.model.Position()) && p.applied <= m.Edits }
}

// forgetAfter drops the snapshots of a future that no longer holds.
func (h *history) forgetAfter(m Moment) {
	h.snapshots = slices.Delete(h.snapshots, h.count(notAfter(m)), len(h.snapshots))
}

// snapshotSize allows for the padding, scratch and derived arrays that a model holds besides its state.
func snapshotSize(m sim.Model) int64 { return 2*sim.StateSize(m) + 4096 }

// room returns how many snapshots fit.
func (h *history) room(m sim.Model) int {
	if h.dormant {
		return 0
	}
	if h.size == 0 && h.budget > 0 {
		h.size = snapshotSize(m)
	}
	return int(min(h.budget/max(h.size, 1), maxSnapshots))
}

func (h *history) interval(hurried bool) time.Duration {
	if hurried {
		return max(snapshotInterval, cloneShare*h.cloneTime)
	}
	return max(snapshotInterval, min(cloneShare*h.cloneTime, sim.FramePeriod*2/3), leastCloneShare*h.cloneTime)
}

// worked notes that a player has stepped for a while.
func (h *history) worked(p *player, elapsed time.Duration) {
	if base := h.latest(notAfter(p.moment())); base != nil && base.model.Position() != p.base {
		p.base = base.model.Position()
		p.since = 0
	}
	p.since += elapsed
}

func (h *history) keepIfDue(p *player, hurried bool) {
	if p.since >= h.interval(hurried) {
		h.keep(p)
	}
}

// keep takes a snapshot, if there is room for any and none is of this moment.
func (h *history) keep(p *player) {
	room := h.room(p.model)
	if h.needed {
		room = max(room, 1)
	}
	if last := h.latest(notAfter(p.moment())); room == 0 || last != nil && last.moment() == p.moment() {
		return
	}
	start := time.Now()
	snapshot := p.clone()
	// A collection or a busy machine can make one clone look slow, so the estimate rises gradually, from what its size makes likely.
	h.cloneTime = min(time.Since(start), 2*h.cloneTime+snapshotInterval/4+time.Duration(h.size/bytesPerNanosecond))
	h.snapshots = slices.Insert(h.snapshots, h.count(notAfter(p.moment())), snapshot)
	p.since = 0
	for len(h.snapshots) > room {
		i := h.leastUseful(snapshot)
		h.snapshots = slices.Delete(h.snapshots, i, i+1)
	}
}

// leastUseful picks the snapshot whose loss leaves the smallest gap for its distance from now,
// so snapshots are dense near the present and no gap is more than a few percent of the run.
// The present one stays.
func (h *history) leastUseful(present *player) int {
	now := present.model.Position().Tick
	tick := func(i int) float64 { return float64(h.snapshots[i].model.Position().Tick) }
	last := len(h.snapshots) - 1
	best, least := 0, math.Inf(1)
	if h.snapshots[0] == present {
		best = last
	}
	for i := 1; i < last; i++ {
		loss := (tick(i+1) - tick(i-1)) / (math.Abs(float64(now)-tick(i)) + tick(last)/64 + 1)
		if loss < least && h.snapshots[i] != present {
			best, least = i, loss
		}
	}
	return best
}
