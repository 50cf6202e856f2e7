// Package samact describes the kernels of models/samact/core, whose plain forms say what each computes.
// Where those work in 64 bits, these have a variant for each precaution that a layer's plan may ask for.
package samact

import (
	"go/types"

	v "github.com/synaptick/synaptick/tools/vector"
)

var Kernels = []v.Kernel{
	{Name: "runTicks", Describe: runTicks, AVX512: true},
	{Name: "runSmall", Describe: runSmall, AVX512: true},
	{Name: "spell", Describe: spell, AVX512: true},
	{Name: "sumGroups", Describe: sumGroups, AVX512: true},
	{Name: "sumWideGroups", Describe: sumWideGroups, AVX512: true},
	{Name: "boundGroups", Describe: boundGroups, AVX512: true},
	{Name: "boundTick", Describe: boundTick, AVX512: true},
	{Name: "spreadGroups", Describe: spreadGroups, AVX512: true},
	{Name: "tabulate", Describe: tabulate, AVX512: true},
	{Name: "sumDemands", Describe: sumDemands, AVX512: true},
	{Name: "updateLayer", Describe: updateLayer, AVX512: true},
	{Name: "measureWeights", Describe: measureWeights, AVX512: true},
	{Name: "widen", Describe: func() { widen(v.Param("kept").Deref(), v.Param("from").Int(), v.Param("step").Int()) }, AVX512: true},
	{Name: "prefetch", Describe: prefetch},
}

const (
	columnLanes = 16 // every array is padded to a multiple of this
	wordLanes   = 64 // the spikes in a word
	laneBytes   = 4
)

var zero = v.N(0)

func number(n int64) v.Vec { return v.Constant(v.I32, n) }

func unsigned(p v.Place) v.Place { return p.As(types.Uint32) }

// field follows a path of fields.
func field(p v.Place, path ...string) v.Place {
	for _, name := range path {
		p = p.Field(name)
	}
	return p
}

// row returns the first element of a field that is a slice.
func row(p v.Place, path ...string) v.Place { return field(p, path...).Elements() }

func isSet(flag v.Place) v.Condition { return flag.Int().Differs(zero) }

func isFilled(slice v.Place) v.Condition { return slice.Len().Differs(zero) }

func increase(counter v.Place, by v.Int) { counter.SetInt(counter.Int().Add(by)) }

// either describes body twice, and runs the one that a flag selects.
func either(flag v.Place, body func(set bool)) {
	v.IfElse(isSet(flag), func() { body(true) }, func() { body(false) })
}

// count is For from 0, for a limit that is above 0.
func count(limit v.Int, step int, body func(i v.Int)) {
	i := zero.Var()
	v.Repeat(func() v.Condition {
		body(i.Int)
		i.Advance(v.N(step))
		return i.Less(limit)
	})
}

// offsets returns the first lane of each vector in so many lanes.
func offsets(lanes int) (firsts []v.Int) {
	for first := 0; first < lanes; first += v.Lanes(v.I32) {
		firsts = append(firsts, v.N(first))
	}
	return firsts
}

// zeros returns a variable for each vector in so many lanes.
func zeros(lanes int) (vars []v.VecVar) {
	for range offsets(lanes) {
		vars = append(vars, number(0).Var())
	}
	return vars
}

// chunk is some neurons whose sums fit in registers.
type chunk struct {
	lanes         int
	first, stride v.Int
}

func wholeRow(lanes int) chunk { return chunk{lanes, zero, v.N(lanes)} }

func (c chunk) isWholeRow() bool { return c == wholeRow(c.lanes) }

// word returns the index of the chunk's spikes.
func (c chunk) word() v.Int { return c.first.ShiftRight(v.N(6)) }

// shortChunk returns the most lanes for work that needs several registers for each vector.
func shortChunk() int { return 4 * v.Lanes(v.I32) }

// eachChunk covers a row with chunks of up to 32 or 64 lanes. Its stride is 16, 32 or a multiple of 64.
func eachChunk(stride v.Int, most int, body func(chunk)) {
	end := v.NewLabel("chunked")
	for lanes := columnLanes; lanes < most; lanes *= 2 {
		v.If(stride.Equal(v.N(lanes)), func() {
			body(wholeRow(lanes))
			v.Goto(end)
		})
	}
	count(stride, most, func(first v.Int) { body(chunk{most, first, stride}) })
	end.Here()
}

// walk goes down the rows of a matrix. It moves its cursor once in several rows, since each move waits for the last.
type walk struct {
	at    v.Cursor
	bytes []v.Int // in each number of rows, up to those of one move
	row   int     // past the cursor
}

// pitches returns what a walk needs to move by so many rows.
func pitches(stride v.Int, rows int) (bytes []v.Int) {
	for k := range rows + 1 {
		bytes = append(bytes, stride.Mul(v.N(k*laneBytes)))
	}
	bytes[0] = zero
	return bytes
}

// next visits a row. A loop's body must visit a whole number of moves.
func (w *walk) next(visit func(row v.Place)) {
	visit(w.at.Past(w.bytes[w.row]))
	w.row++
	if w.row == len(w.bytes)-1 {
		w.at.Set(w.at.Past(w.bytes[w.row]))
		w.row = 0
	}
}

// eachBit runs body for the position of each 1 in a word, lowest first.
// It has a counter, by which the processor learns sooner that it has mispredicted the loop's end.
func eachBit(word v.Int, body func(position v.Int)) {
	left, times := word.Var(), word.OnesCount().Var()
	v.While(times.Differs(zero), func() {
		body(left.TrailingZeros())
		left.Set(left.ClearLowest())
		times.Advance(v.N(-1))
	})
}

// packBits runs test on each vector of so many lanes, and gives store each word of the results. A word is put together
// in a register, since a load would have to wait for several narrower stores.
func packBits(lanes v.Int, test func(first v.Int) v.Mask, store func(index, word v.Int)) {
	first := zero.Var()
	v.Repeat(func() v.Condition {
		index := first.ShiftRight(v.N(6))
		end := first.Add(v.N(wordLanes))
		end = end.Less(lanes).Choose(end, lanes)
		word := zero.Var()
		v.Repeat(func() v.Condition {
			word.Set(word.Or(test(first.Int).Bits().ShiftLeft(first.Int)))
			first.Advance(v.N(v.Lanes(v.I32)))
			return first.Less(end)
		})
		store(index, word.Int)
		return first.Less(lanes)
	})
}

// spikesAt returns the mask of the vector of lines that starts at first.
func spikesAt(words v.Place, first v.Int) v.Mask {
	return words.Past(first.ShiftRight(v.N(3))).LoadMask(v.I32)
}
