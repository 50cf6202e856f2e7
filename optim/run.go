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
	// ErrBadSetting is wrapped by the error for a setting that is out of range, or a slice of the wrong length.
	ErrBadSetting = errors.New("optim: bad setting")
)

// Status says whether a run can go on.
type Status int

const (
	Running   Status = iota
	Converged        // the loss has settled, or the method has stalled at a minimum
	Diverged         // the loss passed the ceiling or was not finite, and the run went back to its best point
	Halted           // the run cannot go on, and has not converged: Run.Err says why
)

// Run is one method at work on one problem.
type Run struct {
	Search
	Method Method

	Tolerance float64 // a move is calm if it changes the loss by less than this; at the default, 0, none is
	Ceiling   float64 // a loss above this has diverged; the largest float64 by default

	Status     Status
	Err        error  // why the run has halted, or nil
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
	r.Point = Point{P: make([]float64, n), Grad: make([]float64, n)}
	r.Trial = r.Point.clone()
	if err := r.checkProblem(); err != nil {
		return nil, err
	}
	if box, ok := problem.(Bounded); ok {
		r.lower, r.upper = box.Bounds()
	}
	if err := checkBounds(r.lower, r.upper, n); err != nil {
		return nil, err
	}
	if err := r.install(method); err != nil {
		return nil, err
	}
	if err := r.MoveTo(start); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Run) install(method Method) error {
	if method == nil {
		return errNoMethod
	}
	n := len(r.P)
	method.Reset(n)
	if err := checkIfAble(method, n); err != nil {
		return err
	}
	if _, curved := method.(SecondOrder); !curved {
		r.Hess, r.Trial.Hess = nil, nil
	} else if _, ok := r.Problem.(LeastSquares); ok {
		r.Hess = make([]float64, n*n)
		r.Trial.Hess = make([]float64, n*n)
	} else {
		return ErrNotLeastSquares
	}
	r.Method = method
	return nil
}

// Use goes on from the current point with another method, which it resets. On an error the run keeps its method.
func (r *Run) Use(method Method) error {
	if err := r.checkProblem(); err != nil {
		return err
	}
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
	if err := r.checkProblem(); err != nil {
		return err
	}
	if len(p) != len(r.P) {
		return badSetting("the point has %d values for %d parameters", len(p), len(r.P))
	}
	for i, v := range p {
		r.Trial.P[i] = r.Clamp(i, v)
	}
	r.Try()
	if !r.sound(&r.Trial) {
		r.Passes-- // a refused move is no part of the run's cost
		return ErrBadPoint
	}
	r.Accept()
	r.keepAsBest()
	r.Resume()
	return nil
}

// Resume lets a run go on after a change of settings, even if it had ended.
// A method that had stalled, or could not move, starts afresh.
func (r *Run) Resume() {
	if r.Status == Converged && r.Last == Stalled || r.Status == Halted && !errors.Is(r.Err, ErrBadSetting) {
		r.Method.Reset(len(r.P))
	}
	r.Status, r.Calm = Running, 0
	r.Err = nil
}

// Step makes one iteration, unless the run has ended. It allocates only what the problem does.
func (r *Run) Step() Status {
	if r.Status != Running {
		return r.Status
	}
	if err := r.check(); err != nil {
		return r.halt(err)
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
	if r.Status == Converged || r.Status == Running && r.Last == Moved && r.Loss == before {
		if err := r.falseRest(); err != nil {
			return r.halt(err)
		}
	}
	return r.Status
}

func (r *Run) halt(reason error) Status {
	r.Status, r.Err = Halted, reason
	return Halted
}

func (r *Run) noteMove(lossBefore float64) {
	if r.Loss < r.BestLoss {
		r.keepAsBest()
	}
	if math.Abs(r.Loss-lossBefore) >= r.Tolerance {
		r.Calm = 0
		return
	}
	r.Calm++
	if r.Calm >= CalmIterations {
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
	if r.Method != nil {
		c.Method = r.Method.Clone()
	}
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
