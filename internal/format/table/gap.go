package table

import (
	"slices"
	"strings"
)

// IsMissing reports whether a cell is empty or stands for no value, as NA,
// NaN, ? and a spreadsheet's #DIV/0! do.
func IsMissing(cell string) bool {
	if len(cell) > len("#DIV/0!") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "?", "na", "n/a", "nan", "null", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?":
		return true
	}
	return false
}

// IsGap reports whether a cell in a column of numbers stands for no value. That takes in words which elsewhere have a meaning.
func IsGap(cell string) bool {
	isCell := func(word string) bool { return strings.EqualFold(cell, word) }
	return IsMissing(cell) || slices.ContainsFunc(gapWords, isCell)
}

var gapWords = []string{"none", "missing", "unknown", "nil", "n.a.", ".", "--", "–", "—", `\N`}
