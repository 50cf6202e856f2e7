package pane

import (
	"cmp"
	"image"
	"math"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// figureBounds returns the corner and the size of the smallest box around a figure.
func figureBounds(figure *sim.Figure) (corner, size sim.Point) {
	corner, far := figure.Places[0], figure.Places[0]
	for _, p := range figure.Places {
		corner = sim.Point{X: min(corner.X, p.X), Y: min(corner.Y, p.Y)}
		far = sim.Point{X: max(far.X, p.X), Y: max(far.Y, p.Y)}
	}
	return corner, sim.Point{X: cmp.Or(far.X-corner.X, 1), Y: cmp.Or(far.Y-corner.Y, 1)}
}

func (l *layer) fitFigure(room image.Point) {
	_, size := figureBounds(l.Figure)
	zoom := min(float64(room.X-1)/(2*size.X), float64(room.Y-1)/size.Y) // a cell is twice as high as wide
	l.form = asFigure
	l.size = image.Pt(int(2*zoom*size.X+1e-9)+1, int(zoom*size.Y+1e-9)+1)
	l.grid = image.Pt(l.Len(), 1)
}

// drawFigure draws the edges between idle units first, so that the active ones lie on top.
func (l *layer) drawFigure(c draw.Canvas, weights draw.Scale) {
	corner, size := figureBounds(l.Figure)
	cellOf := func(unit int) image.Point {
		p := l.Figure.Places[unit]
		x := math.Round((p.X - corner.X) / size.X * float64(l.size.X-1))
		y := math.Round((p.Y - corner.Y) / size.Y * float64(l.size.Y-1))
		return l.body.Min.Add(image.Pt(int(x), int(y)))
	}
	across, down := c.DotsPerCell()
	for _, active := range []bool{false, true} {
		style := c.Rule
		if active {
			style = c.Accent
		}
		for _, edge := range l.Figure.Edges {
			if active == (min(l.level(l.At(edge[0])), l.level(l.At(edge[1]))) > 0.5) {
				from, to := cellOf(edge[0]), cellOf(edge[1])
				c.Stroke(from.X*across, from.Y*down+down/2, to.X*across, to.Y*down+down/2, style)
			}
		}
	}
	for unit := range l.Len() {
		l.drawDot(c, cellOf(unit), unit, weights)
	}
}
