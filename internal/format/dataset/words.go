package dataset

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file says when two cells hold the same word, and how words sort.

// word returns a cell as a class or a category. Numbers go by value, so that 1.0 is 1. An empty cell gives "".
func word(t *table.Table, row, col int) (string, error) {
	cell := t.Cell(row, col)
	switch {
	case t.IsNumber(row, col):
		value, err := t.Number(row, col)
		return numberName(value), err
	case strings.ContainsRune(cell, utf8.RuneError): // different words could have become the same
		return "", t.Errorf(row, col, "%.40q has letters that are not UTF-8; save the file as CSV UTF-8", cell)
	}
	return text.Plain(cell), nil
}

// spelling returns what the ways of typing one word have in common: "good",
// "Good" and "GOOD." are one class. Case still counts in a code such as "a" or "AaBb".
func spelling(name string) string {
	name = norm.NFKC.String(name)
	lower := strings.ToLower(name)
	_, first := utf8.DecodeRuneInString(name)
	isWord := strings.HasSuffix(lower, name[first:]) || name == strings.ToUpper(name) || strings.Contains(name, " ")
	if isWord && utf8.RuneCountInString(name) > 2 {
		return strings.TrimSuffix(lower, ".")
	}
	return name
}

func numberName(value float64) string {
	if value == 0 {
		return "0" // also for -0
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func numberIn(name string) (float64, bool) {
	value, err := strconv.ParseFloat(name, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// compareNatural puts numbers first, by value, and then words, with run2 before run10.
func compareNatural(a, b string) int {
	x, aIsNumber := numberIn(a)
	y, bIsNumber := numberIn(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Or(cmp.Compare(x, y), strings.Compare(a, b))
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return cmp.Or(strings.Compare(sortKey(a), sortKey(b)), strings.Compare(a, b))
}

// sortKey lowers the case and pads each run of digits to one length.
func sortKey(name string) string {
	const padded = 20
	var key strings.Builder
	for rest := strings.ToLower(spelling(name)); rest != ""; {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if digits > 0 {
			key.WriteString(strings.Repeat("0", max(0, padded-digits)))
		}
		n := max(digits, 1)
		key.WriteString(rest[:n])
		rest = rest[n:]
	}
	return key.String()
}
