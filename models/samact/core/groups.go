package core

import (
	"math"
	"slices"
)

// This file holds the kernels that go between the real weights and a fold, whose rows are the groups of some trains.

// sumGroupsGo makes each row of folded the sum of its group's rows of w.
func sumGroupsGo(folded, w []int32, stride int, trains Trains) {
	row := 0
	for _, lines := range trains.Groups() {
		sum := folded[row*stride:][:stride]
		clear(sum)
		for _, i := range lines {
			addRow(sum, w[int(i)*stride:])
		}
		row++
	}
}

// sumWideGroupsGo is sumGroupsGo for the first column. It also sums the weights without their low 16 bits.
func sumWideGroupsGo(folded, coarse, w []int32, stride int, trains Trains) {
	row := 0
	for _, lines := range trains.Groups() {
		var sums, estimates [columnLanes]int32
		for _, i := range lines {
			for j, weight := range (*[columnLanes]int32)(w[int(i)*stride:]) {
				sums[j] += weight
				estimates[j] += weight >> 16
			}
		}
		copy(folded[row*stride:], sums[:])
		copy(coarse[row*stride:], estimates[:])
		row++
	}
}

// boundGroupsGo is sumGroupsGo for the first column. It also returns a bound, up to MaxInt32, on the size of every
// partial sum of every tick. The lines of a group are in order, so a tick's partial sum is made of one partial sum
// from each group that spikes, and lies between the total of their lowest and the total of their highest.
// The sums wrap, but not before one has come within a weight of the end of its lane.
func boundGroupsGo(folded, w []int32, stride int, trains Trains) (reach uint32) {
	var above, below [columnLanes]int64
	row := 0
	for _, lines := range trains.Groups() {
		var sums, highs, lows [columnLanes]int32
		for _, i := range lines {
			for j, weight := range (*[columnLanes]int32)(w[int(i)*stride:]) {
				sums[j] += weight
				highs[j] = max(highs[j], sums[j])
				lows[j] = min(lows[j], sums[j])
			}
		}
		copy(folded[row*stride:], sums[:])
		for j := range sums {
			above[j] += int64(highs[j])
			below[j] -= int64(lows[j])
		}
		row++
	}
	return uint32(min(max(slices.Max(above[:]), slices.Max(below[:])), math.MaxInt32))
}

// spreadGroupsGo adds the first one or two columns of each row of pending to its group's rows of w, and clears them.
func spreadGroupsGo(w, pending []int32, stride, columns int, trains Trains) {
	row := 0
	for _, lines := range trains.Groups() {
		owed := pending[row*stride:][:columns*columnLanes]
		for _, i := range lines {
			addRow(w[int(i)*stride:][:len(owed)], owed)
		}
		clear(owed)
		row++
	}
}
