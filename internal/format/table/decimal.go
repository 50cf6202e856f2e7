package table

import "strings"

// findDecimalMarks decides how each column reads a value such as 1,234 or
// 1.234: by its own values that allow one reading, or else by the table's.
func (t *Table) findDecimalMarks(sep byte) {
	if sep == ',' && !strings.Contains(t.data[t.bounds[0]:], `"`) {
		for col := range t.columns {
			t.columns[col].decimal = point
		}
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
		}
		if c.decimal == 0 && sought != 0 && !t.mayGroupWithPoints(c.place, sep) {
			c.decimal = pointIfAny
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
