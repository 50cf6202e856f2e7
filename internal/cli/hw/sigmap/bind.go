package sigmap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// watch finds a signal that holds bits, and watches it.
func (s *sampler) watch(path string) (*vcd.Signal, *vcd.Probe, error) {
	signal, err := s.dump.Find(path)
	switch {
	case err != nil && strings.HasSuffix(path, "]") && s.dump.Matches(path) == nil:
		return nil, nil, fmt.Errorf("%w\nIf the array is missing: Icarus dumps only the words that are passed to $dumpvars one by one, "+
			"and Verilator leaves out arrays longer than --trace-max-array and names that start with _", err)
	case err != nil:
		return nil, nil, err
	case !signal.Numeric():
		return nil, nil, fmt.Errorf("%s is a %s of width %d: map a signal that holds bits", signal.Path, signal.Kind, signal.Width)
	}
	if s.probes[signal] == nil {
		s.probes[signal] = s.dump.Watch(signal)
	}
	return signal, s.probes[signal], nil
}

var selection = text.Pattern(`^(.+)\[(-?\d+(:-?\d+)?)\]$`)

// watchField is watch for a path that may end in a bit or a range of a signal, as in Verilog.
func (s *sampler) watchField(f *field, path string, wordBits int) (err error) {
	if parts := selection().FindStringSubmatch(path); parts != nil && s.dump.Matches(path) == nil && s.dump.Matches(parts[1]) != nil {
		path = parts[1]
		f.selected = parts[2]
	}
	f.signal, f.probe, err = s.watch(path)
	if err == nil && f.selected != "" && !strings.Contains(f.selected, ":") && wordBits > 1 {
		// A packed array is dumped as one bus, where its index would select a single bit.
		return fmt.Errorf("%s is one bus of %d bits in the dump, and no array: leave out the index, and give lane",
			f.signal.Path, f.signal.Width)
	}
	return err
}

func (s *sampler) watchBit(path string) (*vcd.Probe, error) {
	signal, probe, err := s.watch(path)
	if err == nil && signal.Width != 1 {
		err = fmt.Errorf("%s has %d bits: name a signal of one", signal.Path, signal.Width)
	}
	return probe, err
}

// strobeNamed returns the one strobe with a name, or nil for the empty name.
func (s *sampler) strobeNamed(name string) (*strobe, error) {
	if i := slices.IndexFunc(s.strobes, func(st *strobe) bool { return st.name == name }); i >= 0 {
		return s.strobes[i], nil
	} else if name == "" {
		return nil, nil
	}
	st := &strobe{name: name, active: 1}
	path, low := strings.CutPrefix(name, "!")
	if low {
		st.active = 0
	}
	var err error
	st.probe, err = s.watchBit(path)
	s.strobes = append(s.strobes, st)
	return st, err
}

// bind finds every signal that the map names.
func (s *sampler) bind() (err error) {
	m := s.signalMap
	if m.Clock != "" {
		if s.clock, err = s.watchBit(m.Clock); err != nil {
			return m.Errorf("clock", "%w", err)
		}
	}
	if m.Reset != nil {
		if s.reset, err = s.watchBit(m.Reset.Signal); err != nil {
			return m.Errorf("reset", "%w", err)
		}
	}
	if s.step, err = s.strobeNamed(m.Strobe); err != nil {
		return m.Errorf("strobe", "%w", err)
	}
	for _, name := range m.Names() {
		if control := trace.Control(name); slices.Contains(trace.Controls, control) {
			if err := s.bindControl(control, m.Signals[name]); err != nil {
				return m.Errorf(name, "%w", err)
			}
			continue
		}
		k, err := trace.ParseKey(s.settings, name)
		if err == nil && s.trace.Column(k) != nil {
			err = fmt.Errorf("%s has another entry already", k)
		}
		if err == nil {
			err = s.bindEntry(k, m.Signals[name])
		}
		if err != nil {
			return m.Errorf(name, "%w", err)
		}
	}
	return nil
}

