package table

import (
	"slices"
	"strconv"
	"strings"
)

// This file decides about a first row that could be either the header or data. Each decision is noted, with the flag that overrules it.

// chooseHeader returns the index of the record that names the columns, or -1. First is that of the first record of numbers.
func (t *Table) chooseHeader(records []record, first int, numeric []bool) int {
	if t.options.Header == NoHeader {
		return -1
	}
	at := bestHeader(records[:first], numeric)
	switch {
	case t.options.Header == WithHeader && at < 0:
		return firstFull(records, len(numeric))
	case t.options.Header == WithHeader:
		return at
	case at >= 0 && !slices.Contains(numeric, true) && !t.options.FirstEdition:
		return t.chooseAmongWords(records, at)
	case at >= 0 || first >= len(records)-1:
		return at
	}
	r := records[first]
	signs := signsOfHeader(r, records[first+1:], numeric)
	if signs.suffice() || signs.standApart() && !t.options.FirstEdition {
		t.noteHeader(r, "it holds numbers")
		return first
	}
	if signs.counting && signs.numbers > 1 || signs.word && (signs.rising || signs.outside) {
		t.noteData(r, "it could name the columns")
	}
	return -1
}

func (t *Table) noteHeader(r record, although string) {
	t.notef("line %d is read as the header, although %s; if it is data, give --header no", r.from.line, although)
}

func (t *Table) noteData(r record, although string) {
	t.notef("line %d is read as data, although %s; if it is the header, give --header yes", r.from.line, although)
}

// firstFull returns the index of the first record that is as wide as the table and is no title, or 0.
func firstFull(records []record, width int) int {
	return max(0, slices.IndexFunc(records, func(r record) bool {
		return len(r.cells) >= width && (width == 1 || slices.ContainsFunc(r.cells[1:], func(cell string) bool { return cell != "" }))
	}))
}

// chooseAmongWords takes a row of words for data if most of them come again in their columns. Copies of the whole row
// do not count, since files that were joined repeat their header.
func (t *Table) chooseAmongWords(records []record, at int) int {
	r := records[at]
	others := slices.DeleteFunc(slices.Clone(records[at:]), func(other record) bool { return slices.Equal(other.cells, r.cells) })
	recurring := 0
	for col, cell := range r.cells {
		if cell != "" && slices.Contains(columnOf(others, col), cell) {
			recurring++
		}
	}
	if 2*recurring > len(r.cells) {
		t.noteData(r, "it holds only words")
		return -1
	}
	if recurring > 0 {
		t.noteHeader(r, "some of its words come again below")
	}
	return at
}

// headerSigns are what suggests that a row of numbers names the columns, as wavelengths and the 0,1,2 of pandas do.
type headerSigns struct {
	numbers   int
	rising    bool // from left to right
	counting  bool // 0, 1, 2 and so on
	outside   bool // each lies beyond all the numbers below it
	word      bool // beside them stands a word that no row repeats
	corner    bool // the first cell is empty, as above an index
	indexed   bool // and the one below it is not
	fractions bool // the next row has one
	floats    bool // every number below has one, even if it is .0
}

func signsOfHeader(r record, rows []record, numeric []bool) headerSigns {
	hasFraction := func(cell string) bool { return strings.ContainsAny(cell, ".,eE") }
	s := headerSigns{rising: true, counting: true, outside: true, floats: true}
	s.corner = r.cells[0] == ""
	s.indexed = rows[0].cells[0] != ""
	s.fractions = slices.ContainsFunc(rows[0].cells, func(cell string) bool { return strings.ContainsAny(cell, ".,") })
	var previous float64
	for col, cell := range r.cells {
		below := columnOf(rows, col)
		if value, ok := parse(cell, point); ok {
			s.rising = s.rising && (s.numbers == 0 || value > previous)
			s.counting = s.counting && cell == strconv.Itoa(s.numbers)
			s.outside = s.outside && liesOutside(value, below)
			s.floats = s.floats && !slices.ContainsFunc(below, func(cell string) bool { return isNumber(cell) && !hasFraction(cell) })
			s.numbers++
			previous = value
		} else if col < len(numeric) && !IsMissing(cell) && !isTime(cell) {
			s.word = s.word || numeric[col] && (col == 0 || col == len(numeric)-1) ||
				!numeric[col] && !slices.Contains(below, cell) && 2*distinct(below) <= len(below)
		}
	}
	return s
}

func liesOutside(value float64, cells []string) bool {
	var lower, higher bool
	for _, cell := range cells {
		if other, ok := parse(cell, point); ok {
			lower = lower || other <= value
			higher = higher || other >= value
		}
	}
	return lower != higher
}

// suffice reports whether the row has so many numbers in order that chance is ruled out. The first edition knew no other rule.
func (s headerSigns) suffice() bool {
	if s.counting && s.numbers > 0 && s.corner {
		return s.indexed
	}
	return s.counting && (s.numbers >= 8 || s.numbers >= 3 && (s.fractions || s.word)) || s.rising && s.word && s.numbers >= 5
}

// standApart reports whether a few numbers in order are also unlike those below them.
func (s headerSigns) standApart() bool {
	return s.numbers > 1 && (s.counting && (s.floats || s.word) || s.rising && s.word && s.outside)
}
