// Package draw paints text, plots, dots and heat maps on a grid of terminal cells, in the colours and glyphs that a terminal has.
package draw

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/text"
)

type cell struct {
	r rune
	Style
}

// tail fills the second cell of a wide character.
const tail rune = 0

// Canvas is a rectangle of cells. Whatever is drawn outside it is dropped, so no size needs a special case.
type Canvas struct {
	*Theme
	W, H   int
	cells  []cell
	stride int
}

// NewCanvas returns a blank canvas.
func NewCanvas(theme *Theme, width, height int) Canvas {
	width, height = max(width, 0), max(height, 0)
	return Canvas{theme, width, height, slices.Repeat([]cell{{r: ' '}}, width*height), width}
}

// Rect returns the rectangle with that corner and size. A negative size gives an empty one.
func Rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}

// Part returns a window on the canvas, which shares its cells.
func (c Canvas) Part(r image.Rectangle) Canvas {
	r = r.Intersect(Rect(0, 0, c.W, c.H))
	if r.Empty() {
		return Canvas{Theme: c.Theme}
	}
	return Canvas{c.Theme, r.Dx(), r.Dy(), c.cells[r.Min.Y*c.stride+r.Min.X:], c.stride}
}

// Sub is Part for a corner and a size.
func (c Canvas) Sub(x, y, width, height int) Canvas { return c.Part(Rect(x, y, width, height)) }

func (c Canvas) row(y int) []cell { return c.cells[y*c.stride:][:c.W] }

func (c Canvas) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= c.W || y >= c.H {
		return &cell{}
	}
	return &c.cells[y*c.stride+x]
}

// Set puts a glyph that is one cell wide.
func (c Canvas) Set(x, y int, r rune, style Style) { *c.at(x, y) = cell{r, style} }

// IsBlank reports whether a stretch of a row is inside the canvas and has nothing on it.
func (c Canvas) IsBlank(x, y, width int) bool {
	for i := range width {
		if c.at(x+i, y).r != ' ' {
			return false
		}
	}
	return true
}

// Fill puts the same glyph in every cell.
func (c Canvas) Fill(r rune, style Style) {
	for y := range c.H {
		row := c.row(y)
		for x := range row {
			row[x] = cell{r, style}
		}
	}
}

// Highlight marks every cell as lying under the cursor.
func (c Canvas) Highlight() { c.Tint(c.Cursor) }

// Tint gives every cell the same style.
func (c Canvas) Tint(style Style) {
	for y := range c.H {
		row := c.row(y)
		for x := range row {
			row[x].Style = style
		}
	}
}

// Paste copies another canvas into the top left corner.
func (c Canvas) Paste(from Canvas) {
	for y := range min(c.H, from.H) {
		copy(c.row(y), from.row(y))
	}
}

// shown returns s as the cells will hold it. All text passes through here, so none can carry an escape sequence.
func (t *Theme) shown(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	s = norm.NFC.String(text.Plain(s))
	if t.Glyphs == ASCII {
		return spelled.Replace(s)
	}
	return s
}

func (t *Theme) runeWidth(r rune) int {
	if t.Glyphs == ASCII || r <= '~' || r >= '─' && r <= '▟' || isBraille(r) {
		return 1
	}
	return ansi.StringWidthWc(string(r))
}

// Width returns the number of cells that Text takes for s.
func (t *Theme) Width(s string) (width int) {
	for _, r := range t.shown(s) {
		width += t.runeWidth(r)
	}
	return width
}

// Text writes one line, and returns the column after it. A line that is cut short ends in an ellipsis.
func (c Canvas) Text(x, y int, s string, style Style) int {
	start, s := x, c.shown(s)
	for i, r := range s {
		width := c.runeWidth(r)
		if width == 0 {
			continue
		}
		if x+width > c.W {
			if strings.TrimSpace(s[i:]) != "" && start < c.W {
				c.Set(c.W-1, y, '…', style)
			}
			return c.W
		}
		c.Set(x, y, r, style)
		if width == 2 {
			c.Set(x+1, y, tail, style)
		}
		x += width
	}
	return x
}

// Right writes a line that ends just before column end, and returns the column where it starts.
func (c Canvas) Right(end, y int, s string, style Style) int {
	x := max(end-c.Width(s), 0)
	c.Sub(0, 0, end, c.H).Text(x, y, s, style)
	return x
}

// Centre writes a line in the middle of a row.
func (c Canvas) Centre(y int, s string, style Style) { c.Text(max(c.W-c.Width(s), 0)/2, y, s, style) }

// Notice writes dim text in the middle of the canvas.
func (c Canvas) Notice(s string) {
	lines := c.Wrap(s, c.W)
	for i, line := range lines {
		c.Centre(max(c.H-len(lines), 0)/2+i, line, c.Dim)
	}
}

// Span is a stretch of text in one style.
type Span struct {
	Text string
	Style
}

// Spans writes spans one after another, and returns the column after them.
func (c Canvas) Spans(x, y int, spans ...Span) int {
	for _, span := range spans {
		x = c.Text(x, y, span.Text, span.Style)
	}
	return x
}

// SpansWidth returns the number of cells that Spans takes.
func (t *Theme) SpansWidth(spans ...Span) (width int) {
	for _, span := range spans {
		width += t.Width(span.Text)
	}
	return width
}
