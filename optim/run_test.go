package optim

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// valley is ½(p₀ − 1)² + ½(p₀ + 2p₁)², whose minimum is at (1, −½).
type valley struct{}

func (v valley) Evaluate(p, grad []float64) float64 { return v.Linearize(p, grad, nil) }

func (valley) Linearize(p, grad, hess []float64) float64 {
	a, b := p[0]-1, p[0]+2*p[1]
	copy(grad, []float64{a + b, 2 * b})
	copy(hess, []float64{2, 2, 2, 4})
	return (a*a + b*b) / 2
}

// fenced keeps p₁ at 0 or above, which moves the minimum to (½, 0).
type fenced struct{ valley }

func (fenced) Bounds() (lower, upper []float64) {
	return []float64{math.Inf(-1), 0}, []float64{math.Inf(1), math.Inf(1)}
}

func methods(rates Scales) map[string]Method {
	resilient := Resilient{Eta: 0.1, Rates: rates}
	return map[string]Method{
		"sd":          &SteepestDescent{Eta: 0.1, Rates: rates},
		"momentum":    &Momentum{Eta: 0.1, Mu: 0.8, Rates: rates},
		"cg":          &ConjugateGradient{Eta: 0.1, Rates: rates},
		"lm":          &LevenbergMarquardt{Mu: 0.01},
		"rp":          &RP{resilient},
		"rp-momentum": &RPMomentum{Resilient: resilient, Mu: 0.7},
		"irprop":      &IRprop{resilient},
	}
}

func start(t rapid.TB, problem Problem, method Method, p ...float64) *Run {
	t.Helper()
	run, err := NewRun(problem, method, p)
	if err != nil {
		t.Fatal(err)
	}
	run.Tolerance = 1e-14
	return run
}

func TestEveryMethodFindsTheMinimum(t *testing.T) {
	for problem, want := range map[Problem][]float64{valley{}: {1, -0.5}, fenced{}: {0.5, 0}} {
		for name, method := range methods(nil) {
			run := start(t, problem, method, -3, 2)
			if run.Minimize(2000) != Converged || !floats.EqualApprox(run.P, want, 1e-5) {
				t.Errorf("%s on %T: status %d at %v, want %v", name, problem, run.Status, run.P, want)
			}
		}
	}
}

func TestACloneTakesTheSamePathAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SliceOfN(rapid.Float64Range(-5, 5), 2, 2).Draw(t, "start")
		before := rapid.IntRange(0, 6).Draw(t, "before")
		for name, method := range methods(nil) {
			run := start(t, fenced{}, method, p...)
			run.Minimize(before)
			clone := run.Clone()
			run.Minimize(5)
			clone.Minimize(5)
			if !reflect.DeepEqual(run, clone) {
				t.Fatalf("%s: the run reached %v and its clone %v", name, run.P, clone.P)
			}
		}
	})
}

func TestARateOfZeroHoldsAParameter(t *testing.T) {
	held := methods(Scales{1, 0})
	held["lm"] = &LevenbergMarquardt{Mu: 0.01, Kappa: Scales{1, 1e300}}
	for name, method := range held {
		run := start(t, valley{}, method, 3, 2)
		run.Minimize(2000)
		if !floats.EqualApprox(run.P, []float64{-1.5, 2}, 1e-5) {
			t.Errorf("%s ended at %v", name, run.P)
		}
	}
}

func TestADivergedRunGoesBackAndResumes(t *testing.T) {
	method := &Momentum{Eta: 0.1, Mu: 0.5}
	run := start(t, valley{}, method, -3, 2)
	run.Ceiling = 1e12
	run.Minimize(3)
	good := slices.Clone(run.P)
	method.Eta = 50
	if run.Minimize(100) != Diverged || !slices.Equal(run.P, good) || floats.Norm(method.Velocity, 1) != 0 {
		t.Fatalf("status %d at %v with velocity %v, want a rest at %v", run.Status, run.P, method.Velocity, good)
	}
	method.Eta = 0.1
	run.Resume()
	if run.Minimize(2000) != Converged || run.Loss > 1e-12 {
		t.Errorf("resumed to status %d and loss %g", run.Status, run.Loss)
	}
}

type gradientOnly struct{ Problem }

func TestRefusals(t *testing.T) {
	if _, err := NewRun(gradientOnly{valley{}}, &LevenbergMarquardt{Mu: 1}, []float64{0, 0}); !errors.Is(err, ErrNotLeastSquares) {
		t.Errorf("LM without a Hessian: %v", err)
	}
	run := start(t, valley{}, &SteepestDescent{}, 3, 2)
	if err := run.MoveTo([]float64{math.NaN(), 0}); !errors.Is(err, ErrBadPoint) || run.P[0] != 3 {
		t.Errorf("a move to NaN gave %v and left %v", err, run.P)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for name, method := range methods(nil) {
		run := start(t, fenced{}, method, -3, 2)
		if n := testing.AllocsPerRun(5, func() { run.Resume(); run.Step() }); n != 0 {
			t.Errorf("%s allocates %g times a step", name, n)
		}
	}
}
