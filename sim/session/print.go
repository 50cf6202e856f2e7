package session

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// The most rows and columns that Print shows.
const (
	printedRows    = 64
	printedColumns = 256
)

// Print returns the value of a parameter, a signal, a metric or an expression, or a corner of a large one.
func (s *Session) Print(expression string, notation Notation) (string, error) {
	t, err := s.evaluate(expression)
	switch {
	case err != nil:
		return "", err
	case t.Param == nil:
		return printSignal(t.Signal, notation), nil
	case t.Param.Unused != "":
		return "none: " + t.Param.Unused, nil
	}
	return t.Param.Value.Get(), nil
}

func printSignal(s sim.Signal, notation Notation) string {
	if notation == Raw {
		s = inNotation(s, Raw)
	}
	columns := 1
	if len(s.Axes) > 0 {
		columns = max(s.Axes[len(s.Axes)-1].Len, 1)
	}
	rows := s.Len() / columns
	var grid [][]string
	for row := range min(rows, printedRows) {
		cells := make([]string, min(columns, printedColumns))
		for column := range cells {
			if i := row*columns + column; notation == Pattern && s.Fixed.Bits > 0 {
				cells[column] = s.Fixed.Hex(s.At(i))
			} else {
				cells[column] = text.Plain(s.Cell(i))
			}
		}
		grid = append(grid, cells)
	}
	var lines []string
	if s.Kind == sim.Table && len(s.Axes) == 2 {
		lines = headedLines(s, grid)
	} else {
		for _, cells := range grid {
			lines = append(lines, strings.Join(cells, " "))
		}
	}
	if rows > printedRows || columns > printedColumns {
		lines = append(lines, fmt.Sprintf("(a corner of %s; export writes it all)", s.Dimensions()))
	}
	return strings.Join(lines, "\n")
}

// headedLines aligns a table's cells under the names of their columns, and beside those of their rows if they have any.
func headedLines(s sim.Signal, grid [][]string) []string {
	rows, columns := s.Axes[0], s.Axes[1]
	header := make([]string, min(columns.Len, printedColumns))
	for i := range header {
		header[i] = text.Plain(columns.Heading(i))
	}
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for i, cells := range slices.Insert(grid, 0, header) {
		switch {
		case rows.Label != nil && i == 0:
			fmt.Fprint(w, rows.Name, "\t")
		case rows.Label != nil:
			fmt.Fprint(w, text.Plain(rows.Label(i-1)), "\t")
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	w.Flush()
	var lines []string
	for line := range strings.Lines(aligned.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}
