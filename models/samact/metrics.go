package samact

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// scoreName ends the names of the task's scores: test_accuracy, old_accuracy and so on.
func (m *Model) scoreName() string {
	return [...]string{classify: "accuracy", regress: "rmse", anomaly: "error", counts: "rmse"}[m.task]
}

// scoreCurves names the series that share the unit of the test score.
func (m *Model) scoreCurves() (names []string) {
	if m.streaming {
		names = append(names, "stream_"+m.scoreName())
	}
	if m.leadsWithBalance() {
		names = append(names, "test_balanced_accuracy")
	}
	names = append(names, "test_"+m.scoreName())
	if m.data.hasOldRows() {
		names = append(names, "old_"+m.scoreName())
	}
	return names
}

func (m *Model) bestScore() sim.Best {
	if m.task == classify {
		return sim.Highest
	}
	return sim.Lowest
}

func (m *Model) writeScore(value float64) string {
	if m.task == classify {
		return fmt.Sprintf("%.1f%%", 100*value)
	}
	return fmt.Sprintf("%.4g", value)
}

// Metrics scores the network on every test row, with learning off.
func (m *Model) Metrics() []sim.Metric {
	var metrics []sim.Metric
	if m.streaming {
		metrics = append(metrics, m.streamMetric())
	}
	tested := m.testMetrics()
	if m.data.testIsLearned && tested != nil {
		tested[0].Text = cmp.Or(tested[0].Text, m.writeScore(tested[0].Value)) +
			", on the new rows that it learns; --test FILE gives a fair score"
	}
	metrics = append(metrics, tested...)
	if m.data.hasOldRows() {
		metrics = append(metrics, m.oldMetric())
	}
	return append(metrics, sim.Metric{Name: "loss", Value: m.loss(), Best: sim.Lowest})
}

func (m *Model) testMetrics() []sim.Metric {
	a := m.fullAnswers()
	switch {
	case m.task == anomaly:
		return m.anomalyMetrics(a)
	case !m.labelled():
		return nil
	case m.task == counts:
		return []sim.Metric{{Name: "test_rmse", Value: a.score, Best: sim.Lowest, Text: fmt.Sprintf("%.4g spikes", a.score)}}
	case m.task == classify:
		return m.classMetrics(a)
	}
	var texts []string
	for k, target := range m.data.source.Targets {
		text := fmt.Sprintf("%.4g (the mean scores %.4g)", a.byTarget[k], m.data.baseline.RMSE[k])
		if len(a.byTarget) > 1 {
			text = target.Name + " " + text
		}
		texts = append(texts, text)
	}
	return []sim.Metric{{Name: "test_rmse", Value: a.score, Best: sim.Lowest, Text: strings.Join(texts, ", ")}}
}

// leadsWithBalance reports whether the classes are so unequal that plain accuracy would hide the rare ones.
func (m *Model) leadsWithBalance() bool { return m.task == classify && m.data.unequal && !m.Before(2) }

func (m *Model) classMetrics(a *answers) []sim.Metric {
	text := fmt.Sprintf("%.1f%% (%d of %d; commonest class %.1f%%)", 100*a.score, a.right, a.rows, 100*m.data.baseline.Accuracy)
	accuracy := sim.Metric{Name: "test_accuracy", Value: a.score, Best: sim.Highest, Text: text}
	if !m.leadsWithBalance() {
		return []sim.Metric{accuracy}
	}
	balanced := sim.Metric{Name: "test_balanced_accuracy", Value: a.balanced(), Best: sim.Highest}
	balanced.Text = fmt.Sprintf("%.1f%% (recall: %s)", 100*balanced.Value, m.describeRecall(a))
	return []sim.Metric{balanced, accuracy}
}

// describeRecall lists the classes from the worst served.
func (m *Model) describeRecall(a *answers) string {
	const most = 12
	names := append(slices.Clip(m.data.source.Classes), "new classes")
	var tested []int
	for class, tally := range a.byClass {
		if tally.rows > 0 {
			tested = append(tested, class)
		}
	}
	slices.SortStableFunc(tested, func(i, j int) int { return cmp.Compare(a.byClass[i].recall(), a.byClass[j].recall()) })
	var texts []string
	for _, class := range tested[:min(len(tested), most)] {
		texts = append(texts, fmt.Sprintf("%.40s %d of %d", names[class], a.byClass[class].right, a.byClass[class].rows))
	}
	if len(tested) > most {
		texts = append(texts, "and the rest in class_recall")
	}
	return strings.Join(texts, ", ")
}

func (m *Model) anomalyMetrics(a *answers) (metrics []sim.Metric) {
	if auc := m.auc(a); !math.IsNaN(auc) {
		text := fmt.Sprintf("%.3f (chance is 0.5)", auc)
		metrics = append(metrics, sim.Metric{Name: "test_auc", Value: auc, Best: sim.Highest, Text: text})
	}
	metrics = append(metrics, sim.Metric{Name: "test_error", Value: a.score, Best: sim.Lowest})
	if m.Before(2) { // its sweeps have their columns already
		return metrics
	}
	threshold := m.threshold()
	var normal, anomalous tally // of the rows that are flagged
	for row, score := range a.values {
		if m.isNormal(a.of, row) {
			normal.add(score > threshold)
		} else {
			anomalous.add(score > threshold)
		}
	}
	flagged := normal.right + anomalous.right
	text := fmt.Sprintf("%d of %d rows", flagged, a.rows)
	if m.labelled() {
		text += fmt.Sprintf(": %d of %d anomalous, and %d of %d normal", anomalous.right, anomalous.rows, normal.right, normal.rows)
	}
	above := "at most 1% of the training rows score more"
	var wild tally
	for _, score := range m.scorer.trained.wild {
		wild.add(score > threshold)
	}
	if wild.right > 0 {
		above += fmt.Sprintf(", besides %d with wild values", wild.right)
	}
	return append(metrics,
		sim.Metric{Name: "threshold", Value: threshold, Text: fmt.Sprintf("%.4g (%s)", threshold, above)},
		sim.Metric{Name: "flagged", Value: float64(flagged), Text: text})
}

// oldMetric scores the test rows of the run's first data, which shows how much further data has made it forget.
func (m *Model) oldMetric() sim.Metric {
	a := m.oldAnswers()
	text := fmt.Sprintf("%s (the %d earlier test rows, from %s)", m.writeScore(a.score), a.rows, a.of.set.File())
	return sim.Metric{Name: "old_" + m.scoreName(), Value: a.score, Best: m.bestScore(), Text: text}
}
