package leabra

import (
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// testPass holds the answers that have been asked for since the weights last changed.
type testPass struct {
	probe   *model
	answers map[int]testAnswer
}

type testAnswer struct {
	layers [][]float32 // activity at the end of the minus phase
	wrong  bool
}

// tryPattern runs a test pattern's minus phase on a copy. A pane pays only for the rows that it shows.
// Each pattern starts rested and with the same noise, so its answer does not depend on the others.
func (m *model) tryPattern(row int) testAnswer {
	if m.tested == nil {
		m.tested = &testPass{m.sharingWeights(), map[int]testAnswer{}}
	}
	answer, done := m.tested.answers[row]
	if done {
		return answer
	}
	probe := m.tested.probe
	probe.random = splitmix.Source{State: ^m.seed}
	for l := range probe.eachLayer {
		clear(l.fatigue)
		clear(l.gate)
		clear(l.ga)
	}
	probe.present(m.test, row, false)
	for over := false; !over; over = probe.runCycle() {
		probe.refresh()
	}
	for i := range probe.layers {
		l := &probe.layers[i]
		answer.layers = append(answer.layers, slices.Clone(probe.activity(l)[:l.n]))
		if l.role == target {
			_, wrong := compare(answer.layers[i], m.test.pattern(i, row))
			answer.wrong = answer.wrong || wrong
		}
	}
	m.tested.answers[row] = answer
	return answer
}

// scorable reports whether the test patterns have targets.
func (m *model) scorable() bool {
	for i, l := range m.layerConfigs {
		if l.role == target && m.test.values[i] != nil {
			return true
		}
	}
	return false
}

func (m *model) patternAxis() sim.Axis {
	return sim.LabelledAxis("pattern", m.test.names...)
}

// sketch writes which units are on: by name if they have names, or else as a picture for a few and as numbers for more.
func sketch(activity []float32, unitNames []string) string {
	const mostDrawn = 8
	picture := slices.Repeat([]byte{'.'}, len(activity))
	on := []string{}
	for j, v := range activity {
		if v > 0.5 && unitNames != nil {
			on = append(on, unitNames[j])
		} else if v > 0.5 {
			picture[j], on = '#', append(on, strconv.Itoa(j))
		}
	}
	switch {
	case len(activity) <= mostDrawn && unitNames == nil:
		return string(picture)
	case len(on) == 0:
		return "none"
	}
	return strings.Join(on, " ")
}

// predictions is the test-all table.
func (m *model) predictions() sim.Signal {
	type field struct {
		heading string
		cell    func(row int) string
	}
	var verdict, given, answers []field
	if m.scorable() {
		verdict = []field{{"result", func(row int) string {
			if m.tryPattern(row).wrong {
				return "wrong"
			}
			return "ok"
		}}}
	}
	answering := func(l layerConfig) bool { return l.role == target || !m.supervised && !l.fixed() }
	for i, l := range m.layerConfigs {
		pattern := func(row int) string { return sketch(m.test.pattern(i, row), l.unitNames) }
		owner := ""
		if slices.ContainsFunc(m.layerConfigs, func(other layerConfig) bool { return answering(other) && other.name != l.name }) {
			owner = l.name + " "
		}
		if l.role == input {
			given = append(given, field{l.name, pattern})
		}
		if answering(l) {
			answers = append(answers, field{owner + "answer", func(row int) string { return sketch(m.tryPattern(row).layers[i], l.unitNames) }})
		}
		if l.role == target && m.test.values[i] != nil {
			answers = append(answers, field{owner + "target", pattern})
		}
	}
	fields := slices.Concat(verdict, answers, given)
	return sim.Signal{
		Name: "predictions", Help: "the units that are on in each test pattern's answer, target and input", Kind: sim.Table,
		Axes: []sim.Axis{m.patternAxis(), {Name: "column", Len: len(fields), Label: func(i int) string { return fields[i].heading }}},
		Text: func(i int) string { return fields[i%len(fields)].cell(i / len(fields)) },
	}
}
