package leabra

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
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
	phaseLength          int  // of this minus phase, if its pattern sets one
	respondedIn          int  // the cycle of this trial's response, or 0

	// The ticks in which these last happened.
	startedAt, answeredAt, learnedAt, scaledAt int64
}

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
		return m.epochsEnded
	}
	return m.tick
}

// Outcome implements sim.Model.
func (m *model) Outcome() sim.Outcome {
	switch {
	case m.stage != betweenTrials:
		return sim.Going
	case m.lastPeriod() && m.learned():
		return sim.Converged
	case m.epochsEnded >= int64(m.epochs) || m.lastPeriod() && m.periodSpent() && m.betweenEpochs():
		return sim.Finished
	}
	return sim.Going
}

// Advance implements sim.Model.
func (m *model) Advance(limit sim.Position, until sim.Level) {
	for m.Position().Before(limit) && m.Outcome() == sim.Going {
		completed := m.step()
		m.gauges.note(completed)
		if until != sim.Never && completed >= until {
			return
		}
	}
}

// step runs one cycle, and returns the largest level that it completed.
func (m *model) step() sim.Level {
	m.beginStep()
	over := m.runCycle()
	if m.variant == modern { // only learning reads the averages, so the cycles of a test go without
		for l := range m.eachLayer {
			l.units.Average()
		}
	}
	if m.task == necker {
		m.watchCubes()
	}
	if !over {
		return tickLevel
	}
	m.phases++
	if m.stage == inMinus {
		m.answer()
		if m.hasPlusPhase() {
			m.stage = betweenPhases
			return phaseLevel
		}
	}
	m.learn()
	m.stage = betweenTrials
	m.trials++
	m.inEpoch++
	if m.inEpoch < m.epochLength {
		return trialLevel
	}
	m.epochsEnded++
	m.closeEpoch()
	m.followPlan()
	return epochLevel
}

func (m *model) hasPlusPhase() bool {
	return (m.supervised || m.variant == modern) && (m.settles() || m.plusCycles > 0)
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
			m.reset(0)
		}
	}
	m.refresh()
}

func (m *model) startTrial() {
	m.row = m.nextRow()
	m.startedAt = m.tick
	m.present(m.train, m.row, m.adapts())
	if m.adapts() {
		m.tested = nil
	}
}

// adapts reports whether the present trial may change the network. In a frozen one, the slow averages stand still too.
func (m *model) adapts() bool {
	if m.firstEdition {
		return true
	}
	return m.plastic() && !m.train.note(m.row).resting
}

// plastic reports whether any weight can learn.
func (m *model) plastic() bool {
	learns := func(p projectionConfig) bool { return p.learns() }
	return m.eta > 0 && slices.ContainsFunc(m.projectionConfigs, learns)
}

// present starts a minus phase. Only training moves the slow averages.
func (m *model) present(set *patterns, row int, training bool) {
	m.phaseLength = set.note(row).cycles
	m.respondedIn = 0
	m.stage = inMinus
	m.cycle = 0
	m.staleDrive = true
	for i := range m.layers {
		l := &m.layers[i]
		clear(l.ext)
		copy(l.ext, set.pattern(i, row))
		if training && m.variant == modern {
			l.updateSlowAverages(m.long)
		}
		// Within the loop, as in emer/leabra: a sender later in the list is scaled by its activity of one trial ago.
		m.rescale(l)
	}
	if set.sequences && !set.continues(row) {
		m.reset(0)
	} else {
		m.reset(m.carry)
	}
}

func (m *model) rescale(l *layer) {
	for _, p := range l.in {
		p.scale, _, _ = m.scaleOf(p, p.from.expected)
	}
	m.scaledAt = m.tick
}

// reset brings the units to rest, but for a share of their activity that they keep.
func (m *model) reset(keep float32) {
	for l := range m.eachLayer {
		for _, row := range [...][]float32{l.raw, l.rawI, l.current, l.sent, l.hold, l.spike, l.upper, l.lower} {
			clear(row)
		}
		for _, row := range [...][]float32{l.ge, l.y, l.rate, l.gi, l.fb, l.gs} {
			fade(row, 0, keep)
		}
		fade(l.vm, m.rest, keep)
		l.updatedAt = m.tick
		if m.clamped(l) {
			m.clampUnits(l)
		}
	}
}

func fade(row []float32, rest, keep float32) {
	if keep == 0 {
		kernel.Fill(row, rest)
		return
	}
	for j, v := range row {
		row[j] = kernel.Toward(v, rest, 1-keep)
	}
}

// injected returns what is added to the layer's net input in the cycle after a given one.
func (m *model) injected(l *layer, cycle int) float32 {
	if m.pulse != nil && (m.stage != inMinus || cycle < m.pulse[0] || cycle >= m.pulse[1]) {
		return 0
	}
	return l.inject
}

// driven reports whether the layer is being given its pattern.
func (m *model) driven(l *layer) bool {
	return l.role == input || l.role == target && m.stage == inPlus
}

func (m *model) clamped(l *layer) bool { return l.clamp == hard && m.driven(l) }

// refresh brings derived rows up to date after a phase's start or an edit, and draws the cycle's noise.
func (m *model) refresh() {
	if m.resend || m.staleDrive {
		m.findFree()
		for l := range m.eachLayer {
			m.refreshLayer(l)
		}
		m.resend, m.staleDrive = false, false
	}
	if m.noise > 0 {
		for _, l := range m.free {
			m.drawNoise(l)
		}
	}
}

func (m *model) findFree() {
	m.free = m.free[:0]
	for l := range m.eachLayer {
		if !m.clamped(l) {
			m.free = append(m.free, l)
		}
	}
}

func (m *model) refreshLayer(l *layer) {
	l.held = 0
	if m.resend {
		m.rescale(l)
		clear(l.sent)
		if !m.clamped(l) {
			clear(l.raw)
			clear(l.rawI)
		}
	}
	if !m.staleDrive {
		return
	}
	clear(l.noise)
	if m.clamped(l) {
		return
	}
	links, gain := l.fanIn(), m.softGain(l)
	injected := m.injected(l, m.cycle)
	for j := range l.n {
		l.biasInput[j] = l.bias[j] / links
		l.drive[j] = l.biasInput[j] + float32(gain*l.ext[j]) + injected
	}
}

// drawNoise gives each unit what splitmix's Normal would.
func (m *model) drawNoise(l *layer) {
	n := len(l.noise)
	m.draws = slices.Grow(m.draws[:0], 2*n)
	radii, angles := m.draws[:n], m.draws[n:2*n]
	random := m.random
	for j := range l.n {
		radii[j] = 1 - random.Uniform(0, 1)
		angles[j] = random.Uniform(0, 2*math.Pi)
	}
	m.random = random
	for j := l.n; j < n; j++ {
		radii[j], angles[j] = 0.5, 0
	}
	kernel.Noise(l.noise, m.noise, radii, angles)
	clear(l.noise[l.n:])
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
