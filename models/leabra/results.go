package leabra

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// This file scores the test patterns list by list, and gathers the results of the protocols.

// testedLists returns the lists of test patterns that have a score of their own, which takes a plan and two or more of them.
func (m *model) testedLists() []string {
	names := m.test.listNames
	if !m.scorable() || len(names) < 2 || len(names) > mostLists || !m.planned {
		return nil
	}
	return names
}

// listScore returns how many of a list's test patterns are answered rightly, and how many it has.
func (m *model) listScore(list int) (right, of int) {
	for row := range m.test.names {
		if m.test.note(row).list == list {
			of++
			right += int(flag(!m.tryPattern(row).wrong))
		}
	}
	return right, of
}

func (m *model) listShare(list int) float64 {
	right, of := m.listScore(list)
	return float64(right) / float64(of)
}

// listSignal names a list's score. Where that would give two lists one name, the later is numbered.
func (m *model) listSignal(list int) string {
	plain := func(name string) string { return "right_" + notInName.ReplaceAllString(name, "_") }
	name := plain(m.test.listNames[list])
	if slices.ContainsFunc(m.test.listNames[:list], func(earlier string) bool { return plain(earlier) == name }) {
		return fmt.Sprint(name, "_", list)
	}
	return name
}

func (m *model) listSignals() (signals []sim.Signal) {
	for list, name := range m.testedLists() {
		help := "share of the test patterns of list " + name + " that are answered rightly"
		s := sim.Curve(m.listSignal(list), help, epochLevel, func() float64 { return m.listShare(list) })
		s.Label, s.High = name, 1
		signals = append(signals, s)
	}
	return signals
}

// mostAnswers is the size up to which the answering layer's units have a curve each, in a run of sequences.
const mostAnswers = 4

func (m *model) answerSignals() (signals []sim.Signal) {
	l := m.answering()
	if !m.sequences || l.n > mostAnswers {
		return nil
	}
	for j := range l.n {
		help := fmt.Sprintf("activity of %v at the end of each minus phase", unit{l, j})
		s := sim.Curve(fmt.Sprint("answer", j), help, trialLevel, func() float64 { return known(float64(l.minus[j]), m.trials > 0) })
		s.Label, s.High = l.name+" "+l.axis("").Heading(j), 1
		signals = append(signals, m.eachCycle(s))
	}
	return signals
}

// resultSignal returns the one value that the result parameter names.
func (m *model) resultSignal() (sim.Signal, error) {
	ref, err := sim.ParseRef(m.result)
	if err != nil {
		return sim.Signal{}, err
	}
	s, err := sim.FindSignal(m.Signals(), ref)
	if err == nil && (s.At == nil || s.Len() != 1) {
		err = fmt.Errorf("%s is not one number", ref)
	}
	return s, err
}

func (m *model) checkResult() error {
	if _, err := m.resultSignal(); m.result != "" && err != nil {
		return fmt.Errorf("result: %w", err)
	}
	return nil
}

func (m *model) resultMetrics() (metrics []sim.Metric) {
	if m.result != "" {
		s, _ := m.resultSignal() // it was found when the model was built
		metrics = append(metrics, sim.Metric{Name: "result", Value: s.At(0), Text: fmt.Sprintf("%s = %.4g", m.result, s.At(0))})
	}
	for list := range m.testedLists() {
		right, of := m.listScore(list)
		metrics = append(metrics, sim.Metric{Name: m.listSignal(list), Value: m.listShare(list), Text: fmt.Sprintf("%d of %d", right, of)})
	}
	if m.timed() {
		cycles, answered := m.meanResponse()
		text := fmt.Sprintf("%.4g cycles, as a mean over the %d of %d test patterns that get one", cycles, answered, len(m.test.names))
		if answered == 0 {
			text = "none"
		}
		metrics = append(metrics, sim.Metric{Name: "response", Value: cycles, Text: text})
	}
	if f, found := m.fields(); found {
		oriented := f.oriented()
		metrics = append(metrics,
			sim.Metric{Name: "oriented", Value: float64(oriented), Text: fmt.Sprintf("%d of %d", oriented, f.on.to.n), Best: sim.Highest},
			sim.Metric{Name: "topography", Value: f.topography()})
	}
	return metrics
}
