package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/sim"
)

func synaptick(args ...string) (status int, out, errOut string) {
	var stdout, stderr bytes.Buffer
	status = Main(args, strings.NewReader(""), &stdout, &stderr)
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, out, errOut := synaptick(args...)
	if status != 0 || errOut != "" {
		t.Fatalf("%q: status %d: %s", args, status, errOut)
	}
	return out
}

func runJSON(t *testing.T, args ...string) (result export.Result) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, append([]string{"run", "--json"}, args...)...)), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// writeRows writes a table whose class is the side of the line x = y on which a row lies.
func writeRows(t *testing.T, name, above string) {
	rows := "x,y,side\n"
	for i := range 120 {
		x := i * 37 % 101
		y := i * 53 % 97
		side := above
		if y < x {
			side = "below"
		}
		rows += fmt.Sprintf("%d,%d,%s\n", x, y, side)
	}
	writeFile(t, name, rows)
}

func TestRunGivesOneJSONObject(t *testing.T) {
	r := runJSON(t, "samact/digits")
	if r.Preset != "samact/digits" || r.Ticks != 460160 || r.Status != "finished" ||
		r.Checksum != "bc52610a" || *r.Metrics["test_accuracy"] != 350.0/359 {
		t.Fatalf("%+v", r)
	}
	r = runJSON(t, "worked-example", "-e", "step 3; print l1.W; print --hex l1.theta[1] # a comment", "-e", "back 1 phase")
	printed := []string{"-0.15625 -0.6640625\n0.4609375 -0.328125", "0x006c"}
	if r.Status != "paused" || !slices.Equal(r.Replies[1:3], printed) || len(r.Replies) != 4 {
		t.Fatalf("%+v", r)
	}
}

func TestListAndShow(t *testing.T) {
	t.Chdir(t.TempDir())
	var entries []sim.Entry
	if err := json.Unmarshal([]byte(succeed(t, "list", "--json")), &entries); err != nil || entries[0].Name != "samact/digits" {
		t.Fatal(entries, err)
	}
	for _, entry := range entries {
		if entry.NeedsData {
			continue
		}
		writeFile(t, "copy.toml", succeed(t, "show", entry.Name))
		if own, copied := runJSON(t, entry.Name, "-e", "step 3"), runJSON(t, "copy.toml", "-e", "step 3"); own.Checksum != copied.Checksum {
			t.Errorf("a copy of %s runs differently", entry.Name)
		}
	}
	if _, got, _ := synaptick("__complete", "run", "xor", "--set", "rounding="); !strings.Contains(got, "rounding=half-up") {
		t.Errorf("the completions are %q", got)
	}
}

func TestBadInputNamesCauseAndRemedy(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "value.toml", "model = \"samact\"\ndata = \"iris.csv\"\n\n[params]\nepochs = nan\n")
	writeFile(t, "key.toml", "model = \"samact\"\ndescripton = \"x\"\n")
	writeFile(t, "syntax.toml", "model = samact\n")
	writeFile(t, "type.toml", "model\u00a0= 'samact'\rseed = '3'\r")
	writeFile(t, "typo.txt", "step\n\nstpe 3\n")
	writeFile(t, "rows.csv", "a,b\n1,2\n")
	for line, want := range map[string]string{
		"run digts":                        `unknown preset "digts"; did you mean digits`,
		"run xor --set eta=0.01":           "eta=7",
		"run xor --set etta=3":             "did you mean eta",
		"run xor --set eta":                "NAME=VALUE",
		"run xor --sed 3":                  "did you mean --se",
		"run xor --seed x":                 "give a whole number",
		"run xor extra":                    "too many",
		"run":                              "synaptick list",
		"samact/xor extra":                 "too many",
		"classify --data a.csv rows.csv":   "give the folder",
		"run xor --test a.csv rows.csv":    "give the folder",
		"runn xor --data rows":             "did you mean run",
		"runn xor":                         "did you mean run",
		"run classify":                     "give --data",
		"run classify --data none.csv":     "cannot read none.csv: no such file",
		"run value.toml":                   "value.toml:5: epochs = nan: give a whole number",
		"run key.toml":                     `key.toml:2: unknown key "descripton"; did you mean description`,
		"run type.toml":                    "type.toml:2:8: this takes a whole number, not a TOML string",
		"run syntax.toml":                  "syntax.toml:1:9:",
		"run xor --script typo.txt":        `typo.txt:3: unknown command "stpe"; did you mean step`,
		"run rows.csv":                     "a table goes after --data",
		"run xor -e goto":                  "write goto TICK",
		"run xor --set hidden=99999999":    "hidden",
		"sweep xor --vary eta=7,x":         "eta = x",
		"sweep run.synaptick":              "DIR/preset.toml",
		"sweep xor --seeds 5-1":            "such as 1-5",
		"sweep xor --shard 0/4":            "I from 1 to N",
		"sweep xor --seeds 1-999999999999": "limit",
		"sweep xor --rank los":             "did you mean loss",
		"":                                 "synaptick run",
	} {
		status, _, errOut := synaptick(strings.Fields(line)...)
		if status != statusBadInput || strings.Count(errOut, "\n") != 1 || !strings.Contains(errOut, want) {
			t.Errorf("%s: status %d, %q; want %q", line, status, errOut, want)
		}
	}
}

