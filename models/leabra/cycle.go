package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// divergentLoad is the rate times the total conductance beyond which the published membrane update grows without bound.
const divergentLoad = 2

// runCycle lets every layer send and then updates every unit. It reports whether the phase is over.
func (m *model) runCycle() bool {
	m.cycle++
	m.sendChanges()
	m.updateFreeUnits()
	for l := range m.eachLayer {
		if l.held < steady && m.clamped(l) {
			m.clampUnits(l)
			l.held++
		}
	}
	if m.variant == classic && m.accommodation {
		for l := range m.eachLayer {
			l.units.Accommodate(m.fatigueRate)
		}
	}
	m.watchResponse()
	if m.pulse != nil && slices.Contains(m.pulse, m.cycle) {
		m.staleDrive = true
	}
	switch {
	case m.stage == inMinus && m.phaseLength > 0:
		return m.cycle >= m.phaseLength
	case m.settles():
		return m.cycle >= m.maxCycles || m.cycle >= m.minCycles && m.settle > 0 && m.settled()
	case m.stage == inMinus:
		return m.cycle >= m.minusCycles
	}
	return m.cycle >= m.plusCycles
}

// steady is the number of cycles after which a clamped layer has taken its pattern and sent it, and so has nothing more to do.
const steady = 2

func (m *model) sendChanges() {
	senders := 0
	for l := range m.eachLayer {
		l.changed = l.changed[:0]
		if l.held < steady {
			l.changed = m.sending.Changes(&l.units)
			senders += len(l.changed)
		}
	}
	if senders == 0 {
		return
	}
	for i := range m.free {
		// Every other cycle goes backwards, and so starts with the weights that are still in the cache.
		if m.cycle%2 == 0 {
			i = len(m.free) - 1 - i
		}
		for _, p := range m.free[i].in {
			if len(p.from.changed) > 0 {
				p.send()
			}
		}
	}
}

// updateFreeUnits takes all layers through each stage in turn. A stage waits for the one before it, but layers can overlap.
func (m *model) updateFreeUnits() {
	for _, l := range m.free {
		l.unit.excitation.Step(&l.units)
	}
	for _, l := range m.free {
		m.inhibit(l)
	}
	unstable := false
	for _, l := range m.free {
		load := l.unit.membrane.Step(&l.units)
		unstable = unstable || load > divergentLoad
	}
	if unstable {
		m.unstable++
		m.unstableIn = m.epochsEnded
	}
	for _, l := range m.free {
		switch {
		case m.variant == modern:
			l.unit.activation.Step(&l.units)
		case m.output == spikes:
			m.spikes += int64(l.units.Fire(l.unit.theta))
		default:
			l.motion = l.unit.nxx1.Step(&l.units)
		}
		l.updatedAt = m.tick
	}
}

// settled reports whether no layer has changed by much in this cycle.
// One that is still below threshold shows no change of activation, so its currents speak for it.
func (m *model) settled() bool {
	for _, l := range m.free {
		if l.motion > m.settle && !l.silent() {
			return false
		}
	}
	flowing := func(current float32) bool { return kernel.Abs(current) > m.settle }
	for _, l := range m.free {
		if l.silent() && slices.ContainsFunc(l.current[:l.n], flowing) {
			return false
		}
	}
	return true
}

// silent reports whether the mean activation is at most kernel.Silent. The sum only rises, so a part of it may tell.
func (l *layer) silent() bool {
	var total float32
	n := float32(l.n)
	for _, y := range l.y[:l.n] {
		total += y
		if total > 2*kernel.Silent*n {
			return false
		}
	}
	return total/n <= kernel.Silent
}

// clampedTrace is what a clamped unit of rate 1 sends, in place of spikes.
const clampedTrace = 0.4

func (m *model) clampUnits(l *layer) {
	activity := m.activity(l)
	for j, ext := range l.ext {
		activity[j] = ext
		if ext > m.ceiling {
			activity[j] = m.ceiling
		}
	}
	l.silence(activity)
	if m.output == spikes {
		for j, rate := range l.rate {
			l.y[j] = clampedTrace * rate
		}
	}
}
