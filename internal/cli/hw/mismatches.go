package hw

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// mismatches counts the wrong values that a debugger has passed. A W or θ stays wrong once it is,
// so it counts again only when it comes to differ by another amount.
type mismatches struct {
	count  int64
	latest trace.Cell            // the first of the latest phase that had any
	apart  map[trace.Key][]int64 // of W and θ; the slices are replaced and never changed, so that copies can share them
}

// noteMismatches looks at the registers that a phase has just written.
func (d *debugger) noteMismatches(t *replica, sub int) {
	net := t.Network()
	tick := t.Position().Tick
	if t.Position().Sub == 0 {
		tick--
	}
	before := d.wrong.count
	for _, c := range t.columns() {
		if c.Sub(net.Settings()) != sub || !c.Find(tick) || t.rests(c.Key, tick) {
			continue
		}
		was := d.wrong.apart[c.Key]
		var apart []int64
		for element, v := range c.Values {
			by := v - net.Read(c.Layer, c.Register, element)
			if v == trace.Unseen || by == 0 {
				continue
			}
			if apart == nil {
				apart = make([]int64, len(c.Values))
			}
			apart[element] = by
			if was != nil && was[element] == by {
				continue
			}
			if d.wrong.count == before {
				d.wrong.latest = trace.Cell{Key: c.Key, Element: element}
			}
			d.wrong.count++
		}
		if c.Learned() && !slices.Equal(apart, was) {
			d.wrong.apart[c.Key] = apart
		}
	}
}

// NextDifference implements sim.Differ.
func (d *debugger) NextDifference() (sim.Position, sim.Ref, bool) {
	ahead := d.Clone().(*debugger)
	for ahead.wrong.count == d.wrong.count && ahead.Outcome() == sim.Going {
		ahead.Advance(sim.End, samact.PhaseLevel)
	}
	cell := ahead.wrong.latest
	return ahead.Position(), cell.Ref(d.Network().Settings(), cell.Element), ahead.wrong.count > d.wrong.count
}
