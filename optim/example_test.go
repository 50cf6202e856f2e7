package optim_test

import (
	"fmt"
	"log"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/optim"
)

// This fits y = a·exp(−k·t) to five measurements.
func Example() {
	y := []float64{3.02, 1.81, 1.11, 0.66, 0.41}
	decay := optim.Residuals{Len: len(y), Func: func(p, r []float64, jac *mat.Dense) {
		for i := range y {
			t := float64(i)
			fall := math.Exp(-p[1] * t)
			r[i] = p[0]*fall - y[i]
			if jac != nil {
				jac.SetRow(i, []float64{fall, -p[0] * t * fall})
			}
		}
	}}
	run, err := optim.NewRun(decay, &optim.LevenbergMarquardt{Mu: 0.01}, []float64{1, 1})
	if err != nil {
		log.Fatal(err)
	}
	run.Tolerance = 1e-12
	converged := run.Minimize(100) == optim.Converged
	fmt.Printf("converged: %t, a = %.2f, k = %.2f\n", converged, run.P[0], run.P[1])
	// Output: converged: true, a = 3.02, k = 0.50
}

// bowl is the loss (p₀ − 1)² + 10·p₁².
type bowl struct{}

func (bowl) Evaluate(p, grad []float64) float64 {
	if grad != nil {
		grad[0], grad[1] = 2*(p[0]-1), 20*p[1]
	}
	return (p[0]-1)*(p[0]-1) + 10*p[1]*p[1]
}

// A copy of a run goes its own way, here with another method.
func ExampleRun_Clone() {
	slow, err := optim.NewRun(bowl{}, &optim.SteepestDescent{Eta: 0.01}, []float64{4, 2})
	if err != nil {
		log.Fatal(err)
	}
	slow.Minimize(5)
	fast := slow.Clone()
	if err := fast.Use(&optim.ConjugateGradient{Eta: 0.1}); err != nil {
		log.Fatal(err)
	}
	slow.Minimize(4)
	fast.Minimize(4)
	fmt.Printf("%.3f against %.3f\n", slow.Loss, fast.Loss)
	// Output: 6.977 against 0.000
}

// η = 0 holds the point, which the run does not take for convergence.
func ExampleRun_Step() {
	run, err := optim.NewRun(bowl{}, &optim.SteepestDescent{}, []float64{4, 2})
	if err != nil {
		log.Fatal(err)
	}
	for run.Step() == optim.Running {
	}
	fmt.Println(run.Status == optim.Halted, run.Err)
	// Output: true optim: the method cannot move, since Eta is 0 or every parameter is held
}
