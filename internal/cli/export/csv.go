package export

import (
	"encoding/csv"
	"io"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// writeCSV writes numbers bare, a row for each position of the first axes, as numpy.loadtxt and import read them.
// A Table, or an axis with names, gets its headings too.
func writeCSV(w io.Writer, s sim.Signal) error {
	columns := 1
	if len(s.Axes) > 1 {
		columns = max(s.Axes[len(s.Axes)-1].Len, 1)
	}
	headed := len(s.Axes) == 2 && (s.Kind == sim.Table || s.Set == nil && s.Axes[1].Label != nil)
	rowNames := headed && s.Axes[0].Label != nil
	out := csv.NewWriter(w)
	var record []string
	if headed {
		if rowNames {
			record = append(record, text.Cell(s.Axes[0].Name))
		}
		for column := range s.Axes[1].Len {
			record = append(record, text.Cell(s.Axes[1].Heading(column)))
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	for row := range s.Len() / columns {
		record = record[:0]
		if rowNames {
			record = append(record, text.Cell(s.Axes[0].Heading(row)))
		}
		for i := row * columns; i < (row+1)*columns; i++ {
			if s.Text != nil {
				record = append(record, text.Cell(s.Text(i)))
			} else {
				record = append(record, sim.FormatNumber(s.At(i)))
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
