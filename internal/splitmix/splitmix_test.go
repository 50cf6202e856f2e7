package splitmix

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestFirstWordOfSeedOne(t *testing.T) {
	if got := (&Source{1}).Uint64(); got != 0x910a2dec89025cc1 {
		t.Fatalf("got %#x", got)
	}
}

func TestNormalHasUnitSpread(t *testing.T) {
	s := Source{7}
	draws := make([]float64, 20000)
	for i := range draws {
		draws[i] = s.Normal()
	}
	if mean, spread := stat.MeanStdDev(draws, nil); math.Abs(mean) > 0.03 || math.Abs(spread-1) > 0.03 {
		t.Fatalf("mean %g, deviation %g", mean, spread)
	}
}
