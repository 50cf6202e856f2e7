package dynsyn

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
)

// workedExample has T = 1 and ρ = ½, so that it can be followed on paper.
func workedExample() (*record, []float64) {
	r := newRecord(3, 1)
	copy(r.x, []float64{1, 2, -1})
	copy(r.d, []float64{1, 5, -2})
	return r.seal(), constants{1, math.Ln2, 0.5}.params()
}

func TestWorkedExample(t *testing.T) {
	r, p := workedExample()
	var c course
	c.restart(paperForm, r, p)
	c.through(2)
	allNear(t, "s", c.s, 1, 2.5, 0.25)
	allNear(t, "q", c.q, 0, -0.346574, -1.039721)
	allNear(t, "y", c.y, 1.5, 6, -0.75)

	grad, hess := make([]float64, 4), make([]float64, 9)
	near(t, "L", newSynapse(r, slowestDecay).Linearize(p, grad, hess), 0.46875, 1e-12)
	allNear(t, "g", grad, 1.729167, 0.202168, 0.416667)
	allNear(t, "H", hess, 8.6875, -1.241889, 3.75, -1.241889, 0.520491, -0.808672, 3.75, -0.808672, 2)

	clear(grad)
	near(t, "a network's L", newNetworkFit(network.NewShape(1, nil, 1), r, false).Evaluate(append(p, 0), grad), 0.46875, 1e-12)
	allNear(t, "the backward pass's g", grad, 1.729167, 0.202168, 0.416667)
}

func TestWorkedExampleAfterOneTick(t *testing.T) {
	r, p := workedExample()
	lm := &optim.LevenbergMarquardt{Mu: 0.01}
	for method, want := range map[optim.Method][]float64{
		&optim.SteepestDescent{Eta: 0.1}:                {0.827083, -0.386730, 0.458333, 1.821384},
		&optim.RP{Resilient: optim.Resilient{Eta: 0.1}}: {0.9, -0.466513, 0.4, 1.863862},
		lm: {0.652331, -1.716966, 0.398020, 0.759237},
	} {
		run, err := optim.NewRun(newSynapse(r, slowestDecay), method, p)
		if err != nil {
			t.Fatal(err)
		}
		run.Step()
		allNear(t, "p and SSE", append(run.P, r.sse(run.Loss)), want...)
	}
	near(t, "the damping", lm.Damping, 0.001, 1e-15)
}

func TestGradientsMatchCentralDifferences(t *testing.T) {
	for name, m := range map[string]*model{
		"two hidden layers": build(t, setupOf(1, "", "task=quadratic", "optimizer=rp", "hidden=4,3", "samples=200")),
		"samples":           build(t, setupOf(1, "")),
		"pulses":            build(t, setupOf(1, pulseTable(1, 1), "task=pulses", "start.beta=30")),
		"Tsodyks-Markram":   build(t, setupOf(1, "", "form=tm", "samples=40")),
		"with its own f":    build(t, setupOf(1, heldGamma, "form=tm", "start.f=0.3", "start.U=0.2", "start.tau_rec=0.1")),
		"weights and gaps":  build(t, setupOf(1, "x,y,sd\n1,1,2\n2,,1\n-1,3,1\n3,1,4\n1,2,1\n2,2,2\n", "start.beta=0.5")),
		"two targets":       build(t, setupOf(1, sequenceTable(1, 100), "task=network")),
	} {
		r := m.shown()
		want := fd.Gradient(nil, func(p []float64) float64 { return r.Problem.Evaluate(p, nil) }, r.P,
			&fd.Settings{Formula: fd.Central, Step: 1e-5})
		off := floats.Distance(r.Grad, want, 2) / floats.Norm(want, 2)
		t.Logf("%s: off by %.2g of the gradient's length", name, off)
		if !(off < 1e-8) {
			t.Fail()
		}
	}
}

func TestBackendsSweepAsThePlainRecurrenceDoes(t *testing.T) { simdtest.Each(t, sweepMatches) }

func sweepMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := splitmix.Source{State: rapid.Uint64().Draw(t, "seed")}
		r := newRecord(rapid.IntRange(1, 70).Draw(t, "samples"), 0.1)
		for n := range r.x {
			r.x[n], r.d[n] = random.Normal(), random.Normal()
		}
		var taps, fast, twin rows
		for k := range taps {
			v := random.Uniform(-1, 1)
			taps[k] = [lanes]float64{v, v, v, v}
		}
		sweep(r.paddedX, r.paddedD, &taps, &fast)
		sweepGo(r.paddedX, r.paddedD, &taps, &twin)
		if fast != twin {
			t.Fatalf("the kernel gives %v and its twin %v", fast, twin)
		}

		alpha := random.Normal()
		beta := math.Exp(random.Uniform(-7, 4.6))
		gamma := random.Normal()
		want := make([]float64, 9)
		r.follow(beta, func(n int, s, q float64) {
			x := r.x[n]
			e := paper.Weight(alpha, gamma, s)*x - r.d[n]
			s = s * x
			q = q * x
			floats.Add(want, []float64{e * e, e * s, e * q, e * x, s * s, s * q, s * x, q * q, q * x})
		})
		g := r.sweep(alpha, beta, gamma)
		if got := []float64{g.ee, g.es, g.eq, g.ex, g.ss, g.sq, g.sx, g.qq, g.qx}; !floats.EqualApprox(got, want, 1e-11) {
			t.Fatalf("the kernel gives %v and the recurrence %v", got, want)
		}
	})
}

func TestASurfaceHoldsTheErrorWithTheThirdParameterAtItsBest(t *testing.T) {
	d := build(t, setupOf(1, "", "noise=0.1")).data
	at := func(k, i int) float64 {
		return floats.Span(make([]float64, surfaceSide), d.window.low[k], d.window.high[k])[i]
	}
	lowest := math.Inf(1)
	for _, gamma := range floats.Span(make([]float64, 2001), -1, 2) {
		lowest = min(lowest, d.train.pass(at(paper.Alpha, 7), at(paper.B, 30), gamma).ee)
	}
	near(t, "the surface", d.surfaces()[0][7][30], lowest, 1e-3)
}

func BenchmarkPass(b *testing.B) {
	for name, settings := range map[string][]string{"synapse": nil, "network": {"task=quadratic", "optimizer=rp"}} {
		r := build(b, setupOf(1, "", settings...)).shown()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.Refresh()
			}
		})
	}
}
