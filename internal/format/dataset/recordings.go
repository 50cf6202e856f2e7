package dataset

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// This file keeps together the windows of a recording, which are too like their neighbours to be tested beside them.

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
			shuffle(random, recordings)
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

// FileSplit is some files, by their indices. Saved runs hold it as JSON.
type FileSplit struct {
	Train []int `json:"train"`
	Test  []int `json:"test,omitempty"`
}

// SplitWhole divides files that will each be cut into many parts, as recordings are divided. It leaves out copies.
// Unless every file has a class, and each class two files, it holds none out.
func SplitWhole(files []File, seed uint64) (split FileSplit) {
	isFirst := firstOfItsBytes()
	var kept []int
	classes := map[string][][]int32{}
	for i, file := range files {
		if file.Class == "" || isFirst(file) {
			kept = append(kept, i)
			classes[file.Class] = append(classes[file.Class], []int32{int32(i)})
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	held := make([]bool, len(files))
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		if class == "" || len(classes[class]) == 1 {
			return FileSplit{Train: kept}
		}
		shuffle(random, classes[class])
		holdFirst(held, classes[class])
	}
	for _, i := range kept {
		if held[i] {
			split.Test = append(split.Test, i)
		} else {
			split.Train = append(split.Train, i)
		}
	}
	return split
}

// Arrival returns the order in which a stream meets the training rows, or nil if that is their file's. A folder lists one class
// after another, where the last label would tell the next, so its files come in a seeded order.
func (d *Dataset) Arrival(seed uint64) []int32 {
	if !d.isFolder() {
		return nil
	}
	var files [][]int32
	last := -1
	for i, row := range d.Train.rows {
		if recording := d.Train.from.pieces[row].recording; recording != last {
			files = append(files, nil)
			last = recording
		}
		files[len(files)-1] = append(files[len(files)-1], int32(i))
	}
	shuffle(rand.New(rand.NewPCG(seed, 0)), files)
	return slices.Concat(files...)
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
