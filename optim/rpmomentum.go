package optim

import (
	"cmp"
	"slices"
)

// RPMomentum adapts Δ as [RP] does, then applies v ← μ·v − (1−μ)·r·Δ·σ and p ← p + v.
// A parameter loses its velocity when its sign flips, without which it would circle the minimum, and at a bound.
type RPMomentum struct {
	Resilient
	Mu float64 // the momentum μ, from 0 to below 1

	Velocity []float64
}

var _ Method = (*RPMomentum)(nil)

// Reset implements [Method].
func (m *RPMomentum) Reset(n int) {
	m.Resilient.Reset(n)
	m.Velocity = filled(m.Velocity, n, 0)
}

// Step implements [Method].
func (m *RPMomentum) Step(s *Search) Result {
	for i, g := range s.Grad {
		if m.adapt(i, g, RPGrow, RPShrink) {
			m.Velocity[i] = 0
		}
		m.Velocity[i] = float64(m.Mu*m.Velocity[i]) + float64((1-m.Mu)*m.downhill(i))
		if s.Propose(i, m.Velocity[i]) {
			m.Velocity[i] = 0
		}
	}
	return s.Move()
}

// Clone implements [Method].
func (m *RPMomentum) Clone() Method {
	return &RPMomentum{m.clone(), m.Mu, slices.Clone(m.Velocity)}
}

// Check implements [Checker].
func (m *RPMomentum) Check(n int) error {
	return cmp.Or(m.Resilient.Check(n), checkMomentum(m.Mu), checkState("Velocity", m.Velocity, n))
}
