package samact

import (
	"math/bits"

	v "github.com/synaptick/synaptick/tools/vector"
)

const (
	quadRows    = 4
	quadSums    = 1 << quadRows
	columnQuads = columnLanes / quadRows
)

// lookUp gives add a row of the layer's table for each quad of inputs, a column of inputs at a time.
func (l layer) lookUp(c chunk, add func(rows [columnQuads]v.Place)) {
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
		var rows [columnQuads]v.Place
		for k := range rows {
			rows[k] = quad.Past(rowOf(spikes, k)).Past(rowBytes.Mul(v.N(k * quadSums)))
		}
		add(rows)
		quad.Set(quad.Past(rowBytes.Mul(v.N(columnQuads * quadSums))))
	})
}

func inTurn(add func(row v.Place)) func([columnQuads]v.Place) {
	return func(rows [columnQuads]v.Place) {
		for _, row := range rows {
			add(row)
		}
	}
}

func tabulate() {
	writeTable(v.Param("t").Deref(), v.Param("stride").Int(), storedSet{v.Param("neurons")}, true)
}

func writeTable(table v.Place, stride v.Int, neurons neuronSet, mayBeWide bool) {
	bytes := pitches(stride, quadRows)
	eachBatch(neurons, 1, func(firsts []v.Int) {
		bank := table.Field("of").Deref()
		write := func(sums, rows string, part func(v.Vec) v.Vec) {
			to := &walk{at: row(table, sums).At(firsts[0]).Cursor(), bytes: bytes}
			from := &walk{at: row(bank, rows).At(firsts[0]).Cursor(), bytes: bytes}
			count(table.Field("quads").Int(), 1, func(v.Int) { tabulateQuad(to, from, part) })
		}
		whole := func(w v.Vec) v.Vec { return w }
		write("sums", "w", whole)
		if mayBeWide {
			v.If(isFilled(table.Field("coarse")), func() {
				v.IfElse(isFilled(bank.Field("coarse")), func() { write("coarse", "coarse", whole) }, func() { write("coarse", "w", coarse) })
			})
		}
		v.If(isFilled(table.Field("slack")), func() { measureSlack(table, firsts[0], stride) })
	})
}

func measureSlack(table v.Place, first, stride v.Int) {
	from := row(table.Field("of").Deref(), "w").At(first).Cursor()
	most := number(0).Var()
	count(table.Field("quads").Int(), 1, func(v.Int) {
		total := number(quadRows).Var()
		for range quadRows {
			addSize(total, from.Load().Abs().As(v.U32).ShiftRight(1).As(v.I32))
			from.Advance(stride)
		}
		most.Set(most.Max(total.Vec))
	})
	row(table, "slack").At(first).Store(most.Vec)
}

// tabulateQuad takes both walks on to the next quad.
func tabulateQuad(to, from *walk, part func(v.Vec) v.Vec) {
	sums := []v.Vec{number(0)}
	to.next(func(v.Place) {})
	for range quadRows {
		var added v.Vec
		from.next(func(weights v.Place) { added = part(weights.Load()) })
		for without, sum := range sums {
			with := added
			if without > 0 {
				with = sum.Add(added)
			}
			to.next(func(subset v.Place) { subset.Store(with) })
			sums = append(sums, with)
		}
	}
}
