package network

import (
	"math"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
)

// trial hands out random memory, with guards around it, and remembers all of it.
type trial struct {
	random splitmix.Source
	memory [][]quad
}

func (c *trial) band(samples int) band {
	all := make(band, samples+2)
	for n := range all {
		for lane := range lanes {
			all[n][lane] = c.random.Uniform(-1, 1)
		}
	}
	c.memory = append(c.memory, all)
	return all[1:][:samples]
}

func (c *trial) tile(columns int, static, inputsInLanes bool) *tile {
	t := &tile{dt: 0.3, columns: columns, lanes: lanes, static: static, inputsInLanes: inputsInLanes}
	t.first, t.start = c.random.Below(2) == 0, c.band(1)[0]
	copy(t.rho[:], c.band(lanes))
	copy(t.gamma[:], c.band(lanes))
	if !static {
		copy(t.alpha[:], c.band(lanes))
	}
	return t
}

func (c *trial) everyKernel(samples int) {
	for kind := range 4 * lanes {
		columns, static := 1+kind/4, kind&1 != 0
		transmit(c.tile(columns, static, false), c.band(samples), c.band(samples))
		var sums tileSums
		scratch := make([]quad, columns*samples+1)
		blame(c.tile(columns, static, kind&2 != 0), c.band(samples), c.band(samples), c.band(samples), scratch[:columns*samples], &sums)
		c.memory = append(c.memory, sums.alpha[:], sums.decay[:], sums.gamma[:], scratch[columns*samples:])
	}
	tanh(c.band(samples))
	squash(c.band(samples), c.band(samples))
	accumulate((*[8]quad)(c.band(8)), c.band(samples&^7))
	target := c.band(samples)
	target[samples/2][1] = math.NaN()
	compare(c.band(samples), target, c.band(samples), 7, &c.band(1)[0])
	compare(c.band(samples), target, nil, 7, &c.band(1)[0])

	k := link{rho: 0.9, gain: -0.4, gamma: 0.7, lane: samples % lanes}
	terms := c.band(4)
	vary(&k, &slopeTerms{terms[0], terms[1], terms[2], terms[3]}, c.band(samples), c.band(samples))
	relay(&k, c.band(samples), c.band(samples), c.band(samples), false)
	relay(&k, c.band(samples), c.band(samples), c.band(samples), true)
}

func bitsOf(values []float64) (bits []uint64) {
	for _, v := range values {
		bits = append(bits, math.Float64bits(v))
	}
	return bits
}

// agree holds every back end to the bits of the first, which is plain Go.
func agree(t *testing.T, work func() []float64) {
	var want []uint64
	simdtest.Each(t, func(t *testing.T) {
		got := bitsOf(work())
		if want == nil {
			want = got
		}
		if !slices.Equal(got, want) {
			t.Error("the bits differ from plain Go's")
		}
	})
}

func TestBackendsAgreeOnEveryKernel(t *testing.T) {
	agree(t, func() (all []float64) {
		var c trial
		for _, samples := range []int{1, 2, 7, 8, 19, 33} {
			c.everyKernel(samples)
		}
		for _, q := range slices.Concat(c.memory...) {
			all = append(all, q[:]...)
		}
		return all
	})
}

func TestBackendsAgreeOnTanh(t *testing.T) {
	var random splitmix.Source
	x := band{
		{0, math.Copysign(0, -1), 0.625, math.Nextafter(0.625, 0)}, {math.Inf(1), math.Inf(-1), 1e300, -5e-324},
		{math.NaN(), 19, -20, 45},
	}
	for range 5000 {
		x = append(x, quad{random.Normal(), 10 * random.Normal(), random.Uniform(-0.7, 0.7), math.Exp(random.Uniform(-700, 700))})
	}
	simdtest.Each(t, func(t *testing.T) {
		y := slices.Clone(x)
		tanh(y)
		for n := range x {
			for lane, got := range y[n] {
				want := portable.Tanh(x[n][lane])
				if math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
					t.Fatalf("tanh %v gives %v, and not %v", x[n][lane], got, want)
				}
			}
		}
	})
}

func TestBackendsAgreeOnWholeNetworks(t *testing.T) {
	agree(t, func() (all []float64) {
		for _, e := range examples() {
			grad, hess := make([]float64, len(e.p)), make([]float64, len(e.p)*len(e.p))
			loss := e.net.Linearize(e.p, grad, hess)
			all = slices.Concat(all, grad, hess, []float64{loss})
		}
		return all
	})
}
