package leabra

import (
	"encoding/binary"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// lexicon is a layer's distinct training targets, kept like a projection's weights, with a receiver for each target.
// One send then gives an answer's covariance with them all, in the bits that correlation would. It never changes.
type lexicon struct {
	rows    []int     // the first training pattern that has each target
	centred []float32 // for each unit, a padded row of its value in each target, less that target's mean
	squares []float32 // each target's sum of the squares of those
	units   []int32   // 0 to n-1
}

func newLexicon(targets []float32, units int) *lexicon {
	x := &lexicon{units: counting[int32](units)}
	met := map[string]bool{}
	var key []byte
	for row := range len(targets) / units {
		key, _ = binary.Append(key[:0], binary.LittleEndian, targets[row*units:][:units]) // floats always encode
		if !met[string(key)] {
			met[string(key)] = true
			x.rows = append(x.rows, row)
		}
	}
	stride := kernel.Padded(len(x.rows))
	x.centred = make([]float32, units*stride)
	centred := make([]float32, units)
	for n, row := range x.rows {
		x.squares = append(x.squares, centre(centred, targets[row*units:][:units]))
		for j, v := range centred {
			x.centred[j*stride+n] = v
		}
	}
	return x
}

// centre takes the mean from each value, and returns the sum of the squares of what is left.
func centre(centred, values []float32) (squares float32) {
	average := mean(values)
	for j, v := range values {
		centred[j] = v - average
		squares += float32(centred[j] * centred[j])
	}
	return squares
}

// listTargets gives each target layer its lexicon, if the scoring needs one.
func (m *model) listTargets() {
	for i := range m.layers {
		if l := &m.layers[i]; l.role == target && m.scoring == byNearest {
			l.lexicon = newLexicon(m.train.values[i], l.n)
		}
	}
}

// nearest returns the first training pattern whose target correlates best with an answer, or -1 if none does, and that correlation.
func (m *model) nearest(layer int, answer []float32) (row int, best float32) {
	x, flow := m.layers[layer].lexicon, &m.matching
	flow.Raw = zeroed(flow.Raw, kernel.Padded(len(x.rows)))
	flow.Inflow = zeroed(flow.Inflow, len(flow.Raw))
	flow.Delta = zeroed(flow.Delta, len(answer))
	flow.Weights = x.centred
	flow.Who = x.units
	flow.Scale = 1
	squares := centre(flow.Delta, answer)
	flow.Send()
	row = -1
	for n, products := range flow.Raw[:len(x.rows)] {
		if r := normalised(products, squares, x.squares[n]); r > best {
			row, best = x.rows[n], r
		}
	}
	return row, best
}

// zeroed returns n zeros, in the buffer if it has room.
func zeroed(buffer []float32, n int) []float32 {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
