package hw

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// row returns the hardware's values for the step in which the model last wrote a register, or nil.
func (d *debugger) row(c *trace.Cursor) []int64 {
	at := d.Position()
	if at.Sub <= c.Sub(d.Network().Settings()) {
		at.Tick--
	}
	written := slices.ContainsFunc(d.directed, func(sample directed) bool { return sample.Step == at.Tick+1 })
	switch {
	case written && c.Learned() && d.Position().Sub > 0 && at.Tick < d.Position().Tick:
		return nil // the testbench has written it since it was sampled
	case at.Tick < d.trace.First && d.comparison.reading.wrongStart != nil:
		return d.comparison.reading.wrongStart.found[c.Key]
	case at.Tick < d.trace.First:
		return d.comparison.reading.start[c.Key]
	case c.Find(at.Tick) && !d.rests(c.Key, at.Tick):
		return c.Values
	}
	return nil
}

func (d *debugger) differences() (n int) {
	for _, c := range d.columns() {
		for element, v := range d.row(c) {
			if v != trace.Unseen && v != d.Network().Read(c.Layer, c.Register, element) {
				n++
			}
		}
	}
	return n
}

func (d *debugger) Signals() []sim.Signal {
	signals := append(d.replica.Signals(), sim.Scalar(hardwarePrefix+"differences",
		"how many of the hardware's values differ from the model's", sim.Whole,
		func() float64 { return float64(d.differences()) }))
	signals = append(signals, sim.Scalar(hardwarePrefix+"mismatches", "how many wrong values the hardware has written so far", sim.Whole,
		func() float64 { return float64(d.wrong.count) }))
	for _, c := range d.columns() {
		i := slices.IndexFunc(signals, func(s sim.Signal) bool { return s.Name == c.Key.String() })
		if i < 0 {
			continue
		}
		signal := signals[i]
		signals[i].Counterpart = &sim.Counterpart{
			Signal: hardwarePrefix + signal.Name, Heading: "rtl", Source: "hardware", Invalid: unknownText,
		}
		if d.trace.Timed {
			times := d.timesOf(c, signal)
			signals[i].Counterpart.Time = times.Name
			signals = append(signals, times)
		}
		raw := func(element int) int64 {
			if row := d.row(c); row != nil {
				return row[element]
			}
			return trace.Unseen
		}
		signal.Help = "the hardware's " + signal.Name + ", as sampled from the dump"
		signal.Name = hardwarePrefix + signal.Name
		signal.Set = nil
		signal.Knob = ""
		signal.Nudge = 0
		signal.At = func(element int) float64 {
			if v := raw(element); v > trace.Unknown {
				return signal.Fixed.Real(v)
			}
			return math.NaN()
		}
		signal.Text = func(element int) string {
			if raw(element) == trace.Unknown {
				return unknownText
			}
			return sim.FormatNumber(signal.At(element))
		}
		signals = append(signals, signal)
	}
	return signals
}

// timesOf returns the signal that says when the dump had each value of a register.
func (d *debugger) timesOf(c *trace.Cursor, register sim.Signal) sim.Signal {
	return sim.Signal{
		Name: hardwarePrefix + register.Name + ".time",
		Help: "the dump's time at which " + register.Name + " was sampled",
		Axes: register.Axes,
		Text: func(element int) string {
			if d.Position().Tick < d.trace.First || d.row(c) == nil || c.Values == nil {
				return ""
			}
			return d.trace.Timescale.Format(c.TimeOf(element))
		},
	}
}
