package hw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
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

func on(fault core.Fault) func(*core.Faults) { return func(f *core.Faults) { f.On |= fault } }

func in(change func(*core.RegisterFault), registers ...core.Register) func(*core.Faults) {
	return func(f *core.Faults) {
		for _, r := range registers {
			change(&f.Of[r])
		}
	}
}

func kept(f *core.RegisterFault)       { f.Kept = true }
func decayLast(f *core.RegisterFault)  { f.DecayLast = true }
func reversed(f *core.RegisterFault)   { f.Reversed = true }
func transposed(f *core.RegisterFault) { f.Transposed = true }
func strict(f *core.RegisterFault)     { f.Strict = true }
func negated(f *core.RegisterFault)    { f.Negated = true }

// mistakes are the faults that no setting of the model gives.
var mistakes = []hypothesis{
	{name: "logical-shift", title: "logical shift in the decay", fault: on(core.LogicalShift), detail: evidence.logicalShift,
		advice: "look for >> in place of >>>, or an unsigned operand"},
	{name: "unextended-weights", title: "W is not sign-extended", fault: on(core.UnextendedWeights),
		advice: "each negative weight adds 2^width too much: look for a part-select, or a memory that is not declared signed"},
	{name: "unsigned-compare", title: "U and theta are compared without their signs", fault: on(core.UnsignedCompare),
		advice: "a negative U then fires: both operands must be signed"},
	{name: "strict-fire", title: "> for >= in the firing test", fault: in(strict, core.X),
		advice: "the neuron must fire when U equals theta"},
	{name: "strict-window", title: "< for <= at the edge of g'", fault: on(core.StrictWindow),
		advice: "a |u| equal to the window lies inside the peak"},
	{name: "strict-teacher", title: "> for >= in the hidden teacher", fault: in(strict, core.T),
		advice: "T must be 1 when X - D is exactly 0.5"},
	{name: "decay-after-sum", title: "U decays after the sum", fault: in(decayLast, core.U),
		advice: "only the old V decays, and the weights are added afterwards"},
	{name: "history-decay-after-sum", title: "H decays after the spike is added", fault: in(decayLast, core.H),
		advice: "only the old H decays"},
	{name: "reset-to-zero", title: "a spike resets V to 0", fault: on(core.ResetToZero), detail: evidence.subtracted,
		advice: "a spike subtracts p"},
	{name: "reset-by-theta", title: "a spike subtracts theta", fault: on(core.ResetByTheta), detail: evidence.subtracted,
		advice: "a spike subtracts p"},
	{name: "kept-v", title: "V is kept between samples", fault: in(kept, core.V), detail: leftOver(core.V),
		advice: "clear it in a sample's first step"},
	{name: "kept-h", title: "H is kept between samples", fault: in(kept, core.H), detail: leftOver(core.H),
		advice: "clear it in a sample's first step"},
	{name: "stale-h", title: "the update of W reads the last step's H", fault: on(core.StaleHistory), detail: evidence.staleHistory,
		advice: "H must be updated before the weights read it"},
	{name: "stale-h-cleared", title: "the update of W reads the last step's H, cleared between samples", fault: on(core.StaleWithinSample),
		detail: evidence.staleHistory, advice: "H must be updated before the weights read it"},
	{name: "transposed-sum", title: "W is read transposed in equation 1", fault: in(transposed, core.S), detail: evidence.addresses,
		advice: "the weight from input i to neuron j lies at j*inputs + i"},
	{name: "transposed-teacher", title: "W is read transposed in equation 13", fault: in(transposed, core.D), detail: evidence.addresses,
		advice: "the weight from input i to neuron j lies at j*inputs + i"},
	{name: "theta-sign", title: "the update of theta has the wrong sign", fault: in(negated, core.Theta),
		advice: "theta rises when the neuron fired and should not have"},
	{name: "weight-sign", title: "the update of W has the wrong sign", fault: in(negated, core.W),
		advice: "W falls when the neuron fired and should not have"},
	{name: "slope-from-v", title: "g' is taken from V", fault: on(core.SlopeFromResidue), detail: slopeFrom(core.V),
		advice: "g' reads u = U - theta"},
	{name: "slope-from-u", title: "g' is taken from U", fault: on(core.SlopeFromPotential), detail: slopeFrom(core.U),
		advice: "g' reads u = U - theta"},
	{name: "skipped-last-input", title: "the sum skips the last input", fault: on(core.SkippedLastInput), detail: evidence.lastWeight,
		advice: "check the bound of the loop or counter"},
	{name: "reversed-inputs", title: "the inputs are in reverse order", fault: in(reversed, core.S, core.H), advice: "input 0 is bit 0"},
	{name: "reversed-sum", title: "the sum takes the inputs in reverse order", fault: in(reversed, core.S), advice: "input 0 is bit 0"},
	{name: "symmetric-limit", title: "registers saturate at -max", fault: on(core.SymmetricLimit), advice: "the lowest value is -max - 1"},
}

// choices are the settings that the equations leave open, each with what it means in hardware.
var choices = []struct{ name, value, title string }{
	{"rounding", "floor", "shifts round down"},
	{"rounding", "zero", "shifts round toward zero"},
	{"rounding", "half-up", "shifts round to the nearest"},
	{"overflow", "saturate", "registers saturate"},
	{"overflow", "wrap", "registers wrap around"},
	{"sign_order", "shift-first", "a learning term is shifted, and then negated"},
	{"sign_order", "sign-first", "a learning term is negated, and then shifted"},
	{"accumulator", "wide", "the sum of weights is exact"},
	{"accumulator", "per-add", "the sum of weights is clipped after each addition"},
	{"teach_weights", "before", "the hidden teacher reads W before its update"},
	{"teach_weights", "after", "W is updated before the hidden teacher reads it"},
	{"latency", "0", "a layer gets this step's spikes"},
	{"latency", "1", "a layer gets the last step's spikes"},
	{"between", "clear", "V, H and X are cleared between samples"},
	{"between", "keep", "V, H and X are kept between samples"},
	{"period", "0", "the learning rates never fall"},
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
	needed := neededBits(c)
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
					fault:  in(func(f *core.RegisterFault) { f.OwnRounding, f.Rounding = true, int8(rounding) }, group...),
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
