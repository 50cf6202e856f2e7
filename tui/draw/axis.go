package draw

import (
	"cmp"
	"math"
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

// Axis maps values to fractions of its length.
type Axis struct {
	Low, High float64
	Log       bool
	Whole     bool    // it counts, so no label has a fraction
	step      float64 // between its labels, where that has been settled
	rungs     *rungs  // the same, if it is logarithmic
}

// Extent gathers the range of some values.
type Extent struct {
	low, high, lowestPositive float64
	hasFractions              bool
	hasValues                 bool
}

// Add takes in a value, unless it is NaN or infinite.
func (e *Extent) Add(v float64) {
	if !(v >= -math.MaxFloat64 && v <= math.MaxFloat64) {
		return
	}
	if v < e.low || !e.hasValues {
		e.low = v
	}
	if v > e.high || !e.hasValues {
		e.high = v
	}
	e.hasValues = true
	e.hasFractions = e.hasFractions || v != math.Trunc(v)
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
	best := a
	span := a.High - a.Low
	for apart := min(5, rows-1); apart >= max(min(2, rows-2), 1); apart-- {
		intervals := float64(rows-1) / float64(apart)
		step := a.labelStep(span / intervals)
		low := math.Floor(a.Low/step+1e-9) * step
		high := low + intervals*step
		covers := high >= a.High-1e-9*span && low+step <= high
		isTightest := best.step == 0 || high-low <= best.High-best.Low+1e-9*span
		if covers && isTightest {
			best = Axis{Low: low, High: high, step: step}
		}
	}
	if best.High-best.Low > 1.5*span {
		return a
	}
	return best
}

// labelStep returns the least round distance between labels that is at least v.
func (a Axis) labelStep(v float64) float64 {
	if a.Whole {
		v = max(v, 1)
	}
	return roundStep(v)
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
		step := cmp.Or(a.step, a.labelStep(span/float64(n)))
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
