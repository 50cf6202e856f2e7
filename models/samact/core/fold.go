package core

import (
	"math/bits"
	"slices"
	"sync"
)

// fold is the first layer for the length of one sample, with a row for each group of inputs that have the same spike
// count. Such inputs spike together, which saves work in two ways.
//
// While the fold is summing, a row of w is the sum of its group's weights, so a tick adds a row for each group
// instead of one for each input. That is exact in any tick in which no partial sum can be clipped.
//
// While it is also sharing, a group has one H, and so one update, which reaches the real weights when the sample ends.
// That is exact if H starts at 0 and no weight can be clipped. Silent inputs have no row: they learn nothing.
type fold struct {
	bank
	folding
	count []int32 // each row's spike count
	dirty Spikes  // the neurons that have pending updates

	heights, depths []int32 // under PerAdd: how far each row's partial sums go above and below 0, unsigned

	rows    []int32   // for Read: each input's row from 1, or 0
	mapping sync.Once // of rows, for these trains. Several goroutines may Read at once.
}

type folding struct {
	trains           Trains
	groups           int
	summing, sharing bool
	reach            float64 // under PerAdd: a bound on the size of every partial sum of the sample
}

// foldRows returns the most rows that a fold can have.
func (s *Settings) foldRows() int { return wholeColumns(min(s.Ticks, s.Inputs)) }

// startFold folds the first layer for the sample that is about to start, as far as that is exact and pays.
func (n *Network) startFold() {
	runAll(n.endSharing)
	n.flush()
	f, l := &n.fold, &n.layers[0]
	f.group(n.input)
	n.scripts.groups.written = false
	clears := n.settings.Between == Clear
	f.summing = n.reads || clears && !l.plan.weights.fit || f.outlastsUpdates()
	switch {
	case !f.summing:
	case !l.sumsCarefully():
		sumGroups(f.w, l.lines.w, l.stride, f.trains)
	default:
		n.resumAll()
		f.summing = !n.foldMayClip() || f.outlastsUpdates()
	}
	f.sharing = f.summing && (clears || n.reads)
}

// group gives the fold a row for each group of some trains.
func (f *fold) group(trains Trains) {
	f.trains = trains
	f.mapping = sync.Once{}
	counts, sizes, row := f.count, f.size, 0
	for at := 0; at < len(trains); row++ { // as Groups does, but without slicing, which would double the time
		size := trains[at+1]
		counts[row], sizes[row] = int32(trains[at]), int32(size)
		at += 2 + int(size)
	}
	f.groups = row
	f.resize()
	clear(f.count[f.groups:len(f.h)])
}

func (f *fold) resize() {
	f.h = f.h[:wholeColumns(max(f.groups, 1))]
	f.in = f.in[:spikeWords(len(f.h))]
}

// outlastsUpdates reports whether the groups are so large that it pays to sum them afresh after an update.
func (f *fold) outlastsUpdates() bool { return len(f.trains) >= 8*f.groups }

// updateFolded runs WEIGHTS and THRESHOLD for a first layer whose fold is summing.
func (n *Network) updateFolded() {
	f, l := &n.fold, &n.layers[0]
	if l.plan.weights.fit {
		n.unshare()
	}
	if !f.sharing {
		updateLayer(l, &l.lines, n.tick+1)
		n.resumWrong()
		return
	}
	updateLayer(l, &f.bank, n.tick+1)
	for w, wrong := range l.wrong {
		f.dirty[w] |= wrong
	}
	switch {
	case l.plan.sumsWide() || n.foldMayClip():
		n.flush()
		n.resumWrong()
	case l.plan.perAdd:
		f.reach += l.bounds.step * float64(len(f.trains))
		if n.foldMayClip() {
			n.flush()
			n.resumAll()
		}
	}
}

// flush adds the pending updates to the real weights.
func (n *Network) flush() {
	f, l := &n.fold, &n.layers[0]
	for w, dirty := range f.dirty {
		for dirty != 0 {
			bit := bits.TrailingZeros64(dirty) &^ (columnLanes - 1)
			columns := 1 + int(min(uint16(dirty>>bit>>columnLanes), 1)) // two neighbours share one walk through the groups
			spreadGroups(l.lines.w[64*w+bit:], f.pending[64*w+bit:], l.stride, columns, f.trains)
			dirty &^= (1<<(2*columnLanes) - 1) << bit
		}
		f.dirty[w] = 0
	}
}

// unshare gives the first layer its own inputs, H and W back.
func (n *Network) unshare() {
	f, lines := &n.fold, &n.layers[0].lines
	if !f.sharing {
		return
	}
	runAll(n.endSharing)
	n.flush()
	clear(lines.h)
	clear(lines.in)
	row := 0
	for _, group := range f.trains.Groups() {
		h, spike := f.h[row], uint64(f.in.Bit(row))
		for _, i := range group {
			lines.h[i] = h
			lines.in[i>>6] |= spike << (i & 63)
		}
		row++
	}
	f.sharing = false
}

func (n *Network) unfold() {
	n.unshare()
	if n.fold.summing {
		n.layers[0].table.drop()
	}
	n.fold.summing = false
}

// foldRow returns the row that stands for input i, or -1 for a silent input.
func (n *Network) foldRow(i int) int {
	f := &n.fold
	f.mapping.Do(func() {
		rows := slices.Grow(f.rows[:0], n.settings.Inputs)[:n.settings.Inputs]
		clear(rows)
		var after int32
		for _, group := range f.trains.Groups() {
			after++
			for _, line := range group {
				rows[line] = after
			}
		}
		f.rows = rows
	})
	return int(f.rows[i]) - 1
}
