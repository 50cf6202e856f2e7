package samact

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/sim"
)

// place is the tick that the registers belong to: the one under way, or else the one just completed.
type place struct {
	epoch, sample int64 // counted from 1, and 0 before the start; epochs are those of the latest data
	t             int64 // counted from 0, as in the equations
}

func (m *Model) ticksBegun() int64 {
	tick, sub := m.net.Position()
	return tick + int64(min(sub, 1))
}

func (m *Model) place() place {
	tick := m.ticksBegun() - 1
	if tick < 0 {
		return place{}
	}
	epoch := int64(0)
	if tick >= m.stageTicks() {
		epoch = (tick-m.stageTicks())/m.epochTicks() + 1
	}
	return place{epoch, tick/int64(m.ticks) + 1, tick % int64(m.ticks)}
}

// Place says where the run is. Within a tick it names the phase that has just run.
func (m *Model) Place() sim.Place {
	at := m.place()
	where := sim.Place{
		sim.CountedOf("epoch", at.epoch, int64(m.epochs)),
		sim.Counted("sample", at.sample),
		sim.CountedOf("t", at.t, int64(m.ticks)),
	}
	if _, sub := m.net.Position(); sub == 1 {
		where = append(where, sim.Coordinate{Name: "phase", Value: "ENCODE"})
	} else if sub > 1 {
		phase, layer := m.net.Settings().PhaseAt(sub - 1)
		where = append(where, sim.Coordinate{Name: "phase", Value: fmt.Sprintf("%s l%d", phase, layer+1)})
	}
	return where
}

// Status adds the score on the test rows, and any warning.
func (m *Model) Status() sim.Status {
	status := sim.Status{Place: m.Place()}
	status.Score = m.headline()
	status.Warning = m.warning()
	status.Resume = "raise epochs to go on"
	return status
}

// headline is the score on the test rows. A stream leads with its running score, which can be far from that.
func (m *Model) headline() sim.Score {
	tested := m.testScore()
	if !m.streaming {
		return tested
	}
	score := m.streamHeadline()
	score.Note = tested.String()
	return score
}

// testScore scores the network on the test rows, against an answer that ignores the input.
func (m *Model) testScore() sim.Score {
	a := m.liveAnswers()
	baseline := m.data.baseline
	score := sim.Score{Name: "test RMSE", Value: a.score, Format: "%.3g", Best: sim.Lowest, Curve: "test_rmse"}
	switch m.task {
	case anomaly:
		score.Name = "test error"
		score.Curve = "test_error"
		if auc := m.auc(a); !math.IsNaN(auc) {
			score = sim.Score{
				Name: "test AUC", Value: auc, Format: "%.3f", Curve: "test_auc",
				Best: sim.Highest, Baseline: 0.5, Rival: "chance", Goal: 0.875,
			}
		}
	case classify:
		score = sim.Accuracy("test", a.score, baseline.Accuracy, "the commonest class")
		if chance := 1 / float64(len(m.data.source.Classes)); chance > baseline.Accuracy {
			score = sim.Accuracy("test", a.score, chance, "chance")
		}
		score.Curve = "test_accuracy"
		if m.leadsWithBalance() {
			score = sim.Accuracy("balanced", a.balanced(), 1/float64(a.classesTested()), "any one class")
			score.Curve = "test_balanced_accuracy"
		}
	case regress:
		score.Baseline = floats.Norm(baseline.RMSE, 2) / math.Sqrt(float64(len(baseline.RMSE)))
		score.Rival = "the mean"
		score.Result = "test_answer"
		score.Goal = score.Baseline / 2
	}
	score.Rough = a.stride > 1
	if m.data.testIsImported { // the name shows that these are other rows than at the start
		measure := strings.TrimSpace(strings.TrimPrefix(score.Name, "test"))
		score.Name = strings.TrimSpace(fmt.Sprintf("%.16s %s", filepath.Base(m.data.test.set.File()), measure))
	}
	if m.data.testIsLearned {
		score.Name += " (learned)"
	}
	if m.data.hasOldRows() {
		old := m.answer(&m.scorer.oldGlance, &m.data.own, m.strideFor(&m.data.own))
		score.Note = "old rows " + m.writeScore(old.score)
	}
	return score
}
