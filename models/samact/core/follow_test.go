package core_test

import (
	"math/rand/v2"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/models/samact/core"
)

// followed is some elements of a register, with the spans of the values that they really took.
type followed struct {
	layer    int
	register core.Register
	first    int
	truth    []core.Span
	stop     func() core.Spans
}

func startFollowing(r *rand.Rand, n *core.Network) (all []followed) {
	s := n.Settings()
	registers := core.Registers()
	if r.IntN(2) == 0 { // the kernels take shortcuts for what is not followed
		registers = []core.Register{pick(r, registers...)}
	}
	for _, register := range registers {
		layer := r.IntN(len(s.Layers))
		first := r.IntN(s.Len(layer, register))
		truth := make([]core.Span, min(s.Len(layer, register)-first, pick(r, 1, 40)))
		for k := range truth {
			now := n.Read(layer, register, first+k)
			truth[k] = core.Span{Low: now, High: now}
		}
		all = append(all, followed{layer, register, first, truth, n.Follow(layer, register, first, first+len(truth))})
	}
	return all
}

func (f *followed) look(n *core.Network) {
	for k, s := range f.truth {
		now := n.Read(f.layer, f.register, f.first+k)
		f.truth[k] = core.Span{Low: min(s.Low, now), High: max(s.High, now)}
	}
}

func (f *followed) check(t *testing.T, seed uint64) {
	mayBeLoose := map[core.Register]bool{
		core.In: true, core.S: true, core.Margin: true, core.X: true, core.D: true, core.T: true, core.E: true,
		core.GradShift: true, core.TeachShift: true,
	}
	spans := f.stop()
	for k, want := range f.truth {
		got := spans(f.first + k)
		if got.Low > want.Low || got.High < want.High || got != want && !mayBeLoose[f.register] {
			t.Fatalf("seed %d: %s[%d] has the span %v, and took %v", seed, f.register.Name(f.layer), f.first+k, got, want)
		}
	}
}

func TestBackendsBoundEveryRegister(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for seed := range uint64(*networks / 6) {
			r := rand.New(rand.NewPCG(seed, 3))
			n := randomWeights(r, pick(r, randomSettings, routineSettings)(r))
			s, plain := n.Settings(), n.Clone()
			all := startFollowing(r, n)
			for tick := 0; tick < 24+s.Ticks; {
				from := tick % s.Ticks
				if from == 0 {
					_, input := randomCounts(r, s.Inputs, s.Ticks)
					_, teacher := randomCounts(r, s.Layers[len(s.Layers)-1].Neurons, s.Ticks)
					n.Present(input, teacher)
				}
				to := from + 1
				if r.IntN(12) == 0 {
					n.Step(n.StimulusAt(from))
					n.Tick(core.Stimulus{})
				} else {
					to += r.IntN(s.Ticks - from)
					n.Play(from, to)
				}
				for ; from < to; from++ {
					for range s.Substeps() {
						plain.Step(n.StimulusAt(from))
					}
					for i := range all {
						all[i].look(plain)
					}
					tick++
				}
				if r.IntN(4) == 0 || tick >= 24+s.Ticks {
					for i := range all {
						all[i].check(t, seed)
					}
					all = startFollowing(r, n)
				}
			}
		}
	})
}
