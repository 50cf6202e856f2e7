// Package kernel holds Leabra's equations for one unit or link, and the loops that apply them to a whole row.
//
// Every loop has a plain form and vector forms, which give the same bits. That is why each product is wrapped in
// float32(), which forbids a fused multiply-add, and why sums run in a fixed order. Unless it says otherwise, a loop
// takes whole vectors, and rows as long as its first.
//
// The modern network amplifies a last-bit difference to 1e-2 within one trial. So that weights behave the same here
// as in emer/leabra, its forward equations round as they do there. Do not simplify them.
package kernel

//go:generate go run -C ../../../.ci/tools ./kernels leabra

import "math"

// Lanes is the number of values in a vector. Rows of units are padded to a multiple of it.
const Lanes = 8

// Padded returns the length of a row that holds n units.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// tiny is where decaying values are cut to 0, before they become subnormal and slow the processor down.
const tiny = 1e-15

func flush(x float32) float32 {
	if x > tiny {
		return x
	}
	return 0
}

// larger and smaller treat NaN and signed zeros as the vector forms do, unlike the built-in max and min.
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

// Follow returns a running average after one step.
func Follow(average, x, rate float32) float32 { return flush(Toward(average, x, rate)) }
