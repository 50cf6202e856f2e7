package leabra

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// readPatterns joins the rows of the files. Each must cover the layers that have one of the needed roles.
func (m *model) readPatterns(setup *sim.Setup, part string, files []sim.File, needed ...role) (*patterns, error) {
	set := &patterns{values: make([][]float32, len(m.layerConfigs))}
	for n, file := range files {
		t, err := tables.Read(setup, tables.Nth(part, n), file)
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, m.patternSizes())
		}
		layout, err := m.columnsOf(setup, tables.Nth(part, n), t)
		if err != nil {
			return nil, err
		}
		var covered []string
		for i, columns := range layout.Layers {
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
			if columns[0].Grid && part == tables.Data {
				m.drawUpward()
			}
			covered = append(covered, fmt.Sprintf("%s (%v)", l.name, l.shape))
		}
		if err := set.readNotes(t, layout.Protocol, m.sequences); err != nil {
			return nil, err
		}
		for row := range t.Rows() {
			name := fmt.Sprint("line ", t.Line(row))
			if layout.Label >= 0 {
				name = text.Plain(t.Cell(row, layout.Label))
			}
			set.names = append(set.names, name)
		}
		count := english.Plural(t.Rows(), "pattern", "")
		m.notes = append(m.notes, fmt.Sprintf("%s: %s for %s", t.Name(), count, strings.Join(covered, ", ")))
		m.notes = append(m.notes, t.Notes()...)
		for _, role := range [...]string{frequencyColumn, cyclesColumn, learnColumn} {
			if at, given := layout.Protocol[role]; given {
				m.notes = append(m.notes, fmt.Sprintf("%s: %s %s", t.Name(), t.ColumnName(at), protocolEffects[role]))
			}
		}
		if layout.Unused != nil {
			m.notes = append(m.notes,
				fmt.Sprintf("%s: not used, because no layer is named so: %.200s", t.Name(), strings.Join(layout.Unused, ", ")))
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
	At    int    `json:"at"`
	Name  string `json:"name"`            // without emergent's type mark, index and shape
	Grid  bool   `json:"grid,omitempty"`  // it has emergent's index
	Shape string `json:"shape,omitempty"` // which emergent writes on a grid's first column
	Unit  int    `json:"unit"`            // the number that ends a plain name, or -1
	Word  string `json:"word,omitempty"`  // what ends it instead
}

var (
	// An emergent heading is such as $Name, %Input[2:0,1] or %Input[2:0,0]<2:5,5>.
	emergentHeading = regexp.MustCompile(`^[$%#|@^]?(.*?)(\[\d+:[\d, ]+\](?:<\d+:([\d, ]+)>)?)?$`)
	unitNumber      = regexp.MustCompile(`^[ _.\-\[(]*(\d{1,9})[\])]?$`)
)

// columnLayout gives each column of a table its role. Saved runs hold it as JSON.
type columnLayout struct {
	Layers [][]column `json:"layers"`
	Label  int        `json:"label"` // or -1
	Unused []string   `json:"unused,omitempty"`
	// Protocol has the place of each column that says how the patterns are presented, by its role.
	Protocol map[string]int `json:"protocol,omitempty"`
}

// columnsOf returns the roles that the run has recorded for a table, or else finds them.
func (m *model) columnsOf(setup *sim.Setup, part string, t *table.Table) (columnLayout, error) {
	layout, err := tables.Derive(setup, part, "columns", func() (columnLayout, error) { return m.findColumns(t) })
	if err != nil {
		return layout, err
	}
	fits := len(layout.Layers) == len(m.layerConfigs) && layout.Label < t.Columns()
	for _, columns := range layout.Layers {
		fits = fits && (columns == nil || len(columns) > 0)
		for i, c := range columns {
			fits = fits && c.At >= 0 && c.At < t.Columns()
			columns[i].Word = text.Plain(c.Word)
		}
	}
	for _, at := range layout.Protocol {
		fits = fits && at >= 0 && at < t.Columns()
	}
	if !fits {
		return layout, fmt.Errorf("%s lacks a column that was recorded for it", t.Name())
	}
	layout.Unused = text.PlainAll(layout.Unused)
	return layout, nil
}

