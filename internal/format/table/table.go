// Package table reads delimited text as people and spreadsheets save it.
//
// Rows and columns count from 0. Every error names the file and, where there
// is one, the line, the column and the value.
package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/synaptick/synaptick/internal/text"
)

// Limits on a table, checked before its cells are indexed.
const (
	MaxBytes   = 256 << 20
	MaxRows    = 10_000_000 // lines of any kind
	MaxColumns = 65_536
	MaxCells   = MaxBytes / 2 // rows times columns
)

// Table is a file's text and the place of each cell in it. It never changes
// after Read, so goroutines may share it.
type Table struct {
	name    string
	options Options
	data    string
	bounds  []uint32 // per row, where each cell starts, then one past the row's end
	rows    []row
	columns []column
	byKey   map[string][]int // the columns whose names have each Key
	top     heading
	notes   []string
}

type row struct {
	first, cells uint32 // its part of bounds
	line         uint32
}

type column struct {
	name    string // empty where the file gives none
	place   int    // among the file's cells, left-out columns included
	decimal marks  // the decimal marks that settle a value such as 1,234
}

// Name returns the file's name, safe to print.
func (t *Table) Name() string { return t.name }

// Rows returns the number of data rows, at least 1.
func (t *Table) Rows() int { return len(t.rows) }

// Select returns a table of some of the rows, of which there must be at least one. They keep their lines.
func (t *Table) Select(rows []int) *Table {
	part := *t
	part.rows = make([]row, len(rows))
	for i, row := range rows {
		part.rows[i] = t.rows[row]
	}
	return &part
}

// Columns returns the number of columns, at least 1. Unnamed columns that are
// empty, and an unnamed index of whole numbers, are not among them.
func (t *Table) Columns() int { return len(t.columns) }

// HasHeader reports whether the file names its columns.
func (t *Table) HasHeader() bool { return t.top.header != nil }

// Notes says what Read left out or assumed. Show them to the user.
func (t *Table) Notes() []string { return t.notes }

// Line returns the line of the file, from 1, on which a row starts.
func (t *Table) Line(row int) int { return int(t.rows[row].line) }

// ColumnName returns a column's name, safe to print, or "column N" if it has none.
func (t *Table) ColumnName(col int) string {
	c := t.columns[col]
	if c.name == "" {
		return "column " + strconv.Itoa(c.place+1)
	}
	return c.name
}

// Place returns the number that a column has among the file's, from 1.
func (t *Table) Place(col int) int { return t.columns[col].place + 1 }

// IsNamed reports whether the header names a column.
func (t *Table) IsNamed(col int) bool { return t.columns[col].name != "" }

// Names returns the ColumnName of every column.
func (t *Table) Names() []string {
	names := make([]string, len(t.columns))
	for col := range names {
		names[col] = t.ColumnName(col)
	}
	return names
}

// Key returns the form in which names are compared: letter case, padding and
// the choice of space, underscore or hyphen between words do not count.
func Key(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r == '_' || r == '-' || unicode.IsSpace(r)
	})
	return strings.Join(words, "_")
}

// Find returns the column with this name: the first spelled exactly so, or
// else the first with the same Key.
func (t *Table) Find(name string) (col int, ok bool) {
	alike := t.byKey[Key(name)]
	if len(alike) == 0 {
		return 0, false
	}
	exact := slices.IndexFunc(alike, func(col int) bool { return t.ColumnName(col) == name })
	return alike[max(exact, 0)], true
}

// Column returns the column that a user means by word: a name, or a number
// that counts the file's columns from 1. Its error suggests the nearest names.
func (t *Table) Column(word string) (int, error) {
	if col, ok := t.Find(word); ok {
		for _, other := range t.byKey[Key(word)] {
			if other > col && t.ColumnName(other) == t.ColumnName(col) {
				return 0, fmt.Errorf("%s: columns %d and %d are both named %.40q; rename one",
					t.name, t.columns[col].place+1, t.columns[other].place+1, t.ColumnName(col))
			}
		}
		return col, nil
	}
	number, err := strconv.Atoi(strings.TrimSpace(word))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", t.name, text.Unknown("column", word, t.Names()))
	}
	for col, c := range t.columns {
		if c.place+1 == number {
			return col, nil
		}
	}
	return 0, fmt.Errorf("%s has no data in column %d; give a name, or a number from %d to %d",
		t.name, number, t.columns[0].place+1, t.columns[len(t.columns)-1].place+1)
}

// Cell returns a cell's text without its quotes and padding. It is the user's
// own text: pass it through text.Plain before showing it.
func (t *Table) Cell(row, col int) string { return clean(t.raw(row, t.columns[col].place)) }

// Text returns every Cell of a column.
func (t *Table) Text(col int) []string {
	cells := make([]string, len(t.rows))
	for row := range cells {
		cells[row] = t.Cell(row, col)
	}
	return cells
}

// Errorf returns an error about a cell that starts with its file, line and column.
func (t *Table) Errorf(row, col int, format string, args ...any) error {
	where := t.ColumnName(col)
	if t.columns[col].name != "" {
		where = fmt.Sprintf("column %.40q", where)
	}
	return fmt.Errorf("%s, line %d, %s: %w", t.name, t.Line(row), where, fmt.Errorf(format, args...))
}

// raw returns the text between two separators, or "" past the end of a short row.
func (t *Table) raw(row, place int) string {
	r := &t.rows[row]
	if place >= int(r.cells) {
		return ""
	}
	i := int(r.first) + place
	return t.data[t.bounds[i] : t.bounds[i+1]-1]
}

func (t *Table) notef(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}
