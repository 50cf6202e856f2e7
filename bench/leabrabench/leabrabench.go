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
	target           float64
}

// The five-layer chains are those of emer/leabra's own benchmark.
var chains = []chain{
	{"associator", []int{5, 7, 7, 5}, 6, 0.1, 30, 25, 5},
	{"5 x 25 units", []int{5, 5, 5, 5, 5}, 25 / 6, 0.2, 10, 100, 0},
	{"5 x 100 units", []int{10, 10, 10, 10, 10}, 100 / 6, 0.2, 3, 100, 8},
	{"5 x 625 units", []int{25, 25, 25, 25, 25}, 625 / 6, 0.2, 2, 20, 15},
	{"5 x 1024 units", []int{32, 32, 32, 32, 32}, 1024 / 6, 0.2, 2, 10, 15},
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

// ours builds the chain in Synaptick, with the same patterns as the peer gets.
func (c chain) ours() (sim.Model, error) {
	var table strings.Builder
	for _, layer := range []string{"Input", "Output"} {
		for j := range c.sides[0] * c.sides[0] {
			fmt.Fprint(&table, layer, j, "\t")
		}
	}
	for _, p := range c.pairs() {
		table.WriteString("\n" + strings.NewReplacer("[", "", "]", "", " ", "\t").Replace(fmt.Sprint(p.input, p.target)))
	}
	settings := []string{"stop_after=0", fmt.Sprint("epochs=", c.epochs), fmt.Sprint("gbar_l=", c.leak)}
	var names []string
	for i, side := range c.sides {
		names = append(names, c.layerName(i))
		settings = append(settings, fmt.Sprintf("%s.shape=%dx%d", names[i], side, side))
	}
	settings = append(settings, "layers="+strings.Join(names, ","), "projections=Input -> "+strings.Join(names[1:], " <-> "))
	return load("associator-modern", 1, []sim.File{{Name: "pairs.tsv", Bytes: []byte(table.String())}}, settings...)
}

// quietPeer keeps emer/leabra's report of its threads out of the table of results.
func quietPeer(c chain) (*peer, error) {
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	os.Stdout = nil
	return newPeer(c)
}

func (c chain) race() (measure.Result, error) {
	ours := func() (float64, error) {
		m, err := c.ours()
		if err != nil {
			return 0, err
		}
		return measure.Timed(func() error {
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
		return measure.Timed(func() error {
			for range c.epochs {
				for _, row := range rand.Perm(len(pairs)) {
					p.trial(pairs[row], true)
				}
			}
			return nil
		})()
	}
	return measure.Compare(fmt.Sprintf("Leabra, %s: %d training trials", c.name, c.epochs*c.patterns), "emer/leabra v1.1.50", c.target, 3, ours, theirs)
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

// Run checks that both simulators compute the same thing, then times their training on one thread each.
func Run(out io.Writer) (results []measure.Result, err error) {
	gap, err := chains[0].disagreement()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(out, "leabra: with our exported weights, emer/leabra's activations differ from ours by at most %.2g\n", gap)
	if !(gap <= tolerance) {
		return nil, fmt.Errorf("the activations differ by more than %g", tolerance)
	}
	for _, c := range chains {
		result, err := c.race()
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}
