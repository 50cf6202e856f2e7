package optim

import "cmp"

// SteepestDescent applies p ← p − η·r·g. On a quadratic loss with r = 1 it is stable for η < 2/λmax.
type SteepestDescent struct {
	Eta   float64 // the learning rate η
	Rates Scales  // r, each parameter's share of it
}

var _ Method = (*SteepestDescent)(nil)

// Reset implements [Method]. Steepest descent has no state.
func (m *SteepestDescent) Reset(int) {}

// Step implements [Method].
func (m *SteepestDescent) Step(s *Search) Result {
	for i, g := range s.Grad {
		s.Propose(i, -m.Eta*m.Rates.At(i)*g)
	}
	return s.Move()
}

// Clone implements [Method].
func (m *SteepestDescent) Clone() Method {
	c := *m
	return &c
}

// Check implements [Checker].
func (m *SteepestDescent) Check(n int) error {
	return cmp.Or(checkAtLeastZero("Eta", m.Eta), m.Rates.check("Rates", n))
}

func (m *SteepestDescent) idle() bool { return m.Eta == 0 || m.Rates.allZero() }
