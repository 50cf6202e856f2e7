package leabra

import v "github.com/synaptick/synaptick/tools/vector"

// overlapping runs body for the first lane of each vector in n values, which are a vector or more. The last ends with them.
func overlapping(n v.Int, body func(i v.Int)) {
	last := n.Sub(v.N(lanes))
	v.For(v.N(0), n, v.N(lanes), func(i v.Int) { body(i.Less(last).Choose(i, last)) })
}

func fill() {
	row, x := v.Param("row").Elements(), v.Param("x").Splat()
	overlapping(v.Param("row").Len(), func(i v.Int) { row.At(i).Store(x) })
}

func widen() {
	low, high := v.Param("low").Elements(), v.Param("high").Elements()
	values := v.Param("values").Elements()
	overlapping(v.Param("values").Len(), func(i v.Int) {
		x := values.At(i).Load()
		low.At(i).Store(x.Min(low.At(i).Load()))
		high.At(i).Store(x.Max(high.At(i).Load()))
	})
}

// transpose turns squares of eight vectors. Parting the even values from the odd three times does that.
func transpose() {
	from, to := v.Param("from").Elements(), v.Param("to").Elements()
	fromStride, toStride := v.Param("fromStride").Int(), v.Param("toStride").Int()
	overlapping(v.Param("rows").Int(), func(i v.Int) {
		overlapping(v.Param("columns").Int(), func(j v.Int) {
			var square [lanes]v.Vec
			source := from.At(i.Mul(fromStride).Add(j)).Cursor()
			for n := range square {
				square[n] = source.Load()
				source.Advance(fromStride)
			}
			for range 3 {
				var parted [lanes]v.Vec
				for n := range lanes / 2 {
					parted[n] = v.Evens(square[2*n], square[2*n+1]).Unshuffle()
					parted[n+lanes/2] = v.Odds(square[2*n], square[2*n+1]).Unshuffle()
				}
				square = parted
			}
			target := to.At(j.Mul(toStride).Add(i)).Cursor()
			for _, column := range square {
				target.Store(column)
				target.Advance(toStride)
			}
		})
	})
}
