package core

import "slices"

// script holds some lines' spikes for every tick of a sample.
type script struct {
	spikes Spikes
	step   int // the words from one tick's spikes to the next's; 0 if they are all the same
}

func (s script) at(t int) Spikes { return s.spikes[t*s.step:] }

// scripts are the presented sample's. Each is written when it is first needed, and a copy of the network writes its own.
type scripts struct {
	teacher, lines, groups draft
	counts                 []int32 // scratch
}

type draft struct {
	script
	written bool
}

// write spells out lines with the given counts, which fill whole columns.
func (d *draft) write(s *Settings, counts []int32) {
	d.blank(spikeWords(len(counts)), s.Ticks)
	spell(&d.script, counts, s.Ticks, s.Pattern == Burst)
}

func (d *draft) blank(words, ticks int) {
	d.spikes = slices.Grow(d.spikes[:0], words*ticks)[:words*ticks]
	clear(d.spikes)
	d.step = words
	d.written = true
}

// spellGo fills a blank script, as Pattern.Fires says.
func spellGo(s *script, counts []int32, ticks int, burst bool) {
	for line, count := range counts {
		step := count
		if burst {
			step = 1
		}
		var phase int32 // t·step mod ticks
		for at := line >> 6; count > 0 && at < len(s.spikes); at += s.step {
			s.spikes[at] |= uint64(uint32(phase-count)>>31) << (line & 63)
			phase += step
			if phase >= int32(ticks) {
				phase -= int32(ticks)
			}
		}
	}
}

// scriptOf returns the script of trains on so many lines.
func (n *Network) scriptOf(d *draft, trains Trains, lines int) script {
	switch {
	case d.written:
	case len(trains) == 0 || int(trains[0]) == n.settings.Ticks: // the least count comes first, so all lines are steady
		d.blank(spikeWords(lines), 1)
		d.step = 0
		n.spellTick(d.spikes, trains, 0)
	default:
		counts := slices.Grow(n.scripts.counts[:0], wholeColumns(lines))[:wholeColumns(lines)]
		clear(counts)
		for count, group := range trains.Groups() {
			for _, i := range group {
				counts[i] = int32(count)
			}
		}
		n.scripts.counts = counts
		d.write(&n.settings, counts)
	}
	return d.script
}

// spellTick writes the spikes that trains have at tick t.
func (n *Network) spellTick(spikes Spikes, trains Trains, t int) {
	clear(spikes)
	for count, lines := range trains.Groups() {
		if t == 0 || n.settings.Pattern.Fires(count, t, n.settings.Ticks) {
			for _, i := range lines {
				spikes[i>>6] |= 1 << (i & 63)
			}
		}
	}
}

// cue points the kernels at the presented sample: at the fold where it applies, and else at the input lines.
func (n *Network) cue() {
	l, f := &n.layers[0], &n.fold
	n.teaching = n.scriptOf(&n.scripts.teacher, n.teacher, n.output().Neurons)
	l.summed, l.remembered = &l.lines, &l.lines
	if f.summing {
		if !n.scripts.groups.written {
			n.scripts.groups.write(&n.settings, f.count[:len(f.h)])
		}
		f.script = n.scripts.groups.script
		l.summed = &f.bank
	}
	if f.sharing {
		l.remembered = &f.bank
	} else {
		l.lines.script = n.scriptOf(&n.scripts.lines, n.input, l.inputs)
	}
	runAll(n.afterCue)
}

// cueIsStale reports whether the kernels are pointed at a fold that an update has undone.
func (n *Network) cueIsStale() bool {
	l, f := &n.layers[0], &n.fold
	return l.summed == &f.bank && !f.summing || l.remembered == &f.bank && !f.sharing
}

// cueStimulus points the kernels at one tick's stimulus.
func (n *Network) cueStimulus(s Stimulus) {
	n.unfold()
	l := &n.layers[0]
	l.lines.in.assign(s.Input)
	l.lines.script = script{spikes: l.lines.in}
	l.summed, l.remembered = &l.lines, &l.lines
	n.output().t.assign(s.Teacher)
	n.teaching = script{spikes: n.output().t}
	runAll(n.afterCue)
}
