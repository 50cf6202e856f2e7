package clue

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// shapes describes the damage to the register that went wrong first: where it lies, and what it does to the values.
func (ev *evidence) shapes() []Clue {
	if len(ev.wrong) == 0 {
		return nil
	}
	lead := ev.wrong[0].slot
	alike := slices.DeleteFunc(slices.Clone(ev.wrong), func(w *witness) bool { return w.slot != lead })
	where, _ := ev.narrow(alike, ev.right[lead])
	where = slices.DeleteFunc(where, func(trait string) bool { return trait == ev.traitsOf(alike[0])[0] }) // the names give the layer
	text := ""
	if len(ev.wrong) == 1 {
		text += " only once"
	} else if len(where) > 0 {
		text += " only " + strings.Join(where, " and ")
	}
	if len(alike) > 1 {
		text += ev.damage(alike)
	}
	if others := slices.DeleteFunc(slices.Clone(ev.wrong), func(w *witness) bool { return w.slot == lead }); len(others) > 0 {
		text += "; " + namesOf(others, "goes", "go") + " wrong too"
	} else if len(ev.steps) > 2 {
		text += fmt.Sprintf("; in %d steps, every other value follows from its operands", len(ev.steps)-1)
	}
	if text == "" {
		return nil
	}
	clue := ev.mark(Shape, alike)
	clue.Text = namesOf(alike, "goes", "go") + " wrong" + text
	return []Clue{clue}
}

// damage says what some wrong values have in common, after a comma, or nothing.
func (ev *evidence) damage(wrong []*witness) string {
	all := func(holds func(w *witness) bool) bool {
		return !slices.ContainsFunc(wrong, func(w *witness) bool { return !holds(w) })
	}
	first := wrong[0]
	var flipped, apart uint64
	for _, w := range wrong {
		flipped |= uint64(w.dump ^ w.model)
		apart |= uint64(w.dump - w.model)
	}
	width, _ := first.Word(&ev.steps[0].settings)
	switch {
	case all(func(w *witness) bool { return w.dump == trace.Unknown }):
		return ", always as x"
	case slices.ContainsFunc(wrong, func(w *witness) bool { return w.dump == trace.Unknown }):
		return ", sometimes as x"
	case all(func(w *witness) bool { return w.dump == first.dump }):
		return fmt.Sprintf(", always with the value %d", first.dump)
	case width == 1:
		return ""
	case all(func(w *witness) bool { return w.dump-w.model == first.dump-first.model }):
		return fmt.Sprintf(", always by %+d", first.dump-first.model)
	case bits.OnesCount64(flipped) == 1:
		return fmt.Sprintf(", always in bit %d alone", bits.TrailingZeros64(flipped))
	case all(func(w *witness) bool { return w.dump-w.model == 1 || w.model-w.dump == 1 }):
		return ", always by 1 either way"
	case len(wrong) < 5:
		return ""
	}
	text := ""
	switch {
	case all(func(w *witness) bool { return w.dump > w.model }):
		text = ", always too high"
	case all(func(w *witness) bool { return w.dump < w.model }):
		text = ", always too low"
	case all(func(w *witness) bool { return w.dump < 0 != (w.model < 0) }):
		text = ", always with the wrong sign"
	}
	if low := bits.TrailingZeros64(apart); low > 1 {
		text += fmt.Sprintf(", with its lowest %d bits right", low)
	}
	return text
}
