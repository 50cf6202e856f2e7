package core

import (
	"errors"
	"slices"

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
	for _, lines := range n.copies[:len(input)].Groups() {
		slices.Sort(lines) // as a Grouper leaves them, which boundGroups relies on
	}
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
	n.scripts.teacher.written = false
	n.scripts.lines.written = false
}

// Prefetch starts to bring a sample that is about to be presented into the processor's cache.
func (tr Trains) Prefetch() { prefetch(tr) }

// prefetchGo does nothing, since plain Go cannot.
func prefetchGo(trains Trains) {}

// StimulusAt returns tick t of the presented sample. The next call overwrites its spikes.
func (n *Network) StimulusAt(t int) Stimulus {
	n.requireTicks(t, t+1)
	n.spellTick(n.scratch.Input, n.input, t)
	n.spellTick(n.scratch.Teacher, n.teacher, t)
	n.scratch.First = t == 0
	return n.scratch
}

// Play runs the presented sample from tick from up to tick to, as Tick would with each StimulusAt, but faster.
// The network must be between two ticks, and unless from is 0 the last one must have been tick from-1 of this sample.
func (n *Network) Play(from, to int) {
	n.requireTicks(from, to)
	if n.sub > 0 {
		panic(errors.New("core: Play within a tick: finish it with Tick first"))
	}
	n.play(from, to)
}

func (n *Network) play(from, to int) {
	for t := from; t < to; {
		if !n.kernelsApply() {
			n.playPlainly(t)
			t++
			continue
		}
		if t == 0 {
			n.startSample()
		}
		if t == from || n.cueIsStale() {
			n.cue()
		}
		until := to
		if n.foldMayClip() {
			n.checkFold(t)
			until = t + 1
		}
		n.frozen = false
		t = n.runKernels(t, until, t == 0)
	}
}

func (n *Network) startSample() {
	n.startFold()
	for i := range n.layers {
		if l := &n.layers[i]; i == 0 && n.fold.summing {
			n.chooseTable(l, &n.fold.bank, n.fold.groups)
		} else {
			n.chooseTable(l, &l.lines, l.inputs)
		}
	}
}

// playPlainly runs a tick in the plain forms. A reader's ends with the output spikes.
func (n *Network) playPlainly(t int) {
	s := n.StimulusAt(t)
	if !n.reads {
		n.finishPlainly(s)
		return
	}
	for end := n.settings.SubOf(Error, len(n.layers)-1); n.sub < end; {
		n.Step(s)
	}
	n.sub = 0
}
