package presets_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// A saved run in testdata/saved has a file of these beside it, from the release that wrote it. None is ever made again:
// a new format gets a new folder, from make.sh.
type expectation struct {
	path     string
	Commands string
	Result   export.Result
}

// expectations returns what every fixture of every format must still give.
func expectations(t *testing.T) (all []expectation) {
	for version := 1; version <= session.SaveVersion; version++ {
		paths, _ := filepath.Glob(fmt.Sprintf("testdata/saved/%d/*%s", version, session.SaveExtension))
		if len(paths) == 0 {
			t.Errorf("format %d has no fixtures", version)
		}
		for _, path := range paths {
			content, err := os.ReadFile(strings.TrimSuffix(path, session.SaveExtension) + ".json")
			check(t, err)
			for line := range bytes.Lines(content) {
				want := expectation{path: path}
				check(t, json.Unmarshal(line, &want))
				all = append(all, want)
			}
		}
	}
	return all
}

func (want expectation) String() string { return "open " + want.path + "; " + want.Commands }

func (want expectation) mustMatch(t *testing.T, got export.Result) {
	t.Helper()
	// The fixtures are from amd64. Elsewhere, floating point may differ in its last bits.
	exact := runtime.GOARCH == "amd64" || strings.HasPrefix(got.Preset, "samact/") || strings.HasPrefix(got.Preset, "snnfwt/")
	if !exact {
		if loss := want.Result.Metrics["loss"]; loss != nil && math.Abs(*got.Metrics["loss"]-*loss) > 1e-3**loss {
			t.Errorf("%s: the loss is %v, and was %v", want, *got.Metrics["loss"], *loss)
		}
		return
	}
	if got.Checksum != want.Result.Checksum || got.Ticks != want.Result.Ticks {
		t.Errorf("%s: %s at tick %d, and was %s at %d", want, got.Checksum, got.Ticks, want.Result.Checksum, want.Result.Ticks)
	}
	for name, was := range want.Result.Metrics {
		if is := got.Metrics[name]; was != nil && (is == nil || math.Abs(*is-*was) > 1e-9*math.Abs(*was)) {
			t.Errorf("%s: %s is no longer %v", want, name, *was)
		}
	}
}

func carryOut(t *testing.T, w *session.Workspace, commands string) export.Result {
	t.Helper()
	_, err := say(w, commands)
	check(t, err)
	return export.ResultOf(w.Session())
}

func TestSavedRunsOfEveryFormatOpenAndAreSavedAgain(t *testing.T) {
	t.Parallel()
	for _, want := range expectations(t) {
		first := workspace()
		check(t, first.Load(sim.Request{Name: want.path}))
		s := first.Session()
		if len(s.Edits()) != 2 || len(s.Pins()) == 0 || len(s.Breakpoints()) != 1 || len(s.Trail("loss").Points) == 0 {
			t.Errorf("%s lacks an edit, its pin, its breakpoint or its curve", want.path)
		}
		var saved bytes.Buffer
		check(t, s.Save(&saved))
		second := workspace()
		check(t, second.Reopen(sim.File{Name: want.path, Bytes: saved.Bytes()}))
		want.mustMatch(t, carryOut(t, first, want.Commands))
		want.mustMatch(t, carryOut(t, second, want.Commands))
	}
}

// laterRelease is what a later release might change in the source: defaults, a rule that follows the data, and state.
var laterRelease = []struct{ file, pattern, replacement string }{
	{"samact/sizing.go", `usualResidue = 0\.75`, "usualResidue = 0.5"},
	{"samact/config.go", `iota: +5`, "iota: 6"},
	{"samact/config.go", `scale: +"\w+"`, `scale: "all"`},
	{"samact/sizing.go", `(?m)^var currentSizing = `, "func init() { currentSizing.leastEta = 11; currentSizing.periods = 3 }\n\n$0"},
	{"samact/model.go", `(?m)^type Model struct \{`, "$0\nadded int64"},
	{"samact/model.go", `StateVersion: +\d+,`, "StateVersion: 99,"},
	{"samact/model.go", `State\(c \*sim.Codec\) \{`, `$0 if c.Since(99) { sim.Field(c, "added", &m.added) }`},
	{"dynsyn/config.go", `teacher: +constants\{2,`, "teacher: constants{3,"},
	{"dynsyn/config.go", `kappa: +\[\.\.\.\]float64\{1,`, "kappa: [...]float64{4,"},
	{"leabra/config.go", `contrastGain: +6`, "contrastGain: 4"},
	{"leabra/topology.go", `inhibition: +1\.8`, "inhibition: 1.5"},
	{"snnfwt/config.go", `gain: +2`, "gain: 3"},
}

