package samact

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

func spell() {
	script, counts := v.Param("s").Deref(), v.Param("counts")
	ticks := v.Param("ticks").Int().Splat(v.U32)
	longest := isSet(v.Param("burst")).Choose(v.N(1), v.Param("ticks").Int()).Splat(v.I32)
	end := row(script, "spikes").At(script.Field("spikes").Len()).Address()
	words := script.Field("step").Int()
	advanced := func(phase, step v.Vec) v.Vec { // the second wraps unless it is the remainder
		now, by := phase.As(v.U32), step.As(v.U32)
		return now.Add(by).Min(now.Add(by.Sub(ticks))).As(v.I32)
	}
	count(counts.Len(), columnLanes, func(first v.Int) {
		var spikes, strides []v.Vec
		var phases [2][]v.VecVar // of the even and of the odd ticks, which need not wait on each other
		for k, offset := range offsets(columnLanes) {
			spikes = append(spikes, counts.Elements().At(first).At(offset).Load())
			second := advanced(number(0), spikes[k].Min(longest))
			strides = append(strides, advanced(second, second))
			phases[0], phases[1] = append(phases[0], number(0).Var()), append(phases[1], second.Var())
		}
		to := row(script, "spikes").Past(first.ShiftRight(v.N(3))).Cursor()
		spellTick := func(phases []v.VecVar) (more v.Condition) {
			for k, phase := range phases {
				to.Past(v.N(k)).StoreMask(phase.Less(spikes[k]))
				phase.Set(advanced(phase.Vec, strides[k]))
			}
			to.Advance(words)
			return to.Before(end)
		}
		v.Repeat(func() v.Condition {
			v.If(spellTick(phases[0]), func() { spellTick(phases[1]) })
			return to.Before(end)
		})
	})
}

// lastRows is how many of a group's rows are visited without a branch, which the sizes of small groups would mislead.
// The smallest group takes as many numbers in its trains.
const lastRows = 3

func clearRow(first v.Place, lanes int) {
	for _, offset := range offsets(lanes) {
		first.At(offset).Store(number(0))
	}
}

// rowLoop visits some rows of weights.
type rowLoop func(visit func(weights v.Place))

// eachGroup walks the parameter trains. Body gets the group's row in folded, and a loop over its rows in the parameter w.
// In a group of fewer than lastRows, the loop first visits the row in folded for each that is missing.
func eachGroup(folded v.Place, first, stride v.Int, body func(folded v.Place, eachRow rowLoop)) {
	trains := v.Param("trains")
	end := trains.Elements().At(trains.Len()).Address()
	next := trains.Elements().Cursor()
	weights := v.Param("w").Elements().At(first).Cursor()
	group := folded.At(first).Cursor()
	rowBytes := stride.Mul(v.N(laneBytes))
	v.While(next.Before(end), func() {
		size := next.At(v.N(1)).Int()
		line := next.At(v.N(2)).Cursor()
		last := next.At(size).At(v.N(2 - lastRows)).Cursor()
		next.Set(last.At(v.N(lastRows)))
		rowOf := func(line v.Place) v.Cursor { return weights.Past(line.Int().Mul(rowBytes)).Cursor() }
		body(group.Place, func(visit func(v.Place)) {
			v.While(line.Before(last.Address()), func() {
				visit(rowOf(line.Place).Place)
				line.Advance(v.N(1))
			})
			for k := range lastRows {
				at := rowOf(last.At(v.N(k)))
				if needs := lastRows - k; needs > 1 {
					at.SetIf(size.Less(v.N(needs)), group.Place)
				}
				visit(at.Place)
			}
		})
		group.Set(group.Past(rowBytes))
	})
}

func sumGroups() {
	eachChunk(v.Param("stride").Int(), wordLanes, func(c chunk) {
		eachGroup(v.Param("folded").Elements(), c.first, c.stride, func(folded v.Place, eachRow rowLoop) {
			sums := zeros(c.lanes)
			clearRow(folded, c.lanes)
			eachRow(func(weights v.Place) { addRow(sums, weights, v.Vec.Add) })
			storeRow(folded, sums)
		})
	})
}

// beside returns the place in a parameter that matches one in the parameter folded.
func beside(folded v.Place, name string) v.Place {
	return folded.Past(v.Param(name).Elements().Address().Sub(v.Param("folded").Elements().Address()))
}

func sumWideGroups() {
	eachChunk(v.Param("width").Int(), shortChunk(), func(c chunk) {
		eachGroup(v.Param("folded").Elements(), c.first, v.Param("stride").Int(), func(folded v.Place, eachRow rowLoop) {
			sums, estimates := zeros(c.lanes), zeros(c.lanes)
			clearRow(folded, c.lanes)
			eachRow(func(weights v.Place) { addCoarsely(sums, estimates, weights) })
			storeRow(folded, sums)
			storeRow(beside(folded, "coarse"), estimates)
		})
	})
}

