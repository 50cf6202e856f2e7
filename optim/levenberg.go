package optim

import (
	"cmp"
	"slices"
)

// The damping of [LevenbergMarquardt] moves by DampingFactor, never falls below MinDamping, and stalls above MaxDamping.
const (
	DampingFactor = 10
	MinDamping    = 1e-30
	MaxDamping    = 1e16
)

// roundoff is the share of the loss below which a gain cannot be told from rounding.
const roundoff = 0x1p-53

// LevenbergMarquardt solves (H + μ·diag κ)·δ = g and tries p − δ. If the loss falls it moves there and lowers the
// damping μ. Otherwise it keeps p and raises μ. A parameter that is held, or pressed against a bound, is left out of the system.
type LevenbergMarquardt struct {
	Mu    float64 // the damping after a reset, above 0
	Kappa Scales  // κ, each parameter's share of the damping
	Held  []bool  // the parameters that stay as they are, or nil for none; clones share it
	// Probing takes a pass for the loss alone at each trial point, and the Hessian only where that is lower.
	// It finds the same points, and pays where a Hessian costs many times a loss.
	Probing bool

	Damping float64   // μ, as the next iteration will use it
	Delta   []float64 // δ, as the latest iteration tried it; zeros if the system had no solution

	system []float64
}

var _ SecondOrder = (*LevenbergMarquardt)(nil)

// UsesHessian implements [SecondOrder].
func (m *LevenbergMarquardt) UsesHessian() {}

// Reset implements [Method].
func (m *LevenbergMarquardt) Reset(n int) {
	m.Damping = m.Mu
	m.Delta = filled(m.Delta, n, 0)
	m.system = filled(m.system, n*n, 0)
}

// Step implements [Method].
func (m *LevenbergMarquardt) Step(s *Search) Result {
	solved := m.Solve(s)
	if solved {
		for i, delta := range m.Delta {
			s.Propose(i, -delta)
		}
		if (!m.Probing || s.Probe() < s.Loss) && s.Try() < s.Loss {
			m.Damping = max(m.Damping/DampingFactor, MinDamping)
			return s.Accept()
		}
	}
	m.Damping *= DampingFactor
	// More damping promises less than δ·g, so once that is lost in rounding there is no use in trying it.
	if m.Damping > MaxDamping || solved && dot(m.Delta, s.Grad) <= roundoff*s.Loss {
		return Stalled
	}
	return Rejected
}

// Solve is the first half of Step: it sets Delta by Cholesky's method, or returns false if the system is singular.
func (m *LevenbergMarquardt) Solve(s *Search) bool {
	n := len(s.P)
	copy(m.system, s.Hess)
	copy(m.Delta, s.Grad)
	for i := range n {
		m.system[i*n+i] += float64(m.Damping * m.Kappa.At(i))
		if m.holds(i) || s.Pinned(i) {
			for k := range n {
				m.system[i*n+k], m.system[k*n+i] = 0, 0
			}
			m.system[i*n+i], m.Delta[i] = 1, 0
		}
	}
	if !factorize(m.system, n) {
		clear(m.Delta)
		return false
	}
	substitute(m.system, m.Delta)
	return true
}

// Clone implements [Method].
func (m *LevenbergMarquardt) Clone() Method {
	c := *m
	c.Delta = slices.Clone(m.Delta)
	c.system = slices.Clone(m.system)
	return &c
}

// Check implements [Checker].
func (m *LevenbergMarquardt) Check(n int) error {
	switch {
	case !(m.Mu > 0 && m.Mu <= MaxDamping):
		return badSetting("Mu = %g: give a damping above 0 and up to %g, such as 0.01", m.Mu, MaxDamping)
	case len(m.system) != n*n:
		return badSetting("the method was not reset for %d parameters: change a run's method with Use", n)
	case !(m.Damping > 0 && finite(m.Damping)):
		return badSetting("Damping = %g: give a finite number above 0", m.Damping)
	case m.Held != nil && len(m.Held) != n:
		return badSetting("Held has %d values for %d parameters: give one for each, or nil", len(m.Held), n)
	case slices.Contains(m.Kappa, 0):
		return badSetting("Kappa has a 0, which no damping could raise: give factors above 0")
	}
	return cmp.Or(m.Kappa.check("Kappa", n), checkState("Delta", m.Delta, n))
}

func (m *LevenbergMarquardt) holds(i int) bool { return m.Held != nil && m.Held[i] }

func (m *LevenbergMarquardt) idle() bool { return m.Held != nil && !slices.Contains(m.Held, false) }
