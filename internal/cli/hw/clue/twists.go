package clue

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// twist is another way to work out a term.
type twist struct {
	says string // what follows "as if", with a %s for the term
	cost cost
	term *term
}

// The twists that come down to a missing reset or starting value.
const (
	neverReset = "%s were never reset or cleared, and so unknown"
	neverSet   = "%s had no starting value, and so were unknown"
)

// cost is how far-fetched a twist is, in wrong values that it must explain to make up for that. It decides between equals.
type cost = float64

const (
	likely   cost = 0.1
	usual    cost = 0.3
	unusual  cost = 0.5
	far      cost = 0.7
	inferred cost = 0.9 // its number was taken from the first wrong value, which it therefore always explains
)

// twistsAt returns every twist of a term. Some take a number from the wrong value that leads the search.
func twistsAt(at site, s *core.Settings, lead *witness) []twist {
	t := at.term
	var own []twist
	if t.twists != nil {
		own = t.twists(t)
	}
	if t.bare {
		return own
	}
	return slices.Concat(own, droppedOperators(t), valueTwists(t), inferredTwists(at, lead), timeTwists(at), addressTwists(at),
		widthTwists(at, s), operandTwists(at))
}

// droppedOperators leave one argument in the place of the whole.
func droppedOperators(t *term) (found []twist) {
	for _, arg := range t.args {
		if t.sums == 0 && t.format != "fit(%s)" && t.format != conditional {
			found = append(found, twist{"%s were only " + arg.String(), likely, arg})
		}
	}
	return found
}

func valueTwists(t *term) (found []twist) {
	add := func(says string, c cost, f func(int64) int64) { found = append(found, twist{says, c, t.mapped(f)}) }
	add("%s were 0", usual, func(int64) int64 { return 0 })
	add("%s were always 1", usual, func(int64) int64 { return 1 })
	add("%s were always -1", unusual, func(int64) int64 { return -1 })
	add("%s had the other sign", usual, func(v int64) int64 { return -v })
	add("%s were inverted", usual, func(v int64) int64 { return truth(v == 0) })
	add("%s had every bit flipped", far, func(v int64) int64 { return ^v })
	add("%s lost its sign", unusual, func(v int64) int64 { return max(v, -v) })
	add("%s counted only when positive", unusual, func(v int64) int64 { return max(v, 0) })
	add("%s counted only when negative", unusual, func(v int64) int64 { return min(v, 0) })
	scaled := unusual
	if len(t.args) == 0 && t.operand == nil { // a constant
		scaled = usual
	}
	for by := int64(1); by <= 4; by++ {
		c := scaled + cost(by-1)/20
		add(fmt.Sprintf("%%s were %d higher", by), c, func(v int64) int64 { return v + by })
		add(fmt.Sprintf("%%s were %d lower", by), c, func(v int64) int64 { return v - by })
		add(fmt.Sprintf("%%s were %d times as large", 1<<by), c, func(v int64) int64 { return v << by })
		add(fmt.Sprintf("%%s were 1/%d as large", 1<<by), c, func(v int64) int64 { return v >> by })
	}
	return found
}

// inferredTwists are made to measure for one wrong value, so only other values can speak for them.
func inferredTwists(at site, lead *witness) (found []twist) {
	t, v := at.term, lead.dump
	if v == trace.Unknown {
		if t.operand == nil {
			return nil
		}
		return []twist{
			{neverSet, likely + likely/2, t.with(func(m *machine, p place, args []*term) int64 {
				if p.step == 1 && m.fromReset && t.operand(m.Window, p).step == 0 {
					return m.lose()
				}
				return t.eval(m, p, args)
			})},
			{"%s were unknown", unusual, t.with(func(m *machine, _ place, _ []*term) int64 { return m.lose() })},
		}
	}
	c := inferred
	if t.operand != nil || len(t.args) > 0 { // a wrong constant is likelier than an offset
		c += likely
	}
	add := func(says string, n int64, f func(int64) int64) {
		found = append(found, twist{fmt.Sprintf(says, "%s", n), c, t.mapped(f)})
	}
	if size := max(v-lead.model, lead.model-v); size > 4 {
		add("%s were %d higher", size, func(own int64) int64 { return own + size })
		add("%s were %d lower", size, func(own int64) int64 { return own - size })
	}
	if len(at.path) > 0 || at.slot != lead.slot {
		return found
	}
	add("%s were always %d", v, func(int64) int64 { return v })
	add("%s could not rise above %d", v, func(own int64) int64 { return min(own, v) })
	add("%s could not fall below %d", v, func(own int64) int64 { return max(own, v) })
	instead := func(own int64) int64 { return own + (v-own)*truth(own == lead.model) }
	add("%s became %d wherever it should be "+fmt.Sprint(lead.model), v, instead)
	return found
}

