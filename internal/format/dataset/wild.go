package dataset

import (
	"fmt"
	"math"
	"slices"
)

// This file keeps a sensor's glitches, such as -9999, from deciding how all the other rows are seen.

// track is one column of a table in the order of time, with the place where each window starts.
type track struct {
	name   string
	signal []float64
	starts []int
}

// tameWindows returns those of some windows that have no wild value in the track, or all of them if each has one.
// A signal's real impulses reach further than a column's values do, and a value barely shows in a window's spectrum until it lies
// ten lengths beyond the middle 96%.
func (d *Dataset) tameWindows(t track, rows []int32) []int32 {
	const mostValues, farthestTame = 1 << 16, 10
	window := func(row int32) []float64 { return t.signal[t.starts[row]:][:int(d.cut.Window)] }
	var sample []float64
	for _, row := range sampleOf(rows, max(mostValues/int(d.cut.Window), 1)) {
		sample = append(sample, window(row)...)
	}
	low, high := middleRanks(len(sample))
	middle := Scale{ranked(sample, low), ranked(sample, high)}
	if middle.Min == middle.Max {
		return rows
	}
	var example float64
	tame := slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
		wild := slices.IndexFunc(window(row), func(value float64) bool { return middle.beyond(value) > farthestTame })
		if wild >= 0 {
			example = window(row)[wild]
		}
		return wild >= 0
	})
	if len(tame) == 0 || len(tame) == len(rows) {
		return rows
	}
	d.about = append(d.about, fmt.Sprintf("%.40s has a wild value, such as %g, in %s, which the scale leaves out; "+
		"if it means no reading, empty those cells", t.name, example, count(len(rows)-len(tame), "training window")))
	return tame
}

// WildBeyond returns the value of Beyond past which one of the set's rows is wild: its distance is a whole range more
// than thrice the median one. The median allows for many features, and for rows that have all drifted.
func (s *Set) WildBeyond() float64 {
	distances := make([]float64, s.Len())
	for row := range distances {
		distances[row] = math.Sqrt(s.Beyond(row))
	}
	limit := 1 + float64(3*median(distances, func(distance float64) float64 { return distance }))
	return limit * limit
}

// tame returns sorted values without the wild ones: those that lie beyond the middle 96% by more than twice its length.
func tame(sorted []float64) []float64 {
	const fewest = 8 // fewer values do not show what is usual
	if len(sorted) < fewest {
		return sorted
	}
	low, high := middleRanks(len(sorted))
	middle := Scale{sorted[low], sorted[high]}
	if middle.Min == middle.Max {
		return sorted
	}
	for middle.beyond(sorted[0]) > 2 {
		sorted = sorted[1:]
	}
	for middle.beyond(sorted[len(sorted)-1]) > 2 {
		sorted = sorted[:len(sorted)-1]
	}
	return sorted
}

// middleRanks returns where the middle 96% of at least three sorted values begins and ends.
func middleRanks(values int) (low, high int) {
	trim := max(1, values/50)
	return trim, values - 1 - trim
}
