package draw

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"

	"github.com/synaptick/synaptick/sim/session"
)

// column is the heights, in rows, of the first, the mean and the extremes of the points that share a column. A gap's are NaN.
type column struct{ first, mean, low, high float64 }

func level(v float64) column { return column{v, v, v, v} }

// reduce gathers points into columns, and joins up those that lie more than a column apart.
func reduce(points session.Points, x, y Axis, width, height int) []column {
	columns := make([]column, width)
	for i := range columns {
		columns[i] = level(math.NaN())
	}
	row := func(v float64) float64 { return y.Fraction(v) * float64(height-1) }
	last := -1
	for i := 0; i < len(points); {
		at := x.Place(points[i].X, width)
		edge := x.Value((float64(at) + 0.5) / float64(width-1))
		opening := 0.0
		sum := 0.0
		count := 0.0
		low := math.Inf(1)
		high := math.Inf(-1)
		for first := i; i < len(points) && (i == first || points[i].X < edge || at == width-1); i++ {
			if v := points[i].Y; !math.IsNaN(v) {
				sum += v
				count++
				if count == 1 {
					opening = v
				}
				if v < low {
					low = v
				}
				if v > high {
					high = v
				}
			}
		}
		if count == 0 {
			last = -1
			continue
		}
		columns[at] = column{row(opening), row(sum / count), row(low), row(high)}
		for between := last + 1; last >= 0 && between < at; between++ {
			v := columns[last].mean + (columns[at].mean-columns[last].mean)*float64(between-last)/float64(at-last)
			columns[between] = level(v)
		}
		last = at
	}
	return columns
}

// lined draws with asciigraph, through each column's mean or else an extreme that lies clear of it, so that a spike survives.
// asciigraph is given only row numbers between fixed bounds, which keeps away the values that it cannot take.
func (c Canvas) lined(curve Curve, columns []column) {
	rows := make([]float64, len(columns)+1) // it draws a cell for each step from one value to the next
	for x, col := range columns {
		switch above, below := col.high-col.mean, col.mean-col.low; {
		case above >= max(below, 1):
			rows[x+1] = math.Round(col.high)
		case below >= 1:
			rows[x+1] = math.Round(col.low)
		default:
			rows[x+1] = math.Round(col.mean)
		}
	}
	rows[0] = math.Round(columns[0].first)
	for x, col := range columns { // a whisker for a second extreme, where the line does not pass it anyway
		near := rows[x:min(x+3, len(rows))]
		if col.high-col.low >= 2 && (col.high-slices.Max(near) >= 1 || slices.Min(near)-col.low >= 1) {
			c.Sub(x, c.H-1-round(col.high), 1, round(col.high)-round(col.low)+1).Fill('│', curve.Style)
		}
	}
	graph := asciigraph.Plot(rows, asciigraph.Height(c.H-1), asciigraph.LowerBound(0), asciigraph.UpperBound(float64(c.H-1)),
		asciigraph.Offset(1), asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	for y, line := range strings.Split(graph, "\n") {
		for x, r := range []rune(line)[1:] {
			if r == '─' && c.at(x, y).r == '│' {
				r = joint(c.at(x, y-1).r == '│', c.at(x, y+1).r == '│')
			} else if r == '─' && curve.Dash != 0 {
				r = curve.Dash
			}
			if r != ' ' && !math.IsNaN(columns[x].mean) {
				c.Set(x, y, r, curve.Style)
			}
		}
	}
}

// joint returns a level line that is met from above, from below or both.
func joint(above, below bool) rune {
	switch {
	case above && !below:
		return '┴'
	case below && !above:
		return '┬'
	}
	return '┼'
}

// dotted draws in dots. A cell has one colour, so one that curves share takes that of the curve with more dots in it.
// Where they run together they take turns, and both stay in sight.
func (c Canvas) dotted(curve Curve, columns []column) {
	if c.Glyphs != Braille {
		c.trace(curve, columns)
		return
	}
	layer := NewCanvas(c.Theme, c.W, c.H)
	layer.trace(curve, columns)
	dots := func(r rune) int { return bits.OnesCount8(uint8(r)) }
	for y := range c.H {
		for x, mine := range layer.row(y) {
			under := c.at(x, y)
			switch {
			case !isBraille(mine.r):
			case !isBraille(under.r):
				*under = mine
			case dots(mine.r)+x%2 > dots(under.r):
				*under = cell{mine.r | under.r, mine.Style}
			default:
				under.r |= mine.r
			}
		}
	}
}

func (c Canvas) trace(curve Curve, columns []column) {
	_, dotsInCell := c.DotsPerCell()
	bottom := dotsInCell*c.H - 1
	joined := false
	for x, col := range columns {
		steep := col.high-col.low >= float64(dotsInCell) || x > 0 && math.Abs(col.mean-columns[x-1].mean) >= 2
		if math.IsNaN(col.mean) || curve.Dash != 0 && x%3 == 2 && !steep {
			joined = false
			continue
		}
		if joined {
			c.Stroke(x-1, bottom-round(columns[x-1].mean), x, bottom-round(col.mean), curve.Style)
		}
		c.Stroke(x, bottom-round(col.low), x, bottom-round(col.high), curve.Style)
		joined = true
	}
}
