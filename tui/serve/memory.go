package serve

import (
	"errors"
	"fmt"
	"runtime/metrics"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
)

// The server's memory is divided in eighths. Models have two that are shared equally, and two in common, of which one
// student may borrow half. Snapshots have one, shared equally. The rest is for the screens and the collector.
const (
	ownEighths, commonEighths, borrowedEighths = 2, 2, 1
	snapshotEighths                            = 1
	// spareCopies is how many more of the current model there can be: the ghost's, undo's, and one that is being saved or tried.
	// A model that is too large for the snapshots' share has no ghost, and one snapshot in its place.
	spareCopies = 3
	// runOverhead is what a run takes besides its model and its data: its parameters, signals, views and curves.
	runOverhead = 512 << 10
)

var errMemory = errors.New("the server is short of memory")

// shortOfMemory reports whether what survived the last collection leaves the collector too little room.
func (l Limits) shortOfMemory() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() > l.Memory/4*3
}

func (l Limits) eighths(n float64) float64 { return float64(l.Memory) * n / 8 }

// ownShare is the memory for models that a student has whatever the others do.
func (l Limits) ownShare() float64 { return l.eighths(ownEighths) / float64(l.Clients) }

func (l Limits) workspace(catalog sim.Catalog) *session.Workspace {
	history := min(int64(l.eighths(snapshotEighths))/int64(l.Clients), session.ServedHistory)
	return &session.Workspace{Catalog: catalog, Files: sim.NoFiles{}, History: history, Limits: WorkspaceLimits}
}

// pool is the memory that students borrow for models beyond their own share.
type pool struct {
	Limits
	mu   sync.Mutex
	lent float64
}

// account is one workspace's memory. It belongs to the goroutine that has the workspace.
type account struct {
	pool      *pool
	workspace *session.Workspace
	borrowed  float64
	unpacking bool // its runs have been granted before, so they are counted and never refused
}

func (p *pool) open(w *session.Workspace) *account {
	a := &account{pool: p, workspace: w}
	w.Limits.Budget = a
	return a
}

// need returns the memory of the open runs, if a model of some size were to take a preset's place.
func (a *account) need(preset string, size sim.Footprint) float64 {
	total, largest := runBytes(size), size.Copy
	for _, s := range a.workspace.Sessions() {
		open := s.Setup().Footprint
		largest = max(largest, open.Copy)
		if s.Setup().Preset != preset {
			total += runBytes(open)
		}
	}
	return total + spareCopies*largest
}

// runBytes returns the memory of one run, or 0 for none.
func runBytes(size sim.Footprint) float64 {
	if size == (sim.Footprint{}) {
		return 0
	}
	return size.Model + size.Data + runOverhead
}

// Grant is sim.Budget's.
func (a *account) Grant(preset string, size sim.Footprint) error {
	p := a.pool
	need := a.need(preset, size)
	wanted := max(need-p.ownShare(), 0)
	// Small models may overdraw the pool, so that others' large ones never keep a class from its lesson.
	overdraws := size.Model <= smallModel && !p.shortOfMemory()
	p.mu.Lock()
	defer p.mu.Unlock()
	most := p.eighths(borrowedEighths)
	if !overdraws {
		most = max(min(most, p.eighths(commonEighths)-p.lent+a.borrowed), 0)
	}
	if wanted > max(most, a.borrowed) && !a.unpacking {
		const refusal = "your runs would take %s with their working copies, and your share of the server is %s just now: " +
			"make it smaller, or ask the teacher to raise --memory"
		return fmt.Errorf(refusal, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(p.ownShare()+most)))
	}
	a.borrow(max(wanted, a.borrowed))
	return nil
}

// borrow sets what the account owes. The caller holds the pool's lock.
func (a *account) borrow(bytes float64) {
	a.pool.lent += bytes - a.borrowed
	a.borrowed = bytes
}

func (a *account) settle(need float64) {
	if bytes := max(need-a.pool.ownShare(), 0); bytes != a.borrowed {
		a.pool.mu.Lock()
		defer a.pool.mu.Unlock()
		a.borrow(bytes)
	}
}

// follow gives back, after each change, what the open runs do not need.
func (a *account) follow(r *runner.Runner) {
	runner.NewViewer[struct{}](r).Request(func(_ *session.Workspace, activity runner.Activity) struct{} {
		if !activity.Busy {
			a.settle(a.need("", sim.Footprint{}))
		}
		return struct{}{}
	})
}

func (a *account) close() { a.settle(0) }
