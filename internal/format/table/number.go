package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
	pointIfAny // no value shows the mark, but 1.234 has no reason to be doubted
)

// Number returns a cell's value, which is finite. A cell that is empty, not a
// number or ambiguous is an error.
func (t *Table) Number(row, col int) (float64, error) { return t.number(row, col, false) }

// NumberOrGap is Number, but returns NaN for a cell that IsGap.
func (t *Table) NumberOrGap(row, col int) (float64, error) { return t.number(row, col, true) }

func (t *Table) number(row, col int, gaps bool) (float64, error) {
	c := &t.columns[col]
	raw := t.raw(row, c.place)
	if value, fraction, ok := parseShort(raw); ok && (fraction != 3 || c.decimal == point || c.decimal == pointIfAny) {
		return value, nil
	}
	cell := clean(raw)
	byPoint, pointOK := parse(cell, point)
	if pointOK && c.decimal == point {
		return byPoint, nil
	}
	byComma, commaOK := parse(cell, comma)
	switch {
	case commaOK && (c.decimal == comma || !pointOK || byPoint == byComma):
		return byComma, nil
	case pointOK && (!commaOK || c.decimal == pointIfAny && !strings.Contains(cell, ",")):
		return byPoint, nil
	case pointOK:
		return 0, t.Errorf(row, col, "%.40q can mean %v or %v; give --decimal . for the first, or --decimal , for the second",
			cell, byPoint, byComma)
	case gaps && IsGap(cell):
		return math.NaN(), nil
	case cell == "":
		return 0, t.Errorf(row, col, "the cell is empty; fill it in or remove the row")
	}
	return 0, t.Errorf(row, col, "%.40q is not a finite number; correct it or remove the row", cell)
}

// Numbers returns every Number of a column, or the first error.
func (t *Table) Numbers(col int) ([]float64, error) {
	values := make([]float64, len(t.rows))
	for row := range values {
		var err error
		if values[row], err = t.Number(row, col); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// IsNumber reports whether a cell is written as a number, even an ambiguous one.
func (t *Table) IsNumber(row, col int) bool { return isNumber(t.Cell(row, col)) }

func isNumber(cell string) bool {
	_, ok := parse(cell, point)
	if !ok {
		_, ok = parse(cell, comma)
	}
	return ok
}

func isWhole(cell string) bool { return cell != "" && leadingDigits(cell) == len(cell) }

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return n
}

// parseShort reads the commonest numbers, such as 16 and -0.25, and counts the
// digits after the point. Up to 15 digits and their power of ten are exact in
// a float64, so one division rounds correctly.
func parseShort(s string) (value float64, fraction int, ok bool) {
	negative := s != "" && s[0] == '-'
	if negative {
		s = s[1:]
	}
	if s == "" || len(s) > 15 {
		return 0, 0, false
	}
	var digits int64
	for i := range len(s) {
		if d := s[i] - '0'; d <= 9 {
			digits = digits*10 + int64(d)
		} else if s[i] == '.' && fraction == 0 && i < len(s)-1 {
			fraction = len(s) - 1 - i
		} else {
			return 0, 0, false
		}
	}
	value = float64(digits)
	if fraction > 0 {
		value /= math.Pow10(fraction)
	}
	if negative {
		value = -value
	}
	return value, fraction, true
}

// groupMarks may stand between groups of three digits under either decimal mark.
var groupMarks = []string{" ", "\u00a0", "\u202f", "\u2009", "'", "’"}

// cutSigns strips what a spreadsheet writes around a number: a currency sign,
// and a minus before it, after it or as brackets.
func cutSigns(s string) (rest string, negative bool) {
	trim := func(s string) string {
		return strings.TrimFunc(s, func(r rune) bool {
			return r == '$' || r == ' ' || r > unicode.MaxASCII && unicode.In(r, unicode.Sc, unicode.Zs)
		})
	}
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = strings.Replace(width.Fold.String(s), "−", "-", 2)
	}
	s = trim(s)
	switch last := len(s) - 1; {
	case last < 1:
		return s, false
	case s[0] == '-' || s[0] == '+':
		return trim(s[1:]), s[0] == '-'
	case s[0] == '(' && s[last] == ')':
		return trim(s[1:last]), true
	case s[last] == '-':
		return trim(s[:last]), true
	}
	return s, false
}

// parse reads a finite number that is written with one given decimal mark. It
// may have an exponent, thousands separators, a currency sign or a % sign.
func parse(s string, decimal marks) (float64, bool) {
	if value, fraction, ok := parseShort(s); ok && (fraction == 0 || decimal == point) {
		return value, true
	}
	mark, group := byte('.'), ","
	if decimal == comma {
		mark, group = ',', "."
	}
	plain := make([]byte, 0, 32)
	s, negative := cutSigns(s)
	if negative {
		plain = append(plain, '-')
	}
	s, percent := strings.CutSuffix(s, "%")
	if percent {
		s = strings.TrimSpace(s)
	}
	n := leadingDigits(s)
	grouped := n >= 1 && n <= 3 && s[0] != '0'
	plain = append(plain, s[:n]...)
	s = s[n:]
	if grouped && s != "" && s[0] != mark {
		for _, other := range groupMarks {
			if strings.HasPrefix(s, other) {
				group = other
			}
		}
		for strings.HasPrefix(s, group) && leadingDigits(s[len(group):]) == 3 {
			plain = append(plain, s[len(group):][:3]...)
			s = s[len(group)+3:]
			if s != "" && s[0]|0x20 == 'e' {
				return 0, false // 1,234e5 has a decimal comma
			}
		}
	}
	if s != "" && s[0] == mark {
		plain = append(plain, '.')
		s = s[1:]
	} else if n == 0 {
		return 0, false
	}
	for i := range len(s) {
		if c := s[i]; c-'0' > 9 && c|0x20 != 'e' && c != '-' && c != '+' {
			return 0, false
		}
	}
	plain = append(plain, s...)
	if percent {
		plain = append(plain, "e-2"...)
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	return value, err == nil
}
