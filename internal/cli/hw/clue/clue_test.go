package clue

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// randomSettings has three layers, and takes each choice of the profile and each width by chance.
func randomSettings(random *rand.Rand) core.Settings {
	s := core.Settings{Inputs: 5, Ticks: 6, Eta: 2, Iota: 3, Profile: core.Profile{
		Bits: 10, Frac: 6, HBits: 9, Rounding: core.Rounding(random.IntN(3)), Overflow: core.Overflow(random.IntN(2)),
		SignOrder: core.SignOrder(random.IntN(2)), Accumulator: core.Accumulator(random.IntN(2)),
		TeachWeights: core.TeachWeights(random.IntN(2)), Latency: random.IntN(2), Between: core.Between(random.IntN(2)),
	}}
	for _, neurons := range []int{4, 3, 2} {
		l := core.LayerSettings{Neurons: neurons, A: 1 + random.IntN(3), P: 48, Frozen: random.IntN(8) == 0}
		l.Grad = core.Surrogate{Beta: 2, Gamma: random.IntN(2)}
		l.Teach = core.Surrogate{Linear: random.IntN(2) == 0, Slope: 1, Beta: 1}
		for _, r := range core.Sized() {
			l.Widths[r] = []int{0, 9, 11}[random.IntN(3)]
		}
		s.Layers = append(s.Layers, l)
	}
	return s
}

// record runs a model beside some hardware, which is the model with other settings, and shows some registers of that.
func record(model, hardware core.Settings, random *rand.Rand, shows func(trace.Key) bool) *Window {
	nets := []*core.Network{core.New(model), core.New(hardware)}
	for _, k := range trace.Keys(&model) {
		for element := 0; k.Learned() && element < k.Len(&model); element++ {
			v := random.Int64N(200) - 90
			nets[0].Write(k.Layer, k.Register, element, v)
			nets[1].Write(k.Layer, k.Register, element, v)
		}
	}
	dump := func(k trace.Key) []int64 {
		if !shows(k) {
			return nil
		}
		return k.Values(nets[1])
	}
	w := Open(nets[0], dump)
	for tick := range 60 {
		stimulus := core.Stimulus{
			Input: core.Spikes{random.Uint64N(32)}, Teacher: core.Spikes{random.Uint64N(4)}, First: tick%model.Ticks == 0,
		}
		w.Begin(nets[0])
		for sub := range model.Substeps() {
			nets[0].Step(stimulus)
			nets[1].Step(stimulus)
			w.Resynchronise(nets[0], sub, dump)
		}
	}
	return w
}

func TestTheEquationsAreTheEngines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		s := randomSettings(random)
		w := record(s, s, random, func(trace.Key) bool { return true })
		m := &machine{Window: w, equations: publishedEquations(&s)}
		w.each(func(v value, r *row) {
			if got := m.compute(v); got != r.model[v.Element] {
				t.Fatalf("%+v: the equation gives %d and the engine %d, with %+v", v, got, r.model[v.Element], s)
			}
		})
		if clues, wrong := w.Search(t.Context()); len(clues)+len(wrong) > 0 {
			t.Fatal(clues, wrong)
		}
	}
}

func TestATwistIsFollowedThroughWhatTheDumpLacks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	model := randomSettings(random)
	model.Profile = core.Profile{Bits: 12, Frac: 6, HBits: 12}
	hardware := model
	hardware.Eta++
	w := record(model, hardware, random, func(k trace.Key) bool { return k.Register == core.U || k.Register == core.X })
	clues, _ := w.Search(t.Context())
	if len(clues) == 0 || clues[0].Explains != clues[0].Of || clues[0].Spoils > 0 || !strings.Contains(clues[0].Text, "eta were 1 higher") {
		t.Errorf("%+v", clues)
	}
}

func TestALostOffsetInASharedMemoryIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s := randomSettings(random)
	s.Profile = core.Profile{Bits: 12, Frac: 6, HBits: 12}
	w := record(s, s, random, func(k trace.Key) bool { return k.Register == core.U || k.Register == core.Margin || k.Learned() })
	for n, step := range w.steps[1:] {
		first := w.steps[n].row(trace.Key{Register: core.Theta}).dump
		u := step.row(trace.Key{Layer: 1, Register: core.Margin})
		for j, potential := range step.row(trace.Key{Layer: 1, Register: core.U}).dump {
			u.dump[j] = potential - first[j]
		}
	}
	clues, _ := w.Search(t.Context())
	if len(clues) == 0 || !strings.Contains(clues[0].Text, "old theta[j] were read without its layer's offset") {
		t.Errorf("%+v", clues)
	}
}
