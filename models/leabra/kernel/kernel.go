// Package kernel holds Leabra's equations for one unit or link, and the loops that apply them to a whole row.
//
// Every loop exists in Go and in AVX2, and the two give the same bits. That is why each product is wrapped in
// float32(), which forbids a fused multiply-add, and why sums run in a fixed order.
//
// The modern network amplifies a last-bit difference to 1e-2 within one trial. So that weights behave the same here
// as in emer/leabra, its forward equations round as they do there. Do not simplify them.
package kernel

//go:generate go run -C ../../../.ci/tools ./leabra

import "math"

// Lanes is the number of values in a vector. Rows of units are padded to a multiple of it.
const Lanes = 8

// Padded returns the length of a row that holds n units.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// loops is one implementation of every loop. All take whole vectors, and rows as long as their first.
type loops struct {
	changes   func(c *Gate, y, sent, delta []float32, who []int32) int
	send      func(raw, inflow, weights, delta []float32, who []int32, scale float32)
	integrate func(ge, raw, drive []float32, rate float32)
	membrane  func(c *Membrane, vm, current, ge, gi, ga, noise []float32) float32
	nxx1      func(c *NXX1, y, vm, live []float32) float32
	rate      func(c *Rate, y, vm, ge, gi, live, scratch []float32)
	average   func(ss, s, m, y []float32)
	chl       func(c *CHL, w, effective, minus, plus []float32)
	xcal      func(c *XCAL, w, effective, moment, mix, m, long, share, scratch []float32) float32
}

var plain = loops{changesGo, sendGo, integrateGo, membraneGo, nxx1Go, rateGo, averageGo, chlGo, xcalGo}

// best is the fastest implementation that this processor runs.
var best = fastest()

// tiny is where decaying values are cut to 0, before they become subnormal and slow the processor down.
const tiny = 1e-15

func flush(x float32) float32 {
	if x > tiny {
		return x
	}
	return 0
}

// larger and smaller treat NaN and signed zeros as VMAXPS and VMINPS do, unlike the built-in max and min.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Abs returns the size of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Toward moves x a share of the way to goal.
func Toward(x, goal, share float32) float32 { return x + float32(share*(goal-x)) }
