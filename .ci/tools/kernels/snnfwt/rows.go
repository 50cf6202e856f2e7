package snnfwt

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

func merge() {
	out, low, high := v.Param("out").Elements(), v.Param("low").Elements(), v.Param("high").Elements()
	step, taps := v.Param("step").Int(), v.Param("taps").Elements()
	for reach := 1; reach <= maxTaps/2; reach++ {
		v.If(v.Param("taps").Len().Equal(v.N(2*reach)), func() {
			var weights []v.Vec
			for j := range 2 * reach {
				weights = append(weights, taps.At(v.N(j)).Splat())
			}
			v.EachVector(v.F64, v.Param("out").Len(), func(i v.Int) {
				sum := v.Zero(v.F64)
				from := i
				for o := range reach {
					sum = sum.Add(weights[2*o].Mul(low.At(from).Load()).Add(weights[2*o+1].Mul(high.At(from).Load())))
					from = from.Add(step)
				}
				out.At(i).Store(sum)
			})
		})
	}
}

func addSquaredDistances() {
	sums, a, b := v.Param("sums").Deref().Elements(), v.Param("a").Elements(), v.Param("b").Elements()
	var totals []v.VecVar
	for lane := 0; lane < readoutLanes; lane += v.Lanes(v.F64) {
		totals = append(totals, sums.At(v.N(lane)).Load().Var())
	}
	v.For(v.N(0), v.Param("a").Len(), v.N(readoutLanes), func(i v.Int) {
		for n, total := range totals {
			lane := v.N(n * v.Lanes(v.F64))
			d := a.At(i).At(lane).Load().Sub(b.At(i).At(lane).Load())
			total.Set(total.Add(d.Mul(d)))
		}
	})
	for n, total := range totals {
		sums.At(v.N(n * v.Lanes(v.F64))).Store(total.Vec)
	}
}

func decodeCounts() {
	row, on, off := v.Param("row").Elements(), v.Param("on").Elements(), v.Param("off").Elements()
	offMask := v.Param("offMask").Splat()
	perSpike, offset := v.Param("d").Field("perSpike").Splat(), v.Param("d").Field("offset").Splat()
	sign := word(1 << 31)
	widened := func(counts v.Vec) (low, high v.Vec) { return counts.Xor(sign).As(v.I32).Widen() } // each less 2³¹
	// A small integer that is added to this number's bits is added to its value.
	carrier := v.Constant(v.I64, int64(math.Float64bits(3<<51)))
	decoded := func(spikes v.Vec) v.Vec {
		return spikes.Add(carrier).As(v.F64).Sub(carrier.As(v.F64)).Mul(perSpike).Sub(offset)
	}
	v.EachVector(v.U32, v.Param("row").Len(), func(i v.Int) {
		onLow, onHigh := widened(on.At(i).Load())
		offLow, offHigh := widened(offMask.And(off.At(i).Load()))
		row.At(i).Store(decoded(onLow.Sub(offLow)))
		row.At(i).At(v.N(v.Lanes(v.F64))).Store(decoded(onHigh.Sub(offHigh)))
	})
}

func addWeighted() {
	sums, traces, weight := v.Param("sums").Elements(), v.Param("traces").Elements(), v.Param("weight").Splat()
	v.EachVector(v.F32, v.Param("traces").Len(), func(i v.Int) {
		sums.At(i).Store(weight.Mul(traces.At(i).Load()).Add(sums.At(i).Load()))
	})
}

func widen(kind v.Kind) func() {
	return func() {
		values, low, high := v.Param("values").Elements(), v.Param("low").Elements(), v.Param("high").Elements()
		v.EachVector(kind, v.Param("values").Len(), func(i v.Int) {
			value := values.At(i).Load()
			low.At(i).Store(value.Min(low.At(i).Load()))
			high.At(i).Store(value.Max(high.At(i).Load()))
		})
	}
}
