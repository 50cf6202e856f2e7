package session

import (
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// mostEagerReads is the most elements of a part that are read in every tick, needed or not.
const mostEagerReads = 128

// tickBounds bounds a term over one tick, from the values that its parts had before and after it.
type tickBounds struct {
	spans   sim.Spans
	eager   []*part
	hasLazy bool
	tick    int64 // counts calls of next
}

// part is a largest operand that changes in one direction within a tick.
type part struct {
	at            func(int) float64
	before, after []float64
	readIn        int64 // the tickBounds.tick of after
	known         bool  // before is from the tick before that
}

func newTickBounds(t expr.Term) *tickBounds {
	b := &tickBounds{}
	b.spans = t.Bound(b.addPart)
	return b
}

// addPart leaves a part that may be costly unread until it is needed, as the right side of an && often is not.
func (b *tickBounds) addPart(t expr.Term) sim.Spans {
	if !t.ChangesOnce() && !t.IsLeaf() {
		return nil
	}
	p := &part{at: t.At, before: make([]float64, t.Len()), after: make([]float64, t.Len())}
	if t.Unfollowed || t.Reads() > mostEagerReads {
		b.hasLazy = true
	} else {
		b.eager = append(b.eager, p)
	}
	return func(i int) sim.Span {
		if p.readIn != b.tick {
			p.read(b.tick)
		}
		if !p.known {
			return sim.Unbounded
		}
		return sim.SpanOf(p.before[i]).With(p.after[i])
	}
}

func (p *part) read(tick int64) (changed bool) {
	p.known = p.readIn == tick-1
	p.readIn = tick
	for i, was := range p.after {
		v := p.at(i)
		p.before[i], p.after[i] = was, v
		changed = changed || v != was
	}
	return changed || !p.known
}

// forget notes that the model has moved unseen.
func (b *tickBounds) forget() { b.tick++ }

// next moves on to the tick that has just ended, and reports whether anything may have changed in it.
func (b *tickBounds) next() (changed bool) {
	b.tick++
	for _, p := range b.eager {
		changed = p.read(b.tick) || changed
	}
	return changed || b.hasLazy
}