func buildLaterRelease(t *testing.T) (program string) {
	folder := t.TempDir()
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for _, change := range laterRelease {
		original, err := filepath.Abs(filepath.Join("..", "models", change.file))
		check(t, err)
		source, err := os.ReadFile(cmp.Or(overlay.Replace[original], original))
		check(t, err)
		pattern := regexp.MustCompile(change.pattern)
		if !pattern.Match(source) {
			t.Fatalf("%s no longer has %s", change.file, change.pattern)
		}
		overlay.Replace[original] = filepath.Join(folder, strings.ReplaceAll(change.file, "/", "-"))
		check(t, os.WriteFile(overlay.Replace[original], pattern.ReplaceAll(source, []byte(change.replacement)), 0o666))
	}
	listing, err := json.Marshal(overlay)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, "overlay.json"), listing, 0o666))
	program = filepath.Join(folder, "later.exe")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-overlay", filepath.Join(folder, "overlay.json"), "-o", program, "..")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return program
}

func TestSavedRunsOutliveChangedDefaultsAndAddedState(t *testing.T) {
	if os.Getenv("SYNAPTICK_EMULATED") != "" {
		t.Skip("an emulated test cannot start programs")
	}
	t.Parallel()
	var scripts []string
	for _, preset := range []string{"samact/iris", "dynsyn/race", "leabra/hard", "snnfwt/haar"} {
		scripts = append(scripts, "load "+preset+"; step 200")
	}
	newRuns := len(scripts)
	fixtures := expectations(t)
	for _, want := range fixtures {
		scripts = append(scripts, want.String())
	}
	results := resultsOf(t, buildLaterRelease(t), scripts)
	for i, script := range scripts[:newRuns] {
		if results[i].Checksum == carryOut(t, workspace(), script).Checksum {
			t.Errorf("the later release gives the same for %s, so it tests nothing", script)
		}
	}
	for i, want := range fixtures {
		want.mustMatch(t, results[newRuns+i])
	}
}

// resultsOf has one start of a program carry out all the scripts, and returns where each of them ends.
func resultsOf(t *testing.T, program string, scripts []string) []export.Result {
	folder := t.TempDir()
	resultPath := func(i int) string { return filepath.Join(folder, fmt.Sprint(i, ".json")) }
	var all strings.Builder
	for i, script := range scripts {
		fmt.Fprintf(&all, "%s; export metrics '%s'\n", script, resultPath(i))
	}
	run := exec.Command(program, "run", "--json", "--script", "-")
	run.Stdin = strings.NewReader(all.String())
	if said, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	results := make([]export.Result, len(scripts))
	for i := range results {
		content, err := os.ReadFile(resultPath(i))
		check(t, err)
		check(t, json.Unmarshal(content, &results[i]))
	}
	return results
}

// TestFormerDefaultsNameParameters catches a misspelt name, which Configure would pass over.
func TestFormerDefaultsNameParameters(t *testing.T) {
	known := map[string]bool{}
	former := map[string]bool{}
	for _, entry := range (presets.Catalog{}).List() {
		w := workspace()
		check(t, w.Load(requestFor(t, entry)))
		setup := w.Session().Setup()
		for _, p := range w.Session().Params() {
			known[entry.Model+" "+p.Name] = true
			known[entry.Model+" *"+path.Ext(p.Name)] = true
		}
		if setup.Family.FormerDefaults != nil {
			for _, setting := range setup.Family.FormerDefaults(setup) {
				former[entry.Model+" "+setting.Name] = true
			}
		}
	}
	for name := range former {
		if !known[name] {
			t.Errorf("%s has a former default, and is no parameter", name)
		}
	}
}

func TestAPresetThatTheFirstReleaseExportedRepeatsItsRun(t *testing.T) {
	const folder = "testdata/saved/1/results/"
	content, err := os.ReadFile(folder + "metrics.json")
	check(t, err)
	want := expectation{path: folder + "preset.toml"}
	check(t, json.Unmarshal(content, &want.Result))
	want.mustMatch(t, carryOut(t, workspace(), "load "+want.path+"; continue"))
}
