package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file turns a column of words into one feature for each.

// MaxCategories is the most different values that a text feature may hold, unless it is asked for by name.
const MaxCategories = 32

// categories returns the different values of a text feature, or the reason why it makes none.
func categories(t *table.Table, col int, keep bool) (names []string, reason string, err error) {
	most := MaxCategories
	if keep {
		most = MaxClasses
	}
	seen := map[string]string{} // the first name of each spelling
	met := map[string]bool{}
	var example string
	filled := 0
	for row := 0; row < t.Rows() && len(seen) <= most; row++ {
		cell := t.Cell(row, col)
		if cell == "" {
			continue
		}
		filled++
		if met[cell] {
			continue
		}
		met[cell] = true
		name, fault := word(t, row, col)
		if fault != nil {
			name = text.Plain(cell)
			err = cmp.Or(err, orIgnore(fault, t, col))
		}
		example = cmp.Or(example, name)
		if key := spelling(name); seen[key] == "" {
			seen[key] = name
		}
	}
	isFreeText := len(seen) > most || len(seen) > 4 && len(seen) == filled && !keep
	switch {
	case isFreeText && shareAUnit(seen):
		return nil, "", orIgnore(fmt.Errorf("%s: column %.40q has numbers with a unit, such as %.24q; move the unit to the header",
			t.Name(), t.ColumnName(col), example), t, col)
	case isFreeText && keep:
		return nil, "", fmt.Errorf("%s: --keep: column %.40q has more than the limit of %d different words; "+
			"write plain numbers, or leave it out", t.Name(), t.ColumnName(col), most)
	case isFreeText:
		return nil, fmt.Sprintf("names or free text, such as %.24q; --keep %s makes a feature of each", example, flagValue(t, col)), nil
	case len(seen) == 1 && filled == t.Rows():
		return nil, "the same text in every row", err
	}
	return slices.SortedFunc(maps.Values(seen), compareNatural), "", err
}

// shareAUnit reports whether the words are numbers that all end alike, as 5 kg and 7.5 kg do. Leaving them out would lose a measurement.
func shareAUnit(words map[string]string) bool {
	units := map[string]bool{}
	for _, word := range words {
		unit := strings.TrimLeft(word, "+-0123456789., ")
		if unit == word {
			return false
		}
		if unit != "" {
			units[unit] = true
		}
	}
	return len(units) == 1
}

// category returns the index of a text feature's value, or -1 for a new one.
func (in *Input) category(name string) int {
	if i := slices.Index(in.Categories, name); i >= 0 {
		return i
	}
	key := spelling(name)
	return slices.IndexFunc(in.Categories, func(known string) bool { return spelling(known) == key })
}
