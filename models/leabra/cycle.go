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
	for l := range m.eachLayer {
		l.changed = m.sending.Changes(l.y, l.sent, l.delta, l.changed)
	}
	for i := range m.layers {
		// Every other cycle goes backwards, and so starts with the weights that are still in the cache.
		if m.cycle%2 == 0 {
			i = len(m.layers) - 1 - i
		}
		if l := &m.layers[i]; !m.clamped(l) {
			for _, p := range l.in {
				if len(p.from.changed) > 0 {
					p.send()
				}
			}
		}
	}
	var motion, load float32
	for l := range m.eachLayer {
		if m.clamped(l) {
			m.clampUnits(l)
		} else {
			kernel.Integrate(l.ge, l.raw, l.drive, l.unit.dtNet)
			l.silence(l.ge)
			m.inhibit(l)
			load = max(load, l.unit.membrane.Step(l.vm, l.current, l.ge, l.unitGi, l.ga, l.noise))
			motion = max(motion, m.activate(l))
			l.updatedAt = m.tick
		}
		if m.variant == modern {
			kernel.Average(l.ss, l.s, l.m, l.y)
		} else if m.accommodation {
			m.accommodate(l)
		}
	}
	if load > divergentLoad {
		m.unstable, m.unstableIn = m.unstable+1, m.epochsDone()
	}
	m.watchResponse()
	if m.pulse != nil && slices.Contains(m.pulse, m.cycle) {
		m.staleDrive = true
	}
	switch {
	case m.stage == inMinus && m.phaseLength > 0:
		return m.cycle >= m.phaseLength
	case m.settles():
		return m.cycle >= m.maxCycles || m.cycle >= m.minCycles && m.settle > 0 && motion <= m.settle
	case m.stage == inMinus:
		return m.cycle >= m.minusCycles
	}
	return m.cycle >= m.plusCycles
}

// activate turns potentials into activations. Where phases settle, it returns how fast the layer is changing.
func (m *model) activate(l *layer) (motion float32) {
	switch {
	case m.variant == modern:
		l.unit.activation.Step(l.y, l.vm, l.ge, l.unitGi, l.live, l.scratch)
	case m.output == spikes:
		for j := range l.n {
			l.spike[j], l.y[j] = 0, spikeTrace(l.y[j])*l.live[j]
			if l.vm[j] > l.unit.theta && l.live[j] > 0 {
				m.spikes++
				l.spike[j] = 1
				l.y[j] = 1
				l.vm[j] = 0
			}
			l.rate[j] = spikeRate(l.rate[j], l.spike[j])
		}
	default:
		// A layer that is still below threshold shows no change of activation, so its currents speak for it.
		motion = l.unit.nxx1.Step(l.y, l.vm, l.live)
		if mean(l.y[:l.n]) <= kernel.Silent {
			motion = 0
			for _, current := range l.current[:l.n] {
				motion = max(motion, kernel.Abs(current))
			}
		}
	}
	return motion
}

const (
	traceDecay   = 0.95
	clampedTrace = 0.4 // what a clamped unit of rate 1 sends, in place of spikes
)

func spikeTrace(y float32) float32 { return kernel.Follow(y, 0, 1-traceDecay) }

func spikeRate(rate, spike float32) float32 {
	return min(1, kernel.Follow(rate, float32(10*spike), 0.02))
}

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

const gateRate = 0.1

// fatigueGate opens above one level of fatigue and closes below a lower one.
func fatigueGate(gate, fatigue float32) float32 {
	switch {
	case fatigue > 0.5:
		return 1
	case fatigue < 0.1:
		return 0
	}
	return gate
}

func (m *model) accommodate(l *layer) {
	for j := range l.n {
		l.fatigue[j] = kernel.Follow(l.fatigue[j], l.y[j], m.fatigueRate)
		l.gate[j] = fatigueGate(l.gate[j], l.fatigue[j])
		l.ga[j] = kernel.Follow(l.ga[j], l.gate[j], gateRate)
	}
}
