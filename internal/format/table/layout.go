package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/text"
)

// Layout is all that Read has decided about a file. ReadAs takes it, and decides nothing.
// Saved runs hold it as JSON.
type Layout struct {
	Separator byte     `json:"separator"`
	Header    [][]byte `json:"header"` // as the file has it, since a line that repeats it is left out
	Width     int      `json:"width"`  // the cells of a row, left-out columns included
	Start     int      `json:"start"`  // of the first row, in bytes of the decoded text
	Line      int      `json:"line"`   // of that row
	Rows      int      `json:"rows"`   // any further ones are a footer
	Columns   []Place  `json:"columns"`
	Notes     []string `json:"notes,omitempty"`
}

// Place is a column that was kept.
type Place struct {
	Cell    int    `json:"cell"`
	Name    string `json:"name,omitempty"`
	Decimal uint8  `json:"decimal"`
}

// Layout returns how the file was read.
func (t *Table) Layout() Layout {
	body := t.top.body
	l := Layout{Separator: body.sep, Width: t.top.width, Start: body.pos, Line: body.line, Rows: len(t.rows), Notes: t.notes}
	for _, cell := range t.top.header {
		l.Header = append(l.Header, []byte(cell))
	}
	for _, c := range t.columns {
		l.Columns = append(l.Columns, Place{Cell: c.place, Name: c.name, Decimal: uint8(c.decimal)})
	}
	return l
}

var errLayout = errors.New("it does not have the layout that was recorded for it")

// ReadAs reads a file as it was read once before.
func ReadAs(name string, raw []byte, l Layout) (*Table, error) {
	t := &Table{name: text.Plain(name)}
	if err := t.readAs(raw, l); err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	return t, nil
}

func (t *Table) readAs(raw []byte, l Layout) error {
	lines, err := t.decode(raw)
	if err != nil {
		return err
	}
	outside := func(p Place) bool { return p.Cell < 0 || p.Cell >= l.Width }
	if l.Start < 0 || l.Start >= len(t.data) || l.Width > MaxColumns || l.Rows < 1 ||
		len(l.Columns) == 0 || len(l.Columns) > l.Width || slices.ContainsFunc(l.Columns, outside) ||
		l.Header != nil && len(l.Header) != l.Width {
		return errLayout
	}
	top := heading{width: l.Width, body: scanner{data: t.data, sep: l.Separator, pos: l.Start, line: l.Line}}
	for _, cell := range l.Header {
		top.header = append(top.header, string(cell))
	}
	if err := t.index(top, lines); err != nil {
		return err
	}
	if l.Rows > len(t.rows) {
		return errLayout
	}
	t.rows = t.rows[:l.Rows]
	for _, p := range l.Columns {
		t.columns = append(t.columns, column{name: text.Plain(p.Name), place: p.Cell, decimal: marks(p.Decimal)})
	}
	t.indexNames()
	t.notes = text.PlainAll(l.Notes)
	return nil
}
