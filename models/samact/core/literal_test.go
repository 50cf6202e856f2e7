package core_test

import (
	"bytes"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/literal"
	"github.com/synaptick/synaptick/sim"
)

var networks = flag.Int("networks", 300, "how many random networks to hold against the literal engine")

func pick[T any](r *rand.Rand, among ...T) T { return among[r.IntN(len(among))] }

func randomSurrogate(r *rand.Rand) core.Surrogate {
	if r.IntN(5) == 0 {
		return core.Surrogate{Linear: true, Slope: pick(r, 0, 0, -2, -31, 1, 4)}
	}
	return core.Surrogate{Alpha: pick(r, 0, 0, 1, 31), Beta: pick(r, 2, 2, 6, 30), Gamma: pick(r, 0, 0, 1, 18, 31)}
}

// randomNetwork favours the edges: narrow words, huge weights, and sizes on either side of a vector or a word.
func randomNetwork(r *rand.Rand) *core.Network { return randomWeights(r, randomSettings(r)) }

func randomSettings(r *rand.Rand) core.Settings {
	var s core.Settings
	s.Bits = pick(r, 32, 32, 32, 24, 16, 6+r.IntN(27))
	s.Frac = max(1, pick(r, s.Bits-12, s.Bits-12, s.Bits-6, s.Bits-4, s.Bits-2, 1+r.IntN(s.Bits-2)))
	s.HBits = pick(r, s.Bits, s.Bits, s.Frac+2+r.IntN(s.Bits-s.Frac-1))
	s.Rounding = pick(r, core.Floor, core.Floor, core.TowardZero, core.HalfUp)
	s.Overflow = core.Overflow(r.IntN(2))
	s.SignOrder = core.SignOrder(r.IntN(2))
	s.Accumulator = core.Accumulator(r.IntN(2))
	s.TeachWeights = core.TeachWeights(r.IntN(2))
	s.Latency = r.IntN(2)
	s.Between = pick(r, core.Clear, core.Clear, core.Keep)
	s.Pattern = core.Pattern(r.IntN(2))
	s.Inputs = pick(r, 1, 2, 7, 9, 20, 64, 70, 130)
	s.Ticks = pick(r, 1, 3, 8, 8, 12, 32, 66)
	s.Eta = pick(r, 0, 3, 6, 8, 8, 12, 32)
	s.Iota = pick(r, 0, 2, 5, 32)
	unlike := r.IntN(2) == 0
	for range pick(r, 1, 2, 2, 2, 3, 4) {
		s.Layers = append(s.Layers, core.LayerSettings{
			Neurons: pick(r, 1, 2, 3, 5, 8, 10, 10, 17, 33, 66), A: pick(r, 0, 1, 3, 3, 3, 4, 10, 31),
			P:    min(r.Int64N(2*s.One()+s.One()/8), 2*s.One()),
			Grad: randomSurrogate(r), Teach: randomSurrogate(r), Frozen: r.IntN(8) == 0,
		})
	}
	for layer := range s.Layers {
		for _, register := range core.Sized() {
			least, most := s.WidthRange(register)
			if unlike && r.IntN(2) == 0 {
				s.Layers[layer].Widths[register] = min(least+r.IntN(pick(r, 4, 10, 10, 40)), most)
			}
		}
	}
	return s
}

func randomWeights(r *rand.Rand, s core.Settings) *core.Network {
	huge := s.Bits == 32 && r.IntN(5) == 0
	if huge {
		s.Layers[0].Widths[core.S] = pick(r, 0, 32, 33, 33, 34)
	}
	n := core.New(s)
	for layer := range s.Layers {
		for _, register := range []core.Register{core.W, core.Theta} {
			_, high := s.Limits(layer, register)
			size := min(high, pick(r, s.One()/16, s.One()/2, s.One()/2, s.One(), s.One(), 2*s.One(), 2*s.One(), 1<<24, high>>r.IntN(6)))
			if huge {
				size = high
			}
			for i := range s.Len(layer, register) {
				n.Write(layer, register, i, r.Int64N(2*size+2)-size-1)
			}
		}
	}
	return n
}

