package core_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact/core"
)

// small has 3 inputs, 2 outputs and 8 ticks.
func small() core.Settings {
	layer := core.LayerSettings{Neurons: 2, A: 3, P: 1 << 19, Grad: core.Surrogate{Beta: 2}}
	return core.Settings{Profile: core.DefaultProfile(), Inputs: 3, Ticks: 8, Eta: 4, Iota: 4, Layers: []core.LayerSettings{layer, layer}}
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func requireNaming(t *testing.T, refusal any, naming string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(refusal), naming) {
		t.Errorf("got %v, want a refusal with %q", refusal, naming)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for naming, spoil := range map[string]func(*core.Settings){
		"bits = 0":            func(s *core.Settings) { *s = core.Settings{} },
		"Inputs = 0":          func(s *core.Settings) { s.Inputs = 0 },
		"Inputs = 65536":      func(s *core.Settings) { s.Inputs = 1 << 16 },
		"Ticks = 0":           func(s *core.Settings) { s.Ticks = 0 },
		"Ticks = 65536":       func(s *core.Settings) { s.Ticks = 1 << 16 },
		"Eta = -1":            func(s *core.Settings) { s.Eta = -1 },
		"Rounding = 3":        func(s *core.Settings) { s.Rounding = 3 },
		"Latency = 2":         func(s *core.Settings) { s.Latency = 2 },
		"no Layers":           func(s *core.Settings) { s.Layers = nil },
		"[1].Neurons = -1":    func(s *core.Settings) { s.Layers[1].Neurons = -1 },
		"[0].A = -1":          func(s *core.Settings) { s.Layers[0].A = -1 },
		"[0].P = 1073741824":  func(s *core.Settings) { s.Layers[0].P = 1 << 30 },
		"Grad.Gamma = -1":     func(s *core.Settings) { s.Layers[0].Grad.Gamma = -1 },
		"Teach.Slope = 5":     func(s *core.Settings) { s.Layers[1].Teach.Slope = 5 },
		"Of[U].Narrow = 40":   func(s *core.Settings) { s.Layers[0].Faults.Of[core.U].Narrow = 40 },
		"and the limit is 16": func(s *core.Settings) { s.Layers[0].Neurons, s.Layers[1].Neurons = core.MaxLines, core.MaxLines },
	} {
		s := small()
		spoil(&s)
		_, err := core.Build(s)
		requireNaming(t, err, naming)
		requireNaming(t, panicOf(func() { core.New(s) }), naming)
		requireNaming(t, core.New(small()).Configure(s), naming)
	}
	requireNaming(t, core.New(small()).SetRates(0, -1), "Iota = -1")
}

func TestANetworkCannotBeResized(t *testing.T) {
	for _, change := range []func(*core.Settings){
		func(s *core.Settings) { s.Inputs = 900 },
		func(s *core.Settings) { s.Ticks = 900 },
		func(s *core.Settings) { s.Layers[1].Neurons = 900 },
		func(s *core.Settings) { s.Layers = s.Layers[:1] },
		func(s *core.Settings) { s.Frac = 21 },
		func(s *core.Settings) { s.Pattern = core.Burst },
	} {
		n := core.New(small())
		change(n.Settings())
		requireNaming(t, n.Configure(*n.Settings()), "cannot change")
		requireNaming(t, n.Present(core.Steady(800, 8), nil), "line = 800")
	}
}

func TestBadTrainsAreRefused(t *testing.T) {
	for naming, trains := range map[string]core.Trains{
		"line = 3":        {8, 1, 3},
		"line = 60000":    {8, 1, 60000},
		"count = 0":       {0, 1, 0},
		"count = 9":       {9, 1, 0},
		"1 is named":      {8, 2, 1, 1},
		"0 is named":      {2, 1, 0, 8, 1, 0},
		"follows count 8": {8, 1, 0, 2, 1, 1},
		"follows count 2": {2, 1, 0, 2, 1, 1},
		"has no lines":    {8, 0},
		"cut short":       {8, 5, 0},
		"the last group":  {8},
	} {
		n := core.New(small())
		requireNaming(t, n.Present(trains, nil), naming)
		requireNaming(t, n.Present(nil, trains), naming)
		requireNaming(t, panicOf(func() { n.Play(0, 8) }), naming)
		reader := n.NewReader()
		reader.Reset()
		requireNaming(t, panicOf(func() { reader.Answer(trains) }), naming)
	}
}

func TestArgumentsOutOfRangePanicAndChangeNothing(t *testing.T) {
	n := core.New(small())
	silent := core.NewSpikes(3)
	before := encode(n)
	for naming, call := range map[string]func(){
		"last Input line":        func() { n.Tick(core.Stimulus{Input: core.Spikes{1 << 63}, Teacher: silent}) },
		"Input line, which is 2": func() { n.Step(core.Stimulus{Input: core.Spikes{0, 1}, Teacher: silent}) },
		"last Teacher line":      func() { n.Tick(core.Stimulus{Input: silent, Teacher: core.Spikes{1 << 2}}) },
		"NewSpikes(3)":           func() { n.Tick(core.Stimulus{}) },
		"l1.theta has no":        func() { n.Write(0, core.Theta, 2, 0) },
		"l1.in has no":           func() { n.Write(0, core.In, 63, 1) },
		"l2.W has no element 4":  func() { n.Read(1, core.W, 4) },
		"no element -1":          func() { n.Read(0, core.U, -1) },
		"l1.W[0] = 4294967296":   func() { n.Write(0, core.W, 0, 1<<32) },
		"out of range [2]":       func() { n.Read(2, core.U, 0) },
		"out of range [99]":      func() { n.Write(0, 99, 0, 0) },
		"from 0 up to 9":         func() { n.Play(0, 9) },
		"from -1":                func() { n.StimulusAt(-1) },
		"call Reset":             func() { n.NewReader().Answer(nil) },
		"line = 65536":           func() { core.Steady(1<<16, 8) },
		"lines = 65537":          func() { core.NewGrouper(8).Append(nil, make([]uint16, 1<<16+1)) },
	} {
		requireNaming(t, panicOf(call), naming)
		if !bytes.Equal(before, encode(n)) {
			t.Fatalf("%s: the network changed", naming)
		}
	}
	n.Step(n.StimulusAt(0))
	requireNaming(t, panicOf(func() { n.Play(0, 1) }), "within a tick")
}

// The caller may reuse its trains, clone the network and change Between at any tick.
func TestPlayEqualsTickWhateverHappensBetween(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	played, ticked := core.New(small()), core.New(small())
	for range 200 {
		_, input := randomCounts(r, 3, 8)
		_, teacher := randomCounts(r, 2, 8)
		s := small()
		s.Between = pick(r, core.Clear, core.Clear, core.Keep)
		for _, n := range []*core.Network{played, ticked} {
			if err := cmp.Or(n.Configure(s), n.Present(input, teacher)); err != nil {
				t.Fatal(err)
			}
		}
		clear(input)
		played.Play(0, 4)
		clone := played.Clone()
		played.Play(4, 8)
		if err := played.Present(core.Steady(0, 8), core.Steady(1, 8)); err != nil {
			t.Fatal(err)
		}
		clone.Play(4, 8)
		for tick := range 8 {
			ticked.Tick(ticked.StimulusAt(tick))
		}
		if want := encode(ticked); !bytes.Equal(encode(played), want) || !bytes.Equal(encode(clone), want) {
			t.Fatal("Play and Tick went different ways")
		}
	}
}

func TestACheckedSampleAllocatesNothing(t *testing.T) {
	n := core.New(small())
	line := core.Steady(1, 8)
	allocations := testing.AllocsPerRun(10, func() {
		if err := n.Present(line, line); err != nil {
			t.Fatal(err)
		}
		n.Play(0, 7)
		n.Tick(n.StimulusAt(7))
	})
	if allocations > 0 {
		t.Errorf("a sample allocates %g times", allocations)
	}
}
