package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// ranked shows where inhibition falls among the units: those whose t lies above gi are on.
func (m *model) ranked(l *layer) sim.Signal {
	row, toT := l.hold[:l.n], func(t float32) float32 { return t }
	if m.variant == modern {
		row, toT = l.ge[:l.n], func(ge float32) float32 { return l.unit.excitation.Holding(ge) }
	}
	size := l.poolSize()
	var source, sorted []float32
	s := sim.Signal{
		Name: l.name + ".ranked", Label: "t", Help: "the inhibition that would hold each unit at threshold, largest first",
		Axes: append(l.poolAxes(), sim.Axis{Name: "rank", Len: size}),
		At: func(i int) float64 {
			if !slices.Equal(source, row) {
				source, sorted = append(source[:0], row...), append(sorted[:0], row...)
				for pool := range slices.Chunk(sorted, size) {
					slices.Sort(pool)
					slices.Reverse(pool)
				}
			}
			return float64(toT(sorted[i]))
		},
	}
	s.Follow = func(first, end int) func() sim.Spans {
		if end-first > 1 {
			return m.gauges.cycle.Follow(s.At)(first, end)
		}
		// One rank is what kWTA finds, without a sort.
		ranking, pool, rank := kernel.NewKWTA(1, size), l.pool(row, first/size), first%size
		return m.gauges.cycle.Follow(func(int) float64 {
			kth, next := ranking.Bracket(0, pool, max(rank, 1), false)
			if rank == 0 {
				return float64(toT(kth))
			}
			return float64(toT(next))
		})(first, end)
	}
	return s
}