func randomCounts(r *rand.Rand, lines, ticks int) ([]uint16, core.Trains) {
	counts, extreme := make([]uint16, lines), r.IntN(3) == 0
	for i := range counts {
		counts[i] = uint16(pick(r, 0, ticks))
		if !extreme {
			counts[i] = uint16(r.IntN(ticks + 1))
		}
	}
	trains := core.NewGrouper(ticks).Append(nil, counts)
	for _, group := range trains.Groups() {
		slices.Reverse(group) // Present takes a group's lines in any order
	}
	return counts, trains
}

func requireEqual(t *testing.T, seed uint64, n *core.Network, want *literal.Network) {
	t.Helper()
	s := n.Settings()
	for layer := range s.Layers {
		for _, r := range core.Registers() {
			for i := range s.Len(layer, r) {
				if got, want := n.Read(layer, r, i), want.Read(layer, r, i); got != want {
					tick, _ := n.Position()
					t.Fatalf("seed %d, after %d ticks: %s[%d] = %d, want %d\n%+v", seed, tick, r.Name(layer), i, got, want, *s)
				}
			}
		}
	}
}

// stateOf lets the codec reach a bare network.
type stateOf struct {
	sim.Model
	net *core.Network
}

func (s stateOf) State(c *sim.Codec) { s.net.State(c) }

func encode(n *core.Network) []byte { return sim.EncodeState(stateOf{net: n}) }

// routineSettings are those of a small network that can learn within its kernel.
func routineSettings(r *rand.Rand) core.Settings {
	s := randomSettings(r)
	for len(s.Layers) != 2 || s.Bits > 30 && s.Frac > 20 {
		s = randomSettings(r)
	}
	s.Rounding, s.SignOrder, s.TeachWeights, s.Latency = core.Floor, core.ShiftFirst, core.BeforeUpdate, 0
	s.Ticks = pick(r, 32, 66, 250)
	s.Layers[0].Neurons = pick(r, 3, 16, 17, 32)
	s.Layers[1].Neurons = pick(r, 1, 3, 10, 16)
	return s
}

// followLiteral runs a random network in a random mix of ways, beside the literal engine and beside a copy that only
// ever steps phase by phase, which also counts the overflows. It notes the paths that the kernels took.
func followLiteral(t *testing.T, seed uint64, settings func(*rand.Rand) core.Settings, notePaths func(*core.Network)) {
	r := rand.New(rand.NewPCG(seed, 0))
	n := randomWeights(r, settings(r))
	s := *n.Settings()
	want, plain := literal.Copy(n), n.Clone()
	ways := pick(r, 20, 400) // some networks stay in the kernels until their plans run out
	for range 2 + 24/s.Ticks {
		input, inputTrains := randomCounts(r, s.Inputs, s.Ticks)
		teacher, teacherTrains := randomCounts(r, s.Layers[len(s.Layers)-1].Neurons, s.Ticks)
		if err := n.Present(inputTrains, teacherTrains); err != nil {
			t.Fatal(err)
		}
		for tick := 0; tick < s.Ticks; {
			stimulus, end := n.StimulusAt(tick), tick+1
			way := r.IntN(ways)
			stimulus.Frozen = way < 2 && r.IntN(2) == 0
			want.Frozen = stimulus.Frozen
			switch way {
			case 0:
				n.Tick(stimulus)
			case 1:
				n.Step(stimulus)
				n.Tick(core.Stimulus{})
			case 2:
				n = n.Clone()
				fallthrough
			default:
				end += r.IntN(min(s.Ticks-tick, pick(r, 1, 4, 16, s.Ticks)))
				n.Play(tick, end)
			}
			for ; tick < end; tick++ {
				stimulus = n.StimulusAt(tick)
				stimulus.Frozen = want.Frozen
				for range s.Substeps() {
					plain.Step(stimulus)
				}
				want.Tick(tick, input, teacher)
			}
			if tick < 2 || r.IntN(4) == 0 {
				requireEqual(t, seed, n, want)
			}
			notePaths(n)
		}
	}
	requireEqual(t, seed, plain, want)
	if !bytes.Equal(encode(n), encode(plain)) {
		t.Fatalf("seed %d: the kernels and the plain forms end in different states", seed)
	}
}

