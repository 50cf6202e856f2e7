package leabra

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// readPatterns joins the rows of the files. Each must cover the layers that have one of the needed roles.
func (m *model) readPatterns(files []sim.File, needed ...role) (*patterns, error) {
	set := &patterns{values: make([][]float32, len(m.layerConfigs))}
	for _, file := range files {
		t, err := table.Read(file.Name, file.Bytes)
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, m.patternSizes())
		}
		layout, err := m.findColumns(t)
		if err != nil {
			return nil, err
		}
		var covered []string
		for i, columns := range layout.layers {
			l := &m.layerConfigs[i]
			switch {
			case columns == nil && (slices.Contains(needed, l.role) || set.values[i] != nil):
				return nil, missingLayer(t.Name(), l)
			case columns == nil:
				continue
			case set.values[i] == nil && set.names != nil:
				return nil, missingLayer(text.Plain(files[0].Name), l)
			}
			if set.values[i], err = readLayer(t, l, columns, set.values[i]); err != nil {
				return nil, err
			}
			covered = append(covered, fmt.Sprintf("%s (%v)", l.name, l.shape))
		}
		for row := range t.Rows() {
			name := fmt.Sprint("line ", t.Line(row))
			if layout.label >= 0 {
				name = text.Plain(t.Cell(row, layout.label))
			}
			set.names = append(set.names, name)
		}
		m.notes = append(m.notes, fmt.Sprintf("%s: %d patterns for %s", t.Name(), t.Rows(), strings.Join(covered, ", ")))
		m.notes = append(m.notes, t.Notes()...)
		if layout.unused != nil {
			m.notes = append(m.notes, fmt.Sprintf("%s: not used, because no layer is named so: %.200s", t.Name(), strings.Join(layout.unused, ", ")))
		}
	}
	return set, nil
}

// patternSizes says what a row must hold, for a message about one that is too short or too long.
func (c *config) patternSizes() string {
	var sizes []string
	for i, l := range c.layerConfigs {
		if len(l.shape) > 0 && (l.role == input || l.role == target || l.role == autoRole && !c.fed(i)) {
			sizes = append(sizes, fmt.Sprintf("layer %s has %d units", l.name, l.shape.units()))
		}
	}
	if sizes == nil {
		return ""
	}
	return " (" + strings.Join(sizes, ", ") + ")"
}

// column is what a heading says.
type column struct {
	at    int
	name  string // without emergent's type mark, index and shape
	grid  bool   // it has emergent's index
	shape string // which emergent writes on a grid's first column
	unit  int    // the number that ends a plain name, or -1
	word  string // what ends it instead
}

var (
	// An emergent heading is such as $Name, %Input[2:0,1] or %Input[2:0,0]<2:5,5>.
	emergentHeading = regexp.MustCompile(`^[$%#|@^]?(.*?)(\[\d+:[\d, ]+\](?:<\d+:([\d, ]+)>)?)?$`)
	unitNumber      = regexp.MustCompile(`^[ _.\-\[(]*(\d{1,9})[\])]?$`)
)

type columnLayout struct {
	layers [][]column
	label  int // or -1
	unused []string
}

func (m *model) findColumns(t *table.Table) (columnLayout, error) {
	layout := columnLayout{layers: make([][]column, len(m.layerConfigs)), label: -1}
	if !t.HasHeader() {
		return layout, fmt.Errorf("%s has no header: start each column's name with its layer's (%s), such as %s0", t.Name(), strings.Join(m.layerNames, ", "), m.layerNames[0])
	}
	var others []column
	for at, heading := range t.Names() {
		parts := emergentHeading.FindStringSubmatch(heading)
		c := column{at: at, name: parts[1], grid: parts[2] != "", shape: parts[3], unit: -1}
		is := func(name string) bool { return table.Key(name) == table.Key(c.name) || name == heading }
		switch i := m.layerOf(&c); {
		case m.label != "" && is(m.label):
			layout.label = at
		case heading == "_H:" || slices.ContainsFunc(m.ignore, is):
		case i >= 0:
			layout.layers[i] = append(layout.layers[i], c)
		case c.grid:
			return layout, fmt.Errorf("%s has patterns for %w, or leave them out with --ignore %s", t.Name(), text.Unknown("layer", c.name, m.layerNames), c.name)
		default:
			others = append(others, c)
		}
	}
	if m.label != "" && layout.label < 0 {
		return layout, fmt.Errorf("%s: %w", t.Name(), text.Unknown("column", m.label, t.Names()))
	}
	if layout.label < 0 {
		i := slices.IndexFunc(others, func(c column) bool { return table.Key(c.name) == "name" })
		if i < 0 {
			i = slices.IndexFunc(others, func(c column) bool { return !t.IsNumber(0, c.at) })
		}
		if i >= 0 {
			layout.label = others[i].at
			others = slices.Delete(others, i, i+1)
		}
	}
	for _, c := range others {
		layout.unused = append(layout.unused, c.name)
	}
	return layout, nil
}

