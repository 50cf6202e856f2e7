package session

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// probe is a breakpoint that is bound to one copy of the model, with the values that it last saw.
type probe struct {
	Breakpoint
	expr.Term
	last    []float64
	signals int // how many it reads
}

func (b Breakpoint) arm(p *player) (probe, error) {
	t, err := expr.CompileCheap(p, b.Expression)
	switch {
	case err != nil:
		return probe{}, err
	case t.At == nil:
		return probe{}, fmt.Errorf("%s is a word: compare it with a quoted one", b.Expression)
	case len(t.Signals) == 0:
		return probe{}, errors.New("running never changes " + b.Expression + ": name a signal, such as loss or tick")
	}
	armed := probe{b, t.Term, make([]float64, t.Len()), len(t.Signals)}
	for i := range armed.last {
		armed.last[i] = t.At(i)
	}
	return armed, nil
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

// watcher steps one copy of the model and looks at the breakpoints as it goes.
type watcher struct {
	model    sim.Model
	probes   []probe
	substeps int
	// A signal changes at most once in a tick, so one look a tick misses nothing, unless a condition joins several.
	everySubstep bool
}

// locatedHit is a hit that lies after a position. Unless it is exact, it is only known to lie at or before hit.At.
type locatedHit struct {
	hit   *Hit
	after sim.Position
	exact bool
}

func (s *Session) watch(p *player) *watcher {
	w := &watcher{model: p.model, substeps: s.description.Substeps}
	for _, b := range s.breakpoints {
		if armed, err := b.arm(p); err == nil { // an edit can take a signal away for a while
			w.probes = append(w.probes, armed)
			w.everySubstep = w.everySubstep || armed.signals > 1
		}
	}
	return w
}

// scan advances as Model.Advance does, but stops at the first hit. Its loop runs beside ticks of 50 ns.
func (w *watcher) scan(limit sim.Position, until sim.Level, exact bool) locatedHit {
	m, count := w.model, int64(0)
	if until != sim.Never {
		count = m.Count(until)
	}
	exact = (exact || w.everySubstep) && w.substeps > 1
	for from := m.Position(); ; {
		next := sim.Position{Tick: from.Tick + 1}
		if exact && from.Sub+1 < w.substeps {
			next = sim.Position{Tick: from.Tick, Sub: from.Sub + 1}
		}
		next = sim.Earlier(next, limit)
		m.Advance(next, until) // past the run's end it does nothing, and limit is near
		for i := range w.probes {
			if p := &w.probes[i]; len(p.last) != 1 || p.At(0) != p.last[0] {
				if hit := w.look(); hit != nil {
					return locatedHit{hit, from, from.Moved(1, w.substeps) == hit.At}
				}
				break
			}
		}
		if next == limit || until != sim.Never && m.Count(until) != count {
			return locatedHit{}
		}
		from = next
	}
}

// look has every probe read its values again, and returns the hit of the first that fires.
func (w *watcher) look() (hit *Hit) {
	for i := range w.probes {
		if element, old := w.probes[i].look(); element >= 0 && hit == nil {
			hit = &Hit{At: w.model.Position(), ID: w.probes[i].ID, Text: w.probes[i].describe(element, old)}
			hit.Progress, _ = w.model.Progress()
		}
	}
	return hit
}
