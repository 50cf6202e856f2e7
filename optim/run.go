package optim

import (
	"errors"
	"math"
	"slices"
)

// CalmIterations is how many moves in a row must change the loss by less than the tolerance.
// One is not enough: resilient propagation and momentum both pass through flat moments far from a minimum.
const CalmIterations = 3

var (
	// ErrNotLeastSquares is the error for a second-order method on a problem that gives no Hessian.
	ErrNotLeastSquares = errors.New("optim: the method needs a least-squares problem")
	// ErrBadPoint is the error for a start whose loss is above the ceiling, or whose loss or gradient is not finite.
	ErrBadPoint = errors.New("optim: the loss or its gradient is too large or not a number")
)

// Status says whether a run can go on.
type Status int

const (
	Running   Status = iota
	Converged        // the loss has settled, or the method has stalled
	Diverged         // the loss passed the ceiling or was not finite, and the run went back to its best point
)

// Run is one method at work on one problem.
type Run struct {
	Search
	Method Method

	Tolerance float64 // a move is calm if it changes the loss by less than this; 0 by default
	Ceiling   float64 // a loss above this has diverged; the largest float64 by default

	Status     Status
	Last       Result // of the latest iteration
	Iterations int64
	Calm       int       // calm moves in a row; a rejected iteration neither counts nor interrupts them
	Best       []float64 // the point with the lowest loss since the start or the latest MoveTo
	BestLoss   float64
}

// NewRun resets the method and evaluates the problem at a copy of start.
func NewRun(problem Problem, method Method, start []float64) (*Run, error) {
	n := len(start)
	r := &Run{Ceiling: math.MaxFloat64, Best: make([]float64, n)}
	r.Problem = problem
	if box, ok := problem.(Bounded); ok {
		r.lower, r.upper = box.Bounds()
	}
	r.Point = Point{P: make([]float64, n), Grad: make([]float64, n)}
	r.Trial = r.Point.clone()
	if err := r.install(method); err != nil {
		return nil, err
	}
	if err := r.MoveTo(start); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Run) install(method Method) error {
	n := len(r.P)
	if _, curved := method.(SecondOrder); !curved {
		r.Hess, r.Trial.Hess = nil, nil
	} else if _, ok := r.Problem.(LeastSquares); ok {
		r.Hess = make([]float64, n*n)
		r.Trial.Hess = make([]float64, n*n)
	} else {
		return ErrNotLeastSquares
	}
	r.Method = method
	method.Reset(n)
	return nil
}

// Use goes on from the current point with another method, which it resets.
func (r *Run) Use(method Method) error {
	if err := r.install(method); err != nil {
		return err
	}
	if r.Hess != nil {
		r.Passes++
		r.Refresh()
	}
	r.Resume()
	return nil
}

// MoveTo goes on from the point nearest to p within the bounds. On an error the run stays where it was.
func (r *Run) MoveTo(p []float64) error {
	for i, v := range p {
		r.Trial.P[i] = r.Clamp(i, v)
	}
	r.Try()
	if !r.sound(&r.Trial) {
		return ErrBadPoint
	}
	r.Accept()
	r.keepAsBest()
	r.Resume()
	return nil
}

// Resume lets a run go on after a change of settings, even if it had ended. A method that had stalled starts afresh.
func (r *Run) Resume() {
	if r.Status == Converged && r.Last == Stalled {
		r.Method.Reset(len(r.P))
	}
	r.Status, r.Calm = Running, 0
}

// Step makes one iteration, unless the run has ended. It allocates only what the problem does.
func (r *Run) Step() Status {
	if r.Status != Running {
		return r.Status
	}
	before := r.Loss
	r.Last = r.Method.Step(&r.Search)
	r.Iterations++
	switch {
	case r.Last == Stalled:
		r.Status = Converged
	case r.Last == Rejected:
	case !r.sound(&r.Point):
		copy(r.Trial.P, r.Best)
		r.Move()
		r.Method.Reset(len(r.P))
		r.Status, r.Calm = Diverged, 0
	default:
		r.noteMove(before)
	}
	return r.Status
}

func (r *Run) noteMove(lossBefore float64) {
	if r.Loss < r.BestLoss {
		r.keepAsBest()
	}
	if math.Abs(r.Loss-lossBefore) >= r.Tolerance {
		r.Calm = 0
	} else if r.Calm++; r.Calm >= CalmIterations {
		r.Status = Converged
	}
}

// Minimize steps until the run ends, or for that many iterations at most.
func (r *Run) Minimize(iterations int) Status {
	for i := 0; i < iterations && r.Status == Running; i++ {
		r.Step()
	}
	return r.Status
}

// Clone returns a copy that shares only the problem. Give the copy its own Problem if both are to run
// at once and the problem keeps scratch space.
func (r *Run) Clone() *Run {
	c := *r
	c.Point = r.Point.clone()
	c.Trial = r.Trial.clone()
	c.Best = slices.Clone(r.Best)
	c.Method = r.Method.Clone()
	return &c
}

func (r *Run) keepAsBest() {
	copy(r.Best, r.P)
	r.BestLoss = r.Loss
}

func (r *Run) sound(at *Point) bool {
	return finite(at.Loss) && at.Loss <= r.Ceiling && allFinite(at.P) && allFinite(at.Grad)
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func allFinite(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !finite(v) })
}
