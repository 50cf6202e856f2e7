package sigmap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// field is where one element's bits are.
type field struct {
	signal       *vcd.Signal
	probe        *vcd.Probe
	offset, bits int
	place        int    // among the elements that share the signal
	selected     string // the bits that the path selects, as "7:4" or "3", if it does
}

// bus is a signal, or the bits of it that a path selects.
type bus struct {
	signal   *vcd.Signal
	selected string
}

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
		path, f.selected = parts[1], parts[2]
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

// parseBits reads a range such as "15:4", or one bit's number.
func parseBits(bits string) (high, low int, err error) {
	first, second, isRange := strings.Cut(bits, ":")
	if !isRange {
		second = first
	}
	high, badHigh := strconv.Atoi(strings.TrimSpace(first))
	low, badLow := strconv.Atoi(strings.TrimSpace(second))
	if bits != "" && (badHigh != nil || badLow != nil) {
		return 0, 0, fmt.Errorf(`bits = %q: write a range such as "15:4", or one bit's number`, bits)
	}
	return high, low, nil
}

// locate works out a field's bits within its signal, which so many elements share, and returns its address under an index.
func (f *field) locate(e Entry, share, wordBits int) (address uint64, err error) {
	if e.Bits != "" && f.selected != "" {
		return 0, fmt.Errorf("the path selects [%s] already: leave out bits", f.selected)
	}
	bits := cmp.Or(e.Bits, f.selected)
	high, low, err := parseBits(bits)
	if err != nil {
		return 0, err
	}
	span := f.signal.Width
	withinLane := e.Bits != "" && min(high, low) >= 0 && max(high, low) < e.Lane
	if bits != "" && !withinLane {
		left, hasLeft := f.signal.Offset(high)
		right, hasRight := f.signal.Offset(low)
		if !hasLeft || !hasRight {
			return 0, fmt.Errorf("[%s] lies outside %s[%d:%d]", bits, f.signal.Path, f.signal.Left, f.signal.Right)
		}
		f.offset = min(left, right)
		span = max(left-right, right-left) + 1
	}
	lane := e.Lane
	switch {
	case lane > 0:
	case e.Index != "" || share == 1:
		lane = span
	case wordBits == 1:
		lane = 1
	case span%share == 0 && span/share >= min(wordBits, 6) && span != wordBits:
		lane = span / share
	default:
		return 0, fmt.Errorf("%d elements share the %d bits of %s: put {j} or {i} in the path, or give lane or index",
			share, span, f.signal.Path)
	}
	lanes, place := span/lane, f.place
	if e.Index != "" && lanes > 0 {
		address, place = uint64(place/lanes), place%lanes
	}
	if place < 0 || place >= lanes {
		return 0, fmt.Errorf("%s has %d bits, which leaves no room for lane %d of %d bits: check lane and the layer's size",
			f.signal.Path, span, place, lane)
	}
	if e.Order == "msb" || e.Order == "" && f.signal.Left < f.signal.Right {
		f.offset += span - lane*(place+1)
	} else {
		f.offset += lane * place
	}
	f.bits = lane
	if withinLane {
		f.offset += min(high, low)
		f.bits = max(high-low, low-high) + 1
	}
	if f.bits > 64 {
		return 0, fmt.Errorf("an element of %s would have %d bits, and the limit is 64: give lane or bits", f.signal.Path, f.bits)
	}
	return address, nil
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
