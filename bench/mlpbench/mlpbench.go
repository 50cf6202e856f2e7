// Package mlpbench races SAMACT's presets against scikit-learn's MLP to equal test accuracy, each a whole process on one thread.
package mlpbench

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

//go:embed mlp.py
var script string

// race is a preset, and the quickest of the few MLPs that we tried on its data. All use ReLU, Adam and float32.
type race struct {
	preset, data string
	bundled      bool // the preset brings this data itself
	seeds        int
	hidden       int
	rate         float64
	batch        int
}

var races = []race{
	{"samact/digits", "../presets/data/digits.csv", true, 3, 32, 0.02, 64},
	{"samact/fashion", measure.FashionFolder, false, 3, 64, 0.003, 200},
	{"samact/fashion-large", measure.FashionFolder, false, 1, 64, 0.003, 200},
}

// Run also prints to out where a larger MLP ends when it is left to go on.
func Run(out io.Writer) (results []measure.Result, err error) {
	program, err := measure.Current()
	if err != nil {
		return nil, err
	}
	for _, r := range races {
		result, err := r.run(program)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	const epochs = 15
	longer := race{data: measure.FashionFolder, hidden: 128, rate: 0.001, batch: 200}
	cost, err := longer.peer(1, 1, epochs)
	if err == nil {
		fmt.Fprintf(out, "After %d epochs of Fashion-MNIST and %s, an MLP with %d hidden units scores %.1f%%\n",
			epochs, measure.Duration(cost.CPU), longer.hidden, 100*accuracy(cost))
	}
	return results, err
}

func accuracy(c measure.Cost) float64 { return c.Metrics["test_accuracy"] }

// run trains the preset to its end, and then the MLP until its first epoch that reaches the preset's mean score.
func (r race) run(program string) (measure.Result, error) {
	const mostEpochs = 300
	var ours, theirs []measure.Cost
	goal := 0.0
	for seed := 1; seed <= r.seeds; seed++ {
		args := []string{r.preset, "--seed", fmt.Sprint(seed)}
		if !r.bundled {
			args = append(args, "--data", r.data)
		}
		cost, err := measure.Run(program, args...).Cost()
		if err != nil {
			return measure.Result{}, err
		}
		ours = append(ours, cost)
		goal += accuracy(cost) / float64(r.seeds)
	}
	for seed := 1; seed <= r.seeds; seed++ {
		cost, err := r.peer(seed, goal, mostEpochs)
		if err != nil {
			return measure.Result{}, err
		}
		if accuracy(cost) < goal {
			return measure.Result{}, fmt.Errorf("the MLP did not reach the %.1f%% of %s", 100*goal, r.preset)
		}
		theirs = append(theirs, cost)
	}
	result := measure.Medians(ours, theirs)
	result.Name = fmt.Sprintf("`%s` to %.1f%%", r.preset, 100*goal)
	result.Peer = fmt.Sprintf("scikit-learn's MLP, %d hidden", r.hidden)
	return result, nil
}

func (r race) peer(seed int, goal float64, epochs int) (measure.Cost, error) {
	numbers := strings.Fields(fmt.Sprint(r.hidden, r.rate, r.batch, seed, goal, epochs))
	python := measure.Command{Program: "/usr/bin/python3", Args: append([]string{"-", r.data}, numbers...), Input: []byte(script)}
	cost, err := python.With("OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1").Cost()
	if err != nil {
		return cost, fmt.Errorf("the MLP needs Debian's python3-sklearn and libopenblas0: %w", err)
	}
	return cost, nil
}
