package size

import (
	"context"
	"math"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// Range is what one register held in a whole run of training.
type Range struct {
	Register  string  `json:"register"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	Bits      int     `json:"bits"`      // that it has
	UsedBits  int     `json:"used_bits"` // the fewest that hold every value, with the sign
	Overflows int64   `json:"overflows"`
	Chosen    int     `json:"chosen_bits"` // its width in the chosen design

	layer     int
	register  core.Register
	low, high int64
}

// measureRanges trains a model to its end, and looks at every register after every tick.
func measureRanges(ctx context.Context, m *samact.Model) ([]Range, error) {
	net := m.Network()
	s := net.Settings()
	var ranges []Range
	for layer := range s.Layers {
		for _, r := range core.Sized() {
			found := Range{Register: r.Name(layer), layer: layer, register: r, low: math.MaxInt64, high: math.MinInt64}
			found.take(net, 0, s.Len(layer, r))
			ranges = append(ranges, found)
		}
	}
	for m.Outcome() == sim.Going {
		tick := m.Position().Tick
		m.Advance(sim.End, samact.TickLevel)
		for i := range ranges {
			ranges[i].takeWritten(net, tick)
		}
		if ctx.Err() != nil {
			return nil, sim.ErrInterrupted
		}
	}
	for i := range ranges {
		r := &ranges[i]
		format := s.Format(r.layer, r.register)
		r.Low = format.Real(r.low)
		r.High = format.Real(r.high)
		r.Bits = format.Bits
		r.UsedBits = trace.BitsFor(r.low, r.high)
		r.Overflows = net.Overflows(r.layer, r.register)
	}
	return ranges, nil
}

// takeWritten takes in what a tick wrote. Of the weights, that is only those of the few neurons that learned.
func (r *Range) takeWritten(net *core.Network, tick int64) {
	s := net.Settings()
	if r.register != core.W {
		r.take(net, 0, s.Len(r.layer, r.register))
		return
	}
	inputs := s.FanIn(r.layer)
	for j := range s.Layers[r.layer].Neurons {
		if net.LastLearned(r.layer, core.W, j) == tick {
			r.take(net, j*inputs, (j+1)*inputs)
		}
	}
}

func (r *Range) take(net *core.Network, from, to int) {
	for i := from; i < to; i++ {
		v := net.Read(r.layer, r.register, i)
		r.low = min(r.low, v)
		r.high = max(r.high, v)
	}
}
