package samact

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/samact/internal/trusted"
	"github.com/synaptick/synaptick/sim"
)

// This file is the stream mode, in which each row is answered with learning off before it is learned.

// streamWindow is how many of the latest rows the running score covers.
const streamWindow = 100

// streamScore holds a mark for each answer: 1 or 0 for a class, and otherwise a squared error.
type streamScore struct {
	latest [streamWindow]float64
	rows   int64
	total  float64
}

func (s *streamScore) add(mark float64) {
	s.latest[s.rows%streamWindow] = mark
	s.rows++
	s.total += mark
}

func (s *streamScore) state(c *sim.Codec) {
	sim.Array(c, "stream_latest", s.latest[:])
	sim.Bounded(c, "stream_rows", &s.rows, 0, 1<<62)
	sim.Field(c, "stream_total", &s.total)
}

// answerBeforeLearning marks the answer to the row that has just been presented.
func (m *Model) answerBeforeLearning() {
	rows := &m.data.train
	if m.scorer.streamed == nil {
		m.scorer.streamed = make([]float64, m.answerLen())
	}
	answer := m.scorer.streamed
	m.decode(m.readers(m.net, 1)[0].AnswerTrusted(trusted.Of(rows.input[m.row])), rows, m.row, answer)
	var mark float64
	switch m.task {
	case classify:
		if int(answer[0]) == rows.set.Class(m.row) {
			mark = 1
		}
	case regress:
		for k, value := range answer {
			miss := value - rows.set.Target(m.row, k)
			mark += float64(miss*miss) / float64(len(answer))
		}
	case anomaly:
		mark = answer[0]
	}
	m.stream.add(mark)
}

// streamMean turns a sum of marks into a score, which is NaN for no rows.
func (m *Model) streamMean(sum float64, rows int64) float64 {
	if m.task == regress {
		return math.Sqrt(sum / float64(rows))
	}
	return sum / float64(rows)
}

func (m *Model) runningScore() float64 {
	var sum float64
	for _, mark := range m.stream.latest {
		sum += mark
	}
	return m.streamMean(sum, min(m.stream.rows, streamWindow))
}

func (m *Model) streamSignal() sim.Signal {
	help := fmt.Sprintf("the score of the latest %d rows, each answered before it was learned", streamWindow)
	s := sim.Curve("stream_"+m.scoreName(), help, SampleLevel, m.runningScore)
	if m.task == classify {
		s.High = 1
	}
	return s
}

func (m *Model) streamHeadline() sim.Score {
	score := sim.Score{Name: "running " + m.scoreName(), Value: m.runningScore(), Format: "%.3g", Best: sim.Lowest}
	if m.task == classify {
		commonest := slices.MaxFunc(m.data.byClass, func(a, b []int32) int { return len(a) - len(b) })
		score = sim.Accuracy("running", score.Value, float64(len(commonest))/float64(len(m.order)), "the commonest class")
	}
	score.Curve = "stream_" + m.scoreName()
	score.Rows = m.data.firstRow
	return score
}

func (m *Model) streamMetric() sim.Metric {
	metric := sim.Metric{Name: "stream_mean_" + m.scoreName(), Value: m.streamMean(m.stream.total, m.stream.rows), Best: m.bestScore()}
	if m.stream.rows > 0 {
		answers := "rows, each answered before it was learned"
		if m.epoch > m.stage.epochs+1 || m.epoch > m.stage.epochs && m.next > 0 {
			answers = "answers, which after the first epoch are to rows that it has learned"
		}
		metric.Text = fmt.Sprintf("%s (%d %s; the last %d score %s)",
			m.writeScore(metric.Value), m.stream.rows, answers, min(m.stream.rows, streamWindow), m.writeScore(m.runningScore()))
	}
	return metric
}

// streamValue binds the switch. A stream is one pass at steady rates, unless the user has chosen otherwise.
func (m *Model) streamValue() sim.Value {
	value := sim.Bool(&m.streaming)
	set := value.Set
	value.Set = func(text string) error {
		was := m.streaming
		err := set(text)
		if m.streaming != was {
			m.stream = streamScore{}
			m.reopenSchedule()
		}
		return err
	}
	return value
}
