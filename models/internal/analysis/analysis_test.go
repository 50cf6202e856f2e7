package analysis

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/sim"
)

func analysed(t *testing.T, signals []sim.Signal, name string) (values []float64) {
	ref, _ := sim.ParseRef(name)
	signal, err := sim.FindSignal(signals, ref)
	if err != nil {
		t.Fatal(err)
	}
	for i := range signal.Len() {
		values = append(values, signal.At(i))
	}
	return values
}

func layerOf(responses []float64, units int, now *sim.Position) []sim.Signal {
	axes := []sim.Axis{{Name: "pattern", Len: len(responses) / units}, {Name: "unit", Len: units}}
	return Signals("h", sim.Signal{Axes: axes, At: func(i int) float64 { return responses[i] }}, func() sim.Position { return *now })
}

// The expected values are those of SciPy's linkage(x, "average"), NumPy's corrcoef, and NumPy's SVD of the centred rows.
func TestAgainstSciPy(t *testing.T) {
	signals := layerOf([]float64{
		0.9, 0.1, 0.0, 0.3,
		0.0, 0.8, 0.7, 0.1,
		0.8, 0.2, 0.1, 0.5,
		0.1, 0.9, 0.4, 0.0,
		0.2, 0.1, 0.9, 0.9,
	}, 4, &sim.Position{})
	for name, want := range map[string][]float64{
		"h.clusters":      {0, 2, 0.264575, 2, 1, 3, 0.34641, 2, 4, 5, 1.18504, 3, 6, 7, 1.22986, 5},
		"h.similarity[0]": {1, -0.830446, 0.967506, -0.562662, -0.423019},
		"h.explained":     {0.623483, 0.367989, 0.00776099},
		"h.components[3]": {0.55612, -0.371257, 0.0524329},
	} {
		if got := analysed(t, signals, name); !floats.EqualApprox(got, want, 1e-5) {
			t.Errorf("%s is %.6f", name, got)
		}
	}
}

func TestItFollowsTheLayer(t *testing.T) {
	var now sim.Position
	responses := []float64{0, 0, math.NaN(), 0}
	signals := layerOf(responses, 2, &now)
	if explained := analysed(t, signals, "h.explained"); floats.Sum(explained) != 0 {
		t.Errorf("a silent layer's components explain %v", explained)
	}
	copy(responses, []float64{3, 0, 0, 4})
	now.Tick++
	if merge := analysed(t, signals, "h.clusters"); !floats.Equal(merge, []float64{0, 1, 5, 2}) {
		t.Errorf("the merge is %v", merge)
	}
}
