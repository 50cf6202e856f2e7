package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// heading is what the start of a file says about the rest.
type heading struct {
	header []string // nil if there is none
	width  int
	body   scanner // stands at the first data row
}

var errNoRows = errors.New("no data rows; export it again, with one row per line")

// unit matches a cell of the row of units that may follow a header.
var unit = text.Pattern(`^(|-|\(.*\)|\[.*\]|%|\p{Sc}|°[CF]?|1/s|` +
	`[pnuµμmckMG]?(m|s|g|V|A|Hz|W|N|Pa|l|L|J|K|S|F|M|Ω|mol|B)([/^²³].*)?|` +
	`(?i:sec|min|h|deg|rad|dB|ppm|px|a\.?u\.?|units?|count|text|eur|usd))$`)

// findHeading tells the title, the header and the data apart.
func (t *Table) findHeading(s scanner) (heading, error) {
	records, err := sample(s)
	if err != nil {
		return heading{}, err
	}
	width := usualWidth(records[len(records)/3:])
	records = slices.DeleteFunc(records, func(r record) bool { return r.hashed() && len(r.cells) != width })
	if len(records) == 0 {
		return heading{}, errNoRows
	}
	numeric := numericColumns(records[len(records)/2:], width)
	first := slices.IndexFunc(records, func(r record) bool { return isData(r, numeric) })
	if first < 0 {
		first = len(records) // a table of words, which must start with its header
	}
	at := t.chooseHeader(records, first, numeric)
	if at < 0 {
		return t.headless(records, numeric)
	}

	t.noteTitle(records[:at])
	header, rows := records[at], records[at+1:]
	if len(rows) > 1 && isUnits(rows[0]) && isData(rows[1], numeric) {
		t.notef("line %d is left out: it gives units", rows[0].from.line)
		rows = rows[1:]
	}
	if len(rows) == 0 {
		return heading{}, errNoRows
	}
	names := header.cells
	if header.hashed() && names[0] != "#" {
		names[0] = names[0][1:]
	}
	if used := usedWidth(rows); used > len(names) {
		if used > len(names)+1 || !startWithRowNames(rows, len(names)) {
			return heading{}, errWidth(header.from.line, len(names), rows[0].from.line, used)
		}
		names = append([]string{""}, names...)
	}
	return heading{header: names, width: len(names), body: rows[0].from}, nil
}

// headless lays out a file whose first row is data. NumPy writes the names in
// a comment above it.
func (t *Table) headless(records []record, numeric []bool) (heading, error) {
	at := max(0, slices.IndexFunc(records, func(r record) bool { return countNumbers(r, numeric) > 0 }))
	if t.options.Header == NoHeader || !t.options.FirstEdition && !slices.Contains(numeric, true) {
		at = firstFull(records, len(numeric))
	}
	for at > 0 && len(records[at-1].cells) == len(numeric) && distinct(records[at-1].cells) > 1 {
		at-- // a row whose numbers are all missing
	}
	if at > 0 && !records[at].spaced {
		above := records[at-1]
		if above.from.sep != blanks && distinct(above.cells) > 1 || above.from.sep == ',' && len(numeric) == 2 && len(above.cells) == 1 {
			return heading{}, errWidth(above.from.line, len(above.cells), records[at].from.line, len(numeric))
		}
	}
	t.noteTitle(records[:at])
	top := heading{width: len(numeric), body: records[at].from}
	if remark, ok := strings.CutPrefix(strings.TrimSpace(records[at].remark), "#"); ok && t.options.Header != NoHeader {
		names, _ := sample(scanner{data: remark, sep: top.body.sep})
		if len(names) == 1 && len(names[0].cells) == top.width && top.width > 1 && countNumbers(names[0], numeric) == 0 {
			top.header = names[0].cells
		}
	}
	return top, nil
}

