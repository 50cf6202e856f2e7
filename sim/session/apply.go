package session

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/arrays"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// apply makes an edit, and shortens a feed's Value. After an error the player is spoiled, unless the edit isAllOrNothing.
func (p *player) apply(e *sim.Edit) error {
	var err error
	switch {
	case e.IsFeed():
		e.Value, err = p.feed(e.Value)
	case e.Files != nil:
		err = p.importFiles(e.Name, e.Files)
		p.forgetTables()
	default:
		err = p.set(e.Name, e.Value)
	}
	if err == nil {
		p.applied++
	}
	return err
}

// isAllOrNothing reports whether the model itself promises that the edit changes nothing if it fails.
func (p *player) isAllOrNothing(e sim.Edit) bool {
	if e.IsFeed() {
		return true
	}
	t, err := p.find(e.Name)
	return err == nil && e.Files == nil && t.Param == nil && t.Signal.Len() == 1
}

func (p *player) set(name, value string) error {
	t, err := p.find(name)
	switch {
	case err != nil:
		return err
	case t.Param == nil:
		if p.hooks != nil {
			p.hooks.watcher.forgetValues()
		}
		return write(t.Signal, name, value)
	case !t.Param.Live && t.Param.Unused == "":
		return fmt.Errorf("%s cannot change during a run", name)
	}
	p.forgetTables()
	if err := t.Param.Set(value); err != nil || t.Param.Apply == nil {
		return err
	}
	return t.Param.Apply()
}

// annotate fills in what is only known once an edit has been made, as for one that came with a preset.
func (p *player) annotate(e *sim.Edit) {
	if e.Result != "" {
		return
	}
	e.Progress, _ = p.model.Progress()
	if e.IsFeed() {
		return
	}
	if t, err := p.find(e.Name); err == nil && t.Param != nil && e.Files == nil {
		e.Name = t.Param.Name
		e.Symbol = t.Param.Symbol
		e.Result = t.Param.Value.Get()
		if t.Param.Shown != nil {
			e.Shown = t.Param.Shown()
		}
	}
}

// write gives every element of a signal the value, or adds it to them if it starts with "+=".
func write(s sim.Signal, name, value string) error {
	digits, relative := strings.CutPrefix(value, "+=")
	v, err := s.Fixed.Parse(digits)
	if err != nil {
		return fmt.Errorf("%s = %s: %w", name, value, err)
	}
	return fill(s, name, func(i int) float64 {
		if relative {
			return s.At(i) + v
		}
		return v
	})
}

func fill(s sim.Signal, name string, value func(i int) float64) error {
	if s.Set == nil {
		return fmt.Errorf("%s is worked out by the model and cannot be written", name)
	}
	for i := range s.Len() {
		v := value(i)
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("%s cannot hold %v: give a finite number", name, v)
		}
		if s.Fixed.Bits > 0 {
			if low, high := s.Fixed.Limits(); v < low || v > high {
				return fmt.Errorf("%s cannot hold %v: %v runs from %v to %v", name, v, s.Fixed, low, high)
			}
			v = s.Fixed.Real(s.Fixed.Raw(v))
		}
		if err := s.Set(i, v); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (p *player) importFiles(name string, files []sim.File) error {
	var known []string
	for _, f := range sim.Formats(p.model) {
		if f.Import != nil && f.Name == name {
			return f.Import(files)
		} else if f.Import != nil {
			known = append(known, f.Name)
		}
	}
	t, err := p.find(name)
	if err != nil && strings.Contains(name, "[") {
		return err
	}
	if err != nil || t.Param != nil {
		writable := slices.DeleteFunc(slices.Clone(p.Signals()), func(s sim.Signal) bool { return s.Set == nil })
		return text.Unknown("name to import", name, append(known, sim.SignalNames(writable)...))
	}
	if len(files) != 1 {
		return fmt.Errorf("%s is read from one CSV or .npy file, not from a folder", name)
	}
	array, err := arrays.Read(files[0].Name, files[0].Bytes)
	if err != nil {
		return err
	}
	if !array.HasShape(t.Signal.Shape()) {
		return fmt.Errorf("%s holds %s values, but %s is %s", files[0].Name, sim.JoinSizes(array.Shape), name, t.Signal.Dimensions())
	}
	return fill(t.Signal, name, func(i int) float64 { return array.Values[i] })
}
