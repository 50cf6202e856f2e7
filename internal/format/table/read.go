package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Read parses the content of the file called name. It does not keep raw.
func Read(name string, raw []byte) (*Table, error) { return Options{}.Read(name, raw) }

// Read is the package's Read, with these options.
func (o Options) Read(name string, raw []byte) (*Table, error) {
	t := &Table{name: text.Plain(name), options: o}
	if err := t.read(raw); err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	return t, nil
}

func (t *Table) read(raw []byte) error {
	lines, err := t.decode(raw)
	if err != nil {
		return err
	}
	s := scanner{data: t.data, line: 1}
	s.chooseSeparator(t.options.Decimal)
	top, err := t.findHeading(s)
	if err != nil {
		return err
	}
	if err := t.index(top, lines); err != nil {
		return err
	}
	if err := t.checkLongCells(top); err != nil {
		return err
	}
	t.dropFooter(top.width)
	if len(t.rows) == 0 {
		return errNoRows
	}
	if err := t.checkShortRows(top); err != nil {
		return err
	}
	t.keepColumns(top)
	if len(t.columns) == 0 {
		return errNoRows
	}
	t.findDecimalMarks(s.sep)
	t.dropSums()
	return nil
}

// tally counts lines of one kind, for a single note about them all.
type tally struct{ count, first int }

func (c *tally) add(line int) {
	c.count++
	if c.count == 1 {
		c.first = line
	}
}

func (t *Table) noteTally(c tally, what string) {
	if c.count == 1 {
		t.notef("line %d %s", c.first, what)
	} else if c.count > 1 {
		t.notef("line %d %s (and %d more like it)", c.first, what, c.count-1)
	}
}

// index records where the cells of every data row are.
func (t *Table) index(top heading, lines int) error {
	if int64(lines)*int64(top.width) > MaxCells {
		return fmt.Errorf("%d lines of %d columns are more than the limit of %d cells; keep fewer", lines, top.width, MaxCells)
	}
	t.top = top
	t.bounds = make([]uint32, 0, min(lines*(top.width+1), len(t.data)+lines+1))
	t.rows = make([]row, 0, lines)
	var comments, headers tally
	for s := top.body; !s.done(); {
		start := s.pos
		line := s.line
		first := len(t.bounds)
		if c := t.data[start]; (c == '#' || c == ' ' || c == '`') && isRemark(t.data[start:]) {
			if c != '`' {
				comments.add(line)
			}
			s.skipLine()
			continue
		}
		all, err := s.record(t.bounds)
		if err != nil {
			return err
		}
		bounds := all[first:]
		cells := len(bounds) - 1
		switch {
		case filled(t.data, bounds, 1) == 0:
		case t.data[start] == '#' && cells != top.width:
			comments.add(line)
		case len(top.header) > 1 && cells == top.width && clean(t.data[bounds[1]:bounds[2]-1]) == top.header[1] &&
			slices.Equal(cellsOf(t.data, bounds), top.header):
			headers.add(line)
		case cells > top.width && filled(t.data, bounds[top.width:], 1) > 0:
			return fmt.Errorf("line %d has %d cells, but the table has %d columns; "+
				"remove the extra cells, or quote the one that holds a separator", line, cells, top.width)
		default:
			cells = min(cells, top.width)
			t.bounds = all[:first+cells+1]
			t.rows = append(t.rows, row{first: uint32(first), cells: uint32(cells), line: uint32(line)})
		}
	}
	t.noteTally(comments, "is left out: it is a comment")
	t.noteTally(headers, "is left out: it repeats the header")
	return nil
}

// checkShortRows accepts a row that stops early only where nothing can have
// slipped into the wrong column: some programs leave off empty cells at the
// end, but a row that lacks a number may lack it anywhere.
func (t *Table) checkShortRows(top heading) error {
	short := slices.IndexFunc(t.rows, func(r row) bool { return int(r.cells) < top.width })
	if short < 0 {
		return nil
	}
	needed := 0 // cells up to the last column that holds a number
	for row, r := range t.rows {
		for place := int(r.cells) - 1; place >= needed; place-- {
			if isNumber(clean(t.raw(row, place))) {
				needed = place + 1
			}
		}
	}
	for _, r := range t.rows[short:] {
		if int(r.cells) < needed {
			return fmt.Errorf("line %d has %d cell(s), but the table has %d columns; complete the row or remove it",
				r.line, r.cells, top.width)
		}
	}
	return nil
}

// checkLongCells looks at the rows that span lines. Where the quote stands alone and each line would be a whole row
// by itself, two ditto marks have swallowed the rows between them.
func (t *Table) checkLongCells(top heading) error {
	if t.options.FirstEdition {
		return nil
	}
	var long tally
	sep := string(top.body.sep)
	for i, r := range t.rows {
		if i+1 < len(t.rows) && t.rows[i+1].line == r.line+1 {
			continue
		}
		whole := t.data[t.bounds[r.first] : t.bounds[r.first+r.cells]-1]
		breaks := lineBreaks(whole)
		if breaks == 0 {
			continue
		}
		long.add(int(r.line))
		lines := strings.FieldsFunc(whole, func(c rune) bool { return c == '\n' || c == '\r' })
		isPart := func(line string) bool { return strings.Count(line, sep) != top.width-1 }
		loneQuote := strings.Contains(sep+lines[0]+sep, sep+`"`+sep)
		if loneQuote && !slices.ContainsFunc(lines, isPart) {
			return fmt.Errorf("one cell spans lines %d to %d, which look like rows: a quote opens on the first and closes on the last; "+
				"remove the two quotes, or write out what they stand for", r.line, int(r.line)+breaks)
		}
	}
	t.noteTally(long, "starts a quoted cell that spans several lines")
	return nil
}

// keepColumns lists the columns, without the unnamed ones that are empty or an index.
func (t *Table) keepColumns(top heading) {
	for place := range top.width {
		c := column{place: place}
		if top.header != nil && !strings.HasPrefix(top.header[place], "Unnamed: ") {
			c.name = text.Plain(top.header[place])
		}
		if c.name == "" && t.every(place, func(cell string) bool { return cell == "" }) {
			continue
		}
		if c.name == "" && t.HasHeader() && len(t.columns) == 0 && place < top.width-1 && t.every(place, isWhole) {
			t.notef("column %d is left out: it is an unnamed index", place+1)
			continue
		}
		t.columns = append(t.columns, c)
	}
	t.indexNames()
}

func (t *Table) indexNames() {
	t.byKey = make(map[string][]int, len(t.columns))
	for col, name := range t.Names() {
		key := Key(name)
		t.byKey[key] = append(t.byKey[key], col)
	}
}

// every reports whether all the cells at a place pass a test.
func (t *Table) every(place int, test func(cell string) bool) bool {
	for row := range t.rows {
		if !test(clean(t.raw(row, place))) {
			return false
		}
	}
	return true
}
