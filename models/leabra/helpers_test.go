package leabra

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// Thorough asks for every seed and every tick, which takes several times as long.
var Thorough = os.Getenv("SYNAPTICK_THOROUGH") == "1"

// worthALook picks the ticks at the edges of a phase, and a sample of the many alike that lie between.
func worthALook(m *model) bool {
	return Thorough || m.cycle <= 1 || m.stage == betweenPhases || m.stage == betweenTrials || m.tick%13 == 0
}

// setupOf takes the patterns as text, if any, and settings such as "eta=0.1" with semicolons between them.
func setupOf(data, settings string) *sim.Setup {
	setup := &sim.Setup{Family: Family, Seed: 1, Limits: sim.Limits{MaxBytes: 64 << 20}}
	if data != "" {
		setup.Data = []sim.File{{Name: "p.tsv", Bytes: []byte(data)}}
	}
	for setting := range strings.SplitSeq(settings, ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
		setup.Settings = append(setup.Settings, sim.Setting{Name: name, Value: value})
	}
	return setup
}

func build(t testing.TB, data, settings string) *model {
	t.Helper()
	m, err := newModel(setupOf(data, settings))
	check(t, err)
	return m
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func signal(t testing.TB, m sim.Model, name string) sim.Signal {
	t.Helper()
	ref, err := sim.ParseRef(name)
	check(t, err)
	s, err := sim.FindSignal(m.Signals(), ref)
	check(t, err)
	return s
}

func write(t testing.TB, m *model, name string, values ...float64) {
	t.Helper()
	s := signal(t, m, name)
	for i, v := range values {
		check(t, s.Set(i, v))
	}
}

func edit(m *model, name, value string) error {
	p, err := sim.FindParam(m.Params(), name)
	if err == nil {
		err = p.Value.Set(value)
	}
	if err == nil {
		err = p.Apply()
	}
	return err
}

// expect compares the first elements of a signal.
func expect(t testing.TB, m *model, name string, tolerance float64, want ...float64) {
	t.Helper()
	s := signal(t, m, name)
	for i, v := range want {
		if got := s.At(i); !(math.Abs(got-v) <= tolerance) {
			t.Errorf("tick %d: element %d of %s is %.8g, want %.8g", m.tick, i, name, got, v)
		}
	}
}

func runTo(m *model, tick int64) { m.Advance(sim.Position{Tick: tick}, sim.Never) }

func mustMention(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

const (
	twoLayers   = "layers=Input,Output; projections=Input->Output"
	threeLayers = "layers=Input,Hidden,Output; projections=Input->Hidden<->Output"
	smallNet    = threeLayers + "; Input.shape=3x3; Hidden.shape=11; Output.shape=2x3; patterns=3"
)
