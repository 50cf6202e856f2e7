package hw

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// corrections returns the ways in which the map may be wrong about a register. Of each list, the first that fits is meant.
func corrections(m *sigmap.Map, s *core.Settings, wrong trace.Key, o outcome) (families [][]hypothesis) {
	setting := func(name, title, line string, change func(*sigmap.Map)) {
		h := hypothesis{name: "map:" + name, title: title, advice: "in the map, write\n  " + line, remap: change}
		families = append(families, []hypothesis{h})
	}
	if m.Clock != "" {
		side := map[string]string{"before": "after", "after": "before"}[cmp.Or(m.Sample, "before")]
		edge := map[string]string{"rising": "falling", "falling": "rising"}[cmp.Or(m.Edge, "rising")]
		setting("sample", "the values are right "+side+" the clock's edge",
			fmt.Sprintf("sample = %q", side), func(m *sigmap.Map) { m.Sample = side })
		setting("edge", "the values are right at the "+edge+" edge", fmt.Sprintf("edge = %q", edge), func(m *sigmap.Map) { m.Edge = edge })
	}
	setting("skip", "the first strobe is no step", fmt.Sprint("skip = ", m.Skip+1), func(m *sigmap.Map) { m.Skip++ })
	setting("first_step", "the dump starts a step later", fmt.Sprint("first_step = ", m.FirstStep+1), func(m *sigmap.Map) { m.FirstStep++ })

	// entries changes the entries of some registers, and returns nothing if that changes nothing.
	entries := func(name, title string, which func(trace.Key) bool, change func(*sigmap.Entry)) []hypothesis {
		changed := map[string]sigmap.Entry{}
		lines := []string{"in the map, write"}
		for _, entry := range m.Names() {
			e := m.Signals[entry]
			old := e.Line(entry)
			if k, err := trace.ParseKey(s, entry); err == nil && which(k) { // the others are controls
				change(&e)
				if e.Line(entry) != old {
					changed[entry] = e
					lines = append(lines, e.Line(entry))
				}
			}
		}
		if len(changed) == 0 {
			return nil
		}
		return []hypothesis{{name: "map:" + name, title: title, advice: strings.Join(lines, "\n  "), remap: func(m *sigmap.Map) {
			for entry, e := range changed {
				m.Signals[entry] = e
			}
		}}}
	}
	isStimulus := func(k trace.Key) bool { return k.IsStimulus(s) }
	scopes := []struct {
		name  string
		which func(trace.Key) bool
	}{
		{wrong.String(), func(k trace.Key) bool { return k == wrong }},
		{"each layer's " + wrong.Register.String(), func(k trace.Key) bool { return k.Register == wrong.Register && !isStimulus(k) }},
		{"what learning writes", func(k trace.Key) bool { return k.Register >= core.D && !isStimulus(k) }},
		{"the stimulus", isStimulus},
		{"every register", func(k trace.Key) bool { return !isStimulus(k) }},
	}
	var delays, strobes, orders, scales, signs []hypothesis
	for _, scope := range scopes {
		for _, by := range []int{1, -1, 2, 3, 4, 8, 16} {
			title := fmt.Sprintf("the map samples %s at the wrong clock (%+d fits)", scope.name, by)
			delays = append(delays, entries("delay", title, scope.which, func(e *sigmap.Entry) { e.Delay = max(e.Delay+by, 0) })...)
		}
		strobes = append(strobes, entries("strobe", scope.name+" is right at the map's own strobe", scope.which, func(e *sigmap.Entry) {
			if e.Index == "" && m.Strobe != "" {
				e.Strobe = ""
			}
		})...)
		for _, order := range []string{"msb", "lsb"} {
			orders = append(orders, entries("order", "the lanes of "+scope.name+" run the other way", scope.which, func(e *sigmap.Entry) {
				if e.Lane > 0 || !strings.Contains(e.Path, "{") {
					e.Order = order
				}
			})...)
		}
		isNumber := func(k trace.Key) bool { return scope.which(k) && s.Format(k.Layer, k.Register).Bits > 0 }
		if by := binaryPointApart(o.model, o.rtl); by != 0 {
			scales = append(scales, entries("frac", "the binary point of "+scope.name+" lies elsewhere", isNumber, func(e *sigmap.Entry) {
				e.Frac = new(max(*cmp.Or(e.Frac, &s.Frac)+by, 0))
			})...)
		}
		if (o.model < 0) != (o.rtl < 0) {
			signs = append(signs, entries("signed", "the map is wrong about the sign of "+scope.name, isNumber, func(e *sigmap.Entry) {
				e.Signed = new(o.model < 0)
			})...)
		}
	}
	return append(families, delays, strobes, orders, scales, signs)
}

// binaryPointApart returns how many more fractional bits the hardware's value seems to have than the model's, or 0.
func binaryPointApart(model, rtl int64) int {
	for by := 1; by < 32 && rtl > trace.Unknown; by++ {
		if rtl>>by == model && model != 0 && model != -1 {
			return by
		} else if model>>by == rtl && rtl != 0 && rtl != -1 {
			return -by
		}
	}
	return 0
}
