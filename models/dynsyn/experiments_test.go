package dynsyn

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

const heldGamma = `train,time_ms,amplitude
0,0,1.0612
0,10,1.4528
0,20,2.0093
0,30,2.3921
0,40,2.7595
0,50,3.0878
1,0,0.9394
1,30,1.4054
1,60,1.6698
1,90,1.9903
1,120,2.0312
1,150,2.1059
2,0,0.9916
2,100,1.1519
2,200,1.1895
2,300,1.2235
2,400,1.2538
2,500,1.2333
`

const pairedPulses = `isi_ms,ppr
10,2.1
20,1.95
50,1.68
100,1.42
200,1.17
500,1.02
1000,0.99
`

const inwardCurrents = `train,time_ms,amplitude
slow,0,-1.02
slow,100,-1.27
slow,200,-1.36
slow,300,-1.43
fast,0,-0.98
fast,20,-1.52
fast,40,-1.93
fast,60,-2.31
`

const depressing = `time_ms,amplitude
0,1.000
50,0.530
100,0.310
150,0.206
200,0.157
250,0.135
300,0.124
350,0.119
400,0.116
450,0.115
`

func fitPulses(t *testing.T, table string, settings ...string) *model {
	t.Helper()
	return finish(build(t, setupOf(1, table, append(settings, "task=pulses")...)))
}

func mustWarn(t *testing.T, m *model, want string) {
	t.Helper()
	if got := m.Status().Warning; !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("the warning is %q, want %q", got, want)
	}
}

// The values are those of SciPy's curve_fit.
func TestAHeldParameterIsLeftOutUnderEveryOptimizer(t *testing.T) {
	for _, o := range optimizers {
		m := fitPulses(t, heldGamma, "start.gamma=0.4", "rate.gamma=0", "optimizer="+o.name)
		for name, want := range map[string]float64{"gamma": 0.4, "alpha": 0.5912, "alpha_se": 0.0084, "tau": 0.0835, "tau_se": 0.0037} {
			near(t, o.name+"'s "+name, metric(m, name), want, 5e-5)
		}
		if !math.IsNaN(metric(m, "gamma_se")) {
			t.Errorf("%s gives γ an error", o.name)
		}
		mustWarn(t, m, "")
	}
}

// SciPy's curve_fit of 1 + α·exp(−Δt/τ) gives these.
func TestPairedPulseRatios(t *testing.T) {
	m := fitPulses(t, pairedPulses)
	for name, want := range map[string]float64{"gamma": 1, "alpha": 1.19291, "alpha_se": 0.02234, "tau": 0.0950096, "tau_se": 0.0042874} {
		near(t, name, metric(m, name)/want, 1, 1e-3)
	}
}

func TestInwardCurrentsFacilitateAndKeepTheirSign(t *testing.T) {
	m := fitPulses(t, inwardCurrents)
	near(t, "α", metric(m, "alpha"), metric(fitPulses(t, strings.ReplaceAll(inwardCurrents, "-", "")), "alpha"), 0)
	near(t, "α", metric(m, "alpha"), 0.60, 0.01)
	near(t, "the first prediction", m.predictions().At(3), -1, 0.05)
}

func TestASettlingTimeIsNotPassedOffAsRecovery(t *testing.T) {
	m := fitPulses(t, depressing)
	mustWarn(t, m, "not the recovery time")
	if tau := metric(m, "tau"); !math.IsNaN(tau) {
		t.Errorf("τ is %g", tau)
	}
	m = fitPulses(t, depressing, "form=tm")
	near(t, "U", metric(m, "U"), 0.5, 0.005)
	near(t, "τ_rec", metric(m, "tau_rec"), 0.8, 0.008)
	mustWarn(t, m, "does not determine τ_fac:")
}

// paperResponse is response n, from 0, of a synapse with α = 0.6, τ = 80 ms and γ = 0.4 to pulses that many ms apart.
func paperResponse(n int, interval float64) float64 {
	rho := math.Exp(-interval / 80)
	return 0.4 + 0.6*(1-math.Pow(rho, float64(n+1)))/(1-rho)
}

