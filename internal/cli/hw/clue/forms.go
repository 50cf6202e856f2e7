package clue

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// The forms that equations are built from. Each returns a term, with the twists that are peculiar to it.

// constant is a setting, or a number that follows from the settings.
func constant(name string, value func(s *core.Settings, l *core.LayerSettings) int64) *term {
	return &term{format: name, eval: func(m *machine, p place, _ []*term) int64 { return value(m.settings(p), m.layer(p)) }}
}

// operator is a function of two values, as Verilog spells it.
type operator struct {
	symbol string
	apply  func(a, b int64) int64
}

func truth(is bool) int64 {
	if is {
		return 1
	}
	return 0
}

// The operators of one family are mistaken for each other.
var (
	arithmetic = []operator{
		{"+", func(a, b int64) int64 { return a + b }},
		{"-", func(a, b int64) int64 { return a - b }},
		{"|", func(a, b int64) int64 { return a | b }},
		{"&", func(a, b int64) int64 { return a & b }},
		{"^", func(a, b int64) int64 { return a ^ b }},
		{"*", func(a, b int64) int64 { return a * b }},
	}
	comparisons = []operator{
		{">=", func(a, b int64) int64 { return truth(a >= b) }},
		{">", func(a, b int64) int64 { return truth(a > b) }},
		{"<=", func(a, b int64) int64 { return truth(a <= b) }},
		{"<", func(a, b int64) int64 { return truth(a < b) }},
		{"==", func(a, b int64) int64 { return truth(a == b) }},
		{"!=", func(a, b int64) int64 { return truth(a != b) }},
	}
)

func (o operator) eval(m *machine, p place, args []*term) int64 {
	return o.apply(args[0].at(m, p), args[1].at(m, p))
}

func binary(a *term, symbol string, b *term) *term {
	is := func(o operator) bool { return o.symbol == symbol }
	family := arithmetic
	if !slices.ContainsFunc(family, is) {
		family = comparisons
	}
	t := compound("%s "+symbol+" %s", family[slices.IndexFunc(family, is)].eval, a, b)
	t.loose = true
	t.twists = func(t *term) []twist { return operatorTwists(t, symbol, family) }
	return t
}

// gated is a value times a spike. It reads the value only if that counts, as a multiplexer does.
func gated(spike, v *term) *term {
	return compound("%s·%s", func(m *machine, p place, args []*term) int64 {
		if factor := args[0].at(m, p); factor != 0 {
			return factor * args[1].at(m, p)
		}
		return 0
	}, spike, v)
}

func shifted(v, by *term) *term {
	t := compound("%s >> %s", func(m *machine, p place, args []*term) int64 {
		return m.settings(p).Shr(args[0].at(m, p), int(args[1].at(m, p)))
	}, v, by)
	t.loose = true
	t.twists = shiftTwists
	return t
}

// learning is the product of an error and a shifted value, in the order that the profile gives them.
func learning(e, v, by *term, s *core.Settings) *term {
	if s.SignOrder == core.SignFirst {
		return shifted(gated(e, v), by)
	}
	return gated(e, shifted(v, by))
}

func absolute(v *term) *term {
	return compound("|%s|", func(m *machine, p place, args []*term) int64 {
		v := args[0].at(m, p)
		return max(v, -v)
	}, v)
}

func choice(condition, yes, no *term) *term {
	t := compound("%s ? %s : %s", func(m *machine, p place, args []*term) int64 {
		if args[0].at(m, p) != 0 {
			return args[1].at(m, p)
		}
		return args[2].at(m, p)
	}, condition, yes, no)
	t.loose = true
	return t
}

// fitted is what a register holds after a value is written to it.
func fitted(r core.Register, v *term) *term {
	t := compound("fit(%s)", func(m *machine, p place, args []*term) int64 {
		s := m.settings(p)
		return s.Fit(args[0].at(m, p), s.Width(p.layer, r))
	}, v)
	t.twists = func(t *term) []twist { return fitTwists(t, r) }
	return t
}

func axesOf(r core.Register) axes {
	switch r {
	case core.In, core.H:
		return inputAxis
	case core.W:
		return neuronAxis | inputAxis
	}
	return neuronAxis
}

