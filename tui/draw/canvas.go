// Package draw paints text, plots, dots and heat maps on a grid of terminal cells, in the colours and glyphs that a terminal has.
package draw

import (
	"image"
	"slices"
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

// Guideline draws a dotted line down a column, behind whatever is there.
func (c Canvas) Guideline(x int) {
	for y := range c.H {
		if c.IsBlank(x, y, 1) {
			c.Set(x, y, '┊', c.Dim)
		}
	}
}

// Highlight marks every cell as lying under the cursor.
func (c Canvas) Highlight() {
	for y := range c.H {
		row := c.row(y)
		for x := range row {
			row[x].Style = c.Cursor
		}
	}
}

// Paste copies another canvas into the top left corner.
func (c Canvas) Paste(from Canvas) {
	for y := range min(c.H, from.H) {
		copy(c.row(y), from.row(y))
	}
}