// bindControl taps a rate or the learn-enable. A "!" before the path of the latter makes it active low.
func (s *sampler) bindControl(name trace.Control, e Entry) (err error) {
	t := &tap{Column: s.trace.AddControl(name), delay: int64(e.Delay), fields: make([]field, 1), changed: make([]int64, 1)}
	if name == trace.Learn {
		e.Path, t.inverted = strings.CutPrefix(e.Path, "!")
	}
	if e.Index != "" {
		return errors.New("it has one value in each step, and takes no index")
	}
	if t.strobe, err = s.strobeNamed(cmp.Or(e.Strobe, s.signalMap.Strobe)); err != nil {
		return err
	}
	f := &t.fields[0]
	wordBits := 8 // of a rate
	if name == trace.Learn {
		wordBits = 1
	}
	if err = s.watchField(f, e.Path, wordBits); err != nil {
		return err
	}
	f.probe.Join(&t.changed[0])
	t.Source = t.source
	s.taps = append(s.taps, t)
	_, err = f.locate(e, 1, f.signal.Width)
	return err
}

func (s *sampler) bindEntry(k trace.Key, e Entry) (err error) {
	t := &tap{Column: s.trace.Add(s.settings, k), delay: int64(e.Delay)}
	if t.strobe, err = s.strobeNamed(cmp.Or(e.Strobe, s.signalMap.Strobe)); err != nil {
		return err
	}
	if e.Index != "" {
		if _, t.index, err = s.watch(e.Index); err != nil {
			return err
		}
		t.Indexed = true
		t.byAddress = map[uint64][]int{}
	}
	shares, err := s.findFields(t, e)
	if err != nil {
		return err
	}
	t.changed = make([]int64, (len(t.fields)+groupSize-1)/groupSize)
	for element := range t.fields {
		f := &t.fields[element]
		f.probe.Join(&t.changed[element/groupSize])
		address, err := f.locate(e, shares[bus{f.signal, f.selected}], s.wordBits(k))
		if err != nil {
			return err
		}
		if t.index != nil {
			t.byAddress[address] = append(t.byAddress[address], element)
		}
	}
	bits, signed := k.Word(s.settings)
	t.signed = signed
	if e.Signed != nil {
		t.signed = *e.Signed
	}
	if format := s.settings.Format(k.Layer, k.Register); e.Frac != nil && format.Bits > 0 {
		t.surplus = *e.Frac - format.Frac
	}
	stored := slices.Contains([]core.Register{core.H, core.U, core.V, core.W, core.Theta}, k.Register)
	if found := t.fields[0].bits; stored && found-t.surplus != bits {
		s.trace.Notes = append(s.trace.Notes, fmt.Sprintf("%s has %d bits in the dump and %d in the model", k, found, bits))
	}
	t.Source = t.source
	s.taps = append(s.taps, t)
	return nil
}

func (s *sampler) wordBits(k trace.Key) int {
	bits, _ := k.Word(s.settings)
	return bits
}

// findFields gives each element its signal and its place in it, and counts the places of each signal.
func (s *sampler) findFields(t *tap, e Entry) (shares map[bus]int, err error) {
	path, err := parseTemplate(e.Path)
	if err != nil {
		return nil, err
	}
	address, err := parseExpression(strings.Trim(cmp.Or(e.Address, "0"), "{}"))
	if err != nil {
		return nil, err
	}
	shares = map[bus]int{}
	t.fields = make([]field, t.Len(s.settings))
	for element := range t.fields {
		in := indices{element, element, s.settings.Layers[t.Layer].Neurons, s.settings.FanIn(t.Layer)}
		if t.Register == core.W {
			in.j, in.i = t.Place(s.settings, element)
		}
		f := &t.fields[element]
		name, err := path.at(in)
		if err == nil {
			err = s.watchField(f, name, s.wordBits(t.Key))
		}
		f.place = shares[bus{f.signal, f.selected}]
		if err == nil && e.Address != "" {
			f.place, err = address.at(in)
		}
		if err != nil {
			return nil, err
		}
		shares[bus{f.signal, f.selected}]++
	}
	return shares, nil
}
