package pane

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// mostTracked is the largest signal whose changes are marked.
const mostTracked = 1 << 17

// changes remembers a view's signals as they were before the last move or edit.
type changes struct {
	state       state
	setup       *sim.Setup
	before, now map[string][]float64
}

// update covers every page, so that the marks are still right after scrolling or turning one.
// A fast run changes everything, so it has no marks and pays nothing.
func (ch *changes) update(s Scene) {
	if s.Speed > SlowSpeed || s.Setup() != ch.setup {
		*ch = changes{setup: s.Setup()}
	}
	if s.Speed > SlowSpeed || s.state() == ch.state {
		return
	}
	ch.state, ch.before, ch.now = s.state(), ch.now, ch.before
	old := ch.now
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
