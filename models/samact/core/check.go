package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The limits of a network's size.
const (
	MaxTicks = 1 << 14  // a script holds every line's spike in every tick
	MaxBytes = 16 << 30 // of Settings.Bytes
)

// maxRateShift only keeps sums of shifts from overflowing: a schedule may halve a rate long after it has reached 0.
const maxRateShift = 1 << 30

func checkRange[T ~int | ~int64](name string, v, low, high T) error {
	if v < low || v > high {
		return fmt.Errorf("%s = %d: give %d to %d", name, v, low, high)
	}
	return nil
}

func must(err error) {
	if err != nil {
		panic(fmt.Errorf("core: %w", err))
	}
}

// Validate returns an error that names the first setting that no network can have.
func (s *Settings) Validate() error {
	err := cmp.Or(
		s.Profile.Validate(), checkRange("Inputs", s.Inputs, 1, MaxLines), checkRange("Ticks", s.Ticks, 1, MaxTicks),
		checkRates(s.Eta, s.Iota),
	)
	if err != nil {
		return err
	}
	if len(s.Layers) == 0 {
		return errors.New("there are no Layers: give one or more")
	}
	for i := range s.Layers {
		if err := s.validateLayer(i); err != nil {
			return fmt.Errorf("Layers[%d].%w", i, err)
		}
	}
	if bytes := s.Bytes(); bytes > MaxBytes {
		return fmt.Errorf("the network would take %.1f GiB, and the limit is %d: give it fewer neurons", bytes/(1<<30), MaxBytes>>30)
	}
	return nil
}

func checkRates(eta, iota int) error {
	return cmp.Or(checkRange("Eta", eta, 0, maxRateShift), checkRange("Iota", iota, 0, maxRateShift))
}

func (s *Settings) validateLayer(layer int) error {
	l, p := &s.Layers[layer], &s.Profile
	err := cmp.Or(
		checkRange("Neurons", l.Neurons, 1, MaxLines), checkRange("A", l.A, 0, MaxShift), checkRange("P", l.P, 0, 2*p.One()),
		l.Grad.validate("Grad"), l.Teach.validate("Teach"), l.Widths.validate(p),
	)
	if err != nil {
		return err
	}
	for r, fault := range l.Faults.Of {
		width := s.Width(layer, Register(r))
		err := cmp.Or(
			checkRange("Narrow", int(fault.Narrow), 0, max(width-2, 0)),
			checkRange("Shift", int(fault.Shift), -l.A, MaxShift),
			checkRange("Rounding", Rounding(fault.Rounding), Floor, HalfUp),
		)
		if err != nil {
			return fmt.Errorf("Faults.Of[%s].%w", Register(r), err)
		}
	}
	return nil
}

func (s *Surrogate) validate(name string) error {
	err := cmp.Or(
		checkRange("Slope", s.Slope, -MaxShift, MaxSlope),
		checkRange("Alpha", s.Alpha, 0, MaxShift), checkRange("Beta", s.Beta, 0, MaxShift), checkRange("Gamma", s.Gamma, 0, MaxShift),
	)
	if err != nil {
		return fmt.Errorf("%s.%w", name, err)
	}
	return nil
}

// checkChange returns an error unless a network that was built from s can go on with next.
func (s *Settings) checkChange(next *Settings) error {
	if err := next.Validate(); err != nil {
		return err
	}
	sameNeurons := func(a, b LayerSettings) bool { return a.Neurons == b.Neurons }
	switch {
	case s.Inputs != next.Inputs || s.Ticks != next.Ticks || !slices.EqualFunc(s.Layers, next.Layers, sameNeurons):
		return errors.New("a network's Inputs, Ticks, layers and Neurons cannot change: build another")
	case !s.SameFormats(next) || s.Pattern != next.Pattern:
		return errors.New("a network's Bits, Frac, HBits, Widths and Pattern cannot change: build another")
	}
	return nil
}

func (n *Network) checkSample(input, teacher Trains) error {
	if n.listed == nil {
		n.listed = NewSpikes(max(n.settings.Inputs, n.output().Neurons))
	}
	if err := input.check(n.settings.Inputs, n.settings.Ticks, n.listed); err != nil {
		return fmt.Errorf("input trains: %w", err)
	}
	if err := teacher.check(n.output().Neurons, n.settings.Ticks, n.listed); err != nil {
		return fmt.Errorf("teacher trains: %w", err)
	}
	return nil
}

// check holds trains to all that the kernels assume of them. It overwrites listed.
func (tr Trains) check(lines, ticks int, listed Spikes) error {
	clear(listed)
	for last := 0; len(tr) > 0; {
		if len(tr) < 2 || len(tr) < 2+int(tr[1]) {
			return errors.New("the last group is cut short: give a count, the number of lines, and the lines")
		}
		count, group := int(tr[0]), tr[2:][:tr[1]]
		switch {
		case count < 1 || count > ticks:
			return checkRange("count", count, 1, ticks)
		case count <= last:
			return fmt.Errorf("count %d follows count %d: give one group for each count, the least first", count, last)
		case len(group) == 0:
			return fmt.Errorf("count %d has no lines: leave its group out", count)
		}
		for _, line := range group {
			if int(line) >= lines {
				return checkRange("line", int(line), 0, lines-1)
			}
			if listed.Bit(int(line)) == 1 {
				return fmt.Errorf("line %d is named twice", line)
			}
			listed[line>>6] |= 1 << (line & 63)
		}
		last, tr = count, tr[2+len(group):]
	}
	return nil
}

// requireTicks panics unless a sample is presented that has the ticks from from up to to.
func (n *Network) requireTicks(from, to int) {
	if n.refusal != nil || from < 0 || from > to || to > n.settings.Ticks {
		must(cmp.Or(n.refusal, fmt.Errorf("the ticks from %d up to %d do not lie in a sample of %d", from, to, n.settings.Ticks)))
	}
}

func (n *Network) requireStimulus(s Stimulus) {
	s.Input.require("Input", n.settings.Inputs)
	s.Teacher.require("Teacher", n.output().Neurons)
}

// require panics unless s has room for so many lines, and no spike past them.
func (s Spikes) require(name string, lines int) {
	if len(s) < spikeWords(lines) {
		must(fmt.Errorf("the stimulus has no room for %d %s lines: make it with NewSpikes(%[1]d)", lines, name))
	}
	if !s.Within(lines) {
		must(fmt.Errorf("the stimulus has a spike past its last %s line, which is %d", name, lines-1))
	}
}

func (n *Network) noElement(layer int, r Register, i int) error {
	return fmt.Errorf("core: %s has no element %d: give 0 to %d", r.Name(layer), i, n.layers[layer].lens[r]-1)
}
