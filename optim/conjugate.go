package optim

import (
	"cmp"
	"slices"
)

// ConjugateGradient is the method of Fletcher and Reeves. An iteration takes the direction
// u ← −r·g + (Σr·g² / the previous Σr·g²)·u and goes to the lowest point that a line search finds along it.
// It restarts from u = −r·g after as many iterations as there are parameters, and whenever u does not lead downhill.
type ConjugateGradient struct {
	Eta   float64 // the first length that the line search tries after a reset or a failure
	Rates Scales  // r, a diagonal preconditioner

	Direction []float64 // u, as the latest iteration used it
	Norm      float64   // Σr·g², as the latest iteration used it
	Length    float64   // the latest step along u, which the next line search tries first
	Age       int       // iterations since the restart; at 0 the next one restarts
}

var _ Method = (*ConjugateGradient)(nil)

// Reset implements [Method].
func (m *ConjugateGradient) Reset(n int) {
	m.Direction = filled(m.Direction, n, 0)
	m.Norm = 0
	m.Length = m.Eta
	m.Age = 0
}

// Step implements [Method].
func (m *ConjugateGradient) Step(s *Search) Result {
	m.Turn(s.Grad)
	along := line{s, m.Direction}
	if length, found := along.minimize(m.Length); found {
		m.Length, m.Age = length, (m.Age+1)%len(s.P)
		along.propose(length)
		return s.Move()
	}
	steepest := m.Age == 0
	m.Length, m.Age = m.Eta, 0
	if steepest {
		return Stalled
	}
	return Rejected
}

// Turn is the first half of Step: it sets Direction and Norm from the gradient, and Age to 0 if it restarts.
func (m *ConjugateGradient) Turn(grad []float64) {
	var norm, slope float64
	for i, g := range grad {
		norm += float64(m.Rates.At(i) * g * g)
	}
	if m.Age > 0 {
		for i, g := range grad {
			m.Direction[i] = float64(norm/m.Norm*m.Direction[i]) - float64(m.Rates.At(i)*g)
			slope += float64(m.Direction[i] * g)
		}
	}
	if !(slope < 0) {
		m.Age = 0
		for i, g := range grad {
			m.Direction[i] = -m.Rates.At(i) * g
		}
	}
	m.Norm = norm
}

// Clone implements [Method].
func (m *ConjugateGradient) Clone() Method {
	c := *m
	c.Direction = slices.Clone(m.Direction)
	return &c
}

// Check implements [Checker].
func (m *ConjugateGradient) Check(n int) error {
	return cmp.Or(
		checkAtLeastZero("Eta", m.Eta), m.Rates.check("Rates", n),
		checkState("Direction", m.Direction, n), checkAtLeastZero("Length", m.Length), checkAtLeastZero("Age", float64(m.Age)),
	)
}

func (m *ConjugateGradient) idle() bool { return m.Length == 0 || m.Rates.allZero() }

func (m *ConjugateGradient) holds(i int) bool { return m.Rates.At(i) == 0 }
