package dataset

import "math"

// This file bends a scale by its column's quantiles.

// parts is the number of equal parts into which quantiles cut a column. It is a power of two.
const parts = 16

// quantilesOf returns the values that cut sorted ones into parts, from the least to the greatest.
func quantilesOf(sorted []float64) []float64 {
	quantiles := make([]float64, parts+1)
	for i := range quantiles {
		quantiles[i] = sorted[(i*(len(sorted)-1)+parts/2)/parts]
	}
	return quantiles
}

// curve maps a column's values to levels from 0 to One, along straight pieces.
// It holds halves of values, whose differences cannot overflow.
type curve struct {
	starts, levels, slopes [parts]float64
	counts                 []int32 // the level of 0, 1, 2 and so on, where the values are small counts or pixels
}

// newCurve puts each quantile halfway between its rank and its place in the range. Ranks alone would spread a skewed
// column best, but would close the gaps between clusters and bend a straight relation. Equal quantiles share their mean rank.
func newCurve(quantiles []float64) *curve {
	var values, ranks []float64
	for first := 0; first < len(quantiles); {
		last := first
		for last+1 < len(quantiles) && quantiles[last+1] == quantiles[first] {
			last++
		}
		values = append(values, quantiles[first])
		ranks = append(ranks, float64(first+last))
		first = last + 1
	}
	end := len(values) - 1
	level := func(i int) float64 {
		return float64(Scale{values[0], values[end]}.Quantise(values[i])+Scale{ranks[0], ranks[end]}.Quantise(ranks[i])) / 2
	}
	c := new(curve)
	for i := range c.starts {
		c.starts[i] = math.Inf(1)
		if i < end {
			c.starts[i] = values[i] / 2
			c.levels[i] = level(i)
			c.slopes[i] = min((level(i+1)-level(i))/(values[i+1]/2-values[i]/2), math.MaxFloat64)
		}
	}
	if top := values[end]; values[0] == 0 && top <= math.MaxUint8 && top == math.Trunc(top) {
		for count := range int(top) + 1 {
			c.counts = append(c.counts, c.search(float64(count)))
		}
	}
	return c
}

// quantise takes a value that lies between the curve's ends.
func (c *curve) quantise(value float64) int32 {
	if c.counts != nil && float64(int(value)) == value {
		return c.counts[int(value)]
	}
	return c.search(value)
}

func (c *curve) search(value float64) int32 {
	half := float64(value / 2)
	at := c.pass(0, parts/2, half)
	at = c.pass(at, parts/4, half)
	at = c.pass(at, parts/8, half)
	at = c.pass(at, parts/16, half) % parts
	return int32(c.levels[at] + float64((half-c.starts[at])*c.slopes[at]) + 0.5)
}

// pass is one step of a binary search, in a form that compiles without a branch to mispredict.
func (c *curve) pass(at, step uint, half float64) uint {
	var passed uint
	if c.starts[(at+step)%parts] <= half {
		passed = 1
	}
	return at + passed*step
}
