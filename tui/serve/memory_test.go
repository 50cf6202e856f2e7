package serve

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// hoard fills a workspace with the largest networks that it is granted, with a ghost and an undo.
func hoard(t *testing.T, p *pool) (w *session.Workspace, a *account) {
	w = p.workspace(presets.Catalog{})
	a = p.open(w)
	for _, preset := range []string{"samact/xor", "samact/iris", "samact/sine"} {
		for width := 1300; width > 100; width = width * 3 / 4 {
			if _, err := command.Exec(w, fmt.Sprintf("load %s --set hidden=%d,%[2]d", preset, width)); err == nil {
				break
			}
		}
		if w.Session() != nil {
			command.Exec(w, "restart; step; set eta 5; step")
			w.FollowGhost(func() bool { return false })
			a.settle(a.need("", sim.Footprint{}))
		}
	}
	return w, a
}

func TestNoStudentTakesMoreThanAShare(t *testing.T) {
	p := &pool{Limits: Limits{Clients: 25, Memory: 256 << 20}}
	first, account := hoard(t, p)
	held := liveBytes()
	*first = session.Workspace{}
	held -= liveBytes()
	t.Logf("one student holds %.0f MiB", held/(1<<20))
	if held > p.ownShare()+p.eighths(borrowedEighths) || held < p.ownShare() {
		t.Errorf("that is not their share")
	}
	_, second := hoard(t, p)
	late := p.workspace(presets.Catalog{})
	p.open(late)
	const large = "load samact/xor --set hidden=900,900"
	if _, err := command.Exec(late, large); err == nil || !strings.Contains(err.Error(), "your share of the server") {
		t.Errorf("with the pool lent out, a large model gave %v", err)
	}
	for _, l := range presets.Lessons()[:sized(3, len(presets.Lessons()))] {
		if err := new(lesson.Progress).Open(late, l); err != nil {
			t.Errorf("others have kept a student from a lesson: %v", err)
		}
	}
	account.close()
	second.close()
	if _, err := command.Exec(late, large); err != nil {
		t.Errorf("after the first had gone: %v", err)
	}
}

func TestPresetsThatWereOnlyBrowsedTakeNoShare(t *testing.T) {
	p := &pool{Limits: DefaultLimits}
	w := p.workspace(presets.Catalog{})
	p.open(w)
	if _, err := command.Exec(w, "load sine; load xor; step; load iris; load necker"); err != nil || len(w.Sessions()) != 2 {
		t.Errorf("browsing left %d runs, and %v", len(w.Sessions()), err)
	}
}

// uncharged returns how much more memory a preset's run holds than its account knows of.
func uncharged(t *testing.T, preset string) float64 {
	p := &pool{Limits: DefaultLimits}
	w := p.workspace(presets.Catalog{})
	a := p.open(w)
	if _, err := command.Exec(w, "load "+preset+"; step 20"); err != nil {
		t.Fatalf("%s: %v", preset, err)
	}
	if strings.HasPrefix(preset, "dynsyn/") { // most of a network's memory is for its score, and the ghost has one too
		if _, err := command.Exec(w, "back 10; nudge theta up; step; effect"); err != nil {
			t.Fatalf("%s: %v", preset, err)
		}
		w.FollowGhost(func() bool { return false })
	}
	charged := a.need("", sim.Footprint{}) + float64(w.Session().HistoryBytes())
	held := liveBytes()
	*w = session.Workspace{}
	return held - liveBytes() - charged
}

func TestTwentyOneStudentsCanHaveANetworkOfSynapses(t *testing.T) {
	p := &pool{Limits: DefaultLimits}
	w := p.workspace(presets.Catalog{})
	a := p.open(w)
	if _, err := command.Exec(w, "load dynsyn/quadratic"); err != nil {
		t.Fatal(err)
	}
	if students := p.eighths(commonEighths) / a.borrowed; students < 21 {
		t.Errorf("the common memory has room for %.1f", students)
	}
}

func TestEveryPresetFitsAShareAndHoldsNoMoreThanItIsCharged(t *testing.T) {
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData {
			continue
		}
		excess := uncharged(t, entry.Name)
		for try := 0; excess > 0 && try < 3; try++ { // an earlier test's class may have been freed meanwhile
			excess = uncharged(t, entry.Name)
		}
		if excess > 0 {
			t.Errorf("%s holds %.0f KiB more than it is charged", entry.Name, excess/1024)
		}
	}
}
