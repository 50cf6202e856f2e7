package dataset

import (
	"fmt"
	"strconv"
)

// PlaceColumn is one part of where a row comes from.
type PlaceColumn struct {
	Name string
	Cell func(row int) string
}

// Places says where a set's rows come from: a line, a file, or a window of either.
func (d *Dataset) Places(set *Set) []PlaceColumn {
	if d.cut == nil {
		return []PlaceColumn{{"line", func(row int) string { return strconv.Itoa(set.Line(row)) }}}
	}
	at := func(row int) piece { return set.from.pieces[set.rows[row]] }
	bounds := func(from, to, format string) []PlaceColumn {
		return []PlaceColumn{
			{from, func(row int) string { return fmt.Sprintf(format, at(row).from) }},
			{to, func(row int) string { return fmt.Sprintf(format, at(row).to) }},
		}
	}
	file := []PlaceColumn{{"file", func(row int) string { return at(row).file }}}
	switch d.cut.Medium {
	case Series:
		return bounds("line", "last_line", "%.0f")
	case Windows:
		return append(file, bounds("start", "end", "%.3f")...)
	}
	return file
}
