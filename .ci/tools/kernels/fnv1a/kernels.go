// Package fnv1a describes the kernel of internal/fnv1a.
//
// Each step, h = (h ^ byte)·prime, waits for the last. But the xor only changes h's low byte, so the sum over a
// segment of n bytes is (h - low)·primeⁿ plus the sum that starts from the low byte alone. Once every segment's first
// low byte is known, the segments can go side by side in lanes.
//
// Those bytes are found a bit at a time. No bit of h depends on a higher one, and flipping one at the start flips it
// all the way. So a pass with the lower bits right and this one 0 tells whether each segment flips it.
package fnv1a

import (
	"go/types"

	v "github.com/synaptick/synaptick/tools/vector"
)

var Kernels = []v.Kernel{{Name: "hashBlock", Describe: hashBlock}}

const (
	prime       = 16777619
	segments    = 128
	segmentSize = 64

	lanes   = 16 // of 16 bits, each for one segment
	vectors = segments / lanes
)

func word(bits uint32) v.Vec { return v.Constant(v.U32, int64(bits)) }

// forward returns what the rest of a block multiplies a sum by, when some segments are left.
func forward(left int) uint32 {
	power := uint32(1)
	for range left * segmentSize {
		power *= prime
	}
	return power
}

func hashBlock() {
	sum := v.Param("sum").Int()
	table := v.Param("scratch").Deref().Elements().As(types.Int16)
	transpose(table)
	var lows [vectors]v.VecVar
	for i := range lows {
		lows[i] = v.Zero(v.I16).Var()
	}
	v.For(v.N(0), v.N(8), v.N(1), func(bit v.Int) { findBit(&lows, table, sum, bit) })
	total := v.Zero(v.U32)
	for first := 0; first < vectors; first += vectors / 2 {
		total = total.Add(weighedSums(lows[first:][:vectors/2], first, table))
	}
	v.Result(0).SetInt(total.Reduce(v.Vec.Add).First().Add(sum.Mul(v.N(int(forward(segments))))))
}

// transpose fills a table that has a row for each step and a lane for each segment, of which the low byte counts.
func transpose(table v.Place) {
	block := v.Param("block").Deref().Elements().As(types.Uint32)
	const segmentWords = segmentSize / 4
	pairs := v.PerLane(v.I32, func(lane int) int64 { return int64(2 * lane * segmentWords) })
	lowHalf := word(0xffff)
	v.For(v.N(0), v.N(segmentWords), v.N(1), func(n v.Int) {
		words := block.At(n).Cursor()
		rows := table.At(n.Mul(v.N(4 * segments))).Cursor()
		for i := range vectors {
			even := words.At(v.N(i * lanes * segmentWords)).Gather(pairs)
			odd := words.At(v.N((i*lanes + 1) * segmentWords)).Gather(pairs)
			early := even.And(lowHalf).Or(odd.ShiftLeft(16))
			late := even.ShiftRight(16).Or(odd.AndNot(lowHalf))
			for step, bytes := range []v.Vec{early, early.ShiftRight(8), late, late.ShiftRight(8)} {
				rows.At(v.N(step*segments + i*lanes)).Store(bytes.As(v.I16))
			}
		}
	})
}

func eachRow(table v.Place, body func(row v.Place)) {
	row := table.Cursor()
	end := table.At(v.N(segments * segmentSize)).Address()
	v.Repeat(func() v.Condition {
		body(row.Place)
		row.Advance(v.N(segments))
		return row.Before(end)
	})
}

// findBit adds one more bit to the low byte with which each segment starts.
func findBit(lows *[vectors]v.VecVar, table v.Place, sum, bit v.Int) {
	var ends [vectors]v.VecVar
	for i, low := range lows {
		ends[i] = low.Var()
	}
	factor := v.Constant(v.I16, prime&0xff)
	eachRow(table, func(row v.Place) {
		for i, end := range ends {
			end.Set(end.Xor(row.At(v.N(i * lanes)).Load()).Mul(factor))
		}
	})
	own := v.N(1).ShiftLeft(bit).Splat(v.I16)
	carried := sum.ShiftRight(bit).And(v.N(1))
	for i, end := range ends {
		starts := end.And(own).Equal(own).Bits().ShiftLeft(v.N(1)).Or(carried)
		for span := 1; span <= lanes; span *= 2 { // each bit becomes the xor of all those up to it
			starts = starts.Xor(starts.ShiftLeft(v.N(span)))
		}
		carried = starts.ShiftRight(v.N(lanes)).And(v.N(1))
		lows[i].Set(lows[i].Or(own.Where(v.MaskOf(v.I16, starts))))
	}
}

// weighedSums returns what some vectors of segments, from the first on, add to the block's sum.
func weighedSums(lows []v.VecVar, first int, table v.Place) v.Vec {
	lowByte := word(0xff)
	byteOf := func(pairs v.Vec, odd int) v.Vec { return pairs.As(v.U32).ShiftRight(16 * odd).And(lowByte) }
	var sums []v.VecVar // of the even and the odd segments in turn
	for n := range 2 * len(lows) {
		sums = append(sums, byteOf(lows[n/2].Vec, n%2).Var())
	}
	factor := word(prime)
	eachRow(table, func(row v.Place) {
		for n, sum := range sums {
			sum.Set(sum.Xor(byteOf(row.At(v.N((first+n/2)*lanes)).Load(), n%2)).Mul(factor))
		}
	})
	total := v.Zero(v.U32)
	for n, sum := range sums {
		own := sum.Sub(byteOf(lows[n/2].Vec, n%2).Mul(word(forward(1))))
		weight := func(lane int) int64 { return int64(forward(segments - 1 - (first+n/2)*lanes - 2*lane - n%2)) }
		total = total.Add(own.Mul(v.PerLane(v.U32, weight)))
	}
	return total
}
