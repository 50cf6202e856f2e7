package pane

import (
	"fmt"
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Similarity draws a square signal as a heat map, with the patterns' names down its side and across its top.
type Similarity struct {
	cursor image.Point
	box    image.Rectangle // the map, in the last frame
}

// placeMap centres a map of n patterns in some room, under a line for their names if it can spare one.
// Each pattern gets the same whole number of cells, where there are enough.
func placeMap(n int, room image.Rectangle) image.Rectangle {
	const mostLines = 5
	size := room.Size()
	if size.Y > n {
		room.Min.Y++
		size.Y = n * min(room.Dy()/n, mostLines)
	}
	if size.X >= n {
		across := min(size.X/n, max(4, 3*size.Y/n))
		size.X = n * across
		size.Y = min(size.Y, n*max(across/2, 1)) // a cell is twice as high as wide
	}
	corner := room.Min.Add(room.Size().Sub(size).Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}

func isSquare(s sim.Signal) bool {
	return s.At != nil && len(s.Axes) == 2 && s.Axes[0].Len == s.Axes[1].Len
}

func (p *Similarity) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(isSquare)
	if len(signals) == 0 {
		return empty(c)
	}
	matrix := signals[0]
	n := matrix.Axes[0].Len
	names := headings(matrix.Axes[0], 0, matrix.Axes[0].Len)
	margin := min(widest(c.Theme, names), c.W/3) + 1
	p.box = placeMap(n, draw.Rect(1+margin, 0, c.W-1-margin, c.H))
	if across := p.box.Dx() / n; across > 0 && p.box.Min.Y > 0 {
		drawColumnNames(c.Sub(p.box.Min.X, p.box.Min.Y-1, c.W, 1), names, across)
	}
	if p.box.Empty() {
		return Caption{}
	}
	p.cursor = image.Pt(clamp(p.cursor.X, n), clamp(p.cursor.Y, n))

	width, height := p.box.Dx(), 2*p.box.Dy()
	pixels := make([]float64, width*height)
	for i := range pixels {
		pixels[i] = matrix.At(i/width*n/height*n + i%width*n/width)
	}
	scale := draw.Scale{Axis: draw.Axis{Low: matrix.Low, High: matrix.High}, Ramp: draw.Signed}
	c.Part(p.box).Heat(pixels, width, scale)
	labels := c.Labels(names, margin-1)
	lines := max(p.box.Dy()/n, 1) // for each pattern
	for y := lines / 2; y < p.box.Dy(); y += lines {
		c.Right(p.box.Min.X-1, p.box.Min.Y+y, labels[y*n/p.box.Dy()], c.Dim)
	}
	if s.Focused {
		cursor(c, p.box.Min.Add(image.Pt((2*p.cursor.X+1)*width/(2*n), p.cursor.Y*p.box.Dy()/n+lines/2)))
	}
	value := brief(matrix.At(p.cursor.Y*n+p.cursor.X), 5)
	return Caption{Key: c.Key(scale), Help: fmt.Sprintf("%s and %s: %s; %s", names[p.cursor.Y], names[p.cursor.X], value, matrix.Help)}
}

// drawColumnNames writes the names only where they stay readable, since the columns are in the order of the rows anyway.
func drawColumnNames(c draw.Canvas, names []string, across int) {
	const shortestCut = 5
	if across > shortestCut {
		names = c.Labels(names, across-1)
	}
	if widest(c.Theme, names) >= max(across, 2) {
		c.Text(0, 0, "same order →", c.Dim)
		return
	}
	for i, name := range names {
		c.Sub(i*across, 0, across, 1).Centre(0, name, c.Dim)
	}
}

func (p *Similarity) Handle(s Scene, in Input) Action {
	signals := s.signals(isSquare)
	switch {
	case in.Kind == Move:
		p.cursor = p.cursor.Add(in.Point)
	case in.Kind == Click && in.In(p.box) && len(signals) > 0:
		at := in.Sub(p.box.Min).Mul(signals[0].Axes[0].Len)
		p.cursor = image.Pt(at.X/p.box.Dx(), at.Y/p.box.Dy())
	}
	return Action{}
}
