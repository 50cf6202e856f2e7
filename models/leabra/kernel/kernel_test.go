package kernel

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/simd"
	"github.com/synaptick/synaptick/internal/simd/simdtest"
)

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestNXX1(t *testing.T) {
	var c NXX1
	c.Tabulate(600, 0.005)
	for x, want := range map[float32]float32{
		-0.04: 0, -0.005: 0.03012, 0: 0.26458, 0.005: 0.65369, 0.01: 0.83742, 0.05: 0.96759, 0.5: 300.0 / 301,
	} {
		near(t, "nxx1", c.At(x), want, 1e-5)
	}
}

// The expected values are those of emer/leabra's tests.
func TestModernFunctions(t *testing.T) {
	for x, want := range map[float32]float32{-0.01: 0.00046865, 0: 0.0947676, 0.01: 0.4791667, 0.02: 0.6527777, 0.1: 0.9090909} {
		near(t, "F", F(x), want, 1e-6)
	}
	for _, c := range [][3]float32{{0.01, 0.1, -0.09}, {0.05, 0.1, -0.05}, {0.3, 0.2, 0.1}, {0.00005, 0.1, 0}} {
		near(t, "xcal", Check(c[0], c[1]), c[2], 1e-6)
	}
	for z := float32(0); z < 30; z += 0.013 {
		near(t, "exp", exp(z), float32(math.Exp(float64(z))), 0)
	}
}

func TestContrastInverts(t *testing.T) {
	for _, c := range []Contrast{{1.25, 6}, {1, 6}, {1, 1}, {2, 3}} {
		for _, effective := range []float32{0, 0.01, 0.25, 0.5, 0.9, 1} {
			near(t, "sig(sig⁻¹)", c.Effective(c.Linear(effective)), effective, 1e-6)
		}
	}
}

// TestTwinsGiveTheSameBits runs each loop both ways on one block of rows. Guard values lie between the rows.
func TestTwinsGiveTheSameBits(t *testing.T) { simdtest.Each(t, twinsGiveTheSameBits) }

func twinsGiveTheSameBits(t *testing.T) {
	backend := simd.Active()
	edges := []float32{0, 1, 0.01, 0.1, 0.5, 0.25, 0.2501, 0.499, 0.45, 0.48, 1e-5, 1e-15, 2e-15}
	value := rapid.OneOf(rapid.SampledFrom(edges), rapid.Map(rapid.IntRange(0, 1e6), func(i int) float32 { return float32(i%1009) / 1009 }))
	rapid.Check(t, func(t *rapid.T) {
		n := Lanes * rapid.IntRange(0, 5).Draw(t, "vectors")
		const rows = 7
		block := rapid.SliceOfN(value, rows*(n+1), rows*(n+1)).Draw(t, "rows")
		p := rapid.SliceOfN(value, 5, 5).Draw(t, "settings")
		who := rapid.SliceOfDistinct(rapid.Int32Range(0, rows-2), rapid.ID).Draw(t, "senders")
		table := NXX1{Theta: p[0]}
		table.Tabulate(600, 0.005)
		contrast := Contrast{1.25, usualGain}
		for name, run := range map[string]func(r [][]float32) float32{
			"changes": func(r [][]float32) float32 {
				changed := make([]int32, n)
				count := changes(&Gate{0.1, p[0] / 4}, r[0], r[1], r[2], changed)
				for i, unit := range changed {
					r[3][i] = float32(unit)
				}
				return float32(count)
			},
			"send": func(r [][]float32) float32 {
				clear(r[1])
				send(r[0], r[1], block, block, who, p[0])
				return 0
			},
			"integrate": func(r [][]float32) float32 { integrate(r[0], r[1], r[2], p[0]); return 0 },
			"membrane": func(r [][]float32) float32 {
				return membrane(&Membrane{p[0], 1, 0.3, 0.25, p[1], p[2], 9 * p[3], p[4], 1}, r[0], r[1], r[2], r[3], r[4], r[5])
			},
			"nxx1": func(r [][]float32) float32 { return nxx1(&table, r[0], r[1], r[2]) },
			"rate": func(r [][]float32) float32 {
				rate(&Rate{p[0], 0.5, 1, 0.3, 0.25, p[1] / 4, 0.1, p[2] / 2}, r[0], r[1], r[2], r[3], r[4], make([]float32, 2*n))
				return 0
			},
			"average": func(r [][]float32) float32 { average(r[0], r[1], r[2], r[3]); return 0 },
			"chl": func(r [][]float32) float32 {
				chl(&CHL{contrast, p[0], p[1], 1 + p[2], p[3], p[4]}, r[0], r[1], r[2], r[3])
				return 0
			},
			"xcal": func(r [][]float32) float32 {
				return xcal(&XCAL{contrast, p[0], p[1], 0.001, 0.9, p[2], p[3], p[4], n},
					r[0], r[1], r[2], r[3], r[4], r[5], r[6], make([]float32, n))
			},
		} {
			result := func(b simd.Backend) []float32 {
				simd.Use(b)
				cells := slices.Clone(block)
				var r [][]float32
				for row := range slices.Chunk(cells, n+1) {
					r = append(r, row[:n])
				}
				returned := run(r)
				return append(cells, returned)
			}
			want, got := result(simd.Go), result(backend)
			for i := range want {
				if math.Float32bits(got[i]) != math.Float32bits(want[i]) {
					t.Fatalf("%s: row %d, unit %d is %v, and %v in Go", name, i/(n+1), i%(n+1), got[i], want[i])
				}
			}
		}
	})
}
