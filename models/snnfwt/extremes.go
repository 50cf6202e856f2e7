package snnfwt

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// extremes is the lowest and the highest value that each place in an area has had.
type extremes[T float32 | float64] struct {
	area
	low, high []T
}

func newExtremes[T float32 | float64](a area) *extremes[T] {
	infinity := T(math.Inf(1))
	return &extremes[T]{a, slices.Repeat([]T{infinity}, a.size()), slices.Repeat([]T{-infinity}, a.size())}
}

// under returns the extremes of a row's neurons.
func (e *extremes[T]) under(r *gaugedRow) (low, high []T) {
	first := e.index(r.y, r.x)
	return e.low[first:][:r.n], e.high[first:][:r.n]
}

func (e *extremes[T]) span(y, x int) sim.Span {
	i := e.index(y, x)
	return sim.Span{Low: float64(e.low[i]), High: float64(e.high[i])}
}

func widen32Go(values, low, high []float32) { widen(values, low, high) }
func widen64Go(values, low, high []float64) { widen(values, low, high) }

func widen[T float32 | float64](values, low, high []T) {
	for i, value := range values {
		if value < low[i] {
			low[i] = value
		}
		if value > high[i] {
			high[i] = value
		}
	}
}
