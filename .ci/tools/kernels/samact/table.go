package samact

import (
	"go/types"

	v "github.com/synaptick/synaptick/tools/vector"
)

const (
	quadRows = 4
	quadSums = 1 << quadRows
)

// lookUp adds a row of the layer's table for each quad of inputs, a column of inputs at a time.
func (l layer) lookUp(sums []v.VecVar, first, stride v.Int) {
	in := scriptAt(l.Field("summed").Deref().Field("script"), l.t).As(types.Uint16).Cursor()
	table := field(l.Place, "table", "sums")
	quad := table.Elements().At(first).Cursor()
	end := table.Elements().At(table.Len()).Address()
	rowBytes := stride.Mul(v.N(laneBytes))
	v.Repeat(func() v.Condition {
		spikes := in.Int()
		for k := range columnLanes / quadRows {
			subset := spikes.ShiftRight(v.N(k * quadRows)).And(v.N(quadSums - 1))
			addRow(sums, quad.Past(subset.Mul(rowBytes)).Past(rowBytes.Mul(v.N(k*quadSums))), v.Vec.Add)
		}
		in.Advance(v.N(1))
		quad.Set(quad.Past(rowBytes.Mul(v.N(columnLanes / quadRows * quadSums))))
		return quad.Before(end)
	})
}

// tabulate writes whole vectors. One that holds two blocks is done once, and its other sums stay as they were.
func tabulate() {
	table, stride := v.Param("t").Deref(), v.Param("stride").Int()
	done := v.N(-1).Var()
	eachBatch("weight", true, 1, func(batch []block) {
		first := batch[0].first.And(v.N(-v.Lanes(v.I32)))
		v.If(first.Differs(done.Int), func() {
			from := row(table.Field("of").Deref(), "w").At(first).Cursor()
			to := row(table, "sums").At(first).Cursor()
			v.For(zero, table.Field("quads").Int(), v.N(1), func(v.Int) { tabulateQuad(to, from, stride) })
		})
		done.Set(first)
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
