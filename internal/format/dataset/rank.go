package dataset

import (
	"cmp"
	"slices"
)

// ranked returns the value that sorting would put at an index, several times sooner (Hoare's selection). It reorders the values.
func ranked(values []float64, index int) float64 {
	const mostRounds = 40 // of unlucky pivots, before the rest is sorted
	for round := 0; round < mostRounds && len(values) > 1; round++ {
		pivot := values[len(values)/2]
		low, high := 0, len(values)-1
		for low <= high {
			for cmp.Less(values[low], pivot) {
				low++
			}
			for cmp.Less(pivot, values[high]) {
				high--
			}
			if low <= high {
				values[low], values[high] = values[high], values[low]
				low++
				high--
			}
		}
		switch {
		case index <= high:
			values = values[:high+1]
		case index >= low:
			values = values[low:]
			index -= low
		default:
			return pivot
		}
	}
	slices.Sort(values)
	return values[index]
}

func median[T any](items []T, measure func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = measure(item)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
