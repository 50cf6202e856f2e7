package core_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/models/samact/core"
)

// shape is a size or a length of run that randomSettings does not reach.
type shape struct {
	name                   string
	inputs, ticks, samples int
	neurons                []int
}

func (s shape) network(r *rand.Rand) *core.Network {
	settings := randomSettings(r)
	settings.Inputs, settings.Ticks = s.inputs, s.ticks
	kinds := settings.Layers
	settings.Layers = nil
	for i, neurons := range s.neurons {
		settings.Layers = append(settings.Layers, kinds[i%len(kinds)])
		settings.Layers[i].Neurons = neurons
	}
	return randomWeights(r, settings)
}

// requirePlayEqualsSteps plays whole samples beside a copy that steps phase by phase.
func requirePlayEqualsSteps(t *testing.T, r *rand.Rand, n *core.Network, samples int) {
	t.Helper()
	s, plain := n.Settings(), n.Clone()
	for sample := range samples {
		if sample == samples/2 { // the kernels' other arrangements of W must follow an edit
			last := len(s.Layers) - 1
			for _, network := range []*core.Network{n, plain} {
				for i := range s.Len(last, core.W) {
					network.Write(last, core.W, i, ^network.Read(last, core.W, i))
				}
			}
		}
		_, input := randomCounts(r, s.Inputs, s.Ticks)
		_, teacher := randomCounts(r, s.Layers[len(s.Layers)-1].Neurons, s.Ticks)
		if err := n.Present(input, teacher); err != nil {
			t.Fatal(err)
		}
		n.Play(0, s.Ticks)
		for tick := range s.Ticks {
			stimulus := n.StimulusAt(tick)
			for range s.Substeps() {
				plain.Step(stimulus)
			}
		}
	}
	if !bytes.Equal(encode(n), encode(plain)) {
		t.Fatalf("the kernels and the plain forms end in different states\n%+v", *s)
	}
}

func TestBackendsAgreeOnEveryShape(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for _, s := range []shape{
			{"long run", 20, 16, 80, []int{12, 3}},
			{"long sample", 150, 300, 2, []int{5, 2}},
			{"large groups", 700, 4, 6, []int{20, 3}},
			{"wide", 6, 3, 4, []int{1100, 2}},
			{"deep", 9, 8, 4, []int{4, 17, 3, 40, 8, 8, 2}},
		} {
			t.Run(s.name, func(t *testing.T) {
				for seed := range uint64(*networks / 50) {
					r := rand.New(rand.NewPCG(seed, 4))
					requirePlayEqualsSteps(t, r, s.network(r), s.samples)
				}
			})
		}
	})
}

// Thousands of errors, each with the steepest surrogate, take D furthest past its lanes.
func TestBackendsAgreeOnTheLargestDemands(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for _, outputs := range []int{1900, 9000} {
			layer := core.LayerSettings{Neurons: 2, A: 3, Teach: core.Surrogate{Linear: true, Slope: core.MaxSlope}}
			s := core.Settings{Profile: core.DefaultProfile(), Inputs: 2, Ticks: 2, Eta: 8, Layers: []core.LayerSettings{layer, layer}}
			s.Layers[1].Neurons = outputs
			n := core.New(s)
			_, high := s.Limits(1, core.W)
			for i := range s.Len(1, core.W) {
				n.Write(1, core.W, i, high)
			}
			requirePlayEqualsSteps(t, rand.New(rand.NewPCG(1, 5)), n, 4)
		}
	})
}
