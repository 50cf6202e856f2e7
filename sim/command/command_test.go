package command_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

func workedExample(t testing.TB) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, Exporter: export.Exporter{}, History: session.ServedHistory}
	w.Limits.MaxBytes = 8 << 20
	if err := w.Load(sim.Request{Name: "samact/worked-example"}); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestDialogue(t *testing.T) {
	w := workedExample(t)
	for _, turn := range [][2]string{
		{"step 2 ticks", "tick 2 "},
		{":level smaller; step 3", "tick 2+3 "},
		{"goto 4+2; print l1.U[1]*256", "167"},
		{"why l1.U[1]", "= 167"},
		{"break l2.X[0] == 1; continue; print tick", "4"},
		{"c; rev continue", "hit 1, break l2.X[0] == 1, at tick 4+6"},
		{"rev c", "at the start"},
		{"delete 1; watch l1.W[1, 0]; c; pause", "tick 0+14"},
		{"set l1.W[1, 0] = 0x0100", "= 1"},
		{"set l1.W[1,0] += −0.5", "= 0.5"},
		{"undo; undo; print l1.W[1,0]*256", "68"},
		{"set η=5", "eta = 2^-5"},
		{"nudge eta up; print eta", "4"},
		{"set ticks 16", "from the next restart"},
		{"restart; delete; continue; print tick", "16"},
		{"restore; goto 99; checksum", "c27b793c"},
		{"continue", "raise epochs"},
		{"set epochs 2; continue; print tick", "16"},
		{"back 2 samples; set iota 5", "the future that this replaces is pinned"},
		{"continue; print tick", "8"},
		{"undo; goto end; print tick", "16"},
		{`pin "a; b # c"; unpin`, "pins left: 0"},
		{"speed 3; speed slower; speed slower; speed slower; speed slower", "0.5 ticks/s"},
		{"load xor; step 1 sample; load worked-example; print tick", "16"},
		{"help goto", "TICK"},
	} {
		replies, err := command.Exec(w, turn[0])
		if err != nil || !strings.Contains(replies[len(replies)-1], turn[1]) {
			t.Fatalf("%s: got %q, %v; want %q", turn[0], replies, err, turn[1])
		}
	}
}

func TestOnlyAScriptWaitsForItsLastContinue(t *testing.T) {
	w := workedExample(t)
	if _, err := command.Exec(w, "continue"); err != nil || !w.Running() || w.Session().Now().At.Tick != 0 {
		t.Fatal("the prompt waited", err)
	}
	script, err := command.Parse("", "continue")
	if err == nil {
		_, err = script.Run(w)
	}
	if err != nil || w.Running() || w.Session().Now().At.Tick != 8 {
		t.Fatal("the script did not wait", err)
	}
}

func TestWithoutFilesNothingReachesTheDisk(t *testing.T) {
	for _, line := range []string{
		"save x", "open x", "export loss x.csv", "import l1.W x.csv", "load x.toml", "load classify --data x.csv", "load iris --test x.csv",
	} {
		if _, err := command.Exec(workedExample(t), line); !errors.Is(err, sim.ErrNoFiles) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestComplete(t *testing.T) {
	w := workedExample(t)
	for line, want := range map[string]string{
		"resta": "restart", "step 3 ep": "step 3 epoch", "set rounding h": "set rounding half-up", "s; break ov": "s; break overflow",
		"break t > 1 && l1.th": "break t > 1 && l1.theta", "load samact/x": "load samact/xor", "export res": "export results",
	} {
		if got := command.Complete(w, line); !slices.Contains(got, want) {
			t.Errorf("%q completes to %q, without %q", line, got, want)
		}
	}
}

func FuzzExec(f *testing.F) {
	for _, seed := range []string{
		"step 3; back 2 phase", "set l1.W[0,:] +=1", `pin "x`, "goto 3+99", "print l1.W[", "step '' ''", "load --seed", "why tick", "b ;;#",
		"feed [0,1] 0x1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		w, chunks := workedExample(t), 0
		w.Yield = func() error {
			chunks++
			if chunks > 20 {
				return sim.ErrInterrupted
			}
			return nil
		}
		command.Complete(w, line)
		script, err := command.Parse("", line)
		if err != nil {
			return
		}
		if replies, err := script.Run(w); err == nil && len(replies) != len(script) {
			t.Fatalf("%d replies to %d commands", len(replies), len(script))
		}
	})
}
