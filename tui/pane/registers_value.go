package pane

import (
	"math"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// register is a signal as the register pane writes it, beside its counterpart if it has one.
type register struct {
	shown
	other   *sim.Signal // the counterpart
	changed func(i int) bool
	radix   Radix
}

func (s Scene) register(signal shown, ch *changes) register {
	r := register{shown: signal, changed: ch.of(signal.ref), radix: s.Radix}
	if r.Counterpart == nil || r.At == nil {
		return r
	}
	other, err := s.Signal(sim.Ref{Name: r.Counterpart.Signal, Index: r.ref.Index})
	if err == nil && other.At != nil && other.Len() == r.Len() {
		r.other = &other
	}
	return r
}

// reading is one element, written out.
type reading struct {
	value, other draw.Span
	mark         draw.Span
	differsFrom  string // the source of the counterpart, if that has another value
}

// The marks that follow a value.
const (
	changedMark   = "*"
	saturatedMark = "!"
	differsMark   = "≠"
)

func (r register) read(t *draw.Theme, i int) (out reading) {
	if r.At == nil {
		return reading{value: draw.Span{Text: r.Text(i)}}
	}
	v := r.At(i)
	out.value.Text = r.radix.format(r.Signal, v)
	if r.Text != nil && r.Fixed.Bits == 0 && r.Kind != sim.Number {
		out.value.Text = r.Text(i)
	}
	switch {
	case r.isSaturated(v):
		out.value.Style = t.Bad
		out.mark = draw.Span{Text: saturatedMark, Style: t.Bad}
	case r.changed(i):
		out.value.Style = t.Warn
		out.mark = draw.Span{Text: changedMark, Style: t.Warn}
	case v == 0 || math.IsNaN(v):
		out.value.Style = t.Dim
	}
	if r.other == nil {
		return out
	}
	other := r.other.At(i)
	out.other = draw.Span{Text: r.radix.format(r.Signal, other), Style: t.Dim}
	differs := other != v && !math.IsNaN(other)
	if invalid := r.Counterpart.Invalid; invalid != "" && r.other.Cell(i) == invalid {
		out.other.Text = invalid
		differs = true
	}
	if differs {
		out.differsFrom = r.Counterpart.Source
		out.other.Style = t.Bad
	}
	return out
}

func (r register) isSaturated(v float64) bool {
	if r.Fixed.Bits < 2 {
		return math.IsInf(v, 0)
	}
	low, high := r.Fixed.Limits()
	return v <= low || v >= high
}

// cells returns how many cells a value of that width takes with its mark and its counterpart.
func (r register) cells(width int) int {
	if r.other != nil {
		return 2*width + 3
	}
	return width + 1
}

// draw writes a reading whose value ends at that width.
func (out reading) draw(c draw.Canvas, width int, cursor bool) {
	c.Right(width, 0, out.value.Text, out.value.Style)
	c.Spans(width, 0, out.mark)
	if out.other.Text != "" {
		c.Right(2*width+2, 0, out.other.Text, out.other.Style)
	}
	if out.differsFrom != "" {
		c.Text(width+1, 0, differsMark, c.Bad)
	}
	if cursor {
		c.Sub(0, 0, width+1, 1).Highlight()
	}
}
