package session

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// stride is how far a long move goes between two breaths.
type stride struct {
	chunk int64 // ticks that take about a millisecond
	batch int64 // as much of the model's Batch as takes well under a frame, but at least a quarter

	watched  int64         // ticks that take watchAim
	watchAim time.Duration // long enough to pay for following the breakpoints' signals
}

func (s stride) ticks() int64 { return max(s.chunk, s.batch, s.watched) }

// strideEnd returns where a stride of at most some ticks ends. It cuts the model's batches into few and even parts.
func strideEnd(from, ticks, modelsBatch int64) int64 {
	batch := max(modelsBatch, 1)
	left := batch - from%batch
	if ticks >= left {
		return (from + ticks) / batch * batch
	}
	parts := (left + ticks - 1) / ticks
	return from + (left+parts-1)/parts
}

// fit adapts the stride to the time that the last one's ticks took, or that a part of them did.
func (s *stride) fit(elapsed time.Duration, ticks int64, whole bool, modelsBatch int64) {
	perTick := float64(elapsed) / float64(ticks)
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
	if whole || elapsed > s.watchAim { // it grows quickly, since each short stretch costs as much to follow as a long one
		s.watched = int64(min(float64(s.watchAim)/(perTick+1), float64(16*max(ticks, s.watched))))
	}
	s.batch = min(max(fitted(s.batch, sim.FramePeriod/3), modelsBatch/4), max(modelsBatch, 1))
}

// TicksPerMillisecond returns roughly how fast the model goes flat out. It is at least 1.
func (s *Session) TicksPerMillisecond() int64 { return s.stride.chunk }

// WholeStrides rounds some ticks up to the end of a stride, for a hurried run, which is slower in any other steps.
func (s *Session) WholeStrides(ticks int64) int64 {
	now := s.Now().At.Tick
	end := now
	for end < now+ticks {
		end = strideEnd(end, s.stride.ticks(), s.description.Batch)
	}
	return end - now
}
