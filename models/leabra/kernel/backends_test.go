package kernel

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/internal/simd"
	"github.com/synaptick/synaptick/internal/simd/simdtest"
)

// trial is random rows for one call of a loop. They lie in one block, with guard values between them.
type trial struct {
	*rand.Rand
	n     int // the length of a row
	block []float32
	taken int
}

func newTrial(seed int) *trial {
	r := &trial{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), n: Lanes * (1 + seed%16)}
	r.block = make([]float32, 30*(r.n+Lanes+1))
	for j := range r.block {
		r.block[j] = r.value()
	}
	return r
}

// value is from 0 to 1, and often one at which some equation changes its branch.
func (r *trial) value() float32 {
	edges := []float32{0, 0, 1, 0.01, 0.1, 0.5, 0.25, 0.2501, 0.499, 0.505, 0.45, 0.48, 1e-5, 1e-15, 2e-15}
	if r.IntN(3) == 0 {
		return edges[r.IntN(len(edges))]
	}
	return r.Float32()
}

func (r *trial) take(n int) []float32 {
	row := r.block[r.taken+1:][:n]
	r.taken += n + 1
	return row
}

func (r *trial) row() []float32 { return r.take(r.n) }

func (r *trial) signed() []float32 {
	row := r.row()
	for j := range row {
		row[j] -= 0.25
	}
	return row
}

func (r *trial) units() *Units {
	u := &Units{Changed: make([]int32, r.n), Scratch: make([]float32, 2*r.n), Ge: r.signed(), Raw: r.signed()}
	for _, field := range reflect.ValueOf(u).Elem().Fields() {
		if field.IsNil() {
			field.Set(reflect.ValueOf(r.row()))
		}
	}
	for j := range u.Live {
		u.Live[j] = float32(count(r.IntN(8) > 0))
	}
	return u
}

func (r *trial) contrast() Contrast {
	return Contrast{Offset: 0.5 + r.value(), Gain: []int{usualGain, 1 + r.IntN(12)}[r.IntN(2)]}
}

const senders = 20

func (r *trial) flow() *Flow {
	c := &Flow{Raw: r.row(), Inflow: r.row(), Weights: r.take(senders*r.n + Lanes), Delta: r.take(senders), Scale: r.value()}
	clear(c.Inflow)
	for i := range int32(senders) {
		c.Delta[i] -= 0.5
		if r.IntN(2) == 0 {
			c.Who = append(c.Who, i)
		}
	}
	return c
}

func (r *trial) sparse() *Sparse {
	s := &Sparse{Starts: []int32{0}}
	for range senders {
		density := r.value()
		for j := range int32(r.n) {
			if r.Float32() < density {
				s.Targets = append(s.Targets, j)
			}
		}
		s.Starts = append(s.Starts, int32(len(s.Targets)))
	}
	s.Block()
	return s
}

// note keeps results in the block, where they are compared.
func (r *trial) note(results ...float32) { copy(r.take(len(results)), results) }