func errWidth(headerLine, names, rowLine, cells int) error {
	return fmt.Errorf("line %d names %d column(s), but line %d has %d cells; name every column, "+
		"give --decimal , if commas are decimal marks, or start line %d with \"# \" if it is a title",
		headerLine, names, rowLine, cells, headerLine)
}

func (t *Table) noteTitle(title []record) {
	switch len(title) {
	case 0:
	case 1:
		t.notef("line %d is left out: it stands above the table", title[0].from.line)
	default:
		t.notef("lines %d-%d are left out: they stand above the table", title[0].from.line, title[len(title)-1].from.line)
	}
}

// numericColumns marks the columns in which numbers are at least as common as words.
func numericColumns(records []record, width int) []bool {
	numeric := make([]bool, width)
	for col := range numeric {
		numbers, words := 0, 0
		for _, r := range records {
			switch {
			case col >= len(r.cells) || IsMissing(r.cells[col]):
			case isNumber(r.cells[col]):
				numbers++
			default:
				words++
			}
		}
		numeric[col] = numbers > 0 && numbers >= words
	}
	return numeric
}

// countNumbers counts a record's numbers in the numeric columns.
func countNumbers(r record, numeric []bool) int {
	count := 0
	for col, cell := range r.cells {
		if col < len(numeric) && numeric[col] && isNumber(cell) {
			count++
		}
	}
	return count
}

// isData reports whether most numeric columns of a record hold numbers.
func isData(r record, numeric []bool) bool {
	columns := 0
	for _, is := range numeric {
		if is {
			columns++
		}
	}
	return 2*len(r.cells) > len(numeric) && 2*countNumbers(r, numeric) > columns
}

// bestHeader returns the record that names the most columns, or -1. Of two
// equals the first wins, so that a faulty first row is reported and not taken
// for the header, unless the first is set apart as a title is.
func bestHeader(above []record, numeric []bool) int {
	best, most := -1, 0
	for i, r := range above {
		names := 0
		overNumbers := !slices.Contains(numeric, true)
		for col, cell := range r.cells {
			if !IsMissing(cell) && !isNumber(cell) && !isTime(cell) {
				names++
				overNumbers = overNumbers || col < len(numeric) && numeric[col]
			}
		}
		if names <= countNumbers(r, numeric) || !overNumbers || !spans(r, numeric) {
			continue
		}
		names = distinct(r.cells)
		if best >= 0 && best == i-1 && names <= most+1 && isUnits(r) {
			continue
		}
		if names > most || names == most && slices.Contains(numeric, true) && (r.spaced || isDetail(above[best])) {
			best, most = i, names
		}
	}
	return best
}

// spans reports whether a record is about as wide as the table. R leaves out
// the name of the first column, and pandas leaves it empty.
func spans(r record, numeric []bool) bool {
	last := len(numeric) - 1
	for last > 0 && !numeric[last] {
		last--
	}
	if distinct(r.cells) == 1 && len(numeric) > 2 {
		return last <= 1 && r.cells[min(last, len(r.cells)-1)] != "" && len(r.cells) > 1
	}
	return len(r.cells) >= last
}

// isDetail reports whether a record reads like "Exported:,2024-05-01".
func isDetail(r record) bool {
	return r.hashed() || strings.Contains(r.cells[0], ": ") || strings.HasSuffix(r.cells[0], ":") || slices.ContainsFunc(r.cells, isTime)
}

func isUnits(r record) bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return !unit().MatchString(cell) })
}

// startWithRowNames reports whether the first cells can be R's row names.
// Under a single name, "1,5" is more likely a decimal comma.
func startWithRowNames(rows []record, names int) bool {
	if names == 1 && !rows[0].quoted(0) {
		return false
	}
	firsts := columnOf(rows, 0)
	fractions := slices.ContainsFunc(firsts, func(cell string) bool { return isNumber(cell) && !isWhole(cell) })
	return distinct(firsts) == len(firsts) && (!fractions || rows[0].quoted(0))
}
