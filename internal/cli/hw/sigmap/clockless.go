package sigmap

import (
	"math"

	"github.com/synaptick/synaptick/internal/format/vcd"
)

// maxFilledIn bounds the clocks in a row that a capture may leave out while a strobe is high.
const maxFilledIn = 1 << 22

// fillIn makes the clocks that a capture has left out before its latest timestamp, as a logic analyser does with rows
// in which nothing changed.
func (s *sampler) fillIn() error {
	if s.period == 0 || s.clocks == 0 {
		return nil
	}
	periods := math.Round(float64(s.dump.Time()-s.now) / float64(s.period))
	if periods == 0 && s.clocks > 1 {
		return s.signalMap.Errorf("period", "the row at #%d comes less than the period of %d after the last: give the period, or a clock",
			s.dump.Time(), s.period)
	}
	s.side = vcd.Before
	defer func() { s.side = vcd.After }()
	for filled := 1.0; filled < periods; filled++ {
		if filled > maxFilledIn {
			return s.signalMap.Errorf("period", "a strobe stays high for over %d periods of %d before #%d: give the period, or a clock",
				maxFilledIn, s.period, s.dump.Time())
		}
		s.now += s.period
		if !s.tick() {
			break
		}
	}
	return nil
}

// runOut serves the taps that still wait when a capture ends, since it also leaves out its last rows if nothing changed.
func (s *sampler) runOut() {
	for _, st := range s.strobes {
		st.high = false
	}
	for s.waiting > 0 {
		s.clocks++
		s.now += s.period
		s.serveTaps(false)
	}
}
