package dynsyn

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
)

// workedExample has T = 1 and ρ = ½, so that it can be followed on paper.
func workedExample() (*recording.Record, []float64) {
	r := recording.New(3, 1)
	copy(r.X, []float64{1, 2, -1})
	copy(r.D, []float64{1, 5, -2})
	return r.Seal(), constants{1, math.Ln2, 0.5}.params()
}

func TestWorkedExample(t *testing.T) {
	r, p := workedExample()
	var c fitting.Course
	c.Restart(fitting.PaperForm, r, p)
	c.Through(2)
	allNear(t, "s", c.S, 1, 2.5, 0.25)
	allNear(t, "q", c.Q, 0, -0.346574, -1.039721)
	allNear(t, "y", c.Y, 1.5, 6, -0.75)

	grad, hess := make([]float64, 4), make([]float64, 9)
	near(t, "L", fitting.NewSynapse(r, fitting.SlowestDecay).Linearize(p, grad, hess), 0.46875, 1e-12)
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
		run, err := optim.NewRun(fitting.NewSynapse(r, fitting.SlowestDecay), method, p)
		if err != nil {
			t.Fatal(err)
		}
		run.Step()
		allNear(t, "p and SSE", append(run.P, r.SSE(run.Loss)), want...)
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

func TestASurfaceHoldsTheErrorWithTheThirdParameterAtItsBest(t *testing.T) {
	d := build(t, setupOf(1, "", "noise=0.1")).data
	at := func(k, i int) float64 {
		return floats.Span(make([]float64, fitting.SurfaceSide), d.window.Low[k], d.window.High[k])[i]
	}
	lowest := math.Inf(1)
	for _, gamma := range floats.Span(make([]float64, 2001), -1, 2) {
		lowest = min(lowest, d.train.SSE(d.form.Evaluate([]float64{at(paper.Alpha, 7), at(paper.B, 30), gamma}, nil)))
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
