package samact

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/internal/trusted"
	"github.com/synaptick/synaptick/sim"
)

// cursor is where the training loop stands.
type cursor struct {
	t       int   // ticks completed in this sample
	next    int   // samples completed in this epoch, or -1 while an earlier stage's is under way
	epoch   int   // epochs completed
	samples int64 // samples completed in all
	row     int   // the training row that the registers belong to
	wrong   int64 // samples that ended in the wrong answer
	stage   stage
}

// Position returns the ticks completed and the phases completed in the next.
func (m *Model) Position() sim.Position {
	tick, sub := m.net.Position()
	return sim.Position{Tick: tick, Sub: sub}
}

// Count returns the steps of a level that are complete.
func (m *Model) Count(level sim.Level) int64 {
	tick, sub := m.net.Position()
	return [...]int64{tick*int64(m.net.Settings().Substeps()) + int64(sub), tick, m.samples, int64(m.epoch)}[level]
}

// Outcome is Finished after the last epoch.
func (m *Model) Outcome() sim.Outcome {
	if m.stageEpoch() >= m.epochs {
		return sim.Finished
	}
	return sim.Going
}

// Progress counts samples.
func (m *Model) Progress() (done, total float64) {
	done = float64(m.samples)
	if m.t > 0 {
		done += float64(m.t) / float64(m.ticks)
	}
	return done, max(done, float64(m.stage.samples)+float64(m.epochs)*float64(len(m.order)))
}

func (m *Model) epochTicks() int64 { return int64(len(m.order)) * int64(m.ticks) }

// stageEpoch returns the epochs that are complete on the latest data.
func (m *Model) stageEpoch() int { return m.epoch - m.stage.epochs }

// stageTicks returns the ticks that belong to earlier data.
func (m *Model) stageTicks() int64 { return m.stage.samples * int64(m.ticks) }

// Advance trains. Whole ticks go to the engine's kernels, up to a sample's worth at once.
func (m *Model) Advance(limit sim.Position, until sim.Level) {
	for at := m.Position(); at.Before(limit) && m.stageEpoch() < m.epochs; at = m.Position() {
		if m.t == 0 && at.Sub == 0 {
			m.beginSample()
			if m.streaming {
				m.answerBeforeLearning()
			}
		}
		ticks := 1
		switch {
		case until == PhaseLevel || at.Tick == limit.Tick:
			ticks = m.stepPhase(at.Sub)
		case at.Sub > 0:
			m.net.Tick(core.Stimulus{})
		case m.isFed(at.Tick):
			m.net.Tick(m.stimulus())
		default:
			if until != TickLevel {
				ticks = int(min(int64(m.ticks-m.t), limit.Tick-at.Tick))
			}
			m.net.Play(m.t, m.t+ticks)
		}
		completed := sim.Level(min(ticks, 1))
		m.t += ticks
		if m.t == m.ticks {
			completed = m.endSample()
		}
		if until != sim.Never && until <= completed {
			return
		}
	}
}

// stepPhase runs one phase, and returns 1 if that ended the tick.
func (m *Model) stepPhase(sub int) int {
	var s core.Stimulus
	if sub == 0 {
		s = m.stimulus()
	}
	m.net.Step(s)
	return (sub + 1) / m.net.Settings().Substeps()
}

func (m *Model) beginSample() {
	m.present(int(m.order[m.next]))
	if m.next+1 < len(m.order) {
		m.data.train.input[m.order[m.next+1]].Prefetch()
	}
}

func (m *Model) present(row int) {
	m.row = row
	m.net.PresentTrusted(trusted.Of(m.data.train.input[row]), trusted.Of(m.data.train.teacher[row]))
}

