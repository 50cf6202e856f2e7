package sigmap

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// tap fills one column.
type tap struct {
	*trace.Column
	fields   []field
	changed  []int64 // for each groupSize fields, the stamp of their latest change
	signed   bool
	inverted bool
	surplus  int // the fractional bits that the dump has beyond the model's
	strobe   *strobe
	delay    int64
	queue    []request
	rows     int64 // including the skipped ones
	read     int64 // the stamp of the last reading of all the fields

	index     *vcd.Probe
	byAddress map[uint64][]int
	written   int // the elements that the row in the making has got under an index
}

const groupSize = 32

// request is what a strobe asks of a tap, at the clock when it is due.
type request struct {
	due     int64
	address uint64
	commits bool // it ends a step; otherwise it reads one address
}

// endsByStep reports whether a tap's writes are gathered until the map's own strobe ends the step.
func (s *sampler) endsByStep(t *tap) bool {
	return t.index != nil && s.step != nil && t.strobe != s.step
}

func (s *sampler) serveTaps(resetting bool) {
	for _, t := range s.taps {
		// Weights may be loaded through their write port during reset.
		if t.strobe == nil || resetting && !(t.Learned() && t.index != nil) {
			continue
		}
		if t.strobe.high && !resetting {
			if !t.strobe.fired && !t.Learned() && t.strobe != s.step && t.Register != core.In && s.starts.found[atEarlyStrobe] == nil {
				s.snapshot(atEarlyStrobe, vcd.Before)
			}
			t.strobe.fired = true
		}
		if t.strobe.high && t.index == nil {
			s.ask(t, request{commits: true})
		} else if t.strobe.high {
			if address, known := t.index.Bits(s.side, 0, min(t.index.Width, 64)); known {
				s.ask(t, request{address: address})
			}
		}
		if s.endsByStep(t) && s.step.high && !resetting {
			s.step.fired = true
			s.ask(t, request{commits: true})
		}
		served := 0
		for ; served < len(t.queue) && t.queue[served].due <= s.clocks; served++ {
			s.serve(t, t.queue[served])
		}
		s.waiting -= served
		if served == len(t.queue) {
			t.queue = t.queue[:0]
		} else {
			t.queue = t.queue[served:]
		}
	}
	if s.step != nil && s.step.high && !resetting {
		s.step.fired = true
	}
}

func (s *sampler) ask(t *tap, r request) {
	r.due = s.clocks + t.delay
	t.queue = append(t.queue, r)
	s.waiting++
}

func (s *sampler) serve(t *tap, r request) {
	if t.index == nil {
		for group, changed := range t.changed {
			for element := group * groupSize; changed >= t.read && element < min((group+1)*groupSize, len(t.fields)); element++ {
				if t.fields[element].probe.Changed() >= t.read {
					t.Set(element, s.value(t, element))
				}
			}
		}
		t.read = s.dump.Stamp()
	}
	if r.commits {
		s.commit(t)
		return
	}
	elements := t.byAddress[r.address]
	if len(elements) > 0 && !s.endsByStep(t) && t.Row()[elements[0]] != trace.Unseen {
		s.commit(t) // an address has come round again
	}
	for _, element := range elements {
		t.SetAt(element, s.value(t, element), s.now)
	}
	t.written += len(elements)
	if t.written == len(t.fields) && !s.endsByStep(t) {
		s.commit(t)
	}
}

func (s *sampler) commit(t *tap) {
	skip := s.signalMap.Skip
	if t.rows >= skip {
		t.Commit(s.trace.First+t.rows-skip, s.now)
	} else if t.rows == skip-1 && t.Learned() {
		s.keep(afterSkipped, t.Key, slices.Clone(t.Row()))
	}
	t.rows++
	s.rows = max(s.rows, t.rows)
	t.written = 0
	if t.index != nil && !(t.Learned() && s.endsByStep(t)) { // only W and θ stand without being written
		for element := range t.fields {
			t.Set(element, trace.Unseen)
		}
	}
}

func (s *sampler) value(t *tap, element int) int64 {
	v := t.decode(element, s.side)
	if v == trace.Unknown && t.Undriven == "" {
		t.Undriven = "has been unknown since " + s.dump.Timescale.Format(t.fields[element].probe.ChangedAt())
		if t.fields[element].probe.ChangedAt() == 0 {
			t.Undriven = "has not been driven since the dump began"
		}
	}
	return v
}

func (t *tap) decode(element int, side vcd.Side) int64 {
	f := &t.fields[element]
	pattern, known := f.probe.Bits(side, f.offset, f.bits)
	if !known {
		return trace.Unknown
	}
	if t.inverted {
		pattern ^= 1
	}
	v := trace.Extend(pattern, f.bits, t.signed)
	if t.surplus >= 0 {
		return v >> t.surplus
	}
	return max(v<<-t.surplus, trace.Unknown+1)
}

// source names an element as a waveform viewer would.
func (t *tap) source(element int) string {
	f := t.fields[element]
	if f.bits == f.signal.Width {
		return f.signal.Path
	}
	number := func(offset int) int {
		if f.signal.Left < f.signal.Right {
			return f.signal.Right - offset
		}
		return f.signal.Right + offset
	}
	if f.bits == 1 {
		return fmt.Sprintf("%s[%d]", f.signal.Path, number(f.offset))
	}
	return fmt.Sprintf("%s[%d:%d]", f.signal.Path, number(f.offset+f.bits-1), number(f.offset))
}
