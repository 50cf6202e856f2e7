package pane

import (
	"math"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// twinPrefix starts the name of the hardware's copy of a register.
const twinPrefix = "rtl."

// register is a signal as the register pane writes it, beside its twin if it has one.
type register struct {
	shown
	twin    *sim.Signal
	changed func(i int) bool
	radix   Radix
}

func (s Scene) register(signal shown, ch *changes) register {
	r := register{shown: signal, changed: ch.of(signal.ref), radix: s.Radix}
	name := twinPrefix + signal.ref.Name
	for _, candidate := range s.Signals() {
		if candidate.Name != name {
			continue
		}
		if twin, err := s.Signal(sim.Ref{Name: name, Index: signal.ref.Index}); err == nil && twin.At != nil && r.At != nil && twin.Len() == r.Len() {
			r.twin = &twin
		}
	}
	return r
}

// reading is one element, written out.
type reading struct {
	value, twin draw.Span
	mark        draw.Span
	differs     bool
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
	if r.twin == nil {
		return out
	}
	twin := r.twin.At(i)
	out.twin = draw.Span{Text: r.radix.format(r.Signal, twin), Style: t.Dim}
	out.differs = twin != v && !math.IsNaN(twin)
	if r.twin.Text != nil && r.twin.Text(i) == "x" {
		out.twin.Text, out.differs = "x", true
	}
	if out.differs {
		out.twin.Style = t.Bad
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

// cells returns how many cells a value of that width takes with its mark and its twin.
func (r register) cells(width int) int {
	if r.twin != nil {
		return 2*width + 3
	}
	return width + 1
}

// draw writes a reading whose value ends at that width.
func (out reading) draw(c draw.Canvas, width int, cursor bool) {
	c.Right(width, 0, out.value.Text, out.value.Style)
	c.Spans(width, 0, out.mark)
	if out.twin.Text != "" {
		c.Right(2*width+2, 0, out.twin.Text, out.twin.Style)
	}
	if out.differs {
		c.Text(width+1, 0, differsMark, c.Bad)
	}
	if cursor {
		c.Sub(0, 0, width+1, 1).Highlight()
	}
}
