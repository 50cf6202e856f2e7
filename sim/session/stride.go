package session

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// stride is how far a long move goes between two breaths.
type stride struct {
	chunk int64 // ticks that take about a millisecond
	batch int64 // as much of the model's Batch as takes well under a frame

	watched  int64         // ticks that take watchAim
	watchAim time.Duration // long enough to pay for following the breakpoints' signals
}

func (s stride) ticks() int64 { return max(s.chunk, s.batch, s.watched) }

// fit adapts the stride to the time that the last one took, or that a part of it did.
func (s *stride) fit(elapsed time.Duration, whole bool, modelsBatch int64) {
	perTick := float64(elapsed) / float64(s.ticks())
	fitted := func(size int64, aim time.Duration) int64 {
		takes := perTick * float64(size)
		switch {
		case takes > float64(2*aim):
			return max(size/2, 1)
		case takes < float64(aim/2) && whole:
			return 2 * size
		}
		return size
	}
	s.chunk = fitted(s.chunk, time.Millisecond)
	s.watched = fitted(s.watched, s.watchAim)
	s.batch = min(fitted(s.batch, sim.FramePeriod/3), max(modelsBatch, 1))
}
