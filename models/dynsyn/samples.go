package dynsyn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/network"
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
	series := func(name string, k int, word, help string, of []channel, at func(n int) float64) sim.Signal {
		if of != nil {
			help += ", for column " + of[k].Name + ", scaled"
		}
		return along(numbered(name, k), word+" "+numbered(name, k), help, at, train.Axis())
	}
	var all []sim.Signal
	inputs, targets := m.data.channels.Inputs, m.data.channels.Targets
	for k, x := range train.Inputs {
		all = append(all, steady(series("x", k, "input", "input; 1 for a pulse", inputs, func(n int) float64 { return x[n] })))
	}
	for k, d := range train.Targets {
		target := series("d", k, "target", "target output; NaN where a sample is not scored", targets, func(n int) float64 { return d[n] })
		y := series("y", k, "output", "the model's output", targets, func(n int) float64 { return m.outputAt(r, train, k, n) })
		e := series("e", k, "error", "error y − d", targets, func(n int) float64 { return y.At(n) - d[n] })
		y.Follow = m.followSynapse(func(n int, _, w float64) float64 { return w * train.X[n] })
		e.Follow = m.followSynapse(func(n int, _, w float64) float64 { return float64(w*train.X[n]) - d[n] })
		all = append(all, steady(target), y, e)
		if control := m.control(); control != nil {
			static := func(n int) float64 { return m.outputAt(control, train, k, n) }
			all = append(all, along(numbered("static.y", k), "static", "the static control's output", static, train.Axis()))
		}
		if m.data.linear != nil {
			filter := sync.OnceValue(func() func(k, n int) float64 { return m.data.linear().on(train) })
			linear := func(n int) float64 { return filter()(k, n) }
			all = append(all, steady(along(numbered("linear.y", k), "linear", "the linear filter's output", linear, train.Axis())))
		}
	}
	if train.Pulsed() {
		const help = "time since the train's previous pulse, or 0 at its first"
		gap := along("gap", "Δt", help, func(n int) float64 { return train.Gaps[n] }, train.Axis())
		gap.Unit = train.Unit
		all = append(all, steady(gap))
	}
	if train.Weights != nil {
		const help = "the weight of each squared error in the SSE; their mean is 1"
		all = append(all, steady(along("emphasis", "", help, train.WeightAt, train.Axis())))
	}
	if m.data.shape == nil {
		all = append(all, m.courseSignals()...)
	}
	return all
}

// courseSignals lists one synapse's own variables at each sample.
func (m *model) courseSignals() []sim.Signal {
	r, axis := m.shown(), m.data.train.Axis()
	through := func(n int) *fitting.Course { return m.course(m.data.train).Through(n) }
	if m.data.formKind == fitting.TmForm {
		return []sim.Signal{
			along("resources", "resources R", "the share of the resources that each pulse finds ready",
				func(n int) float64 { return through(n).Resources[n] }, axis),
			along("release", "release u", "the share of those that it releases",
				func(n int) float64 { return through(n).Release[n] }, axis),
		}
	}
	s := along("s", "trace s", "the decaying sum of past input", func(n int) float64 { return through(n).S[n] }, axis)
	q := along("q", "∂s/∂b q", "sensitivity of s to b = ln β", func(n int) float64 { return through(n).Q[n] }, axis)
	w := along("w", "weight w", "the weight γ + α·s",
		func(n int) float64 { return paper.Weight(r.P[paper.Alpha], r.P[paper.Gamma], s.At(n)) }, axis)
	s.Follow = m.followSynapse(func(_ int, s, _ float64) float64 { return s })
	w.Follow = m.followSynapse(func(_ int, _, w float64) float64 { return w })
	return []sim.Signal{s, q, w}
}

func (m *model) networkSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	samples, sampleAxis := len(train.X), train.Axis()
	var all []sim.Signal
	together := func(name, one string, of []channel, series [][]float64) {
		if len(series) > 1 {
			axis := sim.Axis{Name: one, Len: len(of), Label: func(k int) string { return of[k].Name }}
			at := func(i int) float64 { return series[i/samples][i%samples] }
			all = append(all, steady(along(name, "", "every "+one+", scaled", at, axis, sampleAxis)))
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
		all = append(all,
			param(paper.Params, l.Bias, units),
			along(name+".tau", "τ", "each synapse's time constant 1/β",
				func(i int) float64 { return 1 / portable.Exp(r.P[l.Param(0, i, paper.B)]) }, units, inputs),
		)
		all = append(all, m.traceSignals(name, l, units, inputs, sampleAxis)...)
		output := func(i int) float64 { return m.network(r, train).Unit(l, i/samples, i%samples) }
		all = append(all, along(name+".h", "", "each unit's output", output, units, sampleAxis))
	}
	return all
}

// traceSignals lists the s and the w of a layer's synapses at each sample.
func (m *model) traceSignals(name string, l network.Layer, axes ...sim.Axis) []sim.Signal {
	r, samples := m.shown(), len(m.data.train.X)
	trace := func(synapse int) []float64 {
		return m.network(r, m.data.train).Trace(l, synapse/l.Inputs, synapse%l.Inputs)
	}
	s := along(name+".s", "", "each synapse's decaying sum of past input",
		func(i int) float64 { return trace(i / samples)[i%samples] }, axes...)
	w := along(name+".w", "", "each synapse's weight γ + α·s", func(i int) float64 {
		p := r.P[l.Param(0, i/samples, 0):]
		return paper.Weight(p[paper.Alpha], p[paper.Gamma], s.At(i))
	}, axes...)
	var weights []float64 // made when first followed
	s.Follow = sim.FollowSeries(&m.gauges, samples, trace)
	w.Follow = sim.FollowSeries(&m.gauges, samples, func(synapse int) []float64 {
		p := r.P[l.Param(0, synapse, 0):]
		alpha, gamma := p[paper.Alpha], p[paper.Gamma]
		weights = slices.Grow(weights[:0], samples)[:samples]
		for n, s := range trace(synapse) {
			weights[n] = paper.Weight(alpha, gamma, s)
		}
		return weights
	})
	return []sim.Signal{s, w}
}
