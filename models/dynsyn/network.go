package dynsyn

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/optim"
)

// layer says where a fully connected layer's values lie. Its parameters are each synapse's α, b and γ, unit by unit,
// and then each unit's bias. The values are the network's inputs, and then every unit's output.
type layer struct {
	inputs, units            int
	firstParam, firstSynapse int
	firstInput, firstUnit    int
	linear                   bool
}

func (l layer) synapses() int { return l.inputs * l.units }
func (l layer) param(unit, input, k int) int {
	return l.firstParam + (unit*l.inputs+input)*perSynapse + k
}
func (l layer) bias(unit int) int { return l.firstParam + l.synapses()*perSynapse + unit }

// shape is a network of inputs, hidden layers of tanh units, and linear outputs.
type shape struct {
	layers                   []layer
	params, synapses, values int
}

func newShape(inputs int, hidden []int, outputs int) *shape {
	s := &shape{values: inputs}
	for i := range len(hidden) + 1 {
		l := layer{inputs, outputs, s.params, s.synapses, s.values - inputs, s.values, i == len(hidden)}
		if !l.linear {
			l.units = hidden[i]
		}
		s.layers = append(s.layers, l)
		s.params = l.bias(l.units)
		s.synapses = s.synapses + l.synapses()
		s.values = s.values + l.units
		inputs = l.units
	}
	return s
}

// firstOutput returns where the outputs lie among the values.
func (s *shape) firstOutput() int { return s.layers[len(s.layers)-1].firstUnit }

// eachSynapse visits the index of every synapse's first parameter.
func (s *shape) eachSynapse(visit func(l layer, at int)) {
	for _, l := range s.layers {
		for k := range l.synapses() {
			visit(l, l.firstParam+k*perSynapse)
		}
	}
}

// locate returns the layer of parameter i, which of α, b and γ it is (or perSynapse for a bias), and its index there.
func (s *shape) locate(i int) (layer, kind int, index []int) {
	for i >= s.layers[layer].bias(s.layers[layer].units) {
		layer++
	}
	l := s.layers[layer]
	if i >= l.bias(0) {
		return layer, perSynapse, []int{i - l.bias(0)}
	}
	k := (i - l.firstParam) / perSynapse
	return layer, (i - l.firstParam) % perSynapse, []int{k / l.inputs, k % l.inputs}
}

func layerName(layer int) string { return fmt.Sprint("l", layer+1) }

// randomStart draws each β from 1 to 10 times the slowest.
func (s *shape) randomStart(random *splitmix.Source, slowest float64) []float64 {
	p := make([]float64, s.params)
	s.eachSynapse(func(l layer, at int) {
		reach := 1 / math.Sqrt(float64(l.inputs))
		p[at+atB] = random.Uniform(0, math.Ln10) + math.Log(slowest)
		p[at+atAlpha] = math.Exp(p[at+atB]) * random.Uniform(-reach, reach)
		p[at+atGamma] = random.Uniform(-reach, reach)
	})
	for _, l := range s.layers {
		for unit := range l.units {
			p[l.bias(unit)] = random.Uniform(-0.5, 0.5)
		}
	}
	return p
}

// network is the problem of fitting a network to a record. It keeps scratch space, so each run has its own.
type network struct {
	*shape
	*record
	box
	static bool // every α stays 0, which leaves an ordinary perceptron

	// Each of these holds one series over the record after another.
	s    []float64 // every synapse's s
	h    []float64 // the inputs, and every unit's output
	back []float64 // ∂L/∂h

	// For Levenberg-Marquardt alone.
	change   []float64 // ∂h/∂p, for one parameter at a time
	jacobian []float64 // ∂y/∂p, for each parameter and output
}

var _ interface {
	optim.LeastSquares
	optim.Bounded
} = (*network)(nil)

func newNetwork(s *shape, r *record, static bool) *network {
	net := &network{shape: s, record: r, box: openBox(s.params), static: static}
	s.eachSynapse(func(_ layer, at int) {
		net.limitDecay(at+atB, slowestDecay, r.dt)
		if static {
			net.lower[at+atAlpha], net.upper[at+atAlpha] = 0, 0
		}
	})
	return net
}

// fork returns the same problem without the scratch space.
func (net *network) fork() *network {
	return &network{shape: net.shape, record: net.record, box: net.box, static: net.static}
}

func (net *network) Evaluate(p, grad []float64) float64 {
	net.forward(p)
	if grad != nil {
		net.backward(p, grad)
	}
	var sse float64
	for k, target := range net.targets {
		own, _ := squaredErrors(func(n int) float64 { return net.output(k, n) }, target)
		sse += own
	}
	return sse / float64(net.scored) / 2
}

func (net *network) series(all []float64, i int) []float64 { return all[i*len(net.x):][:len(net.x)] }

func (net *network) output(k, n int) float64 { return net.h[(net.firstOutput()+k)*len(net.x)+n] }

