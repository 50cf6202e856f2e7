package samact

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

var registerHelp = [...]string{
	core.In:         "the spike on each input",
	core.H:          "each input's history of spikes, which leaks as V does (equation 9)",
	core.S:          "the sum of the weights whose inputs spike",
	core.U:          "the membrane potential (equation 1)",
	core.Margin:     "how far the potential is above the threshold (equation 3)",
	core.X:          "the neuron's spike (equation 2)",
	core.V:          "the potential that is left for the next tick (equation 5)",
	core.Count:      "the neuron's spikes so far in this sample",
	core.D:          "the error that the layer above sends down, ∂E/∂X (equation 13)",
	core.T:          "the teacher's spike; in a hidden layer, equation 12",
	core.E:          "the error, X - T",
	core.GradShift:  "the surrogate in the updates, as a shift: g'(u) = 2^-s",
	core.TeachShift: "the surrogate that teaches the layer below, as a shift: g'(u) = 2^-r",
	core.W:          "the weights (equations 7 and 8)",
	core.Theta:      "the firing threshold (equations 10 and 11)",
}

// Signals returns the curves, the counters, the sample, the test results and every register.
func (m *Model) Signals() []sim.Signal {
	count := func(name, help string, value func() int64) sim.Signal {
		return sim.Scalar(name, help, sim.Whole, func() float64 { return float64(value()) })
	}
	lossHelp := fmt.Sprintf("half the output spikes that differ from the teacher's in a sample (equation 6), over the last %d samples",
		m.recent.size())
	t := count("t", "the tick under way or just completed within the sample, from 0", func() int64 { return m.place().t })
	t.Follow = m.followWithinSample(t.At, float64(m.ticks-1))
	signals := []sim.Signal{
		m.bySample(sim.Curve("loss", lossHelp, SampleLevel, m.loss)),
		rising(count("epoch", "the epoch under way or just completed, from 1", func() int64 { return m.place().epoch })),
		rising(count("sample", "the sample under way or just completed, from 1, over all epochs",
			func() int64 { return m.place().sample })),
		t,
		rising(count("mismatches", "how often an output neuron has disagreed with its teacher",
			func() int64 { return m.net.Errors(m.last()) })),
		rising(count("overflows", "how often a value has not fitted its register", m.overflows)),
	}
	if m.task == classify {
		wrong := count("wrong_answers", "training samples that ended in the wrong answer; learning within a sample flatters it",
			func() int64 { return m.wrong })
		class := count("class", "the sample's class, as an index", func() int64 { return int64(m.data.train.set.Class(m.row)) })
		answer := count("answer", "the class that the output counts so far stand for",
			func() int64 { return int64(m.classOf(m.net.OutputCounts())) })
		answer.Follow = followRange(float64(len(m.data.source.Classes) - 1))
		signals = append(signals, rising(wrong), m.bySample(class), answer)
	}
	signals = append(append(signals, m.sampleSignals()...), m.testSignals()...)
	for layer := range m.layers {
		for _, r := range core.Registers() {
			if m.hasRegister(layer, r) {
				signals = append(signals, m.register(layer, r))
			}
		}
		signals = append(signals, m.healthSignals(layer)...)
		signals = append(signals, m.analysisSignals(layer)...)
	}
	return signals
}

func (m *Model) hasRegister(layer int, r core.Register) bool {
	return m.net.Settings().Has(layer, r)
}

func (m *Model) neuronAxis(layer int) sim.Axis {
	axis := sim.Axis{Name: "neuron", Len: m.layers[layer].neurons}
	if layer == m.last() && m.task == anomaly {
		axis.Fold = m.data.imageWidth * m.lines
	}
	return axis
}

func (m *Model) inputAxis(layer int) sim.Axis {
	axis := sim.Axis{Name: "input", Len: m.net.Settings().FanIn(layer)}
	if layer == 0 {
		axis.Fold = m.data.imageWidth * m.lines
	}
	return axis
}

func (m *Model) register(layer int, r core.Register) sim.Signal {
	net := m.net
	format := net.Settings().Format(layer, r)
	unit := format.Real(1)
	s := sim.Signal{
		Name: r.Name(layer), Help: registerHelp[r], Fixed: format, Axes: []sim.Axis{m.neuronAxis(layer)},
		At:     func(i int) float64 { return float64(net.Read(layer, r, i)) * unit },
		Follow: m.followRegister(layer, r),
		Set: func(i int, value float64) error {
			low, high := net.Settings().Limits(layer, r)
			if format.Bits == 0 && (value != math.Trunc(value) || value < float64(low) || value > float64(high)) {
				return fmt.Errorf("give a whole number from %d to %d", low, high)
			}
			net.Write(layer, r, i, min(max(format.Raw(value), low), high))
			return nil
		},
	}
	switch r {
	case core.In:
		s.Kind, s.Axes = sim.Spikes, []sim.Axis{m.inputAxis(layer)}
	case core.H:
		s.Axes = []sim.Axis{m.inputAxis(layer)}
	case core.X, core.T:
		s.Kind = sim.Spikes
	case core.Count:
		s.Kind, s.High = sim.Whole, float64(m.ticks)
	case core.E, core.GradShift, core.TeachShift:
		s.Kind = sim.Whole
	case core.W:
		s.Axes = append(s.Axes, m.inputAxis(layer))
		s.Axes[0].Fold = 0
	case core.Theta:
		s.Label = "θ"
		s.Knob = "theta"
		s.Nudge = m.thetaStep()
	}
	return s
}

