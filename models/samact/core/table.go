package core

import (
	"math"
	"slices"
)

// table holds the sum of every subset of each four rows of a bank. S then takes one row for every four inputs,
// whichever of them spike, and no branch that the processor could mispredict. Updates cost more, since the sums
// must follow, so a layer has a table only while it learns little. It is no part of the state, and a copy has none.
type table struct {
	sums    []int32 // sixteen rows for each quad; empty while there is no table
	coarse  []int32 // while a sum may not fit a lane: the same, of the weights without their low 16 bits
	of      *bank
	quads   int     // those that have inputs
	learned int     // the vectors that have learned in this sample
	churn   float32 // a running mean of that

	// Under PerAdd, a neuron's slack is how far a partial sum can lie beyond the two at the ends of its quad: half the
	// total of the quad's |W|, up to MaxInt32. A tick in which that leaves room for clipping misses, and adds row by row.
	slack  []int32
	misses int
}

const (
	quadRows      = 4
	quadSums      = 1 << quadRows
	maxTableLanes = 1 << 15 // a larger one would not stay in the cache
	missCost      = 2       // in vectors that learn
	churnWeight   = 1.0 / 16
)

// chooseTable decides whether a layer has a table for the sample that is about to start.
func (n *Network) chooseTable(l *layer, from *bank, rows int) {
	t := &l.table
	t.churn += (float32(t.learned+missCost*t.misses) - t.churn) * churnWeight
	t.learned, t.misses = 0, 0
	vectors, written := float32(l.stride/lanes), t.churn
	if from.pending != nil { // a fold is new in every sample
		t.drop()
		written += vectors
	}
	// In rough cycles: a tick saves a misprediction and part of each row's work, and a vector costs four stores for each row.
	saved := float32(n.settings.Ticks) * (20 + float32(rows)*(0.6+vectors/8))
	size := len(from.h) / quadRows * quadSums * l.stride
	checked := l.plan.perAdd && from.pending == nil
	if l.plan.sumsWide() {
		written *= 2
	}
	switch {
	case checked && l.clippers.s.upperWord || size > maxTableLanes || written*float32(4*rows) > saved:
		t.drop()
	case t.of != from:
		t.drop()
		t.sums = slices.Grow(t.sums, size)[:size]
		if l.plan.sumsWide() {
			t.coarse = slices.Grow(t.coarse, size)[:size]
		}
		if checked {
			t.slack = slices.Grow(t.slack, l.stride)[:l.stride]
		}
		t.of = from
		t.quads = (rows + quadRows - 1) / quadRows
		tabulate(t, l.stride, l.all)
	}
}

func (t *table) drop() {
	t.sums = t.sums[:0]
	t.coarse = t.coarse[:0]
	t.slack = t.slack[:0]
	t.of = nil
}

// retabulate follows an update.
func (l *layer) retabulate(errors int) {
	t := &l.table
	t.learned += min(errors, l.stride/lanes)
	if t.of != nil {
		tabulate(t, l.stride, l.wrong)
	}
}

// tabulateGo writes the sums of each vector that holds one of some neurons. It leaves the sums of no rows, which are always 0.
func tabulateGo(t *table, stride int, neurons Spikes) {
	for first := 0; first < stride; first += lanes {
		if uint8(neurons[first>>6]>>(first&63)) == 0 {
			continue
		}
		for j := first; j < min(first+lanes, len(t.slack)); j++ {
			t.slack[j] = t.slackOf(j, stride)
		}
		for quad := range t.quads {
			var weights, coarse [quadRows]vector
			rows, sums := quad*quadRows*stride+first, quad*quadSums*stride+first
			for row := range weights {
				weights[row] = vector(t.of.w[rows+row*stride:])
			}
			sumSubsets(t.sums[sums:], stride, &weights)
			if len(t.coarse) == 0 {
				continue
			}
			for row := range coarse {
				for lane := range lanes {
					coarse[row][lane] = t.of.coarseAt(rows + row*stride + lane)
				}
			}
			sumSubsets(t.coarse[sums:], stride, &coarse)
		}
	}
}

func sumSubsets(sums []int32, stride int, rows *[quadRows]vector) {
	for row := range rows {
		for without := range 1 << row {
			with := (*vector)(sums[(without+1<<row)*stride:])
			*with = rows[row]
			addRow(with[:], sums[without*stride:])
		}
	}
}

func (t *table) slackOf(neuron, stride int) int32 {
	var most int64
	for quad := range t.quads {
		var total int64
		for row := range quadRows {
			w := int64(t.of.w[(quad*quadRows+row)*stride+neuron])
			total += max(w, -w)>>1 + 1
		}
		most = max(most, total)
	}
	return int32(min(most, math.MaxInt32))
}
