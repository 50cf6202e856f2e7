package optim

import (
	"math"
	"slices"
)

// Point is a parameter vector, with what the problem says of it.
type Point struct {
	P    []float64
	Loss float64
	Grad []float64
	Hess []float64 // row by row; nil unless the method is SecondOrder
}

func (p Point) clone() Point {
	return Point{slices.Clone(p.P), p.Loss, slices.Clone(p.Grad), slices.Clone(p.Hess)}
}

// Search is what a method works on: the problem, the current point, and a trial point to write to.
type Search struct {
	Problem Problem
	Point
	Trial  Point // scratch: it means nothing between iterations
	Passes int64 // evaluations of the problem, the fair measure of a method's cost

	lower, upper []float64
}

// Clamp returns the value nearest to v that parameter i may take.
func (s *Search) Clamp(i int, v float64) float64 {
	if s.lower == nil {
		return v
	}
	return min(max(v, s.lower[i]), s.upper[i])
}

// Pinned reports whether parameter i lies on a bound that the gradient presses it against.
func (s *Search) Pinned(i int) bool {
	return s.lower != nil && (s.P[i] == s.lower[i] && s.Grad[i] > 0 || s.P[i] == s.upper[i] && s.Grad[i] < 0)
}

// Propose sets parameter i of the trial point to the current one plus change, and reports whether a bound held it back.
func (s *Search) Propose(i int, change float64) (clamped bool) {
	wanted := s.P[i] + float64(change)
	s.Trial.P[i] = s.Clamp(i, wanted)
	return s.Trial.P[i] != wanted
}

// Probe returns the loss alone at the trial point, with +Inf for NaN.
func (s *Search) Probe() float64 {
	s.Passes++
	if loss := s.Problem.Evaluate(s.Trial.P, nil); !math.IsNaN(loss) {
		return loss
	}
	return math.Inf(1)
}

// Try evaluates the trial point in full, and returns its loss.
func (s *Search) Try() float64 {
	s.Passes++
	s.evaluate(&s.Trial)
	return s.Trial.Loss
}

// Accept goes to the trial point, which Try has evaluated.
func (s *Search) Accept() Result {
	s.Point, s.Trial = s.Trial, s.Point
	return Moved
}

// Move goes to the trial point, whatever its loss.
func (s *Search) Move() Result {
	s.Try()
	return s.Accept()
}

// Refresh evaluates the current point again, without counting a pass. Call it after restoring P from a saved state.
func (s *Search) Refresh() { s.evaluate(&s.Point) }

func (s *Search) evaluate(at *Point) {
	if at.Hess != nil {
		at.Loss = s.Problem.(LeastSquares).Linearize(at.P, at.Grad, at.Hess)
	} else {
		at.Loss = s.Problem.Evaluate(at.P, at.Grad)
	}
}
