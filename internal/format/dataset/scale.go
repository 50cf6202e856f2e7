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
