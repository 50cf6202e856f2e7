package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

const endless = "--set=epochs=1000000"

func TestADestinationIsTriedBeforeTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "file", "")
	for _, args := range [][]string{
		{"--out", "file/results"},
		{"-e", "continue; save file/run.synaptick"},
		{"-e", "continue; save file"},
		{"-e", "continue; export loss file/loss.csv"},
		{"-e", "continue; export weights file/images"},
		{"-e", "continue; export results file"},
	} {
		// A run that started would not end.
		status, out, said := synaptick(append([]string{"run", "samact/digits", endless}, args...)...)
		if status != statusBadInput || !strings.Contains(said, "file") || strings.Contains(out, "ticks, in") {
			t.Errorf("%q: status %d: %s", args, status, said)
		}
	}
}

func TestAnExportedScriptFailsOnceItsFilesHaveChanged(t *testing.T) {
	for changed, change := range map[string]func(string) string{
		"train.csv": func(s string) string { return s + "1,2,above\n" },
		"test.csv":  func(s string) string { return s + "1,2,above\n" }, // no weight depends on it
		"theta.csv": func(s string) string { return strings.Replace(s, "0.5", "0.25", 1) },
		"mine.toml": func(s string) string { return s + "A = 2\n" },
	} {
		t.Chdir(t.TempDir())
		writeRows(t, "train.csv", "above")
		writeRows(t, "test.csv", "above")
		writeFile(t, "theta.csv", "0.5\n0.5\n")
		writeFile(t, "mine.toml", succeed(t, "show", "samact/classify"))
		succeed(t, "run", "mine.toml", "--data", "train.csv", "--test", "test.csv",
			"-e", "step 99; import l2.theta theta.csv; step 500; export script again.txt")
		succeed(t, "run", "--script", "again.txt")
		writeFile(t, changed, change(readFile(t, changed)))
		if status, _, said := synaptick("run", "--script", "again.txt"); status != statusFailed || !strings.Contains(said, "the checksum is") {
			t.Errorf("with %s changed: status %d: %s", changed, status, said)
		}
	}
}

func TestASavedRunNamesNoFolderAndStillGivesItsScript(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "private")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	in := func(name string) string { return filepath.Join(folder, name) }
	writeRows(t, in("rows.csv"), "above")
	writeFile(t, in("theta.csv"), "0.5\n0.25\n")
	writeFile(t, in("mine.toml"), succeed(t, "show", "samact/anomaly"))
	t.Chdir(t.TempDir())
	want := runJSON(t, in("mine.toml"), "--data", in("rows.csv"), "--test", in("rows.csv"), "--set", "hidden=2",
		"-e", "step 9; import l1.theta "+command.Quote(in("theta.csv"))+"; step 99; pin; save run.synaptick")
	if saved := readFile(t, "run.synaptick"); strings.Contains(saved, "private") || !strings.Contains(saved, "rows.csv") {
		t.Error("the saved run names the folder, or not the file")
	}
	succeed(t, "run", "run.synaptick", "-e", "export script again.txt")
	if got := runJSON(t, "--script", "again.txt"); got.Checksum != want.Checksum {
		t.Errorf("the script gives %s, and the run %s", got.Checksum, want.Checksum)
	}
}

// sparseFile takes no room on the disk.
func sparseFile(t *testing.T, name string, size int64) {
	writeFile(t, name, "")
	if err := os.Truncate(name, size); err != nil {
		t.Skip(err)
	}
}

func TestALargeFileIsRefusedUnread(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"big.csv", "big.toml", "big.md", "big.synaptick"} {
		sparseFile(t, name, 900<<20)
	}
	for args, want := range map[string]string{
		"run samact/classify --data big.csv": "for a table",
		"run dynsyn/fit --data big.csv":      "for a table",
		"run leabra/easy --test big.csv":     "for a table",
		"run big.toml":                       "for a preset",
		"run --script big.csv":               "for a script",
		"lesson --check big.md":              "for a lesson",
		"run big.synaptick":                  "not a saved run",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		status, _, said := synaptick(strings.Fields(args)...)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; status != statusBadInput || !strings.Contains(said, want) || taken > 100<<20 {
			t.Errorf("%s: status %d after %d bytes: %s", args, status, taken, said)
		}
	}
}

