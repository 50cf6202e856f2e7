package table

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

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

// decode takes the file's text, and returns the number of its lines.
func (t *Table) decode(raw []byte) (lines int, err error) {
	if raw, err = unpack(raw); err != nil {
		return 0, fmt.Errorf("its gzip data is damaged (%w); copy or download it again", err)
	}
	if len(raw) > MaxBytes {
		return 0, fmt.Errorf("larger than the limit of %d MiB for a table; keep fewer rows", MaxBytes>>20)
	}
	decoded, err := text.Decode(raw)
	if err != nil {
		return 0, err
	}
	t.data = unsafe.String(unsafe.SliceData(decoded), len(decoded)) // nothing else holds decoded, so it needs no copy
	if strings.IndexByte(t.data, 0) >= 0 {
		return 0, errors.New("not a text table (a workbook, an archive or other binary data); save it as CSV UTF-8")
	}
	lines = lineBreaks(strings.TrimRight(t.data, "\r\n")) + 1
	if lines > MaxRows {
		return 0, fmt.Errorf("%d lines are more than the limit of %d; keep fewer rows", lines, MaxRows)
	}
	return lines, nil
}

// unpack returns what a gzipped file holds, up to one byte past the limit, and any other file as it is.
func unpack(raw []byte) ([]byte, error) {
	if !bytes.HasPrefix(raw, []byte{0x1f, 0x8b}) {
		return raw, nil
	}
	r, err := gzip.NewReader(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, MaxBytes+1))
}

func (t *Table) read(raw []byte) error {
	lines, err := t.decode(raw)
	if err != nil {
		return err
	}
	s := scanner{data: t.data, line: 1}
	s.chooseSeparator(t.options.Decimal)
	l, err := t.findHeading(s)
	if err != nil {
		return err
	}
	if err := t.index(l, lines); err != nil {
		return err
	}
	if err := t.checkLongCells(l); err != nil {
		return err
	}
	t.dropFooter(l.width)
	if len(t.rows) == 0 {
		return errNoRows
	}
	if err := t.checkShortRows(l); err != nil {
		return err
	}
	t.keepColumns(l)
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
func (t *Table) index(l heading, lines int) error {
	if int64(lines)*int64(l.width) > MaxCells {
		return fmt.Errorf("%d lines of %d columns are more than the limit of %d cells; keep fewer", lines, l.width, MaxCells)
	}
	t.top = l
	t.bounds = make([]uint32, 0, min(lines*(l.width+1), len(t.data)+lines+1))
	t.rows = make([]row, 0, lines)
	var comments, headers tally
	for s := l.body; !s.done(); {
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
		case t.data[start] == '#' && cells != l.width:
			comments.add(line)
		case len(l.header) > 1 && cells == l.width && clean(t.data[bounds[1]:bounds[2]-1]) == l.header[1] &&
			slices.Equal(cellsOf(t.data, bounds), l.header):
			headers.add(line)
		case cells > l.width && filled(t.data, bounds[l.width:], 1) > 0:
			return fmt.Errorf("line %d has %d cells, but the table has %d columns; "+
				"remove the extra cells, or quote the one that holds a separator", line, cells, l.width)
		default:
			cells = min(cells, l.width)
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
func (t *Table) checkShortRows(l heading) error {
	short := slices.IndexFunc(t.rows, func(r row) bool { return int(r.cells) < l.width })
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
				r.line, r.cells, l.width)
		}
	}
	return nil
}

// checkLongCells looks at the rows that span lines. Where the quote stands alone and each line would be a whole row
// by itself, two ditto marks have swallowed the rows between them.
func (t *Table) checkLongCells(l heading) error {
	if t.options.FirstEdition {
		return nil
	}
	var long tally
	sep := string(l.body.sep)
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
		isPart := func(line string) bool { return strings.Count(line, sep) != l.width-1 }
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
func (t *Table) keepColumns(l heading) {
	for place := range l.width {
		c := column{place: place}
		if l.header != nil && !strings.HasPrefix(l.header[place], "Unnamed: ") {
			c.name = text.Plain(l.header[place])
		}
		if c.name == "" && t.every(place, func(cell string) bool { return cell == "" }) {
			continue
		}
		if c.name == "" && t.HasHeader() && len(t.columns) == 0 && place < l.width-1 && t.every(place, isWhole) {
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
