package dynsyn

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

func TestEveryOptimizerRecoversTheTeacher(t *testing.T) {
	var found [optimizerCount]int
	for seed := range uint64(50) {
		for _, r := range finish(build(t, setupOf(seed+1, "", "race=true"))).runners {
			if r.Status == optim.Converged && foundTeacher(r.P) {
				found[r.kind]++
			}
		}
	}
	t.Logf("of 50 seeds: %v", found)
	if slices.Min(found[:]) < 48 {
		t.Fail()
	}
}

func TestARacerTakesTheSamePathAsAlone(t *testing.T) {
	for _, r := range finish(build(t, setupOf(3, "", "race=true"))).runners {
		alone := finish(build(t, setupOf(3, "", "optimizer="+optimizers[r.kind].name))).shown()
		if !slices.Equal(r.P, alone.P) || r.Passes != alone.Passes {
			t.Errorf("%s ends at %v in the race and at %v alone", optimizers[r.kind].name, r.P, alone.P)
		}
	}
}

func TestOnlyADynamicNetworkLearnsTheQuadraticFilter(t *testing.T) {
	m := finish(build(t, setupOf(1, "", "task=quadratic", "optimizer=irprop", "iterations=400")))
	if dynamic, static := metric(m, "test_mse"), metric(m, "static_test_mse"); !(dynamic < 0.15 && static > 0.65) {
		t.Errorf("the test error is %g, and %g for the control", dynamic, static)
	}
}

func TestADivergedRunResumesOnceEtaIsLowered(t *testing.T) {
	for _, race := range []string{"race=false", "race=true"} {
		m := finish(build(t, setupOf(1, "", race, "optimizer=sd", "eta=3")))
		status := m.Status()
		if m.Outcome() != sim.Diverged || !strings.Contains(status.Warning, "diverged") || !strings.Contains(status.Resume, "lower η") {
			t.Fatalf("%s: %s with %+v", race, m.Outcome(), status)
		}
		if start := build(t, setupOf(1, "")).shown(); m.shown().Loss > start.Loss {
			t.Errorf("%s: it rests at a loss of %g, above the start's", race, m.shown().Loss)
		}
		set(t, m, "eta", "0.5")
		if finish(m).Outcome() != sim.Converged || !foundTeacher(m.shown().P) {
			t.Errorf("%s: it resumed to %s at %v", race, m.Outcome(), m.shown().P)
		}
	}
}

func TestAConvergedRunResumesOnlyOnceThetaIsLowered(t *testing.T) {
	m := finish(build(t, setupOf(1, "", "optimizer=sd")))
	sse := metric(m, "sse")
	set(t, m, "theta", "1e-3")
	if m.Outcome() != sim.Converged {
		t.Error("a higher θ resumed the run")
	}
	set(t, m, "theta", "1e-8")
	if got := metric(finish(m), "sse"); m.Outcome() != sim.Converged || got > sse/1000 {
		t.Errorf("%s with the SSE going from %g to %g", m.Outcome(), sse, got)
	}
}

func TestLiveEditsKeepThePoint(t *testing.T) {
	m := build(t, setupOf(1, "", "optimizer=rp"))
	steps(m, 5)
	r := m.shown()
	p := slices.Clone(r.P)
	set(t, m, "eta", "0.02")
	allNear(t, "Δ", resilientPart(r.Method).Steps, 0.02, 0.02, 0.02)
	set(t, m, "optimizer", "lm")
	set(t, m, "mu", "0.5")
	near(t, "the damping", r.Method.(*optim.LevenbergMarquardt).Damping, 0.5, 0)
	if !slices.Equal(r.P, p) || !foundTeacher(finish(m).shown().P) {
		t.Errorf("from %v it ended at %v", p, r.P)
	}
}

func TestARateOfZeroHoldsAParameterFromThenOn(t *testing.T) {
	for _, o := range optimizers {
		m := build(t, setupOf(1, "", "optimizer="+o.name))
		steps(m, 2)
		set(t, m, "rate.beta", "0")
		b := m.shown().P[paper.B]
		near(t, o.name+"'s b", finish(m).shown().P[paper.B], b, 0)
		if m.Outcome() != sim.Converged || m.Status().Warning != "" || !math.IsNaN(metric(m, "tau_se")) {
			t.Errorf("%s: %s with %q, and τ ± %g", o.name, m.Outcome(), m.Status().Warning, metric(m, "tau_se"))
		}
	}
}

func TestARunThatCannotMoveHaltsUntilItCan(t *testing.T) {
	for _, o := range optimizers {
		stop, resume := []string{"eta=0"}, [][2]string{{"eta", "0.1"}}
		if o.etaHelp == "" {
			stop = []string{"rate.alpha=0", "rate.beta=0", "rate.gamma=0"}
			resume = [][2]string{{"rate.alpha", "1"}, {"rate.beta", "1"}, {"rate.gamma", "1"}}
		}
		setup := setupOf(1, "", append(stop, "optimizer="+o.name, "theta=1e-7")...)
		halted := finish(build(t, setup))
		if halted.Outcome() != sim.Halted || !strings.Contains(halted.Status().Warning, "cannot move") {
			t.Fatalf("%s: %s with %+v", o.name, halted.Outcome(), halted.Status())
		}
		m := build(t, setup)
		if err := sim.DecodeState(m, sim.EncodeState(halted)); err != nil {
			t.Fatal(err)
		}
		for _, edit := range resume {
			set(t, m, edit[0], edit[1])
		}
		if finish(m).Outcome() != sim.Converged || !foundTeacher(m.shown().P) {
			t.Errorf("%s resumed to %s at %v", o.name, m.Outcome(), m.shown().P)
		}
	}
	former := setupOf(1, "", "optimizer=sd", "eta=0")
	former.Edition = 1
	if outcome := finish(build(t, former)).Outcome(); outcome != sim.Converged {
		t.Errorf("a run of edition 1 now ends as %s", outcome)
	}
}

