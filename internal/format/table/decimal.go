package table

import (
	"strconv"
	"strings"
)

// findDecimalMarks decides how each column reads a value such as 1,234 or
// 1.234: by its own values that allow one reading, or else by the table's.
func (t *Table) findDecimalMarks(sep byte) {
	switch {
	case t.options.Decimal == DecimalComma:
		t.setDecimalMark(comma)
		return
	case t.options.Decimal == DecimalPoint, sep == ',' && !strings.Contains(t.data[t.bounds[0]:], `"`):
		t.setDecimalMark(point)
		return
	}
	// Only the marks that occur are looked for, and in each column until the first clear value.
	var sought, found marks
	if body := t.data[t.bounds[0]:]; strings.Contains(body, ",") {
		sought = point | comma
	} else if strings.Contains(body, ".") {
		sought = point
	}
	for row := 0; row < len(t.rows) && sought != 0 && !(sought == point && found == point); row++ {
		for col := range t.columns {
			c := &t.columns[col]
			raw := t.raw(row, c.place)
			if c.decimal&point == 0 && strings.IndexByte(raw, '.') >= 0 || c.decimal&comma == 0 && strings.IndexByte(raw, ',') >= 0 {
				c.decimal |= onlyMark(clean(raw))
				found |= c.decimal
			}
		}
	}
	for col := range t.columns {
		c := &t.columns[col]
		if c.decimal == 0 {
			c.decimal = found
			if sought&comma != 0 {
				t.noteGrouping(col)
			}
		}
		if c.decimal == 0 && sought != 0 && !t.mayGroupWithPoints(c.place, sep) {
			c.decimal = pointIfAny
		}
	}
}

func (t *Table) setDecimalMark(mark marks) {
	for col := range t.columns {
		t.columns[col].decimal = mark
	}
}

// noteGrouping says so if only the other columns show that a column's 73,583 is a whole number.
func (t *Table) noteGrouping(col int) {
	c := t.columns[col]
	group, other := ",", DecimalComma
	if c.decimal == comma {
		group, other = ".", DecimalPoint
	} else if c.decimal != point {
		return
	}
	for row := range t.rows {
		if strings.Contains(t.raw(row, c.place), group) && t.IsNumber(row, col) {
			value, _ := t.Number(row, col) // the column has one mark, so no number is ambiguous
			t.notef("%.40q on line %d is read as %s, going by the other columns; if it has a fraction, give --decimal %s",
				t.Cell(row, col), t.Line(row), strconv.FormatFloat(value, 'f', -1, 64), DecimalNames[other])
			return
		}
	}
}

// onlyMark returns the decimal mark of a number that allows just one reading, or 0.
func onlyMark(cell string) marks {
	_, pointOK := parse(cell, point)
	_, commaOK := parse(cell, comma)
	switch {
	case pointOK == commaOK:
		return 0
	case pointOK:
		return point
	}
	return comma
}

// mayGroupWithPoints reports whether 1.234 may well be a whole number: the
// semicolon goes with that habit, and so does a column of 980 and 1.234.
func (t *Table) mayGroupWithPoints(place int, sep byte) bool {
	if sep == ',' || sep == blanks {
		return false
	}
	return sep == ';' && len(t.columns) > 1 ||
		!t.every(place, func(cell string) bool { return cell == "0" || !isWhole(strings.TrimPrefix(cell, "-")) })
}
