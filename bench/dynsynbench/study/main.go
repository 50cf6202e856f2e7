// Study runs the dynamic synapse's presets over many seeds, and prints the tables of docs/optimisers.md and docs/dynsyn-networks.md.
//
//	go run -C bench ./dynsynbench/study
package main

import (
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// over returns each metric of a preset's finished runs, for the seeds from 1.
func over(seeds uint64, preset, optimizer string) map[string][]float64 {
	all := map[string][]float64{}
	for seed := uint64(1); seed <= seeds; seed++ {
		request := sim.Request{Name: "dynsyn/" + preset, Seed: &seed, Settings: []sim.Setting{{Name: "optimizer", Value: optimizer}}}
		setup, err := presets.Catalog{}.Load(request, nil)
		if err != nil {
			log.Fatal(err)
		}
		m, err := setup.Family.New(setup)
		if err != nil {
			log.Fatal(err)
		}
		m.Advance(sim.End, sim.Never)
		for _, metric := range m.Metrics() {
			all[metric.Name] = append(all[metric.Name], metric.Value)
		}
	}
	return all
}

func spread(values []float64) string {
	return fmt.Sprintf("%.3g (%.3g to %.3g)", measure.Median(values), slices.Min(values), slices.Max(values))
}

func main() {
	fmt.Println("| Optimiser | Iterations | Passes | Final SSE | Within 1% | SSE with noise |\n| --- | --- | --- | --- | --- | --- |")
	for _, optimizer := range []string{"sd", "momentum", "cg", "lm", "rp", "rp-momentum", "irprop"} {
		runs, recovered := over(50, "identify", optimizer), 0
		for i := range runs["alpha"] {
			if max(math.Abs(runs["alpha"][i]/2-1), math.Abs(runs["beta"][i]-1), math.Abs(runs["gamma"][i]/0.5-1)) < 0.01 {
				recovered++
			}
		}
		fmt.Printf("| `%s` | %s | %.0f | %.0e | %d | %.3g |\n", optimizer, spread(runs["iterations"]), measure.Median(runs["passes"]),
			measure.Median(runs["sse"]), recovered, measure.Median(over(50, "noisy", optimizer)["sse"]))
	}
	fmt.Println("\n| Preset | Optimiser | Test MSE | Static control |\n| --- | --- | --- | --- |")
	for _, run := range [][2]string{
		{"quadratic", "irprop"}, {"quadratic", "rp"}, {"quadratic", "momentum"}, {"quadratic", "sd"}, {"back-tsoi", "irprop"},
	} {
		runs := over(11, run[0], run[1])
		fmt.Printf("| `%s` | `%s` | %s | %s |\n", run[0], run[1], spread(runs["test_mse"]), spread(runs["static_test_mse"]))
	}
}
