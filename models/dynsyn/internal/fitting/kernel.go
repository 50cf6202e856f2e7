package fitting

import (
	"math"

	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

//go:generate go run -C ../../../../.ci/tools ./kernels dynsyn

// A pass over evenly spaced samples takes four at a time. With S = s/T and R = −q/(βT²), four steps of the recurrences are
//
//	S[n] = ρ⁴·S[n−4] + x[n] + ρ·x[n−1] + ρ²·x[n−2] + ρ³·x[n−3]
//	R[n] = ρ⁴·R[n−4] + 4ρ⁴·S[n−4] + ρ·x[n−1] + 2ρ²·x[n−2] + 3ρ³·x[n−3]
//
// so no lane waits for another. The input has three zeros before it, and both signals are filled up to whole blocks.
const lanes = recording.Block

// rows holds the kernel's nine constants, or its nine sums, once for each lane.
type rows = [9]quad

// sums are the dot products over a record of the error e and of s·x, q·x and x, written s, q and x here.
// They give the loss, its gradient and the Gauss-Newton Hessian.
type sums struct{ ee, es, eq, ex, ss, sq, sx, qq, qx float64 }

func sweepRecord(r *recording.Record, alpha, beta, gamma float64) sums {
	rho := paper.Decay(beta, r.DT)
	rho2 := float64(rho * rho)
	rho3, rho4 := rho2*rho, rho2*rho2
	var taps, totals rows
	for k, v := range [...]float64{rho, rho2, rho3, rho4, 2 * rho2, 3 * rho3, 4 * rho4, -alpha * r.DT, -gamma} {
		taps[k] = quad{v, v, v, v}
	}
	for _, run := range r.Runs() {
		sweep(run.Input, run.X, run.D, &taps, &totals)
	}
	total := func(k int) float64 { return (totals[k][0] + totals[k][1]) + (totals[k][2] + totals[k][3]) }
	s, q := r.DT, -beta*r.DT*r.DT
	return sums{
		ee: total(0), es: s * (0 - total(1)), eq: q * (0 - total(2)), ex: 0 - total(3),
		ss: s * s * total(4), sq: s * q * total(5), sx: s * total(6), qq: q * q * total(7), qx: q * total(8),
	}
}

// sweepGo adds to the totals. The input drives the synapse, and x is the same input as the error weights it.
// Its e is d − y, with the gain and the rest negated, which saves the kernel a change of sign.
func sweepGo(input, x, d []float64, taps, totals *rows) {
	rho := taps[0][0]
	rho2 := taps[1][0]
	rho3 := taps[2][0]
	rho4 := taps[3][0]
	twoRho2 := taps[4][0]
	threeRho3 := taps[5][0]
	fourRho4 := taps[6][0]
	gain := taps[7][0]
	rest := taps[8][0]
	for lane := range lanes {
		var s, r float64
		t := sums{
			totals[0][lane], totals[1][lane], totals[2][lane], totals[3][lane], totals[4][lane],
			totals[5][lane], totals[6][lane], totals[7][lane], totals[8][lane],
		}
		for n := lane; n < len(d); n += lanes {
			past := input[n : n+lanes]
			x0, x1 := x[n], float64(rho*past[2])
			ds := math.FMA(rho3, past[0], math.FMA(rho2, past[1], past[3]+x1))
			dr := math.FMA(threeRho3, past[0], math.FMA(twoRho2, past[1], x1))
			r = math.FMA(rho4, r, math.FMA(fourRho4, s, dr))
			s = math.FMA(rho4, s, ds)
			sx, rx := s*x0, r*x0
			e := math.FMA(gain, sx, math.FMA(rest, x0, d[n]))
			t.ee = math.FMA(e, e, t.ee)
			t.es = math.FMA(e, sx, t.es)
			t.eq = math.FMA(e, rx, t.eq)
			t.ex = math.FMA(e, x0, t.ex)
			t.ss = math.FMA(sx, sx, t.ss)
			t.sq = math.FMA(sx, rx, t.sq)
			t.sx = math.FMA(sx, x0, t.sx)
			t.qq = math.FMA(rx, rx, t.qq)
			t.qx = math.FMA(rx, x0, t.qx)
		}
		for k, v := range [...]float64{t.ee, t.es, t.eq, t.ex, t.ss, t.sq, t.sx, t.qq, t.qx} {
			totals[k][lane] = v
		}
	}
}
