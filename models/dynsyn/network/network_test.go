package network

import (
	"math"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

type example struct {
	net *Network
	p   []float64
}

func newExample(inputs int, hidden []int, outputs, samples int, static bool) example {
	random := splitmix.Source{State: uint64(samples)}
	series := func(count int) (all [][]float64) {
		for range count {
			values := make([]float64, samples)
			for n := range values {
				values[n] = random.Normal()
			}
			all = append(all, values)
		}
		return all
	}
	r := Record{Inputs: series(inputs), Targets: series(outputs), Period: 0.2, Scored: outputs * (samples - 1)}
	for k, target := range r.Targets {
		target[k] = math.NaN()
	}
	s := NewShape(inputs, hidden, outputs)
	p := s.RandomStart(&random, 1)
	if static {
		s.EachSynapse(func(_ Layer, at int) { p[at+paper.Alpha] = 0 })
	}
	return example{New(s, r, static), p}
}

// examples have layers that fill no band, one, and more than one.
func examples() (all []example) {
	for _, static := range []bool{false, true} {
		all = append(all,
			newExample(1, nil, 1, 9, static), newExample(1, []int{4, 4}, 1, 70, static), newExample(6, []int{1}, 5, 33, static),
			newExample(2, []int{5, 2, 3}, 2, 37, static), newExample(3, []int{7}, 1, 64, static))
	}
	return all
}

func TestAPassFollowsTheEquations(t *testing.T) {
	for i, e := range examples() {
		e.net.Forward(e.p)
		dt := e.net.record.Period
		x := e.net.record.Inputs
		for _, l := range e.net.Layers {
			h := make([][]float64, l.Units)
			for unit := range h {
				s := make([]float64, l.Inputs)
				for n := range x[0] {
					z := e.p[l.Bias(unit)]
					for input := range s {
						own := e.p[l.Param(unit, input, 0):]
						s[input] = math.Exp(-math.Exp(own[paper.B])*dt)*s[input] + dt*x[input][n]
						z += (own[paper.Gamma] + own[paper.Alpha]*s[input]) * x[input][n]
					}
					if !l.Linear {
						z = math.Tanh(z)
					}
					h[unit] = append(h[unit], z)
					off := math.Abs(e.net.Unit(l, unit, n) - z)
					for input := range s {
						off += math.Abs(e.net.Trace(l, unit, input)[n] - s[input])
					}
					if off > 1e-12 {
						t.Fatalf("example %d: unit %d is off at sample %d", i, unit, n)
					}
				}
			}
			x = h
		}
	}
}

func TestDerivativesMatchCentralDifferences(t *testing.T) {
	for i, e := range examples() {
		net, n := e.net, len(e.p)
		targets := net.record.Targets
		residuals := func(r, p []float64) {
			net.Forward(p)
			for i := range r {
				k, at := i%len(targets), i/len(targets)
				r[i] = (net.Output(k, at) - targets[k][at]) / math.Sqrt(float64(net.record.Scored))
				if math.IsNaN(targets[k][at]) {
					r[i] = 0
				}
			}
		}
		r := mat.NewVecDense(len(targets)*net.samples(), nil)
		residuals(r.RawVector().Data, e.p)
		jacobian := mat.NewDense(r.Len(), n, nil)
		fd.Jacobian(jacobian, residuals, e.p, &fd.JacobianSettings{Formula: fd.Central})
		if net.static {
			net.EachSynapse(func(_ Layer, at int) { jacobian.SetCol(at+paper.Alpha, make([]float64, r.Len())) })
		}
		var wantGrad, wantHess mat.Dense
		wantGrad.Mul(jacobian.T(), r)
		wantHess.Mul(jacobian.T(), jacobian)
		grad, hess := mat.NewDense(n, 1, nil), mat.NewDense(n, n, nil)
		for range 2 { // the second time on used scratch space
			loss := net.Linearize(e.p, grad.RawMatrix().Data, hess.RawMatrix().Data)
			slopesMatch := mat.EqualApprox(grad, &wantGrad, 1e-6) && mat.EqualApprox(hess, &wantHess, 1e-6)
			if math.Abs(loss-mat.Dot(r, r)/2) > 1e-12 || !slopesMatch {
				t.Errorf("example %d is off", i)
			}
		}
	}
}

func TestABiasSumsInTheOrderThatSavedRunsHave(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the order is that of gonum's assembly")
	}
	for samples := 8; samples < 50; samples++ {
		e := newExample(1, nil, 4, samples, false)
		grad := make([]float64, len(e.p))
		e.net.Evaluate(e.p, grad)
		l, endToEnd := e.net.last(), make([]float64, 8*samples)
		for unit := range l.Units {
			series := endToEnd[(1+unit)*samples:][:samples]
			for n := range series {
				series[n] = e.net.back[l.unitBand][n][unit]
			}
			if got, want := grad[l.Bias(unit)], floats.Sum(series); got != want {
				t.Fatalf("%d samples, unit %d: %v, and not %v", samples, unit, got, want)
			}
		}
	}
}

func BenchmarkPass(b *testing.B) {
	for name, static := range map[string]bool{"dynamic": false, "static": true} {
		e := newExample(1, []int{4, 4}, 1, 1050, static)
		grad, hess := make([]float64, len(e.p)), make([]float64, len(e.p)*len(e.p))
		b.Run(name+"/gradient", func(b *testing.B) {
			for b.Loop() {
				e.net.Evaluate(e.p, grad)
			}
		})
		b.Run(name+"/hessian", func(b *testing.B) {
			for b.Loop() {
				e.net.Linearize(e.p, grad, hess)
			}
		})
	}
}
