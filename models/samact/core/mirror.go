package core

import "slices"

// mirror holds a layer's W again, neuron by neuron, so that TEACH reads one row for each error.
// It is no part of the state. It is empty until TEACH needs it, and again once W has changed without it.
type mirror struct {
	w      []int32
	stride int // the layer below's
}

// reflect writes the mirror.
func (l *layer) reflect(below *layer) {
	size := l.Neurons * below.stride
	l.mirror = mirror{slices.Grow(l.mirror.w, size)[:size], below.stride}
	for i := range l.inputs {
		for j, w := range l.weightsFrom(i) {
			l.mirror.w[j*below.stride+i] = w
		}
	}
}

func (m *mirror) drop() { m.w = m.w[:0] }

func (m *mirror) row(neuron int) []int32 { return m.w[neuron*m.stride:][:m.stride] }
