package dynsyn

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

func (r *record) axis() sim.Axis {
	if r.pulsed() {
		return sim.Axis{Name: "pulse", Len: len(r.x)}
	}
	return sim.Axis{Name: "sample", Len: len(r.x)}
}

// sampleSignals lists the variables that have a value at each sample of the training record.
func (m *model) sampleSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	axis := train.axis()
	all := []sim.Signal{
		along("x", "input x", "input; 1 for a pulse", func(n int) float64 { return train.x[n] }, axis),
		along("d", "target d", "target output; NaN where a sample is not scored", func(n int) float64 { return train.d[n] }, axis),
		along("y", "output y", "the model's output", func(n int) float64 { return m.outputAt(r, train, n) }, axis),
		along("e", "error e", "error y − d", func(n int) float64 { return m.outputAt(r, train, n) - train.d[n] }, axis),
	}
	if train.pulsed() {
		gap := along("gap", "Δt", "time since the train's previous pulse, or 0 at its first", func(n int) float64 { return train.gaps[n] }, axis)
		gap.Unit = train.unit
		all = append(all, gap)
	}
	if control := m.control(); control != nil {
		all = append(all, along("static.y", "static", "the static control's output", func(n int) float64 { return m.outputAt(control, train, n) }, axis))
	}
	if m.data.shape != nil {
		return all
	}
	return append(all,
		along("s", "trace s", "the decaying sum of past input", func(n int) float64 { return m.course(train).s[n] }, axis),
		along("q", "∂s/∂b q", "sensitivity of s to b = ln β", func(n int) float64 { return m.course(train).q[n] }, axis),
		along("w", "weight w", "the weight γ + α·s", func(n int) float64 { return m.course(train).weight(n) }, axis),
	)
}

func (m *model) networkSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	samples, sampleAxis := len(train.x), train.axis()
	var all []sim.Signal
	for i, l := range m.data.shape.layers {
		name := layerName(i)
		units := sim.Axis{Name: "unit", Len: l.units}
		inputs := sim.Axis{Name: "input", Len: l.inputs}
		param := func(k int, index func(i int) int, axes ...sim.Axis) sim.Signal {
			s := along(name+"."+paramNames[k], symbols[k], paramHelps[k], func(i int) float64 { return r.P[index(i)] }, axes...)
			s.Set = func(i int, v float64) error { return r.place(index(i), v) }
			return s
		}
		for k := range perSynapse {
			all = append(all, param(k, func(i int) int { return l.param(0, i, k) }, units, inputs))
		}
		trace := func(i int) float64 { return m.network(r, train).s[l.firstSynapse*samples+i] }
		all = append(all,
			param(perSynapse, l.bias, units),
			along(name+".tau", "τ", "each synapse's time constant 1/β", func(i int) float64 { return 1 / math.Exp(r.P[l.param(0, i, atB)]) }, units, inputs),
			along(name+".s", "", "each synapse's decaying sum of past input", trace, units, inputs, sampleAxis),
			along(name+".w", "", "each synapse's weight γ + α·s", func(i int) float64 {
				return weight(r.P[l.param(0, i/samples, atAlpha)], r.P[l.param(0, i/samples, atGamma)], trace(i))
			}, units, inputs, sampleAxis),
			along(name+".h", "", "each unit's output", func(i int) float64 { return m.network(r, train).h[l.firstUnit*samples+i] }, units, sampleAxis),
		)
	}
	return all
}

// column is one column of a table. It has numbers, or words, or numbers and their short forms.
type column struct {
	name   string
	number func(row int) float64
	text   func(row int) string
}

func tableOf(name, help string, rows sim.Axis, columns ...column) sim.Signal {
	width := len(columns)
	s := sim.Signal{Name: name, Help: help, Kind: sim.Table}
	s.Axes = []sim.Axis{rows, {Name: "column", Len: width, Label: func(i int) string { return columns[i].name }}}
	s.At = func(i int) float64 {
		if c := columns[i%width]; c.number != nil {
			return c.number(i / width)
		}
		return math.NaN()
	}
	s.Text = func(i int) string {
		c, v := columns[i%width], s.At(i)
		switch {
		case c.number != nil && math.IsNaN(v):
			return ""
		case c.text != nil:
			return c.text(i / width)
		}
		return sim.FormatNumber(v)
	}
	return s
}

func (m *model) tables() []sim.Signal {
	all := []sim.Signal{m.predictions()}
	if m.racing {
		all = append(all, m.standings())
	}
	if m.data.shape == nil {
		all = append(all, m.estimates())
	}
	return all
}

func (m *model) predictions() sim.Signal {
	r, shown := m.data.test, m.shown()
	if r == nil {
		r = m.data.train
	}
	at := func(row int) int { return row }
	columns := []column{{name: "input", number: func(row int) float64 { return r.x[row] }}}
	if r.pulsed() {
		at = func(row int) int { return r.pulseAt[row] }
		columns = []column{
			{name: "train", text: func(row int) string { return r.trains[at(row)] }},
			{name: "time", number: func(row int) float64 { return r.times[at(row)] }},
		}
	}
	columns = append(columns,
		column{name: "target", number: func(row int) float64 { return r.d[at(row)] }},
		column{name: "predicted", number: func(row int) float64 { return m.outputAt(shown, r, at(row)) }},
	)
	return tableOf("predictions", "the output for each test row, or for each training row if there are none", sim.Axis{Name: "row", Len: len(r.x)}, columns...)
}

func (m *model) standings() sim.Signal {
	rows := sim.Axis{Name: "method", Len: len(m.runners), Label: func(i int) string { return optimizers[m.runners[i].kind].short }}
	sse := func(i int) float64 { return m.sse(m.runners[i]) }
	return tableOf("standings", "each optimiser's iterations, passes over the data and error", rows,
		column{name: "iter", number: func(i int) float64 { return float64(m.runners[i].Iterations) }},
		column{name: "passes", number: func(i int) float64 { return float64(m.runners[i].Passes) }},
		column{name: "SSE", number: sse, text: func(i int) string { return fmt.Sprintf("%.2g", sse(i)) }},
		column{name: "state", text: func(i int) string { return m.standing(m.runners[i]) }},
	)
}

func (m *model) estimates() sim.Signal {
	q := func(i int) quantity { return m.quantities()[i] }
	columns := []column{
		{"value", func(i int) float64 { return q(i).value }, func(i int) string { return q(i).valueText() }},
		{"± SE", func(i int) float64 { return q(i).err }, func(i int) string { return q(i).errorText() }},
	}
	if m.data.truth != nil {
		columns = slices.Insert(columns, 1, column{"true", func(i int) float64 { return q(i).wanted }, func(i int) string { return q(i).wantedText() }})
	}
	rows := sim.Axis{Name: "name", Len: 4, Label: func(i int) string { return []string{"α", "β", "τ", "γ"}[i] }}
	return tableOf("estimates", "α, β, τ and γ, with their standard errors once the run has reached the minimum", rows, columns...)
}
