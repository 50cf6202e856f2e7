package clue

import (
	"fmt"
	"slices"
)

// axes are the indices that a term depends on.
type axes uint8

const (
	neuronAxis axes = 1 << iota
	inputAxis
)

// term is a part of an equation.
type term struct {
	format string // with a %s for each argument
	loose  bool   // it needs brackets within another term
	bare   bool   // it is no number in its own right, so only its own twists suit it
	clears bool   // its first argument reads as 0 while its second is 1
	args   []*term
	eval   evaluator
	axes   axes
	sums   axes // the index that its arguments run over
	// operand, for a term that reads a register, says which value. The model's side of a stimulus is none.
	operand func(w *Window, p place) value
	// twists returns the mistakes that are peculiar to this kind of term.
	twists func(t *term) []twist
}

type evaluator func(m *machine, p place, args []*term) int64

func (t *term) at(m *machine, p place) int64 { return t.eval(m, p, t.args) }

func (t *term) String() string {
	var args []any
	for n, arg := range t.args {
		if arg.loose && !t.encloses(n) {
			args = append(args, "("+arg.String()+")")
		} else {
			args = append(args, arg)
		}
	}
	return fmt.Sprintf(t.format, args...)
}

// encloses reports whether an argument needs no brackets of its own.
func (t *term) encloses(n int) bool {
	switch t.format {
	case "%[1]s", "fit(%s)", "|%s|":
		return true
	case "%s + %s":
		return t.args[n].format != "%s >> %s"
	case "%s - %s", "%s >= %s", "%s <= %s":
		return n == 0
	}
	return false
}

// with returns a copy of the term that is worked out in another way.
func (t *term) with(eval evaluator) *term {
	c := *t
	c.eval = eval
	return &c
}

// mapped returns a term whose value is a function of this one's.
func (t *term) mapped(f func(v int64) int64) *term {
	return t.with(func(m *machine, p place, args []*term) int64 { return f(t.eval(m, p, args)) })
}

// replaced returns the tree with one term replaced, wherever it stands or only along a path of argument numbers.
func (t *term) replaced(old, with *term, path []int) *term {
	if t == old {
		return with
	}
	c := t
	for n, arg := range t.args {
		if len(path) > 0 && n != path[0] {
			continue
		}
		if other := arg.replaced(old, with, path[min(1, len(path)):]); other != arg {
			copied := *c
			copied.args = slices.Clone(c.args)
			copied.args[n] = other
			c = &copied
		}
	}
	return c
}

func compound(format string, eval evaluator, args ...*term) *term {
	t := &term{format: format, eval: eval, args: args}
	for _, arg := range args {
		t.axes |= arg.axes
	}
	return t
}
