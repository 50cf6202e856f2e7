package kernel

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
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
	var c Rate
	c.SetGain(UsualRateGain)
	for x, want := range map[float32]float32{-0.01: 0.00046865, 0: 0.0947676, 0.01: 0.4791667, 0.02: 0.6527777, 0.1: 0.9090909} {
		near(t, "F", c.F(x), want, 1e-6)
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

// Each pool keeps its winners from one draw to the next, as it does between cycles.
func TestBracketMatchesASort(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		rapid.Check(t, func(t *rapid.T) {
			size := rapid.IntRange(2, 30).Draw(t, "size")
			ranking := NewKWTA(2, size)
			whole := rapid.Map(rapid.IntRange(-8, 8), func(i int) float32 { return float32(i) })
			k := 0
			for cycle := range 6 {
				if cycle%3 == 0 {
					k = rapid.IntRange(1, size-1).Draw(t, "k")
				}
				row := rapid.SliceOfN(whole, 2*size+Lanes, 2*size+Lanes).Draw(t, "t")
				for g := range 2 {
					values := row[g*size:][:size]
					sorted := slices.SortedFunc(slices.Values(values), func(a, b float32) int { return cmp.Compare(b, a) })
					if upper, lower := ranking.Bracket(g, values, k, false); upper != sorted[k-1] || lower != sorted[k] {
						t.Fatalf("basic kWTA gives %v and %v", upper, lower)
					}
					if upper, lower := ranking.Bracket(g, values, k, true); upper != mean(sorted[:k]) || lower != mean(sorted[k:]) {
						t.Fatalf("average-based kWTA gives %v and %v", upper, lower)
					}
				}
			}
		})
	})
}

func mean(values []float32) float32 {
	sum, _ := Sums(values, values)
	return sum / float32(len(values))
}

func TestNoiseIsSplitmixsNormal(t *testing.T) {
	var ours, theirs splitmix.Source
	var radii, angles [Lanes]float64
	var row [Lanes]float32
	for j := range row {
		radii[j], angles[j] = 1-ours.Uniform(0, 1), ours.Uniform(0, 2*math.Pi)
	}
	Noise(row[:], 0.5, radii[:], angles[:])
	for _, got := range row {
		near(t, "noise", got, 0.5*float32(theirs.Normal()), 0)
	}
}
