package dynsyn

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/sim"
)

// numbered returns the name of a signal for input or output k: y, y2, y3 and so on.
func numbered(name string, k int) string {
	if k == 0 {
		return name
	}
	return fmt.Sprint(name, k+1)
}

// unnumbered undoes numbered.
func unnumbered(name string) (base string, k int) {
	base = strings.TrimRight(name, "0123456789")
	number, _ := strconv.Atoi(name[len(base):])
	return base, max(number-1, 0)
}

// sampleSignals lists the variables that have a value at each sample of the training record.
func (m *model) sampleSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	var all []sim.Signal
	add := func(name, label, help string, at func(n int) float64) {
		all = append(all, along(name, label, help, at, train.Axis()))
	}
	addNumbered := func(name string, k int, word, help string, of []channel, at func(n int) float64) {
		if of != nil {
			help += ", for column " + of[k].Name + ", scaled"
		}
		add(numbered(name, k), word+" "+numbered(name, k), help, at)
	}
	inputs, targets := m.data.channels.Inputs, m.data.channels.Targets
	for k, x := range train.Inputs {
		addNumbered("x", k, "input", "input; 1 for a pulse", inputs, func(n int) float64 { return x[n] })
	}
	for k, d := range train.Targets {
		addNumbered("d", k, "target", "target output; NaN where a sample is not scored", targets, func(n int) float64 { return d[n] })
		addNumbered("y", k, "output", "the model's output", targets, func(n int) float64 { return m.outputAt(r, train, k, n) })
		addNumbered("e", k, "error", "error y − d", targets, func(n int) float64 { return m.outputAt(r, train, k, n) - d[n] })
		if control := m.control(); control != nil {
			add(numbered("static.y", k), "static", "the static control's output",
				func(n int) float64 { return m.outputAt(control, train, k, n) })
		}
		if m.data.linear != nil {
			filter := sync.OnceValue(func() func(k, n int) float64 { return m.data.linear().on(train) })
			add(numbered("linear.y", k), "linear", "the linear filter's output", func(n int) float64 { return filter()(k, n) })
		}
	}
	if train.Pulsed() {
		add("gap", "Δt", "time since the train's previous pulse, or 0 at its first", func(n int) float64 { return train.Gaps[n] })
		all[len(all)-1].Unit = train.Unit
	}
	if train.Weights != nil {
		add("emphasis", "", "the weight of each squared error in the SSE; their mean is 1", train.WeightAt)
	}
	switch {
	case m.data.shape != nil:
	case m.data.formKind == fitting.TmForm:
		add("resources", "resources R", "the share of the resources that each pulse finds ready", func(n int) float64 {
			return m.course(train).Through(n).Resources[n]
		})
		add("release", "release u", "the share of those that it releases", func(n int) float64 {
			return m.course(train).Through(n).Release[n]
		})
	default:
		add("s", "trace s", "the decaying sum of past input", func(n int) float64 { return m.course(train).Through(n).S[n] })
		add("q", "∂s/∂b q", "sensitivity of s to b = ln β", func(n int) float64 { return m.course(train).Through(n).Q[n] })
		add("w", "weight w", "the weight γ + α·s", func(n int) float64 {
			return paper.Weight(r.P[paper.Alpha], r.P[paper.Gamma], m.course(train).Through(n).S[n])
		})
	}
	return all
}

func (m *model) networkSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	samples, sampleAxis := len(train.X), train.Axis()
	var all []sim.Signal
	together := func(name, one string, of []channel, series [][]float64) {
		if len(series) > 1 {
			axis := sim.Axis{Name: one, Len: len(of), Label: func(k int) string { return of[k].Name }}
			all = append(all,
				along(name, "", "every "+one+", scaled", func(i int) float64 { return series[i/samples][i%samples] }, axis, sampleAxis))
		}
	}
	together("inputs", "input", m.data.channels.Inputs, train.Inputs)
	together("targets", "target", m.data.channels.Targets, train.Targets)
	for i, l := range m.data.shape.Layers {
		name := layerName(i)
		units := sim.Axis{Name: "unit", Len: l.Units}
		if targets := m.data.channels.Targets; l.Linear && len(targets) > 1 {
			units.Label = func(k int) string { return targets[k].Name }
		}
		inputs := sim.Axis{Name: "input", Len: l.Inputs}
		param := func(k int, index func(i int) int, axes ...sim.Axis) sim.Signal {
			s := along(name+"."+paramNames[k], symbols[k], paramHelps[k], func(i int) float64 { return r.P[index(i)] }, axes...)
			s.Set = func(i int, v float64) error { return r.place(index(i), v) }
			return s
		}
		for k := range paper.Params {
			all = append(all, param(k, func(i int) int { return l.Param(0, i, k) }, units, inputs))
		}
		trace := func(i int) float64 {
			return m.network(r, train).Trace(l, i/samples/l.Inputs, i/samples%l.Inputs, i%samples)
		}
		all = append(all,
			param(paper.Params, l.Bias, units),
			along(name+".tau", "τ", "each synapse's time constant 1/β",
				func(i int) float64 { return 1 / portable.Exp(r.P[l.Param(0, i, paper.B)]) }, units, inputs),
			along(name+".s", "", "each synapse's decaying sum of past input", trace, units, inputs, sampleAxis),
			along(name+".w", "", "each synapse's weight γ + α·s", func(i int) float64 {
				return paper.Weight(r.P[l.Param(0, i/samples, paper.Alpha)], r.P[l.Param(0, i/samples, paper.Gamma)], trace(i))
			}, units, inputs, sampleAxis),
			along(name+".h", "", "each unit's output", func(i int) float64 { return m.network(r, train).Unit(l, i/samples, i%samples) },
				units, sampleAxis),
		)
	}
	return all
}
