package fitting

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

func TestBackendsSweepAsThePlainRecurrenceDoes(t *testing.T) { simdtest.Each(t, sweepMatches) }

func sweepMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := splitmix.Source{State: rapid.Uint64().Draw(t, "seed")}
		r := recording.New(rapid.IntRange(1, 70).Draw(t, "samples"), 0.1)
		for n := range r.X {
			r.X[n], r.D[n] = random.Normal(), random.Normal()
		}
		if rapid.Bool().Draw(t, "uneven") {
			for n := range r.X {
				r.Weights = append(r.Weights, random.Uniform(0, 2))
				r.Gaps = append(r.Gaps, r.DT)
				if n%13 == 0 {
					r.Gaps[n] = 0
					r.Trains = append(r.Trains, recording.Train{Start: n, End: min(n+13, len(r.X))})
				}
			}
			r.D[0], r.D[len(r.D)-1] = math.NaN(), 1
		}
		r.Seal()
		var taps, fast, twin rows
		for k := range taps {
			v := random.Uniform(-1, 1)
			taps[k] = [lanes]float64{v, v, v, v}
		}
		for _, run := range r.Runs() {
			sweep(run.Input, run.X, run.D, &taps, &fast)
			sweepGo(run.Input, run.X, run.D, &taps, &twin)
		}
		if fast != twin {
			t.Fatalf("the kernel gives %v and its twin %v", fast, twin)
		}

		alpha := random.Normal()
		beta := math.Exp(random.Uniform(-7, 4.6))
		gamma := random.Normal()
		want := make([]float64, 9)
		Follow(r, beta, func(n int, s, q float64) {
			if !r.Scores(n) {
				return
			}
			x := r.X[n]
			e := paper.Weight(alpha, gamma, s)*x - r.D[n]
			s = s * x
			q = q * x
			floats.AddScaled(want, r.WeightAt(n), []float64{e * e, e * s, e * q, e * x, s * s, s * q, s * x, q * q, q * x})
		})
		g := sweepRecord(r, alpha, beta, gamma)
		if got := []float64{g.ee, g.es, g.eq, g.ex, g.ss, g.sq, g.sx, g.qq, g.qx}; !floats.EqualApprox(got, want, 1e-11) {
			t.Fatalf("the kernel gives %v and the recurrence %v", got, want)
		}
	})
}

func TestBackendsAgreeOnDecays(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		var random splitmix.Source
		for length := lanes; length < stretch; length += lanes {
			gaps := make([]float64, length)
			for n := 1; n < length; n++ {
				gaps[n] = math.Exp(random.Uniform(-30, 12))
			}
			gaps[1], gaps[2] = 280, 1e300
			var shares [stretch]float64
			shares[length] = 7
			decays(&shares, gaps, 2.5)
			for n, gap := range gaps {
				if want := Remaining(gap, 2.5); shares[n] != want || shares[length] != 7 {
					t.Fatalf("of %d gaps, %v leaves %v, and not %v", length, gap, shares[n], want)
				}
			}
		}
	})
}
