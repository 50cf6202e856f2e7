package leabra

import (
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// testPass is the network's answer to every test pattern. It never changes once it is made.
type testPass struct {
	answers patterns // every layer's activity at the end of the minus phase
	wrong   []bool
}

// testAll runs a minus phase for each test pattern on a copy, unless nothing has changed since it last did.
// Each starts rested and with the same noise, so an answer does not depend on the other patterns.
func (m *model) testAll() *testPass {
	if m.tested != nil {
		return m.tested
	}
	probe := m.sharingWeights()
	pass := &testPass{answers: patterns{m.test.names, make([][]float32, len(m.layers))}, wrong: make([]bool, len(m.test.names))}
	for row := range m.test.names {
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
			answer := probe.activity(l)[:l.n]
			pass.answers.values[i] = append(pass.answers.values[i], answer...)
			if l.role == target {
				_, wrong := compare(answer, m.test.pattern(i, row))
				pass.wrong[row] = pass.wrong[row] || wrong
			}
		}
	}
	m.tested = pass
	return pass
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
	return sim.Axis{Name: "pattern", Len: len(m.test.names), Label: func(row int) string { return m.test.names[row] }}
}

// sketch writes which units are on: as a picture for a few, and as their numbers for more.
func sketch(activity []float32) string {
	const mostDrawn = 8
	picture, on := slices.Repeat([]byte{'.'}, len(activity)), []string{}
	for j, v := range activity {
		if v > 0.5 {
			picture[j], on = '#', append(on, strconv.Itoa(j))
		}
	}
	switch {
	case len(activity) <= mostDrawn:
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
			if m.testAll().wrong[row] {
				return "wrong"
			}
			return "ok"
		}}}
	}
	for i, l := range m.layerConfigs {
		pattern := func(row int) string { return sketch(m.test.pattern(i, row)) }
		if l.role == input {
			given = append(given, field{l.name, pattern})
		}
		if l.role == target || !m.supervised && !l.fixed() {
			answers = append(answers, field{l.name + " answer", func(row int) string { return sketch(m.testAll().answers.pattern(i, row)) }})
		}
		if l.role == target && m.test.values[i] != nil {
			answers = append(answers, field{l.name + " target", pattern})
		}
	}
	fields := slices.Concat(verdict, given, answers)
	return sim.Signal{
		Name: "predictions", Help: "the units that are on in each test pattern's input, answer and target", Kind: sim.Table,
		Axes: []sim.Axis{m.patternAxis(), {Name: "column", Len: len(fields), Label: func(i int) string { return fields[i].heading }}},
		Text: func(i int) string { return fields[i%len(fields)].cell(i / len(fields)) },
	}
}
