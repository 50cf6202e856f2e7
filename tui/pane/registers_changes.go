package pane

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// mostTracked is the largest signal whose changes are marked.
const mostTracked = 1 << 17

// changes remembers a view's signals as they were before the last move or edit.
type changes struct {
	version     session.Version
	before, now map[string][]float64
}

// update covers every page, so that the marks are still right after scrolling or turning one.
// A fast run changes everything, so it has no marks and pays nothing.
func (ch *changes) update(s Scene) {
	if s.Speed > SlowSpeed || !s.Version().SameStart(ch.version) {
		*ch = changes{}
	}
	if s.Speed > SlowSpeed || s.Version() == ch.version {
		return
	}
	ch.version = s.Version()
	old := ch.before // its slices are used again
	ch.before = ch.now
	ch.now = map[string][]float64{}
	for _, page := range s.View.Pages {
		for _, ref := range page.Signals {
			if signal, err := s.Signal(ref); err == nil && signal.At != nil && signal.Len() <= mostTracked {
				values := slices.Grow(old[ref.String()][:0], signal.Len())
				for i := range signal.Len() {
					values = append(values, signal.At(i))
				}
				ch.now[ref.String()] = values
			}
		}
	}
}

// of returns a test of whether a signal's element has changed.
func (ch *changes) of(ref sim.Ref) func(i int) bool {
	before := ch.before[ref.String()]
	now := ch.now[ref.String()]
	return func(i int) bool {
		return i < min(len(before), len(now)) && math.Float64bits(before[i]) != math.Float64bits(now[i])
	}
}
