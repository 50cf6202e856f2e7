package core

import (
	"math"
	"slices"
)

// Span is the raw values from Low to High, which are none if Low is above High.
type Span struct{ Low, High int64 }

var noValue = Span{math.MaxInt64, math.MinInt64}

func (s Span) join(t Span) Span { return Span{min(s.Low, t.Low), max(s.High, t.High)} }

func (s Span) with(v int64) Span { return s.join(Span{v, v}) }

func (s Span) empty() bool { return s.Low > s.High }

// gauge keeps the lowest and the highest value in each lane of some whole columns of an array.
type gauge struct {
	values, low, high []int32
	first             int // the array's index of values[0]
}

// newGauge covers an array's elements from first up to end.
func newGauge(array []int32, first, end int) gauge {
	first &^= columnLanes - 1
	values := array[first:wholeColumns(end)]
	return gauge{values, slices.Repeat([]int32{math.MaxInt32}, len(values)), slices.Repeat([]int32{math.MinInt32}, len(values)), first}
}

func (g *gauge) reset() {
	for j := range g.values {
		g.low[j], g.high[j] = math.MaxInt32, math.MinInt32
	}
}

func (g *gauge) span(index int) Span {
	low, high := g.low[index-g.first], g.high[index-g.first]
	if low > high {
		return noValue
	}
	return Span{int64(low), int64(high)}
}

// take widens every lane to hold its present value.
func (g *gauge) take() { widen(g, 0, columnLanes) }

// widenGo is take for the column that starts at from, and for each that lies a multiple of step after it.
func widenGo(kept *gauge, from, step int) {
	for first := from; first < len(kept.values); first += step {
		for j := first; j < first+columnLanes; j++ {
			kept.low[j] = min(kept.low[j], kept.values[j])
			kept.high[j] = max(kept.high[j], kept.values[j])
		}
	}
}