// layerOf returns the layer that a column belongs to, or -1. Of several whose names start the column's, the longest wins.
func (m *model) layerOf(c *column) int {
	if c.grid {
		return m.findLayer(c.name)
	}
	for end := min(len(c.name), longestName); end > 0; end-- {
		if i := m.findLayer(c.name[:end]); i >= 0 {
			if digits := unitNumber.FindStringSubmatch(c.name[end:]); digits != nil {
				c.unit, _ = strconv.Atoi(digits[1]) // nine digits fit
			} else {
				c.word = strings.Trim(c.name[end:], " _.-[]()")
			}
			return i
		}
	}
	return -1
}

// arrange puts a layer's columns in the order of its units. That is the file's order, as in emergent, unless the columns
// are plainly numbered, or carry the names that an earlier file gave the units.
func arrange(t *table.Table, l *layerConfig, columns []column) error {
	switch {
	case !slices.ContainsFunc(columns, func(c column) bool { return c.unit < 0 }):
	case slices.ContainsFunc(columns, func(c column) bool { return c.word == "" }):
		return nil
	case l.unitNames == nil:
		for _, c := range columns {
			l.unitNames = append(l.unitNames, c.word)
		}
		return nil
	default:
		places := map[string]int{}
		for j, name := range l.unitNames {
			places[table.Key(name)] = j
		}
		for i, c := range columns {
			place, named := places[table.Key(c.word)]
			columns[i].unit = place
			if !named {
				return t.Errorf(0, c.at, "layer %s: %v", l.name, text.Unknown("unit", c.word, l.unitNames))
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b column) int { return cmp.Compare(a.unit, b.unit) })
	for i, c := range columns[1:] {
		if c.unit == columns[i].unit {
			return t.Errorf(0, c.at, "two columns give the same unit of layer %s: remove or rename one", l.name)
		}
	}
	return nil
}

// readLayer appends a layer's patterns to values.
func readLayer(t *table.Table, l *layerConfig, columns []column, values []float32) ([]float32, error) {
	if err := arrange(t, l, columns); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(columns, func(c column) bool { return c.shape != "" }); i > 0 {
		return nil, t.Errorf(0, columns[i].at, "the columns of layer %s are out of order: the one with the shape must come first", l.name)
	}
	found := shape{len(columns)}
	var declared shape
	if shapeValue(&declared).Set(columns[0].shape) == nil && len(declared) > 0 {
		if declared.units() != len(columns) {
			return nil, t.Errorf(0, columns[0].at, "layer %s is declared as %v, which is %d units, but the pattern has %d: restore the missing columns or correct the header", l.name, declared, declared.units(), len(columns))
		}
		found = declared
	}
	if err := l.fit(found); err != nil {
		return nil, t.Errorf(0, columns[0].at, "%v", err)
	}
	for row := range t.Rows() {
		for _, c := range columns {
			if t.Cell(row, c.at) == "" {
				given := len(slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return t.Cell(row, c.at) == "" }))
				return nil, t.Errorf(row, c.at, "layer %s has %d units, but the pattern has %d: fill in the empty cells", l.name, len(columns), given)
			}
			v, err := t.Number(row, c.at)
			if err != nil {
				return nil, err
			}
			if v < 0 || v > 1 {
				return nil, t.Errorf(row, c.at, "%g is no activation for layer %s: scale the patterns to lie from 0 to 1", v, l.name)
			}
			values = append(values, float32(v))
		}
	}
	return values, nil
}
