package session

import (
	"bytes"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

func TestOnlyTheFirstStepBackOfAnOpenedRunReplaysIt(t *testing.T) {
	snapshotAlways(t)
	const ticks = 20_000
	source := toyWorkspace(t, 0, sim.Setting{Name: "length", Value: "20000"}).Session()
	check(t, source.Goto(sim.End))
	var saved bytes.Buffer
	check(t, source.Save(&saved))
	for name, budget := range map[string]int64{"room for none": 100, "room for one": 5000, "room for many": AppHistory} {
		for _, late := range []bool{false, true} {
			w := &Workspace{Catalog: toy.Catalog{}, Files: emptyDisk{}, History: budget, LateHistory: late}
			check(t, w.Reopen(sim.File{Name: "saved", Bytes: saved.Bytes()}, nil))
			s := w.Session()
			check(t, s.Back(1, 1))
			base := s.history.latest(notAfter(s.Now()))
			if base == nil || base.model.Position().Tick < ticks/4 {
				t.Errorf("with %s, late %v, the next step back would replay most of the run", name, late)
			}
		}
	}
}

func TestLateHistoryTakesNoSnapshotGoingForward(t *testing.T) {
	snapshotAlways(t)
	w := toyWorkspace(t, AppHistory)
	w.LateHistory = true
	check(t, w.Load(sim.Request{Name: "toy/b"}))
	check(t, w.Session().Goto(sim.End))
	if n := len(w.Session().history.snapshots); n > 0 {
		t.Fatalf("it took %d", n)
	}
}
