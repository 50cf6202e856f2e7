package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// MaxClasses is the most classes that a label may have.
const MaxClasses = 1024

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

var errManyClasses = errors.New("too many classes")

// readLabelColumn reads the classes of a table's rows.
func (src *source) readLabelColumn(t *table.Table, col int, known []string) error {
	// Among numbers, NA is a gap. Among words it may be sodium, or North America.
	numeric := isNumeric(t, col) && !slices.ContainsFunc(known, table.IsGap)
	err := src.readClasses(t.Rows(), known, func(row int) (string, error) {
		name, err := word(t, row, col)
		if err != nil {
			src.faults.add(labelFaults(col), err)
		}
		if err != nil || numeric && table.IsGap(name) {
			return "", nil
		}
		return name, nil
	})
	if err == errManyClasses {
		return errNotClasses(t, col, fmt.Sprintf("more than the limit of %d", MaxClasses))
	}
	src.noteSetAside()
	for _, name := range src.labels {
		if slices.Contains([]string{"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "?"}, name) {
			src.notes = append(src.notes, fmt.Sprintf("%q is read as a class; if it means no label, empty those cells", name))
		}
	}
	return err
}

// readClasses gives each row the class of its label, or NoClass if that is "". Classes that known lacks
// follow it, in natural order.
func (src *source) readClasses(rows int, known []string, label func(row int) (string, error)) error {
	names := slices.Clone(known)
	byName := map[string]int32{}
	bySpelling := map[string]int32{}
	for class, name := range names {
		byName[name] = int32(class)
		bySpelling[spelling(name)] = int32(class)
	}
	var respelled []string
	src.classes = make([]int32, rows)
	for row := range src.classes {
		name, err := label(row)
		if err != nil {
			return err
		}
		if name == "" {
			src.classes[row] = NoClass
			continue
		}
		class, ok := byName[name]
		if !ok {
			class, ok = bySpelling[spelling(name)]
			if ok {
				respelled = append(respelled, fmt.Sprintf("%.30q is read as %.30q", name, names[class]))
			} else if len(names) == len(known)+MaxClasses {
				return errManyClasses
			} else {
				class, names = int32(len(names)), append(names, name)
			}
			byName[name], bySpelling[spelling(name)] = class, class
		}
		src.classes[row] = class
	}
	if respelled != nil {
		src.notes = append(src.notes, "in the label, "+list(respelled))
	}
	slices.SortFunc(names[len(known):], compareNatural)
	sorted := make([]int32, len(names))
	for class, name := range names {
		sorted[byName[name]] = int32(class)
	}
	for row, class := range src.classes {
		if class != NoClass {
			src.classes[row] = sorted[class]
		}
	}
	src.labels, src.known = names, len(known)
	return nil
}

// checkClasses refuses a label that is a measurement or a name for each row.
func checkClasses(t *table.Table, col int, names []string) error {
	low := math.Inf(1)
	high := math.Inf(-1)
	fractions := false
	for _, name := range names {
		if value, ok := numberIn(name); ok {
			low = min(low, value)
			high = max(high, value)
			fractions = fractions || value != math.Trunc(value)
		}
	}
	n := len(names)
	scarce := 2*n > t.Rows()
	if n > 10 && (fractions || scarce) || n > 4 && fractions && scarce || n > 50 && high-low > float64(2*n) {
		return errNotClasses(t, col, strconv.Itoa(n))
	}
	return nil
}

func errNotClasses(t *table.Table, col int, howMany string) error {
	return fmt.Errorf("%s: the label %.40q has %s different values in %d rows, so it does not hold classes; "+
		"choose another with --label COLUMN, or predict a number with regress", t.Name(), t.ColumnName(col), howMany, t.Rows())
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

// classCounts counts the rows of each class, new classes included.
func (s *Set) classCounts() []int {
	counts := make([]int, len(s.from.labels))
	for _, row := range s.rows {
		counts[s.from.classes[row]]++
	}
	return counts
}

// commonest returns the class with the most rows, the first of equals.
func (s *Set) commonest() int {
	counts := s.classCounts()
	return slices.Index(counts, slices.Max(counts))
}

// chooseNormal marks the classes that an Anomaly task trains on.
func (d *Dataset) chooseNormal(o Options, all *Set) error {
	d.normal = make([]bool, len(d.Classes))
	for _, word := range o.Normal {
		parts := strings.Split(word, ",")
		if d.findClass(word) >= 0 {
			parts = []string{word}
		}
		for _, part := range parts {
			class := d.findClass(part)
			if class < 0 {
				return fmt.Errorf("%s: %w", all.File(), text.Unknown("normal class", part, d.Classes))
			}
			d.normal[class] = true
		}
	}
	if len(o.Normal) == 0 {
		d.normal[d.likeliestNormal(all, o.FirstEdition)] = true
	}
	return nil
}

// normalNames are what people call the class in which nothing is wrong.
var normalNames = []string{"normal", "ok", "good", "healthy"}

// likeliestNormal returns the commonest class. Among equals the alphabet would prefer "abnormal", so their names decide.
func (d *Dataset) likeliestNormal(all *Set, firstEdition bool) int {
	first := all.commonest()
	counts := all.classCounts()
	if firstEdition || !slices.Contains(counts[first+1:], counts[first]) {
		return first
	}
	for class, name := range d.Classes {
		if counts[class] == counts[first] && slices.Contains(normalNames, strings.ToLower(name)) {
			return class
		}
	}
	d.about = append(d.about, fmt.Sprintf("no one class is the commonest, so %.40s is taken as normal; --set normal=CLASS chooses another",
		d.Classes[first]))
	return first
}

func (d *Dataset) findClass(word string) int {
	word = strings.TrimSpace(word)
	if value, ok := numberIn(word); ok {
		word = numberName(value)
	}
	if class := slices.Index(d.Classes, word); class >= 0 {
		return class
	}
	return slices.IndexFunc(d.Classes, func(name string) bool { return strings.EqualFold(name, word) })
}
