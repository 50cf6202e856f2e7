package sim

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Fixed is a two's-complement format: Bits in all, Frac of them after the binary point.
type Fixed struct{ Bits, Frac int }

// Raw returns the integer that a register holds when its real value is v.
func (f Fixed) Raw(v float64) int64 { return int64(math.Floor(math.Ldexp(v, f.Frac))) }

// Real returns the value of a register that holds raw.
func (f Fixed) Real(raw int64) float64 { return math.Ldexp(float64(raw), -f.Frac) }

// Limits returns the lowest and the highest real value.
func (f Fixed) Limits() (low, high float64) {
	return f.Real(-1 << (f.Bits - 1)), f.Real(1<<(f.Bits-1) - 1)
}

// Pattern returns the register's bits when its real value is v.
func (f Fixed) Pattern(v float64) uint64 { return uint64(f.Raw(v)) & (math.MaxUint64 >> (64 - f.Bits)) }

// Hex returns the register's bits at its full width: "0x3a1".
func (f Fixed) Hex(v float64) string { return fmt.Sprintf("0x%0*x", (f.Bits+3)/4, f.Pattern(v)) }

// FromPattern returns the real value of a register with these bits.
func (f Fixed) FromPattern(bits uint64) float64 {
	return f.Real(int64(bits<<(64-f.Bits)) >> (64 - f.Bits))
}

func (f Fixed) String() string { return fmt.Sprintf("Q%d.%d", f.Bits-1-f.Frac, f.Frac) }

// Format writes a register's value in full, and a float32's without the digits that widening it added.
func (f Fixed) Format(v float64) string {
	if f.Bits == 0 && v == float64(float32(v)) && v != math.Trunc(v) {
		return strconv.FormatFloat(v, 'g', -1, 32)
	}
	return FormatNumber(v)
}

// Parse reads a real value, or a register's raw bits after "0x" or "0b".
func (f Fixed) Parse(s string) (float64, error) {
	if !IsPattern(s) {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			return 0, errors.New("give a number such as -0.25, or a register's raw bits such as 0x1f")
		}
		return v, nil
	}
	if f.Bits == 0 {
		return 0, errors.New("raw bits are for fixed-point registers; give a plain number")
	}
	bits, err := strconv.ParseUint(s, 0, f.Bits)
	if err != nil {
		return 0, fmt.Errorf("the register has %d bits, so give 0x0 to %s", f.Bits, f.Hex(f.Real(-1)))
	}
	return f.FromPattern(bits), nil
}

// IsPattern reports whether a number is written as raw bits.
func IsPattern(s string) bool {
	return len(s) > 1 && s[0] == '0' && strings.ContainsRune("xXbB", rune(s[1]))
}
