package leabra

import (
	"cmp"
	"fmt"

	"github.com/synaptick/synaptick/models/leabra/tasks"
	"github.com/synaptick/synaptick/sim"
)

// glancePatterns is how many test patterns a frame has time for.
const glancePatterns = 32

// headline returns the score that says whether the network does its task.
func (m *model) headline() sim.Score {
	const untrained = "an untrained network"
	if score := m.protocolScore(); score.Format != "" {
		return score
	}
	switch fields := m.lineFields(); {
	case m.task == necker:
		return sim.Score{Name: "flips", Value: float64(m.flips), Format: "%.0f"}
	case fields != nil:
		return sim.Score{
			Value: float64(fields.detectors()), Format: fmt.Sprintf("%%.0f/%d lines", tasks.Lines),
			Best: sim.Highest, Rival: untrained, Goal: tasks.Lines * 0.75,
		}
	case m.holdsOut() || m.scorable() && !m.plastic():
		stride := 1
		if m.Outcome() == sim.Going {
			stride += (len(m.test.names) - 1) / glancePatterns
		}
		score := sim.Accuracy("test", m.testAccuracy(stride), 0, untrained)
		score.Rough = stride > 1
		if m.holdsOut() {
			score.Curve = "test_accuracy"
		}
		return score
	case m.supervised:
		rows := m.epochLength
		return sim.Score{
			Name: "train", Value: float64(rows) - m.wrong(), Format: fmt.Sprintf("%%.0f/%d right", rows),
			Best: sim.Highest, Rival: untrained, Goal: float64(rows),
		}
	}
	return sim.Score{Name: "loss", Value: m.loss(), Format: "%.3g", Best: sim.Lowest}
}

// protocolScore returns the headline of a run that measures something other than its errors, or else the zero Score.
func (m *model) protocolScore() sim.Score {
	brief := len(m.test.names) <= glancePatterns || m.Outcome() != sim.Going
	switch f, sees := m.fields(); {
	case m.result != "":
		s, _ := m.resultSignal() // it was found when the model was built
		format := "%.3f"
		if s.Kind == sim.Whole {
			format = "%.0f"
		}
		return sim.Score{Name: cmp.Or(s.Label, m.result), Value: s.At(0), Format: format}
	case sees:
		return sim.Score{Value: float64(f.oriented()), Format: fmt.Sprintf("%%.0f/%d oriented", f.on.to.n), Best: sim.Highest}
	case m.timed() && brief:
		row, cycles := m.slowestResponse()
		if _, answered := m.meanResponse(); answered < len(m.test.names) {
			format := fmt.Sprintf("%%.0f/%d responses", len(m.test.names))
			return sim.Score{Value: float64(answered), Format: format, Note: "none to " + m.test.names[row], Best: sim.Highest}
		}
		return sim.Score{Name: "slowest", Value: cycles, Format: "%.0f cycles", Note: m.test.names[row], Best: sim.Lowest}
	case m.testedLists() != nil && brief:
		names := m.testedLists()
		note := fmt.Sprintf("%s %.0f%%", names[1], 100*m.listShare(1))
		return sim.Score{Name: names[0], Value: m.listShare(0), Format: "%.0f%%", Percent: true, Note: note, Best: sim.Highest}
	}
	return sim.Score{}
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
