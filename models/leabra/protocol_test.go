package leabra

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/sim"
)

const protocolTable = `Name,List,Group,Freq,Input0,Input1,Output0,Output1
a,X,one,2,1,0,1,0
b,X,one,1,0,0,1,0
c,X,two,1,0,1,0,1
d,Y,two,0,0,1,0,1
e,Y,three,3,1,1,0,1
`

// shown runs to the end, and returns the patterns' names with a space after each epoch.
func shown(m *model) string {
	var names strings.Builder
	for m.Outcome() == sim.Going {
		epochs := m.epochsEnded
		m.Advance(sim.End, trialLevel)
		names.WriteString(m.train.names[m.row])
		if m.epochsEnded > epochs {
			names.WriteString(" ")
		}
	}
	return strings.TrimSpace(names.String())
}

func TestWhatEachEpochShows(t *testing.T) {
	const settings = twoLayers + "; stop_after=0; order=listed; "
	for changes, want := range map[string]string{
		"epochs=1":                 "aabceee",
		"epochs=1; ignore=Freq":    "abcde",
		"lists=Y:2,x:1,X+Y:1":      "eee eee aabc aabceee",
		"epochs=1; sequences=true": "ababceee",
	} {
		if got := shown(build(t, protocolTable, settings+changes)); got != want {
			t.Errorf("%s shows %q, want %q", changes, got, want)
		}
	}
	if got := shown(build(t, protocolTable, settings+"epochs=9; sequences=true; order=shuffled")); strings.Count(got, "ab") != 18 ||
		strings.Count(got, "ababceee") > 3 {
		t.Errorf("shuffled sequences come as %q", got)
	}
	for changes, want := range map[string]string{
		"lists=Z": "list", "lists=X:0": "epochs in", "response=Input": "cannot respond", "response=Output[2]": "0 to 1",
	} {
		_, err := newModel(setupOf(protocolTable, settings+changes))
		mustMention(t, err, want)
	}
	_, err := newModel(setupOf(strings.Replace(protocolTable, "one,2", "one,0.5", 1), twoLayers))
	mustMention(t, err, "line 2", "whole numbers")
}

func TestAListEndsWhenItIsLearned(t *testing.T) {
	m := build(t, "List,Input0,Input1,Output0,Output1\nX,1,0,1,0\nY,1,0,0,1\n", twoLayers+"; lists=X,Y; eta=0.1")
	for m.period == 0 {
		m.Advance(sim.End, epochLevel)
	}
	expect(t, m, "right_X", 0, 1)
	m.Advance(sim.End, sim.Never)
	expect(t, m, "right_X", 0, 0)
	expect(t, m, "right_Y", 0, 1)
	if m.Outcome() != sim.Converged {
		t.Errorf("the run has %s", m.Outcome())
	}
}

func TestListsSwitchByAnEditAndResume(t *testing.T) {
	const settings = twoLayers + "; stop_after=0; order=listed; sequences=true; carry=0.5"
	m := build(t, protocolTable, settings)
	m.Advance(sim.End, trialLevel)
	check(t, edit(m, "lists", "Y:1,X:1"))
	resumed := build(t, protocolTable, settings)
	check(t, edit(resumed, "lists", "Y:1,X:1"))
	check(t, sim.DecodeState(resumed, sim.EncodeState(m)))
	if got, again := shown(m), shown(resumed); got != "babceee eee ababc" || again != got ||
		!bytes.Equal(sim.EncodeState(m), sim.EncodeState(resumed)) {
		t.Errorf("the run goes on with %q, and from its state with %q", got, again)
	}
}

func TestActivityCarriesWithinASequence(t *testing.T) {
	const settings = "layers=Input,Output; projections=Input->Output->Output; variant=modern; eta=0; order=listed; plus_cycles=0;" +
		"sequences=true;" +
		"InputToOutput.weights=1 0 0 1; OutputToOutput.links=one-to-one; OutputToOutput.weights=1; Output.inhibition=1;" +
		"response=Output[0]; carry="
	const data = "Group,Input0,Input1,Output0,Output1\nheld,1,0,1,0\nheld,0,0,1,0\nfresh,0,0,0,0\n"
	for carry, want := range map[string]float64{"1": 1, "0": 0} {
		m := build(t, data, settings+carry)
		expect(t, m, "Output.test[:,0]", 0.1, want, 0)
		for _, y := range []float64{1, want, 0} {
			m.Advance(sim.End, trialLevel)
			expect(t, m, "Output.minus", 0.1, y)
		}
	}
}

func TestInjectionAndResponseTime(t *testing.T) {
	m := build(t, "Input0\n0\n",
		twoLayers+"; variant=modern; Output.shape=1; Output.inhibition=0; Output.inject=0.3; pulse=10,40; response=Output; dt_net=1")
	crossed := 0.0
	for tick := range int64(60) {
		runTo(m, tick+1)
		expect(t, m, "Output.ge", 1e-7, 0.3*flag(tick >= 10 && tick < 40))
		if crossed == 0 && m.layers[1].y[0] > 0.5 {
			crossed = float64(tick + 1)
		}
	}
	expect(t, m, "response_time", 0, crossed)
	expect(t, m, "responses", 0, crossed)
}

