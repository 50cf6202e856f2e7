// Package network runs a layered network of the paper's synapses over a record, and gives the derivatives of its error.
package network

//go:generate go run -C ../../../.ci/tools ./kernels dynsyn/network

import (
	"slices"
	"sync"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// Record is what a network runs over. All its series have one length, and none may change.
type Record struct {
	Inputs, Targets [][]float64 // a target is NaN where there is none
	Period          float64     // T
	Scored          int         // the targets that are numbers
}

// Network is the problem of fitting a network to a record, with the loss SSE/2N. It keeps scratch space, so each run has its own.
type Network struct {
	*Shape
	record                  Record
	inputBands, targetBands func() []band
	static                  bool

	// These hold the latest pass.
	p         []float64
	beta, rho []float64   // of each synapse
	h         []band      // the inputs, and every unit's output
	traces    [][]float64 // the s of each synapse that someone has looked at, and else empty
	recalled  bool        // Recall has been called since the pass

	back     []band // ∂L/∂h, and then ∂L/∂z
	scratch  []quad
	jacobian *jacobian
}

// New returns a network. In a static one every α must be 0, which leaves an ordinary perceptron.
func New(s *Shape, r Record, static bool) *Network {
	return &Network{
		Shape: s, record: r, static: static,
		inputBands:  sync.OnceValue(func() []band { return banded(r.Inputs) }),
		targetBands: sync.OnceValue(func() []band { return banded(r.Targets) }),
	}
}

// Fork returns the same problem without the scratch space.
func (net *Network) Fork() *Network {
	return &Network{Shape: net.Shape, record: net.record, inputBands: net.inputBands, targetBands: net.targetBands, static: net.static}
}

func (net *Network) samples() int { return len(net.record.Inputs[0]) }

// Forward runs the network over its record.
func (net *Network) Forward(p []float64) {
	if net.h == nil {
		net.h = slices.Concat(net.inputBands(), newBands(net.bands-net.Layers[0].unitBand, net.samples()))
		net.beta = make([]float64, net.Synapses)
		net.rho = make([]float64, net.Synapses)
	}
	net.take(p)
	for _, l := range net.Layers {
		for units := range spans(l.unitBand, l.Units) {
			z := net.h[units.band]
			for inputs := range spans(l.inputBand, l.Inputs) {
				t := net.tile(l, units, inputs, false)
				t.first = inputs.first == 0
				copy(t.start[:units.count], p[l.Bias(units.first):])
				transmit(&t, net.h[inputs.band], z)
			}
			if !l.Linear {
				tanh(z)
			}
		}
	}
}

// Recall makes sure that the latest pass was at p, where an optimiser's last trial may not have been.
// It is quick to call again, since it takes p to change only together with a pass.
func (net *Network) Recall(p []float64) {
	if !net.recalled && !slices.Equal(net.p, p) {
		net.Forward(p)
	}
	net.recalled = true
}

func (net *Network) take(p []float64) {
	net.recalled = false
	net.p = append(net.p[:0], p...)
	for i := range net.traces {
		net.traces[i] = net.traces[i][:0]
	}
	if net.static {
		return // nothing that is computed depends on a decay
	}
	i := 0
	net.EachSynapse(func(_ Layer, at int) {
		net.beta[i] = portable.Exp(p[at+paper.B])
		net.rho[i] = paper.Decay(net.beta[i], net.record.Period)
		i++
	})
}

// tile gathers the synapses from a band of inputs to a band of units.
func (net *Network) tile(l Layer, units, inputs span, inputsInLanes bool) tile {
	t := tile{dt: net.record.Period, static: net.static, inputsInLanes: inputsInLanes}
	t.columns, t.lanes = t.place(units.count, inputs.count)
	for u := range units.count {
		for i := range inputs.count {
			column, lane := t.place(u, i)
			p := net.p[l.Param(units.first+u, inputs.first+i, 0):]
			t.alpha[column][lane] = p[paper.Alpha]
			t.gamma[column][lane] = p[paper.Gamma]
			t.rho[column][lane] = net.rho[l.synapse(units.first+u, inputs.first+i)]
		}
	}
	return t
}

// Unit returns a unit's output at sample n of the latest pass.
func (net *Network) Unit(l Layer, unit, n int) float64 {
	return net.h[l.unitBand+unit/lanes][n][unit%lanes]
}

// Output returns output k at sample n of the latest pass.
func (net *Network) Output(k, n int) float64 {
	return net.h[net.bands-bandsFor(len(net.record.Targets))+k/lanes][n][k%lanes]
}

// Trace returns a synapse's s at each sample of the latest pass. A pass keeps none, so it is worked out when first asked for.
func (net *Network) Trace(l Layer, unit, input int) []float64 {
	if net.traces == nil {
		net.traces = make([][]float64, net.Synapses)
	}
	i := l.synapse(unit, input)
	if len(net.traces[i]) == 0 {
		net.retrace(l, unit, input/lanes*lanes)
	}
	return net.traces[i]
}

// retrace works out a unit's traces for the band of inputs that starts at first. Four take as long as one, whose every
// sample waits for the last.
func (net *Network) retrace(l Layer, unit, first int) {
	dt, x := net.record.Period, net.h[l.inputBand+first/lanes]
	var rho quad
	var traces [lanes][]float64
	for lane := range traces {
		input := first + lane
		if input >= l.Inputs { // a spare lane writes to the first, which then overwrites it
			traces[lane] = traces[0]
			continue
		}
		trace := &net.traces[l.synapse(unit, input)]
		*trace = slices.Grow(*trace, len(x))[:len(x)]
		traces[lane] = *trace
		rho[lane] = paper.Decay(portable.Exp(net.p[l.Param(unit, input, paper.B)]), dt)
	}
	var s0, s1, s2, s3 float64
	for n := range x {
		s3 = paper.Charge(s3, rho[3], dt*x[n][3])
		s2 = paper.Charge(s2, rho[2], dt*x[n][2])
		s1 = paper.Charge(s1, rho[1], dt*x[n][1])
		s0 = paper.Charge(s0, rho[0], dt*x[n][0])
		traces[3][n] = s3
		traces[2][n] = s2
		traces[1][n] = s1
		traces[0][n] = s0
	}
}

// SquaredErrors returns each target's Σe² in the latest pass.
func (net *Network) SquaredErrors() []float64 {
	var all []float64
	for outputs := range spans(net.last().unitBand, net.last().Units) {
		sums := net.score(outputs, nil)
		all = append(all, sums[:outputs.count]...)
	}
	return all
}

// score returns Σe² for a band of outputs, and writes ∂L/∂y to errors unless that is nil.
func (net *Network) score(outputs span, errors band) (sums quad) {
	compare(net.h[outputs.band], net.targetBands()[outputs.first/lanes], errors, float64(net.record.Scored), &sums)
	return sums
}

// Evaluate implements optim.Problem.
func (net *Network) Evaluate(p, grad []float64) float64 {
	net.Forward(p)
	if grad != nil && net.back == nil {
		inputs := net.Layers[0].unitBand
		net.back = slices.Concat(make([]band, inputs), newBands(net.bands-inputs, net.samples()))
	}
	var sse float64
	for outputs := range spans(net.last().unitBand, net.last().Units) {
		var errors band
		if grad != nil {
			errors = net.back[outputs.band]
		}
		for _, own := range net.score(outputs, errors) {
			sse += own
		}
	}
	if grad != nil {
		net.backward(grad)
	}
	return sse / float64(net.record.Scored) / 2
}
