package optim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Checker is a method or a problem that can refuse its own settings. A run asks when it takes one on, and before each iteration.
type Checker interface {
	// Check returns an error that wraps [ErrBadSetting] unless the settings and the state suit n parameters.
	Check(n int) error
}

func badSetting(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBadSetting, fmt.Sprintf(format, args...))
}

func checkAtLeastZero(name string, v float64) error {
	if v >= 0 && finite(v) {
		return nil
	}
	return badSetting("%s = %g: give a finite number, 0 or more", name, v)
}

func checkMomentum(mu float64) error {
	if mu >= 0 && mu < 1 {
		return nil
	}
	return badSetting("Mu = %g: give a momentum from 0 to below 1", mu)
}

// checkState finds state that was resized, or a method that was put into a run without its Reset.
func checkState(name string, state []float64, n int) error {
	if len(state) == n {
		return nil
	}
	return badSetting("%s has %d values and needs %d: start a run with NewRun, and change its method with Use", name, len(state), n)
}

func (s Scales) check(name string, n int) error {
	if s != nil && len(s) != n {
		return badSetting("%s has %d factors for %d parameters: give one for each, or nil", name, len(s), n)
	}
	for i, v := range s {
		if !(v >= 0 && finite(v)) {
			return checkAtLeastZero(fmt.Sprintf("%s[%d]", name, i), v)
		}
	}
	return nil
}

func (s Scales) allZero() bool { return s != nil && slices.Max(s) == 0 }

func checkBounds(lower, upper []float64, n int) error {
	if lower == nil && upper == nil {
		return nil
	}
	if len(lower) != n || len(upper) != n {
		return badSetting("Bounds gives %d lower and %d upper limits for %d parameters", len(lower), len(upper), n)
	}
	for i := range n {
		if !(lower[i] <= upper[i]) {
			return badSetting("Bounds gives parameter %d the limits %g and %g, between which no number lies", i, lower[i], upper[i])
		}
	}
	return nil
}

func checkIfAble[T any](part T, n int) error {
	if checker, ok := any(part).(Checker); ok {
		return checker.Check(n)
	}
	return nil
}

// checkProblem returns an error unless the run can evaluate its problem.
func (r *Run) checkProblem() error {
	n := len(r.Best)
	switch {
	case r.Problem == nil:
		return badSetting("there is no problem: give one to NewRun")
	case n == 0:
		return badSetting("there are no parameters: give NewRun a start with one or more")
	case math.IsNaN(r.Ceiling):
		return badSetting("Ceiling is not a number")
	}
	if _, curved := r.Problem.(LeastSquares); r.Hess != nil && !curved {
		return ErrNotLeastSquares
	}
	return cmp.Or(checkState("P", r.P, n), checkState("Grad", r.Grad, n), checkIfAble(r.Problem, n))
}

var errNoMethod = badSetting("there is no method: give one to NewRun or Use")

// check returns an error unless the run can make an iteration. Its fields are open to change between any two.
func (r *Run) check() error {
	if err := r.checkProblem(); err != nil {
		return err
	}
	if r.Method == nil {
		return errNoMethod
	}
	n := len(r.P)
	if _, curved := r.Method.(SecondOrder); curved && len(r.Hess) != n*n {
		return checkState("Hess", r.Hess, n*n)
	}
	return cmp.Or(checkAtLeastZero("Tolerance", r.Tolerance), checkIfAble(r.Method, n))
}
