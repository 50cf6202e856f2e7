package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// This file splits windows, which are too like their neighbours to be tested beside them.

func (d *Dataset) hasWindows() bool { return d.cut != nil && d.cut.Window > 0 }

// recordingsByClass returns the rows of each recording of each class.
func recordingsByClass(all *Set) [][][]int32 {
	classes := make([][][]int32, max(len(all.from.labels), 1))
	for i, row := range all.rows {
		class := &classes[max(all.Class(i), 0)]
		if n := len(*class); n == 0 || all.from.pieces[(*class)[n-1][0]].recording != all.from.pieces[row].recording {
			*class = append(*class, nil)
		}
		last := &(*class)[len(*class)-1]
		*last = append(*last, row)
	}
	return classes
}

// holdRecordings holds out whole recordings, about a fifth of each class. Of a class that has only one, it holds out the end.
func (d *Dataset) holdRecordings(held []bool, all *Set, o Options) {
	random := rand.New(rand.NewPCG(o.Seed, 0))
	var lone []string
	for class, recordings := range recordingsByClass(all) {
		if len(recordings) == 1 {
			holdLast(held, recordings[0])
			if all.Labelled() && (d.normal == nil || d.normal[class]) {
				lone = append(lone, all.from.labels[class])
			}
			continue
		}
		slices.Reverse(recordings)
		if o.Split != Ordered {
			random.Shuffle(len(recordings), func(i, j int) { recordings[i], recordings[j] = recordings[j], recordings[i] })
		}
		holdFirst(held, recordings)
	}
	d.split = fmt.Sprintf("whole recordings, seed %d", o.Seed)
	if o.Split == Ordered {
		d.split = "the last recordings, whole"
	}
	pieces := all.from.pieces
	switch {
	case pieces[0].recording == pieces[len(pieces)-1].recording:
		d.split = "testing on the end of the recording"
	case lone != nil:
		d.split += fmt.Sprintf("; but the end of the only recording of %s, which may flatter", list(lone))
	}
}

// holdFirst holds out recordings in turn until it has a fifth of their rows. It passes over any that would make it more than half.
func holdFirst(held []bool, recordings [][]int32) {
	total := len(slices.Concat(recordings...))
	taken := 0
	for _, rows := range recordings {
		if taken < max(heldOut(total), 1) && 2*(taken+len(rows)) <= total {
			taken += len(rows)
			for _, row := range rows {
				held[row] = true
			}
		}
	}
}

// dropOverlaps leaves out of training the windows that overlap one that is not trained on.
func (d *Dataset) dropOverlaps() {
	pieces := d.Train.from.pieces
	trained := slices.Clone(d.Train.rows)
	isForeign := func(row, neighbour int32) bool {
		_, isTrained := slices.BinarySearch(trained, neighbour)
		return !isTrained && neighbour >= 0 && int(neighbour) < len(pieces) && pieces[neighbour].recording == pieces[row].recording
	}
	d.Train.rows = slices.DeleteFunc(d.Train.rows, func(row int32) bool { return isForeign(row, row-1) || isForeign(row, row+1) })
}
