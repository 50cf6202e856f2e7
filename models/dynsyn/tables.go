package dynsyn

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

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
		all = append(all, m.estimates(), m.intervals())
	}
	if m.data.cells != nil {
		all = append(all, m.cellTable())
	}
	return all
}

func (m *model) predictions() sim.Signal {
	r, shown := m.data.test, m.shown()
	if r == nil {
		r = m.data.train
	}
	rows := sim.Axis{Name: "row", Len: len(r.X)}
	at := func(row int) int { return row }
	if r.Rows != nil {
		rows.Len = len(r.Rows)
		at = func(row int) int { return r.Rows[row] }
	}
	var columns []column
	// add gives a series in the table's units, and with the table's sign.
	add := func(name string, of []channel, k int, sign float64, value func(n int) float64) {
		if len(of) > 1 {
			name += " " + of[k].Name
		}
		columns = append(columns, column{name: name, number: func(row int) float64 {
			if of != nil {
				return of[k].inUnits(value(at(row)))
			}
			return sign * value(at(row))
		}})
	}
	if r.Pulsed() || len(r.Trains) > 1 {
		columns = append(columns, column{name: "train", text: func(row int) string { return r.TrainAt(at(row)).Name }})
	}
	if r.Pulsed() {
		add("time", nil, 0, 1, func(n int) float64 { return r.Times[n] })
	}
	for k := 0; !r.Pulsed() && k < len(r.Inputs); k++ {
		add("input", m.data.channels.Inputs, k, 1, func(n int) float64 { return r.Inputs[k][n] })
	}
	sign := 1.0
	if r.Inward {
		sign = -1
	}
	for k, target := range r.Targets {
		add("target", m.data.channels.Targets, k, sign, func(n int) float64 { return target[n] })
		add("predicted", m.data.channels.Targets, k, sign, func(n int) float64 { return m.outputAt(shown, r, k, n) })
	}
	return tableOf("predictions", "the output for each test row, or for each training row if there are none", rows, columns...)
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

func (m *model) quantityAxis() sim.Axis {
	var symbols []string
	for _, r := range m.data.form.Readings(m.data.start) {
		symbols = append(symbols, r.Symbol)
	}
	return sim.LabelledAxis("name", symbols...)
}

// quantityColumn is a column of a table with a row for each quantity.
func (m *model) quantityColumn(name string, value func(quantity) float64, text func(quantity) string) column {
	return column{name, func(i int) float64 { return value(m.quantities()[i]) }, func(i int) string { return text(m.quantities()[i]) }}
}

func (m *model) estimates() sim.Signal {
	columns := []column{
		m.quantityColumn("value", func(q quantity) float64 { return q.Value }, quantity.valueText),
		m.quantityColumn("± SE", func(q quantity) float64 { return q.Err }, quantity.errorText),
	}
	if m.data.truth != nil {
		columns = slices.Insert(columns, 1, m.quantityColumn("true", func(q quantity) float64 { return q.wanted }, quantity.wantedText))
	}
	return tableOf("estimates", "the constants, with their standard errors once the run has reached the minimum", m.quantityAxis(),
		columns...)
}

func (m *model) intervals() sim.Signal {
	var columns []column
	for k, name := range []string{"low", "high"} {
		end := func(q quantity) float64 { return q.interval()[k] }
		columns = append(columns, m.quantityColumn(name, end, func(q quantity) string { return q.Format(end(q), q.digits()) }))
	}
	return tableOf("intervals", "the ends of each constant's 95% interval", m.quantityAxis(), columns...)
}
