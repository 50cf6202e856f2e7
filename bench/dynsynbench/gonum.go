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
	alpha := p[0]
	betaT := math.Exp(p[1]) * dt
	gamma := p[2]
	rho := math.Exp(-betaT)
	d := o.d[:len(o.x)]
	curved := o.curved
	var s, q, ee, es, eq, ex, ss, sq, sx, qq, qx, xx float64
	for n, x := range o.x {
		s, q = rho*s+dt*x, rho*q-rho*betaT*s
		js, jq := s*x, q*x
		e := alpha*js + gamma*x - d[n]
		ee = ee + e*e
		es = es + e*js
		eq = eq + e*jq
		ex = ex + e*x
		if curved {
			ss = ss + js*js
			sq = sq + js*jq
			sx = sx + js*x
			qq = qq + jq*jq
			qx = qx + jq*x
			xx = xx + x*x
		}
	}
	n := float64(len(o.x))
	o.loss = ee / (2 * n)
	o.grad = [...]float64{es / n, alpha * eq / n, ex / n}
	sq = alpha * sq
	qq = alpha * alpha * qq
	qx = alpha * qx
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
	o := &objective{job: j, curved: curved}
	goal := j.goal / float64(2*len(j.x))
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
		trial := j.trial(func() error { return j.fitWithGonum(fresh()) })
		fastest := math.Inf(1)
		for range 3 {
			seconds, err := trial()
			if err != nil {
				return measure.Result{}, fmt.Errorf("gonum's %s: %w", method, err)
			}
			fastest = min(fastest, seconds)
		}
		fmt.Fprintf(out, "%s: gonum %s takes %.3g ms\n", name, method, 1000*fastest)
		if fastest < bestTime {
			best = trial
			bestName = method
			bestTime = fastest
		}
	}
	return j.compare(name, "gonum "+bestName, aim, best)
}
