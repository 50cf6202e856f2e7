package draw

// Pen is the glyphs of an arrow.
type Pen struct {
	Level, Upright rune
	Corners        [4]rune // top left, top right, bottom right, bottom left
	Heads          [4]rune // pointing right, down, left and up
	BothWays       bool    // it has a head at its start too
}

// The ends that an arrow can have.
var (
	Pointed = [4]rune{'▶', '▼', '◀', '▲'}
	Barred  = [4]rune{'┤', '┴', '├', '┬'}
)

// The corners that an arrow can have.
var (
	Round = [4]rune{'╭', '╮', '╯', '╰'}
	Heavy = [4]rune{'┏', '┓', '┛', '┗'}
)

// Arrow draws a route.
func (c Canvas) Arrow(route Route, pen Pen, style Style) {
	for i := 1; i < len(route)-1; i++ {
		in, out := route.turn(i)
		glyph := pen.Level
		switch {
		case i == len(route)-2:
			glyph = pen.Heads[out]
		case i == 1 && pen.BothWays:
			glyph = pen.Heads[(in+2)%4]
		case out == (in+1)%4: // clockwise
			glyph = pen.Corners[out]
		case out != in:
			glyph = pen.Corners[(out+3)%4]
		case in%2 == 1:
			glyph = pen.Upright
		}
		c.Set(route[i].X, route[i].Y, glyph, style)
	}
}

// Label writes a word over or under a route's longest level stretch, if there is room for it.
func (c Canvas) Label(route Route, word string, style Style) bool {
	var first, length int
	for start, end := 1, 1; end < len(route)-1; end++ {
		if route[end].Y != route[start].Y {
			start = end
		}
		if end-start+1 > length {
			first = start
			length = end - start + 1
		}
	}
	width := c.Width(word)
	if length == 0 || width > length+1 {
		return false
	}
	left := min(route[first].X, route[first+length-1].X) + (length-width+1)/2
	for _, y := range [2]int{route[first].Y - 1, route[first].Y + 1} {
		if c.IsBlank(left-1, y, width+2) {
			c.Text(left, y, word, style)
			return true
		}
	}
	return false
}
