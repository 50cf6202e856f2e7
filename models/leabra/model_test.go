package leabra

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/leabra/tasks"
	"github.com/synaptick/synaptick/sim"
)

// unusualNetworks use what no preset does.
var unusualNetworks = []string{
	smallNet + "; noise=0.002; accommodation=true; fatigue_rate=0.2; Output.clamp=soft",
	smallNet + "; output=spikes; minus_cycles=25; plus_cycles=15",
	smallNet + "; variant=modern; minus_cycles=20; plus_cycles=10; noise=0.001",
	smallNet + "; variant=modern; minus_cycles=20; plus_cycles=10; normalise=false; contrast_gain=3; Input.clamp=soft",
	smallNet + "; dt_vm=1; gbar_e=4; Hidden.kwta=basic; Output.k_from_target=true; InputToHidden.learn=false",
	threeLayers + "; Input.shape=1x2x1x5; Hidden.shape=2x1x3x3; Output.shape=4; patterns=2; InputToHidden.links=groups",
	"layers=A,B; projections=A->B->B; variant=modern; A.shape=1x2x2x2; B.shape=1x2x2x5; B.role=hidden; BToB.links=groups;" +
		"minus_cycles=20; plus_cycles=5",
	smallNet + "; InputToHidden.links=random; InputToHidden.hebb=1; HiddenToOutput.rate=2; Hidden.lesion=0.3; HiddenToOutput.lesion=0.2;" +
		"carry=0.5;" +
		"Hidden.inject=0.1; pulse=3,9; Output.theta=0.27; Output.kwta=none; Input.lesion_units=1,2",
	smallNet + "; output=spikes; minus_cycles=25; plus_cycles=15; Hidden.lesion=0.3; Input.lesion=0.3; carry=1",
	smallNet + "; variant=modern; minus_cycles=20; plus_cycles=10; eta=0; Input.activity=0.3; response=Output",
	smallNet + "; projections=Input->Hidden<->Output,Hidden->Hidden,Veto: Hidden->Hidden; variant=modern; minus_cycles=20;" +
		"plus_cycles=10;" +
		"HiddenToHidden.links=circle; HiddenToHidden.hebb=1; Veto.inhibitory=true; Veto.hebb=0.2; Veto.lesion=0.5; Hidden.gain=30;" +
		"Hidden.lesion=0.2; fb_gain=0.5; carry=0.7; long_gain=1",
}

// TestEveryVariableIsExplained also makes edits as it goes, since they change what the next step does.
func TestEveryVariableIsExplained(t *testing.T) {
	for _, settings := range unusualNetworks {
		m := build(t, "", settings)
		random := rand.New(rand.NewPCG(1, 1))
		for m.trials < 3 {
			if random.IntN(8) == 0 {
				variables := m.variables()
				if v := variables[random.IntN(len(variables))]; v.set != nil {
					_ = m.signalOf(v).Set(random.IntN(v.len()), 0.3) // a link that does not exist is refused
				}
				check(t, edit(m, "feedback", sim.FormatNumber(random.Float64())))
			}
			before := m.Clone()
			m.step()
			if !worthALook(m) {
				continue
			}
			earlier, later := before.Signals(), m.Signals()
			for _, v := range m.variables() {
				i := random.IntN(v.len())
				element := sim.Element(v.name, m.signalOf(v).Index(i)...)
				if m.Written(element).Tick != m.tick {
					if old, _ := sim.FindSignal(earlier, element); old.At(0) != float64(*v.at(i)) {
						t.Fatalf("%s: %v changed in tick %d, but was last written in %d", settings, element, m.tick, v.written)
					}
					continue
				}
				why, ok := m.Explain(element, before)
				if !ok || why.Equation == "" || why.Result != float64(*v.at(i)) || strings.Contains(strings.Join(why.Working, ""), "%") {
					t.Fatalf("%s: in tick %d, %v is %v, but its explanation is %+v", settings, m.tick, element, *v.at(i), why)
				}
				for _, operand := range why.Operands {
					signals := later
					if operand.Earlier {
						signals = earlier
					}
					if s, err := sim.FindSignal(signals, operand.Ref); err != nil || s.At(0) != operand.Value {
						t.Fatalf("%s: in tick %d, %v has the false operand %+v (%v)", settings, m.tick, element, operand, err)
					}
				}
			}
		}
	}
}

func TestStateResumesAtAnyTick(t *testing.T) {
	for _, settings := range unusualNetworks {
		straight := build(t, "", settings)
		resumed := build(t, "", settings)
		for straight.trials < 3 {
			straight.step()
			if worthALook(resumed) {
				next := build(t, "", settings)
				check(t, sim.DecodeState(next, sim.EncodeState(resumed)))
				resumed = next
			}
			resumed.step()
		}
		if !bytes.Equal(sim.EncodeState(straight), sim.EncodeState(resumed)) {
			t.Errorf("%s: saving and resuming changes the run", settings)
		}
	}
}

func TestDamagedStateIsRefused(t *testing.T) {
	for want, damage := range map[string]func(*model){
		"order":     func(m *model) { m.order[0] = 7 },
		"row":       func(m *model) { m.row = 3 },
		"Hidden.Vm": func(m *model) { m.layers[1].vm[0] = float32(math.NaN()) },
		"weight":    func(m *model) { m.projections[0].w[0] = 2 },
	} {
		m := build(t, "", smallNet)
		damage(m)
		mustMention(t, sim.DecodeState(build(t, "", smallNet), sim.EncodeState(m)), want)
	}
}

