package core

import (
	"errors"

	"github.com/synaptick/synaptick/models/samact/internal/trusted"
)

// Reader answers samples with a network's weights and thresholds, without learning and without touching its state.
// Several readers of one network may run at once, while the network stands still.
type Reader struct {
	source, own *Network
	revision    Revision // the source's, at the latest Reset
	ready       bool
}

// NewReader returns a reader of the network. Call Reset before using it.
func (n *Network) NewReader() *Reader {
	own := layOut(n.settings, n.learned)
	own.reads = true
	return &Reader{source: n, own: own}
}

// Reset catches up with the network and clears the reader's own registers. It is called from the network's goroutine.
func (r *Reader) Reset() {
	r.source.flush()
	r.revision, r.ready = r.source.revision, true
	own := r.own
	own.packed = false
	own.fold.folding = folding{}
	own.configure(r.source.settings)
	for i := range own.layers {
		l := &own.layers[i]
		l.tally = r.source.layers[i].tally
		clear(l.residue)
		clear(l.lines.h)
		clear(l.x)
	}
}

// Answer runs a sample and returns each output neuron's spike count. The next call overwrites the counts.
// It panics at trains that Present would refuse, and if the network has changed since Reset.
func (r *Reader) Answer(input Trains) []int32 {
	r.present(input)
	return r.answer()
}

func (r *Reader) present(input Trains) {
	if !r.ready || r.revision != r.source.revision {
		panic(errors.New("core: the reader is behind its network: call Reset first"))
	}
	must(r.own.Present(input, nil))
}

// AnswerTrusted is Answer without the checks, for the training loop. No other module can make its argument.
func (r *Reader) AnswerTrusted(input trusted.Trains) []int32 {
	r.own.present(input.Values(), nil)
	return r.answer()
}

func (r *Reader) answer() []int32 {
	r.own.play(0, r.own.settings.Ticks)
	return r.own.OutputCounts()
}

// Listen is Answer for any layer. It adds each of the layer's spikes to its neuron's count.
func (r *Reader) Listen(input Trains, layer int, counts []float64) {
	r.present(input)
	for t := range r.own.settings.Ticks {
		r.own.play(t, t+1)
		for j := range counts {
			counts[j] += float64(r.own.Read(layer, X, j))
		}
	}
}
