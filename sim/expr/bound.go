package expr

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// makeup is how a term is made, from which its span follows.
type makeup struct {
	// Follow bounds a term that is a signal, if the model can.
	Follow sim.Follow
	// Unfollowed says that the term reads a signal that the model cannot follow, which may be one that is costly to derive.
	Unfollowed bool

	operands []Term
	combine  func(operands []sim.Spans) sim.Spans
	signals  []string // the different ones that it reads
	counts   bool     // one of them is a Whole, which may rise more than once in a tick
}

func leafOf(s sim.Signal) makeup {
	return makeup{Follow: s.Follow, Unfollowed: s.Follow == nil, signals: []string{s.Name}, counts: s.Kind == sim.Whole}
}

func madeOf(combine func([]sim.Spans) sim.Spans, operands ...Term) makeup {
	m := makeup{operands: operands, combine: combine}
	for _, operand := range operands {
		m.signals = append(m.signals, operand.signals...)
		m.Unfollowed = m.Unfollowed || operand.Unfollowed
		m.counts = m.counts || operand.counts
	}
	slices.Sort(m.signals)
	m.signals = slices.Compact(m.signals)
	return m
}

// IsConstant reports whether running never changes the term.
func (t Term) IsConstant() bool { return len(t.signals) == 0 }

// IsLeaf reports whether the term has no numbers as its operands.
func (t Term) IsLeaf() bool { return t.combine == nil }

// ChangesOnce reports whether the term goes straight from its value before a tick to its value after it.
func (t Term) ChangesOnce() bool { return len(t.signals) <= 1 && !t.counts }

// Reads returns how many elements of signals are read to give all of the term's values.
func (t Term) Reads() float64 { return (t.reads + 1) * float64(t.Len()) }

// Bound returns the term's spans. It asks given for those of each part that is not constant, the largest parts first.
// Where given returns nil, they come from the part's operands, and a leaf is unbounded.
func (t Term) Bound(given func(part Term) sim.Spans) sim.Spans {
	if t.IsConstant() {
		span := sim.SpanOf(t.At(0))
		return func(int) sim.Span { return span }
	}
	if spans := given(t); spans != nil {
		return spans
	}
	if t.IsLeaf() {
		return func(int) sim.Span { return sim.Unbounded }
	}
	operands := make([]sim.Spans, len(t.operands))
	for n, operand := range t.operands {
		spans := operand.Bound(given)
		operands[n] = spans
		if operand.Array == nil && t.Array != nil {
			operands[n] = func(int) sim.Span { return spans(0) }
		}
	}
	return t.combine(operands)
}
