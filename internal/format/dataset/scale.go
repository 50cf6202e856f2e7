package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// One is the quantised value of a feature at the top of its range.
const One = 65536

// Scale maps the user's units to [0, 1].
type Scale struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// Quantise returns floor(x·65536 + 0.5), where x is the value scaled and clamped to [0, 1].
func (s Scale) Quantise(value float64) int32 {
	if value <= s.Min {
		return 0
	}
	if value >= s.Max {
		return One
	}
	return int32(s.share(value)*One + 0.5)
}

// share returns how far along the range a value lies: 0 at Min and 1 at Max.
func (s Scale) share(value float64) float64 {
	offset, span := value-s.Min, s.Max-s.Min
	if span > math.MaxFloat64 {
		offset, span = value/2-s.Min/2, s.Max/2-s.Min/2
	}
	return offset / span
}

// beyond returns how far a value lies outside the range, in lengths of the range. A range of one value is as long as that value, or 1.
func (s Scale) beyond(value float64) float64 {
	length := s.Max - s.Min
	if length == 0 {
		length = math.Abs(s.Max)
	}
	if length == 0 {
		length = 1
	}
	return max(s.Min-value, value-s.Max, 0) / min(length, math.MaxFloat64)
}

// spread returns the standard deviation of some values, in lengths of the range.
func (s Scale) spread(values []float64) float64 {
	var sum, squares float64
	for _, value := range values {
		x := s.share(value)
		sum += x
		squares += float64(x * x)
	}
	n := float64(len(values))
	return math.Sqrt(max(squares/n-float64(sum/n*sum/n), 0))
}

// Value returns x, a number in [0, 1], in the user's units.
func (s Scale) Value(x float64) float64 {
	return s.Min + float64(x*(s.Max-s.Min)) // the conversion forbids a fused multiply-add, which only some CPUs have
}

// emptyScale is the range of no values, which any value widens.
var emptyScale = Scale{math.Inf(1), math.Inf(-1)}

// include widens the range. It passes over NaN.
func (s *Scale) include(value float64) {
	if value < s.Min {
		s.Min = value
	}
	if value > s.Max {
		s.Max = value
	}
}

// Scaling says how the values of a column become numbers from 0 to 1. The zero value takes
// the least and greatest among the training rows.
type Scaling struct {
	Method ScalingMethod
	// Fixed, unless zero, is the range of every numeric feature, and of each
	// target whose training values all lie within it.
	Fixed Scale
}

// ScalingMethod says what a column's scale is fitted to.
type ScalingMethod int

// The methods, in the order of ScalingNames.
const (
	TrainRange  ScalingMethod = iota // the extremes of the training rows
	WholeRange                       // those of the held-out rows too
	TameRange                        // those of the training rows, without wild values
	Quantiles                        // the same range, bent so that the training values spread over it
	AutoScaling                      // TameRange for Anomaly, where distances count, and otherwise Quantiles
)

// ScalingNames are the words that users give for each method.
var ScalingNames = []string{"train", "all", "robust", "quantile", "auto"}

// ParseScaling reads one of ScalingNames, or a range such as "0..16".
func ParseScaling(word string) (Scaling, error) {
	if method := slices.Index(ScalingNames, word); method >= 0 {
		return Scaling{Method: ScalingMethod(method)}, nil
	}
	from, to, _ := strings.Cut(word, "..")
	low, errLow := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, errHigh := strconv.ParseFloat(strings.TrimSpace(to), 64)
	if errLow != nil || errHigh != nil || !(low < high) || math.IsInf(high-low, 0) {
		return Scaling{}, fmt.Errorf("unknown scaling %.40q; choose %s or a rising range such as 0..16",
			word, strings.Join(ScalingNames, ", "))
	}
	return Scaling{Fixed: Scale{low, high}}, nil
}

func (s Scaling) dropsWildValues() bool { return s.Method == TameRange || s.Method == Quantiles }

// tame returns sorted values without the wild ones: those that lie beyond the middle 96% by more than twice its length.
func tame(sorted []float64) []float64 {
	const fewest = 8 // fewer values do not show what is usual
	if len(sorted) < fewest {
		return sorted
	}
	low, high := middleRanks(len(sorted))
	middle := Scale{sorted[low], sorted[high]}
	if middle.Min == middle.Max {
		return sorted
	}
	for middle.beyond(sorted[0]) > 2 {
		sorted = sorted[1:]
	}
	for middle.beyond(sorted[len(sorted)-1]) > 2 {
		sorted = sorted[:len(sorted)-1]
	}
	return sorted
}

// middleRanks returns where the middle 96% of at least three sorted values begins and ends.
func middleRanks(values int) (low, high int) {
	trim := max(1, values/50)
	return trim, values - 1 - trim
}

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
