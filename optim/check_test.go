package optim_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/optim"
)

// offsets has the residuals p₀ − 1 and p₁.
var offsets = optim.Residuals{Len: 2, Func: func(p, r []float64, jac *mat.Dense) {
	r[0], r[1] = p[0]-1, p[1]
	if jac != nil {
		jac.Copy(mat.NewDiagDense(2, []float64{1, 1}))
	}
}}

type boxed struct {
	bowl
	lower, upper []float64
}

func (b boxed) Bounds() (lower, upper []float64) { return b.lower, b.upper }

func newRun(t *testing.T, problem optim.Problem, method optim.Method) *optim.Run {
	t.Helper()
	run, err := optim.NewRun(problem, method, []float64{4, 2})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func requireRefusal(t *testing.T, err error, naming string) {
	t.Helper()
	if !errors.Is(err, optim.ErrBadSetting) || !strings.Contains(err.Error(), naming) {
		t.Errorf("got %v, want a refusal that names %s", err, naming)
	}
}

func TestAMethodThatCannotMoveHalts(t *testing.T) {
	held := optim.Scales{0, 0}
	for _, method := range []optim.Method{
		&optim.SteepestDescent{}, &optim.Momentum{}, &optim.ConjugateGradient{}, &optim.RP{}, &optim.RPMomentum{}, &optim.IRprop{},
		&optim.SteepestDescent{Eta: 1, Rates: held}, &optim.Momentum{Eta: 1, Rates: held}, &optim.ConjugateGradient{Eta: 1, Rates: held},
		&optim.RP{Resilient: optim.Resilient{Eta: 1, Rates: held}},
	} {
		for _, tolerance := range []float64{0, 1e-9} {
			run := newRun(t, bowl{}, method)
			run.Tolerance = tolerance
			if run.Minimize(10) != optim.Halted || run.Err != optim.ErrNoStep || !slices.Equal(run.P, []float64{4, 2}) {
				t.Errorf("%T at tolerance %g: status %d, %v, at %v", method, tolerance, run.Status, run.Err, run.P)
			}
		}
	}
}

func TestAHaltedRunResumesOnceItCanMove(t *testing.T) {
	method := &optim.IRprop{}
	run := newRun(t, bowl{}, method)
	run.Tolerance = 1e-14
	run.Step()
	method.Eta = 0.1
	run.Resume()
	if run.Minimize(1000) != optim.Converged || run.Err != nil || run.Loss > 1e-9 {
		t.Errorf("status %d, %v, loss %g", run.Status, run.Err, run.Loss)
	}
}

func TestCoastingToAStopIsNotConvergence(t *testing.T) {
	method := &optim.Momentum{Eta: 0.001, Mu: 0.5}
	run := newRun(t, bowl{}, method)
	run.Tolerance = 1e-6
	run.Minimize(2)
	method.Eta = 0
	if run.Minimize(1000) != optim.Halted {
		t.Errorf("status %d at the loss %g", run.Status, run.Loss)
	}
}

func TestBadMethodsAreRefused(t *testing.T) {
	nan := math.NaN()
	for naming, method := range map[string]optim.Method{
		"no method":     nil,
		"Eta = -1":      &optim.SteepestDescent{Eta: -1},
		"Eta = NaN":     &optim.ConjugateGradient{Eta: nan},
		"Eta = +Inf":    &optim.IRprop{Resilient: optim.Resilient{Eta: math.Inf(1)}},
		"Mu = 1":        &optim.Momentum{Eta: 1, Mu: 1},
		"Mu = -1":       &optim.RPMomentum{Mu: -1},
		"Mu = 0":        &optim.LevenbergMarquardt{},
		"Mu = NaN":      &optim.LevenbergMarquardt{Mu: nan},
		"Mu = 1e+300":   &optim.LevenbergMarquardt{Mu: 1e300},
		"Kappa has a 0": &optim.LevenbergMarquardt{Mu: 1, Kappa: optim.Scales{1, 0}},
		"Kappa has 3":   &optim.LevenbergMarquardt{Mu: 1, Kappa: optim.Scales{1, 1, 1}},
		"Rates has 1":   &optim.Momentum{Eta: 1, Rates: optim.Scales{1}},
		"Rates[1] = -2": &optim.RP{Resilient: optim.Resilient{Eta: 1, Rates: optim.Scales{1, -2}}},
	} {
		_, err := optim.NewRun(offsets, method, []float64{4, 2})
		requireRefusal(t, err, naming)
		run := newRun(t, offsets, &optim.LevenbergMarquardt{Mu: 1})
		requireRefusal(t, run.Use(method), naming)
		if run.Minimize(100) != optim.Converged {
			t.Errorf("%s: the refusal spoiled the run: %v", naming, run.Err)
		}
	}
}

func TestBadProblemsAndPointsAreRefused(t *testing.T) {
	method := &optim.SteepestDescent{Eta: 0.01}
	for naming, problem := range map[string]optim.Problem{
		"no problem": nil,
		"Len = 0":    optim.Residuals{},
		"Func":       optim.Residuals{Len: 1},
		"1 lower":    boxed{lower: []float64{0}, upper: []float64{1, 1}},
		"2 and 1":    boxed{lower: []float64{0, 2}, upper: []float64{1, 1}},
		"NaN and 1":  boxed{lower: []float64{0, math.NaN()}, upper: []float64{1, 1}},
	} {
		_, err := optim.NewRun(problem, method, []float64{4, 2})
		requireRefusal(t, err, naming)
	}
	_, err := optim.NewRun(bowl{}, method, nil)
	requireRefusal(t, err, "no parameters")
	requireRefusal(t, newRun(t, bowl{}, method).MoveTo([]float64{1}), "1 values for 2")
	requireRefusal(t, new(optim.Run).Clone().Use(method), "no problem")
}

func TestASettingSpoiledMidwayHaltsTheRun(t *testing.T) {
	for naming, spoil := range map[string]func(*optim.Run){
		"Tolerance":  func(r *optim.Run) { r.Tolerance = math.NaN() },
		"Ceiling":    func(r *optim.Run) { r.Ceiling = math.NaN() },
		"Eta":        func(r *optim.Run) { r.Method.(*optim.Momentum).Eta = -1 },
		"Steps":      func(r *optim.Run) { r.Method = &optim.RP{} },
		"Hess":       func(r *optim.Run) { r.Method = &optim.LevenbergMarquardt{Mu: 1} },
		"P has 1":    func(r *optim.Run) { r.P = r.P[:1] },
		"no problem": func(r *optim.Run) { *r = optim.Run{} },
	} {
		run := newRun(t, offsets, &optim.Momentum{Eta: 0.01})
		run.Step()
		spoil(run)
		if run.Step() != optim.Halted {
			t.Errorf("%s: status %d", naming, run.Status)
		}
		requireRefusal(t, run.Err, naming)
	}
}

type brokenHessian struct{ bowl }

func (b brokenHessian) Linearize(p, grad, hess []float64) float64 {
	hess[0] = math.NaN()
	return b.Evaluate(p, grad)
}

func TestABrokenHessianIsNotConvergence(t *testing.T) {
	run := newRun(t, brokenHessian{}, &optim.LevenbergMarquardt{Mu: 1})
	if run.Minimize(100) != optim.Halted {
		t.Errorf("status %d at the loss %g", run.Status, run.Loss)
	}
}

// scaledOffsets has the residuals gain·(p₀/unit − 1) and gain·(p₁ − 3).
func scaledOffsets(gain, unit float64) optim.Residuals {
	return optim.Residuals{Len: 2, Func: func(p, r []float64, jac *mat.Dense) {
		r[0], r[1] = gain*(p[0]/unit-1), gain*(p[1]-3)
		if jac != nil {
			jac.Copy(mat.NewDiagDense(2, []float64{gain / unit, gain}))
		}
	}}
}

func TestAtAnyScaleOnlyTheMinimumIsConvergence(t *testing.T) {
	scales := []float64{1e-60, 1e-30, 1e-12, 1e-6, 1, 1e6, 1e12, 1e30, 1e60}
	stuck := 0
	for _, gain := range scales {
		for _, unit := range scales {
			for _, method := range []optim.Method{&optim.ConjugateGradient{Eta: 0.1}, &optim.LevenbergMarquardt{Mu: 0.01}} {
				for _, tolerance := range []float64{0, 1e-14 * gain * gain} {
					run, err := optim.NewRun(scaledOffsets(gain, unit), method, []float64{4 * unit, 2})
					if err != nil {
						t.Fatal(err)
					}
					run.Tolerance = tolerance
					status := run.Minimize(200)
					off := math.Hypot(run.P[0]/unit-1, run.P[1]-3)
					if status == optim.Converged && off > 1e-5 || status == optim.Halted && off < 1e-13 {
						t.Errorf("%T, gain %g, unit %g: status %d at %g from the minimum", method, gain, unit, status, off)
					}
					if run.Err == optim.ErrStuck {
						stuck++
					}
				}
			}
		}
	}
	if stuck == 0 {
		t.Error("no scale was extreme enough to stall a method")
	}
}

func TestLevenbergMarquardtHoldsParameters(t *testing.T) {
	run := newRun(t, offsets, &optim.LevenbergMarquardt{Mu: 1, Held: []bool{false, true}})
	if run.Minimize(100) != optim.Converged || math.Abs(run.P[0]-1) > 1e-7 || run.P[1] != 2 {
		t.Errorf("status %d at %v", run.Status, run.P)
	}
	run = newRun(t, offsets, &optim.LevenbergMarquardt{Mu: 1, Held: []bool{true, true}})
	if run.Minimize(100) != optim.Halted {
		t.Errorf("with all held, the status is %d", run.Status)
	}
}
