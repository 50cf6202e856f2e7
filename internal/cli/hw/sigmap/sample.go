package sigmap

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

type strobe struct {
	name   string
	probe  *vcd.Probe
	active uint64
	high   bool // at this clock
	fired  bool // ever
}

type sampler struct {
	signalMap *Map
	settings  *core.Settings
	dump      *vcd.Reader
	trace     *trace.Trace
	probes    map[*vcd.Signal]*vcd.Probe

	clock, reset *vcd.Probe
	side         vcd.Side
	step         *strobe
	strobes      []*strobe
	taps         []*tap
	clocks       int64
	now          uint64 // the time of the latest clock
	period       uint64 // of a capture without a clock, or 0
	waiting      int    // requests in the taps' queues
	rows         int64  // the most that a tap has
	starts       starts
}

// Capture fills a trace from a dump. If steps is not 0, it stops a little after so many.
func (m *Map) Capture(dump *vcd.Reader, settings *core.Settings, t *trace.Trace, steps int64) error {
	s := &sampler{signalMap: m, settings: settings, dump: dump, trace: t, probes: map[*vcd.Signal]*vcd.Probe{}}
	s.side = m.Sample == "after" || m.Clock == ""
	t.First = m.FirstStep
	t.Expected = m.Steps
	t.Timed = true
	t.Timescale = dump.Timescale
	if err := s.bind(); err != nil {
		return err
	}
	for _, r := range []core.Register{core.U, core.V, core.S, core.Margin, core.H, core.X} {
		if i := slices.IndexFunc(s.taps, func(t *tap) bool { return t.Register == r && t.index == nil }); i >= 0 && !m.own {
			s.starts.forward = cmp.Or(s.starts.forward, s.taps[i])
		}
	}
	if m.own {
		if err := s.readCounts(); err != nil {
			return err
		}
	}
	if m.Clock == "" {
		s.period = cmp.Or(uint64(m.Period), dump.Period())
	}
	for steps == 0 || s.rows < m.Skip+steps {
		if err := dump.Next(); err == io.EOF {
			break
		} else if err != nil {
			return err
		}
		if dump.Off() && s.switchedOff() {
			break
		}
		if err := s.fillIn(); err != nil {
			return err
		}
		s.timestamp()
	}
	s.conclude()
	return t.Finish(settings)
}

// readCounts takes the first step and the count from the first timestamp of a dump of our own.
func (s *sampler) readCounts() error {
	var probes []*vcd.Probe
	for _, path := range []string{trace.FirstStep, trace.Steps} {
		_, probe, err := s.watch(path)
		if err != nil {
			return err
		}
		probes = append(probes, probe)
	}
	if err := s.dump.Next(); err != nil && err != io.EOF {
		return err
	}
	first, _ := probes[0].Bits(vcd.After, 0, 48) // unknown bits read as 0, which announces nothing
	steps, _ := probes[1].Bits(vcd.After, 0, 48)
	s.trace.First = int64(first)
	s.trace.Expected = int64(steps)
	return nil
}

// switchedOff notes a $dumpoff, and reports whether it ends the trace.
func (s *sampler) switchedOff() bool {
	const early = "the dump starts with a $dumpoff: if steps ran before its $dumpon, give first_step"
	if s.rows > 0 {
		s.trace.Cut = fmt.Sprintf("after the $dumpoff at %s, steps can no longer be counted", s.dump.Timescale.Format(s.dump.Time()))
	} else if !slices.Contains(s.trace.Notes, early) {
		s.note(early)
	}
	return s.rows > 0
}

func (s *sampler) note(format string, values ...any) {
	s.trace.Notes = append(s.trace.Notes, fmt.Sprintf(format, values...))
}

func (s *sampler) conclude() {
	if s.dump.CutOff() {
		s.trace.Cut = fmt.Sprintf("the dump is cut off at %s, and was read up to the timestamp before",
			s.dump.Timescale.Format(s.dump.Time()))
	}
	if s.clock == nil && s.trace.Cut == "" {
		s.runOut()
	}
	for _, t := range s.taps {
		if t.written > 0 && !s.endsByStep(t) {
			s.commit(t)
		}
	}
	switch {
	case len(s.strobes) == 0:
		s.note("the map names no strobe; for a core that makes a step in every clock, name any signal that stays at 1")
	case s.clocks == 0 && s.reset != nil:
		s.note("the dump has no clock edge outside reset: check clock, and the reset's active level")
	case s.clocks == 0:
		s.note("the dump has no clock edge: check clock")
	}
	for _, st := range s.strobes {
		if !st.fired && s.clocks > 0 {
			s.note("the strobe %s never fires in %d clocks; "+
				"a simulator may record one wrongly that the testbench drives, so prefer a flip-flop's", st.name, s.clocks)
		}
	}
}

func (s *sampler) timestamp() {
	if f := s.starts.forward; f != nil && f.rows == 0 {
		if slices.Contains(f.changed, s.dump.Stamp()) {
			s.snapshot(atForwardPass, vcd.Before)
		}
	}
	if s.clock != nil {
		to := uint64(1)
		if s.signalMap.Edge == "falling" {
			to = 0
		}
		if s.clock.Changed() != s.dump.Stamp() || !s.clock.Is(vcd.After, to) || !s.clock.Is(vcd.Before, 1-to) {
			return
		}
	}
	s.now = s.dump.Time()
	s.tick()
}

// tick is one clock. It reports whether a strobe was high, or a tap was waiting.
func (s *sampler) tick() bool {
	resetting := s.reset != nil && !s.reset.Is(s.side, uint64(1-*s.signalMap.Reset.Active))
	if !resetting {
		s.clocks++
		if s.clocks == 1 {
			s.snapshot(afterReset, vcd.Before)
		}
	}
	busy := s.waiting > 0
	for _, st := range s.strobes {
		st.high = st.probe.Is(s.side, st.active)
		busy = busy || st.high
	}
	if busy {
		s.serveTaps(resetting)
	}
	return busy && !resetting
}