// timeTwists take a term from another step.
func timeTwists(at site) (found []twist) {
	t := at.term
	add := func(says string, c cost, by int) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, args []*term) int64 {
			p.step = min(max(p.step+by, 0), len(m.steps)-1)
			return t.eval(m, p, args)
		})})
	}
	add("%s came from the step before", likely+cost(len(t.args))/10, -1)
	add("%s came from two steps before", unusual, -2)
	// A later value that follows from this one would give it away, so only the stimulus and what has learned may be early.
	for _, name := range []string{nameOf(core.In), nameOf(core.T), given(core.In).format, eta.format, iotaOf.format} {
		if t.format == name {
			add("%s came from the next step", usual, +1)
		}
	}
	for _, r := range []core.Register{core.W, core.Theta} {
		if t.format == old(r).format && at.slot != r {
			add("%s had already been updated", usual, +1)
		}
	}
	if len(at.path) == 0 && at.slot < registers && at.slot != core.D {
		c := likely / 2
		if isIntermediate(at.slot) { // which is seldom a register
			c = unusual
		}
		found = append(found, twist{"%s were not written, so that its last value stays", c, old(at.slot)})
	}
	return found
}

// widthTwists pass a term through fewer bits.
func widthTwists(at site, s *core.Settings) (found []twist) {
	t := at.term
	var widths []int
	for layer := range s.Layers {
		for _, r := range core.Sized() {
			widths = append(widths, s.Width(layer, r))
		}
	}
	wrap, saturate := core.Profile{Overflow: core.Wrap}, core.Profile{Overflow: core.Saturate}
	for bits := slices.Max(widths) + 8; bits >= 1; bits-- {
		c := unusual + cost(len(t.args))/50
		if slices.Contains(widths, bits) {
			c -= usual
		}
		add := func(says string, c cost, f func(int64) int64) {
			found = append(found, twist{fmt.Sprintf(says, "%s", bits), c, t.mapped(f)})
		}
		add("%s were read as %d bits without a sign", c, func(v int64) int64 { return v & (1<<bits - 1) })
		add("%s wrapped around at %d bits", c, func(v int64) int64 { return wrap.Fit(v, bits) })
		add("%s saturated at %d bits", c+likely, func(v int64) int64 { return saturate.Fit(v, bits) })
		if bits <= s.Frac {
			add("%s lost its lowest %d bits", far, func(v int64) int64 { return v >> bits << bits })
		}
		if bit := int64(1) << (bits - 1); len(at.path) == 0 || t.operand != nil {
			found = append(found,
				twist{fmt.Sprintf("bit %d of %%s were stuck at 0", bits-1), far, t.mapped(func(v int64) int64 { return v &^ bit })},
				twist{fmt.Sprintf("bit %d of %%s were stuck at 1", bits-1), far, t.mapped(func(v int64) int64 { return v | bit })})
		}
	}
	return found
}

// operandTwists put another register or setting in a term's place. One that this step writes later has its old value.
func operandTwists(at site) (found []twist) {
	others := []*term{one, half, resetP, eta, iotaOf, decayA}
	for _, r := range core.Registers() {
		if axesOf(r)&^at.free != 0 || r == core.D || r == core.TeachShift {
			continue
		}
		others = append(others, old(r))
		if written := registerOf(at.slot); r < written && (r < core.T || written > core.T) || written == core.D && r < core.W {
			others = append(others, current(r))
		}
	}
	for _, other := range others {
		if other.format != at.format {
			found = append(found, twist{other.String() + " stood in for %s", unusual + cost(len(at.args))/10, other})
		}
	}
	return found
}

