package leabra

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/tasks"
	"github.com/synaptick/synaptick/sim"
)

// Describe implements sim.Model.
func (m *model) Describe() sim.Description {
	d := sim.Description{Levels: []string{"tick", "phase", "trial", "epoch"}, Substeps: 1, Axis: "epochs", Notes: m.notes}
	d.Events = []sim.Event{
		{
			Name: "spike", Help: "a unit of " + m.answering().name + " fires, or in the rate code passes 0.5",
			Expression: "max(" + m.answering().name + ".spike) > 0",
		},
		{Name: "overflow", Help: "the membrane update would have diverged, and its step is shortened", Expression: "unstable", Watch: true},
	}
	if m.supervised {
		d.Events = append(d.Events,
			sim.Event{Name: "wrong", Help: "a minus phase ends with a wrong answer", Expression: "mistakes", Watch: true},
			sim.Event{Name: "solved", Help: "an epoch ends without a wrong answer", Expression: "wrong == 0"})
	}
	if m.task == necker {
		d.Axis = "cycles"
		d.Events = append(d.Events, sim.Event{Name: "flip", Help: "the other cube takes over", Expression: "flips", Watch: true})
	}
	return d
}

// answering returns the last layer that is free to answer.
func (m *model) answering() (last *layer) {
	for l := range m.eachLayer {
		if l.role == target || !l.fixed() && (last == nil || last.role != target) {
			last = l
		}
	}
	return last
}

// Progress implements sim.Model.
func (m *model) Progress() (done, total float64) {
	rows := float64(m.epochLength)
	if m.task != necker {
		return float64(m.epochsEnded*m.epochLength+m.inEpoch%m.epochLength) / rows, float64(m.lastEpoch())
	}
	longest := m.minusCycles
	if m.settles() {
		longest = m.maxCycles
	} else if m.variant == modern {
		longest += m.plusCycles
	}
	return float64(m.tick), max(float64(m.tick), float64(m.epochs)*rows*float64(longest))
}

// place returns the epoch and the trial in it, both from 1. A trial that has just ended still counts as the present one.
func (m *model) place() (epoch, trial int64) {
	switch {
	case m.stage != betweenTrials || m.tick == 0:
		return m.epochsEnded + 1, m.inEpoch + 1
	case m.betweenEpochs():
		return m.epochsEnded, m.inEpoch
	}
	return m.epochsEnded + 1, m.inEpoch
}

// Place implements sim.Placer.
func (m *model) Place() sim.Place {
	cycle := sim.Counted("cycle", int64(m.cycle))
	if m.task == necker {
		percept := [...]string{"undecided", "first cube", "second cube"}[m.winner()]
		return sim.Place{cycle, {Value: percept}}
	}
	epoch, trial := m.place()
	where := sim.Place{sim.CountedOf("epoch", epoch, m.lastEpoch()), sim.CountedOf("trial", trial, m.epochLength)}
	if lists := m.listsShown(); lists != "" {
		where = slices.Insert(where, 1, sim.Coordinate{Value: "list " + lists})
	}
	if m.tick == 0 {
		return append(where, sim.Coordinate{Value: "ready"}, cycle)
	}
	phase := [...]string{betweenTrials: "learned", inMinus: "minus phase", betweenPhases: "answered", inPlus: "plus phase"}[m.stage]
	if m.stage == betweenTrials && !m.adapts() {
		phase = "answered"
	}
	return append(where, sim.Coordinate{Value: phase}, cycle, sim.Coordinate{Value: m.patternName()})
}

// patternName names the pattern on show, after its sequence if it has one.
func (m *model) patternName() string {
	name := m.train.names[m.row]
	if group := m.train.note(m.row).group; m.sequences && group != name {
		return group + ": " + name
	}
	return name
}

// Status implements sim.Model.
func (m *model) Status() sim.Status {
	s := sim.Status{Place: m.Place()}
	s.Score = m.headline()
	if m.unstable > 0 && m.unstableIn+1 >= m.epochsEnded {
		s.Warning = "Vm would diverge, so its steps are being shortened: lower dt_vm or the inputs' strength"
	}
	switch m.Outcome() {
	case sim.Finished:
		s.Resume = "raise epochs to go on"
		if m.epochsEnded < int64(m.epochs) {
			s.Resume = "set lists to go on"
		}
	case sim.Converged:
		s.Resume = "set stop_after 0 to go on"
	}
	return s
}

// Metrics implements sim.Model.
func (m *model) Metrics() []sim.Metric {
	var metrics []sim.Metric
	outOf := func(name string, count float64, total int, best sim.Best) {
		metric := sim.Metric{Name: name, Value: count, Best: best}
		if count >= 0 {
			metric.Text = fmt.Sprintf("%g of %d", count, total)
		}
		metrics = append(metrics, metric)
	}
	if m.supervised {
		solved := sim.Metric{Name: "epochs_to_solve", Value: known(m.solvedIn, m.solvedIn > 0), Best: sim.Lowest}
		if m.solvedIn == 0 {
			solved.Text = "not solved"
		}
		metrics = append(metrics, solved)
		outOf("wrong", m.wrong(), int(m.epochLength), sim.Lowest)
	}
	if m.scorable() {
		wrong := 0.0
		for row := range m.test.names {
			wrong += flag(m.tryPattern(row).wrong)
		}
		outOf("test_wrong", wrong, len(m.test.names), sim.Lowest)
	}
	metrics = append(metrics, m.resultMetrics()...)
	if fields := m.lineFields(); fields != nil {
		outOf("detectors", float64(fields.detectors()), tasks.Lines, sim.Highest)
	}
	metrics = append(metrics, sim.Metric{Name: "loss", Value: m.loss(), Best: sim.Lowest})
	if m.task == necker {
		metrics = append(metrics, sim.Metric{Name: "winner", Value: float64(m.view)}, sim.Metric{Name: "flips", Value: float64(m.flips)})
	}
	if m.unstable > 0 {
		advice := fmt.Sprintf("%d cycles had their Vm step shortened: lower dt_vm", m.unstable)
		metrics = append(metrics, sim.Metric{Name: "unstable", Value: float64(m.unstable), Text: advice})
	}
	return metrics
}

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
