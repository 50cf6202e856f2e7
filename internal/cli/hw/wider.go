package hw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// widerRegisters is the hypothesis that the core clips its registers later than the model does: each that holds a value
// which the model's cannot is as wide as its values need. It has no widths if there is no such register.
func widerRegisters(t *trace.Trace, s *core.Settings) (h hypothesis) {
	var names, needs []string
	widen := func(k trace.Key, needed int) {
		if width := s.Width(k.Layer, k.Register); needed > width {
			setting := sim.Setting{Name: fmt.Sprintf("l%d.%s", k.Layer+1, k.Register.WidthName()), Value: fmt.Sprint(needed)}
			h.widths = append(h.widths, setting)
			names = append(names, setting.Name+"="+setting.Value)
			needs = append(needs, fmt.Sprintf("%s: %d bits or more, not %d", k, needed, width))
		}
	}
	for _, c := range t.Columns {
		if !slices.Contains(core.Sized(), c.Register) {
			continue
		}
		needed := trace.BitsFor(c.Low, c.High)
		widen(c.Key, needed)
		// V is U less a spike, so one that the dump lacks is taken to be as wide as the other.
		other, paired := map[core.Register]core.Register{core.U: core.V, core.V: core.U}[c.Register]
		k := trace.Key{Layer: c.Layer, Register: other}
		if paired && t.Column(k) == nil && needed > s.Width(c.Layer, c.Register) {
			widen(k, needed)
		}
	}
	h.name = strings.Join(names, ",")
	h.title = "registers are wider than the model's (" + strings.Join(needs, "; ") + ")"
	h.advice = "clip them to the model's widths, or make the vectors and compare again with --set " + strings.Join(names, " --set ")
	return h
}

// tryWider replays the trace on a model with the registers that the dump needs, from the same values.
func (d *diagnosis) tryWider(from trial) ([]trial, error) {
	r := from.reading
	h := widerRegisters(r.trace, r.Network().Settings())
	if h.widths == nil {
		return nil, nil
	}
	setup := d.reference.setup
	setup.Settings = slices.Concat(setup.Settings, h.widths)
	model, _, refused := d.reference.at(d.ctx, &setup, r.trace.First, false)
	if refused != nil { // no register is that wide
		return nil, nil
	}
	for _, k := range trace.Keys(r.Network().Settings()) {
		rtl.Load(model.Network(), trace.Start{k: k.Values(r.Network())})
	}
	from.reading = &reading{signalMap: r.signalMap, replica: &replica{Model: model, script: r.script}, start: r.start}
	return d.try(from, []hypothesis{h}, r.trace.End())
}
