package snnfwt

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

func addPair() {
	sums, a, b := v.Param("sums").Elements(), v.Param("a").Elements(), v.Param("b").Elements()
	weightA, weightB := v.Param("weightA").Splat(), v.Param("weightB").Splat()
	v.EachVector(v.F64, v.Param("sums").Len(), func(i v.Int) {
		pair := weightA.Mul(a.At(i).Load()).Add(weightB.Mul(b.At(i).Load()))
		sums.At(i).Store(pair.Add(sums.At(i).Load()))
	})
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

func widen() {
	values, low, high := v.Param("values").Elements(), v.Param("low").Elements(), v.Param("high").Elements()
	v.EachVector(v.F32, v.Param("values").Len(), func(i v.Int) {
		value := values.At(i).Load()
		low.At(i).Store(value.Min(low.At(i).Load()))
		high.At(i).Store(value.Max(high.At(i).Load()))
	})
}
