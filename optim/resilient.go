package optim

import (
	"cmp"
	"slices"
)

// The limits of a resilient method's step sizes.
const (
	MinStep = 1e-12
	MaxStep = 1.0
)

// Resilient is what the resilient methods share. They read only the sign σ of each slope, and keep a step size Δ for
// each parameter that grows while the sign holds and shrinks when it flips.
type Resilient struct {
	Eta   float64 // every Δ after a reset
	Rates Scales  // r, each parameter's unit: it moves by r·Δ

	Steps []float64 // Δ
	Signs []float64 // σ, as the latest iteration used it
}

// Reset implements [Method].
func (m *Resilient) Reset(n int) {
	m.Steps, m.Signs = filled(m.Steps, n, m.Eta), filled(m.Signs, n, 0)
}

// adapt updates parameter i's step size and sign from its slope, and reports whether the sign flipped.
func (m *Resilient) adapt(i int, slope, grow, shrink float64) (flipped bool) {
	sign := float64(cmp.Compare(slope, 0))
	agreement := sign * m.Signs[i]
	switch {
	case agreement > 0:
		m.Steps[i] = min(m.Steps[i]*grow, MaxStep)
	case agreement < 0:
		m.Steps[i] = max(m.Steps[i]*shrink, MinStep)
	}
	m.Signs[i] = sign
	return agreement < 0
}

// downhill returns −r·Δ·σ.
func (m *Resilient) downhill(i int) float64 { return -m.Rates.At(i) * m.Steps[i] * m.Signs[i] }

func (m Resilient) clone() Resilient {
	m.Steps = slices.Clone(m.Steps)
	m.Signs = slices.Clone(m.Signs)
	return m
}

// Check implements [Checker].
func (m *Resilient) Check(n int) error {
	return cmp.Or(
		checkAtLeastZero("Eta", m.Eta), m.Rates.check("Rates", n),
		checkState("Steps", m.Steps, n), Scales(m.Steps).check("Steps", n), checkState("Signs", m.Signs, n),
	)
}

func (m *Resilient) idle() bool { return Scales(m.Steps).allZero() || m.Rates.allZero() }