func (m *Model) healthSignals(layer int) []sim.Signal {
	signals := []sim.Signal{rising(sim.Signal{
		Name: overflowsName(layer), Help: "how often a value has not fitted each register", Kind: sim.Whole,
		Axes: []sim.Axis{{Name: "register", Len: len(clipped), Label: func(i int) string { return clipped[i].String() }}},
		At:   func(i int) float64 { return float64(m.net.Overflows(layer, clipped[i])) },
	})}
	if layer < m.last() {
		rate := func() float64 { return m.teacherRate(layer) }
		const help = "the share of neurons and ticks at which the hidden teacher differs from X, over the same samples as the loss"
		signals = append(signals, m.bySample(sim.Curve(teacherRateName(layer), help, EpochLevel, rate)))
	}
	return signals
}

func overflowsName(layer int) string   { return fmt.Sprintf("l%d.overflows", layer+1) }
func teacherRateName(layer int) string { return fmt.Sprintf("l%d.teacher_rate", layer+1) }

// shownSample holds the counts of the training row on screen, line by line.
type shownSample struct {
	row            int
	input, teacher []uint16
}

func (m *Model) sample() *shownSample {
	s := &m.shown
	if s.input == nil {
		*s = shownSample{-1, make([]uint16, m.data.inputs), make([]uint16, m.layers[m.last()].neurons)}
	}
	if s.row != m.row {
		s.row = m.row
		m.data.train.input[m.row].Counts(s.input)
		m.data.train.teacher[m.row].Counts(s.teacher)
	}
	return s
}

// Sample returns the spike count of each input line and each output's teacher, in the sample that the registers belong to.
func (m *Model) Sample() (input, teacher []uint16) {
	return slices.Clone(m.sample().input), slices.Clone(m.sample().teacher)
}

func (m *Model) hasSpectrogram() bool { return m.data.source != nil && m.data.source.Bands != nil }

func (m *Model) sampleSignals() []sim.Signal {
	features := sim.Axis{Name: "feature", Len: m.data.inputs / m.lines, Fold: m.data.imageWidth}
	outputs := m.neuronAxis(m.last())
	if source := m.data.source; source != nil {
		features.Label = func(i int) string { return source.Features[i] }
	}
	if m.task == classify {
		first := len(m.data.source.Classes) - outputs.Len // the binary decoder's one neuron stands for the second class
		outputs.Label = func(j int) string { return m.data.source.Classes[first+j] }
	}
	kind := sim.Number
	if m.data.imageWidth > 0 {
		kind = sim.Image
	}
	signals := []sim.Signal{
		m.bySample(sim.Signal{Name: "input", Help: "the sample's features, from 0 to 1, as its spike counts carry them", Kind: kind,
			Axes: []sim.Axis{features}, High: 1,
			At: func(i int) float64 { return thermometerValue(m.sample().input, i, m.lines, m.ticks) }}),
		{Name: "output", Help: "each output neuron's spikes so far in this sample", Kind: sim.Whole, Axes: []sim.Axis{outputs},
			High: float64(m.ticks),
			At:   func(j int) float64 { return float64(m.net.OutputCounts()[j]) }, Follow: m.followRegister(m.last(), core.Count)},
		m.bySample(sim.Signal{Name: "teacher", Help: "the spikes that each output neuron should give in the whole sample",
			Kind: sim.Whole, Axes: []sim.Axis{outputs}, High: float64(m.ticks),
			At: func(j int) float64 { return float64(m.sample().teacher[j]) }}),
	}
	if m.hasSpectrogram() {
		axes := []sim.Axis{sim.LabelledAxis("band", m.data.source.Bands...), {Name: "time", Len: m.data.imageWidth}}
		signals = append(signals, m.bySample(sim.Signal{
			Name: "spectrogram", Help: "the input, by band and time", Axes: axes, High: 1, At: signals[0].At,
		}))
	}
	if m.task == anomaly {
		signals = append(signals, sim.Signal{
			Name: "rebuilt", Help: "the features that the output counts so far stand for", Kind: kind, Axes: []sim.Axis{features}, High: 1,
			At: func(i int) float64 { return thermometerValue(m.net.OutputCounts(), i, m.lines, m.ticks) }, Follow: m.followRebuilt,
		})
	}
	return signals
}
