package samact

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/synaptick/synaptick/sim"
)

// maxConfusionClasses bounds the confusion matrix, which grows with their square.
const maxConfusionClasses = 1024

// testSignals show how the network, as it stands, answers the test rows.
func (m *Model) testSignals() []sim.Signal {
	score := func() float64 { return m.fullAnswers().score }
	signals := []sim.Signal{m.predictions()}
	if m.streaming {
		signals = append(signals, m.streamSignal())
	}
	if m.data.hasOldRows() {
		old := func() float64 { return m.oldAnswers().score }
		signals = append(signals, sim.Curve("old_"+m.scoreName(), "the score on the test rows of the run's first data", EpochLevel, old))
	}
	switch m.task {
	case classify:
		accuracy := sim.Curve("test_accuracy", "the share of test rows that are answered rightly, with learning off", EpochLevel, score)
		accuracy.High = 1
		signals = append(signals, accuracy, m.classRecall())
		if m.leadsWithBalance() {
			balanced := func() float64 { return m.fullAnswers().balanced() }
			signals = append(signals, sim.Curve("test_balanced_accuracy", "the mean of class_recall", EpochLevel, balanced))
		}
		if m.hasConfusion() {
			signals = append(signals, sim.Signal{
				Name: "confusion", Help: "test rows by their class and the answer; within an epoch a large test set is thinned",
				Kind: sim.Whole,
				Axes: []sim.Axis{m.classAxis("class"), m.classAxis("answer")},
				At:   func(i int) float64 { return float64(m.confusion(m.liveAnswers())[i]) },
			})
		}
	case anomaly:
		signals = append(signals,
			sim.Curve("test_error", "the mean anomaly score of the normal test rows", EpochLevel, score),
			sim.Curve("test_auc", "the chance that an anomalous test row has a larger error than a normal one", EpochLevel,
				func() float64 { return m.auc(m.fullAnswers()) }))
		signals = append(signals, m.scoreSignals()...)
		if m.data.source.Classes != nil {
			signals = append(signals, m.classErrors())
		}
	default:
		signals = append(signals, sim.Curve("test_rmse",
			"the root mean squared error on the test rows, in the targets' units, with learning off", EpochLevel, score))
		signals = append(signals, m.fitSignals()...)
	}
	return signals
}

func (m *Model) hasConfusion() bool { return len(m.data.source.Classes) <= maxConfusionClasses }

func (m *Model) classAxis(name string) sim.Axis {
	classes := m.data.source.Classes
	return sim.LabelledAxis(name, classes...)
}

func (m *Model) classRecall() sim.Signal {
	return sim.Signal{
		Name: "class_recall", Help: "the share of each class's test rows that are answered rightly",
		Axes: []sim.Axis{m.classAxis("class")}, High: 1,
		At: func(class int) float64 {
			if !m.labelled() {
				return math.NaN()
			}
			return m.liveAnswers().byClass[class].recall()
		},
	}
}

func (m *Model) classErrors() sim.Signal {
	axis := m.classAxis("class")
	axis.Label = func(class int) string {
		if m.data.source.IsNormal(class) {
			return m.data.source.Classes[class] + " normal"
		}
		return m.data.source.Classes[class]
	}
	return sim.Signal{
		Name: "class_error", Help: "the mean anomaly score of each class's test rows", Axes: []sim.Axis{axis},
		At: func(class int) float64 {
			return m.meanError(m.liveAnswers(), func(row int) bool { return m.data.test.set.Class(row) == class })
		},
	}
}

// glanceAxes runs over the test rows that a glance answers. Its coordinates count all the rows, however they are thinned.
func (m *Model) glanceAxes() []sim.Axis {
	stride := m.glanceStride()
	axis := sim.Axis{Name: "test row", Len: (len(m.data.test.input) + stride - 1) / stride}
	if stride > 1 {
		axis.To = float64((axis.Len - 1) * stride)
	}
	return []sim.Axis{axis}
}

