package samact_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// setupOf makes a setup from a built-in data file, or none, and settings written "name=value name=value".
func setupOf(t testing.TB, file, settings string) *sim.Setup {
	t.Helper()
	setup := &sim.Setup{Seed: 1}
	if file != "" {
		content, err := os.ReadFile("../../presets/data/" + file)
		if err != nil {
			t.Fatal(err)
		}
		setup.Data = []sim.File{{Name: file, Bytes: content}}
	}
	for _, setting := range strings.Fields(settings) {
		name, value, _ := strings.Cut(setting, "=")
		setup.Settings = append(setup.Settings, sim.Setting{Name: name, Value: value})
	}
	return setup
}

func build(t testing.TB, setup *sim.Setup) *samact.Model {
	t.Helper()
	m, err := samact.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func trained(t testing.TB, setup *sim.Setup) *samact.Model {
	t.Helper()
	m := build(t, setup)
	m.Advance(sim.End, sim.Never)
	return m
}

// These settings are pinned here, so that a preset can be tuned without touching a checksum.
const (
	xor         = "hidden=16 lines=1 decoder=binary ticks=8 eta=7 iota=4 period=0 epochs=200 split=none"
	iris        = "hidden=16 lines=8 eta=8 iota=5 period=5 epochs=30 split=every-fifth scale=all"
	sine        = "task=regress hidden=32 lines=16 out_lines=16 eta=8 iota=5 period=4 epochs=20 split=every-fifth scale=0..1"
	digits      = "hidden=32 lines=1 eta=8 iota=5 period=2 epochs=10 split=every-fifth scale=0..16"
	digitsLarge = digits + " hidden=128 lines=2 eta=9 period=3 epochs=15"
	vendor      = digits + " eta=5 iota=2 period=1 beta=6 gamma=18 teach=linear"
	example     = "task=counts input_counts=6,3 teacher_counts=4 hidden=2 ticks=8 eta=3 iota=4 period=0 epochs=1 bits=16 frac=8 A=2 gamma=1 " +
		"l1.weights=-40,-170;60,-110 l2.weights=-200,130"
)

func TestGoldenRuns(t *testing.T) {
	for _, run := range []struct{ file, settings, checksum, score string }{
		{"xor.csv", xor, "37fb689c", "100.0% (4 of 4"},
		{"iris.csv", iris, "157f8f6e", "96.7% (29 of 30"},
		{"sine.csv", sine, "c59dc3ab", "0.00944"},
		{"digits.csv", digits, "bc52610a", "97.5% (350 of 359"},
		{"digits.csv", vendor, "55a98e31", "96.1% (345 of 359"},
		{"digits.csv", digitsLarge, "4221417e", "97.2% (349 of 359"},
	} {
		m := trained(t, setupOf(t, run.file, run.settings))
		if checksum, score := sim.Checksum(m), m.Metrics()[0].Text; checksum != run.checksum || !strings.HasPrefix(score, run.score) {
			t.Errorf("%s: got %s and %s, want %s and %s", run.settings, checksum, score, run.checksum, run.score)
		}
	}
}

// The figures are those of the first release, which ran these profiles in its plain forms.
func TestGoldenProfiles(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for _, run := range []struct {
			settings, checksum string
			overflows          float64
		}{
			{"bits=16 frac=12 accumulator=per-add", "763fc8aa", 88298},
			{"bits=16 frac=12 overflow=wrap", "d55b048f", 948749},
			{"bits=16 frac=12 overflow=wrap accumulator=per-add", "d55b048f", 3353731},
			{"frac=26", "5ce842d2", 0},
			{"bits=10 frac=8", "dbab979f", 2038009},
			{"frac=30 accumulator=per-add", "022ffeef", 1832727},
		} {
			m := trained(t, setupOf(t, "digits.csv", digits+" epochs=1 "+run.settings))
			checksum, overflows := sim.Checksum(m), signal(t, m, "overflows").At(0)
			if checksum != run.checksum || overflows != run.overflows {
				t.Errorf("%s: got %s and %g overflows, want %s and %g", run.settings, checksum, overflows, run.checksum, run.overflows)
			}
		}
	})
}