var loops = map[string]func(r *trial){
	"changes": func(r *trial) {
		for _, i := range (&Gate{0.1, r.value() / 4}).Changes(r.units()) {
			r.note(float32(i))
		}
	},
	"send":      func(r *trial) { r.flow().Send() },
	"scatter":   func(r *trial) { r.sparse().Send(r.flow()) },
	"gather":    func(r *trial) { r.note(r.sparse().Gather(r.IntN(senders), make([]float32, r.n+Lanes), r.row())...) },
	"strongest": func(r *trial) { r.note(Strongest(r.row(), r.row())) },
	"excite":    func(r *trial) { (&Excitation{r.value(), 7.5, -r.value(), r.IntN(2) == 0}).Step(r.units()) },
	"bracket": func(r *trial) {
		size := 2 + r.IntN(r.n-1)
		ranking, k := NewKWTA(1, size), 1+r.IntN(size-1)
		for range 4 {
			r.note(ranking.Bracket(0, r.signed()[:size], k, r.IntN(2) == 0))
		}
	},
	"addSynaptic": func(r *trial) { r.units().AddSynaptic(r.value()) },
	"membrane": func(r *trial) {
		r.note((&Membrane{r.value(), 1, 0.3, 0.25, r.value(), r.value(), 9 * r.value(), r.value(), 1}).Step(r.units()))
	},
	"nxx1": func(r *trial) {
		c := NXX1{Theta: r.value(), Gain: 600}
		copy(c.Table[:], r.block)
		r.note(c.Step(r.units()))
	},
	"fire":        func(r *trial) { r.note(float32(r.units().Fire(r.value()))) },
	"accommodate": func(r *trial) { r.units().Accommodate(r.value()) },
	"rate": func(r *trial) {
		c := Rate{Dt: r.value(), Theta: 0.5, Ee: 1, El: 0.3, Ei: 0.25, Ge: r.value() / 4, Gl: 0.1, Gi: r.value() / 2}
		c.SetGain([]float32{UsualRateGain, 20, 600}[r.IntN(3)])
		c.Step(r.units())
	},
	"average": func(r *trial) { r.units().Average() },
	"chl": func(r *trial) {
		(&CHL{r.contrast(), r.value(), r.value(), 1 + r.value(), r.value(), r.value()}).Row(r.row(), r.row(), r.row(), r.row())
	},
	"xcal": func(r *trial) {
		c := XCAL{r.contrast(), r.value(), r.value(), 0.001, 0.9, r.value(), r.value(), r.value(), r.n}
		r.note(c.Row(r.row(), r.row(), r.signed(), r.row(), r.row(), r.row(), r.row(), make([]float32, r.n)))
	},
	"linear": func(r *trial) {
		c, n := r.contrast(), r.IntN(12*r.n)
		c.LinearRow(r.take(n), r.take(n))
	},
	"widen": func(r *trial) { Widen(r.row(), r.row(), r.signed()[:r.IntN(r.n)]) },
	"fill":  func(r *trial) { Fill(r.take(r.IntN(r.n)), r.value()) },
	"transpose": func(r *trial) {
		rows, columns := 1+r.IntN(12), 1+r.IntN(r.n)
		Transpose(r.take(13*r.n), 13, r.take(12*r.n), r.n, rows, columns)
	},
}

// sameBits compares what some work gives on the back end in use, and in plain Go.
func sameBits(t *testing.T, what string, work func() []float32) {
	t.Helper()
	backend := simd.Active()
	if backend == simd.Go {
		return
	}
	got := work()
	simd.Use(simd.Go)
	want := work()
	simd.Use(backend)
	for i := range want {
		if math.Float32bits(got[i]) != math.Float32bits(want[i]) {
			t.Fatalf("%s: value %d of %d is %v, and %v in Go", what, i, len(want), got[i], want[i])
		}
	}
}

func TestBackendsAgreeOnRandomRows(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for seed := range 64 {
			for name, loop := range loops {
				sameBits(t, name, func() []float32 {
					r := newTrial(seed)
					loop(r)
					return r.block
				})
			}
		}
	})
}

// These take enough values to meet many whose rounding is in doubt.
func TestBackendsRoundAsPackageMathDoes(t *testing.T) {
	const n = 1 << 16
	random := rand.New(rand.NewPCG(1, 2))
	weights, radii, angles := make([]float32, n), make([]float64, n), make([]float64, n)
	for j := range n {
		weights[j] = random.Float32()
		if j%2 == 0 { // of any size, down to the subnormal
			weights[j] = math.Float32frombits(random.Uint32N(math.Float32bits(1)))
		}
		radii[j], angles[j] = 1-random.Float64(), 2*math.Pi*random.Float64()
	}
	copy(radii, []float64{1, 1 - 0x1p-53, 0x1p-53, 0.5, math.Sqrt2 / 2})
	copy(angles[5:], []float64{0, math.Pi / 2, math.Pi/2 + 1e-8, math.Pi, 3 * math.Pi / 2, 3*math.Pi/2 - 1e-8, 2 * math.Pi})
	simdtest.Each(t, func(t *testing.T) {
		for _, c := range []Contrast{{1.25, 6}, {0.1, 1}, {10, 12}} {
			sameBits(t, "linear", func() []float32 {
				w := slices.Clone(weights)
				c.LinearRow(w, weights)
				return w
			})
		}
		sameBits(t, "noise", func() []float32 {
			row := make([]float32, n)
			Noise(row, 0.01, radii, angles)
			return row
		})
	})
}
