package sigmap

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
)

// field is where one element's bits are.
type field struct {
	signal       *vcd.Signal
	probe        *vcd.Probe
	offset, bits int
	place        int    // among the elements that share the signal
	selected     string // the bits that the path selects, as "7:4" or "3", if it does
}

// bus is a signal, or the bits of it that a path selects.
type bus struct {
	signal   *vcd.Signal
	selected string
}

// parseBits reads a range such as "15:4", or one bit's number.
func parseBits(bits string) (high, low int, err error) {
	first, second, isRange := strings.Cut(bits, ":")
	if !isRange {
		second = first
	}
	high, badHigh := strconv.Atoi(strings.TrimSpace(first))
	low, badLow := strconv.Atoi(strings.TrimSpace(second))
	if bits != "" && (badHigh != nil || badLow != nil) {
		return 0, 0, fmt.Errorf(`bits = %q: write a range such as "15:4", or one bit's number`, bits)
	}
	return high, low, nil
}

// locate works out a field's bits within its signal, which so many elements share, and returns its address under an index.
func (f *field) locate(e Entry, share, wordBits int) (address uint64, err error) {
	if e.Bits != "" && f.selected != "" {
		return 0, fmt.Errorf("the path selects [%s] already: leave out bits", f.selected)
	}
	bits := cmp.Or(e.Bits, f.selected)
	high, low, err := parseBits(bits)
	if err != nil {
		return 0, err
	}
	span := f.signal.Width
	withinLane := e.Bits != "" && min(high, low) >= 0 && max(high, low) < e.Lane
	if bits != "" && !withinLane {
		left, hasLeft := f.signal.Offset(high)
		right, hasRight := f.signal.Offset(low)
		if !hasLeft || !hasRight {
			return 0, fmt.Errorf("[%s] lies outside %s[%d:%d]", bits, f.signal.Path, f.signal.Left, f.signal.Right)
		}
		f.offset = min(left, right)
		span = max(left-right, right-left) + 1
	}
	lane := e.Lane
	switch {
	case lane > 0:
	case e.Index != "" || share == 1:
		lane = span
	case wordBits == 1:
		lane = 1
	case span%share == 0 && span/share >= min(wordBits, 6) && span != wordBits:
		lane = span / share
	default:
		return 0, fmt.Errorf("%d elements share the %d bits of %s: put {j} or {i} in the path, or give lane or index",
			share, span, f.signal.Path)
	}
	lanes := span / lane
	place := f.place
	if e.Index != "" && lanes > 0 {
		address = uint64(place / lanes)
		place = place % lanes
	}
	if place < 0 || place >= lanes {
		return 0, fmt.Errorf("%s has %d bits, which leaves no room for lane %d of %d bits: check lane and the layer's size",
			f.signal.Path, span, place, lane)
	}
	if e.Order == "msb" || e.Order == "" && f.signal.Left < f.signal.Right {
		f.offset += span - lane*(place+1)
	} else {
		f.offset += lane * place
	}
	f.bits = lane
	if withinLane {
		f.offset += min(high, low)
		f.bits = max(high-low, low-high) + 1
	}
	if f.bits > 64 {
		return 0, fmt.Errorf("an element of %s would have %d bits, and the limit is 64: give lane or bits", f.signal.Path, f.bits)
	}
	return address, nil
}
