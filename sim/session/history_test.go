package session

import (
	"bytes"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/internal/toy"
)

func TestOnlyTheFirstStepBackOfAnOpenedRunReplaysIt(t *testing.T) {
	snapshotAlways(t)
	source := toyWorkspace(t, 0, sim.Setting{Name: "length", Value: "300000"}).Session()
	check(t, source.Goto(sim.End))
	var saved bytes.Buffer
	check(t, source.Save(&saved))
	for name, budget := range map[string]int64{"room for none": 100, "room for one": 5000, "room for many": AppHistory} {
		for _, late := range []bool{false, true} {
			w := &Workspace{Catalog: toy.Catalog{}, Files: emptyDisk{}, History: budget, LateHistory: late}
			check(t, w.Reopen(sim.File{Name: "saved", Bytes: saved.Bytes()}))
			s := w.Session()
			for step := range 3 {
				check(t, s.Back(1, 1))
				base := s.history.latest(notAfter(s.momentAt(s.Now().At.Moved(-1, toy.Substeps))))
				if base == nil || base.model.Position().Tick == 0 {
					t.Errorf("with %s, late %v, step %d back would replay the whole run", name, late, step+2)
				}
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
