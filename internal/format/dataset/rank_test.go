package dataset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRankedAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := make([]float64, 1+random.IntN(200))
		distinct := 1 + random.IntN(len(values))
		for i := range values {
			values[i] = float64(random.IntN(distinct))
		}
		sorted := slices.Sorted(slices.Values(values))
		for range 5 {
			index := random.IntN(len(values))
			if got := ranked(values, index); got != sorted[index] {
				t.Fatalf("index %d of %v: got %g", index, sorted, got)
			}
		}
	}
}