const animals = `Name,Item_canary,Item_robin,Item_salmon,Item_oak,Rel_can,Rel_has,Attr0,Attr1,Attr2,Attr3,Attr4,Attr5,Attr6,Attr7
canary can,1,0,0,0,1,0,1,1,0,1,0,0,0,0
canary has,1,0,0,0,0,1,0,0,0,0,1,0,0,1
robin can,0,1,0,0,1,0,1,0,0,1,0,0,0,0
salmon has,0,0,1,0,0,1,0,0,0,0,0,1,0,1
oak can,0,0,0,1,1,0,0,0,0,1,0,0,0,0
oak has,0,0,0,1,0,1,0,0,0,0,0,0,1,0
`

const animalsNet = "layers=Item,Rel,Hidden,Attr; projections=Item->Hidden<->Attr,Rel->Hidden; Hidden.shape=6x6"

func TestDefaultsLearnTargetsOfUnlikeSizes(t *testing.T) {
	for seed := range uint64(8) {
		setup := setupOf(animals, animalsNet+"; variant="+[...]string{"classic", "modern"}[seed%2])
		setup.Seed = seed
		m, err := newModel(setup)
		check(t, err)
		m.Advance(sim.End, sim.Never)
		if m.Outcome() != sim.Converged {
			t.Errorf("seed %d leaves %d wrong", seed, m.epochWrong)
		}
	}
}

func TestNoTestAnswerDependsOnItsTarget(t *testing.T) {
	var answers [2][][]float32
	for n, test := range []string{animals, strings.ReplaceAll(animals, ",0\n", ",1\n")} {
		setup := setupOf(animals, animalsNet+"; Attr.k_from_target=true; epochs=10")
		setup.Test = []sim.File{{Name: "test.csv", Bytes: []byte(test)}}
		m, err := newModel(setup)
		check(t, err)
		m.Advance(sim.End, sim.Never)
		for row := range m.test.names {
			answers[n] = append(answers[n], m.tryPattern(row).layers[3])
		}
	}
	if !slices.EqualFunc(answers[0], answers[1], slices.Equal) {
		t.Error("other targets give other answers")
	}
}

func TestListsAreNotSplitInSilence(t *testing.T) {
	const table = "List,Input0,Input1,Output0,Output1\nOne,1,0,1,0\none,0,1,0,1\none.,1,1,0,1\n"
	m := build(t, table, twoLayers+"; lists=one")
	if m.epochLength != 2 || !slices.Contains(m.notes, "not trained on, because lists leaves them out: one.") {
		t.Errorf("an epoch has %d trials, and the notes are %q", m.epochLength, m.notes)
	}
	_, err := newModel(setupOf(strings.Replace(table, "one.", "", 1), twoLayers))
	mustMention(t, err, "line 4", "no list")
}

func TestSilenceIsAScore(t *testing.T) {
	m := build(t, plainTable, tinyNet+"; response=Output; Output.lesion=1")
	if got := m.Status().Score.String(); got != "0/2 responses, none to a" {
		t.Errorf("the headline is %q", got)
	}
}

func TestWhatAClampedLayerWouldIgnoreIsRefused(t *testing.T) {
	for _, name := range []string{"Input.inject", "Input.gbar_l"} {
		_, err := newModel(setupOf("", smallNet+"; "+name+"=0.2"))
		mustMention(t, err, name, "Input.clamp = soft")
		mustMention(t, edit(build(t, "", smallNet), name, "0.2"), name, "would do nothing")
		check(t, edit(build(t, "", smallNet+"; Input.clamp=soft"), name, "0.2"))
	}
}

func TestNearestIsTheFirstBestCorrelation(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for shape, most := range map[string]int{"5": 5, "3x7": 150} {
			m := build(t, "", twoLayers+"; Input.shape=8; patterns=150; scoring=nearest; Output.shape="+shape)
			if targets := len(m.layers[1].lexicon.rows); targets > most {
				t.Errorf("%s has %d distinct targets", shape, targets)
			}
			answer := make([]float32, m.layers[1].n) // silent at first
			for range 20 {
				want, best := -1, float32(0)
				for row := range m.train.names {
					if r := correlation(answer, m.train.pattern(1, row)); r > best {
						want, best = row, r
					}
				}
				if got, r := m.nearest(1, answer); got != want || r != best {
					t.Errorf("%v is nearest to row %d by %g, want %d by %g", answer, got, r, want, best)
				}
				m.draw(answer, 0, 1)
			}
		}
	})
}

// FuzzProtocol covers the small languages of parameters.
func FuzzProtocol(f *testing.F) {
	f.Add("X:2,X+Y", "0.2..0.4", "Output[1]", "Output.mean")
	f.Add("Y", "0.1 - 0.3 1", "Output", "InputToOutput.W[0,1]")
	f.Fuzz(func(t *testing.T, lists, weights, response, result string) {
		settings := twoLayers + "; lists=" + lists + "; InputToOutput.weights=" + weights + "; response=" + response + "; result=" + result
		if m, err := newModel(setupOf(protocolTable, settings)); err == nil {
			runTo(m, 100)
			m.Status()
			m.Metrics()
		}
	})
}
