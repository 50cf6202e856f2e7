package dynsyn

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// rowsOf writes a table of five pulses at each of four intervals, with the train's number k.
func rowsOf(header string, row func(k, n int, interval, y float64) string) string {
	for k, interval := range []float64{10, 25, 50, 200} {
		for n := range 5 {
			header += "\n" + row(k, n, interval, paperResponse(n, interval))
		}
	}
	return header + "\n"
}

// formatted gives a format the pulse's time, response, interval and number, its train's minute and second, and a latency.
func formatted(header, format string) string {
	return rowsOf(header, func(k, n int, interval, y float64) string {
		return fmt.Sprintf(format, float64(n)*interval, y, interval, n+1, k, 60*k, 2+0.1*float64(n%3))
	})
}

func mustNote(t *testing.T, m *model, want string) {
	t.Helper()
	if notes := strings.Join(m.data.notes, "\n"); !strings.Contains(notes, want) {
		t.Errorf("the notes lack %q:\n%s", want, notes)
	}
}

func TestSpreadsheetsGiveTheSameSynapse(t *testing.T) {
	pairs := func(header, format string) string {
		return rowsOf(header, func(k, n int, interval, y float64) string {
			if n != 1 {
				return ""
			}
			return fmt.Sprintf(format, 20*k, interval, y)
		})
	}
	for _, table := range []string{
		formatted("Time (min),ISI (ms),Pulse,Amp", "%[5]d,%[3]g,%[4]d,%[2]g"),
		formatted("Time (s),ISI (ms),Pulse,Amp", "%[6]d,%[3]g,%[4]d,%[2]g"),
		formatted("Time (ms),ISI (ms),Amp", "%[1]g,%[3]g,%[2]g"),
		formatted("Time （ms）,Amp （pA）", "%[1]g,%[2]g"),
		formatted("time_ms,SEM 1,SEM 2,cell 1,cell 2", "%[1]g,%[7]g,%[7]g,%[2]g,%[2]g"),
		pairs("Time (s),ISI (ms),EPSC1,EPSC2", "%d,%g,1,%g"),
		pairs("Time (min),ISI (ms),PPR", "%d,%g,%g"),
		pairs("ISI (ms),Latency 1,Latency 2,EPSC 1,EPSC 2", "%[2]g,2,3,1,%[3]g"),
		rowsOf("Train,Time (ms),Amp", func(k, n int, interval, y float64) string {
			return fmt.Sprint([]string{fmt.Sprint("train ", k), ""}[min(n, 1)], ",", float64(n)*interval, ",", y)
		}),
		rowsOf("Protocol,Time (ms),Amp", func(k, n int, interval, y float64) string {
			spellings := []string{"%d café", "%d cafe\u0301", "%d ｃａｆé", "%d café.", "%dCAFÉ"}
			return fmt.Sprintf(spellings[n]+",%g,%g", k, float64(n)*interval, y)
		}),
		formatted("n,Amp,Time (ms)", "7,%[2]g,%[1]g"),
		pairs("ISI,PPR,n", "%[2]g ms,%[3]g,7"),
		rowsOf("Frequency,Pulse,Amp", func(_, n int, interval, y float64) string {
			return fmt.Sprint([]string{fmt.Sprint(1000 / interval), ""}[min(n, 1)], ",", n+1, ",", y)
		}),
	} {
		header, _, _ := strings.Cut(table, "\n")
		t.Run(header, func(t *testing.T) {
			m := fitPulses(t, table)
			near(t, "α", metric(m, "alpha"), 0.6, 1e-5)
			near(t, "τ", metric(m, "tau"), 0.08, 1e-6)
		})
	}
}

func TestAColumnNamedNNeedNotNumberThePulses(t *testing.T) {
	mustNote(t, fitPulses(t, "isi,ppr,n\n10 ms,2,5\n20 ms,1.8,9\n50 ms,1.5,4\n100 ms,1.2,8\n"), "weighted by n")
	mustNote(t, fitPulses(t, "n,amp\n10,1\n20,1.4\n40,1.6\n80,1.5\n200,1.2\n"), "5 pulses of amp at n")
}

