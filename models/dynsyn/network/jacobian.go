package network

import (
	"math"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// jacobian is the scratch space for JᵀJ. A band of slopes belongs to one synapse: its lanes are the parameters that
// are trained, and then its unit's bias.
type jacobian struct {
	kinds  []int     // of a synapse's parameters that are trained
	params []int     // the parameter in each column of J
	starts []int     // each synapse's first column; the next one's overwrites its bias
	slopes [][]band  // ∂y/∂p, for each synapse and output
	dz     [2][]band // ∂z/∂p for one synapse, at each unit of a hidden layer and of the next

	products *Products
}

func (net *Network) newJacobian() *jacobian {
	j := &jacobian{kinds: []int{paper.Alpha, paper.B, paper.Gamma}}
	if net.static {
		j.kinds = []int{paper.Gamma}
	}
	widest := 1
	for i, l := range net.Layers {
		if i > 0 {
			widest = max(widest, l.Units)
		}
		for unit := range l.Units {
			for input := range l.Inputs {
				j.starts = append(j.starts, len(j.params))
				j.slopes = append(j.slopes, newBands(len(net.record.Targets), net.samples()))
				for _, k := range j.kinds {
					j.params = append(j.params, l.Param(unit, input, k))
				}
			}
			j.params = append(j.params, l.Bias(unit))
		}
	}
	j.dz = [2][]band{newBands(widest, net.samples()), newBands(widest, net.samples())}
	j.products = NewProducts(len(j.params))
	return j
}

// Linearize implements optim.LeastSquares. Backpropagation sums over the samples, so for the Hessian each parameter's
// effect on every output is carried forward through the layers instead.
func (net *Network) Linearize(p, grad, hess []float64) float64 {
	loss := net.Evaluate(p, grad)
	if net.jacobian == nil {
		net.jacobian = net.newJacobian()
	}
	for i, l := range net.Layers {
		for unit := range l.Units {
			for input := range l.Inputs {
				net.carry(i, unit, input)
			}
		}
	}
	j := net.jacobian
	j.multiply(net.record.Targets)
	clear(hess)
	for row, a := range j.params {
		for column, b := range j.params[:row+1] {
			v := j.products.At(row, column) / float64(net.record.Scored)
			hess[a*net.Params+b], hess[b*net.Params+a] = v, v
		}
	}
	return loss
}

// carry takes the changes that a synapse's parameters make to the outputs.
func (net *Network) carry(layer, unit, input int) {
	j, own := net.jacobian, net.Layers[layer]
	slopes := j.slopes[own.synapse(unit, input)]
	changes := j.dz[layer%2][:1] // of the sums of the units from first on
	if own.Linear {
		changes = slopes[unit:]
	}
	k := net.link(own, unit, input)
	terms := k.terms(j.kinds, net.beta[own.synapse(unit, input)]*net.record.Period)
	vary(&k, &terms, net.h[own.inputBand+input/lanes], changes[0])
	first := unit
	for layer++; layer < len(net.Layers); layer++ {
		l := net.Layers[layer]
		next := j.dz[layer%2][:l.Units]
		if l.Linear {
			next = slopes
		}
		for unit, sum := range next {
			for i, change := range changes {
				k := net.link(l, unit, first+i)
				relay(&k, net.h[l.inputBand+(first+i)/lanes], change, sum, i > 0)
			}
		}
		first, changes = 0, next
	}
}

// multiply sums JᵀJ, over the samples that have a target.
func (j *jacobian) multiply(targets [][]float64) {
	clear(j.products.sums)
	for k, target := range targets {
		for from := 0; from < len(target); from += blockRows {
			block := target[from:min(from+blockRows, len(target))]
			rows := j.products.nextRows(len(block))
			for i, start := range j.starts {
				pack(rows[start:], j.products.stride, j.slopes[i][k][from:], block)
			}
		}
	}
}

// link is one synapse, for a trace S = s/T that needs no multiplication by T.
type link struct {
	rho, gain, gamma float64 // the gain is α·T
	dt               float64
	lane             int // of its input
}

func (net *Network) link(l Layer, unit, input int) link {
	p, dt := net.p[l.Param(unit, input, 0):], net.record.Period
	return link{net.rho[l.synapse(unit, input)], p[paper.Alpha] * dt, p[paper.Gamma], dt, input % lanes}
}

// slopeTerms gives each lane of a synapse's slopes as x·(s·S + r·R + x) + one, where R[n] = Σ k·ρᵏ·x[n−k].
type slopeTerms struct{ s, r, x, one quad }

func (k link) terms(kinds []int, betaT float64) (t slopeTerms) {
	for lane, kind := range kinds {
		switch kind {
		case paper.Alpha:
			t.s[lane] = k.dt
		case paper.B:
			t.r[lane] = -betaT * k.gain
		default:
			t.x[lane] = 1
		}
	}
	t.one[len(kinds)] = 1
	return t
}

// varyGo writes the slopes of a unit's sum by one synapse's parameters.
func varyGo(k *link, terms *slopeTerms, inputs, slopes []quad) {
	for lane := range lanes {
		var s, r float64
		for n := range slopes {
			x := inputs[n][k.lane]
			r = math.FMA(k.rho, r, k.rho*s)
			s = math.FMA(k.rho, s, x)
			factor := math.FMA(terms.s[lane], s, math.FMA(terms.r[lane], r, terms.x[lane]))
			slopes[n][lane] = math.FMA(x, factor, terms.one[lane])
		}
	}
}

// relayGo takes changes in the sum of the tanh unit that feeds a synapse, and writes or adds what they do to the synapse's output.
func relayGo(k *link, inputs, changes, sum []quad, add bool) {
	for lane := range lanes {
		var s, ds float64
		for n := range sum {
			x := inputs[n][k.lane]
			dx := changes[n][lane] * (1 - float64(x*x))
			s = math.FMA(k.rho, s, x)
			ds = math.FMA(k.rho, ds, dx)
			dy := math.FMA(k.gain, math.FMA(s, dx, x*ds), k.gamma*dx)
			if add {
				dy += sum[n][lane]
			}
			sum[n][lane] = dy
		}
	}
}

// packGo copies slopes to the start of each row, or zeros where there is no target.
func packGo(rows []float64, stride int, slopes []quad, target []float64) {
	for n, d := range target {
		row := (*quad)(rows[n*stride:])
		*row = slopes[n]
		if math.IsNaN(d) {
			*row = quad{}
		}
	}
}
