package optim

// Method is one way of choosing the next point. Its settings and its state are exported fields.
//
// Products are written float64(a*b) where a sum follows. That forbids a fused multiply-add,
// so the first-order methods round alike on every architecture.
type Method interface {
	// Reset clears the state, for a problem with n parameters.
	Reset(n int)
	// Step makes one iteration. The search holds the loss and the gradient at its point, before and after.
	Step(s *Search) Result
	// Clone returns a copy that shares nothing that Step changes.
	Clone() Method
}

// SecondOrder is a method that reads Search.Hess, and so needs a [LeastSquares] problem.
type SecondOrder interface {
	Method
	UsesHessian()
}

// Result says what one iteration did.
type Result int

const (
	Moved    Result = iota // it went to a new point
	Rejected               // it kept the point, and will try another way
	Stalled                // it kept the point, and has nothing left to try
)

// Scales holds one factor for each parameter. Nil means all ones. Clones share it, so replace it to change it.
type Scales []float64

// At returns parameter i's factor.
func (s Scales) At(i int) float64 {
	if s == nil {
		return 1
	}
	return s[i]
}

// filled returns n copies of v, in the old slice if that has the length.
func filled(old []float64, n int, v float64) []float64 {
	if len(old) != n {
		old = make([]float64, n)
	}
	for i := range old {
		old[i] = v
	}
	return old
}
