package presets_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

func TestWhyGoesThroughManyEditsOnce(t *testing.T) {
	allocated := func(edits int) float64 {
		w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}}
		if err := w.Load(sim.Request{Name: "samact/xor"}); err != nil {
			t.Fatal(err)
		}
		script := "step 1; set l1.W[0,0] 0.25" + strings.Repeat("; set l1.W[1,0] +=0.001", edits)
		if _, err := command.Exec(w, script); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		why, err := w.Session().Why(sim.Element("l1.W", 0, 0), w.Session().Now())
		runtime.ReadMemStats(&after)
		if err != nil || !strings.Contains(fmt.Sprint(why), "written by the edit: set l1.W[0,0] 0.25") {
			t.Fatalf("%v: %v", why, err)
		}
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	if growth := allocated(400) / allocated(40); growth > 12 {
		t.Errorf("ten times the edits took %.0f times the memory", growth)
	}
}