func TestFailedExpectGivesStatusOne(t *testing.T) {
	status, out, errOut := synaptick("run", "xor", "--json", "-e", "step 5; expect tick == 5; expect tick > 9; step")
	if status != statusFailed || !strings.Contains(errOut, "tick is 5") || !strings.Contains(out, `"ticks":5,`) {
		t.Fatalf("status %d, %q, %q", status, out, errOut)
	}
}

func TestResultsRepeatTheRunInThreeWays(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "my rows.csv", "above")
	writeFile(t, "theta.csv", "0.25;0.75\n")
	first := runJSON(t, "classify", "--data", "my rows.csv", "--seed", "4", "--set", "epochs=3", "--out", "out",
		"-e", "step 1 epoch; step 3 phase; set eta 6; nudge theta up; import l2.theta theta.csv; continue; export script again.txt")
	if err := os.Rename("out", "moved"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"run.synaptick", "preset.toml", "metrics.json", "loss.svg", "predictions.csv"} {
		if readFile(t, filepath.Join("moved", name)) == "" {
			t.Errorf("%s is empty", name)
		}
	}
	for _, args := range [][]string{{"--script", "again.txt"}, {"moved/preset.toml"}, {"moved/run.synaptick", "-e", "goto start; continue"}} {
		if again := runJSON(t, args...); again.Checksum != first.Checksum || again.Ticks != first.Ticks {
			t.Errorf("%q gives %s, not %s", args, again.Checksum, first.Checksum)
		}
	}

	writeFile(t, "new.csv", "y,x\n90,5\n5,90\n")
	succeed(t, "run", "moved/run.synaptick", "--test", "new.csv", "-e", "export predictions p.csv")
	if lines := strings.Split(readFile(t, "p.csv"), "\n"); !strings.Contains(lines[1], "above") || !strings.Contains(lines[2], "below") {
		t.Errorf("the predictions are %q", lines)
	}
}

func TestNothingIsOverwrittenUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "predictions.csv", "mine")
	for _, args := range [][]string{{"-e", "save predictions.csv"}, {"-e", "export loss predictions.csv"}, {"--out", "."}} {
		status, _, errOut := synaptick(append([]string{"run", "xor"}, args...)...)
		if status != statusBadInput || !strings.Contains(errOut, "--force") {
			t.Errorf("%q: status %d, %q", args, status, errOut)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 || readFile(t, "predictions.csv") != "mine" {
		t.Fatalf("the folder holds %v", entries)
	}
	succeed(t, "run", "xor", "-e", "step 2 sample; export loss predictions.csv --force")
	if !strings.HasPrefix(readFile(t, "predictions.csv"), "tick,samples,loss\n8,1,") {
		t.Fatal(readFile(t, "predictions.csv"))
	}
}

func TestExportsReadBack(t *testing.T) {
	t.Chdir(t.TempDir())
	trained := runJSON(t, "digits", "--set", "epochs=4", "-e", `continue; pin; export loss loss.png; export l1.W w.png; export loss loss.csv
		export l1.W 1.npy; export l2.W 2.csv; export l1.theta 1.csv; export l2.theta 2.npy; export l2.X x.csv --ticks 32`)
	read := runJSON(t, "digits", "-e", "import l1.W 1.npy; import l2.W 2.csv; import l1.theta 1.csv; import l2.theta 2.npy")
	if read.Checksum != trained.Checksum {
		t.Error("the weights changed on their way through the files")
	}
	if rows := strings.Count(readFile(t, "loss.csv"), "\n"); rows != 1+4*1438 {
		t.Errorf("the curve has %d rows, not one for each sample", rows)
	}
	if spikes := readFile(t, "x.csv"); strings.Count(spikes, "\n") != 10 || strings.Count(spikes, ",") != 10*31 {
		t.Errorf("the spikes are not (neuron, tick):\n%s", spikes)
	}
	for _, name := range []string{"loss.png", "w.png"} {
		if _, err := png.Decode(strings.NewReader(readFile(t, name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, _, errOut := synaptick("run", "digits", "-e", "import l1.W 2.csv")
	if !strings.Contains(errOut, "10 x 32 values, but l1.W is 32 x 64") {
		t.Error(errOut)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "rows.csv", "=cmd|\x1b[2J")
	out := succeed(t, "run", "classify", "--data", "rows.csv", "--set", "epochs=1",
		"-e", "c; print predictions; export predictions p.csv; export confusion c.csv")
	files := readFile(t, "p.csv") + readFile(t, "c.csv")
	if strings.Contains(out+files, "\x1b") || strings.Count(files, "=cmd") != strings.Count(files, "'=cmd") ||
		!strings.Contains(files, "=cmd") {
		t.Fatalf("%q\n%q", out, files)
	}
}

func TestHelpShowsASwitchBare(t *testing.T) {
	for _, args := range []string{"--help", "run --help", "help run", "hw compare -h"} {
		if help := succeed(t, strings.Fields(args)...); strings.Contains(help, "false") || !strings.Contains(help, "--help  ") {
			t.Errorf("%s:\n%s", args, help)
		}
	}
}
