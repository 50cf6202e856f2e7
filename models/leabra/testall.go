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
	layers      [][]float32 // activity at the end of the minus phase
	wrong       bool
	respondedIn int // cycles, or 0
}

// currentTest returns the answers that have been worked out since the network last changed.
func (m *model) currentTest() *testPass {
	if m.tested == nil {
		m.tested = &testPass{m.probe(), map[int]testAnswer{}}
	}
	return m.tested
}

// tryPattern runs a test pattern's minus phase on a copy. A pane pays only for the rows that it shows.
// Each pattern starts rested and with the same noise, so its answer does not depend on the others,
// unless activity is carried: then it follows the rest of its sequence, or all the rows before it.
func (m *model) tryPattern(row int) testAnswer {
	if answer, done := m.currentTest().answers[row]; done {
		return answer
	}
	probe := m.tested.probe
	switch whole := m.test.whole; {
	case whole != nil:
		probe.restUnits()
		for first, next := m.test.firsts[row], m.test.firsts[row]; next == first || whole.continues(next); next++ {
			probe.ask(whole, next)
		}
	case m.carry > 0:
		for next := len(m.tested.answers); next < row; next++ {
			m.tryPattern(next)
		}
		probe.ask(m.test, row)
	default:
		probe.restUnits()
		probe.ask(m.test, row)
	}
	answer := testAnswer{respondedIn: probe.respondedIn}
	for i := range probe.layers {
		l := &probe.layers[i]
		answer.layers = append(answer.layers, slices.Clone(probe.activity(l)[:l.n]))
		if l.role == target && m.test.values[i] != nil {
			_, wrong := m.judge(i, answer.layers[i], m.test.pattern(i, row))
			answer.wrong = answer.wrong || wrong
		}
	}
	m.tested.answers[row] = answer
	return answer
}

// probe returns a rested copy for a test, slowed down if the parameters say so.
func (m *model) probe() *model {
	probe := m.sharingWeights()
	if n := m.testSlowdown; n > 1 {
		probe.dtVm /= float32(n)
		probe.minusCycles *= n
		probe.minCycles *= n
		probe.maxCycles *= n
		if m.pulse != nil {
			probe.pulse = []int{n * m.pulse[0], n * m.pulse[1]}
		}
		probe.settle /= float32(n)
		_ = probe.retune() // it took the same thresholds before
	}
	probe.restUnits()
	return probe
}

func (m *model) restUnits() {
	m.random = splitmix.Source{State: ^m.seed}
	m.reset(0)
	for l := range m.eachLayer {
		clear(l.fatigue)
		clear(l.gate)
		clear(l.ga)
	}
}

// ask runs a minus phase without the pattern's targets, so that the answer cannot depend on them.
func (m *model) ask(set *patterns, row int) {
	m.present(set, row, false)
	m.phaseLength *= m.testSlowdown
	for l := range m.eachLayer {
		if l.role == target && !m.firstEdition {
			clear(l.ext)
		}
	}
	for over := false; !over; over = m.runCycle() {
		m.refresh()
	}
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
			picture[j] = '#'
			on = append(on, strconv.Itoa(j))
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
	if m.timed() {
		verdict = append(verdict, field{"cycles", func(row int) string {
			if cycles := m.tryPattern(row).respondedIn; cycles > 0 {
				return strconv.Itoa(cycles)
			}
			return "none"
		}})
	}
	answering := func(l layerConfig) bool { return l.role == target || !m.supervised && !l.fixed() }
	for i, l := range m.layerConfigs {
		pattern := func(row int) string { return sketch(m.test.pattern(i, row), l.unitNames) }
		owner := ""
		if slices.ContainsFunc(m.layerConfigs, func(other layerConfig) bool { return answering(other) && other.name != l.name }) {
			owner = l.name + " "
		}
		asked, answered := l.name, owner+"answer"
		if l.role == input && answering(l) && owner != "" {
			asked, answered = l.name+" asked", l.name
		}
		if l.role == input {
			given = append(given, field{asked, pattern})
		}
		if l.role == target && m.scoring == byNearest && l.unitNames == nil {
			verdict = append(verdict, field{owner + "nearest", func(row int) string {
				if found, _ := m.nearest(i, m.tryPattern(row).layers[i]); found >= 0 {
					return m.train.names[found]
				}
				return "none"
			}})
		}
		if answering(l) {
			answers = append(answers, field{answered, func(row int) string { return sketch(m.tryPattern(row).layers[i], l.unitNames) }})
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