func operatorTwists(t *term, symbol string, family []operator) (found []twist) {
	for n, o := range family {
		if o.symbol != symbol {
			found = append(found, twist{fmt.Sprintf("%%s had %s for %s", o.symbol, symbol), likely + cost(n/2)/5, t.with(o.eval)})
		}
	}
	swapped := t.with(func(m *machine, p place, args []*term) int64 { return t.eval(m, p, []*term{args[1], args[0]}) })
	return append(found, twist{"%s had its operands the other way round", usual, swapped})
}

func shiftTwists(t *term) (found []twist) {
	add := func(says string, shift func(v int64, by int) int64) {
		found = append(found, twist{says, likely, t.with(func(m *machine, p place, args []*term) int64 {
			return shift(args[0].at(m, p), int(args[1].at(m, p)))
		})})
	}
	for rounding, words := range []string{core.Floor: "down", core.TowardZero: "toward zero", core.HalfUp: "to the nearest"} {
		add("%s rounded "+words, (&core.Profile{Rounding: core.Rounding(rounding)}).Shr)
	}
	floor := core.Profile{}
	add("%s rounded up", func(v int64, by int) int64 { return -floor.Shr(-v, by) })
	add("%s shifted left", func(v int64, by int) int64 { return floor.Shr(v, -by) })
	return found
}

func fitTwists(t *term, r core.Register) (found []twist) {
	add := func(says string, c cost, fit func(v, low, high, wrapped int64) int64) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, args []*term) int64 {
			v := args[0].at(m, p)
			low, high := m.settings(p).Limits(p.layer, r)
			return fit(v, low, high, (v-low)&(high-low)+low)
		})})
	}
	// Each end of the range has its own fate, so a mistake at one is told apart from the same at both.
	type fate struct {
		words string
		of    func(limit, opposite, wrapped int64) int64
	}
	fates := []fate{
		{"saturated", func(limit, _, _ int64) int64 { return limit }},
		{"wrapped around", func(_, _, wrapped int64) int64 { return wrapped }},
		{"went to the opposite limit", func(_, opposite, _ int64) int64 { return opposite }},
		{"went to half the limit", func(limit, _, _ int64) int64 { return limit >> 1 }},
		{"became 0", func(_, _, _ int64) int64 { return 0 }},
		{"stopped 1 short of the limit", func(limit, _, _ int64) int64 { return limit - (limit>>63 | 1) }},
	}
	for n, above := range fates {
		for k, below := range fates {
			says := fmt.Sprintf("%%s %s above the register's range, and %s below it", above.words, below.words)
			if n == k {
				says = fmt.Sprintf("%%s %s outside the register's range", above.words)
			}
			add(says, likely+cost(n+k)/50, func(v, low, high, wrapped int64) int64 {
				if v > high || v == high && n == len(fates)-1 {
					return above.of(high, low, wrapped)
				} else if v < low || v == low && k == len(fates)-1 {
					return below.of(low, high, wrapped)
				}
				return v
			})
		}
	}
	add("%s saturated at half the register's range", usual, func(v, low, high, _ int64) int64 { return min(max(v, low>>1), high>>1) })
	add("%s were not clipped at all", usual, func(v, _, _, _ int64) int64 { return v })
	add("%s always gave the register's highest value", usual, func(_, _, high, _ int64) int64 { return high })
	add("%s always gave the register's lowest value", usual, func(_, low, _, _ int64) int64 { return low })
	return found
}