func TestWholeTrainsComeBeforeTheirRatio(t *testing.T) {
	table := "isi_ms,EPSC1,EPSC2,EPSC3,PPR\n"
	for _, interval := range []float64{10, 25, 50, 200} {
		table += fmt.Sprintf("%g,2,%g,%g,%g\n", interval,
			2*paperResponse(1, interval), 2*paperResponse(2, interval), paperResponse(1, interval))
	}
	near(t, "α", metric(fitPulses(t, table), "alpha"), 1.2, 1e-5)
}

func TestEachCellIsFittedInEachCondition(t *testing.T) {
	table := rowsOf("Cell,Drug,time_ms,amp", func(k, n int, interval, y float64) string {
		return fmt.Sprint(k/2, ",", []string{"none", "ttx"}[k%2], ",", float64(n)*interval, ",", y*float64(k+1))
	})
	allNear(t, "α", fitPulses(t, table, "cell=Cell,Drug").cellFits().columns[0].values, 0.6, 1.2, 1.8, 2.4)
}

func TestConditionsAreNotBlended(t *testing.T) {
	const merged = 10 // a cell's name stands on the first of its rows alone
	table := rowsOf("Cell,Drug,time_ms,amp", func(k, n int, interval, y float64) string {
		cell := []string{fmt.Sprint("c", k/2), ""}[min((5*k+n)%merged, 1)]
		return fmt.Sprint(cell, ",", []string{"control", "TTX"}[k%2], ",", float64(n)*interval, ",", y*float64(1+k%2))
	})
	for want, setup := range map[string]*sim.Setup{
		`2 conditions in Drug (control, TTX)`: setupOf(1, table, "task=pulses"),
		`--set condition="control"`:           setupOf(1, table, "task=pulses", "train=Drug"),
		`unknown condition "txx"`:             setupOf(1, table, "task=pulses", "condition=txx"),
		`(wt/0, wt/10)`:                       setupOf(1, "x,y,genotype,drug\n1,2,wt,0\n2,3,wt,10\n"),
		`no column of conditions`:             setupOf(1, depressing, "task=pulses", "condition=ttx"),
	} {
		if _, err := newModel(setup); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
	near(t, "α in control", metric(fitPulses(t, table, "condition=control"), "alpha"), 0.6, 1e-5)
	allNear(t, "α of each cell in TTX", fitPulses(t, table, "condition=ttx").cellFits().columns[0].values, 1.2, 1.2)
	mustNote(t, fitPulses(t, table, "condition=all"), "20 pulses")

	former := setupOf(1, formatted("Drug,time_ms,amp", "d%[5]d,%[1]g,%[2]g"), "task=pulses")
	former.Edition = 1
	mustNote(t, build(t, former), "20 pulses")
}

func TestColumnsOfPulsesNeedTheirSpacing(t *testing.T) {
	table := "Trace,Trace Start (ms),Peak 1,Peak 2\n1,0,5,7\n2,1000,6,8\n3,2000,5,8\n"
	if _, err := newModel(setupOf(1, table, "task=pulses")); err == nil || !strings.Contains(err.Error(), "add a column named isi_ms") {
		t.Errorf("the error is %v", err)
	}
}

func TestATestTableIsReadInTheTrainingUnit(t *testing.T) {
	setup := setupOf(1, formatted("time_ms,Amp (nA)", "%[1]g,%[2]g"), "task=pulses")
	inPico := rowsOf("time_ms,amp_pA", func(_, n int, interval, y float64) string { return fmt.Sprint(float64(n)*interval, ",", 1000*y) })
	setup.Test = []sim.File{{Name: "test.csv", Bytes: []byte(inPico)}}
	m := finish(build(t, setup))
	near(t, "the test error", metric(m, "test_mse"), 0, 1e-9)
	mustNote(t, m, "amp_pA converted to the unit of Amp (nA)")
	setup.Test[0].Bytes = []byte(strings.Replace(inPico, "pA", "mV", 1))
	if _, err := newModel(setup); err == nil || !strings.Contains(err.Error(), "voltage") {
		t.Errorf("a voltage is scored against a current: %v", err)
	}
}

func TestAWronglyHeldConstantIsNotBlamedOnTheForm(t *testing.T) {
	m := fitPulses(t, formatted("time_ms,amp", "%[1]g,-%[2]g"), "start.gamma=-0.4", "rate.gamma=0")
	if warning := m.Status().Warning; strings.Contains(warning, "Tsodyks") {
		t.Error(warning)
	}
	mustNote(t, m, "leave out the table's sign")
}

func TestNotesSayWhatTheFitAssumes(t *testing.T) {
	mustNote(t, fitPulses(t, depressing, "form=tm", "rate.U=0"), "only where the fit starts")
	mustNote(t, fitPulses(t, depressing, "form=tm", "start.tau_rec=8000"), " s: give it in seconds")
	mustNote(t, fitPulses(t, formatted("time_ms,cell 1,SEM 1,cell 2,SEM 2", "%[1]g,%[2]g,%[7]g,%[2]g,%[7]g")), "do not weight the fit")
}

func TestAHeldConstantHasNoSpreadOverCells(t *testing.T) {
	m := fitPulses(t, formatted("time_ms,cell 1,cell 2", "%[1]g,%[2]g,%[2]g"), "start.gamma=0.4", "rate.gamma=0")
	if all := m.cellMetrics(); all[len(all)-1].Text != "0.4 (held)" {
		t.Errorf("γ over the cells is %q", all[len(all)-1].Text)
	}
}

// signals writes 200 rows from a format that is given an input, its output and another signal.
func signals(header, format string) string {
	var s float64
	for n := range 200 {
		x := math.Round(1e4*math.Sin(float64(n*n))) / 1e4
		s = 0.8*s + x
		header += "\n" + fmt.Sprintf(format, x, (1+0.5*s)*x, math.Cos(float64(n)))
	}
	return header + "\n"
}

func TestAStimulusIsTheInputInAnyColumn(t *testing.T) {
	m := finish(build(t, setupOf(1, signals("Im (pA),Stim (V)", "%[2]g,%[1]g"))))
	near(t, "α", metric(m, "alpha"), 0.5, 1e-6)
	for _, input := range []string{"x", "Stim A"} {
		m = build(t, setupOf(1, signals("Ca,Vm,"+input, "%[3]g,%[2]g,%[1]g"), "task=network"))
		mustNote(t, m, "from "+input+" to Vm")
		mustNote(t, m, "left out: Ca")
	}
}

func TestABadFirstCellDoesNotHideAColumn(t *testing.T) {
	table := strings.Replace(signals("a,b,c", "%[1]g,%[3]g,%[2]g"), "\n0,", "\nabout 0,", 1)
	if _, err := newModel(setupOf(1, table, "task=network")); err == nil || !strings.Contains(err.Error(), "about 0") {
		t.Errorf("the error is %v", err)
	}
}

func TestScalingGivesBackTheNumbersAsWritten(t *testing.T) {
	c := channel{Offset: -2.4871, Scale: 5.0313}
	for _, v := range []float64{-0.59554, 70.955, 0, 1e-3, 123456.789} {
		near(t, "the value", c.inUnits((v-c.Offset)/c.Scale), v, 0)
	}
}

func TestSamplesCannotTakeTheTMForm(t *testing.T) {
	_, err := newModel(setupOf(1, signals("a,b,c", "%g,%g,%g"), "form=tm"))
	if err == nil || !strings.Contains(err.Error(), "not samples") {
		t.Errorf("the error is %v", err)
	}
}