// sizesAdded adds a size of up to 2^31 to a total, which stops at MaxInt32.
func sizesAdded(total, size v.Vec) v.Vec {
	return total.Add(size).As(v.U32).Min(v.Constant(v.U32, math.MaxInt32)).As(v.I32)
}

func addSize(total v.VecVar, size v.Vec) { total.Set(sizesAdded(total.Vec, size)) }

// raise makes a variable at least each of some totals.
func raise(most v.VecVar, totals []v.VecVar) {
	for _, total := range totals {
		most.Set(most.Max(total.Vec))
	}
}

func largestOf(sizes v.VecVar) v.Int { return sizes.As(v.U32).Reduce(v.Vec.Max).First() }

func boundGroups() {
	reach := number(0).Var()
	eachChunk(v.Param("width").Int(), shortChunk(), func(c chunk) {
		above, below := zeros(c.lanes), zeros(c.lanes)
		eachGroup(v.Param("folded").Elements(), c.first, v.Param("stride").Int(), func(folded v.Place, eachRow rowLoop) {
			sums, highs, lows := zeros(c.lanes), zeros(c.lanes), zeros(c.lanes)
			clearRow(folded, c.lanes)
			eachRow(func(weights v.Place) {
				addRow(sums, weights, v.Vec.Add)
				for k, sum := range sums {
					highs[k].Set(highs[k].Max(sum.Vec))
					lows[k].Set(lows[k].Min(sum.Vec))
				}
			})
			storeRow(folded, sums)
			storeRow(beside(folded, "heights"), highs)
			depths := beside(folded, "depths")
			for k, offset := range offsets(c.lanes) {
				depth := lows[k].Abs()
				depths.At(offset).Store(depth)
				addSize(above[k], highs[k].Vec)
				addSize(below[k], depth)
			}
		})
		raise(reach, append(above, below...))
	})
	v.Result(0).SetInt(largestOf(reach))
}

func boundTick() {
	stride, groups := v.Param("stride").Int(), v.Param("groups")
	reach := number(0).Var()
	eachChunk(stride, shortChunk(), func(c chunk) {
		totals := zeros(c.lanes)
		extents := v.Param("extents").Elements().At(c.first)
		count(groups.Len(), 1, func(w v.Int) {
			eachBit(groups.Elements().At(w).Int(), func(bit v.Int) {
				addRow(totals, extents.At(bit.Add(w.Mul(v.N(wordLanes))).Mul(c.stride)).Cursor().Place, sizesAdded)
			})
		})
		raise(reach, totals)
	})
	v.Result(0).SetInt(largestOf(reach))
}

func spreadGroups() {
	spread := func(lanes int) {
		eachGroup(v.Param("pending").Elements(), zero, v.Param("stride").Int(), func(pending v.Place, eachRow rowLoop) {
			var owed []v.Vec
			for _, offset := range offsets(lanes) {
				owed = append(owed, pending.At(offset).Load())
			}
			eachRow(func(weights v.Place) {
				for k, offset := range offsets(lanes) {
					weights.At(offset).Store(owed[k].Add(weights.At(offset).Load()))
				}
			})
			clearRow(pending, lanes)
		})
	}
	v.IfElse(v.Param("columns").Int().Equal(v.N(1)), func() { spread(columnLanes) }, func() { spread(2 * columnLanes) })
}

func measureWeights() {
	w, stride := v.Param("w"), v.Param("stride").Int()
	end := w.Elements().At(w.Len()).Address()
	peak, mass := number(0).Var(), number(0).Var()
	count(stride, columnLanes, func(first v.Int) {
		gains, losses := zeros(columnLanes), zeros(columnLanes)
		weights := w.Elements().At(first).Cursor()
		v.Repeat(func() v.Condition {
			for k, offset := range offsets(columnLanes) {
				x := weights.At(offset).Load()
				gain := x.Max(number(0))
				addSize(gains[k], gain)
				addSize(losses[k], gain.Sub(x))
				peak.Set(unsignedMax(peak.Vec, x.Abs()))
			}
			weights.Advance(stride)
			return weights.Before(end)
		})
		raise(mass, append(gains, losses...))
	})
	v.Result(0).SetInt(largestOf(peak))
	v.Result(1).SetInt(largestOf(mass))
}

func prefetch() {
	const perCacheLine = 32
	trains := v.Param("trains").Elements()
	v.For(zero, v.Param("trains").Len(), v.N(perCacheLine), func(i v.Int) { trains.At(i).Prefetch() })
}
