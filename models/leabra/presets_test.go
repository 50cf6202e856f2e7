package leabra_test

import (
	"math"
	"testing"
)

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
			epochs := exercise{name: c.preset}.open(t, seed+1, c.settings).finished().metric("epochs_to_solve")
			if math.IsNaN(epochs) == c.solves {
				t.Errorf("%s %s, seed %d: epochs_to_solve is %v", c.preset, c.settings, seed+1, epochs)
			}
		}
	}
}

func TestLinesAreFound(t *testing.T) {
	const seeds = 10
	complete := 0
	for seed := range uint64(seeds) {
		m := exercise{name: "lines"}.open(t, seed+1, "")
		if untrained := m.Metrics()[0]; untrained.Name != "detectors" || untrained.Value != 0 {
			t.Errorf("seed %d starts with %v", seed+1, untrained)
		}
		if found := m.finished().metric("detectors"); found < 8 {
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
		rested := exercise{name: "necker"}.open(t, seed+1, "accommodation=false").finished()
		tiring := exercise{name: "necker"}.open(t, seed+1, "").finished()
		wins[rested.metric("winner")]++
		if rested.metric("flips") != 0 || tiring.metric("flips") < 6 {
			t.Errorf("seed %d: %v flips without accommodation and %v with it", seed+1, rested.metric("flips"), tiring.metric("flips"))
		}
	}
	if wins[0] > 0 || wins[1] < 5 || wins[2] < 5 {
		t.Errorf("the winners are %v", wins)
	}
	tied := exercise{name: "necker"}.open(t, 1, "noise=0 accommodation=false").finished()
	if tied.metric("winner") != 0 {
		t.Error("a cube wins without noise to break the tie")
	}
}

func TestEmergentsRandomPatterns(t *testing.T) {
	for _, preset := range []string{"associator", "associator-modern"} {
		l := exercise{name: preset, data: "../random_5x5_25.tsv"}.open(t, 1, "")
		if math.IsNaN(l.finished().metric("epochs_to_solve")) {
			t.Errorf("%s does not learn them", preset)
		}
	}
}
