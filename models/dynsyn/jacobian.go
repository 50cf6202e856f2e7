package dynsyn

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
)

// What Levenberg-Marquardt can take on. It holds a derivative for every parameter, sample and output, and an iteration
// costs the square of the parameters for each.
const mostLMParams, mostLMDerivatives = 500, 1 << 23

// Linearize gives the Gauss-Newton Hessian too. Backpropagation sums over the samples, so each parameter's effect on
// every output is carried forward through the layers instead.
func (net *network) Linearize(p, grad, hess []float64) float64 {
	loss := net.Evaluate(p, grad)
	width := len(net.targets) * len(net.x)
	if net.jacobian == nil {
		net.jacobian = make([]float64, net.params*width)
		net.change = make([]float64, len(net.h))
	}
	for i, l := range net.layers {
		for unit := range l.units {
			own := net.series(net.change, l.firstUnit+unit)
			for n := range own {
				own[n] = 1
			}
			net.carry(p, i, unit, net.jacobian[l.bias(unit)*width:][:width])
			for input := range l.inputs {
				for k := range perSynapse {
					if net.static && k != atGamma {
						continue
					}
					net.link(l, unit, input, p).vary(k, own)
					net.carry(p, i, unit, net.jacobian[l.param(unit, input, k)*width:][:width])
				}
			}
		}
	}
	n := net.params
	jacobian := blas64.General{Rows: n, Cols: width, Stride: width, Data: net.jacobian}
	blas64.Syrk(blas.NoTrans, 1/float64(net.scored), jacobian, 0, blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: hess})
	for i := range n {
		for k := range i {
			hess[i*n+k] = hess[k*n+i]
		}
	}
	return loss
}

// carry takes a change in one unit's sum to the outputs, and writes it to row wherever there is a target.
func (net *network) carry(p []float64, from, unit int, row []float64) {
	first, last := unit, unit // the units that have changed, in the latest layer
	net.squash(net.layers[from], unit, net.change)
	for _, l := range net.layers[from+1:] {
		for unit := range l.units {
			sum := net.series(net.change, l.firstUnit+unit)
			clear(sum)
			for input := first; input <= last; input++ {
				net.link(l, unit, input, p).relay(net.series(net.change, l.firstInput+input), sum)
			}
			net.squash(l, unit, net.change)
		}
		first, last = 0, l.units-1
	}
	for k := first; k <= last; k++ {
		change, scored := net.series(net.change, net.firstOutput()+k), net.series(row, k)
		for n, d := range net.targets[k] {
			if !math.IsNaN(d) {
				scored[n] = change[n]
			}
		}
	}
}
