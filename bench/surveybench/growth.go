package surveybench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
)

// mostGrowth is how many times the time and the memory may grow when the input grows tenfold.
const mostGrowth = 12

// growth is a run whose size is either in its arguments, as %d, or in its data.
type growth struct {
	name, args   string
	small, large int
	data         func(size int) []byte
}

var growths = []growth{
	{"SAMACT, rows", "samact/classify --set epochs=2", 20_000, 200_000, classTable},
	{"SAMACT, synapses", "samact/digits --set epochs=3 --set eta=10 --set hidden=%d", 128, 1280, nil},
	{"SAMACT, ticks", "samact/digits --set period=0 --set epochs=%d", 30, 300, nil},
	{"Dynamic synapse, rows", "dynsyn/fit", 200_000, 2_000_000, synapseTable},
	{"Dynamic synapse, synapses", "dynsyn/quadratic --set theta=0 --set iterations=100 --set hidden=%d,%[1]d", 6, 21, nil},
	{"Dynamic synapse, ticks", "dynsyn/quadratic --set theta=0 --set iterations=%d", 300, 3000, nil},
	{"Leabra, rows", "leabra/associator --set epochs=1", 1000, 10_000, patternTable},
	{"Leabra, synapses", "leabra/associator-modern --set epochs=4 --set Hidden1.shape=%d --set Hidden2.shape=%[1]d", 400, 1320, nil},
	{"Leabra, ticks", "leabra/associator --set stop_after=0 --set epochs=%d", 50, 500, nil},
	{"Wavelet network, pixels", "snnfwt/haar --set size=0 --set ms=200", 256 * 256, 10 * 256 * 256, ripples},
	{"Wavelet network, ticks", "snnfwt/haar --set ms=%d", 2000, 20_000, nil},
}

// Growth times whole runs of the program, start-up and reading included, at a size and at ten times that size.
func Growth(out io.Writer) (results []measure.Result, err error) {
	folder, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for _, g := range growths {
		var peaks [2]float64
		var trials [2]measure.Trial
		for side, size := range []int{g.large, g.small} {
			args := strings.Fields(g.args)
			if g.data == nil {
				args = strings.Fields(fmt.Sprintf(g.args, size))
			} else {
				path := filepath.Join(folder, fmt.Sprint("data", side))
				if err := os.WriteFile(path, g.data(size), 0o666); err != nil {
					return results, err
				}
				args = append(args, "--data", path)
			}
			trials[side] = func() (seconds float64, err error) {
				seconds, peaks[side], err = run(program, args...)
				return seconds * float64(1+9*side), err
			}
		}
		result, err := measure.Compare(g.name+", tenfold", "ten small runs", 10.0/mostGrowth, 3, trials[0], trials[1])
		if err != nil {
			return results, err
		}
		fmt.Fprintf(out, "%-26s tenfold: time %4.1fx, memory %4.1fx (%.0f MiB)\n", g.name, 10/result.Ratio(), peaks[0]/peaks[1], peaks[0])
		results = append(results, result)
	}
	_, peak, err := run(program, "samact/fashion", "--data", measure.FashionFolder)
	if err == nil {
		fmt.Fprintf(out, "samact/fashion trains in %.0f MiB\n", peak)
	}
	return results, err
}

func run(program string, args ...string) (seconds, peakMiB float64, err error) {
	start := time.Now()
	_, peakMiB, err = measure.Peak("", program, append([]string{"run", "--json"}, args...)...)
	return time.Since(start).Seconds(), peakMiB, err
}
