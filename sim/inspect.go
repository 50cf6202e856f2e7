package sim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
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
	t, err := s.find(expression)
	switch {
	case err == nil && t.param != nil && t.param.Unused != "":
		return "none: " + t.param.Unused, nil
	case err == nil && t.param != nil:
		return t.param.Value.Get(), nil
	case err == nil:
		return printSignal(t.signal, raw), nil
	}
	value, err := (&compiler{player: s.live, metrics: true}).compile(expression)
	switch {
	case err != nil:
		return "", err
	case value.text != nil:
		return text.Plain(value.text()), nil
	case value.array != nil:
		return printSignal(Signal{Axes: value.array.signal.Axes, At: value.at}, raw), nil
	}
	return FormatNumber(value.at(0)), nil
}

func printSignal(s Signal, raw bool) string {
	columns := 1
	if len(s.Axes) > 0 {
		columns = max(s.Axes[len(s.Axes)-1].Len, 1)
	}
	rows := s.Len() / columns
	var lines []string
	for row := range min(rows, printedRows) {
		cells := make([]string, min(columns, printedColumns))
		for column := range cells {
			if i := row*columns + column; raw && s.Fixed.Bits > 0 {
				cells[column] = s.Fixed.Hex(s.At(i))
			} else {
				cells[column] = text.Plain(s.Cell(i))
			}
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	if rows > printedRows || columns > printedColumns {
		lines = append(lines, fmt.Sprintf("(a corner of %s; export writes it all)", s.Dimensions()))
	}
	return strings.Join(lines, "\n")
}

// Expect returns ErrUnexpected, with the values that the condition read, unless it holds for every element.
func (s *Session) Expect(condition string) error {
	c := compiler{player: s.live, metrics: true}
	t, err := c.compile(condition)
	if err != nil {
		return err
	}
	if t.at == nil {
		return fmt.Errorf("%s is a word: compare it with a quoted one", condition)
	}
	for i := range t.len() {
		if holds(t.at(i)) {
			continue
		}
		var found []string
		for _, name := range c.names {
			if part, err := s.find(name); err == nil && part.param == nil && t.array != nil && part.signal.Len() == t.len() {
				name = part.ref.Within(part.signal.Index(i)).String()
			}
			if value, err := s.Print(name, false); err == nil && !strings.Contains(value, " ") {
				found = append(found, name+" is "+value)
			}
		}
		return fmt.Errorf("%w at tick %v: %s", ErrUnexpected, s.Now().At, strings.Join(append([]string{condition}, found...), "; "))
	}
	return nil
}
