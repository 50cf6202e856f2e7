package core

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Widths gives each of a layer's Sized registers its own number of bits, as in Widths{W: 11, U: 16}.
// A register that is left at 0 has the profile's. All share the profile's binary point.
type Widths [registerCount]int

// Sized returns the registers that values are fitted to, which are those that can have a width of their own.
func Sized() []Register { return []Register{W, Theta, U, V, S, H} }

// WidthName returns the name of the setting for a Sized register's width: "wbits".
func (r Register) WidthName() string { return strings.ToLower(r.String()) + "bits" }

// The most bits of a register. S has more, so that it can hold any sum of the widest weights.
const (
	MaxBits    = 32
	MaxSumBits = 48
)

// WidthRange returns the fewest and the most bits that a Sized register can have.
// H must hold the 1.0 that a spike adds, and any other register at least ±1/16.
func (p *Profile) WidthRange(r Register) (least, most int) {
	least = max(p.Frac-3, 2)
	switch r {
	case H:
		return p.Frac + 2, MaxBits
	case S:
		return least, MaxSumBits
	}
	return least, MaxBits
}

// CheckWidth refuses a width that a Sized register cannot have. It calls the setting by the given name.
func (p *Profile) CheckWidth(name string, r Register, width int) error {
	least, most := p.WidthRange(r)
	if width < least || width > most {
		return fmt.Errorf("%s = %d does not fit frac = %d: set %[1]s from %[4]d to %[5]d, or change frac", name, width, p.Frac, least, most)
	}
	return nil
}

func (w *Widths) validate(p *Profile) error {
	others := *w
	for _, r := range Sized() {
		others[r] = 0
		if w[r] == 0 {
			continue
		}
		if err := p.CheckWidth(fmt.Sprintf("Widths[%s]", r), r, w[r]); err != nil {
			return err
		}
	}
	if others != (Widths{}) {
		return fmt.Errorf("Widths: only %v have a width", Sized())
	}
	return nil
}

// Width returns the bits that a layer's register is fitted to, or 0 if it is not Sized. For S, see ClipsSum.
func (s *Settings) Width(layer int, r Register) int {
	own := s.Layers[layer].Widths[r]
	switch r {
	case H:
		return cmp.Or(own, s.HBits)
	case S, U, V, W, Theta:
		return cmp.Or(own, s.Bits)
	}
	return 0
}

// ClipsSum reports whether a layer's S is fitted to its Width: after each addend under PerAdd, or else once,
// if it has a width of its own. Otherwise S is exact.
func (s *Settings) ClipsSum(layer int) bool {
	return s.Accumulator == PerAdd || s.Layers[layer].Widths[S] != 0
}

// Format returns a register's fixed-point format, or the zero format for spikes, counts and shifts.
// u, D and an S without a width of its own are as wide as their largest possible value.
func (s *Settings) Format(layer int, r Register) sim.Fixed {
	carries := func(addends int) int { return bits.Len(uint(addends - 1)) }
	width := s.Width(layer, r)
	switch {
	case r == Margin:
		width = max(s.Width(layer, U), s.Width(layer, Theta)) + 1
	case r == S && s.Layers[layer].Widths[S] == 0:
		width = s.Width(layer, W) + carries(s.FanIn(layer))
	case r == D:
		above := min(layer+1, len(s.Layers)-1)
		width = s.Width(above, W) + 1 + MaxSlope + carries(s.Layers[above].Neurons)
	case width == 0:
		return sim.Fixed{}
	}
	return sim.Fixed{Bits: width, Frac: s.Frac}
}

// SameFormats reports whether two networks have the same layers, with the same format for every register.
func (s *Settings) SameFormats(other *Settings) bool {
	if s.Frac != other.Frac || s.Inputs != other.Inputs || len(s.Layers) != len(other.Layers) {
		return false
	}
	for layer, l := range s.Layers {
		if l.Neurons != other.Layers[layer].Neurons {
			return false
		}
		for _, r := range Sized() {
			if s.Width(layer, r) != other.Width(layer, r) || s.Format(layer, r) != other.Format(layer, r) {
				return false
			}
		}
	}
	return true
}
