package leabra

import (
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

const (
	tickLevel sim.Level = iota
	phaseLevel
	trialLevel
	epochLevel
)

// stage is where a trial stands. A phase's reset belongs to its first cycle, so that the last one stays on view.
type stage int

const (
	betweenTrials stage = iota
	inMinus
	betweenPhases
	inPlus
)

type clock struct {
	tick, phases, trials int64 // completed
	stage                stage
	cycle                int  // completed in this phase
	row                  int  // the pattern on show
	resend               bool // the next cycle rebuilds the net inputs

	// The ticks in which these last happened.
	startedAt, answeredAt, learnedAt, scaledAt int64
}

func (m *model) epochsDone() int64 { return m.trials / int64(len(m.order)) }

// Position implements sim.Model.
func (m *model) Position() sim.Position { return sim.Position{Tick: m.tick} }

// Count implements sim.Model.
func (m *model) Count(level sim.Level) int64 {
	switch level {
	case phaseLevel:
		return m.phases
	case trialLevel:
		return m.trials
	case epochLevel:
		return m.epochsDone()
	}
	return m.tick
}

// Outcome implements sim.Model.
func (m *model) Outcome() sim.Outcome {
	switch {
	case m.stage != betweenTrials:
		return sim.Going
	case m.stopAfter > 0 && m.cleanEpochs >= int64(m.stopAfter):
		return sim.Converged
	case m.epochsDone() >= int64(m.epochs):
		return sim.Finished
	}
	return sim.Going
}

// Advance implements sim.Model.
func (m *model) Advance(limit sim.Position, until sim.Level) {
	for m.Position().Before(limit) && m.Outcome() == sim.Going {
		if completed := m.step(); until != sim.Never && completed >= until {
			return
		}
	}
}

// step runs one cycle, and returns the largest level that it completed.
func (m *model) step() sim.Level {
	m.beginStep()
	over := m.runCycle()
	if m.task == necker {
		m.watchCubes()
	}
	if !over {
		return tickLevel
	}
	m.phases++
	if m.stage == inMinus {
		m.answer()
		if m.supervised || m.variant == modern {
			m.stage = betweenPhases
			return phaseLevel
		}
	}
	m.learn()
	m.stage = betweenTrials
	m.trials++
	if m.trials%int64(len(m.order)) != 0 {
		return trialLevel
	}
	m.closeEpoch()
	return epochLevel
}

// beginStep does all that comes before a cycle's sending.
func (m *model) beginStep() {
	m.tick++
	switch m.stage {
	case betweenTrials:
		m.startTrial()
	case betweenPhases:
		m.stage = inPlus
		m.cycle = 0
		m.staleDrive = true
		if m.variant == classic {
			m.reset()
		}
	}
	m.refresh()
}

func (m *model) startTrial() {
	place := m.trials % int64(len(m.order))
	if place == 0 {
		splitmix.Shuffle(&m.random, m.order)
	}
	m.row = int(m.order[place])
	m.startedAt = m.tick
	m.tested = nil
	m.present(m.train, m.row, true)
}

// present starts a minus phase. Only training moves the slow averages.
func (m *model) present(set *patterns, row int, training bool) {
	m.stage = inMinus
	m.cycle = 0
	m.staleDrive = true
	for i := range m.layers {
		l := &m.layers[i]
		clear(l.ext)
		copy(l.ext, set.pattern(i, row))
		if training && m.variant == modern {
			l.updateSlowAverages()
		}
		// Within the loop, as in emer/leabra: a sender later in the list is scaled by its activity of one trial ago.
		m.rescale(l)
	}
	m.reset()
}

func (m *model) rescale(l *layer) {
	for _, p := range l.in {
		p.scale, _, _ = m.scaleOf(p, p.from.expected)
	}
	m.scaledAt = m.tick
}

func (m *model) reset() {
	for l := range m.eachLayer {
		for _, row := range [...][]float32{l.raw, l.ge, l.current, l.y, l.sent, l.hold, l.spike, l.rate, l.gi, l.upper, l.lower, l.fb} {
			clear(row)
		}
		fill(l.vm, m.rest)
		l.updatedAt = m.tick
		if m.clamped(l) {
			m.clampUnits(l)
		}
	}
}

// driven reports whether the layer is being given its pattern.
func (m *model) driven(l *layer) bool {
	return l.role == input || l.role == target && m.stage == inPlus
}

func (m *model) clamped(l *layer) bool { return l.clamp == hard && m.driven(l) }

// refresh brings derived rows up to date after a phase's start or an edit, and draws the cycle's noise.
func (m *model) refresh() {
	for l := range m.eachLayer {
		if m.resend {
			m.rescale(l)
			clear(l.sent)
			if !m.clamped(l) {
				clear(l.raw)
			}
		}
		if m.staleDrive {
			clear(l.noise)
			links, gain := l.fanIn(), m.softGain(l)
			for j := range l.n {
				l.biasInput[j] = l.bias[j] / links
				l.drive[j] = l.biasInput[j] + float32(gain*l.ext[j])
			}
		}
		if m.noise > 0 && !m.clamped(l) {
			for j := range l.n {
				l.noise[j] = float32(m.noise * float32(m.random.Normal()))
			}
		}
	}
	m.resend, m.staleDrive = false, false
}

// softGain returns how strongly the pattern enters the layer's net input at present.
func (m *model) softGain(l *layer) float32 {
	if l.clamp == soft && m.driven(l) {
		return l.softGain
	}
	return 0
}

// activity returns the row that learning and scoring read.
func (m *model) activity(l *layer) []float32 {
	if m.output == spikes {
		return l.rate
	}
	return l.y
}

// answer ends the minus phase.
func (m *model) answer() {
	for l := range m.eachLayer {
		copy(l.minus, m.activity(l))
	}
	m.answeredAt = m.tick
	m.scoreTrial()
}