func (net *network) forward(p []float64) {
	if net.h == nil {
		net.s = make([]float64, net.synapses*len(net.x))
		net.h = make([]float64, net.values*len(net.x))
		for k, x := range net.inputs {
			copy(net.series(net.h, k), x)
		}
	}
	for _, l := range net.layers {
		for unit := range l.units {
			z := net.series(net.h, l.firstUnit+unit)
			for n, bias := 0, p[l.bias(unit)]; n < len(z); n++ {
				z[n] = bias
			}
			for input := range l.inputs {
				net.link(l, unit, input, p).transmit(z)
			}
			for n := 0; n < len(z) && !l.linear; n++ {
				z[n] = math.Tanh(z[n])
			}
		}
	}
}

// backward is backpropagation through time, on what forward has stored.
func (net *network) backward(p, grad []float64) {
	if net.back == nil {
		net.back = make([]float64, len(net.h))
	}
	clear(net.back)
	for k, target := range net.targets {
		errors := net.series(net.back, net.firstOutput()+k)
		for n, d := range target {
			if !math.IsNaN(d) {
				errors[n] = (net.output(k, n) - d) / float64(net.scored)
			}
		}
	}
	for _, l := range slices.Backward(net.layers) {
		for unit := range l.units {
			delta := net.series(net.back, l.firstUnit+unit)
			net.squash(l, unit, net.back)
			grad[l.bias(unit)] = floats.Sum(delta)
			for input := range l.inputs {
				g := grad[l.param(unit, input, 0):]
				g[atAlpha], g[atB], g[atGamma] = net.link(l, unit, input, p).blame(delta, net.series(net.back, l.firstInput+input))
				if net.static {
					g[atAlpha] = 0
				}
			}
		}
	}
}

// squash multiplies a unit's series among all by the slope of its tanh.
func (net *network) squash(l layer, unit int, all []float64) {
	series := net.series(all, l.firstUnit+unit)
	h := net.series(net.h, l.firstUnit+unit)
	for n := 0; n < len(series) && !l.linear; n++ {
		series[n] *= 1 - h[n]*h[n]
	}
}

// link is one synapse of a network during a pass.
type link struct {
	alpha, beta, gamma, dt float64
	x, s                   []float64
}

func (net *network) link(l layer, unit, input int, p []float64) link {
	p = p[l.param(unit, input, 0):]
	x := net.series(net.h, l.firstInput+input)
	s := net.series(net.s, l.firstSynapse+unit*l.inputs+input)
	return link{p[atAlpha], math.Exp(p[atB]), p[atGamma], net.dt, x, s}
}

// transmit stores s, and adds the synapse's output to z.
func (k link) transmit(z []float64) {
	alpha := k.alpha
	gamma := k.gamma
	dt := k.dt
	rho := decay(k.beta, k.dt)
	stored, s := k.s[:len(z)], 0.0
	for n, x := range k.x[:len(z)] {
		s = charge(s, rho, dt*x)
		stored[n] = s
		z[n] += float64(weight(alpha, gamma, s) * x)
	}
}

// blame takes δ = ∂L/∂z, adds the synapse's share of ∂L/∂x to back, and returns its gradient.
// λ is ∂L/∂s, which carries the later samples' errors back in time.
func (k link) blame(delta, back []float64) (gAlpha, gB, gGamma float64) {
	alpha := k.alpha
	gamma := k.gamma
	dt := k.dt
	rho := decay(k.beta, k.dt)
	x := k.x[:len(delta)]
	s := k.s[:len(delta)]
	back = back[:len(delta)]
	var lambda float64
	for n := len(delta) - 1; n >= 0; n-- {
		pull, carried := delta[n]*x[n], rho*lambda
		lambda = carried + alpha*pull
		gAlpha = gAlpha + pull*s[n]
		gB = gB + carried*s[n]
		gGamma = gGamma + pull
		back[n] += delta[n]*weight(alpha, gamma, s[n]) + dt*lambda
	}
	return gAlpha, -k.beta * dt * gB, gGamma
}

// vary writes the slope of the synapse's output by one of its own parameters.
func (k link) vary(parameter int, slope []float64) {
	rho := decay(k.beta, k.dt)
	var q, previous float64
	for n, x := range k.x {
		switch parameter {
		case atAlpha:
			slope[n] = k.s[n] * x
		case atB:
			q, previous = sensitivity(q, previous, rho, k.beta*k.dt), k.s[n]
			slope[n] = k.alpha * q * x
		default:
			slope[n] = x
		}
	}
}

// relay adds to dz what the change dx in the synapse's input does to its output.
func (k link) relay(dx, dz []float64) {
	rho := decay(k.beta, k.dt)
	x := k.x[:len(dz)]
	s := k.s[:len(dz)]
	var ds float64
	for n, change := range dx[:len(dz)] {
		ds = charge(ds, rho, k.dt*change)
		dz[n] += weight(k.alpha, k.gamma, s[n])*change + k.alpha*ds*x[n]
	}
}
