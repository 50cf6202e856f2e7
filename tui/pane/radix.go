package pane

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Radix is how fixed-point registers are written.
type Radix int

const (
	Real Radix = iota
	Decimal
	Hex
	Binary
)

func (r Radix) String() string { return [...]string{"real", "decimal", "hex", "binary"}[r] }

// Next goes round the radixes.
func (r Radix) Next() Radix { return (r + 1) % (Binary + 1) }

// realWidth is the room of a real value: a sign, a digit, the point and four places.
const realWidth = 7

// format writes a value of a signal.
func (r Radix) format(s sim.Signal, v float64) string {
	switch fixed := s.Fixed; {
	case math.IsNaN(v):
		return "·"
	case fixed.Bits == 0 && (s.Kind == sim.Whole || s.Kind == sim.Spikes):
		return sim.FormatNumber(v)
	case fixed.Bits == 0 || r == Real:
		return signed(v)
	case r == Decimal:
		return strconv.FormatInt(fixed.Raw(v), 10)
	case r == Hex:
		return strings.TrimPrefix(fixed.Hex(v), "0x")
	}
	bits := fmt.Sprintf("%0*b", s.Fixed.Bits, s.Fixed.Pattern(v))
	if point := len(bits) - s.Fixed.Frac; point > 0 && point < len(bits) {
		return bits[:point] + "." + bits[point:]
	}
	return bits
}

// signed writes a real value in realWidth cells, and never as zero unless it is.
func signed(v float64) string {
	switch size := math.Abs(v); {
	case size == 0:
		return " 0.0000"
	case size >= 0.00095 && size < 9999.5:
		for places := 4; ; places-- {
			if s := fmt.Sprintf("%+.*f", places, v); len(s) <= realWidth {
				return s
			}
		}
	}
	s := draw.TrimExponent(fmt.Sprintf("%+.1e", v))
	if len(s) > realWidth {
		return draw.TrimExponent(fmt.Sprintf("%+.0e", v))
	}
	return s
}

// brief writes a number as exactly as some cells allow.
func brief(v float64, width int) string {
	if math.IsNaN(v) {
		return "·"
	}
	if s := sim.FormatNumber(v); len(s) <= width {
		return s
	}
	for digits := min(width-2, 5); digits > 1; digits-- {
		if s := draw.TrimExponent(strconv.FormatFloat(v, 'g', digits, 64)); len(s) <= width {
			return s
		}
	}
	return draw.Short(v)
}
