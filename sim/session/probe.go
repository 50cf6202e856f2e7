package session

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// probe is a breakpoint that is bound to one copy of the model. It has three ways to tell whether it has fired:
// look compares values, mayHaveFiredInTick bounds them over one tick, and follow has the model bound them over many.
type probe struct {
	Breakpoint
	expr.Term
	last []float64 // the values that look last saw

	inTick *tickBounds // of a term that may change more than once in a tick

	leaves    []*leaf
	inStretch sim.Spans

	remembered gear // what last or inTick is up to date for; following leaves neither so
}

// leaf is a signal that the model can follow.
type leaf struct {
	expr.Term
	stop  func() sim.Spans
	spans sim.Spans
}

func (b Breakpoint) arm(p *player) (*probe, error) {
	t, err := expr.CompileCheap(p, b.Expression)
	if err == nil {
		err = t.RequireNumbers()
	}
	if err != nil {
		return nil, err
	}
	if t.IsConstant() {
		return nil, errors.New("running never changes " + b.Expression + ": name a signal, such as loss or tick")
	}
	armed := &probe{Breakpoint: b, Term: t.Term}
	armed.inStretch = t.Bound(armed.addLeaf)
	return armed, nil
}

func (p *probe) addLeaf(t expr.Term) sim.Spans {
	if t.Follow == nil || t.Len() == 0 {
		return nil
	}
	l := &leaf{Term: t}
	p.leaves = append(p.leaves, l)
	return func(i int) sim.Span { return l.spans(i) }
}

// mayFireWithin reports whether values that stay within the spans could fire the breakpoint.
func (p *probe) mayFireWithin(spans sim.Spans) bool {
	for i := range p.Len() {
		span := spans(i)
		if p.Watch && !span.IsSingle() || expr.MayHold(span) && expr.MayFail(span) {
			return true
		}
	}
	return false
}

// canFollow reports whether following might rule out a hit, as it does for "epoch > 5 && x > 0" in an early epoch
// though the model cannot follow x.
func (p *probe) canFollow() bool {
	if len(p.leaves) == 0 || !p.Unfollowed {
		return len(p.leaves) > 0
	}
	for _, l := range p.leaves {
		l.spans = func(i int) sim.Span { return sim.SpanOf(l.At(i)) }
	}
	return !p.mayFireWithin(p.inStretch)
}

func (p *probe) follow() {
	p.remembered = byStretch
	for _, l := range p.leaves {
		l.stop = l.Follow(0, l.Len())
	}
}

func (p *probe) stopFollowing() {
	for _, l := range p.leaves {
		l.spans = l.stop()
	}
}

// remember makes ready for looks after each tick or each sub-step.
func (p *probe) remember(g gear) {
	if p.ChangesOnce() {
		g = bySubstep
	}
	if p.remembered == g {
		return
	}
	p.remembered = g
	if g == bySubstep {
		p.last = slices.Grow(p.last[:0], p.Len())[:p.Len()]
		p.look()
		return
	}
	if p.inTick == nil {
		p.inTick = newTickBounds(p.Term)
	}
	p.inTick.forget()
	p.mayHaveFiredInTick() // which reads the values that the next tick starts from
}

func (p *probe) mayHaveFiredInTick() bool {
	if p.remembered == bySubstep {
		element, _ := p.look()
		return element >= 0
	}
	return p.inTick.next() && p.mayFireWithin(p.inTick.spans)
}

// look reads the values again, and returns the first element that fires, with its old value, or else -1.
func (p *probe) look() (element int, old float64) {
	element = -1
	for i, was := range p.last {
		v := p.At(i)
		if v == was {
			continue
		}
		p.last[i] = v
		changed := !math.IsNaN(v) || !math.IsNaN(was)
		if element < 0 && (p.Watch && changed || expr.Holds(v) && !expr.Holds(was)) {
			element, old = i, was
		}
	}
	return element, old
}

func (p *probe) describe(element int, old float64) string {
	var details []string
	if p.Array != nil {
		details = append(details, p.Array.Ref.Within(p.Array.Signal.Index(element)).String())
	}
	if p.Watch {
		details = append(details, fmt.Sprintf("%.7g -> %.7g", old, p.last[element]))
	}
	if details == nil {
		return p.String()
	}
	return fmt.Sprintf("%v (%s)", p.Breakpoint, strings.Join(details, ": "))
}
