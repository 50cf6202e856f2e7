package session

import (
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestATableIsPrintedWithItsLabels(t *testing.T) {
	table := sim.Signal{
		Kind: sim.Table, Axes: []sim.Axis{sim.LabelledAxis("cell", "c1", "median"), sim.LabelledAxis("column", "U", "tau")},
		At: func(i int) float64 { return float64(100 * i) },
	}
	const want = "cell    U    tau\nc1      0    100\nmedian  200  300"
	if got := printSignal(table, Real); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
