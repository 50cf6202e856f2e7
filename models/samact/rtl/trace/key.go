package trace

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// Key names a register of a layer. Layers count from 0.
type Key struct {
	Layer    int
	Register core.Register
}

// Input is the key of the input spikes.
var Input = Key{0, core.In}

// Teacher returns the key of the output teacher's spikes.
func Teacher(s *core.Settings) Key { return Key{len(s.Layers) - 1, core.T} }

func (k Key) String() string { return k.Register.Name(k.Layer) }

// Learned reports whether the register is W or θ, which last from step to step and need starting values.
func (k Key) Learned() bool { return k.Register == core.W || k.Register == core.Theta }

// IsStimulus reports whether the register is the input or the output's teacher, which a testbench gives.
func (k Key) IsStimulus(s *core.Settings) bool { return k == Input || k == Teacher(s) }

// Len returns the number of the register's elements.
func (k Key) Len(s *core.Settings) int { return s.Len(k.Layer, k.Register) }

// Values returns a copy of what a network holds in the register.
func (k Key) Values(net *core.Network) []int64 {
	values := make([]int64, k.Len(net.Settings()))
	for element := range values {
		values[element] = net.Read(k.Layer, k.Register, element)
	}
	return values
}

// Sub returns how many phases of a tick come before the one that writes the register.
func (k Key) Sub(s *core.Settings) int { return s.SubOf(s.Writer(k.Layer, k.Register)) }

// Place returns the neuron and the input of an element, each -1 if the register has no such axis.
func (k Key) Place(s *core.Settings, element int) (j, i int) {
	switch k.Register {
	case core.W:
		return element / s.FanIn(k.Layer), element % s.FanIn(k.Layer)
	case core.In, core.H:
		return -1, element
	}
	return element, -1
}

// Element is the inverse of Place. It ignores an index for which the register has no axis.
func (k Key) Element(s *core.Settings, j, i int) int {
	switch k.Register {
	case core.W:
		return j*s.FanIn(k.Layer) + i
	case core.In, core.H:
		return i
	}
	return j
}

// Ref returns the model's name for an element.
func (k Key) Ref(s *core.Settings, element int) sim.Ref {
	j, i := k.Place(s, element)
	return sim.Element(k.String(), slices.DeleteFunc([]int{j, i}, func(n int) bool { return n < 0 })...)
}

// ParseCell is the inverse of Ref.
func ParseCell(s *core.Settings, ref sim.Ref) (Cell, error) {
	k, err := ParseKey(s, ref.Name)
	if err != nil {
		return Cell{}, err
	}
	if len(ref.Index) > 0 {
		element := k.Element(s, ref.Index[0], ref.Index[len(ref.Index)-1])
		if element >= 0 && element < k.Len(s) && k.Ref(s, element).String() == ref.String() {
			return Cell{k, element}, nil
		}
	}
	return Cell{}, fmt.Errorf("the network has no %v", ref)
}

// Word returns the register's width, and whether it has a sign.
func (k Key) Word(s *core.Settings) (bits int, signed bool) {
	l := &s.Layers[k.Layer]
	switch k.Register {
	case core.In, core.X, core.T:
		return 1, false
	case core.E:
		return 2, true
	case core.GradShift, core.TeachShift:
		return 6, min(l.Grad.Least(), l.Teach.Least()) < 0
	case core.Count:
		return 11, false
	}
	return s.Format(k.Layer, k.Register).Bits, true
}

// Keys returns a network's registers in the order in which values flow through a step: the layers upward,
// the teachers downward, and last W and θ, unless the teachers read the updated W.
func Keys(s *core.Settings) (keys []Key) {
	for layer := range s.Layers {
		for _, r := range core.Registers() {
			if s.Has(layer, r) {
				keys = append(keys, Key{layer, r})
			}
		}
	}
	place := func(k Key) int {
		if k.Learned() && s.TeachWeights == core.BeforeUpdate {
			return k.Sub(s) + s.Substeps()
		}
		return k.Sub(s)
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(place(a), place(b)) })
	return keys
}

// Usual returns the registers that any core has, in the order of Keys. The others are steps on the way to these.
func Usual(s *core.Settings) []Key {
	usual := []core.Register{core.H, core.U, core.X, core.V, core.T, core.W, core.Theta}
	return slices.DeleteFunc(Keys(s), func(k Key) bool { return k != Input && !slices.Contains(usual, k.Register) })
}

// ParseKey reads a register's name, such as "l1.U". The stimulus is also known as "input" and "teacher".
func ParseKey(s *core.Settings, name string) (Key, error) {
	keys := append(Keys(s), Input, Teacher(s))
	names := []string{}
	for _, k := range keys[:len(keys)-2] {
		names = append(names, k.String())
	}
	names = append(names, "input", "teacher")
	if i := slices.Index(names, name); i >= 0 {
		return keys[i], nil
	}
	return Key{}, fmt.Errorf("%w (the network has the layers l1 to l%d)", text.Unknown("register", name, names), len(s.Layers))
}
