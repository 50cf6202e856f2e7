package samact

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/internal/trusted"
	"github.com/synaptick/synaptick/sim"
)

// scorer answers the test rows with learning off, and keeps the answers until the network changes.
type scorer struct {
	readers      []*core.Reader
	reading      *core.Network // whose they are
	full, glance answers

	ahead     *core.Network // a copy that has finished the tick under way,
	aheadOf   core.Revision // made at this revision
	aheadTick int64
}

// scored returns the network that answers the test rows. Within a tick that is the network as the tick will leave it,
// so that no score is of half-updated weights, and each changes once in a tick at most.
func (m *Model) scored() *core.Network {
	s := &m.scorer
	tick, sub := m.net.Position()
	if sub == 0 {
		return m.net
	}
	if s.ahead == nil || s.aheadTick != tick || s.aheadOf != m.net.Revision() {
		s.ahead = m.net.Clone()
		s.aheadOf = m.net.Revision()
		s.aheadTick = tick
		s.ahead.Tick(core.Stimulus{})
	}
	return s.ahead
}

// answers are the network's to every stride-th test row, and their summary.
type answers struct {
	revision core.Revision
	stride   int       // 0 until they are worked out
	rows     int       // how many were answered
	values   []float64 // answerLen for each

	score     float64   // the accuracy, the RMSE, or the mean reconstruction error
	right     int       // classify
	confusion []int32   // classify: by true class, then answer; made on demand
	byTarget  []float64 // regress: each target's RMSE
}

// Costs are counted in rough nanoseconds, only ever to choose how to do the work.
const (
	glanceBudget = 1_500_000 // of the test pass behind one frame
	threadCost   = 100_000   // the least work that is worth another thread
)

// rowCost estimates the time to answer one row.
func (m *Model) rowCost() int {
	s := m.net.Settings()
	cost := s.Len(0, core.W) / 32
	for layer := range s.Layers {
		cost += m.ticks * (15 + min(s.FanIn(layer), 32)*s.Layers[layer].Neurons/100)
	}
	return cost
}

// glanceStride thins a large test set to what can be answered for every frame.
func (m *Model) glanceStride() int {
	return 1 + (len(m.data.test.input)-1)/max(glanceBudget/m.rowCost(), 50)
}

// fullAnswers covers every test row.
func (m *Model) fullAnswers() *answers { return m.answer(&m.scorer.full, 1) }

// glanceAnswers covers as many as a frame has time for.
func (m *Model) glanceAnswers() *answers {
	if stride := m.glanceStride(); stride > 1 {
		return m.answer(&m.scorer.glance, stride)
	}
	return m.fullAnswers()
}

// liveAnswers covers every test row at the end of an epoch, and is a glance in between.
func (m *Model) liveAnswers() *answers {
	if begun := m.ticksBegun(); begun > 0 && begun%m.epochTicks() == 0 {
		return m.fullAnswers()
	}
	return m.glanceAnswers()
}

func (m *Model) answer(a *answers, stride int) *answers {
	net := m.scored()
	if a.stride == stride && a.revision == net.Revision() {
		return a
	}
	inputs, width := m.data.test.input, m.answerLen()
	rows := (len(inputs) + stride - 1) / stride
	*a = answers{revision: net.Revision(), stride: stride, rows: rows, values: slices.Grow(a.values[:0], rows*width)[:rows*width], byTarget: a.byTarget[:0]}

	workers := min(m.data.threads, 1+rows*m.rowCost()/threadCost)
	if m.profile.Between == core.Keep {
		workers = 1 // each answer then depends on the rows before it
	}
	if m.scorer.reading != net {
		m.scorer.readers, m.scorer.reading = nil, net
	}
	for len(m.scorer.readers) < workers {
		m.scorer.readers = append(m.scorer.readers, net.NewReader())
	}
	for _, reader := range m.scorer.readers[:workers] {
		reader.Reset()
	}
	if workers == 1 {
		m.answerRows(a, 0, 0, rows) // without the allocations that threads need
	} else {
		inParallel(rows, workers, func(worker, from, to int) { m.answerRows(a, worker, from, to) })
	}
	m.summarise(a)
	return a
}

func (m *Model) answerRows(a *answers, worker, from, to int) {
	for i, width := from, m.answerLen(); i < to; i++ {
		input := m.data.test.input[i*a.stride]
		m.decode(m.scorer.readers[worker].AnswerTrusted(trusted.Of(input)), input, a.values[i*width:][:width])
	}
}

// labelled reports whether the test rows have answers to score against.
func (m *Model) labelled() bool { return m.task == counts || m.data.test.set.Labelled() }