func TestEveryLayoutGivesTheSameSynapse(t *testing.T) {
	intervals := []float64{10, 25, 50, 200}
	// long writes a row for each pulse, and wide one for each train.
	long := func(header string, row func(n int, interval, y float64) string) string {
		for _, interval := range intervals {
			for n := range 5 {
				header += "\n" + row(n, interval, paperResponse(n, interval))
			}
		}
		return header
	}
	wide := func(header, format string) string {
		for _, interval := range intervals {
			y := func(n int) float64 { return paperResponse(n, interval) }
			header += "\n" + fmt.Sprintf(format, interval, 1000/interval, y(0), y(1), y(2), 100*y(1))
		}
		return header
	}
	timed := func(header, format string) string {
		return long(header, func(n int, interval, y float64) string {
			return fmt.Sprintf(format, float64(n)*interval, y, interval, 1000/interval, n+1, 0.9*y, 1.1*y)
		})
	}
	byFrequency := "Pulse #,100 Hz,40Hz,5 Hz"
	for n := range 5 {
		byFrequency += fmt.Sprintf("\n%d,%g,%g,%g", n+1, paperResponse(n, 10), paperResponse(n, 25), paperResponse(n, 200))
	}
	for _, table := range []string{
		timed("Time (ms),Sweep 1,Sweep 2,Sweep 3", "%[1]g,%[6]g,%[2]g,%[7]g"),
		timed("protocol,time_ms,trial1,trial2,mean,sem", "p%[3]g,%[1]g,%[6]g,%[7]g,%[2]g,%[6]g"),
		timed("time_ms,cell A,cell B", "%[1]g,-%[6]g,-%[7]g"),
		timed("Frequency (Hz),Pulse,EPSC (pA)", "%[4]g,%[5]d,-%[2]g"),
		timed("isi_ms,pulse_number,amplitude", "%[3]g,%[5]d,%[2]g"),
		timed("train,pulse,amplitude", "%[4]g Hz,%[5]d,%[2]g"),
		timed("freq,n,time_ms,mean,SD", "%[4]g,%[5]d,%[1]g,%[2]g,%[6]g"),
		timed("time_ms,amplitude,amplitude_sem,n_cells", "%[1]g,%[2]g,%[6]g,8"),
		long("Train,Time [ms],Amplitude", func(n int, interval, y float64) string {
			return fmt.Sprintf([]string{"every %gms,%g,%g", "EVERY %g ms,%g,%g"}[n%2], interval, float64(n)*interval, y)
		}),
		long("interval_ms,amplitude", func(n int, interval, y float64) string { return fmt.Sprint(float64(min(n, 1))*interval, ",", y) }),
		long("freq,pulse,amplitude", func(n int, interval, y float64) string {
			return []string{fmt.Sprint(1000/interval, ",", n+1, ",", y), ""}[n/3%2*(n%2)] // without the fourth pulse's row
		}),
		wide("ISI (ms),EPSC1,EPSC2", "%[1]g,-%[3]g,-%[4]g"),
		wide("interval_ms,first,second", "%[1]g,%[3]g,%[4]g"),
		wide("frequency,P1,P2,P3", "%[2]g,%[3]g,%[4]g,%[5]g"),
		byFrequency,
		fmt.Sprintf("sweep,0 ms,30 ms,60 ms,90 ms"+strings.Repeat("\ns,%[1]g,%g,%g,%g", 2),
			paperResponse(0, 30), paperResponse(1, 30), paperResponse(2, 30), paperResponse(3, 30)),
		wide("ISI (ms),PPR", "%[1]g,%[4]g"),
		wide("IPI_ms,P2/P1", "%[1]g,%[4]g"),
		wide("delta_t_ms,Paired-pulse ratio (%)", "%[1]g,%[6]g"),
		wide("time_ms,ppr", "%[1]g,%[4]g"),
		wide("isi_ms,amp1,amp2,ppr", "%[1]g,%[3]g,%[4]g,%[4]g"),
		wide("isi_ms,ppr_cell1,ppr_cell2", "%[1]g,%[4]g,%[4]g"),
		wide("isi_ms,cell1,cell2,cell3", "%[1]g,%[4]g,%[4]g,%[4]g"),
	} {
		header, _, _ := strings.Cut(table, "\n")
		t.Run(header, func(t *testing.T) {
			m := fitPulses(t, table+"\n")
			near(t, "α", metric(m, "alpha"), 0.6, 1e-5)
			near(t, "τ", m.synapseSignals()[4].At(0), 0.08, 1e-6)
		})
	}
}

