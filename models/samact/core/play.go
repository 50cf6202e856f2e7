package core

import (
	"errors"

	"github.com/synaptick/synaptick/models/samact/internal/trusted"
)

// Present gives the network the spike counts of a sample, for Play and StimulusAt. It changes no register.
// It copies the trains. If it refuses them there is no sample, and Play and StimulusAt panic with the same error.
func (n *Network) Present(input, teacher Trains) error {
	n.refusal = n.checkSample(input, teacher)
	if n.refusal != nil {
		return n.refusal
	}
	n.unfold() // the fold reads the last sample's copy
	n.copies = append(append(n.copies[:0], input...), teacher...)
	n.present(n.copies[:len(input)], n.copies[len(input):])
	return nil
}

// PresentTrusted is Present without the check and the copy, for the training loop. No other module can make its arguments.
func (n *Network) PresentTrusted(input, teacher trusted.Trains) {
	n.present(input.Values(), teacher.Values())
}

func (n *Network) present(input, teacher Trains) {
	n.input = input
	n.teacher = teacher
	n.refusal = nil
	n.scripted = false
}

// Prefetch starts to bring a sample that is about to be presented into the processor's cache.
func (tr Trains) Prefetch() { kernels.prefetch(tr) }

// StimulusAt returns tick t of the presented sample. The next call overwrites its spikes.
func (n *Network) StimulusAt(t int) Stimulus {
	n.requireTicks(t, t+1)
	n.spell(n.scratch.Input, n.input, t)
	n.spell(n.scratch.Teacher, n.teacher, t)
	n.scratch.First = t == 0
	return n.scratch
}

// firingAt returns Spikes with bit k-1 set for each count k that spikes at tick t.
func (n *Network) firingAt(t int) Spikes { return n.firing[t*spikeWords(n.settings.Ticks):] }

// spell writes the spikes that trains have at tick t.
func (n *Network) spell(spikes Spikes, trains Trains, t int) {
	clear(spikes)
	firing := n.firingAt(t)
	for count, lines := range trains.Groups() {
		if firing.Bit(count-1) == 1 {
			for _, i := range lines {
				spikes[i>>6] |= 1 << (i & 63)
			}
		}
	}
}

// Play runs the presented sample from tick from up to tick to, as Tick would with each StimulusAt, but faster.
// The network must be between two ticks, and unless from is 0 the last one must have been tick from-1 of this sample.
func (n *Network) Play(from, to int) {
	n.requireTicks(from, to)
	if n.sub > 0 {
		panic(errors.New("core: Play within a tick: finish it with Tick first"))
	}
	teacher := n.output().t
	if !n.scripted {
		n.writeScript()
	}
	for t := from; t < to; t++ {
		if !n.kernelsApply() {
			n.finishPlainly(n.StimulusAt(t))
			continue
		}
		n.frozen = false
		teacher.assign(n.script[t*n.scriptStep:])
		n.feed(t)
		n.forward(t == 0, true)
		n.backward()
	}
}

// writeScript spells out the teacher for every tick of the sample at once, which needs no unpredictable branch.
func (n *Network) writeScript() {
	n.scripted = true
	group := n.scratch.Teacher
	if len(n.teacher) == 0 || int(n.teacher[0]) == n.settings.Ticks { // the least count comes first
		n.scriptStep = 0
		n.spell(n.script[:len(group)], n.teacher, 0)
		return
	}
	n.scriptStep = len(group)
	clear(n.script)
	step := spikeWords(n.settings.Ticks)
	for count, lines := range n.teacher.Groups() {
		clear(group)
		for _, i := range lines {
			group[i>>6] |= 1 << (i & 63)
		}
		for w, word := range group {
			firing := (count - 1) >> 6
			for at := w; word != 0 && at < len(n.script); at += len(group) {
				n.script[at] |= word & -(n.firing[firing] >> ((count - 1) & 63) & 1)
				firing += step
			}
		}
	}
}

// feed gives the first layer's kernel its input for tick t.
func (n *Network) feed(t int) {
	f := &n.fold
	if t == 0 && len(f.h) > 0 && n.settings.Between == Clear {
		n.startFold()
	}
	if !f.active {
		n.spell(n.layers[0].lines.in, n.input, t)
		return
	}
	firing := n.firingAt(t)
	for w, live := range f.live {
		f.in[w] = firing[w] & live
	}
}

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
	own.firing = n.firing
	return &Reader{source: n, own: own}
}

// Reset catches up with the network and clears the reader's own registers. It is called from the network's goroutine.
func (r *Reader) Reset() {
	r.source.flush()
	r.revision, r.ready = r.source.revision, true
	own := r.own
	own.packed, own.fold.active = false, false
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
	for t := range r.own.settings.Ticks {
		r.own.infer(t)
	}
	return r.own.OutputCounts()
}

// Listen is Answer for any layer. It adds each of the layer's spikes to its neuron's count.
func (r *Reader) Listen(input Trains, layer int, counts []float64) {
	r.present(input)
	for t := range r.own.settings.Ticks {
		r.own.infer(t)
		for j := range counts {
			counts[j] += float64(r.own.Read(layer, X, j))
		}
	}
}

// infer runs a tick of the presented sample up to the output spikes.
func (n *Network) infer(t int) {
	if n.kernelsApply() {
		n.feed(t)
		n.forward(t == 0, false)
		return
	}
	for s, end := n.StimulusAt(t), n.settings.SubOf(Error, len(n.layers)-1); n.sub < end; {
		n.Step(s)
	}
	n.sub = 0
}
