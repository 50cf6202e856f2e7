package optim

import (
	"errors"
	"math"
)

// The reasons why a run that has come to rest has not converged.
var (
	// ErrNoStep is why a run halts when its method cannot move.
	ErrNoStep = errors.New("optim: the method cannot move, since Eta is 0 or every parameter is held")
	// ErrStuck is why a run halts when its method finds no step, although a change of one parameter lowers the loss.
	ErrStuck = errors.New("optim: the method is stuck on a slope: scale the parameters and the loss to about 1, or set Rates or Kappa")

	errBadHessian = errors.New("optim: the Hessian is too large or not a number")
)

// idler is a method whose settings may leave it no step to take, whatever the gradient.
type idler interface{ idle() bool }

// seeker is a method that finds the length of its own steps, so that only a minimum should bring it to rest.
type seeker interface{ holds(i int) bool }

// falseRest returns the reason why a run that has come to rest has not converged, or nil if it has.
func (r *Run) falseRest() error {
	if method, ok := r.Method.(idler); ok && method.idle() {
		return ErrNoStep
	}
	if r.Last == Stalled && !allFinite(r.Hess) {
		return errBadHessian
	}
	if method, ok := r.Method.(seeker); ok && r.Status == Converged {
		gain := r.clearGain()
		for i := range r.P {
			if !method.holds(i) && !r.Pinned(i) && r.fallsAlong(i, gain) {
				return ErrStuck
			}
		}
	}
	return nil
}

// clearGain returns a fall of the loss that neither the tolerance nor rounding can account for.
func (r *Run) clearGain() float64 {
	var rounding float64
	for i, g := range r.Grad {
		rounding += float64(roundoff * math.Abs(g*r.P[i]))
	}
	return max(100*r.Tolerance, 1e-6*math.Abs(r.Loss), 1e4*rounding, 1e-290)
}

// fallsAlong reports whether a change of parameter i alone lowers the loss by more than gain. Its trial steps come from
// the point itself, so no scale defeats it. They are a check and no part of the method, so they are not counted as passes.
func (r *Run) fallsAlong(i int, gain float64) bool {
	const tries, shrink = 40, 4
	slope := math.Abs(r.Grad[i])
	step := max(math.Abs(r.Loss)/slope, math.Abs(r.P[i]))
	if r.Hess != nil && r.Hess[i*len(r.P)+i] > 0 {
		step = slope / r.Hess[i*len(r.P)+i]
	}
	copy(r.Trial.P, r.P)
	for try := 0; try < tries && slope*step > gain; try++ {
		r.Propose(i, -math.Copysign(step, r.Grad[i]))
		if r.Problem.Evaluate(r.Trial.P, nil) < r.Loss-gain {
			return true
		}
		step /= shrink
	}
	return false
}
