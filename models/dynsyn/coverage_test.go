package dynsyn

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
)

// correlatedRecord is a synapse with α = 0.2, τ = 10 rows and γ = 0.5. Its input and its noise keep these shares of
// their previous values.
func correlatedRecord(seed uint64, rows int, smooth, correlation float64) string {
	random := splitmix.Source{State: seed}
	var table strings.Builder
	table.WriteString("x,y\n")
	x, noise := random.Normal(), random.Normal()
	var s float64
	for range rows {
		x = smooth*x + math.Sqrt(1-smooth*smooth)*random.Normal()
		noise = correlation*noise + math.Sqrt(1-correlation*correlation)*random.Normal()
		s = s*math.Exp(-0.1) + x
		fmt.Fprintf(&table, "%.5f,%.5f\n", x, (0.5+0.2*s)*x+0.1*noise)
	}
	return table.String()
}

var wholeStudy = flag.Bool("study", false, "measure the coverage of every kind of experiment, over 1,000 seeds")

func TestIntervalsHoldTheTruth(t *testing.T) {
	type study struct {
		name, setting string
		truth         map[string]float64
		table         func(seed uint64) string
	}
	paper := func(name string, e experiment) study {
		truth := map[string]float64{"alpha": 0.6, "tau": 0.08, "gamma": 0.4}
		return study{name, "task=pulses", truth, func(seed uint64) string { return e.table(seed, paperResponses) }}
	}
	record := func(name string, rows int, smooth, correlation float64) study {
		truth := map[string]float64{"alpha": 0.2, "tau": 10, "gamma": 0.5}
		return study{name, "task=synapse", truth, func(seed uint64) string { return correlatedRecord(seed, rows, smooth, correlation) }}
	}
	studies := []study{
		paper("pulses, independent, 1 sweep", experiment{sweeps: 1, noise: 0.05}),
		paper("pulses, varying gain, 10 sweeps", experiment{sweeps: 10, noise: 0.05, gain: 0.2}),
		record("fit, correlation 0.9, smooth input", 1000, 0.9, 0.9),
		paper("pulses, independent, 5 sweeps", experiment{sweeps: 5, noise: 0.05}),
		paper("pulses, varying gain, 3 sweeps", experiment{sweeps: 3, noise: 0.05, gain: 0.2}),
		paper("pulses, varying gain, 6 cells", experiment{sweeps: 6, noise: 0.05, gain: 0.2, unit: "cell"}),
		paper("pulses, one gain for all protocols, 6 sweeps", experiment{sweeps: 6, noise: 0.05, gain: 0.2, unit: "sweep"}),
		{"tm, varying gain, 10 sweeps", "form=tm", map[string]float64{"U": 0.25, "tau_rec": 0.4, "tau_fac": 0.15},
			func(seed uint64) string {
				return experiment{sweeps: 10, noise: 0.05, gain: 0.2}.table(seed, tmResponses(0.25, 400, 150))
			}},
		record("fit, independent", 1000, 0, 0),
		record("fit, correlation 0.9", 1000, 0, 0.9),
	}
	seeds := 1000
	if !*wholeStudy {
		studies, seeds = studies[:3], 400
	}
	for _, s := range studies {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			inside := map[string]float64{}
			for seed := range uint64(seeds) {
				m := finish(build(t, setupOf(1, s.table(seed), s.setting)))
				f, p := m.data.form, m.shown().P
				noise := m.data.noise.Around(m.data.train, fitting.Outputs(f, p))
				errors := fitting.NewUncertainty(f, p, fitting.NewCurvature(f, p, m.holds()), noise)
				for _, r := range f.Readings(p) {
					q := quantity{Reading: r, Margin: errors.MarginOf(r.Slopes)}
					if ends := q.interval(); ends[0] <= s.truth[q.Name] && s.truth[q.Name] <= ends[1] {
						inside[q.Name] += 100 / float64(seeds)
					}
					if seed == 0 { // the report, which also searches for limits and rivals, is too slow for every seed
						near(t, "the reported error of "+q.Name, metric(m, q.Name+"_se"), q.Err, 0)
					}
				}
			}
			var line string
			for _, name := range slices.Sorted(maps.Keys(s.truth)) {
				near(t, "the coverage of "+name, inside[name], 94.5, 4.5)
				line += fmt.Sprintf("%s %.1f%% ", name, inside[name])
			}
			t.Log(s.name+":", line)
		})
	}
}

func TestSoundFitsAreSeldomWarnedOf(t *testing.T) {
	warned := 0
	for seed := range uint64(60) {
		e := experiment{sweeps: 1 + int(seed%4)*2, noise: 0.05, gain: 0.2 * float64(min(seed%4, 1))}
		if warning := fitPulses(t, e.table(seed, paperResponses)).Status().Warning; warning != "" {
			t.Log(seed, warning)
			warned++
		}
	}
	if warned > 3 {
		t.Errorf("%d of 60 are", warned)
	}
}

// A bootstrap of 1,000 draws of each protocol's sweeps, with SciPy's least_squares, gives τ a deviation of 28.2 ms.
func TestTheErrorOfSingleTrialsIsABootstrapsOverSweeps(t *testing.T) {
	trials := mossyFibre(t, "trials")
	near(t, "τ's error", metric(fitPulses(t, trials), "tau_se"), 0.0282, 0.002)
	near(t, "τ's error for independent rows", metric(fitPulses(t, trials, "errors=independent"), "tau_se"), 0.012, 0.001)
}
