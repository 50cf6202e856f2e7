package dynsynbench

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"github.com/synaptick/synaptick/bench/measure"
)

// objective is the fit as a careful user of gonum would write it: one plain Go loop for the loss, the gradient and,
// if wanted, the Gauss-Newton Hessian, whose results are kept so that no point is evaluated twice.
type objective struct {
	*job
	curved bool
	at     []float64
	loss   float64
	grad   [3]float64
	hess   [9]float64
}

func (o *objective) visit(p []float64) {
	if slices.Equal(o.at, p) {
		return
	}
	o.at = append(o.at[:0], p...)
	alpha, betaT, gamma := p[0], math.Exp(p[1])*dt, p[2]
	rho, d, curved := math.Exp(-betaT), o.d[:len(o.x)], o.curved
	var s, q, ee, es, eq, ex, ss, sq, sx, qq, qx, xx float64
	for n, x := range o.x {
		s, q = rho*s+dt*x, rho*q-rho*betaT*s
		js, jq := s*x, q*x
		e := alpha*js + gamma*x - d[n]
		ee, es, eq, ex = ee+e*e, es+e*js, eq+e*jq, ex+e*x
		if curved {
			ss, sq, sx, qq, qx, xx = ss+js*js, sq+js*jq, sx+js*x, qq+jq*jq, qx+jq*x, xx+x*x
		}
	}
	n := float64(len(o.x))
	o.loss, o.grad = ee/(2*n), [...]float64{es / n, alpha * eq / n, ex / n}
	sq, qq, qx = alpha*sq, alpha*alpha*qq, alpha*qx
	o.hess = [...]float64{ss / n, sq / n, sx / n, sq / n, qq / n, qx / n, sx / n, qx / n, xx / n}
}

// reaching stops gonum once the loss is this low.
type reaching float64

func (reaching) Init(int) {}

func (goal reaching) Converged(at *optimize.Location) optimize.Status {
	if at.F <= float64(goal) {
		return optimize.FunctionThreshold
	}
	return optimize.NotTerminated
}

func (j *job) fitWithGonum(method optimize.Method) error {
	_, curved := method.(*optimize.Newton)
	o, goal := &objective{job: j, curved: curved}, j.goal/float64(2*len(j.x))
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(p []float64) float64 { o.visit(p); return o.loss },
		Grad: func(grad, p []float64) { o.visit(p); copy(grad, o.grad[:]) },
		Hess: func(hess *mat.SymDense, p []float64) { o.visit(p); hess.CopySym(mat.NewSymDense(3, o.hess[:])) },
	}, j.start, &optimize.Settings{Converger: reaching(goal), MajorIterations: 1000}, method)
	if err == nil && result.F > goal {
		err = errors.New("it stopped above the goal")
	}
	return err
}

func (j *job) againstGonum(out io.Writer, name string, aim float64) (measure.Result, error) {
	var best measure.Trial
	bestName, bestTime := "", math.Inf(1)
	for method, fresh := range map[string]func() optimize.Method{
		"Newton": func() optimize.Method { return &optimize.Newton{} },
		"BFGS":   func() optimize.Method { return &optimize.BFGS{} },
		"L-BFGS": func() optimize.Method { return &optimize.LBFGS{} },
		"CG":     func() optimize.Method { return &optimize.CG{} },
	} {
		trial, fastest := j.trial(func() error { return j.fitWithGonum(fresh()) }), math.Inf(1)
		for range 3 {
			seconds, err := trial()
			if err != nil {
				return measure.Result{}, fmt.Errorf("gonum's %s: %w", method, err)
			}
			fastest = min(fastest, seconds)
		}
		fmt.Fprintf(out, "%s: gonum %s takes %.3g ms\n", name, method, 1000*fastest)
		if fastest < bestTime {
			best, bestName, bestTime = trial, method, fastest
		}
	}
	return j.compare(name, "gonum "+bestName, aim, best)
}
