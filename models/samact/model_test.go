package samact_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

func signal(t testing.TB, m sim.Model, name string) sim.Signal {
	t.Helper()
	ref, _ := sim.ParseRef(name) // FindSignal refuses what it returns on an error
	s, err := sim.FindSignal(m.Signals(), ref)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func param(t testing.TB, m sim.Model, name string) sim.Param {
	t.Helper()
	p, err := sim.FindParam(m.Params(), name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func edit(m sim.Model, name, value string) error {
	p, err := sim.FindParam(m.Params(), name)
	if err == nil {
		err = p.Value.Set(value)
	}
	if err == nil {
		err = p.Apply()
	}
	return err
}

func mustEdit(t testing.TB, m sim.Model, name, value string) {
	t.Helper()
	if err := edit(m, name, value); err != nil {
		t.Fatal(err)
	}
}

func TestBadSettingsNameTheRemedy(t *testing.T) {
	for _, c := range []struct{ file, settings, want string }{
		{"iris.csv", "eta=0.01", "eta is a shift, η = 2^-eta: the nearest to 0.01 is eta=7"},
		{"iris.csv", "iota=-1", "iota is a shift, ι = 2^-iota: give a whole number from 0 to 32"},
		{"iris.csv", "bits=16", "set frac from 1 to 14"},
		{"iris.csv", "hbits=21", "set hbits from 22 to 32"},
		{"iris.csv", "bits=8 frac=6 theta=3", "does not fit Q1.6"},
		{"iris.csv", "bits=8 frac=1 p=0.25", "raise p or frac"},
		{"iris.csv", "alpha=2", "make alpha and beta differ"},
		{"iris.csv", "teach=step(1,2)", "step(ALPHA,BETA,GAMMA)"},
		{"iris.csv", "decoder=binary", "the data has 3"},
		{"iris.csv", "out_lines=4", "the task is classify"},
		{"iris.csv", "image_width=3", "does not divide the 4 features"},
		{"iris.csv", "hidden=60000,60000", "make it smaller"},
		{"iris.csv", "hidden=8 l3.A=2", "l2.A"},
		{"iris.csv", example, "not from a file"},
		{"", example + " input_counts=9,3", "lower the count or raise ticks"},
		{"", example + " input_counts=1,2;3,4", "give each a row for every sample"},
		{"", example + " input_counts=1,2;3", "make them equally long"},
		{"", example + " l1.weights=1,2", "give 2 rows"},
		{"", example + " l2.weights=1,40000", "does not fit bits = 16"},
	} {
		if _, err := samact.New(setupOf(t, c.file, c.settings)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.settings, err, c.want)
		}
	}
}

func TestKnobs(t *testing.T) {
	m := build(t, setupOf(t, "iris.csv", iris))
	m.Advance(sim.Position{Tick: 120*32*5 + 7}, sim.Never)
	if eta := param(t, m, "eta"); eta.Value.Nudge(true) != "7" || eta.Display() != "2^-8, now 2^-9" {
		t.Errorf("a nudge up gives %s from %s", eta.Value.Nudge(true), eta.Display())
	}
	theta, checksum := signal(t, m, "l2.theta"), m.Checksum()
	before, knob := theta.At(1), param(t, m, "theta").Value
	mustEdit(t, m, "theta", knob.Nudge(true))
	if theta.At(1) != before+0.0625 {
		t.Errorf("a nudge moved θ from %g to %g", before, theta.At(1))
	}
	mustEdit(t, m, "theta", knob.Nudge(false))
	if m.Checksum() != checksum {
		t.Error("the opposite nudge did not undo it")
	}
	mustEdit(t, m, "theta", "-0.25")
	if theta.At(0) != -0.25 || signal(t, m, "l1.theta").At(15) != -0.25 {
		t.Error("a value did not reach every threshold")
	}
}

func TestALayersOwnSettingOverridesTheGeneralOne(t *testing.T) {
	m := build(t, setupOf(t, "iris.csv", "l2.A=5 hidden=6,4 A=2 gamma=3 l3.teach=linear(-1) l1.frozen=true"))
	layers := m.Network().Settings().Layers
	if got := fmt.Sprintf("%d %d %v %v %s", layers[0].A, layers[1].A, layers[1].Teach, layers[2].Teach, param(t, m, "A").Display()); got != "2 5 step(0,2,3) linear(-1) 2, 5, 2" {
		t.Error(got)
	}
	first, second := signal(t, m, "l1.W"), signal(t, m, "l2.W")
	frozen, free := values(first), values(second)
	m.Advance(sim.End, samact.EpochLevel)
	if !slices.Equal(frozen, values(first)) || slices.Equal(free, values(second)) {
		t.Error("only the frozen layer should have kept its weights")
	}
}

func values(s sim.Signal) []float64 {
	all := make([]float64, s.Len())
	for i := range all {
		all[i] = s.At(i)
	}
	return all
}

func TestTheLinearTeacherComesWithItsNotice(t *testing.T) {
	if notes := build(t, setupOf(t, "digits.csv", vendor)).Describe().Notes; !strings.Contains(strings.Join(notes, ""), "7792178") {
		t.Errorf("the notes lack it: %q", notes)
	}
	m := build(t, setupOf(t, "xor.csv", xor))
	mustEdit(t, m, "teach", "linear")
	if !strings.Contains(m.Status().Warning, "7792178") {
		t.Error("a live edit does not bring it up")
	}
}

func TestScoringLeavesNoTraceAndIgnoresThreads(t *testing.T) {
	for _, settings := range []string{digits, digits + " between=keep", digits + " bits=16 frac=12 overflow=wrap"} {
		var states [][]byte
		var answers []string
		for threads := range 4 {
			setup := setupOf(t, "digits.csv", settings)
			setup.Threads = threads
			m := build(t, setup)
			m.Advance(sim.Position{Tick: 3001}, sim.Never)
			if threads > 0 {
				answers = append(answers, fmt.Sprint(m.Metrics(), values(signal(t, m, "confusion"))))
			}
			m.Advance(sim.Position{Tick: 3100}, sim.Never)
			states = append(states, sim.EncodeState(m))
		}
		if len(slices.CompactFunc(states, bytes.Equal)) > 1 || len(slices.Compact(answers)) > 1 {
			t.Errorf("%s: scoring changed the run, or threads changed the score", settings)
		}
	}
}

func TestNewRowsAreScoredWithoutChangingTheRun(t *testing.T) {
	setup := setupOf(t, "iris.csv", iris)
	setup.NewRows = []sim.File{{Name: "new.csv",
		Bytes: []byte("petal_width,petal_length,sepal_width,sepal_length\n0.2,1.4,3.4,5\n2.3,6.1,3,7.7\n")}}
	m := trained(t, setup)
	var cells []string
	for table, i := signal(t, m, "predictions"), 0; i < table.Len(); i++ {
		cells = append(cells, table.Cell(i))
	}
	if got := strings.Join(cells, " "); got != "2 setosa 1.000 3 virginica 1.000" || sim.Checksum(m) != "157f8f6e" {
		t.Errorf("got %s with checksum %s", got, sim.Checksum(m))
	}
}

func TestSizesThatFollowTheDataLearnIt(t *testing.T) {
	for _, c := range []struct {
		file, settings string
		low, high      float64
	}{
		{"iris.csv", "", 0.9, 1},
		{"iris.csv", "init=xavier-normal hidden=12,8", 0.9, 1},
		{"iris.csv", "task=regress label=petal_length,petal_width ignore=label", 0, 0.6},
		{"sine.csv", "task=regress", 0, 0.012},
		{"digits.csv", anomaly + " epochs=6", 0.97, 1},
	} {
		if score := trained(t, setupOf(t, c.file, c.settings)).Metrics()[0]; !(score.Value >= c.low && score.Value <= c.high) {
			t.Errorf("%s %s: %s is %g, want %g to %g", c.file, c.settings, score.Name, score.Value, c.low, c.high)
		}
	}
}

func TestAnomalyScoreIsTheMeanSquaredErrorOfTheCounts(t *testing.T) {
	m := build(t, setupOf(t, "xor.csv",
		"task=anomaly scale=train label=none split=none lines=2 ticks=8 theta=0.1 l1.frozen=true l2.frozen=true"))
	var want float64
	for range 4 {
		m.Advance(sim.End, samact.SampleLevel)
		input, _ := m.Sample()
		for j, count := range m.Network().OutputCounts() {
			want += math.Pow(float64(count)-float64(input[j]), 2) / float64(4*len(input))
		}
	}
	if got := m.Metrics()[0]; got.Name != "test_error" || math.Abs(got.Value-want) > 1e-9 || want == 0 {
		t.Errorf("got %v, want %g", got, want)
	}
}

func TestStartingWeightsHaveTheirVariance(t *testing.T) {
	for init, want := range map[string]float64{"kaiming-uniform": 2. / 64, "kaiming-normal": 2. / 64, "xavier-uniform": 2. / 192, "xavier-normal": 2. / 192} {
		var variance float64
		for _, w := range values(signal(t, build(t, setupOf(t, "digits.csv", "lines=1 hidden=128 init="+init)), "l1.W")) {
			variance += w * w / (64 * 128)
		}
		if math.Abs(variance/want-1) > 0.05 {
			t.Errorf("%s: variance %g, want %g", init, variance, want)
		}
	}
}

func TestABareNetworkFollowsTheModelsStimulus(t *testing.T) {
	m := build(t, setupOf(t, "iris.csv", iris))
	bare := m.Network().Clone()
	for range 200 {
		m.Advance(sim.End, samact.TickLevel)
		bare.Tick(m.Network().Stimulus())
	}
	if bare.Checksum() != m.Checksum() || bare.Read(1, core.U, 2) != m.Network().Read(1, core.U, 2) {
		t.Error("they parted")
	}
}

func TestAFamilyHandsOutItsFormats(t *testing.T) {
	var bound *samact.Model
	m, err := samact.FamilyWith(func(m *samact.Model) []sim.Format {
		bound = m
		return []sim.Format{{Name: "trace"}}
	}).New(setupOf(t, "", example))
	if err != nil {
		t.Fatal(err)
	}
	if clone := m.Clone(); len(clone.(sim.Formatter).Formats()) != 1 || bound != clone {
		t.Error("the formats are not bound to the copy")
	}
}

// FuzzSettings holds that any settings are refused or run.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{"", "theta=+=0.3", "l2.teach=linear(4) grad=linear(4) eta=0", "input_counts=8,0;;1,1 teacher_counts=0;8", "hidden=none", "frac=14 A=10 eta=2^-3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, settings string) {
		setup := setupOf(t, "", "task=counts input_counts=6,3 teacher_counts=4 ticks=8 "+settings)
		setup.MaxBytes = 1 << 20
		m, err := samact.New(setup)
		if err != nil {
			return
		}
		m.Advance(sim.Position{Tick: 20}, sim.Never)
		m.Status()
		for _, s := range m.Signals() {
			if s.Len() > 0 {
				s.Cell(s.Len() - 1)
			}
		}
		for _, p := range m.Params() {
			if err := p.Value.Set(p.Value.Get()); err != nil {
				t.Errorf("%s refuses its own value: %v", p.Name, err)
			}
		}
	})
}

// FuzzState holds that a state from a stranger is refused or runs.
func FuzzState(f *testing.F) {
	start := build(f, setupOf(f, "xor.csv", xor+" hidden=3"))
	for _, at := range []sim.Position{{}, {Tick: 37, Sub: 9}} {
		m := start.Clone()
		m.Advance(at, sim.Never)
		f.Add(sim.EncodeState(m))
	}
	f.Fuzz(func(t *testing.T, state []byte) {
		m := start.Clone()
		if sim.DecodeState(m, state) == nil {
			m.Advance(sim.Position{Tick: m.Position().Tick + 40}, sim.Never)
			m.Status()
		}
	})
}