func clearingTwists(t *term) (found []twist) {
	add := func(says string, c cost, clears func(step, ticks int64) bool) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, _ []*term) int64 {
			ticks := int64(m.settings(p).Ticks)
			return truth(clears(m.steps[p.step].tick%ticks, ticks))
		})})
	}
	add("%s never came", likely, func(_, _ int64) bool { return false })
	add("%s came in every step", likely, func(_, _ int64) bool { return true })
	add("%s came in every step but a sample's first", usual, func(step, _ int64) bool { return step != 0 })
	add("%s came a step late", usual, func(step, _ int64) bool { return step == 1 })
	add("%s came a step early", usual, func(step, ticks int64) bool { return step == ticks-1 })
	return found
}

func clearedTwists(t *term) (found []twist) {
	for _, to := range []int64{1, -1} {
		found = append(found, twist{fmt.Sprintf("%%s were cleared to %d", to), usual, t.with(func(m *machine, p place, args []*term) int64 {
			return t.eval(m, p, args) + to*args[1].at(m, p)
		})})
	}
	return append(found, twist{neverReset, likely / 2, t.with(func(m *machine, p place, args []*term) int64 {
		if p.step == 1 && m.fromReset {
			return m.lose()
		}
		return args[0].at(m, p)
	})})
}

func sumTwists(t *term) (found []twist) {
	add := func(says string, c cost, adding adder) {
		found = append(found, twist{says, c, t.with(summing(t.sums, adding))})
	}
	weighted := func(says string, c cost, times func(k, n int) int64) {
		add(says, c, func(total, addend int64, k, n int) int64 { return total + times(k, n)*addend })
	}
	const named = 16 // terms that are tried by number
	weighted("%s left out its last term", likely, func(k, n int) int64 { return truth(k != n-1) })
	weighted("%s left out its last two terms", usual, func(k, n int) int64 { return truth(k < n-2) })
	weighted("%s took its last term twice", usual, func(k, n int) int64 { return 1 + truth(k == n-1) })
	weighted("%s took only its last term", usual, func(k, n int) int64 { return truth(k == n-1) })
	weighted("%s took only every second term", usual, func(k, _ int) int64 { return truth(k%2 == 0) })
	for term := range named {
		c := usual + cost(min(term, 1))/10
		weighted(fmt.Sprintf("%%s left out term %d", term), c, func(k, _ int) int64 { return truth(k != term) })
		weighted(fmt.Sprintf("%%s took term %d twice", term), c, func(k, _ int) int64 { return 1 + truth(k == term) })
		weighted(fmt.Sprintf("%%s stopped after term %d", term), c, func(k, _ int) int64 { return truth(k <= term) })
		weighted(fmt.Sprintf("%%s started afresh at term %d", term), c+likely, func(k, _ int) int64 { return truth(k >= term) })
	}
	add("%s kept only the last term that counts", usual, func(total, addend int64, _, _ int) int64 {
		return addend + total*truth(addend == 0)
	})

	// What an accumulator holds if it is not cleared: the sum before this one, in the layer's order or in time.
	other := (neuronAxis | inputAxis) &^ t.sums
	carry := func(says string, c cost, from func(p place, n int) (place, bool)) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, args []*term) int64 {
			total := t.eval(m, p, args)
			before, carries := from(p, m.size(p, other))
			if !carries {
				return total
			} else if t.sums == inputAxis {
				return total + m.read(m.valueAt(core.S, before))
			}
			return total + m.read(m.valueAt(core.D, place{step: before.step, layer: before.layer - 1, j: before.i}))
		})})
	}
	const uncleared = ", as an accumulator does that is not cleared"
	carry("%s still held the previous neuron's sum"+uncleared, likely, func(p place, _ int) (place, bool) {
		return p.moved(other, p.index(other)-1), p.index(other) > 0
	})
	carry("%s were never cleared, between neurons or between steps", usual, func(p place, n int) (place, bool) {
		if p.index(other) == 0 {
			p.step--
		}
		return p.moved(other, (p.index(other)+n-1)%n), true
	})
	carry("%s still held its sum of the step before", likely, func(p place, _ int) (place, bool) {
		p.step--
		return p, true
	})
	if t.sums == inputAxis {
		carry("%s still held the sum of the layer below"+uncleared, likely, func(p place, _ int) (place, bool) {
			p.layer--
			return p, p.layer >= 0
		})
	}
	return found
}
