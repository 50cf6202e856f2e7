package optim

import (
	"cmp"
	"slices"
)

// Momentum applies v ← μ·v − η·r·g, then p ← p + v. A parameter that meets a bound loses its velocity.
type Momentum struct {
	Eta   float64 // the learning rate η
	Mu    float64 // the momentum μ, from 0 to below 1
	Rates Scales  // r, each parameter's share of η

	Velocity []float64
}

var _ Method = (*Momentum)(nil)

// Reset implements [Method].
func (m *Momentum) Reset(n int) { m.Velocity = filled(m.Velocity, n, 0) }

// Step implements [Method].
func (m *Momentum) Step(s *Search) Result {
	for i, g := range s.Grad {
		m.Velocity[i] = float64(m.Mu*m.Velocity[i]) - float64(m.Eta*m.Rates.At(i)*g)
		if s.Propose(i, m.Velocity[i]) {
			m.Velocity[i] = 0
		}
	}
	return s.Move()
}

// Clone implements [Method].
func (m *Momentum) Clone() Method {
	c := *m
	c.Velocity = slices.Clone(m.Velocity)
	return &c
}

// Check implements [Checker].
func (m *Momentum) Check(n int) error {
	return cmp.Or(checkAtLeastZero("Eta", m.Eta), checkMomentum(m.Mu), m.Rates.check("Rates", n), checkState("Velocity", m.Velocity, n))
}

func (m *Momentum) idle() bool { return m.Eta == 0 || m.Rates.allZero() }
