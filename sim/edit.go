package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/arrays"
	"github.com/synaptick/synaptick/internal/text"
)

// Edit is one change that the user made to a running model.
type Edit struct {
	At       Position `json:"at"`
	Progress float64  `json:"progress"` // where it lies on the curves' time axis
	Name     string   `json:"name"`     // a parameter, a Ref or a Format
	Value    string   `json:"value,omitempty"`
	Files    []File   `json:"files,omitempty"`  // what an import read
	Result   string   `json:"result,omitempty"` // for a parameter, its value afterwards
	Symbol   string   `json:"symbol,omitempty"` // for a parameter, the mark to put on the time axis
}

// String returns the command that makes the edit.
func (e Edit) String() string {
	if e.Files != nil {
		return text.Plain("import " + e.Name + " " + e.Value)
	}
	return text.Plain("set " + e.Name + " " + e.Value)
}

// target is what a name means: a parameter, or else a part of a signal.
type target struct {
	param  *Param
	signal Signal
	ref    Ref
}

// find resolves a name. An exact match wins, since signals such as l1.U and l1.u differ only in case.
func (p *player) find(name string) (target, error) {
	ref, err := ParseRef(name)
	if err != nil {
		return target{}, err
	}
	params, signals := p.Params(), p.Signals()
	isSignal := slices.ContainsFunc(signals, func(s Signal) bool { return s.Name == ref.Name })
	for i := range params {
		if params[i].Name == name || !isSignal && params[i].answersTo(name) {
			return target{param: &params[i]}, nil
		}
	}
	if !isSignal {
		return target{}, text.Unknown("parameter or signal", name, append(paramNames(params), signalNames(signals)...))
	}
	signal, err := FindSignal(signals, ref)
	return target{signal: signal, ref: ref}, err
}

// apply makes an edit. After an error the player is spoiled, so a new edit is tried on a copy.
func (p *player) apply(e Edit) error {
	defer func() { p.applied, p.signals, p.params, p.hooks = p.applied+1, nil, nil, nil }()
	if e.Files != nil {
		return p.importFiles(e.Name, e.Files)
	}
	t, err := p.find(e.Name)
	switch {
	case err != nil:
		return err
	case t.param == nil:
		return write(t.signal, e.Name, e.Value)
	case !t.param.Live && t.param.Unused == "":
		return fmt.Errorf("%s cannot change during a run", e.Name)
	}
	if err := t.param.set(e.Value); err != nil || t.param.Apply == nil {
		return err
	}
	return t.param.Apply()
}

// annotate fills in what is only known once an edit has been made, as for one that came with a preset.
func (p *player) annotate(e *Edit) {
	if e.Result != "" {
		return
	}
	e.Progress, _ = p.model.Progress()
	if t, err := p.find(e.Name); err == nil && t.param != nil && e.Files == nil {
		e.Name = t.param.Name
		e.Symbol = t.param.Symbol
		e.Result = t.param.Value.Get()
	}
}

// write gives every element of a signal the value, or adds it to them if it starts with "+=".
func write(s Signal, name, value string) error {
	digits, relative := strings.CutPrefix(value, "+=")
	v, err := s.Fixed.parse(digits)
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

// parse reads a real value, or a register's raw bits after "0x" or "0b".
func (f Fixed) parse(s string) (float64, error) {
	if !isPattern(s) {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			return 0, errors.New("give a number such as -0.25, or a register's raw bits such as 0x1f")
		}
		return v, nil
	}
	if f.Bits == 0 {
		return 0, errors.New("raw bits are for fixed-point registers; give a plain number")
	}
	bits, err := strconv.ParseUint(s, 0, f.Bits)
	if err != nil {
		return 0, fmt.Errorf("the register has %d bits, so give 0x0 to %s", f.Bits, f.Hex(f.Real(-1)))
	}
	return f.FromPattern(bits), nil
}

func isPattern(s string) bool {
	return len(s) > 1 && s[0] == '0' && strings.ContainsRune("xXbB", rune(s[1]))
}

func fill(s Signal, name string, value func(i int) float64) error {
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

// Formats returns a model's own file formats, if it has any.
func Formats(m Model) []Format {
	if f, ok := m.(Formatter); ok {
		return f.Formats()
	}
	return nil
}

func (p *player) importFiles(name string, files []File) error {
	var known []string
	for _, f := range Formats(p.model) {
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
	if err != nil || t.param != nil {
		writable := slices.DeleteFunc(slices.Clone(p.Signals()), func(s Signal) bool { return s.Set == nil })
		return text.Unknown("name to import", name, append(known, signalNames(writable)...))
	}
	if len(files) != 1 {
		return fmt.Errorf("%s is read from one CSV or .npy file, not from a folder", name)
	}
	array, err := arrays.Read(files[0].Name, files[0].Bytes)
	if err != nil {
		return err
	}
	if !array.HasShape(t.signal.Shape()) {
		return fmt.Errorf("%s holds %s values, but %s is %s", files[0].Name, joinSizes(array.Shape), name, t.signal.Dimensions())
	}
	return fill(t.signal, name, func(i int) float64 { return array.Values[i] })
}

func joinSizes(shape []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", " x ")
}
