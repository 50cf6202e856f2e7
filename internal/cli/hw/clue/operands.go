package clue

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Operands sorts the registers that a value is worked out from. Those that the dump shows, with the model's values,
// are checked. All others are suspects, and of those that only carry a result within a step, the operands count too.
func (w *Window) Operands(of Wrong) (checked, suspects []trace.Key) {
	s := &w.steps[0].settings
	e := publishedEquations(s)
	m := &machine{Window: w, equations: e}
	visited := map[value]bool{}
	var follow func(t *term, p place)
	note := func(v value) {
		r := w.row(v)
		rewritten := v.Learned() && v.step+1 < len(w.steps) && w.rewritten(value{v.step + 1, v.Cell})
		switch {
		case visited[v]:
		case r.seen(v.Element) == r.model[v.Element] && !rewritten:
			checked = append(checked, v.Key)
		case v.Register == core.In && v.Layer > 0 && r.dump == nil: // it is only another name for the spike below
			follow(e[core.In], w.placeOf(v))
		default:
			suspects = append(suspects, v.Key)
			if v.step > 0 && isIntermediate(slotOf(s, v.Key)) {
				follow(e[v.Register], w.placeOf(v))
			}
		}
		visited[v] = true
	}
	follow = func(t *term, p place) {
		if t.clears && t.args[1].at(m, p) != 0 {
			// What was read is a 0, and the dump shows only the value from before the clearing.
			if v := t.args[0].operand(w, p); w.row(v).seen(v.Element) != 0 {
				suspects = append(suspects, v.Key)
			}
		}
		if t.operand != nil {
			note(t.operand(w, p))
		}
		for _, arg := range t.args {
			if t.sums == 0 {
				follow(arg, p)
			}
			for k := 0; t.sums != 0 && k < m.size(p, t.sums); k++ {
				follow(arg, p.moved(t.sums, k))
			}
		}
	}
	v := value{int(of.Tick - w.steps[0].tick), of.Cell}
	follow(e[slotOf(s, v.Key)], w.placeOf(v))
	inOrder := func(keep func(trace.Key) bool) []trace.Key {
		return slices.DeleteFunc(slices.Clone(w.keys), func(k trace.Key) bool { return !keep(k) })
	}
	return inOrder(func(k trace.Key) bool { return slices.Contains(checked, k) && !slices.Contains(suspects, k) }),
		inOrder(func(k trace.Key) bool { return slices.Contains(suspects, k) })
}