func TestStandardErrorsCoverTheTeacher(t *testing.T) {
	const seeds = 200
	truth := map[string]float64{"alpha": 2, "beta": 1, "tau": 1, "gamma": 0.5}
	inside := map[string]float64{}
	for seed := range uint64(seeds) {
		m := finish(build(t, setupOf(seed, "", "noise=0.1", "samples=300")))
		for _, q := range m.quantities() {
			if math.Abs(q.Value-truth[q.Name]) < q.Err {
				inside[q.Name]++
			}
		}
	}
	for name := range truth {
		near(t, "the share of fits with "+name+" within one standard error", inside[name]/seeds, 0.683, 0.09)
	}
}

// The conformance test samples the presets' signals. This asks about every signal under every optimiser, through
// rejected steps, limits and divergence.
func TestEveryExplanationGivesTheValue(t *testing.T) {
	runs := [][]string{
		{"optimizer=momentum", "eta=4", "start.alpha=6"}, {"optimizer=sd", "eta=50"}, {"optimizer=lm", "mu=1e-9", "start.beta=90",
			"theta=0"},
		{"optimizer=rp-momentum", "start.beta=99", "teacher.beta=100"}, {"optimizer=lm", "teacher.beta=100", "noise=1"},
		{"optimizer=cg", "theta=0", "noise=1"}, {"race=true"}, {"task=quadratic", "optimizer=cg", "hidden=2,3"},
		{"form=tm", "race=true"}, {"form=tm", "increment=f", "rate.U=0"}, {"task=quadratic", "optimizer=lm", "hidden=2"},
	}
	for _, o := range optimizers {
		runs = append(runs, []string{"optimizer=" + o.name})
	}
	for _, settings := range runs {
		m := build(t, setupOf(2, "", append(settings, "samples=40", "iterations=25")...))
		for m.Outcome() == sim.Going {
			before := m.Clone()
			steps(m, 1)
			mustExplain(t, m, before, settings)
		}
	}
	for table, settings := range map[string][]string{
		pulseTable(1, 1): {"task=pulses"}, pairedPulses: {"task=pulses"}, heldGamma: {"form=tm"},
		sequenceTable(1, 60): {"task=network", "hidden=2"},
		"time,amplitude,sem\n0,1,0.1\n10,2,0.2\n30,2.2,0.3\n70,2,0.2\n200,1.3,0.1\n": {"task=pulses"},
	} {
		m := build(t, setupOf(1, table, settings...))
		before := m.Clone()
		steps(m, 1)
		mustExplain(t, m, before, settings)
	}
}

func mustExplain(t *testing.T, m *model, before sim.Model, settings []string) {
	unexplained := []string{
		"x", "d", "gap", "static.y", "test_mse", "test_loss", "diverged", "rejected", "clamped",
		"x2", "d2", "static.y2", "linear.y", "linear.y2", "inputs", "targets", "emphasis", "kept",
	}
	signals := map[bool][]sim.Signal{false: m.Signals(), true: before.Signals()}
	for _, s := range signals[false] {
		if s.Kind == sim.Table || strings.HasPrefix(s.Name, "surface.") || slices.Contains(unexplained, s.Name) {
			continue
		}
		for i := 0; i < s.Len(); i += 1 + s.Len()/4 {
			element := sim.Element(s.Name, s.Index(i)...)
			if m.Written(element) != m.Position() {
				continue
			}
			why, ok := m.Explain(element, before)
			if !ok || cmp.Compare(why.Result, s.At(i)) != 0 || strings.Contains(strings.Join(why.Working, ""), "%!") {
				t.Fatalf("%v at tick %d: %v is %v, explained as %+v", settings, m.tick, element, s.At(i), why)
			}
			for _, operand := range why.Operands {
				if source, err := sim.FindSignal(signals[operand.Earlier], operand.Ref); err != nil ||
					cmp.Compare(source.At(0), operand.Value) != 0 {
					t.Fatalf("%v at tick %d: %v cites %+v, which is not so (%v)", settings, m.tick, element, operand, err)
				}
			}
		}
	}
}

func TestTheCursorPicksTheSample(t *testing.T) {
	for _, view := range build(t, setupOf(1, "")).Views(sim.Element("y", 17)) {
		if view.Title == "Sample" && slices.ContainsFunc(view.Pages[0].Signals, sim.Element("w", 17).Covers) {
			return
		}
	}
	t.Error("no view shows w[17]")
}

func FuzzState(f *testing.F) {
	for kind, o := range optimizers {
		m := build(f, setupOf(1, "", "samples=20", "optimizer="+o.name))
		steps(m, 3)
		f.Add(uint8(kind), sim.EncodeState(m))
	}
	f.Fuzz(func(t *testing.T, kind uint8, state []byte) {
		m := build(t, setupOf(1, "", "samples=20", "optimizer="+optimizers[kind%uint8(optimizerCount)].name))
		if sim.DecodeState(m, state) != nil {
			return
		}
		again := m.Clone()
		if err := sim.DecodeState(again, sim.EncodeState(m)); err != nil {
			t.Fatal(err)
		}
		steps(m, 5)
		steps(again.(*model), 5)
		m.Metrics()
		if !bytes.Equal(sim.EncodeState(m), sim.EncodeState(again)) {
			t.Fatal("a state and its copy part ways")
		}
	})
}
