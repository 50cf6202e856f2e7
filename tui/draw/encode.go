package draw

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// String returns the rows with their colour codes.
func (c Canvas) String() string {
	out := make([]byte, 0, 4*c.W*c.H)
	for y := range c.H {
		if y > 0 {
			out = append(out, '\n')
		}
		row := c.row(y)
		pen := Style{}
		for x, cell := range row {
			if cell.Style != pen {
				out = cell.appendCode(out)
				pen = cell.Style
			}
			out = c.appendGlyph(out, row, x)
		}
		if pen != (Style{}) {
			out = Style{}.appendCode(out)
		}
	}
	return string(out)
}

// Lines returns the rows as plain text, without trailing spaces.
func (c Canvas) Lines() []string {
	lines := make([]string, c.H)
	for y := range lines {
		var out []byte
		for x := range c.W {
			out = c.appendGlyph(out, c.row(y), x)
		}
		lines[y] = strings.TrimRight(string(out), " ")
	}
	return lines
}

// appendGlyph blanks a wide character that has lost one of its halves, which would shift the rest of the row.
func (c Canvas) appendGlyph(out []byte, row []cell, x int) []byte {
	r := row[x].r
	switch {
	case r == tail && x > 0 && row[x-1].r != tail && c.runeWidth(row[x-1].r) == 2:
		return out
	case r == tail, c.runeWidth(r) == 2 && (x+1 == len(row) || row[x+1].r != tail):
		r = ' '
	case r > '~':
		r = c.Glyphs.substitute(r)
	}
	return utf8.AppendRune(out, r)
}

func (s Style) appendCode(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	for bit, code := range [...]string{";1", ";2", ";7"} {
		if s.Attributes&(1<<bit) != 0 {
			out = append(out, code...)
		}
	}
	return append(s.Back.appendCode(s.Fore.appendCode(out, '3'), '4'), 'm')
}

func (c Colour) appendCode(out []byte, layer byte) []byte {
	switch {
	case c == 0:
		return out
	case c < 8:
		return append(out, ';', layer, '0'+byte(c))
	}
	return strconv.AppendInt(append(out, ';', layer, '8', ';', '5', ';'), int64(c), 10)
}

// Cost estimates the bytes that a terminal is sent to turn an old canvas into this one, or gives 0 if their sizes differ.
// The renderer writes each row from its first change to its last, colours and all.
func (c Canvas) Cost(old Canvas) (bytes int) {
	const moveBytes, resetBytes, colourBytes = 8, 3, 11
	var pen Style
	for y := 0; y < c.H && c.W == old.W && c.H == old.H; y++ {
		row, was := c.row(y), old.row(y)
		for len(row) > 0 && row[0] == was[0] {
			row, was = row[1:], was[1:]
		}
		for len(row) > 0 && row[len(row)-1] == was[len(row)-1] {
			row = row[:len(row)-1]
		}
		if len(row) > 0 {
			bytes += moveBytes
		}
		for _, cell := range row {
			bytes += utf8.RuneLen(cell.r)
			switch {
			case cell.Style == pen:
			case cell.Style == Style{}:
				bytes += resetBytes
			case cell.Fore != pen.Fore && cell.Back != pen.Back:
				bytes += 2*colourBytes - resetBytes
			default:
				bytes += colourBytes
			}
			pen = cell.Style
		}
	}
	return bytes
}