// scoreSignals set each test row's anomaly score beside the threshold.
func (m *Model) scoreSignals() []sim.Signal {
	axes := m.glanceAxes()
	return []sim.Signal{
		{Name: "test_score", Label: "score", Help: "the anomaly score of each test row, in their order; a large test set is thinned",
			Axes: axes,
			At:   func(i int) float64 { return m.glanceAnswers().values[i] }},
		{Name: "test_threshold", Label: "threshold", Help: "the score above which a row is flagged; an estimate within an epoch",
			At: func(int) float64 { return m.liveThreshold() }},
	}
}

// fitSignals set the first target beside its prediction. Rows with several features go in the target's order.
func (m *Model) fitSignals() []sim.Signal {
	stride := m.glanceStride()
	axes := m.glanceAxes()
	order := sync.OnceValue(func() []int {
		order := make([]int, axes[0].Len)
		for i := range order {
			order[i] = i
		}
		if m.labelled() && m.data.inputs > m.lines {
			slices.SortStableFunc(order, func(a, b int) int {
				return cmp.Compare(m.target(&m.data.test, a*stride, 0), m.target(&m.data.test, b*stride, 0))
			})
		}
		return order
	})
	return []sim.Signal{
		{Name: "test_target", Label: "target", Help: "the first target of the test rows; a large test set is thinned", Axes: axes,
			At: func(i int) float64 {
				if !m.labelled() {
					return math.NaN()
				}
				return m.target(&m.data.test, order()[i]*stride, 0)
			}},
		{Name: "test_answer", Label: "answer", Help: "the network's answer for each element of test_target", Axes: axes,
			At: func(i int) float64 { return m.glanceAnswers().values[order()[i]*m.answerLen()] }},
	}
}

// column is one of the predictions table's.
type column struct {
	name string
	cell func(row int) string
}

func (m *Model) predictions() sim.Signal {
	columns := m.predictionColumns()
	return sim.Signal{
		Name: "predictions", Help: "the answer to each test row, with learning off, beside the row's line in its file", Kind: sim.Table,
		Axes: []sim.Axis{
			{Name: "row", Len: len(m.data.test.input)},
			{Name: "column", Len: len(columns), Label: func(i int) string { return columns[i].name }},
		},
		Text: func(i int) string { return columns[i%len(columns)].cell(i / len(columns)) },
	}
}

func (m *Model) predictionColumns() []column {
	set, width := m.data.test.set, m.answerLen()
	answer := func(row, k int) float64 { return m.fullAnswers().values[row*width+k] }
	var columns []column
	if set != nil {
		for _, place := range m.data.source.Places(set) {
			columns = append(columns, column{place.Name, place.Cell})
		}
	}
	if (m.task == classify || m.task == anomaly) && m.labelled() {
		columns = append(columns, column{"label", set.Label})
	}
	switch m.task {
	case classify:
		return append(columns,
			column{"prediction", func(row int) string { return m.data.source.Classes[int(answer(row, 0))] }},
			column{"confidence", func(row int) string { return strconv.FormatFloat(m.fullAnswers().confidence[row], 'f', 3, 64) }})
	case anomaly:
		flag := func(row int) string {
			if answer(row, 0) > m.threshold() {
				return "1"
			}
			return "0"
		}
		return append(columns, column{"score", func(row int) string { return sim.FormatNumber(answer(row, 0)) }}, column{"flag", flag})
	}
	for k := range width {
		name := fmt.Sprint("teacher_", k)
		predicted := fmt.Sprint("count_", k)
		if m.task == regress {
			name = m.data.source.Targets[k].Name
			predicted = "prediction"
			if width > 1 {
				predicted += "_" + name
			}
		}
		if m.labelled() {
			columns = append(columns, column{name, func(row int) string { return sim.FormatNumber(m.target(&m.data.test, row, k)) }})
		}
		columns = append(columns, column{predicted, func(row int) string { return strconv.FormatFloat(answer(row, k), 'g', 12, 64) }})
	}
	return columns
}
