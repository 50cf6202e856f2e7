package samact

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/internal/relay"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/internal/trusted"
)

// scorer answers the test rows with learning off, and keeps the answers until the network changes.
type scorer struct {
	readers                []*core.Reader
	reading                *core.Network // whose they are
	full, glance           answers
	old, oldGlance         answers   // to the first data's test rows
	trained, glanceTrained answers   // to the training rows, for the threshold
	streamed               []float64 // scratch for one answer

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

// answers are the network's to every stride-th of some rows, and their summary.
type answers struct {
	of       *samples
	revision core.Revision
	stride   int       // 0 until they are worked out
	rows     int       // how many were answered
	values   []float64 // answerLen for each
	sorted   bool      // the values are in order of size, and no longer in that of the rows
	wild     []float64 // the scores of wild rows, which are blanked among the sorted values

	score      float64   // the accuracy, the RMSE, or the mean reconstruction error
	right      int       // classify
	confidence []float64 // classify: of each answer
	byClass    []tally   // classify: with one more, for the classes that the network lacks
	confusion  []int32   // classify: by true class, then answer; made on demand
	byTarget   []float64 // regress: each target's RMSE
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
	if m.task == anomaly { // the output is as wide as the input, and fires as densely
		cost += m.ticks * s.Layers[m.last()].Neurons
	}
	return cost
}

// glanceStride thins a large test set to what can be answered for every frame.
func (m *Model) glanceStride() int { return m.strideFor(&m.data.test) }

func (m *Model) strideFor(rows *samples) int {
	return 1 + (len(rows.input)-1)/m.glanceRows()
}

func (m *Model) glanceRows() int { return max(glanceBudget/m.rowCost(), 50) }

// fullAnswers covers every test row.
func (m *Model) fullAnswers() *answers { return m.answer(&m.scorer.full, &m.data.test, 1) }

// glanceAnswers covers as many as a frame has time for.
func (m *Model) glanceAnswers() *answers {
	if stride := m.glanceStride(); stride > 1 {
		return m.answer(&m.scorer.glance, &m.data.test, stride)
	}
	return m.fullAnswers()
}

// liveAnswers covers every test row at the end of an epoch, and is a glance in between.
func (m *Model) liveAnswers() *answers {
	if m.endsEpoch() {
		return m.fullAnswers()
	}
	return m.glanceAnswers()
}

func (m *Model) endsEpoch() bool {
	begun := m.ticksBegun() - m.stageTicks()
	return begun > 0 && begun%m.epochTicks() == 0
}

// oldAnswers covers the test rows of the run's first data.
func (m *Model) oldAnswers() *answers { return m.answer(&m.scorer.old, &m.data.own, 1) }

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (m *Model) answer(a *answers, of *samples, stride int) *answers {
	net := m.scored()
	if a.stride == stride && a.revision == net.Revision() {
		return a
	}
	rows := (len(of.input) + stride - 1) / stride
	*a = answers{
		of: of, revision: net.Revision(), stride: stride, rows: rows,
		values: resized(a.values, rows*m.answerLen()), confidence: resized(a.confidence, rows),
		byTarget: a.byTarget[:0], byClass: a.byClass[:0], wild: a.wild[:0],
	}
	workers := min(m.data.threads, 1+rows*m.rowCost()/threadCost)
	if m.profile.Between == core.Keep {
		workers = 1 // each answer then depends on the rows before it
	}
	readers := m.readers(net, workers)
	if workers == 1 {
		m.answerRows(a, readers[0], 0, rows) // without the allocations that threads need
	} else {
		relay.InParallel(rows, workers, func(worker, from, to int) { m.answerRows(a, readers[worker], from, to) })
	}
	m.summarise(a)
	return a
}

// readers returns so many that are ready to answer with a network.
func (m *Model) readers(net *core.Network, n int) []*core.Reader {
	s := &m.scorer
	if s.reading != net {
		s.readers, s.reading = nil, net
	}
	for len(s.readers) < n {
		s.readers = append(s.readers, net.NewReader())
	}
	for _, reader := range s.readers[:n] {
		reader.Reset()
	}
	return s.readers[:n]
}

func (m *Model) answerRows(a *answers, reader *core.Reader, from, to int) {
	for i, width := from, m.answerLen(); i < to; i++ {
		row := i * a.stride
		output := reader.AnswerTrusted(trusted.Of(a.of.input[row]))
		m.decode(output, a.of, row, a.values[i*width:][:width])
		if m.task == classify {
			a.confidence[i] = m.confidenceOf(output)
		}
	}
}

// labelled reports whether the test rows have answers to score against.
func (m *Model) labelled() bool { return m.data.test.labelled() }

// target returns the kth number of the right answer to a row, where the answer is not a class.
func (m *Model) target(rows *samples, row, k int) float64 {
	if m.task == counts {
		return float64(m.teacherCounts[row][k])
	}
	return rows.set.Target(row, k)
}

func (m *Model) summarise(a *answers) {
	switch {
	case m.task == anomaly:
		a.score = m.meanError(a, func(row int) bool { return m.isNormal(a.of, row) })
	case !a.of.labelled():
		a.score = math.NaN()
	case m.task == classify:
		m.tallyClasses(a)
	default:
		width := m.answerLen()
		for k := range width {
			var squares float64
			for i := range a.rows {
				miss := a.values[i*width+k] - m.target(a.of, i*a.stride, k)
				squares += float64(miss * miss) // the conversion forbids a fused multiply-add
			}
			a.byTarget = append(a.byTarget, math.Sqrt(squares/float64(a.rows)))
			a.score = a.score + squares
		}
		a.score = math.Sqrt(a.score / float64(len(a.values)))
	}
}

// tally counts some rows, and those of them that got the answer in question.
type tally struct{ rows, right int }

func (t *tally) add(right bool) {
	t.rows++
	if right {
		t.right++
	}
}

// recall is NaN for no rows.
func (t tally) recall() float64 { return float64(t.right) / float64(t.rows) }

func (m *Model) tallyClasses(a *answers) {
	unknown := len(m.data.source.Classes)
	a.byClass = resized(a.byClass, unknown+1)
	clear(a.byClass)
	for i, answer := range a.values {
		class := a.of.set.Class(i * a.stride)
		if class == dataset.NoClass {
			class = unknown
		}
		a.byClass[class].add(int(answer) == class)
	}
	for _, t := range a.byClass {
		a.right += t.right
	}
	a.score = float64(a.right) / float64(a.rows)
}

// balanced returns the mean recall of the classes that have rows.
func (a *answers) balanced() float64 {
	var sum float64
	for _, t := range a.byClass {
		if t.rows > 0 {
			sum += t.recall()
		}
	}
	return sum / float64(a.classesTested())
}

func (a *answers) classesTested() (classes int) {
	for _, t := range a.byClass {
		classes += min(t.rows, 1)
	}
	return classes
}

// isNormal takes a row without a label for normal.
func (m *Model) isNormal(rows *samples, row int) bool {
	return !rows.labelled() || m.data.source.IsNormal(rows.set.Class(row))
}

// threshold returns the anomaly score that at most one in a hundred of the latest training rows exceeds, besides the wild ones.
func (m *Model) threshold() float64 {
	const mostRows = 10_000
	return m.thresholdOf(&m.scorer.trained, mostRows)
}

// liveThreshold is the threshold at the end of an epoch. In between it is that of a few rows,
// since the test rows take most of a frame's time.
func (m *Model) liveThreshold() float64 {
	const leastRows = 32
	if m.endsEpoch() {
		return m.threshold()
	}
	return m.thresholdOf(&m.scorer.glanceTrained, max(m.glanceRows()/4, leastRows))
}

func (m *Model) thresholdOf(kept *answers, mostRows int) float64 {
	rows := &m.data.latest
	a := m.answer(kept, rows, 1+(len(rows.input)-1)/mostRows)
	if !a.sorted {
		for i := range a.values {
			if rows.set.Beyond(i*a.stride) > m.data.wildBeyond {
				a.wild = append(a.wild, a.values[i])
				a.values[i] = math.Inf(-1)
			}
		}
		slices.Sort(a.values)
		a.sorted = true
	}
	return a.values[a.rows-1-(a.rows-len(a.wild))/100]
}

// meanError returns the mean anomaly score of some rows, or NaN if there are none.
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
		anomalous[i] = !m.isNormal(a.of, i*a.stride)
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
