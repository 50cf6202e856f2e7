package dynsyn

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/optim"
)

// responses gives a synapse's responses to n pulses that many ms apart.
type responses func(n int, interval float64) []float64

func paperResponses(n int, interval float64) (y []float64) {
	for k := range n {
		y = append(y, paperResponse(k, interval))
	}
	return y
}

// tmResponses is written as Markram's papers have it, apart from the model's own code. The first response is 1.
func tmResponses(rest, recovery, facilitation float64) responses {
	return func(n int, interval float64) (y []float64) {
		u, x := rest, 1.0
		for range n {
			y = append(y, u*x/rest)
			x = x*(1-u)*math.Exp(-interval/recovery) + 1 - math.Exp(-interval/recovery)
			u = rest + u*(1-rest)*math.Exp(-interval/facilitation)
		}
		return y
	}
}

// experiment is sweeps of ten pulses at 5, 10, 20 and 50 Hz.
type experiment struct {
	sweeps      int
	noise, gain float64 // the deviations of each response, and of each sweep's gain
	unit        string  // what shares a gain at all four frequencies, if anything does
}

func (e experiment) table(seed uint64, synapse responses) string {
	random := splitmix.Source{State: seed}
	var table strings.Builder
	fmt.Fprintf(&table, "protocol,%s,time_ms,amplitude\n", map[bool]string{true: "trial", false: e.unit}[e.unit == ""])
	for sweep := range e.sweeps {
		gain := 1 + e.gain*random.Normal()
		for _, interval := range []float64{200, 100, 50, 20} {
			if e.unit == "" {
				gain = 1 + e.gain*random.Normal()
			}
			for n, y := range synapse(10, interval) {
				fmt.Fprintf(&table, "%g,%d,%g,%.9f\n", interval, sweep, float64(n)*interval, gain*y+e.noise*random.Normal())
			}
		}
	}
	return table.String()
}

func TestTMRecoversEveryKindOfSynapse(t *testing.T) {
	for kind, ranges := range map[string][3][2]float64{
		"facilitating": {{0.03, 0.2}, {50, 200}, {300, 1500}},
		"depressing":   {{0.4, 0.8}, {400, 1200}, {15, 50}},
		"mixed":        {{0.15, 0.4}, {150, 700}, {100, 500}},
	} {
		found := 0
		for seed := range uint64(50) {
			random := splitmix.Source{State: seed}
			var truth [3]float64
			for k, limits := range ranges {
				truth[k] = random.Uniform(limits[0], limits[1])
			}
			m := fitPulses(t, experiment{sweeps: 1}.table(seed, tmResponses(truth[0], truth[1], truth[2])), "form=tm")
			got := [3]float64{metric(m, "U"), 1000 * metric(m, "tau_rec"), 1000 * metric(m, "tau_fac")}
			if max(math.Abs(got[0]/truth[0]-1), math.Abs(got[1]/truth[1]-1), math.Abs(got[2]/truth[2]-1)) < 0.05 {
				found++
			} else {
				t.Logf("%s: %.4g for %.4g", kind, got, truth)
			}
		}
		t.Logf("%s: %d of 50 within 5%%", kind, found)
		if found < 48 {
			t.Fail()
		}
	}
}

func TestEveryOptimizerFitsTM(t *testing.T) {
	table := experiment{sweeps: 1, noise: 0.01}.table(1, tmResponses(0.25, 400, 150))
	m := fitPulses(t, table, "form=tm", "race=true", "iterations=100000")
	best := fitPulses(t, table, "form=tm").shown()
	for _, r := range m.runners {
		t.Logf("%s: %d iterations", optimizers[r.kind].name, r.Iterations)
		if r.Status != optim.Converged || r.Loss > 1.001*best.Loss {
			t.Errorf("%s ends at %v with status %d, and the best is at %v", optimizers[r.kind].name, r.P, r.Status, best.P)
		}
	}
}

// The values are those of SciPy's least_squares on the same equations, at its best from twelve random starts.
func TestTMAgreesWithSciPyOnMossyFibres(t *testing.T) {
	for settings, want := range map[string]map[string]float64{
		"": {"first": 0.548319, "U": 0.00548961, "tau_rec": 0.134888, "tau_fac": 0.232742, "f": 0.0142408,
			"r2": 0.927166},
		"weights=none": {"first": 0.554244, "U": 0.00533314, "tau_rec": 0.172006, "tau_fac": 0.227046, "f": 0.0142032,
			"r2": 0.912836},
		"weights=none increment=U": {"first": 1.126085, "U": 0.00542384, "tau_fac": 0.251874, "r2": 0.890810},
	} {
		m := fitPulses(t, mossyFibre(t, "means"), append(strings.Fields(settings), "form=tm")...)
		for name, value := range want {
			near(t, settings+": "+name, metric(m, name)/value, 1, 1e-3)
		}
	}
}

func TestThePapersFormSaysWhenItIsTheWrongOne(t *testing.T) {
	mixed := experiment{sweeps: 5, noise: 0.05, gain: 0.2}.table(1, tmResponses(0.25, 400, 150))
	mustWarn(t, fitPulses(t, mixed), "Tsodyks-Markram form fits clearly better")
	mustWarn(t, fitPulses(t, mixed, "form=tm"), "")
	rippled := func(n int, interval float64) []float64 {
		y := paperResponses(n, interval)
		for k := range y {
			y[k] += 0.15 * math.Sin(float64(k)+interval)
		}
		return y
	}
	mustWarn(t, fitPulses(t, experiment{sweeps: 1, noise: 0.02}.table(1, rippled)), "residuals show a pattern")
}