func TestKWinnersInEachGroupAndLive(t *testing.T) {
	m := build(t, "", twoLayers+"; Input.shape=20; Output.shape=3x1x2x4; Output.k=2; settle=0")
	for step, k := range []int{2, 5} {
		check(t, edit(m, "Output.k", sim.FormatNumber(float64(k))))
		runTo(m, int64(25*(step+1)))
		for g := range 3 {
			out := &m.layers[1]
			if above := len(slices.DeleteFunc(slices.Clone(out.pool(out.vm, g)),
				func(vm float32) bool { return vm <= m.theta })); above != k {
				t.Errorf("group %d has %d units above threshold, with k = %d", g, above, k)
			}
		}
	}
	mustMention(t, edit(m, "Output.k", "8"), "1 to 7")
}

func TestAWeightEditReachesTheNetInput(t *testing.T) {
	m := build(t, "Input0,Input1,Output0,Output1\n1,0,0,1\n", twoLayers)
	runTo(m, 5)
	write(t, m, "InputToOutput.W[:,0]", 0.2, 0.8)
	runTo(m, 6)
	expect(t, m, "Output.raw", 1e-6, 0.95*0.2, 0.95*0.8)
}

func TestTooLongAStepStillSettlesAndWarns(t *testing.T) {
	const settings = twoLayers + "; Input.shape=8; Output.shape=4; settle=0; max_cycles=500; InputToOutput.abs=4; dt_vm="
	careful := build(t, "", settings+"0.02")
	rash := build(t, "", settings+"1")
	runTo(careful, 400)
	runTo(rash, 400)
	for j := range 4 {
		expect(t, rash, sim.Element("Output.Vm", j).String(), 1e-5, float64(careful.layers[1].vm[j]))
	}
	if careful.Status().Warning != "" || !strings.Contains(rash.Status().Warning, "dt_vm") {
		t.Errorf("the warnings are %q and %q", careful.Status().Warning, rash.Status().Warning)
	}
	mustMention(t, edit(rash, "theta", "0.15"), "Ei = 0.15")
}

func TestTestAllFollowsTheWeights(t *testing.T) {
	m := build(t, "", twoLayers+"; task=easy")
	row := func() (cells []string) {
		for s, i := signal(t, m, "predictions[0]"), 0; i < s.Len(); i++ {
			cells = append(cells, s.Cell(i))
		}
		return cells
	}
	write(t, m, "InputToOutput.W[:,0]", 0.2, 0.8)
	if got := row(); !slices.Equal(got, []string{"wrong", ".#", "#.", "#..."}) {
		t.Errorf("before: %q", got)
	}
	write(t, m, "InputToOutput.W[:,0]", 0.8, 0.2)
	if got := row(); !slices.Equal(got, []string{"ok", "#.", "#.", "#..."}) {
		t.Errorf("after: %q", got)
	}
}

func TestFamilyFacts(t *testing.T) {
	facts := tasks.FamilyTrees()
	names, patients := facts.Names, facts.Grids[2].Values
	if answers := countOn(patients); len(names) != 104 || answers != 112 {
		t.Fatalf("%d questions have %d answers", len(names), answers)
	}
	for question, want := range map[string]string{"Colin's uncle": "5 9", "Margaret's niece": "11", "Lucia's father": "12"} {
		if got := sketch(patients[24*slices.Index(names, question):][:24], nil); got != want {
			t.Errorf("%s is %s, want %s", question, got, want)
		}
	}
}

func TestBadNetworksAreRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"layers=My Layer":                       "cannot name a layer",
		"layers=A\x1b[2J":                       "cannot name a layer",
		"layers=go":                             "reserved",
		"layers=A,a":                            "two layers",
		"layers=A,B":                            "no projections",
		"layers=A,B; projections=A B":           "no arrow",
		"layers=A,Output; projections=A->Outpt": "did you mean Output",
		"layers=A,B; projections=A<->B,B->A":    "twice",
		"layers=A,B,AToB; projections=A->B":     "both a layer and a projection",
		twoLayers:                               "no shape",
		smallNet + "; Hidden.shape=2x2x2":       "1, 2 or 4",
		smallNet + "; Hidden.shape=65536x65536x65536x65536":    "at most 65536 units",
		smallNet + "; Hidden.shape=200x200; Output.shape=9999": "would need",
		smallNet + "; Hidden.k=11":                             "1 to 10",
		smallNet + "; Output.shape=1":                          "kWTA needs two",
		smallNet + "; InputToHidden.links=one-to-one":          "has 9 units",
		smallNet + "; InputToHidden.start=cubes":               "to itself",
		smallNet + "; variant=modern; hebb=1":                  "classic variant",
		smallNet + "; variant=modern; output=spikes":           "no spiking",
		smallNet + "; task=easy":                               "has 9 units",
		smallNet + "; Hidden.role=input; Output.role=input":    "nothing can happen",
	} {
		_, err := newModel(setupOf("", settings))
		mustMention(t, err, want)
	}
}

func FuzzTopology(f *testing.F) {
	f.Add("A,B", "A -> B", "2x2")
	f.Add("A,B", "A<->B→B, A↔A", "1x2x2x2")
	f.Fuzz(func(t *testing.T, layers, projections, shape string) {
		if m, err := newModel(setupOf("", "layers="+layers+"; projections="+projections+"; A.shape=4; B.shape="+shape)); err == nil {
			runTo(m, 40)
			m.Views(sim.Ref{})
		}
	})
}
