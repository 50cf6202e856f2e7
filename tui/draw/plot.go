package draw

import (
	"image"
	"math"

	"github.com/charmbracelet/colorprofile"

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
	Cover  Extent  // values that the vertical axis takes in, besides the curves'
	From   float64 // the vertical axis fits the points from this X on, and earlier ones may lie outside it
	Curves []Curve
	Marks  []Mark
	Title  []Span // written in a corner that the curves leave free
	Fine   bool   // draw in braille however much room there is, where there is braille

	isUpper bool // it stands over another
}

// Whole cells give a lone curve enough levels from roomyRows, and too few for any curve below crampedRows.
const roomyRows, crampedRows = 9, 5

// The upper of two plots is the outline, and the lower has the detail. So whole cells serve the upper from fewer rows.
const roomyUpperRows, leastLowerRows = 7, 3

// Draw fills the canvas with the plot, and returns the area inside the axes.
func (p Plot) Draw(c Canvas) image.Rectangle {
	y := p.vertical(c.plotRows())
	area := c.Axes(p.X, y, p.Unit, p.Marks)
	p.fill(c.Part(area), y)
	return area
}

// DrawUnder fills the canvas with two plots, one above the other, that share this one's horizontal axis.
func (p Plot) DrawUnder(upper Plot, c Canvas) {
	rows := c.H - 1
	if c.H >= 2*roomyRows {
		rows--
	}
	below := max(rows*2/5, min(rows/2, 4))
	upper.isUpper = true
	if left := rows - roomyUpperRows; !upper.Fine && left >= leastLowerRows {
		below = min(below, left)
	}
	above := rows - below
	upperY, lowerY := upper.vertical(above), p.vertical(below)
	gutter := max(upperY.gutter(above), lowerY.gutter(below))
	c.horizontalAxis(p.X, p.Unit, p.Marks, gutter, rows)
	top, bottom := c.Sub(0, 0, c.W, above), c.Sub(0, above, c.W, below)
	upper.fill(top.Part(top.verticalAxis(upperY, gutter)), upperY)
	p.fill(bottom.Part(bottom.verticalAxis(lowerY, gutter)), lowerY)
	c.Set(gutter, above, '┬', c.Rule) // where the lower axis starts
}

func (p Plot) vertical(rows int) Axis {
	for _, curve := range p.Curves {
		for i, point := range curve.Points {
			if p.From == 0 || point.X >= p.From || i+1 == len(curve.Points) || curve.Points[i+1].X > p.From {
				p.Cover.Add(point.Y)
			}
		}
	}
	if !p.Cover.hasValues {
		return Axis{} // which has no labels
	}
	// Within a factor of two, a log scale looks linear and has no round labels.
	axis := p.Cover.Axis(p.Log && p.Cover.high > 2*p.Cover.low)
	if axis.Log && p.Cover.low > 0 { // the rows' own rounding is enough
		axis.Low, axis.High = max(axis.Low, p.Cover.low), min(axis.High, p.Cover.high)
	}
	axis.Whole = !p.Cover.hasFractions && p.Cover.high > p.Cover.low
	return axis.onRows(rows)
}

// fill draws the curves in the area inside the axes.
func (p Plot) fill(c Canvas, y Axis) {
	if c.W < 2 || c.H < 2 {
		return
	}
	across, down := c.DotsPerCell()
	for _, curve := range p.Curves {
		points := p.inView(curve.Points, y)
		if p.takesDots(c) {
			c.dotted(curve, reduce(points, p.X, y, across*c.W, down*c.H))
		} else {
			c.lined(curve, reduce(points, p.X, y, c.W, c.H))
		}
	}
	for _, curve := range p.Curves {
		if n := len(curve.Points); n > 0 && curve.Tag != 0 && !math.IsNaN(curve.Points[n-1].Y) {
			end := curve.Points[n-1]
			c.Set(p.X.Place(end.X, c.W), c.H-1-y.Place(end.Y, c.H), curve.Tag, curve.With(Bold))
		}
	}
	c.placeTitle(p.Title)
}

// takesDots reports whether the curves are better drawn in dots than in whole cells.
// Half cells are coarse, and without colour dots tell apart only a solid curve and a dashed one.
func (p Plot) takesDots(c Canvas) bool {
	switch {
	case c.H < crampedRows:
		return true
	case c.Glyphs != Braille, c.Profile < colorprofile.ANSI && len(p.Curves) > 2:
		return false
	case p.isUpper:
		return p.Fine || c.H < roomyUpperRows
	}
	return p.Fine || c.H < roomyRows
}

// inView leaves out the start of a curve for as long as it lies outside the axis, where it would look level.
func (p Plot) inView(points session.Points, y Axis) session.Points {
	first := 0
	for i := 0; p.From > 0 && i < len(points) && points[i].X < p.From; i++ {
		if points[i].Y > y.High || points[i].Y < y.Low && points[i].Y != 0 {
			first = i
		}
	}
	return points[first:]
}

// placeTitle writes a title where it hides the least, and if it can at the top right.
func (c Canvas) placeTitle(title []Span) {
	width := c.SpansWidth(title...)
	if width == 0 {
		return
	}
	best := image.Point{}
	least := math.MaxInt
	for _, y := range []int{0, c.H - 1} {
		for _, x := range []int{max(c.W-width, 0), max(c.W-width, 0) / 2, 0} {
			hidden := 0
			for i := range min(width, c.W) {
				if !c.IsBlank(x+i, y, 1) {
					hidden++
				}
			}
			if hidden < least {
				best = image.Pt(x, y)
				least = hidden
			}
		}
	}
	c.Spans(best.X, best.Y, title...)
}

// EditMarks returns the marks that show edits on a time axis.
func (t *Theme) EditMarks(edits []sim.Edit) []Mark {
	var marks []Mark
	for _, e := range edits {
		if !e.IsFeed() { // a fed run has one in every tick
			marks = append(marks, Mark{e.Progress, "▲" + e.Symbol, t.Warn})
		}
	}
	return marks
}
