// Package clue reasons from the wrong values of SAMACT hardware to what the hardware may have computed.
//
// A Window holds steps in which the model was given the dump's values after every phase, so that a wrong value does
// not spoil those that follow from it. The equations are trees of terms. Search twists one term at a time, in every
// way that suits it, and ranks the twists by the wrong values that they reproduce and the right ones that they spoil.
package clue

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// registers is how many a layer has.
const registers = core.Theta + 1

// Window is a run of steps. Its first entry is no step, but holds the registers as the first one found them.
type Window struct {
	steps     []*step
	keys      []trace.Key
	fromReset bool // nothing was sampled before the first step
}

type step struct {
	tick     int64
	settings core.Settings
	first    bool // of a sample
	astray   bool // by now the dump has had a value that the model cannot hold
	rows     [][registers]row
}

// row is one register in one step.
type row struct {
	found  []int64 // W or θ as the step found it, after any write by the testbench
	model  []int64 // what the equation gives, from the dump's operands where there are any
	dump   []int64 // or nil
	worked []worked
}

func (s *step) row(k trace.Key) *row { return &s.rows[k.Layer][k.Register] }

// seen returns the dump's value of an element, or trace.Unseen.
func (r *row) seen(element int) int64 {
	if r.dump == nil {
		return trace.Unseen
	}
	return r.dump[element]
}

// Room returns how many steps of a network fit in a window.
func Room(s *core.Settings) int64 {
	const mostValues, mostSteps = 1 << 20, 2048
	values := 0
	for _, k := range trace.Keys(s) {
		values += k.Len(s)
	}
	return int64(min(max(mostValues/values, 4), mostSteps))
}

// Open starts a window at a network that is between two ticks. The dump's rows of the step before, if any, agree with it.
func Open(net *core.Network, dump func(trace.Key) []int64) *Window {
	w := &Window{keys: trace.Keys(net.Settings()), fromReset: true}
	w.Begin(net)
	for _, k := range w.keys {
		r := w.steps[0].row(k)
		r.model = k.Values(net)
		r.dump = slices.Clone(dump(k))
		w.fromReset = w.fromReset && (r.dump == nil || k.Learned())
	}
	w.steps[0].tick--
	return w
}

// Begin adds the step that a network is about to make.
func (w *Window) Begin(net *core.Network) {
	s := &step{settings: *net.Settings()}
	s.settings.Layers = slices.Clone(s.settings.Layers)
	s.rows = make([][registers]row, len(s.settings.Layers))
	s.tick, _ = net.Position()
	s.astray = len(w.steps) > 0 && w.steps[len(w.steps)-1].astray
	s.first = s.tick%int64(s.settings.Ticks) == 0
	for _, k := range w.keys {
		if k.Learned() {
			s.row(k).found = k.Values(net)
		}
	}
	w.steps = append(w.steps, s)
}

// Resynchronise notes what a phase has just written, and puts the dump's values in its place.
// Sub counts the phases before that one, and dump returns a register's row or nil.
func (w *Window) Resynchronise(net *core.Network, sub int, dump func(trace.Key) []int64) {
	s := w.steps[len(w.steps)-1]
	for _, k := range w.keys {
		if k.Sub(&s.settings) != sub {
			continue
		}
		r := s.row(k)
		r.model = k.Values(net)
		r.dump = slices.Clone(dump(k))
		low, high := s.settings.Limits(k.Layer, k.Register)
		for element, v := range r.dump {
			s.astray = s.astray || v != trace.Unseen && (v < low || v > high)
			if v > trace.Unknown && v != r.model[element] {
				net.Write(k.Layer, k.Register, element, min(max(v, low), high))
			}
		}
	}
}

// value is one element in one step of a window.
type value struct {
	step int
	trace.Cell
}

func (w *Window) row(v value) *row { return w.steps[v.step].row(v.Key) }

// place is where an equation is worked out: for neuron j, input i or both.
type place struct{ step, layer, j, i int }

// placeOf returns where a value's equation is worked out. That of D is a sum over the neurons of the layer above.
func (w *Window) placeOf(v value) place {
	if v.Register == core.D {
		return place{step: v.step, layer: v.Layer + 1, j: -1, i: v.Element}
	}
	j, i := v.Place(&w.steps[v.step].settings, v.Element)
	return place{v.step, v.Layer, j, i}
}

func (p place) index(axis axes) int {
	if axis == neuronAxis {
		return p.j
	}
	return p.i
}

func (p place) moved(axis axes, to int) place {
	if axis == neuronAxis {
		p.j = to
	} else {
		p.i = to
	}
	return p
}

// valueAt returns a register's element at a place.
func (w *Window) valueAt(r core.Register, p place) value {
	k := trace.Key{Layer: p.layer, Register: r}
	return value{p.step, trace.Cell{Key: k, Element: k.Element(&w.steps[0].settings, p.j, p.i)}}
}
