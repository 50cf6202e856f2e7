package optim

// The factors by which [RP] and [RPMomentum] change a step size: 1 ± 0.3.
const (
	RPGrow   = 1.3
	RPShrink = 0.7
)

// RP is resilient propagation as Saeb, Farajidavar and Seyyedsalehi use it: adapt Δ, then p ← p − r·Δ·σ,
// also when the sign has just flipped.
type RP struct{ Resilient }

var _ Method = (*RP)(nil)

// Step implements [Method].
func (m *RP) Step(s *Search) Result {
	for i, g := range s.Grad {
		m.adapt(i, g, RPGrow, RPShrink)
		s.Propose(i, m.downhill(i))
	}
	return s.Move()
}

// Clone implements [Method].
func (m *RP) Clone() Method { return &RP{m.clone()} }