func followMany(t *testing.T, from, to uint64, settings func(*rand.Rand) core.Settings, note func(*core.Network, map[string]int)) {
	simdtest.Each(t, func(t *testing.T) {
		paths := map[string]int{}
		for seed := from; seed < to; seed++ {
			followLiteral(t, seed, settings, func(n *core.Network) { note(n, paths) })
		}
		if slices.Min(slices.Collect(maps.Values(paths))) == 0 {
			t.Errorf("the random networks no longer reach every path: %v", paths)
		}
	})
}

const fewNetworks = 100

func TestBackendsEqualTheLiteralEngine(t *testing.T) {
	followMany(t, 0, fewNetworks, randomSettings, (*core.Network).NotePaths)
}

func TestBackendsLearnRoutinelyAsTheLiteralEngineDoes(t *testing.T) {
	followMany(t, 0, uint64(*networks/3), routineSettings, (*core.Network).NoteRoutinePaths)
}

func TestEngineEqualsTheLiteralOne(t *testing.T) {
	followMany(t, fewNetworks, fewNetworks+uint64(*networks), randomSettings, (*core.Network).NotePaths)
}

func TestBackendsReadAsAFrozenNetworkDoes(t *testing.T) { simdtest.Each(t, readMany) }

func readMany(t *testing.T) {
	for seed := range uint64(*networks / 6) {
		r := rand.New(rand.NewPCG(seed, 1))
		n := randomNetwork(r)
		s := n.Settings()
		reader := n.NewReader()
		input, trains := randomCounts(r, s.Inputs, s.Ticks)
		teacher, teacherTrains := randomCounts(r, s.Layers[len(s.Layers)-1].Neurons, s.Ticks)
		n.Present(trains, teacherTrains)
		n.Play(0, (s.Ticks+1)/2)

		frozen, before := literal.Copy(n), encode(n)
		frozen.Frozen = true
		reader.Reset()
		for range 2 {
			frozen.Sample(input, teacher)
			for j, count := range reader.Answer(trains) {
				if want := frozen.Read(len(s.Layers)-1, core.Count, j); int64(count) != want {
					t.Fatalf("seed %d: output %d spiked %d times, want %d", seed, j, count, want)
				}
			}
		}
		if !bytes.Equal(before, encode(n)) {
			t.Fatalf("seed %d: reading changed the network", seed)
		}
	}
}

func TestStateSurvivesDecodingAtEveryPhase(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 2))
		n := randomNetwork(r)
		s := n.Settings()
		_, input := randomCounts(r, s.Inputs, s.Ticks)
		n.Present(input, nil)
		n.Play(0, s.Ticks)
		for range r.IntN(s.Substeps()) {
			n.Step(n.StimulusAt(0))
		}
		restored := core.New(*s)
		if err := sim.DecodeState(stateOf{net: restored}, encode(n)); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		restored.Tick(n.StimulusAt(0))
		n.Tick(n.StimulusAt(0))
		if !bytes.Equal(encode(n), encode(restored)) {
			t.Fatalf("seed %d: the restored network went another way", seed)
		}
	}
}

// An output that can never reach its threshold gains weight in every tick, so the first plan must give way to one that clips.
func TestBackendsRenewThePlanOfAWeightThatKeepsGrowing(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		steady := core.LayerSettings{Neurons: 1, Grad: core.Surrogate{Linear: true}, Teach: core.Surrogate{Linear: true}}
		s := core.Settings{Inputs: 1, Ticks: 250, Eta: 8, Iota: 32, Layers: []core.LayerSettings{steady, steady}}
		s.Bits, s.HBits, s.Frac, s.Overflow = 16, 16, 12, core.Wrap
		n := core.New(s)
		_, highest := s.Limits(1, core.Theta)
		n.Write(1, core.Theta, 0, highest)
		always := core.Trains{uint16(s.Ticks), 1, 0}
		for range 9 { // 2,048 steps of 2^-8 reach the end of W's range
			n.Present(always, always)
			n.Play(0, s.Ticks)
		}
		if got := n.Overflows(1, core.W); got != 1 {
			t.Errorf("W wrapped %d times, want 1", got)
		}
	})
}
