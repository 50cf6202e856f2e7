package hw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// hypothesis is a mistake that the hardware may have made. It is a setting of the model, a fault of its layers,
// or a correction of the map.
type hypothesis struct {
	name, title string
	advice      string                // where to look
	detail      func(evidence) string // what the first wrong value shows of it, or ""
	setting     sim.Setting
	fault       func(*core.Faults)
	narrow      func(layer int, f *core.Faults) // a fault that depends on the layer's widths
	layer       int                             // the one layer that has the fault, from 1; 0 for all
	widths      []sim.Setting                   // of registers that are wider than the model's
	remap       func(*sigmap.Map)
}

// vary makes a model compute as some hypotheses say.
func vary(m *samact.Model, assumed []hypothesis) error {
	if len(assumed) == 0 {
		return nil
	}
	var settings []sim.Setting
	for _, h := range assumed {
		if h.setting.Name != "" {
			settings = append(settings, h.setting)
		}
	}
	return m.Vary(settings, func(layer int, f *core.Faults) {
		for _, h := range assumed {
			if h.fault != nil && (h.layer == 0 || h.layer == layer+1) {
				h.fault(f)
			}
			if h.narrow != nil && (h.layer == 0 || h.layer == layer+1) {
				h.narrow(layer, f)
			}
		}
	})
}

func withSetting(name, value, title string) hypothesis {
	h := hypothesis{name: name + "=" + value, title: title, setting: sim.Setting{Name: name, Value: value}}
	h.advice = "if that is meant, the model follows with --set " + h.name
	if h.name == "accumulator=per-add" {
		h.detail = evidence.partialSum
	}
	return h
}

func valueOf(m *samact.Model, name string) string {
	p, err := sim.FindParam(m.Params(), name)
	if err != nil {
		return ""
	}
	return p.Value.Get()
}

// nearby returns a whole-number parameter at the values beside its own. The model refuses those out of range.
func nearby(m *samact.Model, name, meaning string, reach int) (found []hypothesis) {
	n, _ := strconv.Atoi(valueOf(m, name)) // it is a whole number
	for distance := 1; distance <= reach; distance++ {
		for _, other := range []int{n - distance, n + distance} {
			found = append(found, withSetting(name, strconv.Itoa(other), fmt.Sprintf("%s is %d, not %d", meaning, other, n)))
		}
	}
	return found
}

// general returns the hypotheses that concern the whole network.
func general(m *samact.Model) []hypothesis {
	found := slices.Clone(mistakes)
	for _, choice := range choices {
		if valueOf(m, choice.name) != choice.value {
			found = append(found, withSetting(choice.name, choice.value, choice.title))
		}
	}
	return slices.Concat(found,
		nearby(m, "A", "the decay's shift", 2),
		nearby(m, "eta", "the shift eta", 3),
		nearby(m, "iota", "the shift iota", 3),
		nearby(m, "alpha", "the shift inside the peak of g'", 1),
		nearby(m, "beta", "the shift outside the peak of g'", 1),
		nearby(m, "gamma", "the shift that gives the window of g'", 1))
}

// inLayer returns the same mistake, made in one layer only.
func (h hypothesis) inLayer(layer int) hypothesis {
	h.name = fmt.Sprintf("l%d.%s", layer+1, h.name)
	h.title = fmt.Sprintf("%s, in l%d alone", h.title, layer+1)
	h.layer = layer + 1
	return h
}