func TestMeanAccuracyOverSeeds(t *testing.T) {
	for _, study := range []struct {
		settings string
		seeds    uint64
		least    float64
	}{{digits, 10, 0.955}, {digitsLarge, 5, 0.97}} {
		var mean float64
		for seed := range study.seeds {
			setup := setupOf(t, "digits.csv", study.settings)
			setup.Seed = seed + 1
			mean += trained(t, setup).Metrics()[0].Value / float64(study.seeds)
		}
		t.Logf("%.2f%% over %d seeds: %s", 100*mean, study.seeds, study.settings)
		if mean < study.least {
			t.Errorf("want at least %g", study.least)
		}
	}
}

// The hidden layer, then the output layer, after each tick.
var workedExample = [8][2]string{
	{"1 1|256 256|-210 -50|-210 -50|-338 -178|0 0|-210 -50|200 -130|0 1|2 2|-40 -170 68 -102|128 124", "0 0|0|0|-128|0|0|1|0|-200 130|112"},
	{"0 0|192 192|0 0|-157 -37|-285 -161|0 0|-157 -37|0 0|0 0|2 2|-40 -170 68 -102|128 124", "0 0|0|0|-112|0|0|0|0|-200 130|112"},
	{"1 0|400 144|-40 68|-157 41|-285 -83|0 0|-157 41|200 -130|0 1|2 0|-40 -170 118 -84|128 108", "0 0|0|0|-112|0|0|1|0|-200 130|96"},
	{"1 1|556 364|-210 34|-327 65|-455 -43|0 0|-327 65|0 0|0 0|2 0|-40 -170 118 -84|128 108", "0 0|0|0|-96|0|0|0|0|-200 130|96"},
	{"1 0|673 273|-40 118|-285 167|-413 59|0 1|-285 -25|0 0|0 1|2 0|-40 -170 118 -84|128 108", "0 256|130|130|34|1|-62|1|0|-200 130|96"},
	{"0 0|505 205|0 0|-213 -18|-341 -126|0 0|-213 -18|0 0|0 0|2 0|-40 -170 118 -84|128 108", "0 192|0|-46|-142|0|-46|0|2|-200 130|96"},
	{"1 1|635 410|-210 34|-369 21|-497 -87|0 0|-369 21|50 -32|0 0|2 0|-40 -170 118 -84|128 108", "0 144|0|-34|-130|0|-34|1|2|-200 134|92"},
	{"1 0|733 308|-40 118|-316 134|-444 26|0 1|-316 -58|-200 134|1 0|2 0|-18 -161 27 -122|124 124",
		"0 364|134|109|17|1|-83|0|0|-200 89|108"},
}

func TestWorkedExample(t *testing.T) {
	columns := [2][]core.Register{
		{core.In, core.H, core.S, core.U, core.Margin, core.X, core.V, core.D, core.T, core.GradShift, core.W, core.Theta},
		{core.H, core.S, core.U, core.Margin, core.X, core.V, core.T, core.GradShift, core.W, core.Theta},
	}
	for _, level := range []sim.Level{samact.PhaseLevel, samact.TickLevel} {
		m := build(t, setupOf(t, "", example))
		net := m.Network()
		for tick, want := range workedExample {
			for m.Position().Tick == int64(tick) {
				m.Advance(sim.End, level)
			}
			for layer, registers := range columns {
				var cells []string
				for _, r := range registers {
					values := make([]int64, net.Settings().Len(layer, r))
					for i := range values {
						values[i] = net.Read(layer, r, i)
					}
					cells = append(cells, strings.Trim(fmt.Sprint(values), "[]"))
				}
				if got := strings.Join(cells, "|"); got != want[layer] {
					t.Errorf("level %d, tick %d, l%d:\n got %s\nwant %s", level, tick, layer+1, got, want[layer])
				}
			}
		}
		if count := net.OutputCounts()[0]; count != 2 || sim.Checksum(m) != "c27b793c" {
			t.Errorf("level %d: ended with %d spikes and checksum %s", level, count, sim.Checksum(m))
		}
	}
}