func TestCountsWeighAsTheRowsThatWereAveraged(t *testing.T) {
	means, trials := "train,time_ms,amplitude,n\n", "train,time_ms,amplitude\n"
	errors := "train,time_ms,amplitude,sem\n"
	for row := range strings.Lines(heldGamma[strings.Index(heldGamma, "\n")+1:]) {
		count := 1 + 3*int(row[0]-'0')
		means += fmt.Sprintln(strings.TrimSpace(row)+",", count)
		errors += fmt.Sprintln(strings.TrimSpace(row)+",", 0.1/math.Sqrt(float64(count)))
		for k := range count {
			trials += fmt.Sprint("copy", k, "of", row)
		}
	}
	want := metric(fitPulses(t, trials), "tau")
	near(t, "τ by counts", metric(fitPulses(t, means), "tau"), want, 1e-7)
	near(t, "τ by errors", metric(fitPulses(t, errors), "tau"), want, 1e-7)
	if plain := metric(fitPulses(t, means, "weights=none"), "tau"); math.Abs(plain-want) < 1e-4 {
		t.Errorf("the weights change nothing: τ is %g without them", plain)
	}
}

func TestEachCellIsFittedAlone(t *testing.T) {
	table := "Cell,train,time_ms,amplitude\n"
	for cell, tau := range []float64{40, 80, 180} {
		for _, interval := range []float64{10, 50, 200} {
			for n := range 5 {
				table += fmt.Sprintf("c%d,%g,%g,%g\n", cell, interval, float64(n)*interval, paperResponse(n, interval*80/tau))
			}
		}
	}
	m := fitPulses(t, table+"short,10,0,1\nshort,10,10,1.5\n")
	taus, err := sim.FindSignal(m.Signals(), sim.Element("cells", sim.All, 2))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float64, taus.Len())
	for i := range got {
		got[i] = taus.At(i)
	}
	allNear(t, "τ", got, 0.04, 0.08, 0.18)
	allNear(t, "the summary", got[4:], 0.1, 0.0416333, 0.08, 3)
	near(t, "the mean", metric(m, "cells.tau"), 0.1, 1e-6)
	if !math.IsNaN(got[3]) || metric(m, "errors_cell") != 4 {
		t.Errorf("a cell with two pulses has τ = %g, and the errors go by %g cells", got[3], metric(m, "errors_cell"))
	}
}

func TestGapsAndSweepsInARecord(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(sampleTable(1, 1000, 0.2, 0, 1, 1)), "\n")[1:]
	with := func(header string, copies int, row func(n, copy int, x, y string) string) string {
		for c := range copies {
			for n, cells := range rows {
				x, y, _ := strings.Cut(cells, ",")
				header += "\n" + row(n, c, x, y)
			}
		}
		return header
	}
	lost := func(n int) bool { return n >= 300 && n < 340 || n == 700 }
	unless := func(lost bool, cell, instead string) string { return map[bool]string{false: cell, true: instead}[lost] }
	for name, table := range map[string]string{
		"no output": with("x,y", 1, func(n, _ int, x, y string) string { return x + "," + unless(lost(n) || n%7 == 0, y, "") }),
		"no input":  with("x,y", 1, func(n, _ int, x, y string) string { return unless(lost(n), x+","+y, "NaN,NaN") }),
		"lost rows": with("t,x,y", 1, func(n, _ int, x, y string) string { return unless(lost(n), fmt.Sprint(n, ",", x, ",", y), "") }),
		"restarts":  with("t,x,y", 2, func(n, _ int, x, y string) string { return fmt.Sprint(n, ",", x, ",", y) }),
		"numbered":  with("sweep,x,y", 3, func(_, c int, x, y string) string { return fmt.Sprint(c, ",", x, ",", y) }),
		"columns":   with("x,sweep1,sweep2", 1, func(_, _ int, x, y string) string { return x + "," + y + "," + y }),
		"an index":  with("n,x,y", 1, func(n, _ int, x, y string) string { return fmt.Sprint(n, ",", x, ",", y) }),
	} {
		m := finish(build(t, setupOf(1, table)))
		near(t, name+": τ", metric(m, "tau"), 10, 1e-3)
		near(t, name+": α", metric(m, "alpha"), 0.2, 1e-4)
		if m.data.train.Weights != nil {
			t.Errorf("%s: the rows are weighted", name)
		}
	}
}
