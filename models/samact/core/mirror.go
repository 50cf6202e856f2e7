package core

import "slices"

// mirror holds a layer's W again, neuron by neuron, so that TEACH reads one row for each error.
// It is no part of the state. It is empty until TEACH needs it, and again once W has changed without it.
type mirror struct {
	w      []int32
	stride int // the layer below's
}

func (l *layer) makeMirror(below *layer) {
	size := l.Neurons * below.stride
	l.mirror = mirror{slices.Grow(l.mirror.w, size)[:size], below.stride}
	for j := range l.Neurons {
		l.reflect(j)
	}
}

// reflect copies a neuron's weights to the mirror.
func (l *layer) reflect(neuron int) {
	row := l.mirror.row(neuron)[:l.inputs]
	for i := range row {
		row[i] = l.lines.w[i*l.stride+neuron]
	}
}

func (m *mirror) empty() bool { return len(m.w) == 0 }

func (m *mirror) drop() { m.w = m.w[:0] }

func (m *mirror) row(neuron int) []int32 { return m.w[neuron*m.stride:][:m.stride] }
