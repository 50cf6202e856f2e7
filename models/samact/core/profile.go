package core

import (
	"cmp"
	"fmt"
)

// Profile holds every choice that the equations leave to the hardware.
type Profile struct {
	Bits, Frac   int // W, θ, U and V have Bits bits, unless a layer has Widths; Frac of them lie after the binary point
	HBits        int // the width of H
	Rounding     Rounding
	Overflow     Overflow
	SignOrder    SignOrder
	Accumulator  Accumulator
	TeachWeights TeachWeights
	Latency      int // 1 makes a layer read the spikes that the layer below gave a tick earlier
	Between      Between
	Pattern      Pattern
}

// DefaultProfile returns 32-bit words with 20 fractional bits, and the first of every choice.
func DefaultProfile() Profile { return Profile{Bits: 32, Frac: 20, HBits: 32} }

// Rounding says what a right shift does with the bits that it drops.
type Rounding int

const (
	Floor Rounding = iota
	TowardZero
	HalfUp
)

// Overflow says what becomes of a value that its register cannot hold.
type Overflow int

const (
	Saturate Overflow = iota
	Wrap
)

// SignOrder says whether a learning term takes the error's sign after its shift or before it.
type SignOrder int

const (
	ShiftFirst SignOrder = iota
	SignFirst
)

// Accumulator says whether S is summed exactly, or is fitted to its width after each addend.
type Accumulator int

const (
	Wide Accumulator = iota
	PerAdd
)

// TeachWeights says whether equation 13 reads W before this tick's update or after it.
type TeachWeights int

const (
	BeforeUpdate TeachWeights = iota
	AfterUpdate
)

// Between says whether V, H and X carry over from one sample to the next.
type Between int

const (
	Clear Between = iota
	Keep
)

// Pattern says how a count of spikes is laid out over a sample's ticks.
type Pattern int

const (
	Spread Pattern = iota
	Burst
)

// Fires reports whether a line with count spikes in a sample of so many ticks spikes at tick t.
func (p Pattern) Fires(count, t, ticks int) bool {
	if p == Burst {
		return t < count
	}
	return t*count%ticks < count
}

// Validate refuses widths that do not go together, and choices that do not exist.
func (p *Profile) Validate() error {
	switch {
	case p.Bits < 6 || p.Bits > 32:
		return fmt.Errorf("bits = %d: give 6 to 32", p.Bits)
	case p.Frac < 1 || p.Frac > p.Bits-2:
		const advice = "set frac from 1 to %d, which leaves a sign bit and a whole bit"
		return fmt.Errorf("frac = %d does not fit bits = %d: "+advice, p.Frac, p.Bits, p.Bits-2)
	}
	return cmp.Or(
		p.CheckWidth("hbits", H, p.HBits),
		checkRange("Rounding", p.Rounding, Floor, HalfUp),
		checkRange("Overflow", p.Overflow, Saturate, Wrap),
		checkRange("SignOrder", p.SignOrder, ShiftFirst, SignFirst),
		checkRange("Accumulator", p.Accumulator, Wide, PerAdd),
		checkRange("TeachWeights", p.TeachWeights, BeforeUpdate, AfterUpdate),
		checkRange("Latency", p.Latency, 0, 1),
		checkRange("Between", p.Between, Clear, Keep),
		checkRange("Pattern", p.Pattern, Spread, Burst),
	)
}

// One returns the raw value of 1.0.
func (p *Profile) One() int64 { return 1 << p.Frac }

// Shr shifts v right by n with the profile's rounding. A negative n shifts left.
func (p *Profile) Shr(v int64, n int) int64 {
	if n <= 0 {
		return v << -n
	}
	n = min(n, 62) & 63
	switch {
	case p.Rounding == HalfUp:
		return (v + 1<<(n-1)) >> n
	case p.Rounding == TowardZero && v < 0:
		return -(-v >> n)
	}
	return v >> n
}

// Decay returns (1 - 2^-a)·v as the hardware has it: v - (v >> a).
func (p *Profile) Decay(v int64, a int) int64 { return v - p.Shr(v, a) }

// Term returns e·v·2^-n for an error e of -1, 0 or 1.
func (p *Profile) Term(e, v int64, n int) int64 {
	if p.SignOrder == SignFirst {
		return p.Shr(e*v, n)
	}
	return e * p.Shr(v, n)
}

// Fit returns what a register of so many bits holds after v is written to it.
func (p *Profile) Fit(v int64, bits int) int64 {
	spare := -bits & 63
	wrapped := v << spare >> spare
	if wrapped == v || p.Overflow == Wrap {
		return wrapped
	}
	return highest(bits) ^ v>>63
}

func highest(bits int) int64 { return 1<<(bits-1) - 1 }

// Surrogate stands in for the derivative g'(u) of the firing step. Its value is always 2^-shift.
type Surrogate struct {
	// Linear selects the constant 2^Slope. The vendor holds a patent on its use in equation 13.
	Linear bool
	Slope  int
	// Otherwise it is 2^-Alpha where |u| <= 2^-Gamma, and 2^-Beta elsewhere.
	Alpha, Beta, Gamma int
}

// Window returns the largest raw |u| that lies in the step's peak.
func (s *Surrogate) Window(p *Profile) int64 { return p.One() >> s.Gamma }

// Shift returns the shift for a neuron whose potential is u above its threshold.
func (s *Surrogate) Shift(p *Profile, u int64) int {
	if s.Linear {
		return -s.Slope
	}
	outside := int((s.Window(p) - max(u, -u)) >> 63) // all ones or none: a branch here would be mispredicted
	return s.Alpha&^outside | s.Beta&outside
}

// Least returns the smallest shift, which makes the largest update.
func (s Surrogate) Least() int {
	if s.Linear {
		return -s.Slope
	}
	return min(s.Alpha, s.Beta)
}

func (s Surrogate) String() string {
	if s.Linear {
		return fmt.Sprintf("linear(%d)", s.Slope)
	}
	return fmt.Sprintf("step(%d,%d,%d)", s.Alpha, s.Beta, s.Gamma)
}
