package draw

import (
	"image"
	"strings"
)

// minGutter keeps the plot from shifting as its labels come and go.
const minGutter = 4

// plotRows leaves a line for the horizontal axis and one for its labels. On a low canvas they share one.
func (c Canvas) plotRows() int {
	if c.H < roomyRows+2 {
		return c.H - 1
	}
	return c.H - 2
}

// gutter returns the width of a vertical axis's labels.
func (a Axis) gutter(rows int) int {
	width := minGutter
	for _, t := range a.ticks((rows + 1) / 2) {
		width = max(width, len(t.label))
	}
	return width
}

// Axes draws two labelled axes, and returns the area that they enclose.
func (c Canvas) Axes(x, y Axis, unit string, marks []Mark) image.Rectangle {
	height := c.plotRows()
	gutter := y.gutter(height)
	c.horizontalAxis(x, unit, marks, gutter, height)
	return c.Sub(0, 0, c.W, height).verticalAxis(y, gutter)
}

// verticalAxis draws an axis as high as the canvas, and returns the area beside it.
func (c Canvas) verticalAxis(y Axis, gutter int) image.Rectangle {
	c.Sub(gutter, 0, 1, c.H).Fill('│', c.Rule)
	for _, t := range y.ticks((c.H + 1) / 2) {
		if row := c.H - 1 - y.Place(t.value, c.H); c.IsBlank(0, row, gutter) {
			c.Right(gutter, row, t.label, c.Dim)
			c.Set(gutter, row, '┤', c.Rule)
		}
	}
	return Rect(gutter+1, 0, c.W-gutter-1, c.H)
}

// horizontalAxis draws an axis under some rows.
func (c Canvas) horizontalAxis(x Axis, unit string, marks []Mark, gutter, height int) {
	area := Rect(gutter+1, 0, c.W-gutter-1, height)
	c.Set(gutter, height, '└', c.Rule)
	line := c.Sub(gutter+1, height, c.W, 1)
	labels := c.Sub(0, c.H-1, c.W, 1)
	line.Fill('─', c.Rule)
	for _, m := range marks {
		line.Text(min(x.Place(m.X, line.W), line.W-c.Width(m.Label)), 0, m.Label, m.Style)
	}
	line.nameAxis(unit)
	free := 0
	for _, t := range x.ticks(area.Dx() / 7) {
		column := x.Place(t.value, area.Dx())
		start := min(area.Min.X+column-len(t.label)/2, c.W-len(t.label))
		under := labels.Sub(start-1, 0, len(t.label)+3, 1) // with a stretch of line before the unit
		if start < free || under.W == 0 || under.isWrittenOn() {
			continue
		}
		if line.at(column, 0).r == '─' {
			line.Set(column, 0, '┬', c.Rule)
		}
		free = labels.Text(start, 0, t.label, c.Dim) + 1
	}
}

// nameAxis writes a unit on an axis's line, as far to the right as the marks leave room.
func (c Canvas) nameAxis(unit string) {
	for end := c.W; end > 0; end-- {
		name := " " + unit
		if end < c.W {
			name += " "
		}
		start := end - c.Width(name)
		if start >= 0 && !c.Sub(start, 0, end-start, 1).isWrittenOn() {
			c.Text(start, 0, name, c.Dim)
			return
		}
	}
}

// isWrittenOn reports whether a row holds anything but blanks and an axis's line.
func (c Canvas) isWrittenOn() bool {
	for x := range c.W {
		if !strings.ContainsRune(" └─┬", c.at(x, 0).r) {
			return true
		}
	}
	return false
}
