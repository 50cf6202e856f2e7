package leabra

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// glancePatterns is how many test patterns a frame has time for.
const glancePatterns = 32

// headline returns the score that says whether the network does its task.
func (m *model) headline() sim.Score {
	const untrained = "an untrained network"
	switch fields := m.lineFields(); {
	case m.task == necker:
		return sim.Score{Name: "flips", Value: float64(m.flips), Format: "%.0f"}
	case fields != nil:
		return sim.Score{
			Value: float64(fields.detectors()), Format: fmt.Sprintf("%%.0f/%d lines", lineCount),
			Best: sim.Highest, Rival: untrained, Goal: lineCount * 0.75,
		}
	case m.holdsOut():
		stride := 1
		if m.Outcome() == sim.Going {
			stride += (len(m.test.names) - 1) / glancePatterns
		}
		score := sim.Accuracy("test", m.testAccuracy(stride), 0, untrained)
		score.Rough = stride > 1
		score.Curve = "test_accuracy"
		return score
	case m.supervised:
		rows := m.epochLength
		return sim.Score{
			Value: float64(rows) - m.wrong(), Format: fmt.Sprintf("%%.0f/%d right", rows),
			Best: sim.Highest, Rival: untrained, Goal: float64(rows),
		}
	}
	return sim.Score{Name: "loss", Value: m.loss(), Format: "%.3g", Best: sim.Lowest}
}

// holdsOut reports whether there are patterns with targets that the network is not trained on.
func (m *model) holdsOut() bool { return m.test != m.train && m.test.whole != m.train && m.scorable() }

// testAccuracy returns the share of right answers to every stride-th test pattern.
func (m *model) testAccuracy(stride int) float64 {
	var right, tried float64
	for row := 0; row < len(m.test.names); row += stride {
		right += flag(!m.tryPattern(row).wrong)
		tried++
	}
	return right / tried
}