// endSample returns the largest level that the sample's last tick completes.
func (m *Model) endSample() sim.Level {
	ownRow := !m.isFed(m.Position().Tick - 1)
	if m.task == classify && ownRow && m.classOf(m.net.OutputCounts()) != m.data.train.set.Class(m.row) {
		m.wrong++
	}
	m.recent.add(m.net)
	m.t = 0
	m.samples++
	m.next++
	m.eachSample.Note()
	if m.next < len(m.order) {
		return SampleLevel
	}
	m.next = 0
	m.epoch++
	m.arrangeRows()
	m.net.SetRates(m.rates())
	return EpochLevel
}

// listRows makes the order of the first epoch on the latest data.
func (m *Model) listRows() {
	m.order = make([]int32, len(m.data.latest.input))
	m.listInFileOrder()
	m.arrangeRows()
}

func (m *Model) listInFileOrder() {
	for i := range m.order {
		m.order[i] = int32(m.data.firstRow + i)
	}
}

// arrangeRows makes the order of an epoch. A balanced one draws from the classes in turn.
func (m *Model) arrangeRows() {
	if m.streaming {
		m.listInFileOrder()
		for i, row := range m.data.arrival {
			m.order[i] = int32(m.data.firstRow) + row
		}
		return
	}
	if m.balancing {
		for i := range m.order {
			rows := m.data.byClass[(i+m.epoch)%len(m.data.byClass)]
			m.order[i] = int32(m.data.firstRow) + rows[m.random.Uint64()%uint64(len(rows))]
		}
	}
	splitmix.Shuffle(&m.random, m.order)
}

// rates returns the shifts that the schedule gives this epoch.
func (m *Model) rates() (eta, iota int) {
	if m.period == 0 {
		return m.eta, m.iota
	}
	return m.eta + m.stageEpoch()/m.period, m.iota + m.stageEpoch()/m.period
}

// window holds how often each layer disagreed with its teacher in each of the latest samples.
type window struct {
	errors []int32 // sample by sample, and within that layer by layer
	at     int     // where the next sample goes
	totals []int64 // of each layer, over the window
	marks  []int64 // each layer's count at the end of the latest sample
}

// newWindow spans an epoch of a small data set, and enough of a large one to show a trend.
func newWindow(rows, layers int) window {
	samples := min(rows, max(256, rows/32))
	return window{errors: make([]int32, samples*layers), totals: make([]int64, layers), marks: make([]int64, layers)}
}

func (w *window) size() int64 { return int64(len(w.errors) / len(w.totals)) }

func (w *window) add(net *core.Network) {
	for layer, mark := range w.marks {
		w.marks[layer] = net.Errors(layer)
		errors := int32(w.marks[layer] - mark)
		w.totals[layer] += int64(errors) - int64(w.errors[w.at])
		w.errors[w.at] = errors
		w.at++
	}
	if w.at == len(w.errors) {
		w.at = 0
	}
}

// mean returns a layer's errors in each sample of the window, or NaN before the first.
func (w *window) mean(layer int, samples int64) float64 {
	if samples == 0 {
		return math.NaN()
	}
	return float64(w.totals[layer]) / float64(min(samples, w.size()))
}

func (w window) clone() window {
	return window{slices.Clone(w.errors), w.at, slices.Clone(w.totals), slices.Clone(w.marks)}
}

func (w *window) state(c *sim.Codec, samples int64) {
	sim.Array(c, "recent_errors", w.errors)
	sim.Array(c, "counted_errors", w.marks)
	if c.Reading() {
		w.at = int(samples%w.size()) * len(w.totals)
		clear(w.totals)
		for i, errors := range w.errors {
			w.totals[i%len(w.totals)] += int64(errors)
		}
	}
}

// loss is equation 6 over the window: half the mismatched output spikes of a sample.
func (m *Model) loss() float64 { return m.recent.mean(m.last(), m.samples) / 2 }

// teacherRate returns the share of a layer's neurons and ticks in the window at which T differed from X.
func (m *Model) teacherRate(layer int) float64 {
	return m.recent.mean(layer, m.samples) / float64(m.ticks*m.layers[layer].neurons)
}
