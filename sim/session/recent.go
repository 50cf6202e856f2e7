package session

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const (
	tapLife      = 64 // how many requests for other taps a tap outlives
	hurriedShare = 24
)

// Tap picks Count elements of a signal: First, First+Stride, and so on.
type Tap struct {
	Ref                  sim.Ref
	First, Count, Stride int
}

// Past holds a tap's values at the end of each tick from From up to, but not including, To.
type Past struct {
	From, To int64
	Count    int
	values   []float32
}

// At returns the value of the tap's nth element at the end of a tick.
func (p Past) At(tick int64, n int) float32 { return p.values[int(tick-p.From)*p.Count+n] }

// tap keeps a Tap's latest ticks in a ring, twice as many as were asked for, so that steps back need no replay.
type tap struct {
	Tap
	key      string
	ticks    int64
	from, to int64
	ring     []float32
	idle     int
}

type boundTap struct {
	*tap
	at func(int) float64
}

func (t *tap) row(tick int64) []float32 { return t.ring[int(tick%(2*t.ticks))*t.Count:][:t.Count] }

func (t *tap) bind(signals []sim.Signal) (boundTap, error) {
	signal, err := sim.FindSignal(signals, t.Ref)
	if err == nil && (signal.At == nil || t.First < 0 || t.First+(t.Count-1)*t.Stride >= signal.Len()) {
		err = fmt.Errorf("%v has no such numbers", t.Ref)
	}
	return boundTap{t, signal.At}, err
}

// bindTaps leaves out the taps whose signal an edit has taken away.
func bindTaps(taps []*tap, p *player) (bound []boundTap) {
	for _, t := range taps {
		if b, err := t.bind(p.Signals()); err == nil {
			bound = append(bound, b)
		}
	}
	return bound
}

// firstTapped returns the tick from which a move's ticks are recorded. Only its last ones can still be on screen
// when it ends, and a hurried run records just the last window of every few.
func (s *Session) firstTapped(now, end, window int64) int64 {
	if cycle := hurriedShare * window; s.hurried && window > 0 {
		return now/cycle*cycle + cycle - window
	}
	return end - window
}

// recordTaps stores the tick that has just ended, unless it is before the first one wanted.
func recordTaps(taps []boundTap, now sim.Position, first int64) {
	tick := now.Tick - 1
	if now.Sub != 0 || tick < first {
		return
	}
	for _, t := range taps {
		if tick < t.from-2*t.ticks || tick > t.to {
			t.from, t.to = tick, tick
		}
		if tick == t.to {
			row := t.row(tick)
			for n := range row {
				row[n] = float32(t.at(t.First + n*t.Stride))
			}
			t.to++
			t.from = max(t.from, t.to-2*t.ticks)
		}
	}
}

// Recent returns the taps' values over the last ticks that were completed. What is asked for in every frame
// is recorded as the run goes, and what is missing comes from a replay on a copy.
// In a frame, a long replay ends with ErrInterrupted, and goes on in the frame that follows.
// While a model with a Batch runs flat out, the ticks are the last that were recorded, and may end before the present.
func (s *Session) Recent(ticks int, taps ...Tap) ([]Past, error) {
	end := s.Now().At.Tick
	start := max(end-int64(ticks), 0)
	s.ageTaps()
	kept := make([]*tap, len(taps))
	var missing []*tap
	resume := end
	for i, wanted := range taps {
		t, err := s.tap(wanted, int64(max(ticks, 1)))
		if err != nil {
			return nil, err
		}
		kept[i] = t
		if !s.hurried && start < end && (t.from > start || t.to < end) {
			if t.from > start || t.to < start {
				t.from, t.to = start, start
			}
			missing = append(missing, t)
			resume = min(resume, t.to)
		}
	}
	if err := s.refill(missing, resume); err != nil {
		return nil, err
	}
	pasts := make([]Past, len(taps))
	for i, t := range kept {
		past := Past{To: min(end, t.to), Count: t.Count}
		past.From = min(max(past.To-int64(ticks), t.from), past.To)
		past.values = make([]float32, 0, int(past.To-past.From)*t.Count)
		for tick := past.From; tick < past.To; tick++ {
			past.values = append(past.values, t.row(tick)...)
		}
		pasts[i] = past
	}
	return pasts, nil
}

func (s *Session) refill(taps []*tap, start int64) error {
	if len(taps) == 0 {
		return nil
	}
	var bound []boundTap
	var table *sim.Signal
	return s.Replay(start, func(m sim.Model, signals []sim.Signal) error {
		if table != &signals[0] {
			table = &signals[0]
			bound = bindTaps(taps, &player{signals: signals})
		}
		recordTaps(bound, m.Position(), start)
		return nil
	})
}

func (s *Session) ageTaps() {
	s.taps = slices.DeleteFunc(s.taps, func(t *tap) bool {
		t.idle++
		if t.idle > tapLife {
			s.live.hooks = nil
		}
		return t.idle > tapLife
	})
}

func (s *Session) tap(wanted Tap, ticks int64) (*tap, error) {
	wanted.Count = max(wanted.Count, 0)
	wanted.Stride = max(wanted.Stride, 1)
	key := fmt.Sprint(wanted, ticks)
	for _, t := range s.taps {
		if t.key == key {
			t.idle = 0
			return t, nil
		}
	}
	t := &tap{Tap: wanted, key: key, ticks: ticks}
	if _, err := t.bind(s.Signals()); err != nil {
		return nil, err
	}
	t.ring = make([]float32, 2*int(ticks)*t.Count)
	s.taps = append(s.taps, t)
	s.live.hooks = nil
	return t, nil
}
