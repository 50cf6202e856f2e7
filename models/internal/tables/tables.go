// Package tables reads a run's tables for any model, and records how, so that the run means the same in every release.
package tables

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/sim"
)

// Limit is the Family.DataLimit of a model that reads only tables.
func Limit(string) sim.SizeLimit { return sim.SizeLimit{Bytes: table.MaxBytes, Of: "a table"} }

// The parts that a table can have in a run. They start the names of its records.
const (
	Data = "data"
	Test = "test"
	// NewRows are no part of the run, so nothing of them is recorded.
	NewRows = ""
)

// Derive is sim.Derive for something about the table that has a part in the run.
func Derive[T any](setup *sim.Setup, part, what string, choose func() (T, error)) (T, error) {
	if part == NewRows {
		return choose()
	}
	return sim.Derive(setup, part+" "+what, choose)
}

// Nth returns the part of the nth of several files, from 0.
func Nth(part string, n int) string {
	if part == NewRows || n == 0 {
		return part
	}
	return fmt.Sprint(part, n+1)
}

// Reading holds the parameters that settle what a file cannot show by itself. Every model that reads tables lists them.
type Reading struct{ options table.Options }

// Params binds header and decimal.
func (r *Reading) Params() []sim.Param {
	return []sim.Param{
		{Name: "header", Help: "whether a table's first row names its columns", Advanced: true,
			Value: sim.Choice(&r.options.Header, table.HeaderNames...)},
		{Name: "decimal", Help: "the decimal mark of a table's numbers", Advanced: true,
			Value: sim.Choice(&r.options.Decimal, table.DecimalNames...)},
	}
}

// readAfresh follows the file's own settings, and else the run's.
func readAfresh(setup *sim.Setup, file sim.File) (*table.Table, error) {
	r := Reading{table.Options{FirstEdition: setup.Before(2)}}
	given := sim.Setup{Settings: slices.Concat(setup.Settings, sim.ParseSettings(file.Reading))}
	for _, p := range r.Params() {
		if err := p.Set(cmp.Or(given.Given(p.Name), "auto")); err != nil {
			return nil, err
		}
	}
	return r.options.Read(file.Name, file.Bytes)
}

// Read reads a table as the run has recorded it, or else records how it is read.
func Read(setup *sim.Setup, part string, file sim.File) (t *table.Table, err error) {
	layout, err := Derive(setup, part, "layout", func() (table.Layout, error) {
		if t, err = readAfresh(setup, file); err != nil {
			return table.Layout{}, err
		}
		return t.Layout(), nil
	})
	if t != nil || err != nil {
		return t, err
	}
	return table.ReadAs(file.Name, file.Bytes, layout)
}