func (m *model) findColumns(t *table.Table) (columnLayout, error) {
	layout := columnLayout{Layers: make([][]column, len(m.layerConfigs)), Label: -1, Protocol: map[string]int{}}
	if !t.HasHeader() {
		return layout, fmt.Errorf("%s has no header: start each column's name with its layer's (%s), such as %s0", t.Name(),
			strings.Join(m.layerNames, ", "), m.layerNames[0])
	}
	var others []column
	for at, heading := range t.Names() {
		parts := emergentHeading.FindStringSubmatch(heading)
		c := column{At: at, Name: parts[1], Grid: parts[2] != "", Shape: parts[3], Unit: -1}
		is := func(name string) bool { return table.Key(name) == table.Key(c.Name) || name == heading }
		role := protocolRoles[table.Key(c.Name)]
		switch i := m.layerOf(&c); {
		case m.label != "" && is(m.label):
			layout.Label = at
		case heading == "_H:" || slices.ContainsFunc(m.ignore, is):
		case role != "" && !c.Grid && !m.firstEdition && m.findLayer(c.Name) < 0:
			layout.Protocol[role] = at
		case i >= 0:
			layout.Layers[i] = append(layout.Layers[i], c)
		case c.Grid:
			return layout, fmt.Errorf("%s has patterns for %w, or leave them out with --ignore %s", t.Name(),
				text.Unknown("layer", c.Name, m.layerNames), c.Name)
		default:
			others = append(others, c)
		}
	}
	if m.label != "" && layout.Label < 0 {
		return layout, fmt.Errorf("%s: %w", t.Name(), text.Unknown("column", m.label, t.Names()))
	}
	if layout.Label < 0 {
		i := slices.IndexFunc(others, func(c column) bool { return table.Key(c.Name) == "name" })
		if i < 0 {
			i = slices.IndexFunc(others, func(c column) bool { return !t.IsNumber(0, c.At) })
		}
		if i >= 0 {
			layout.Label = others[i].At
			others = slices.Delete(others, i, i+1)
		}
	}
	for _, role := range [...]string{groupColumn, listColumn} {
		if at, given := layout.Protocol[role]; given && layout.Label < 0 {
			layout.Label = at
		}
	}
	for _, c := range others {
		layout.Unused = append(layout.Unused, c.Name)
	}
	return layout, nil
}

// layerOf returns the layer that a column belongs to, or -1. Of several whose names start the column's, the longest wins.
func (m *model) layerOf(c *column) int {
	if c.Grid {
		return m.findLayer(c.Name)
	}
	for end := min(len(c.Name), longestName); end > 0; end-- {
		if i := m.findLayer(c.Name[:end]); i >= 0 {
			if digits := unitNumber.FindStringSubmatch(c.Name[end:]); digits != nil {
				c.Unit, _ = strconv.Atoi(digits[1]) // nine digits fit
			} else {
				c.Word = strings.Trim(c.Name[end:], " _.-[]()")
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
	case !slices.ContainsFunc(columns, func(c column) bool { return c.Unit < 0 }):
	case slices.ContainsFunc(columns, func(c column) bool { return c.Word == "" }):
		return nil
	case l.unitNames == nil:
		for _, c := range columns {
			l.unitNames = append(l.unitNames, c.Word)
		}
		return nil
	default:
		places := map[string]int{}
		for j, name := range l.unitNames {
			places[table.Key(name)] = j
		}
		for i, c := range columns {
			place, named := places[table.Key(c.Word)]
			columns[i].Unit = place
			if !named {
				return t.Errorf(0, c.At, "layer %s: %v", l.name, text.Unknown("unit", c.Word, l.unitNames))
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b column) int { return cmp.Compare(a.Unit, b.Unit) })
	for i, c := range columns[1:] {
		if c.Unit == columns[i].Unit {
			return t.Errorf(0, c.At, "two columns give the same unit of layer %s: remove or rename one", l.name)
		}
	}
	return nil
}

// readLayer appends a layer's patterns to values.
func readLayer(t *table.Table, l *layerConfig, columns []column, values []float32) ([]float32, error) {
	if err := arrange(t, l, columns); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(columns, func(c column) bool { return c.Shape != "" }); i > 0 {
		return nil, t.Errorf(0, columns[i].At, "the columns of layer %s are out of order: the one with the shape must come first", l.name)
	}
	found := shape{len(columns)}
	var declared shape
	if shapeValue(&declared).Set(columns[0].Shape) == nil && len(declared) > 0 {
		if declared.units() != len(columns) {
			return nil, t.Errorf(0, columns[0].At,
				"layer %s is declared as %v, which is %d units, but the pattern has %d: "+
					"restore the missing columns or correct the header", l.name, declared, declared.units(), len(columns))
		}
		found = declared
	}
	if err := l.fit(found); err != nil {
		return nil, t.Errorf(0, columns[0].At, "%v", err)
	}
	for row := range t.Rows() {
		for _, c := range columns {
			if t.Cell(row, c.At) == "" {
				given := len(slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return t.Cell(row, c.At) == "" }))
				return nil, t.Errorf(row, c.At, "layer %s has %d units, but the pattern has %d: fill in the empty cells", l.name,
					len(columns), given)
			}
			v, err := t.Number(row, c.At)
			if err != nil {
				return nil, err
			}
			if v < 0 || v > 1 {
				return nil, t.Errorf(row, c.At, "%g is no activation for layer %s: scale the patterns to lie from 0 to 1", v, l.name)
			}
			values = append(values, float32(v))
		}
	}
	return values, nil
}
