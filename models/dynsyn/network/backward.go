package network

import (
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// backward is backpropagation through time, from the outputs' errors.
func (net *Network) backward(grad []float64) {
	if net.scratch == nil && !net.static {
		net.scratch = make([]quad, lanes*net.samples())
	}
	for _, l := range slices.Backward(net.Layers) {
		for units := range spans(l.unitBand, l.Units) {
			if !l.Linear {
				squash(net.back[units.band], net.h[units.band])
			}
			net.biasGradient(l, units, grad[l.Bias(units.first):])
			for inputs := range spans(l.inputBand, l.Inputs) {
				net.tileGradient(l, units, inputs, grad)
			}
		}
	}
}

// tileGradient puts the inputs in the lanes, where each sums its ∂L/∂x over the units. The network's own inputs need none,
// and are often fewer than a band.
func (net *Network) tileGradient(l Layer, units, inputs span, grad []float64) {
	back := net.back[inputs.band]
	t := net.tile(l, units, inputs, back != nil)
	t.first = units.first == 0
	var sums tileSums
	blame(&t, net.h[inputs.band], net.back[units.band], back, net.scratch, &sums)
	for u := range units.count {
		for i := range inputs.count {
			column, lane := t.place(u, i)
			g := grad[l.Param(units.first+u, inputs.first+i, 0):]
			g[paper.Alpha] = sums.alpha[column][lane]
			g[paper.B] = -net.beta[l.synapse(units.first+u, inputs.first+i)] * t.dt * sums.decay[column][lane]
			g[paper.Gamma] = sums.gamma[column][lane]
		}
	}
}

// biasGradient sums each unit's ∂L/∂z. Saved runs depend on the order, which is that of a sum in pairs over series that
// lie end to end: one that starts at an odd place takes its first sample alone.
func (net *Network) biasGradient(l Layer, units span, grad []float64) {
	delta := net.back[units.band]
	totals := [2]quad{sumInPairs(quad{}, delta)}
	if len(delta)%2 == 1 {
		totals[1] = sumInPairs(delta[0], delta[1:])
	}
	for lane := range units.count {
		grad[lane] = totals[(l.firstUnit+units.first+lane)*len(delta)%2][lane]
	}
}

// sumInPairs keeps eight running sums, and then four, two and one for what is left over.
func sumInPairs(start quad, b band) (total quad) {
	eights := [8]quad{start}
	whole := len(b) &^ 7
	accumulate(&eights, b[:whole])
	for lane := range lanes {
		rest := b[whole:]
		var sums [4]float64
		for k, other := range [...]int{6, 7, 4, 5} {
			sums[k] = eights[k][lane] + eights[other][lane]
		}
		for width := len(sums); width > 0; width /= 2 {
			if len(rest) >= width {
				for k := range width {
					sums[k] += rest[k][lane]
				}
				rest = rest[width:]
			}
			for k := range width / 2 {
				sums[k] += sums[k+width/2]
			}
		}
		total[lane] = sums[0]
	}
	return total
}