func TestASavedRunOpensWhateverItsSize(t *testing.T) {
	t.Chdir(t.TempDir())
	want := runJSON(t, "samact/xor", "-e", "step 50; save small.synaptick")
	// A zip archive may have anything before it.
	sparseFile(t, "large.synaptick", 2<<30)
	large, err := os.OpenFile("large.synaptick", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	_, head := large.WriteAt([]byte("PK"), 0)
	_, tail := large.WriteAt([]byte(readFile(t, "small.synaptick")), 2<<30)
	if err := errors.Join(head, tail, large.Close()); err != nil {
		t.Fatal(err)
	}
	if got := runJSON(t, "large.synaptick", "-e", "step 0"); got.Checksum != want.Checksum {
		t.Errorf("it opens as %s, and was %s", got.Checksum, want.Checksum)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, args := range []string{
		"list", "show xor", "run xor", "run xor --json", "lesson", "sweep xor --vary eta=6,7", "--help", "--version",
	} {
		var said strings.Builder
		if status := Main(strings.Fields(args), nil, fullDisk{}, &said); status == 0 || !strings.Contains(said.String(), "no space left") {
			t.Errorf("%s: status %d: %s", args, status, &said)
		}
	}
}

func TestASweepOfEveryReleaseGoesOn(t *testing.T) {
	fixtures, err := filepath.Abs("../../presets/testdata/saved")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for format := 1; format <= session.SaveVersion; format++ {
		folder := filepath.Join(fixtures, fmt.Sprint(format))
		begun := readFile(t, filepath.Join(folder, "sweep.csv"))
		fingerprint := begun[strings.LastIndex(begun, ",")+1 : len(begun)-1]
		name := "sweep-classify-hidden-" + fingerprint + ".csv"
		writeFile(t, name, begun)
		succeed(t, "sweep", "samact/classify", "--data", filepath.Join(fixtures, "inputs", "pumps.csv"),
			"--set", "epochs=2", "--vary", "hidden=4,8,12", "--seeds", "1-2")
		got := slices.Sorted(strings.Lines(readFile(t, name)))
		if want := slices.Sorted(strings.Lines(readFile(t, filepath.Join(folder, "sweep-longer.csv")))); !slices.Equal(got, want) {
			t.Errorf("format %d went on to\n%s\nand not to\n%s", format, got, want)
		}
		if err := os.Remove(name); err != nil {
			t.Fatal(err)
		}
	}
}

// Each log is from "sweep PRESET --seeds 1 -e 'step 5'". A change to a built-in preset must not orphan it.
func TestTheFirstReleasesSweepOfEachPresetGoesOn(t *testing.T) {
	fixtures, err := filepath.Abs("../../presets/testdata/saved/1/preset-sweeps")
	if err != nil {
		t.Fatal(err)
	}
	logs, err := filepath.Glob(filepath.Join(fixtures, "*", "*.csv"))
	if err != nil || len(logs) == 0 {
		t.Fatalf("found %d logs: %v", len(logs), err)
	}
	t.Chdir(t.TempDir())
	for _, log := range logs {
		name := filepath.Base(log)
		preset := filepath.Base(filepath.Dir(log)) + "/" + name[len("sweep-"):strings.LastIndex(name, "-")]
		begun := readFile(t, log)
		writeFile(t, name, begun)
		succeed(t, "sweep", preset, "--seeds", "1-2", "-e", "step 5")
		if got := readFile(t, name); !strings.HasPrefix(got, begun) || strings.Count(got, "\n") != 3 {
			t.Errorf("%s: the log is now\n%s", preset, got)
		}
	}
}
