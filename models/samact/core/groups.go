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

// sumWideGroupsGo is sumGroupsGo for the first width neurons. It also sums the weights without their low 16 bits.
func sumWideGroupsGo(folded, coarse, w []int32, stride, width int, trains Trains) {
	row := 0
	for _, lines := range trains.Groups() {
		sums, estimates := folded[row*stride:][:width], coarse[row*stride:][:width]
		clear(sums)
		clear(estimates)
		for _, i := range lines {
			for j, weight := range w[int(i)*stride:][:width] {
				sums[j] += weight
				estimates[j] += weight >> 16
			}
		}
		row++
	}
}

// boundGroupsGo is sumGroupsGo for the first width neurons. It also writes their heights and depths, and returns a bound, up to
// MaxInt32, on the size of every partial sum of every tick. The lines of a group are in order, so a tick's partial sum
// is made of one partial sum from each group that spikes, and lies between the total of their lowest and the total of
// their highest. The sums wrap, but not before one has come within a weight of the end of its lane.
func boundGroupsGo(folded, heights, depths, w []int32, stride, width int, trains Trains) (reach uint32) {
	for first := 0; first < width; first += columnLanes {
		var above, below [columnLanes]int64
		at := first
		for _, lines := range trains.Groups() {
			var sums, highs, lows [columnLanes]int32
			for _, i := range lines {
				for j, weight := range (*[columnLanes]int32)(w[int(i)*stride+first:]) {
					sums[j] += weight
					highs[j] = max(highs[j], sums[j])
					lows[j] = min(lows[j], sums[j])
				}
			}
			copy(folded[at:], sums[:])
			for j := range sums {
				heights[at+j], depths[at+j] = highs[j], -lows[j]
				above[j] += int64(highs[j])
				below[j] -= int64(lows[j])
			}
			at += stride
		}
		reach = max(reach, uint32(min(max(slices.Max(above[:]), slices.Max(below[:])), math.MaxInt32)))
	}
	return reach
}

// boundTickGo returns such a bound on one side, from the heights or the depths, for a tick in which some groups spike.
func boundTickGo(extents []int32, stride int, groups Spikes) (reach uint32) {
	for j := range stride {
		var total int64
		for row := range groups.Lines() {
			total += int64(uint32(extents[row*stride+j]))
		}
		reach = max(reach, uint32(min(total, math.MaxInt32)))
	}
	return reach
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
