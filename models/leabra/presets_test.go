package leabra_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

func load(t *testing.T, preset, data string, seed uint64, settings string) sim.Model {
	t.Helper()
	request := sim.Request{Name: "leabra/" + preset, Seed: &seed, Data: data}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		request.Settings = append(request.Settings, sim.Setting{Name: name, Value: value})
	}
	setup, err := presets.Catalog{}.Load(request, disk.Files{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := setup.Family.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func finish(m sim.Model) map[string]float64 {
	m.Advance(sim.End, sim.Never)
	metrics := map[string]float64{}
	for _, metric := range m.Metrics() {
		metrics[metric.Name] = metric.Value
	}
	return metrics
}

func TestWhatEachRuleSolves(t *testing.T) {
	for _, c := range []struct {
		preset, settings string
		seeds            uint64
		solves           bool
	}{
		{"easy", "", 20, true},
		{"hard", "hebb=1 epochs=300", 20, false},
		{"hard", "", 20, true},
		{"impossible", "epochs=300", 20, false},
		{"impossible", "hebb=1 epochs=300", 5, false},
		{"impossible-hidden", "", 20, true},
		{"associator", "", 2, true},
		{"associator-modern", "", 2, true},
		{"associator-spiking", "", 1, true},
		{"family-trees", "", 1, true},
	} {
		for seed := range c.seeds {
			if epochs := finish(load(t, c.preset, "", seed+1, c.settings))["epochs_to_solve"]; math.IsNaN(epochs) == c.solves {
				t.Errorf("%s %s, seed %d: epochs_to_solve is %v", c.preset, c.settings, seed+1, epochs)
			}
		}
	}
}

func TestLinesAreFound(t *testing.T) {
	const seeds = 10
	complete := 0
	for seed := range uint64(seeds) {
		m := load(t, "lines", "", seed+1, "")
		if untrained := m.Metrics()[0]; untrained.Name != "detectors" || untrained.Value != 0 {
			t.Errorf("seed %d starts with %v", seed+1, untrained)
		}
		if found := finish(m)["detectors"]; found < 8 {
			t.Errorf("seed %d finds %v lines", seed+1, found)
		} else if found == 10 {
			complete++
		}
	}
	if complete <= seeds/2 {
		t.Errorf("only %d seeds find all ten", complete)
	}
}

func TestNeckerCube(t *testing.T) {
	wins := map[float64]int{}
	for seed := range uint64(20) {
		rested := finish(load(t, "necker", "", seed+1, "accommodation=false"))
		tiring := finish(load(t, "necker", "", seed+1, ""))
		wins[rested["winner"]]++
		if rested["flips"] != 0 || tiring["flips"] < 6 {
			t.Errorf("seed %d: %v flips without accommodation and %v with it", seed+1, rested["flips"], tiring["flips"])
		}
	}
	if wins[0] > 0 || wins[1] < 5 || wins[2] < 5 {
		t.Errorf("the winners are %v", wins)
	}
	if tied := finish(load(t, "necker", "", 1, "noise=0 accommodation=false")); tied["winner"] != 0 {
		t.Error("a cube wins without noise to break the tie")
	}
}

func TestEmergentsOwnFiles(t *testing.T) {
	folder := "../../../shared/data/outside/leabra"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("emergent's files are not here")
	}
	for preset, file := range map[string]string{
		"easy": "easy.tsv", "hard": "hard.tsv", "impossible-hidden": "impossible.tsv",
		"associator": "random_5x5_25.tsv", "associator-modern": "random_5x5_25.tsv",
	} {
		if math.IsNaN(finish(load(t, preset, filepath.Join(folder, file), 1, ""))["epochs_to_solve"]) {
			t.Errorf("%s does not learn %s", preset, file)
		}
	}
	if found := finish(load(t, "lines", filepath.Join(folder, "lines_5x5x2.tsv"), 1, ""))["detectors"]; found < 8 {
		t.Errorf("%v lines are found in lines_5x5x2.tsv", found)
	}
	if table, err := sim.FindSignal(load(t, "family-trees", filepath.Join(folder, "family_trees.tsv"), 1, "").Signals(),
		sim.Ref{Name: "predictions"}); err != nil || table.Axes[0].Len != 104 {
		t.Errorf("family_trees.tsv gives %v, %v", table.Axes, err)
	}

	files, err := disk.Files{}.Read(filepath.Join(folder, "necker_cube.wts"), sim.AnyFile)
	if err != nil {
		t.Fatal(err)
	}
	imported := load(t, "necker", "", 1, "NeckerCubeToNeckerCube.start=independent")
	if err := imported.(sim.Formatter).Formats()[0].Import(files); err != nil {
		t.Fatal(err)
	}
	if flips := finish(imported)["flips"]; flips < 6 {
		t.Errorf("necker_cube.wts flips %v times", flips)
	}
}
