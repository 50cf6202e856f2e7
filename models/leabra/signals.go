package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/tasks"
	"github.com/synaptick/synaptick/sim"
)

// Signals implements sim.Model.
func (m *model) Signals() []sim.Signal {
	signals := append(m.runSignals(), m.predictions())
	signals = slices.Concat(signals, m.responseSignals(), m.listSignals(), m.answerSignals(), m.fieldSignals())
	for _, v := range m.variables() {
		signals = append(signals, m.signalOf(v))
	}
	for i := range m.layers {
		signals = append(signals, m.derivedSignals(i)...)
	}
	for p := range m.eachProjection {
		senders := p.from.n
		signals = append(signals, monotonic(sim.Signal{
			Name: p.name + ".linked", Help: "1 where there is a link", Kind: sim.Whole, High: 1,
			Axes: []sim.Axis{p.to.axis("receiver"), p.from.axis("sender")},
			At:   func(i int) float64 { return flag(p.linked(i/senders, i%senders)) },
		}))
		if p.previous != nil {
			signals = append(signals, m.ofWeights(sim.Signal{
				Name: p.name + ".dw", Help: "the last change of the linear weight",
				Axes: []sim.Axis{p.to.axis("receiver"), p.from.axis("sender")},
				At: func(i int) float64 {
					at := p.placeOf(i)
					return float64(p.w[at] - p.previous[at])
				},
			}))
		}
	}
	return m.withAnalyses(signals)
}

func (m *model) signalOf(v variable) sim.Signal {
	s := sim.Signal{Name: v.name, Help: v.help, Axes: v.axes, At: func(i int) float64 { return float64(*v.at(i)) }}
	s.Follow = v.follow
	if s.Follow == nil {
		s = m.eachCycle(s)
	}
	if v.fraction {
		s.High = 1
	}
	if _, part := splitName(v.name); part == "spike" {
		s.Kind = sim.Spikes
	}
	if v.set != nil {
		s.Set = func(i int, value float64) error {
			m.edited()
			return v.set(i, float32(value))
		}
	}
	return s
}

func (m *model) runSignals() []sim.Signal {
	count := func(name, help string, value *int64) sim.Signal {
		return monotonic(sim.Scalar(name, help, sim.Whole, func() float64 { return float64(*value) }))
	}
	tally := func(name, help string, most int, value func() float64) sim.Signal {
		s := sim.Curve(name, help, epochLevel, value)
		s.High = float64(most)
		return s
	}
	loss := sim.Curve("loss", "summed squared error of the answer, as a mean over the last epoch", epochLevel, m.loss)
	if m.task == necker {
		loss.Help, loss.Every = "1 minus the harmony", tickLevel
	} else if !m.supervised {
		loss.Help = "squared distance from the input to what the active units stand for, as a mean over the last epoch"
	}
	signals := []sim.Signal{
		loss,
		sim.Scalar("epoch", "the present epoch, from 1", sim.Whole, func() float64 {
			epoch, _ := m.place()
			return float64(epoch)
		}),
		sim.Scalar("trial", "the present trial of the epoch, from 1", sim.Whole, func() float64 {
			_, trial := m.place()
			return float64(trial)
		}),
		sim.Scalar("phase", "-1 from the first cycle of the minus phase, 1 from that of the plus phase", sim.Whole, func() float64 {
			return 2*flag(m.tick > m.answeredAt && m.answeredAt >= m.startedAt) - 1
		}),
		sim.Scalar("cycle", "cycles completed in this phase", sim.Whole, func() float64 { return float64(m.cycle) }),
		sim.Scalar("pattern", "the training pattern on show, from 0", sim.Whole, func() float64 { return float64(m.row) }),
		sim.Scalar("trial_loss", "the loss of the last minus phase", sim.Number, func() float64 { return m.trialLoss }),
		sim.Scalar("harmony", "mean of y times raw over the free units", sim.Number, m.harmony),
	}
	for i, s := range signals {
		signals[i] = m.eachCycle(s)
	}
	signals = append(signals, count("unstable", "cycles in which Vm's update would have diverged, and was shortened", &m.unstable))
	if m.supervised {
		signals = append(signals,
			m.eachCycle(tally("wrong", "wrong trials in the last epoch", int(m.lengthOf(everyList)), m.wrong)),
			count("mistakes", "wrong trials since the start", &m.mistakes),
			m.eachCycle(sim.Scalar("trial_wrong", "1 if the last answer was wrong", sim.Whole, func() float64 {
				return flag(m.trialWrong)
			})))
	}
	if m.holdsOut() {
		const help = "the share of test patterns that are answered rightly, with learning off"
		signals = append(signals, tally("test_accuracy", help, 1, func() float64 { return m.testAccuracy(1) }))
	}
	if fields := m.lineFields(); fields != nil {
		signals = append(signals, m.ofWeights(tally("detectors", "lines that have a unit tuned to them alone", tasks.Lines, func() float64 {
			return float64(fields.detectors())
		})))
	}
	if m.output == spikes {
		signals = append(signals, count("spikes", "spikes since the start, in all layers", &m.spikes))
	}
	if m.task == necker {
		cube := func(name, help string, n int) sim.Signal {
			return m.eachCycle(sim.Curve(name, help, tickLevel, func() float64 { return float64(mean(m.cube(n))) }))
		}
		signals = append(signals,
			cube("cube1", "mean activation of the first cube", 0),
			cube("cube2", "mean activation of the second cube", 1),
			m.eachCycle(sim.Scalar("winner", "the cube that is fully on while the other is off, or 0", sim.Whole, func() float64 {
				return float64(m.winner())
			})),
			count("flips", "changes of winner", &m.flips))
	}
	return signals
}

func (m *model) derivedSignals(index int) []sim.Signal {
	l := &m.layers[index]
	units := []sim.Axis{l.axis("unit")}
	signals := []sim.Signal{
		m.eachCycle(sim.Signal{
			Name: l.name + ".diff", Help: "plus minus minus: the error signal", Axes: units, Low: -1, High: 1,
			At: func(j int) float64 { return float64(l.plus[j] - l.minus[j]) },
		}),
		{
			Name: l.name + ".test", Help: "activity at the end of the minus phase, for each test pattern",
			Axes: []sim.Axis{m.patternAxis(), units[0]}, High: 1,
			At: func(i int) float64 { return float64(m.tryPattern(i / l.n).layers[index][i%l.n]) },
		},
		m.ranked(l),
		m.eachCycle(sim.Signal{
			Name: l.name + ".mean", Label: l.name, Help: "mean activity of the layer",
			At: func(int) float64 { return float64(mean(m.activity(l)[:l.n])) },
		}),
	}
	if m.output == rateCode {
		signals = append(signals, m.eachCycle(sim.Signal{
			Name: l.name + ".spike", Help: "1 while the activation is above 0.5", Kind: sim.Spikes, Axes: units,
			At: func(j int) float64 { return flag(l.y[j] > 0.5) },
		}))
	}
	return signals
}
