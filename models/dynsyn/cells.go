package dynsyn

import (
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/relay"
	"github.com/synaptick/synaptick/sim"
)

// mostCells is the most cells that are fitted one by one.
const mostCells = 500

// cellFits holds a fit to each cell alone. A value that the cell does not determine is NaN.
type cellFits struct {
	columns []cellColumn // each reading, and then R²
}

type cellColumn struct {
	reading
	values []float64
}

// cellsOf returns the trains of each cell, or nil unless there are several cells and not too many.
func cellsOf(r *record) [][]train {
	cells := gather(r.trains, func(t train) string { return t.cell })
	if len(cells) < 2 || len(cells) > mostCells {
		return nil
	}
	return cells
}

// fitCells fits each cell by Levenberg-Marquardt, whichever optimiser the run has.
func (d *dataset) fitCells(held holds) cellFits {
	var fits cellFits
	for _, r := range append(d.form.readings(d.start), reading{name: "r2"}) {
		fits.columns = append(fits.columns, cellColumn{r, slices.Repeat([]float64{math.NaN()}, len(d.cells))})
	}
	relay.InParallel(len(d.cells), min(runtime.GOMAXPROCS(0), len(d.cells)), func(_, from, to int) {
		for i := from; i < to; i++ {
			d.fitCell(i, held, fits)
		}
	})
	return fits
}

func (d *dataset) fitCell(i int, held holds, fits cellFits) {
	r := d.train.part(d.cells[i])
	if r.scored <= held.freeCount() || r.dd == 0 {
		return
	}
	f := d.form.on(r)
	best := polish(f, f.search(held).p, held)
	noise, _ := groupTrains(r, autoErrors) // which refuses nothing
	e := judge(f, best.p, held, noise, best.sse)
	for k, reading := range f.readings(best.p) {
		if reading.certainty(e.certainties) <= determined {
			fits.columns[k].values[i] = reading.value
		}
	}
	fits.columns[len(fits.columns)-1].values[i] = r.explained(best.sse)
}

var summaryNames = [...]string{"mean", "SEM", "median", "cells"}

// summary describes the values that are known, in the order of summaryNames.
func (c cellColumn) summary() [len(summaryNames)]float64 {
	known := slices.DeleteFunc(slices.Sorted(slices.Values(c.values)), math.IsNaN)
	n := len(known)
	if n == 0 {
		return [...]float64{math.NaN(), math.NaN(), math.NaN(), 0}
	}
	mean, deviation := stat.MeanStdDev(known, nil)
	return [...]float64{mean, stat.StdErr(deviation, float64(n)), (known[(n-1)/2] + known[n/2]) / 2, float64(n)}
}

func (m *model) cellFits() cellFits {
	held := m.holds()
	return m.data.cellFits.get(held, func() cellFits { return m.data.fitCells(held) })
}

func (m *model) cellTable() sim.Signal {
	cells := m.data.cells
	rows := sim.Axis{Name: "cell", Len: len(cells) + len(summaryNames), Label: func(i int) string {
		if i < len(cells) {
			return cells[i][0].cell
		}
		return summaryNames[i-len(cells)]
	}}
	var columns []column
	for k, r := range append(m.data.form.readings(m.data.start), reading{name: "r2"}) {
		value := func(i int) float64 {
			c := m.cellFits().columns[k]
			if i < len(cells) {
				return c.values[i]
			}
			return c.summary()[i-len(cells)]
		}
		columns = append(columns, column{r.name, value, func(i int) string { return number(value(i), usualDigits) }})
	}
	return tableOf("cells", "a fit to each cell alone, blank where the cell does not determine a constant, and their summary", rows,
		columns...)
}

// cellMetrics gives each constant's mean over the cells.
func (m *model) cellMetrics() []sim.Metric {
	var all []sim.Metric
	columns := m.cellFits().columns
	quantities := m.quantities()
	for k, c := range columns[:len(columns)-1] {
		summary := c.summary()
		q := quantity{reading: c.reading, margin: margin{err: summary[1], reach: math.NaN()}, wanted: math.NaN(), certainty: determined}
		q.value = summary[0]
		text := q.String() + " (mean ± SEM of " + sim.FormatNumber(summary[3]) + " cells)"
		switch {
		case quantities[k].certainty == fixed:
			text = quantities[k].String()
		case summary[3] == 0:
			text = "not determined by any cell alone"
		case summary[3] == 1:
			text = q.String() + " (of the one cell that determines it)"
		}
		all = append(all, sim.Metric{Name: "cells." + c.name, Value: q.value, Text: text})
	}
	return all
}
