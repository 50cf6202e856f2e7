package core

import "slices"

// table holds the sum of every subset of each four rows of a bank. S then takes one row for every four inputs,
// whichever of them spike, and no branch that the processor could mispredict. Updates cost more, since the sums
// must follow, so a layer has a table only while it learns little. It is no part of the state, and a copy has none.
type table struct {
	sums  []int32 // sixteen rows for each quad; empty while there is no table
	of    *bank
	quads int     // those that have inputs
	churn float32 // a running mean of the vectors that learn in a sample
}

const (
	quadRows      = 4
	quadSums      = 1 << quadRows
	maxTableLanes = 1 << 15 // a larger one would not stay in the cache
	churnWeight   = 1.0 / 16
)

// chooseTable decides whether a layer has a table for the sample that is about to start.
func (n *Network) chooseTable(l *layer, from *bank, rows int) {
	t := &l.table
	t.churn -= t.churn * churnWeight
	vectors, written := float32(l.stride/lanes), t.churn
	if from.pending != nil { // a fold is new in every sample
		t.drop()
		written += vectors
	}
	// In rough cycles: a tick saves a misprediction and part of each row's work, and a vector costs four stores for each row.
	saved := float32(n.settings.Ticks) * (20 + float32(rows)*(0.6+vectors/8))
	size := len(from.h) / quadRows * quadSums * l.stride
	inLanes := !l.plan.sumsWide() && (!l.plan.perAdd || from.pending != nil)
	switch {
	case !inLanes || size > maxTableLanes || written*float32(4*rows) > saved:
		t.drop()
	case t.of != from:
		t.sums = slices.Grow(t.sums[:0], size)[:size]
		t.of = from
		t.quads = (rows + quadRows - 1) / quadRows
		tabulate(t, l.stride, l.all)
	}
}

func (t *table) drop() {
	t.sums = t.sums[:0]
	t.of = nil
}

// retabulate follows an update.
func (l *layer) retabulate(errors int) {
	t := &l.table
	t.churn += float32(min(errors, l.stride/lanes)) * churnWeight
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
		for quad := range t.quads {
			sums := t.sums[quad*quadSums*stride+first:]
			for row := range quadRows {
				added := (*vector)(t.of.w[(quad*quadRows+row)*stride+first:])
				for without := range 1 << row {
					with := (*vector)(sums[(without+1<<row)*stride:])
					*with = *added
					addRow(with[:], sums[without*stride:])
				}
			}
		}
	}
}
