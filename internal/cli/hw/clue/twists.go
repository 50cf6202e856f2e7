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
	t := at.term
	v := lead.dump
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
