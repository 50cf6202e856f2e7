// Package optim holds gradient optimisers that take one iteration at a time.
//
// A [Run] drives a [Method] on a [Problem]. Between any two iterations a program may read or change every setting
// and every piece of state, swap the method, or copy the whole run and take the copy elsewhere.
//
// No setting has a default, since η = 0 is a real one: it holds the point. A run whose method cannot move ends as
// [Halted], and not as [Converged]. So does one whose settings have become invalid, and one that is stuck on a slope
// because the problem is badly scaled. Run.Err then gives the reason.
package optim

import "gonum.org/v1/gonum/mat"

// Problem is a loss to minimise.
type Problem interface {
	// Evaluate returns the loss at p and, unless grad is nil, writes its gradient there. It does not change p.
	Evaluate(p, grad []float64) float64
}

// LeastSquares is a problem whose loss is a sum of squares, as [LevenbergMarquardt] requires.
type LeastSquares interface {
	Problem
	// Linearize is Evaluate, and also writes the Gauss-Newton Hessian JᵀJ, row by row, scaled as the loss is.
	Linearize(p, grad, hess []float64) float64
}

// Bounded is a problem whose parameters must stay in a box. Every point that a method tries is clamped to it.
type Bounded interface {
	Problem
	// Bounds returns each parameter's limits, which may be infinite.
	Bounds() (lower, upper []float64)
}

// Residuals makes a [LeastSquares] problem, with the loss ½Σr², from residuals and their Jacobian.
// It allocates both for each call, so that copies of a run can share it.
type Residuals struct {
	Len int // the number of residuals
	// Func writes the residuals at p. Unless jac is nil, it also sets jac[i, k] to ∂r[i]/∂p[k].
	Func func(p, r []float64, jac *mat.Dense)
}

var _ LeastSquares = Residuals{}

// Evaluate implements [Problem].
func (f Residuals) Evaluate(p, grad []float64) float64 { return f.Linearize(p, grad, nil) }

// Linearize implements [LeastSquares].
func (f Residuals) Linearize(p, grad, hess []float64) float64 {
	var jac *mat.Dense
	if grad != nil {
		jac = mat.NewDense(f.Len, len(p), nil)
	}
	r := mat.NewVecDense(f.Len, nil)
	f.Func(p, r.RawVector().Data, jac)
	if grad != nil {
		mat.NewVecDense(len(p), grad).MulVec(jac.T(), r)
	}
	if hess != nil {
		mat.NewDense(len(p), len(p), hess).Mul(jac.T(), jac)
	}
	return mat.Dot(r, r) / 2
}

// Check implements [Checker].
func (f Residuals) Check(int) error {
	switch {
	case f.Len < 1:
		return badSetting("Residuals.Len = %d: give the number of residuals, 1 or more", f.Len)
	case f.Func == nil:
		return badSetting("Residuals.Func is nil")
	}
	return nil
}
