package dynsyn

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// sequenceTable has two inputs in unlike units. One target is the product of their running means, and the other the
// rectified difference of a fast and a slow mean.
func sequenceTable(seed uint64, rows int) string {
	random := splitmix.Source{State: seed}
	var table strings.Builder
	table.WriteString("time_ms,x1,x2,y1,y2\n")
	var fast, slow, other float64
	for n := range rows {
		a, b := random.Normal(), random.Uniform(-1, 1)
		fast += (a - fast) / 2
		slow += (a - slow) / 8
		other += (b - other) / 4
		fmt.Fprintf(&table, "%d,%g,%g,%g,%g\n", 2*n, 1000*a, b-70, 50*fast*other, math.Abs(fast-slow))
	}
	return table.String()
}

// narmaTable is the second-order NARMA system, with a little noise on what is measured.
func narmaTable(seed uint64, rows int) string {
	random := splitmix.Source{State: seed}
	var table strings.Builder
	table.WriteString("drive,level\n")
	var y, before float64
	for range rows {
		u := random.Uniform(0, 0.5)
		y, before = 0.4*y+0.4*y*before+0.6*u*u*u+0.1, y
		fmt.Fprintf(&table, "%g,%g\n", u, y+0.001*random.Normal())
	}
	return table.String()
}

func TestANetworkBeatsItsRivalsOnTheUsersSystem(t *testing.T) {
	for table, targets := range map[string][]string{narmaTable(1, 800): {""}, sequenceTable(1, 1200): {"y1.", "y2."}} {
		m := finish(build(t, setupOf(1, table, "task=network", "iterations=100")))
		for _, target := range targets {
			own, static := metric(m, target+"test_mse"), metric(m, target+"static_test_mse")
			linear := metric(m, target+"linear_test_mse")
			t.Logf("%stest_mse %.3g, static %.3g, linear %.3g", target, own, static, linear)
			if !(own < min(static, linear)/2) {
				t.Fail()
			}
		}
	}
}

func TestTrainingOnIntoTheNoiseDoesNoHarm(t *testing.T) {
	random := splitmix.Source{State: 1}
	table := "x,y\n"
	for range 200 {
		table += fmt.Sprintf("%g,%g\n", random.Normal(), random.Normal())
	}
	m := finish(build(t, setupOf(1, table, "task=network", "iterations=100")))
	if r2, test := metric(m, "r2"), metric(m, "test_mse"); r2 < 0.3 || test > 1.5 {
		t.Errorf("it explains %g of the training noise, and its test error is %g", r2, test)
	}
}

func TestTheLinearFilterFindsALinearSystem(t *testing.T) {
	random := splitmix.Source{State: 1}
	table, past := "a,b,y\n", make([]float64, 21)
	for range 1000 {
		b := random.Normal()
		past = append(past[1:], random.Normal())
		table += fmt.Sprintf("%g,%g,%g\n", past[20], b, 5+past[20]-2*past[0]+b+0.1*random.Normal())
	}
	m := finish(build(t, setupOf(1, table, "task=network", "hidden=2", "iterations=5")))
	near(t, "its error", metric(m, "linear_test_mse"), 0.01, 0.003)
	mustWarn(t, m, "a linear filter does as well")
}

func TestTheTestRowsDoNotReachTheTraining(t *testing.T) {
	lines := strings.SplitAfter(sequenceTable(1, 200), "\n")
	other := strings.SplitAfter(sequenceTable(2, 200), "\n")
	train := func(lines []string) *model {
		return finish(build(t, setupOf(1, strings.Join(lines, ""), "task=network", "iterations=5")))
	}
	m := train(lines)
	if !slices.Equal(m.shown().P, train(slices.Concat(lines[:151], other[151:])).shown().P) {
		t.Error("other test rows give other parameters")
	}
	var want [5]float64
	if _, err := fmt.Sscanf(lines[151], "%g,%g,%g,%g,%g", &want[0], &want[1], &want[2], &want[3], &want[4]); err != nil {
		t.Fatal(err)
	}
	p := m.predictions()
	allNear(t, "the first test row", []float64{p.At(0), p.At(1), p.At(2), p.At(4), float64(p.Axes[0].Len)}, want[1], want[2], want[3],
		want[4], 50)
}

func TestNewSequencesNeedNoTargets(t *testing.T) {
	setup := setupOf(1, sequenceTable(1, 100), "task=network", "iterations=2")
	setup.NewRows = []sim.File{{Name: "new.csv", Bytes: []byte("x2,x1\n-70,5\n-70.5,100\n")}}
	p := finish(build(t, setup)).predictions()
	if math.Abs(p.At(0)-5) > 1e-9 || !math.IsNaN(p.At(2)) || math.IsNaN(p.At(3)) {
		t.Errorf("the first row has x1 %g, the target %g and the prediction %g", p.At(0), p.At(2), p.At(3))
	}
}

func TestALargeNetworkTakesAnotherOptimizer(t *testing.T) {
	if m := build(t, setupOf(1, narmaTable(1, 100), "task=network", "hidden=16,16")); m.shown().kind != improvedResilient {
		t.Errorf("it has %s", optimizers[m.shown().kind].name)
	}
	_, err := newModel(setupOf(1, narmaTable(1, 100), "task=network", "hidden=16,16", "optimizer=lm"))
	if err == nil || !strings.Contains(err.Error(), "at most 500 parameters") {
		t.Errorf("lm gives %v", err)
	}
}