func nameOf(r core.Register) string {
	return r.String() + [...]string{neuronAxis: "[j]", inputAxis: "[i]", neuronAxis | inputAxis: "[j,i]"}[axesOf(r)]
}

func reading(name string, on axes, operand func(w *Window, p place) value) *term {
	return &term{format: name, axes: on, operand: operand, eval: func(m *machine, p place, _ []*term) int64 {
		return m.read(operand(m.Window, p))
	}}
}

// current is a register as this step has written it.
func current(r core.Register) *term {
	return reading(nameOf(r), axesOf(r), func(w *Window, p place) value { return w.valueAt(r, p) })
}

// old is a register as this step found it.
func old(r core.Register) *term {
	t := reading("old "+nameOf(r), axesOf(r), func(w *Window, p place) value {
		p.step = max(p.step-1, 0)
		return w.valueAt(r, p)
	})
	if !(trace.Key{Register: r}).Learned() {
		return t
	}
	last := t.eval
	t.eval = func(m *machine, p place, _ []*term) int64 { return m.readFound(m.valueAt(r, p)) }
	t.twists = func(t *term) []twist { return []twist{{"%s missed the testbench's write", usual, t.with(last)}} }
	return t
}

// clearing is 1 in a sample's first step, if the registers are cleared then.
func clearing(applies bool) *term {
	t := &term{format: "the clearing between samples", bare: true, twists: clearingTwists}
	t.eval = func(m *machine, p place, _ []*term) int64 { return truth(applies && m.steps[p.step].first) }
	return t
}

// cleared is a value of the last step that reads as 0 while it is being cleared.
func cleared(v, clear *term) *term {
	t := compound("%[1]s", func(m *machine, p place, args []*term) int64 {
		if args[1].at(m, p) != 0 {
			return 0
		}
		return args[0].at(m, p)
	}, v, clear)
	t.bare = true
	t.clears = true
	t.twists = clearedTwists
	return t
}

// whereWrong is an addend that counts only for a neuron with an error.
func whereWrong(addend, e *term) *term {
	return compound(conditional, func(m *machine, p place, args []*term) int64 {
		if args[1].at(m, p) == 0 {
			return 0
		}
		return args[0].at(m, p)
	}, addend, e)
}

// conditional is the format of a term that counts only where there is an error.
const conditional = "%s if %s"

// stored is W or θ after a step: the new value where there is an error and the layer learns, and otherwise the old one.
func stored(r core.Register, updated, e *term) *term {
	writes := func(evenIfFrozen bool) evaluator {
		return func(m *machine, p place, args []*term) int64 {
			if m.layer(p).Frozen && !evenIfFrozen || args[1].at(m, p) == 0 {
				return m.readFound(m.valueAt(r, p))
			}
			return args[0].at(m, p)
		}
	}
	t := compound(conditional, writes(false), updated, e)
	t.twists = func(t *term) []twist {
		return []twist{{"%s learned while learning is off", likely, t.with(writes(true))}}
	}
	return t
}

// adder takes addend k of n into a total.
type adder func(total, addend int64, k, n int) int64

func addAll(total, addend int64, _, _ int) int64 { return total + addend }

// summing adds a term up along an axis, with the clipping that the profile gives S.
func summing(axis axes, add adder) evaluator {
	return func(m *machine, p place, args []*term) (total int64) {
		s := m.settings(p)
		clips := axis == inputAxis && s.ClipsSum(p.layer)
		n := m.size(p, axis)
		for k := range n {
			total = add(total, args[0].at(m, p.moved(axis, k)), k, n)
			if clips && (s.Accumulator == core.PerAdd || k == n-1) {
				total = s.Fit(total, s.Width(p.layer, core.S))
			}
		}
		return total
	}
}

// sum is S, along the inputs, or D, along the neurons.
func sum(axis axes, addend *term) *term {
	t := compound("Σ %s", summing(axis, addAll), addend)
	t.axes &^= axis
	t.sums = axis
	t.twists = sumTwists
	return t
}
