package dynsyn

import (
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/relay"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/sim"
)

// mostCells is the most cells that are fitted one by one.
const mostCells = 500

// cellFits holds a fit to each cell alone. A value that the cell does not determine is NaN.
type cellFits struct {
	columns []cellColumn // each reading, and then R²
}

type cellColumn struct {
	fitting.Reading
	values []float64
}

// cellsOf returns the trains of each cell, or nil unless there are several cells and not too many.
func cellsOf(r *recording.Record) [][]recording.Train {
	cells := recording.Gather(r.Trains, func(t recording.Train) string { return t.Cell })
	if len(cells) < 2 || len(cells) > mostCells {
		return nil
	}
	return cells
}

// fitCells fits each cell by Levenberg-Marquardt, whichever optimiser the run has.
func (d *dataset) fitCells(held fitting.Holds) cellFits {
	var fits cellFits
	for _, r := range append(d.form.Readings(d.start), fitting.Reading{Name: "r2"}) {
		fits.columns = append(fits.columns, cellColumn{r, slices.Repeat([]float64{math.NaN()}, len(d.cells))})
	}
	relay.InParallel(len(d.cells), min(runtime.GOMAXPROCS(0), len(d.cells)), func(_, from, to int) {
		for i := from; i < to; i++ {
			d.fitCell(i, held, fits)
		}
	})
	return fits
}

func (d *dataset) fitCell(i int, held fitting.Holds, fits cellFits) {
	r := d.train.Part(d.cells[i])
	if r.Scored <= held.FreeCount() || r.DD == 0 {
		return
	}
	f := d.form.On(r)
	best := fitting.Polish(f, f.Search(held).P, held)
	noise, _ := fitting.GroupTrains(r, fitting.AutoErrors) // which refuses nothing
	e := fitting.Judge(f, best.P, held, noise, best.SSE)
	for k, reading := range f.Readings(best.P) {
		if reading.Certainty(e.Certainties) <= fitting.Determined {
			fits.columns[k].values[i] = reading.Value
		}
	}
	fits.columns[len(fits.columns)-1].values[i] = r.Explained(best.SSE)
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
			return cells[i][0].Cell
		}
		return summaryNames[i-len(cells)]
	}}
	var columns []column
	for k, r := range append(m.data.form.Readings(m.data.start), fitting.Reading{Name: "r2"}) {
		value := func(i int) float64 {
			c := m.cellFits().columns[k]
			if i < len(cells) {
				return c.values[i]
			}
			return c.summary()[i-len(cells)]
		}
		columns = append(columns, column{r.Name, value, func(i int) string { return figures.Number(value(i), figures.UsualDigits) }})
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
		margin := fitting.Margin{Err: summary[1], Reach: math.NaN()}
		q := quantity{Reading: c.Reading, Margin: margin, wanted: math.NaN(), certainty: fitting.Determined}
		q.Value = summary[0]
		text := q.String() + " (mean ± SEM of " + sim.FormatNumber(summary[3]) + " cells)"
		switch {
		case quantities[k].certainty == fitting.Fixed:
			text = quantities[k].String()
		case summary[3] == 0:
			text = "not determined by any cell alone"
		case summary[3] == 1:
			text = q.String() + " (of the one cell that determines it)"
		}
		all = append(all, sim.Metric{Name: "cells." + c.Name, Value: q.Value, Text: text})
	}
	return all
}
