package samact

import (
	"math/bits"

	v "github.com/synaptick/synaptick/tools/vector"
)

const (
	quadRows = 4
	quadSums = 1 << quadRows
)

// lookUp adds a row of the layer's table for each quad of inputs, a column of inputs at a time.
func (l layer) lookUp(sums []v.VecVar, c chunk) {
	quad := row(l.Place, "table", "sums").At(c.first).Cursor()
	rowBytes := c.stride.Mul(v.N(laneBytes))
	rowOf := func(spikes v.Int, k int) v.Int {
		if c.isWholeRow() { // its bytes are a power of 2, so one rotation also multiplies
			size := c.lanes * laneBytes
			return spikes.RotateRight(k*quadRows - bits.TrailingZeros(uint(size))).And(v.N((quadSums - 1) * size))
		}
		return spikes.RotateRight(k * quadRows).And(v.N(quadSums - 1)).Mul(rowBytes)
	}
	l.in.eachColumn(func(spikes v.Int) {
		for k := range columnLanes / quadRows {
			addRow(sums, quad.Past(rowOf(spikes, k)).Past(rowBytes.Mul(v.N(k*quadSums))), v.Vec.Add)
		}
		quad.Set(quad.Past(rowBytes.Mul(v.N(columnLanes / quadRows * quadSums))))
	})
}

func tabulate() {
	table, stride := v.Param("t").Deref(), v.Param("stride").Int()
	eachBatch(v.Param("neurons"), 1, func(firsts []v.Int) {
		from := row(table.Field("of").Deref(), "w").At(firsts[0]).Cursor()
		to := row(table, "sums").At(firsts[0]).Cursor()
		v.For(zero, table.Field("quads").Int(), v.N(1), func(v.Int) { tabulateQuad(to, from, stride) })
	})
}

// tabulateQuad moves both cursors on to the next quad.
func tabulateQuad(to, from v.Cursor, stride v.Int) {
	sums := []v.Vec{number(0)}
	for range quadRows {
		added := from.Load()
		from.Advance(stride)
		for without, sum := range sums {
			with := added
			if without > 0 {
				with = sum.Add(added)
			}
			to.Advance(stride)
			to.Store(with)
			sums = append(sums, with)
		}
	}
	to.Advance(stride)
}
