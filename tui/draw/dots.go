package draw

import "strings"

const blankBraille = '\u2800'

func isBraille(r rune) bool { return r&^0xff == blankBraille }

var (
	brailleBits = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	// halves holds the glyphs for no dot, the upper, the lower and both.
	halves = [...][4]rune{Blocks: {' ', '▀', '▄', '█'}, ASCII: {' ', '\'', '.', ':'}}
)

// DotsPerCell returns how many dots a cell holds across and down.
func (t *Theme) DotsPerCell() (across, down int) {
	if t.Glyphs == Braille {
		return 2, 4
	}
	return 1, 2
}

// Dot adds a dot to those that its cell has already. The cell keeps its background.
func (c Canvas) Dot(x, y int, style Style) {
	if x < 0 || y < 0 {
		return
	}
	across, down := c.DotsPerCell()
	cell := c.at(x/across, y/down)
	style.Back = cell.Back
	cell.Style = style
	if c.Glyphs == Braille {
		if !isBraille(cell.r) {
			cell.r = blankBraille
		}
		cell.r |= brailleBits[y%4][x%2]
		return
	}
	glyphs := &halves[c.Glyphs]
	if other := glyphs[2-y%2]; cell.r == other || cell.r == glyphs[3] {
		cell.r = glyphs[3]
	} else {
		cell.r = glyphs[1+y%2]
	}
}

// Stroke joins two dots with a straight line.
func (c Canvas) Stroke(x0, y0, x1, y1 int, style Style) {
	steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
	for i := range steps + 1 {
		t := float64(i) / float64(steps)
		c.Dot(round(float64(x0)+t*float64(x1-x0)), round(float64(y0)+t*float64(y1-y0)), style)
	}
}

// barEnds holds the glyphs that end a bar, from the smallest part of a cell to a full one.
var barEnds = [...]struct{ across, up []rune }{
	Braille: {[]rune("▏▎▍▌▋▊▉█"), []rune("▁▂▃▄▅▆▇█")},
	Blocks:  {[]rune("▌█"), []rune("▄█")},
	ASCII:   {[]rune("#"), []rune(".#")},
}

func bar(ends []rune, cells int, fraction float64) string {
	parts := round(unit(fraction) * float64(cells*len(ends)))
	full := strings.Repeat(string(ends[len(ends)-1]), parts/len(ends))
	if rest := parts % len(ends); rest > 0 {
		return full + string(ends[rest-1])
	}
	return full
}

// BarAcross fills a fraction of the canvas's first row from the left.
func (c Canvas) BarAcross(fraction float64, style Style) {
	c.Text(0, 0, bar(barEnds[c.Glyphs].across, c.W, fraction), style)
}

// BarUp fills a fraction of the canvas from the bottom.
func (c Canvas) BarUp(fraction float64, style Style) {
	for i, r := range []rune(bar(barEnds[c.Glyphs].up, c.H, fraction)) {
		c.Sub(0, c.H-1-i, c.W, 1).Fill(r, style)
	}
}
