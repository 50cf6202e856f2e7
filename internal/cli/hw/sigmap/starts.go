package sigmap

import (
	"maps"
	"slices"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// starts are the readings of W and θ that may be their values before the first step.
type starts struct {
	forward *tap // its changes show that the step has begun, and that nothing has learned yet
	found   [4]trace.Start
}

// The moments of those readings, the likeliest first.
const (
	afterSkipped = iota
	atForwardPass
	atEarlyStrobe
	afterReset
)

// snapshot reads W and θ as a possible start.
func (s *sampler) snapshot(moment int, side vcd.Side) {
	s.starts.found[moment] = trace.Start{}
	for _, t := range s.taps {
		if !t.Learned() || t.rows > 0 {
			continue
		}
		values := slices.Clone(t.Row())
		for element := 0; element < len(values) && t.index == nil; element++ {
			values[element] = t.decode(element, side)
		}
		s.keep(moment, t.Key, values)
	}
}

// keep takes starting values if all of them are numbers, and sorts the readings by whether the model can hold them.
func (s *sampler) keep(moment int, k trace.Key, values []int64) {
	if slices.Min(values) <= trace.Unknown || s.signalMap.own {
		return
	}
	if s.starts.found[moment] == nil {
		s.starts.found[moment] = trace.Start{}
	}
	s.starts.found[moment][k] = values
	s.trace.Starts = nil
	s.trace.Unfit = trace.Start{}
	read := map[trace.Key]bool{} // at a likelier moment
	for _, found := range s.starts.found {
		start := trace.Start{}
		for k, values := range found {
			low, high := s.settings.Limits(k.Layer, k.Register)
			if slices.Min(values) >= low && slices.Max(values) <= high {
				start[k] = values
			} else if !read[k] {
				s.trace.Unfit[k] = values
			}
			read[k] = true
		}
		same := func(other trace.Start) bool { return maps.EqualFunc(start, other, slices.Equal) }
		if len(start) > 0 && !slices.ContainsFunc(s.trace.Starts, same) {
			s.trace.Starts = append(s.trace.Starts, start)
		}
	}
}
