package expr

import (
	"math"

	"github.com/synaptick/synaptick/sim"
)

// Term is a compiled expression. It has a value for each element of the arrays in it, and true is 1.
type Term struct {
	At      func(i int) float64
	Text    func() string // in place of At, for a word
	Array   *Target       // the first array in it, which gives the shape; nil for a single value
	fixed   sim.Fixed     // of the register that it is, if it is one
	reads   float64       // the elements that its reductions read, for one value
	pattern string        // a literal such as 0x1f, whose value depends on the register that it meets
	makeup
}

// Len returns the number of values.
func (t Term) Len() int {
	if t.Array == nil {
		return 1
	}
	return t.Array.Signal.Len()
}

// FirstFailure returns the first element for which the term does not hold.
func (t Term) FirstFailure() (element int, found bool) {
	for i := range t.Len() {
		if !Holds(t.At(i)) {
			return i, true
		}
	}
	return 0, false
}

func constant(v float64) Term { return Term{At: func(int) float64 { return v }} }

func (t Term) mapped(f *function) Term {
	at := t.At
	spans := func(x []sim.Spans) sim.Spans {
		return func(i int) sim.Span { return f.span(x[0](i)) }
	}
	return Term{At: func(i int) float64 { return f.value(at(i)) }, Array: t.Array, reads: t.reads, makeup: madeOf(spans, t)}
}

// reduced returns the reduction of all the term's values, divided by divisor.
func (t Term) reduced(r *reduction, divisor float64) Term {
	count, at := t.Len(), t.At
	spans := func(x []sim.Spans) sim.Spans {
		return func(int) sim.Span {
			if count == 0 {
				return sim.SpanOf(math.NaN())
			}
			return quotientSpan(fold(count, x[0], r.span), sim.SpanOf(divisor))
		}
	}
	return Term{reads: t.Reads(), makeup: madeOf(spans, t), At: func(int) float64 {
		if count == 0 {
			return math.NaN()
		}
		return fold(count, at, r.value) / divisor
	}}
}

// compareWords returns a term that is 1 where two words are the same, or where they are not.
func compareWords(x, y Term, same bool) Term {
	t := Term{At: func(int) float64 { return truth((x.Text() == y.Text()) == same) }, makeup: madeOf(nil, x, y)}
	if len(t.signals) == 1 && t.signals[0] == status { // a run that ends stays at its end
		t.Follow = sim.FollowEnds(t.At)
	}
	return t
}

// spread lets a single value meet every element of an array.
func (t Term) spread(other Term) func(int) float64 {
	if t.Array == nil && other.Array != nil {
		at := t.At
		return func(int) float64 { return at(0) }
	}
	return t.At
}

// against reads a literal's raw bits in the format of the register that it meets.
func (t Term) against(register Term) (Term, error) {
	if t.pattern == "" || register.fixed.Bits == 0 {
		return t, nil
	}
	v, err := register.fixed.Parse(t.pattern)
	return constant(v), err
}
