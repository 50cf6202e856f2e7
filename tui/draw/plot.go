package draw

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/guptarohit/asciigraph"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Curve is one line of a plot. Its points are in order of X, and NaN leaves a gap.
type Curve struct {
	Points session.Points
	Style
	Dash rune // its level stretches, where they are not solid
	Tag  rune // written at its end, so that colour is not all that tells it apart
}

// Mark is a labelled place on the horizontal axis.
type Mark struct {
	X     float64
	Label string
	Style
}

// Plot is curves with their axes. Later curves cover earlier ones.
type Plot struct {
	X      Axis
	Unit   string // of X
	Log    bool
	Cover  Extent // values that the vertical axis takes in, besides the curves'
	Curves []Curve
	Marks  []Mark
	Fine   bool // draw in braille, where there is braille and colour
}

// minGutter keeps the plot from shifting as its labels come and go.
const minGutter = 4

// plotRows leaves a line for the horizontal axis and one for its labels. On a low canvas they share one.
func (c Canvas) plotRows() int {
	if c.H < 6 {
		return c.H - 1
	}
	return c.H - 2
}

// Axes draws two labelled axes, and returns the area that they enclose.
func (c Canvas) Axes(x, y Axis, unit string, marks []Mark) image.Rectangle {
	height := c.plotRows()
	rows, gutter := y.ticks((height+1)/2), minGutter
	for _, t := range rows {
		gutter = max(gutter, len(t.label))
	}
	area := Rect(gutter+1, 0, c.W-gutter-1, height)
	c.Sub(gutter, 0, 1, height).Fill('│', c.Rule)
	for _, t := range rows {
		if row := height - 1 - y.Place(t.value, height); c.IsBlank(0, row, gutter) {
			c.Right(gutter, row, t.label, c.Dim)
			c.Set(gutter, row, '┤', c.Rule)
		}
	}
	c.Set(gutter, height, '└', c.Rule)
	line := c.Sub(gutter+1, height, c.W, 1)
	labels := c.Sub(0, c.H-1, c.W, 1)
	line.Fill('─', c.Rule)
	free, end := 0, c.W+1
	if height < c.H-1 {
		line.Right(line.W, 0, " "+unit, c.Dim)
	} else {
		end = labels.Right(c.W, 0, " "+unit, c.Dim)
	}
	for _, t := range x.ticks(area.Dx() / 9) {
		column := x.Place(t.value, area.Dx())
		if start := min(area.Min.X+column-len(t.label)/2, c.W-len(t.label)); start >= free && start+len(t.label) < end {
			if line.at(column, 0).r == '─' {
				line.Set(column, 0, '┬', c.Rule)
			}
			free = labels.Text(start, 0, t.label, c.Dim) + 1
		}
	}
	for _, m := range marks {
		line.Text(min(x.Place(m.X, line.W), line.W-c.Width(m.Label)), 0, m.Label, m.Style)
	}
	return area
}

// Draw fills the canvas with the plot, and returns the area inside the axes.
func (p Plot) Draw(c Canvas) image.Rectangle {
	for _, curve := range p.Curves {
		for _, point := range curve.Points {
			p.Cover.Add(point.Y)
		}
	}
	y := p.Cover.Axis(p.Log).onRows(c.plotRows())
	if !p.Cover.any {
		y = Axis{} // which has no labels
	}
	area := c.Axes(p.X, y, p.Unit, p.Marks)
	c = c.Part(area)
	if c.W < 2 || c.H < 2 {
		return area
	}
	for _, curve := range p.Curves {
		if p.Fine && c.Glyphs == Braille && c.Profile >= colorprofile.ANSI {
			c.dotted(curve, reduce(curve.Points, p.X, y, 2*c.W, 4*c.H))
		} else {
			c.lined(curve, reduce(curve.Points, p.X, y, c.W, c.H))
		}
	}
	for _, curve := range p.Curves {
		if n := len(curve.Points); n > 0 && curve.Tag != 0 && !math.IsNaN(curve.Points[n-1].Y) {
			end := curve.Points[n-1]
			c.Set(p.X.Place(end.X, c.W), c.H-1-y.Place(end.Y, c.H), curve.Tag, curve.With(Bold))
		}
	}
	return area
}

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
				sum, count = sum+v, count+1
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

func (c Canvas) dotted(curve Curve, columns []column) {
	bottom := 4*c.H - 1
	for x, col := range columns {
		if math.IsNaN(col.mean) || curve.Dash != 0 && x%4 >= 2 && col.low == col.high {
			continue
		}
		if x > 0 && !math.IsNaN(columns[x-1].mean) {
			c.Stroke(x-1, bottom-round(columns[x-1].mean), x, bottom-round(col.mean), curve.Style)
		}
		c.Stroke(x, bottom-round(col.low), x, bottom-round(col.high), curve.Style)
	}
}

// LossPlot returns a run's loss curve as plain lines of at most width cells, with its edits marked on the time axis.
// The scale is logarithmic where the values span more than a factor of ten. A run with no loss yet has no lines.
func LossPlot(s *session.Session, width, height int, glyphs Glyphs) []string {
	points := s.Trail("loss").Points.Until(s.Now().At.Tick)
	if len(points) < 2 {
		return nil
	}
	c := NewCanvas(NewTheme(glyphs, colorprofile.ASCII, Unknown), width, height)
	plot := Plot{X: Axis{High: points[len(points)-1].X}, Unit: s.Description().Axis, Curves: []Curve{{Points: points}}}
	for _, point := range points {
		plot.Cover.Add(point.Y)
	}
	title := "loss"
	if y := plot.Cover.Axis(true); y.Log && plot.Cover.high > 10*plot.Cover.lowestPositive {
		plot.Log, title = true, "loss (log)"
	}
	plot.Marks = c.EditMarks(s.Edits()[:s.Now().Edits])
	c.Text(0, 0, title, c.Plain)
	plot.Draw(c.Sub(0, 1, width, height))
	return c.Lines()
}

// EditMarks returns the marks that show edits on a time axis.
func (t *Theme) EditMarks(edits []sim.Edit) []Mark {
	marks := make([]Mark, len(edits))
	for i, e := range edits {
		marks[i] = Mark{e.Progress, "▲" + e.Symbol, t.Warn}
	}
	return marks
}
