package draw

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// farthest bounds what an axis shows, so that no difference overflows and no range is denormal.
const farthest = 1e300

func round(v float64) int { return int(math.Floor(v + 0.5)) }

// unit clips v to 0..1, and makes NaN 0.
func unit(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

// Short writes a number in about three digits: 0.25, 12.5k, 1e-6.
func Short(v float64) string { return short(v, 3) }

func short(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // what was just written reads back
	size := math.Abs(v)
	switch {
	case v == 0:
		return "0"
	case size >= 1e6 && size < 1e9:
		return strconv.FormatFloat(v/1e6, 'g', max(digits, 3), 64) + "M"
	case size >= 1e4 && size < 1e6:
		return strconv.FormatFloat(v/1e3, 'g', max(digits, 3), 64) + "k"
	case size >= 1e-3 && size < 1e4:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return exponents.Replace(strconv.FormatFloat(v, 'e', -1, 64))
}

var exponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

var roundMultiples = []float64{1, 1.5, 2, 3, 4, 6, 8}

func roundDown(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range slices.Backward(roundMultiples) {
		if m*decade <= v {
			return m * decade
		}
	}
	return decade
}

// RoundUp returns a round number that is at least v, so that a scale that follows a value seldom moves.
func RoundUp(v float64) float64 {
	if !(v > 1/farthest) {
		return 0
	}
	decade := math.Pow(10, math.Floor(math.Log10(min(v, farthest))))
	for _, m := range roundMultiples {
		if v <= m*decade {
			return m * decade
		}
	}
	return 10 * decade
}

// Axis maps values to fractions of its length.
type Axis struct {
	Low, High float64
	Log       bool
	step      float64 // between its labels, where that has been settled
	rungs     *rungs  // the same, if it is logarithmic
}

// Extent gathers the range of some values.
type Extent struct {
	low, high, lowestPositive float64
	any                       bool
}

// Add takes in a value, unless it is NaN or infinite.
func (e *Extent) Add(v float64) {
	if !(v >= -math.MaxFloat64 && v <= math.MaxFloat64) {
		return
	}
	if v < e.low || !e.any {
		e.low = v
	}
	if v > e.high || !e.any {
		e.high = v
	}
	e.any = true
	if v > 0 && (v < e.lowestPositive || e.lowestPositive == 0) {
		e.lowestPositive = v
	}
}

// Axis returns an axis that covers the values and has round ends. It is logarithmic only if some are positive and none is negative.
func (e Extent) Axis(log bool) Axis {
	low := min(max(e.low, -farthest), farthest)
	high := min(max(e.high, -farthest), farthest)
	if log && low >= 0 && high > 1/farthest {
		low = max(e.lowestPositive, 1/farthest)
		if e.low == 0 {
			low /= 2 // zeros lie on the floor, below every other value
		}
		high = RoundUp(high)
		return Axis{Low: roundDown(min(low, high/2)), High: high, Log: true}
	}
	if high-low <= max(1e-9*math.Abs(high), 1/farthest) {
		margin := math.Abs(high) / 2
		if margin < 1/farthest {
			return Axis{High: 1}
		}
		low, high = low-margin, high+margin
	}
	step := roundStep((high - low) / 10)
	return Axis{Low: math.Floor(low/step+1e-9) * step, High: math.Ceil(high/step-1e-9) * step}
}

// onRows widens an axis as little as puts round values on evenly spaced rows, so that each label is true of its row.
func (a Axis) onRows(rows int) Axis {
	if a.Log {
		return a.logOnRows(rows)
	}
	best, span := a, a.High-a.Low
	for apart := min(5, rows-1); apart >= max(min(2, rows-2), 1); apart-- {
		intervals := float64(rows-1) / float64(apart)
		step := roundStep(span / intervals)
		low := math.Floor(a.Low/step+1e-9) * step
		if high := low + intervals*step; high >= a.High-1e-9*span && low+step <= high && (best.step == 0 || high-low <= best.High-best.Low+1e-9*span) {
			best = Axis{Low: low, High: high, step: step}
		}
	}
	if best.High-best.Low > 1.5*span {
		return a
	}
	return best
}

// roundStep returns the least of 1, 2, 5, 10, 20... that is at least v.
func roundStep(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range [...]float64{1, 2, 5} {
		if v <= m*decade*(1+1e-9) {
			return m * decade
		}
	}
	return 10 * decade
}

// Fraction returns where v lies, from 0 to 1. Values beyond an end lie at it.
func (a Axis) Fraction(v float64) float64 {
	if a.Log {
		return unit((math.Log(v) - math.Log(a.Low)) / (math.Log(a.High) - math.Log(a.Low)))
	}
	return unit((v - a.Low) / (a.High - a.Low))
}

// Value is the inverse of Fraction.
func (a Axis) Value(fraction float64) float64 {
	if a.Log {
		return math.Exp(math.Log(a.Low) + fraction*(math.Log(a.High)-math.Log(a.Low)))
	}
	return a.Low + fraction*(a.High-a.Low)
}

// Place returns which of n positions v is nearest to.
func (a Axis) Place(v float64, n int) int { return round(a.Fraction(v) * float64(n-1)) }

type tick struct {
	value float64
	label string
}

// ticks returns round values to label: about n at most, and at least two.
func (a Axis) ticks(n int) (ticks []tick) {
	n = max(n, 2)
	if a.Low == a.High {
		return nil
	}
	if a.rungs != nil {
		return a.rungs.ticks()
	}
	add := func(v float64, digits int) {
		if slack := 1e-9 * min(math.Abs(v), a.High-a.Low); v >= a.Low-slack && v <= a.High+slack {
			ticks = append(ticks, tick{v, short(v, digits)})
		}
	}
	if span := a.High - a.Low; a.Log && a.High > 3*a.Low {
		decades := math.Log10(a.High) - math.Log10(a.Low)
		multiples := []float64{1}
		every := math.Ceil(decades / float64(n))
		if 5*decades <= float64(n) {
			multiples = []float64{1, 2, 3, 5, 7}
		} else if 3*decades <= float64(n) {
			multiples = []float64{1, 2, 5}
		} else if 2*decades <= float64(n)+1 {
			multiples = []float64{1, 3}
		}
		for power := every * math.Floor(math.Log10(a.Low)/every); power <= math.Log10(a.High)+1e-9; power += every {
			for _, m := range multiples {
				add(m*math.Pow(10, power), 3)
			}
		}
	} else if span > 0 && !math.IsInf(span, 0) {
		step := cmp.Or(a.step, roundStep(span/float64(n)))
		for i := range int(span/step) + 2 {
			add((math.Floor(a.Low/step)+float64(i))*step, 10)
		}
	}
	switch {
	case len(ticks) < 2 && n < 5:
		return a.ticks(n + 1)
	case len(ticks) < 2:
		return []tick{{a.Low, Short(a.Low)}, {a.High, Short(a.High)}}
	}
	return ticks
}

// Grouped writes a whole number with commas between its thousands.
func Grouped(n int64) string { return humanize.Comma(n) }
