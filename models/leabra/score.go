package leabra

import (
	"math"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

type score struct {
	trialLoss              float64
	trialWrong             bool
	lossSoFar, epochLoss   float64
	wrongSoFar, epochWrong int64
	spikes                 int64
	mistakes               int64 // wrong trials since the start
	cleanEpochs, solvedIn  int64
	unstable, unstableIn   int64 // cycles that would have diverged, and the epoch of the last
	view, flips            int64 // the Necker cube: the last winner, 1 or 2, and how often it has changed
}

type scoring int

const (
	byUnits scoring = iota
	byNearest
)

// judge returns an answer's summed squared error, and whether it is wrong.
func (m *model) judge(layer int, answer, wanted []float32) (squared float64, wrong bool) {
	squared, wrong = compare(answer, wanted)
	if m.scoring == byNearest {
		row, best := m.nearest(layer, answer)
		wrong = row < 0 || best > correlation(answer, wanted)
	}
	return squared, wrong
}

// compare returns the summed squared error of an answer, and whether some unit is 0.5 or more from its target.
func compare(answer, wanted []float32) (squared float64, wrong bool) {
	for j, v := range wanted {
		miss := kernel.Abs(answer[j] - v)
		squared += float64(miss * miss)
		wrong = wrong || miss >= 0.5
	}
	return squared, wrong
}

func (m *model) scoreTrial() {
	m.trialLoss, m.trialWrong = 0, false
	for i := range m.layers {
		if l := &m.layers[i]; l.role == target {
			squared, wrong := m.judge(i, l.minus[:l.n], l.ext[:l.n])
			m.trialLoss += squared
			m.trialWrong = m.trialWrong || wrong
		} else if !m.supervised && l.role == input {
			m.trialLoss += l.unexplained()
		}
	}
	m.lossSoFar += m.trialLoss
	if m.trialWrong {
		m.wrongSoFar++
		m.mistakes++
	}
}

// unexplained returns the squared distance from the layer's pattern to what its receivers stand for.
// They stand for max over j of y[j]·W[j,i] at unit i.
func (l *layer) unexplained() (squared float64) {
	for i, ext := range l.ext[:l.n] {
		var image float32
		for _, p := range l.out {
			image = max(image, p.strongest(i, p.to.minus))
		}
		squared += float64((ext - image) * (ext - image))
	}
	return squared
}

// strongest returns the largest y[j]·W[j,i] among sender i's links.
func (p *projection) strongest(i int, y []float32) float32 {
	return kernel.Strongest(p.facing(i, y, p.to.gathered[0]), p.effective[p.rowOf(i):])
}

func (m *model) closeEpoch() {
	m.epochLoss = m.lossSoFar / float64(m.epochLength)
	m.epochWrong = m.wrongSoFar
	m.lossSoFar, m.wrongSoFar = 0, 0
	if !m.supervised || m.epochWrong > 0 || m.periodEpochs == 0 {
		m.cleanEpochs = 0
		return
	}
	m.cleanEpochs++
	if m.solvedIn == 0 && m.lastPeriod() {
		m.solvedIn = m.epochsEnded
	}
}

// known returns v, or NaN where it means nothing yet.
func known[T int | int64 | float64](v T, meaningful bool) float64 {
	if !meaningful {
		return math.NaN()
	}
	return float64(v)
}

// loss is the last epoch's, except for the Necker cube, whose story lies within one phase.
func (m *model) loss() float64 {
	if m.task == necker {
		return known(1-m.harmony(), m.tick > 0)
	}
	return known(m.epochLoss, m.epochsEnded > 0)
}

func (m *model) wrong() float64 { return known(m.epochWrong, m.supervised && m.epochsEnded > 0) }

// harmony returns how well the free units' activations agree with their net inputs: the mean of y·raw.
func (m *model) harmony() float64 {
	sum, units := 0.0, 0
	for l := range m.eachLayer {
		if !l.fixed() {
			for j := range l.n {
				sum += float64(l.y[j] * l.raw[j])
			}
			units += l.n
		}
	}
	return sum / float64(units)
}
