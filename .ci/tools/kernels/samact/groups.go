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
	count(counts.Len(), columnLanes, func(first v.Int) {
		var spikes, steps, wraps []v.Vec
		for k, offset := range offsets(columnLanes) {
			spikes = append(spikes, counts.Elements().At(first).At(offset).Load())
			steps = append(steps, spikes[k].Min(longest).As(v.U32))
			wraps = append(wraps, steps[k].Sub(ticks))
		}
		phases := zeros(columnLanes)
		to := row(script, "spikes").Past(first.ShiftRight(v.N(3))).Cursor()
		v.Repeat(func() v.Condition {
			for k, phase := range phases {
				to.Past(v.N(k)).StoreMask(phase.Less(spikes[k]))
				now := phase.As(v.U32)
				phase.Set(now.Add(steps[k]).Min(now.Add(wraps[k])).As(v.I32)) // the second wraps unless it is the remainder
			}
			to.Advance(words)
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

// eachGroup walks the parameter trains. Body gets the group's row in folded, and a loop over its rows in the parameter w.
// In a group of fewer than lastRows, the loop first visits the row in folded for each that is missing.
func eachGroup(folded v.Place, first, stride v.Int, body func(folded v.Place, eachRow func(func(weights v.Place)))) {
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
		eachGroup(v.Param("folded").Elements(), c.first, c.stride, func(folded v.Place, eachRow func(func(v.Place))) {
			sums := zeros(c.lanes)
			clearRow(folded, c.lanes)
			eachRow(func(weights v.Place) { addRow(sums, weights, v.Vec.Add) })
			for k, offset := range offsets(c.lanes) {
				folded.At(offset).Store(sums[k].Vec)
			}
		})
	})
}

func sumWideGroups() {
	toCoarse := v.Param("coarse").Elements().Address().Sub(v.Param("folded").Elements().Address())
	eachGroup(v.Param("folded").Elements(), zero, v.Param("stride").Int(), func(folded v.Place, eachRow func(func(v.Place))) {
		sums, estimates := zeros(columnLanes), zeros(columnLanes)
		clearRow(folded, columnLanes)
		eachRow(func(weights v.Place) {
			for k, offset := range offsets(columnLanes) {
				w := weights.At(offset).Load()
				sums[k].Set(sums[k].Add(w))
				estimates[k].Set(estimates[k].Add(coarse(w)))
			}
		})
		for k, offset := range offsets(columnLanes) {
			folded.At(offset).Store(sums[k].Vec)
			folded.Past(toCoarse).At(offset).Store(estimates[k].Vec)
		}
	})
}

// addSize adds a size of up to 2^31 to a total, which stops at MaxInt32.
func addSize(total v.VecVar, size v.Vec) {
	total.Set(total.Add(size).As(v.U32).Min(v.Constant(v.U32, math.MaxInt32)).As(v.I32))
}

func largestOf(vars ...v.VecVar) v.Int {
	largest := vars[0].As(v.U32)
	for _, x := range vars[1:] {
		largest = largest.Max(x.As(v.U32))
	}
	return largest.Reduce(v.Vec.Max).First()
}

func boundGroups() {
	above, below := zeros(columnLanes), zeros(columnLanes)
	eachGroup(v.Param("folded").Elements(), zero, v.Param("stride").Int(), func(folded v.Place, eachRow func(func(v.Place))) {
		sums, highs, lows := zeros(columnLanes), zeros(columnLanes), zeros(columnLanes)
		clearRow(folded, columnLanes)
		eachRow(func(weights v.Place) {
			for k, offset := range offsets(columnLanes) {
				sums[k].Set(sums[k].Add(weights.At(offset).Load()))
				highs[k].Set(highs[k].Max(sums[k].Vec))
				lows[k].Set(lows[k].Min(sums[k].Vec))
			}
		})
		for k, offset := range offsets(columnLanes) {
			folded.At(offset).Store(sums[k].Vec)
			addSize(above[k], highs[k].Vec)
			addSize(below[k], lows[k].Abs())
		}
	})
	v.Result(0).SetInt(largestOf(append(above, below...)...))
}

func spreadGroups() {
	spread := func(lanes int) {
		eachGroup(v.Param("pending").Elements(), zero, v.Param("stride").Int(), func(pending v.Place, eachRow func(func(v.Place))) {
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
		for _, total := range append(gains, losses...) {
			mass.Set(mass.Max(total.Vec))
		}
	})
	v.Result(0).SetInt(largestOf(peak))
	v.Result(1).SetInt(largestOf(mass))
}

func prefetch() {
	const perCacheLine = 32
	trains := v.Param("trains").Elements()
	v.For(zero, v.Param("trains").Len(), v.N(perCacheLine), func(i v.Int) { trains.At(i).Prefetch() })
}
