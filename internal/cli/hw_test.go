package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestHardwareStatuses(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "hw", "vectors", "xor", "--samples", "4", "-o", "vec")
	succeed(t, "run", "xor", "--set", "rounding=zero", "-e", "step 16; export trace t.vcd")
	writeFile(t, "ila.csv", "Sample in Buffer,Sample in Window,TRIGGER,u[7:0]\n0,0,1,3f\n")
	for line, want := range map[string]struct {
		status int
		says   string
	}{
		"compare xor vec/expected.csv --map vec/map.toml":      {0, "MATCH"},
		"compare xor t.vcd --set rounding=zero --vcd both.vcd": {0, "rounding=zero"},
		"compare xor t.vcd": {1, "--set rounding=zero"},
		"compare xor t.vcd --set rounding=zero --samples 3":           {3, "24 were expected"},
		"compare xor t.vcd --set rounding=zero --samples 3 --partial": {0, "MATCH"},
		"compare xor missing.vcd":                                     {2, "check the path"},
		"compare xor t.vcd --open":                                    {2, "needs a terminal"},
		"compare haar t.vcd":                                          {2, "only SAMACT"},
		"vectors xor -o vec":                                          {2, "--force"},
		"vectors xor -o big --samples 999999999":                      {2, "give 1 to"},
		"signals vec/expected.csv":                                    {2, "needs no map"},
		"signals t.vcd":                                               {0, `"l1.U"     = { path = "samact.l1.n{j}.U" }`},
		"compare xor ila.csv":                                         {2, "write_hw_ila_data -vcd_file"},
		"comprae":                                                     {2, "compare"},
	} {
		status, out, errOut := synaptick(strings.Fields("hw " + line)...)
		if status != want.status || !strings.Contains(out+errOut, want.says) {
			t.Errorf("%s: status %d:\n%s%s", line, status, out, errOut)
		}
	}

	var report struct {
		Verdict, Signal    string
		Tick, Declarations int
		Causes             []struct{ Name string }
	}
	_, out, _ := synaptick("hw", "compare", "xor", "t.vcd", "--json")
	for _, object := range []string{out, succeed(t, "hw", "signals", "t.vcd", "--json")} {
		if err := json.Unmarshal([]byte(object), &report); err != nil {
			t.Fatal(err)
		}
	}
	if report.Verdict != "diverged" || report.Tick == 0 || !strings.HasPrefix(report.Signal, "l1.U[") ||
		report.Causes[0].Name != "rounding=zero" ||
		report.Declarations != strings.Count(readFile(t, "t.vcd"), "$var ") {
		t.Errorf("%+v", report)
	}
}

func TestVectorsGiveTheWholeCommandToCompareWith(t *testing.T) {
	t.Chdir(t.TempDir())
	out := succeed(t, "hw", "vectors", "xor", "--set", "grad=step(0,3,0)", "--set", "eta=5", "--seed", "2",
		"--samples", "1", "-o", "my vec")
	const want = "hw compare xor --seed 2 --set 'grad=step(0,3,0)' --set eta=5 'my vec/dump.vcd' --map 'my vec/map.toml'"
	if !strings.Contains(out, want) {
		t.Error(out)
	}
}

// Each command's work would fail in its own way, so the message shows which came first.
func TestHardwareChecksItsDestinationBeforeTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "run", "xor", "-e", "step 1; export trace t.vcd")
	for line, want := range map[string]string{
		"vectors xor -e nonsense -o t.vcd/vec":        "cannot write",
		"compare xor missing.vcd --vcd t.vcd/out.vcd": "cannot write",
		"compare xor missing.vcd --vcd t.vcd":         "--force",
		"compare xor missing.vcd --vcd t.dump":        "t.gtkw",
		"signals missing.vcd -o t.vcd/map.toml":       "cannot write",
	} {
		status, _, errOut := synaptick(strings.Fields("hw " + line)...)
		if status != 2 || !strings.Contains(errOut, want) {
			t.Errorf("%s: status %d: %s", line, status, errOut)
		}
	}
}
