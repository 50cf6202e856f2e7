package dynsyn

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/sim"
)

// closeEnough is the miss below which a teacher's constants count as found.
const closeEnough = 0.1

// headline returns the score that says whether the fit works.
func (m *model) headline() sim.Score {
	switch {
	case m.racing:
		return m.raceScore()
	case m.data.shape != nil:
		return m.networkScore()
	case m.data.own:
		return m.fitScore()
	}
	return sim.Score{
		Name: "off by", Value: m.miss(), Format: "%.3g%%", Percent: true,
		Best: sim.Lowest, Baseline: 1, Rival: "no synapse", Goal: closeEnough,
	}
}

func (m *model) raceScore() sim.Score {
	leader := slices.MinFunc(m.runners, func(a, b *runner) int { return cmp.Compare(a.Loss, b.Loss) })
	spread := m.data.train.Spread
	return sim.Score{
		Name: "SSE", Value: m.sse(leader), Format: "%.3g", Note: optimizers[leader.kind].short + " leads",
		Best: sim.Lowest, Baseline: spread, Rival: "the mean", Goal: spread / 4,
	}
}

// networkScore sets the network against the better of the target's mean and the same network with static synapses.
func (m *model) networkScore() sim.Score {
	score := sim.Score{Name: "MSE", Format: "%.2g", Best: sim.Lowest, Rival: "the mean"}
	record, errorOf := m.data.train, m.loss
	if m.holdsOut() {
		record, errorOf = m.data.test, m.testLoss
		score.Name, score.Curve = "test MSE", "test_loss"
	}
	if m.data.own { // it is a share of the variance, whatever the table's units
		score.Name = strings.Replace(score.Name, "MSE", "NMSE", 1)
	}
	score.Value = errorOf(m.shown())
	score.Baseline = record.Spread / float64(record.Scored)
	if control := m.control(); control != nil && errorOf(control) < score.Baseline {
		score.Baseline, score.Rival = errorOf(control), "static synapses"
	}
	if d := m.data; d.linear != nil && m.holdsOut() {
		if linear := d.asLoss(d.linearErrors()); linear < score.Baseline {
			score.Baseline, score.Rival = linear, "a linear filter"
		}
	}
	score.Goal = score.Baseline / 2
	return score
}

func (m *model) fitScore() sim.Score {
	score := sim.Score{Name: "R²", Value: m.r2(), Format: "%.3f", Best: sim.Highest, Rival: "the mean", Goal: 0.75}
	if m.holdsOut() {
		score.Name, score.Curve = "test R²", "test_r2"
		score.Value = m.testR2()
	}
	var notes []string
	for _, q := range m.quantities() {
		if strings.HasPrefix(q.Name, "tau") && !math.IsNaN(q.Value) && q.certainty != fitting.Loose {
			notes = append(notes, q.Symbol+" "+q.valueText())
		}
	}
	score.Note = strings.Join(notes, ", ")
	return score
}

// holdsOut reports whether there is a record with targets that the fit does not see.
func (m *model) holdsOut() bool { return m.data.test != nil && m.data.test.Scored > 0 }

// testR2 is r2 on the test record.
func (m *model) testR2() float64 {
	if test := m.data.test; test.Spread > recording.Resolution*test.DD {
		return 1 - m.testError(m.shown())*float64(test.Scored)/test.Spread
	}
	return math.NaN()
}
