package leabrabench

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

const seeds = 20

// studies are the rows of the table in docs/leabra.md: a preset, what is changed in it, and the metric to report.
var studies = []struct{ preset, settings, metric string }{
	{"associator", "", "epochs_to_solve"},
	{"associator", "eta=0.04 feedback=0.2", "epochs_to_solve"},
	{"associator-spiking", "output=rate feedback=1", "epochs_to_solve"},
	{"associator-spiking", "", "epochs_to_solve"},
	{"associator-modern", "", "epochs_to_solve"},
	{"easy", "", "epochs_to_solve"},
	{"hard", "hebb=1 epochs=300", "epochs_to_solve"},
	{"hard", "", "epochs_to_solve"},
	{"hard", "hebb=0.01", "epochs_to_solve"},
	{"impossible", "epochs=300", "epochs_to_solve"},
	{"impossible", "hebb=0.01 epochs=300", "epochs_to_solve"},
	{"impossible", "hebb=1 epochs=300", "epochs_to_solve"},
	{"impossible-hidden", "", "epochs_to_solve"},
	{"family-trees", "", "epochs_to_solve"},
	{"lines", "", "detectors"},
	{"necker", "accommodation=false", "winner"},
	{"necker", "accommodation=false", "flips"},
	{"necker", "", "flips"},
}

// Study runs every preset over many seeds and writes the results as a table. It times nothing.
func Study(out io.Writer) ([]measure.Result, error) {
	fmt.Fprintf(out, "| Preset | Changes | Over %d seeds |\n| --- | --- | --- |\n", seeds)
	for _, study := range studies {
		var values []float64
		for seed := range uint64(seeds) {
			m, err := load(study.preset, seed+1, nil, strings.Fields(study.settings)...)
			if err != nil {
				return nil, err
			}
			m.Advance(sim.End, sim.Never)
			for _, metric := range m.Metrics() {
				if metric.Name == study.metric && !math.IsNaN(metric.Value) {
					values = append(values, metric.Value)
				}
			}
		}
		fmt.Fprintf(out, "| `%s` | %s | %s |\n", study.preset, study.settings, summarise(study.metric, values))
	}
	return nil, nil
}

func summarise(metric string, values []float64) string {
	switch {
	case metric != "epochs_to_solve":
		counts := map[float64]int{}
		for _, v := range values {
			counts[v]++
		}
		var parts []string
		for _, v := range slices.Compact(slices.Sorted(slices.Values(values))) {
			parts = append(parts, fmt.Sprintf("%g in %d", v, counts[v]))
		}
		return metric + ": " + strings.Join(parts, ", ")
	case len(values) == 0:
		return "none solved"
	}
	return fmt.Sprintf("%d solved, in %g epochs (%g to %g)", len(values), measure.Median(values), slices.Min(values), slices.Max(values))
}
