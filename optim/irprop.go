package optim

// The factors by which [IRprop] changes a step size.
const (
	IRpropGrow   = 1.2
	IRpropShrink = 0.5
)

// IRprop is iRprop− of Igel and Hüsken. It differs from [RP] in its factors, and in that a parameter
// whose sign has flipped rests for one iteration, with σ = 0.
type IRprop struct{ Resilient }

var _ Method = (*IRprop)(nil)

// Step implements [Method].
func (m *IRprop) Step(s *Search) Result {
	for i, g := range s.Grad {
		if m.adapt(i, g, IRpropGrow, IRpropShrink) {
			m.Signs[i] = 0
		}
		s.Propose(i, m.downhill(i))
	}
	return s.Move()
}

// Clone implements [Method].
func (m *IRprop) Clone() Method { return &IRprop{m.clone()} }
