package dynsyn

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// pulseTable holds three trains of a depressing synapse with τ = 80 ms, with its times and amplitudes scaled.
func pulseTable(perMillisecond, gain float64) string {
	table := "train,time,amplitude\n"
	for _, gap := range []float64{10, 50, 200} {
		for n, s := 0.0, 0.0; n < 6; n++ {
			s = s*math.Exp(-gap/80) + 1
			table += fmt.Sprintf("every %g,%g,%g\n", gap, n*gap*perMillisecond, gain*(2-0.3*s+0.01*math.Sin(n*gap)))
		}
	}
	return table
}

// sampleTable holds a synapse with τ = 10 rows under white noise, with its input and output scaled.
func sampleTable(seed uint64, rows int, alpha, noise, xUnit, yUnit float64) string {
	random, s := splitmix.Source{State: seed}, 0.0
	var table strings.Builder
	table.WriteString("x,y\n")
	for range rows {
		x := random.Normal()
		s = s*math.Exp(-0.1) + x
		fmt.Fprintf(&table, "%g,%g\n", x*xUnit, ((0.5+alpha*s)*x+noise*random.Normal())*yUnit)
	}
	return table.String()
}

// mossyFibre returns the table of "means" or of "trials".
func mossyFibre(t *testing.T, of string) string {
	raw, err := os.ReadFile("../../../shared/data/outside/mossy-fibre/mossy_fibre_" + of + ".csv")
	if os.IsNotExist(err) {
		t.Skip("the mossy-fibre recording is not on this machine")
	} else if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func TestMossyFibreRecording(t *testing.T) {
	for _, o := range optimizers {
		m := finish(build(t, setupOf(1, mossyFibre(t, "means"), "task=pulses", "weights=none", "optimizer="+o.name)))
		for name, want := range map[string]float64{"alpha": 1.0340, "tau": 0.262, "gamma": -0.0324, "sse": 23.6951, "r2": 0.876} {
			near(t, o.name+"'s "+name, metric(m, name), want, 5e-4)
		}
		if warning := m.Status().Warning; !strings.Contains(warning, "form=tm") {
			t.Errorf("%s: %s", o.name, warning)
		}
	}
}

func TestUnitsDoNotMatter(t *testing.T) {
	for _, o := range optimizers {
		fit := func(table string, settings ...string) *model {
			return finish(build(t, setupOf(1, table, append(settings, "optimizer="+o.name)...)))
		}
		plain := fit(sampleTable(1, 300, 0.2, 0.05, 1, 1))
		near(t, o.name+"'s τ", metric(plain, "tau"), 10, 0.3)
		scaled := fit(sampleTable(1, 300, 0.2, 0.05, 1e-12, 1e6), "dt=1e-4")
		for name, unit := range map[string]float64{"alpha": 1e34, "tau": 1e-4, "tau_se": 1e-4, "gamma": 1e18, "r2": 1} {
			near(t, o.name+"'s scaled "+name, metric(scaled, name)/unit/metric(plain, name), 1, 1e-4)
		}
		near(t, o.name+"'s τ in ms", metric(fit(pulseTable(1, 1), "task=pulses"), "tau"), 80, 3)
		near(t, o.name+"'s τ in µs", metric(fit(pulseTable(1000, 1e-10), "task=pulses"), "tau"), 80e3, 3e3)
	}
}

func TestColumnsAreFoundByNameOrByElimination(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(sampleTable(1, 100, 0.2, 0, 1, 1)), "\n")[1:]
	with := func(header, format string) string {
		for n, row := range rows {
			x, y, _ := strings.Cut(row, ",")
			header += fmt.Sprintf(format+"\n", x, y, 2*n)
		}
		return header
	}
	for _, c := range []struct {
		table    string
		settings []string
		tau      float64
	}{
		{with("", "%[1]s,%[2]s%.0[1]s"), nil, 10},
		{with("Y,X\n", "%[2]s,%[1]s"), nil, 10},
		{with("Time (ms),current,voltage\n", "%[3]d,%[1]s,%[2]s"), nil, 0.02},
		{with("t,ch1,ch2\n", "%[3]d,%[1]s,%[2]s"), nil, 20},
		{with("error,count\n", "%[1]s,%[2]s%.0[1]s"), nil, 10},
		{with("t,x,y\n", "%[3]d,%[1]s,%[2]s"), []string{"dt=0.5"}, 5},
		{with("a,b,c\n", "%[2]s,%[3]d,%[1]s"), []string{"input=c", "label=a", "time=b"}, 20},
		{with("a,b,c\n", "%[1]s,%[3]d,%[2]s"), []string{"ignore=b"}, 10},
	} {
		near(t, "τ from "+c.table[:20], metric(finish(build(t, setupOf(1, c.table, c.settings...))), "tau"), c.tau, 1e-5*c.tau)
	}
}

func TestBadDataIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ task, table, want string }{
		{"synapse", "x,y\n0,1\n0,2\n0,3\n0,4\n0,5\n", "input is all zero"},
		{"synapse", "x,y\n1,1\n2,5\n-1,-2\n", "too few rows"},
		{"synapse", "x,y\n1,1\n0,0\n0,0\n2,1\n0,0\n", "too few rows"},
		{"synapse", "x,y\n1,0\n2,0\n3,0\n4,0\n", "response to every input is zero"},
		{"synapse", "x,y\n1,1e200\n2,1\n3,1\n4,1\n", "change their units"},
		{"synapse", "x,y\n1,1\n2,high\n3,1\n4,1\n5,2\n", "mine.csv, line 3"},
		{"synapse", "t,x,y\n0,1,1\n1,2,2\n3,1,1\n4,3,1\n5,1,2\n", "rise evenly"},
		{"synapse", "a,b,c\n5,1,1\n1,2,2\n3,1,1\n4,3,1\n", "--set input=COLUMN"},
		{"pulses", "time,amplitude\n0,1\n10,2\n", "too few rows"},
		{"pulses", "time,amplitude\n0,1\n20,2\n10,3\n30,3\n", "sort each train"},
		{"pulses", "train,time,amplitude\na,0,1\nb,0,2\nc,0,3\nd,0,3\n", "no train has two pulses"},
		{"pulses", "train,time,amplitude\na,0,1\na,10,2\n,20,3\n,30,3\n", "names no train"},
		{"pulses", "freq,amplitude\n20,1\n20,2\n20,3\n50,1\n50,3\n", "number the pulses"},
		{"pulses", "isi,pulse,amplitude\n,1,1\n20,2,2\n20,3,3\n50,1,1\n50,2,3\n", "line 2"},
		{"pulses", "isi,ppr\n10,2\n-20,2\n30,3\n50,1\n", "must be above 0"},
		{"network", "x,y\n1,2\n2,3\n1,1\n", "too few rows"},
		{"network", "x,y\n" + strings.Repeat("1,2\n3,2\n", 30), "never changes"},
		{"network", "", "needs --data"},
		{"pulses", "", "needs --data"},
		{"quadratic", "x,y\n1,2\n", "makes its own data"},
	} {
		if _, err := newModel(setupOf(1, c.table, "task="+c.task)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.table, err, c.want)
		}
	}
}

func TestAnUndeterminedDecayIsNotReported(t *testing.T) {
	const oneInterval = "time,amplitude\n0,1\n50,1.5\n0,1.1\n50,1.6\n0,0.9\n50,1.4\n"
	doubted := func(setup *sim.Setup) bool {
		m := finish(build(t, setup))
		return math.IsNaN(metric(m, "tau")) && math.IsNaN(metric(m, "beta")) &&
			strings.Contains(m.Status().Warning, "does not determine the decay")
	}
	for name, setup := range map[string]*sim.Setup{
		"a static weight":   setupOf(1, sampleTable(1, 200, 0, 0, 1, 1)),
		"no decay":          setupOf(1, "time,amplitude\n0,1\n10,2\n20,3\n30,4\n40,5\n", "task=pulses"),
		"no facilitation":   setupOf(1, "time,amplitude\n0,1\n10,1\n20,1\n30,1\n40,1\n", "task=pulses"),
		"paired pulses":     setupOf(1, oneInterval, "task=pulses"),
		"isolated impulses": setupOf(1, "x,y\n"+strings.Repeat("1,2\n"+strings.Repeat("0,0\n", 50), 5)),
	} {
		if !doubted(setup) {
			t.Errorf("%s gives a decay", name)
		}
	}
	if paired := finish(build(t, setupOf(1, oneInterval, "task=pulses"))); !math.IsNaN(metric(paired, "alpha")) {
		t.Error("pairs at one interval give α, which a change of decay would make up for")
	}
	confident := 0
	for seed := range uint64(100) {
		if !doubted(setupOf(1, sampleTable(seed, 100, 0, 0.3, 1, 1))) {
			confident++
		}
	}
	t.Logf("%d of 100 noisy static weights give a decay", confident)
	if confident > 2 {
		t.Fail()
	}
}

