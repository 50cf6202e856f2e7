package clue

import (
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// machine works values out by a set of equations. It takes each operand from the dump where the dump has it,
// and otherwise works that out too, so a twist is followed through the registers that nobody mapped.
type machine struct {
	*Window
	equations equations
	altered   [slots]bool // the equations that may not give the model's values
	unknown   bool        // an operand of the value in the making has x bits
	work      int         // the operands that were read
}

// worked is a hidden value, as the machine that last needed it worked it out.
type worked struct {
	by    *machine
	value int64
}

// mostWork bounds the operands that one set of equations may read. Past it, the model's values stand in.
const mostWork = 1 << 20

func (m *machine) settings(p place) *core.Settings   { return &m.steps[p.step].settings }
func (m *machine) layer(p place) *core.LayerSettings { return &m.settings(p).Layers[p.layer] }

// compute returns what a value's own equation gives, which may be trace.Unknown.
func (m *machine) compute(v value) int64 {
	outer := m.unknown
	m.unknown = false
	result := m.equations[slotOf(&m.steps[v.step].settings, v.Key)].at(m, m.placeOf(v))
	if m.unknown {
		result = trace.Unknown
	}
	m.unknown = outer
	return result
}

// read returns an operand.
func (m *machine) read(v value) int64 {
	m.work++
	v.step = min(max(v.step, 0), len(m.steps)-1)
	r := m.row(v)
	if v.Element < 0 || v.Element >= len(r.model) {
		return m.lose()
	}
	result := r.seen(v.Element)
	if result == trace.Unseen {
		result = m.hidden(v, r)
	}
	if result == trace.Unknown {
		return m.lose()
	}
	return result
}

// hidden returns an operand that the dump does not show.
func (m *machine) hidden(v value, r *row) int64 {
	s := slotOf(&m.steps[v.step].settings, v.Key)
	if v.step == 0 || m.work > mostWork || !m.altered[s] && !(m.steps[v.step].astray && isIntermediate(s)) {
		return r.model[v.Element]
	}
	if r.worked == nil {
		r.worked = make([]worked, len(r.model))
	}
	known := &r.worked[v.Element]
	if known.by != m {
		*known = worked{m, r.model[v.Element]} // which ends the recursion of a twist that makes the value depend on itself
		known.value = m.compute(v)
	}
	return known.value
}

// readFound returns W or θ as a step found it.
func (m *machine) readFound(v value) int64 {
	r := m.row(v)
	if v.Element >= 0 && v.Element < len(r.found) && m.rewritten(v) {
		m.work++
		return r.found[v.Element]
	}
	v.step--
	return m.read(v)
}

// rewritten reports whether the testbench wrote an element of W or θ just before a step.
func (w *Window) rewritten(v value) bool {
	if v.step == 0 {
		return false
	}
	last := w.steps[v.step-1].row(v.Key)
	left := last.seen(v.Element)
	if left <= trace.Unknown {
		left = last.model[v.Element]
	}
	low, high := w.steps[v.step].settings.Limits(v.Layer, v.Register)
	return w.row(v).found[v.Element] != min(max(left, low), high)
}

// lose makes the value in the making unknown.
func (m *machine) lose() int64 {
	m.unknown = true
	return 0
}

// size returns how far an index of a layer runs.
func (m *machine) size(p place, axis axes) int {
	if axis == neuronAxis {
		return m.layer(p).Neurons
	}
	return m.settings(p).FanIn(p.layer)
}
