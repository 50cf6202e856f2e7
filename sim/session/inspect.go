package session

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// The most rows and columns that Print shows.
const (
	printedRows    = 64
	printedColumns = 256
)

// ErrUnexpected is the failure of an expectation.
var ErrUnexpected = errors.New("expect failed")

// Print returns the value of a parameter, a signal, a metric or an expression. With raw, registers show their bits.
func (s *Session) Print(expression string, raw bool) (string, error) {
	if raw {
		return s.PrintIn(expression, Pattern)
	}
	return s.PrintIn(expression, Real)
}

// PrintIn is Print with registers in any notation.
func (s *Session) PrintIn(expression string, notation Notation) (string, error) {
	t, err := s.find(expression)
	switch {
	case err == nil && t.Param != nil && t.Param.Unused != "":
		return "none: " + t.Param.Unused, nil
	case err == nil && t.Param != nil:
		return t.Param.Value.Get(), nil
	case err == nil:
		return printSignal(t.Signal, notation), nil
	}
	scope := &effectScope{player: s.live, session: s}
	value, err := expr.Compile(scope, expression)
	switch {
	case err != nil:
		return "", err
	case value.Text != nil:
		return text.Plain(value.Text()), nil
	case value.Array != nil:
		return printSignal(sim.Signal{Axes: value.Array.Signal.Axes, At: value.At}, notation), nil
	}
	number := value.At(0)
	return sim.FormatNumber(number), scope.failure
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

// Expect returns ErrUnexpected, with the values that the condition read, unless it holds for every element.
func (s *Session) Expect(condition string) error {
	scope := &effectScope{player: s.live, session: s}
	t, err := expr.Compile(scope, condition)
	if err != nil {
		return err
	}
	if t.At == nil {
		return fmt.Errorf("%s is a word: compare it with a quoted one", condition)
	}
	for i := range t.Len() {
		holds := expr.Holds(t.At(i))
		if scope.failure != nil {
			return scope.failure
		}
		if holds {
			continue
		}
		var found []string
		for _, name := range t.Names {
			if part, err := s.find(name); err == nil && part.Param == nil && t.Array != nil && part.Signal.Len() == t.Len() {
				name = part.Ref.Within(part.Signal.Index(i)).String()
			}
			if value, err := s.Print(name, false); err == nil && !strings.Contains(value, " ") {
				found = append(found, name+" is "+value)
			}
		}
		return fmt.Errorf("%w at tick %v: %s", ErrUnexpected, s.Now().At, strings.Join(append([]string{condition}, found...), "; "))
	}
	return nil
}

// InputsChecksum stands for the content of every file that the run has read so far: its data and its imports.
func (s *Session) InputsChecksum() string {
	hash := sha256.New()
	for _, list := range filesOf(s.setup, s.edits[:s.live.applied]) {
		for _, file := range list {
			fmt.Fprintf(hash, "%d%s:", len(file.Bytes), file.Folder)
			hash.Write(file.Bytes)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// filesOf lists a run's data, its test data, and each edit's imports.
func filesOf(setup *sim.Setup, edits []sim.Edit) [][]sim.File {
	lists := [][]sim.File{setup.Data, setup.Test}
	for _, e := range edits {
		if e.Files != nil {
			lists = append(lists, e.Files)
		}
	}
	return lists
}