func TestNewRowsAreScoredInTheirOwnOrder(t *testing.T) {
	setup := setupOf(1, pulseTable(1, 1), "task=pulses")
	setup.NewRows = []sim.File{{Name: "new.csv", Bytes: []byte("train,time\na,0\nb,0\na,80\n")}}
	predicted, err := sim.FindSignal(finish(build(t, setup)).Signals(), sim.Element("predictions", sim.All, 3))
	if err != nil {
		t.Fatal(err)
	}
	for row, want := range []float64{1.7, 1.7, 1.7 - 0.3/math.E} {
		near(t, "a prediction", predicted.At(row), want, 0.01)
	}
}

func FuzzTable(f *testing.F) {
	const samples, pulses, tm, network = 0, 1, 2, 3
	settings := [...]string{samples: "task=synapse", pulses: "task=pulses", tm: "form=tm", network: "task=network"}
	f.Add(uint8(pulses), pulseTable(1, 1))
	f.Add(uint8(pulses), "0,1\n1e-20,2\n1e20,3\n1e21,\n1e22,1\n")
	f.Add(uint8(pulses), "isi_ms,ppr,n\n10,2,5\n20,1.7,6\n50,1.3,4\n100,1.1,5\n")
	f.Add(uint8(pulses), "pulse,10 Hz,50 Hz\n1,1,1\n2,1.2,1.5\n3,1.3,1.9\n")
	f.Add(uint8(pulses), "sweep,0 ms,50 ms,100 ms\n1,-1,-1.4,-1.6\n2,-1.1,-1.5,-1.6\n3,-1,-1.3,-1.7\n")
	f.Add(uint8(pulses), "cell,interval_ms,EPSC (pA)\na,0,1\n,10,2\n,40,2\n,90,1.4\nb,0,1\n,10,3\n,40,2\n,90,1.5\n")
	f.Add(uint8(tm), "frequency,P1,P2,P3\n10,1,0.8,0.7\n50,1,0.6,0.4\n")
	f.Add(uint8(tm), "frequency,pulse,amplitude,sem\n10,1,1,0.1\n10,2,0.8,0.2\n10,4,0.7,0.1\n50,1,1,0.1\n50,2,0.5,0.3\n")
	f.Add(uint8(samples), sampleTable(1, 8, 0.2, 0.1, 1, 1))
	f.Add(uint8(samples), "t,x,y\n0,1e-30,1e30\n1,1e-30,1\n2,1e-30,1\n3,1e-30,1\n")
	f.Add(uint8(samples), "t,x,sweep1,sweep2\n0,1,1,1\n1,2,3,\n2,,1,1\n3,1,2,2\n4,2,5,4\n5,1,2,3\n7,1,1,2\n")
	f.Add(uint8(network), sequenceTable(1, 40))
	f.Fuzz(func(t *testing.T, kind uint8, table string) {
		built, err := newModel(setupOf(1, table, "iterations=20", settings[int(kind)%len(settings)]))
		if err != nil {
			return
		}
		m := finish(built.(*model))
		m.Status()
		if sse := metric(m, "sse"); math.IsNaN(sse) || m.data.shape == nil && sse > m.data.train.DD*1.001 {
			t.Fatalf("the SSE is %g, and that of no output at all is %g", sse, m.data.train.DD)
		}
		predictions := m.predictions()
		for i := range predictions.Len() {
			predictions.Text(i)
		}
	})
}
