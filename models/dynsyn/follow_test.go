package dynsyn

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// A clone has made no pass, so it works out afresh what the running model takes from its optimiser's latest trial.
func TestSpansAndValuesAgreeWithAFreshCopy(t *testing.T) {
	for _, run := range []struct{ table, settings string }{
		{"", "optimizer=momentum samples=30"},
		{"", "optimizer=sd eta=50 samples=30"},
		{"", "optimizer=rp rate.beta=0 samples=30"},
		{pulseTable(1, 1), "task=pulses optimizer=rp"},
		{pairedPulses, "task=pulses optimizer=rp"},
		{sequenceTable(1, 60), "task=network hidden=2 mu=1e-9"},
		{sequenceTable(1, 60), "task=network hidden=2 optimizer=cg"},
	} {
		m := build(t, setupOf(1, run.table, strings.Fields(run.settings)...))
		skipped := func(s sim.Signal) bool { return s.Follow == nil || strings.HasPrefix(s.Name, "surface.") }
		signals := slices.DeleteFunc(m.Signals(), skipped)
		for _, ticks := range []int{0, 1, 6} {
			var stops []func() sim.Spans
			for _, s := range signals {
				stops = append(stops, s.Follow(s.Len()/3, s.Len()))
			}
			copies := []sim.Model{m.Clone()}
			for range ticks {
				steps(m, 1)
				copies = append(copies, m.Clone())
			}
			for k, s := range signals {
				spans := stops[k]()
				for tick, c := range copies {
					truth := slices.DeleteFunc(c.Signals(), skipped)[k]
					for i := s.Len() / 3; i < s.Len(); i++ {
						v := truth.At(i)
						if !spans(i).Holds(v) || ticks == 0 && !spans(i).IsSingle() || tick == ticks && cmp.Compare(s.At(i), v) != 0 {
							t.Fatalf("%s: %s[%d] is %v after %d of %d ticks, with the span %+v", run.settings, s.Name, i, v, tick, ticks, spans(i))
						}
					}
				}
			}
		}
	}
}
