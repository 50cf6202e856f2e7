package draw

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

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
	return TrimExponent(strconv.FormatFloat(v, 'e', -1, 64))
}

var exponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

// TrimExponent turns "1e+06" into "1e6".
func TrimExponent(number string) string { return exponents.Replace(number) }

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

// Grouped writes a whole number with commas between its thousands.
func Grouped(n int64) string { return humanize.Comma(n) }
