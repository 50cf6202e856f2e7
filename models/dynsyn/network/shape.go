package network

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// Bias is the kind of parameter that comes after a synapse's α, b and γ.
const Bias = paper.Params

// Layer says where a fully connected layer's values lie. Its parameters are each synapse's α, b and γ, unit by unit,
// and then each unit's bias.
type Layer struct {
	Inputs, Units int
	Linear        bool

	firstParam, firstSynapse int
	firstUnit                int // among the network's inputs and then all its units
	inputBand, unitBand      int // the first of each
}

// Param returns the index of a synapse's parameter k.
func (l Layer) Param(unit, input, k int) int {
	return l.firstParam + (unit*l.Inputs+input)*paper.Params + k
}

// Bias returns the index of a unit's bias.
func (l Layer) Bias(unit int) int { return l.Param(l.Units, 0, unit) }

func (l Layer) synapse(unit, input int) int { return l.firstSynapse + unit*l.Inputs + input }

// Shape is a network of inputs, hidden layers of tanh units, and linear outputs.
type Shape struct {
	Layers           []Layer
	Params, Synapses int
	bands            int
}

// NewShape takes the number of units in each hidden layer.
func NewShape(inputs int, hidden []int, outputs int) *Shape {
	s := &Shape{bands: bandsFor(inputs)}
	values := inputs
	for i := range len(hidden) + 1 {
		l := Layer{
			Inputs: inputs, Units: outputs, Linear: i == len(hidden),
			firstParam: s.Params, firstSynapse: s.Synapses, firstUnit: values, inputBand: s.bands - bandsFor(inputs), unitBand: s.bands,
		}
		if !l.Linear {
			l.Units = hidden[i]
		}
		s.Layers = append(s.Layers, l)
		s.Params = l.Bias(l.Units)
		s.Synapses += l.Inputs * l.Units
		s.bands += bandsFor(l.Units)
		values += l.Units
		inputs = l.Units
	}
	return s
}

func (s *Shape) last() Layer { return s.Layers[len(s.Layers)-1] }

// EachSynapse visits the index of every synapse's first parameter, in order.
func (s *Shape) EachSynapse(visit func(l Layer, at int)) {
	for _, l := range s.Layers {
		for k := range l.Inputs * l.Units {
			visit(l, l.Param(0, k, 0))
		}
	}
}

// Locate returns the layer of parameter i, which of α, b, γ and the bias it is, and its index there.
func (s *Shape) Locate(i int) (layer, kind int, index []int) {
	for i >= s.Layers[layer].Bias(s.Layers[layer].Units) {
		layer++
	}
	l := s.Layers[layer]
	if i >= l.Bias(0) {
		return layer, Bias, []int{i - l.Bias(0)}
	}
	k := (i - l.firstParam) / paper.Params
	return layer, (i - l.firstParam) % paper.Params, []int{k / l.Inputs, k % l.Inputs}
}

// RandomStart draws each β from 1 to 10 times the slowest.
func (s *Shape) RandomStart(random *splitmix.Source, slowest float64) []float64 {
	p := make([]float64, s.Params)
	s.EachSynapse(func(l Layer, at int) {
		reach := 1 / math.Sqrt(float64(l.Inputs))
		p[at+paper.B] = random.Uniform(0, math.Ln10) + portable.Log(slowest)
		p[at+paper.Alpha] = portable.Exp(p[at+paper.B]) * random.Uniform(-reach, reach)
		p[at+paper.Gamma] = random.Uniform(-reach, reach)
	})
	for _, l := range s.Layers {
		for unit := range l.Units {
			p[l.Bias(unit)] = random.Uniform(-0.5, 0.5)
		}
	}
	return p
}

// SampleBytes returns the memory for each sample that some copies of a network take to train, while one shows every trace.
func (s *Shape) SampleBytes(copies int) float64 {
	return 8 * float64(copies*lanes*(2*s.bands+lanes)+s.Synapses)
}

// TestBytes returns the memory for each sample of a record that some copies of a network only run over, and for the record itself.
func (s *Shape) TestBytes(copies int) float64 {
	inputs, targets := s.Layers[0].Inputs, s.last().Units
	return 8 * float64(copies*lanes*(s.bands+bandsFor(targets))+inputs+targets)
}
