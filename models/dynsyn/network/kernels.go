package network

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// tile is the synapses from one band to another, by column and lane. Its spare lanes hold 0.
type tile struct {
	rho, alpha, gamma [lanes]quad
	dt                float64
	columns, lanes    int
	inputsInLanes     bool // and units in columns, or else the other way round
	static            bool

	first bool // the sums that it adds to begin here,
	start quad // with this value
}

func (t *tile) place(unit, input int) (column, lane int) {
	if t.inputsInLanes {
		return unit, input
	}
	return input, unit
}

// tileSums holds each synapse's ∂L/∂α, ρ·∂L/∂ρ and ∂L/∂γ.
type tileSums struct{ alpha, decay, gamma [lanes]quad }

// transmitGo adds the output of each synapse to its unit's sum z. The units are in the lanes.
func transmitGo(t *tile, x, z []quad) {
	if t.first {
		fill(z, t.start)
	}
	x = x[:len(z)]
	for input := range t.columns {
		for unit := range t.lanes {
			alpha, gamma := t.alpha[input][unit], t.gamma[input][unit]
			rho := t.rho[input][unit]
			var s float64
			for n := range z {
				s = paper.Charge(s, rho, t.dt*x[n][input])
				z[n][unit] += float64(paper.Weight(alpha, gamma, s) * x[n][input])
			}
		}
	}
}

func tanhGo(z []quad) {
	for n := range z {
		for lane, v := range z[n] {
			z[n][lane] = portable.Tanh(v)
		}
	}
}

// compareGo sums the squared errors of y where there is a target. Unless errors is empty, it gets each error over the count.
func compareGo(y, target, errors []quad, count float64, sums *quad) {
	for lane := range lanes {
		var sum float64
		for n := range y {
			var e float64
			if d := target[n][lane]; !math.IsNaN(d) {
				e = y[n][lane] - d
			}
			sum += float64(e * e)
			if len(errors) > 0 {
				errors[n][lane] = e / count
			}
		}
		sums[lane] = sum
	}
}

// squashGo multiplies by the slope of the tanh that gave h.
func squashGo(delta, h []quad) {
	for n := range delta {
		for lane, v := range h[n] {
			delta[n][lane] *= 1 - float64(v*v)
		}
	}
}

// accumulateGo adds each sample n to sum n modulo 8. The samples come in whole eights.
func accumulateGo(sums *[8]quad, b []quad) {
	for n := range b {
		for lane, v := range b[n] {
			sums[n%len(sums)][lane] += v
		}
	}
}

// blameGo takes δ = ∂L/∂z, and gives the synapses' sums. With the inputs in the lanes, it also adds their shares of ∂L/∂x
// to back. It works s out again, in a scratch band for each column, unless the tile is static.
func blameGo(t *tile, x, delta, back, scratch []quad, sums *tileSums) {
	if t.first && t.inputsInLanes {
		fill(back, t.start)
	}
	for column := range t.columns {
		for lane := range t.lanes {
			unit, input := lane, column
			if t.inputsInLanes {
				unit, input = column, lane
			}
			alpha, gamma := t.alpha[column][lane], t.gamma[column][lane]
			rho := t.rho[column][lane]
			var s float64
			for n := 0; n < len(x) && !t.static; n++ {
				s = paper.Charge(s, rho, t.dt*x[n][input])
				scratch[n][0] = s
			}
			var lambda float64 // ∂L/∂s, which carries the later samples' errors back in time
			var byAlpha, byDecay, byGamma float64
			for n := len(x) - 1; n >= 0; n-- {
				pull := float64(delta[n][unit] * x[n][input])
				byGamma += pull
				if !t.static {
					s = scratch[n][0]
					carried := float64(rho * lambda)
					lambda = carried + float64(alpha*pull)
					byAlpha += float64(pull * s)
					byDecay += float64(carried * s)
				}
				if t.inputsInLanes {
					back[n][input] += float64(delta[n][unit]*paper.Weight(alpha, gamma, s)) + float64(t.dt*lambda)
				}
			}
			sums.alpha[column][lane] = byAlpha
			sums.decay[column][lane] = byDecay
			sums.gamma[column][lane] = byGamma
		}
	}
}
