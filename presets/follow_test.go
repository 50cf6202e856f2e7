package presets_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// followed is a range of one signal's elements, and some of them whose values are checked.
type followed struct {
	signal  int
	stop    func() sim.Spans
	checked []int
}

// follows compares the spans of a model that takes long strides with the values of a copy that takes every sub-step.
// Signals are followed alone as well as together, since a model may take another path for each.
func (s subject) follows(t *testing.T) {
	m, r := s.model(), seeded(6)
	signals, substeps := m.Signals(), max(m.Describe().Substeps, 1)
	var offered []int
	for i, signal := range signals {
		if signal.Follow != nil && signal.Len() > 0 {
			offered = append(offered, i)
		}
	}
	if len(offered) == 0 {
		t.Skip("no signal has a Follow")
	}
	slow := m.Clone()
	truth := slow.Signals()
	const stretches = 12
	for stretch := int64(1); stretch <= stretches; stretch++ {
		r.Shuffle(len(offered), func(i, j int) { offered[i], offered[j] = offered[j], offered[i] })
		var all []followed
		for _, i := range offered[:min(len(offered), []int{1, 3, len(offered)}[stretch%3])] {
			all = append(all, followSome(signals, i, r), followSome(signals, i, r))
		}
		end := sim.Earlier(sim.Position{Tick: s.end.Tick * stretch / stretches, Sub: r.IntN(2) * r.IntN(substeps)}, s.end)
		m.Advance(sim.Position{Tick: (m.Position().Tick + end.Tick) / 2}, sim.Never)
		m.Advance(end, sim.Never)
		spans := make([][]sim.Span, len(all))
		for n, f := range all {
			of := f.stop()
			for _, i := range f.checked {
				spans[n] = append(spans[n], of(i))
			}
		}
		for {
			for n, f := range all {
				for k, i := range f.checked {
					if signal := truth[f.signal]; !spans[n][k].Holds(signal.At(i)) {
						t.Fatalf("%v is %v at %v, outside its span %+v up to %v",
							sim.Element(signal.Name, signal.Index(i)...), signal.At(i), slow.Position(), spans[n][k], end)
					}
				}
			}
			if !slow.Position().Before(m.Position()) {
				break
			}
			slow.Advance(slow.Position().Moved(1, substeps), sim.Never)
		}
	}
	if !bytes.Equal(sim.EncodeState(m), sim.EncodeState(slow)) {
		t.Fatal("following changed the state")
	}
}

// followSome starts to follow one element of a signal, a range, or all of it.
func followSome(signals []sim.Signal, signal int, r *rand.Rand) followed {
	first, end := 0, signals[signal].Len()
	switch r.IntN(3) {
	case 0:
		first = r.IntN(end)
		end = first + 1
	case 1:
		first = r.IntN(end)
		end -= r.IntN(end - first)
	}
	checked := []int{first, first + r.IntN(end-first), first + r.IntN(end-first), end - 1}
	slices.Sort(checked)
	return followed{signal, signals[signal].Follow(first, end), slices.Compact(checked)}
}