// inferred returns the hypotheses whose numbers come from the first wrong value: another p, or a narrower register.
func inferred(r *reading, o outcome, s *core.Settings) (found []hypothesis) {
	c := r.trace.Columns[o.column]
	if p := s.Layers[c.Layer].P + o.model - o.rtl; c.Register == core.V && o.rtl > -1<<40 {
		value := sim.FormatNumber(sim.Fixed{Frac: s.Frac}.Real(p))
		for _, name := range []string{"p", fmt.Sprintf("l%d.p", c.Layer+1)} {
			found = append(found, withSetting(name, value, fmt.Sprintf("a spike subtracts %d, which is p = %s", p, value)))
		}
	}
	stored := []core.Register{core.U, core.V, core.W, core.Theta, core.H}
	if !slices.Contains(stored, c.Register) {
		return found
	}
	groups := [][]core.Register{{c.Register}, stored}
	if c.Register == core.U || c.Register == core.V {
		groups = [][]core.Register{{core.U, core.V}, stored, {c.Register}}
	}
	needed := trace.BitsFor(c.Low, c.High)
	for width := max(needed, s.Frac-3, 2); width <= needed+1 && width < s.Format(c.Layer, c.Register).Bits; width++ {
		for _, group := range groups {
			for _, other := range []bool{false, true} {
				fate := overflowWords[s.Overflow]
				if other {
					fate = overflowWords[1-s.Overflow]
				}
				found = append(found, hypothesis{
					name:  fmt.Sprintf("width=%d,%s(%s)", width, fate, spell(group, ",")),
					title: fmt.Sprintf("%s: only %d bits, which %s", spell(group, ", "), width, fate),
					advice: fmt.Sprintf("widen the register, or give the model its width, as in --set l%d.%s=%d",
						c.Layer+1, c.Register.WidthName(), width),
					narrow: func(layer int, f *core.Faults) {
						for _, r := range group {
							f.Of[r].Narrow = int8(max(s.Width(layer, r)-width, 0))
							f.Of[r].OtherOverflow = other
						}
					},
				})
			}
		}
	}
	for _, h := range found {
		if h.narrow != nil && len(s.Layers) > 1 {
			found = append(found, h.inLayer(c.Layer))
		}
	}
	return found
}

var overflowWords = [...]string{core.Saturate: "saturate", core.Wrap: "wrap"}

func spell(registers []core.Register, between string) string {
	names := make([]string, len(registers))
	for i, r := range registers {
		names[i] = r.String()
	}
	return strings.Join(names, between)
}

// particular returns the hypotheses that concern only some registers, or only the layer whose phase went wrong.
func particular(m *samact.Model, layer int) (found []hypothesis) {
	s := m.Network().Settings()
	shifted := [][]core.Register{{core.U, core.H}, {core.U}, {core.H}, {core.W, core.Theta, core.D}, {core.W}, {core.Theta}, {core.D}}
	for _, group := range shifted {
		for rounding, choice := range choices[:3] {
			if core.Rounding(rounding) != s.Rounding {
				found = append(found, hypothesis{
					name:   fmt.Sprintf("rounding=%s(%s)", choice.value, spell(group, ",")),
					title:  choice.title + " in " + spell(group, ", ") + " alone",
					advice: "every shift must round in the same way",
					fault: in(func(f *core.RegisterFault) {
						f.OwnRounding = true
						f.Rounding = int8(rounding)
					}, group...),
				})
			}
		}
	}
	fate := overflowWords[1-s.Overflow]
	for _, group := range [][]core.Register{{core.U, core.V}, {core.U}, {core.V}, {core.H}, {core.W, core.Theta}, {core.W}, {core.Theta}} {
		found = append(found, hypothesis{
			name: fmt.Sprintf("overflow=%s(%s)", fate, spell(group, ",")), title: "only " + spell(group, " and ") + " " + fate,
			advice: "every register must " + overflowWords[s.Overflow],
			fault:  in(func(f *core.RegisterFault) { f.OtherOverflow = true }, group...),
		})
	}
	for _, r := range []core.Register{core.U, core.H} {
		for _, by := range []int8{-1, 1, -2, 2} {
			if !slices.ContainsFunc(s.Layers, func(l core.LayerSettings) bool { return l.A+int(by) < 0 }) {
				found = append(found, hypothesis{
					name:   fmt.Sprintf("A%+d(%s)", by, r),
					title:  fmt.Sprintf("the decay in %s shifts by A%+d", r, by),
					advice: "V and H decay by the same shift",
					fault:  in(func(f *core.RegisterFault) { f.Shift = by }, r),
				})
			}
		}
	}
	prefix := fmt.Sprintf("l%d.", layer+1)
	for _, h := range mistakes {
		found = append(found, h.inLayer(layer))
	}
	otherwise := strconv.FormatBool(!s.Layers[layer].Frozen)
	found = append(found, withSetting(prefix+"frozen", otherwise, "whether "+prefix+"W and theta learn is the other way round"))
	return append(found, nearby(m, prefix+"A", "the layer's decay shift", 2)...)
}
