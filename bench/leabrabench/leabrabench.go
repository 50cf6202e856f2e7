// Package leabrabench compares modern Leabra with emer/leabra, and repeats the presets' results over many seeds.
package leabrabench

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

// chain is a network of square layers, in -> hidden <-> ... <-> out, and how long it trains.
type chain struct {
	name             string
	sides            []int
	on               int // active units in a pattern
	leak             float32
	epochs, patterns int
	target           float64 // for the whole command
}

// The five-layer chains are those of emer/leabra's own benchmark.
var chains = []chain{
	{"associator", []int{5, 7, 7, 5}, 6, 0.1, 30, 25, 0},
	{"5 x 100 units", []int{10, 10, 10, 10, 10}, 100 / 6, 0.2, 3, 100, 0},
	{"5 x 625 units", []int{25, 25, 25, 25, 25}, 625 / 6, 0.2, 2, 20, 20},
}

func (c chain) title() string {
	return fmt.Sprintf("Leabra, %s: %d training trials", c.name, c.epochs*c.patterns)
}

func (c chain) layerName(i int) string {
	switch i {
	case 0:
		return "Input"
	case len(c.sides) - 1:
		return "Output"
	}
	return fmt.Sprint("Hidden", i)
}

type pair struct{ input, target []float32 }

func (c chain) pairs() (pairs []pair) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() []float32 {
		pattern := make([]float32, c.sides[0]*c.sides[0])
		for _, j := range random.Perm(len(pattern))[:c.on] {
			pattern[j] = 1
		}
		return pattern
	}
	for range c.patterns {
		pairs = append(pairs, pair{draw(), draw()})
	}
	return pairs
}

// table returns the pairs as a file.
func (c chain) table() []byte {
	var headings []string
	for _, layer := range []string{"Input", "Output"} {
		for j := range c.sides[0] * c.sides[0] {
			headings = append(headings, fmt.Sprint(layer, j))
		}
	}
	table := fmt.Appendln(nil, strings.Join(headings, "\t"))
	for _, p := range c.pairs() {
		table = fmt.Appendln(table, strings.NewReplacer("[", "", "]", "", " ", "\t").Replace(fmt.Sprint(p.input, p.target)))
	}
	return table
}

// settings turn the preset associator-modern into the chain.
func (c chain) settings() []string {
	settings := []string{"stop_after=0", fmt.Sprint("epochs=", c.epochs), fmt.Sprint("gbar_l=", c.leak)}
	var names []string
	for i, side := range c.sides {
		names = append(names, c.layerName(i))
		settings = append(settings, fmt.Sprintf("%s.shape=%dx%d", names[i], side, side))
	}
	return append(settings, "layers="+strings.Join(names, ","), "projections=Input -> "+strings.Join(names[1:], " <-> "))
}

// ours builds the chain in Synaptick, with the same patterns as the peer gets.
func (c chain) ours() (sim.Model, error) {
	return load("associator-modern", 1, []sim.File{{Name: "pairs.tsv", Bytes: c.table()}}, c.settings()...)
}

// quietPeer keeps emer/leabra's report of its threads out of the table of results.
func quietPeer(c chain) (*peer, error) {
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	os.Stdout = nil
	return newPeer(c)
}

// race times the training alone, beside version 1 of emer/leabra.
func (c chain) race() (measure.Result, error) {
	ours := func() (float64, error) {
		m, err := c.ours()
		if err != nil {
			return 0, err
		}
		return measure.TimedCPU(func() error {
			m.Advance(sim.End, sim.Never)
			if m.Position().Tick != int64(100*c.epochs*c.patterns) {
				return fmt.Errorf("ours ran %v cycles", m.Position())
			}
			return nil
		})()
	}
	theirs := func() (float64, error) {
		p, err := quietPeer(c)
		if err != nil {
			return 0, err
		}
		pairs := c.pairs()
		return measure.TimedCPU(func() error {
			for range c.epochs {
				for _, row := range rand.Perm(len(pairs)) {
					p.trial(pairs[row], true)
				}
			}
			return nil
		})()
	}
	result, err := measure.Compare(c.title(), "emer/leabra v1.1.50", 0, 3, ours, theirs)
	return steppingAlone(result), err
}

const tolerance = 1e-3

// disagreement trains the chain in Synaptick, loads the exported weights into emer/leabra, and returns
// the largest difference between their minus-phase activations, over every unit and pattern.
func (c chain) disagreement() (float64, error) {
	m, err := c.ours()
	if err != nil {
		return 0, err
	}
	m.Advance(sim.End, sim.Never)
	weights, err := exportWeights(m)
	if err != nil {
		return 0, err
	}
	p, err := quietPeer(c)
	if err != nil {
		return 0, err
	}
	if err := p.ReadWtsJSON(weights); err != nil {
		return 0, err
	}
	largest, signals := 0.0, m.Signals()
	for row, pair := range c.pairs() {
		p.trial(pair, false)
		for _, l := range p.layers {
			ours, err := sim.FindSignal(signals, sim.Element(l.Name()+".test", row))
			if err != nil {
				return 0, err
			}
			for j, neuron := range l.Neurons {
				largest = max(largest, math.Abs(ours.At(j)-float64(neuron.ActM)))
			}
		}
	}
	return largest, nil
}

// Run checks that both simulators compute the same thing, then times them on one thread each.
func Run(out io.Writer) (results []measure.Result, err error) {
	gap, err := chains[0].disagreement()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(out, "leabra: with our exported weights, emer/leabra's activations differ from ours by at most %.2g\n", gap)
	if !(gap <= tolerance) {
		return nil, fmt.Errorf("the activations differ by more than %g", tolerance)
	}
	if results, err = raceCommands(); err != nil {
		return results, err
	}
	for _, c := range chains {
		result, err := c.race()
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	result, err := raceSend(out)
	return append(results, result), err
}