// target returns the kth number of the right answer to a test row, where the answer is not a class.
func (m *Model) target(row, k int) float64 {
	if m.task == counts {
		return float64(m.teacherCounts[row][k])
	}
	return m.data.test.set.Target(row, k)
}

func (m *Model) summarise(a *answers) {
	switch {
	case m.task == anomaly:
		a.score = m.meanError(a, func(row int) bool { return !m.labelled() || m.isNormal(row) })
	case !m.labelled():
		a.score = math.NaN()
	case m.task == classify:
		for i, class := range a.values {
			if int(class) == m.data.test.set.Class(i*a.stride) {
				a.right++
			}
		}
		a.score = float64(a.right) / float64(a.rows)
	default:
		width := m.answerLen()
		for k := range width {
			var squares float64
			for i := range a.rows {
				miss := a.values[i*width+k] - m.target(i*a.stride, k)
				squares += float64(miss * miss) // the conversion forbids a fused multiply-add
			}
			a.byTarget = append(a.byTarget, math.Sqrt(squares/float64(a.rows)))
			a.score = a.score + squares
		}
		a.score = math.Sqrt(a.score / float64(len(a.values)))
	}
}

func (m *Model) isNormal(row int) bool { return m.data.source.IsNormal(m.data.test.set.Class(row)) }

// meanError returns the auto-encoder's mean error on some test rows, or NaN if there are none.
func (m *Model) meanError(a *answers, include func(row int) bool) float64 {
	var sum, rows float64
	for i, score := range a.values {
		if include(i * a.stride) {
			sum, rows = sum+score, rows+1
		}
	}
	return sum / rows
}

// auc returns the chance that an anomalous test row has a larger error than a normal one, or NaN without both kinds.
func (m *Model) auc(a *answers) float64 {
	anomalous := make([]bool, a.rows)
	for i := range anomalous {
		anomalous[i] = m.labelled() && !m.isNormal(i*a.stride)
	}
	if !slices.Contains(anomalous, true) || !slices.Contains(anomalous, false) {
		return math.NaN()
	}
	scores := slices.Clone(a.values)
	stat.SortWeightedLabeled(scores, anomalous, nil)
	hits, falseAlarms, _ := stat.ROC(nil, scores, anomalous, nil)
	return integrate.Trapezoidal(falseAlarms, hits)
}

// confusion counts the answers to each class's test rows.
func (m *Model) confusion(a *answers) []int32 {
	if a.confusion == nil {
		classes := len(m.data.source.Classes)
		a.confusion = make([]int32, classes*classes)
		for i, answer := range a.values {
			if class := m.data.test.set.Class(i * a.stride); class >= 0 {
				a.confusion[class*classes+int(answer)]++
			}
		}
	}
	return a.confusion
}

// Metrics scores the network on every test row, with learning off.
func (m *Model) Metrics() []sim.Metric {
	return append(m.testMetrics(), sim.Metric{Name: "loss", Value: m.loss(), Best: sim.Lowest})
}

func (m *Model) testMetrics() (metrics []sim.Metric) {
	a := m.fullAnswers()
	switch {
	case m.task == anomaly:
		if auc := m.auc(a); !math.IsNaN(auc) {
			metrics = append(metrics, sim.Metric{Name: "test_auc", Value: auc, Best: sim.Highest, Text: fmt.Sprintf("%.3f (chance is 0.5)", auc)})
		}
		return append(metrics, sim.Metric{Name: "test_error", Value: a.score, Best: sim.Lowest})
	case !m.labelled():
		return metrics
	case m.task == counts:
		return append(metrics, sim.Metric{Name: "test_rmse", Value: a.score, Best: sim.Lowest, Text: fmt.Sprintf("%.4g spikes", a.score)})
	}
	baseline := m.data.baseline
	if m.task == classify {
		text := fmt.Sprintf("%.1f%% (%d of %d; commonest class %.1f%%)", 100*a.score, a.right, a.rows, 100*baseline.Accuracy)
		return append(metrics, sim.Metric{Name: "test_accuracy", Value: a.score, Best: sim.Highest, Text: text})
	}
	var texts []string
	for k, target := range m.data.source.Targets {
		text := fmt.Sprintf("%.4g (the mean scores %.4g)", a.byTarget[k], baseline.RMSE[k])
		if len(a.byTarget) > 1 {
			text = target.Name + " " + text
		}
		texts = append(texts, text)
	}
	return append(metrics, sim.Metric{Name: "test_rmse", Value: a.score, Best: sim.Lowest, Text: strings.Join(texts, ", ")})
}
