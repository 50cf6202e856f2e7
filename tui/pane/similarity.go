package pane

import (
	"cmp"
	"fmt"
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Similarity draws a square signal as a heat map, with the patterns' names down its side and their initials across its top.
type Similarity struct {
	cursor image.Point
	box    image.Rectangle // the map, in the last frame
}

var padding = image.Pt(1, 0)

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
	c = c.Sub(padding.X, 0, c.W-2*padding.X, c.H)
	margin := min(widest(c.Theme, names), c.W/3) + 1
	across := min(max(c.W-margin, 0)/n, 4) // cells for each pattern
	p.box = draw.Rect(margin, 0, cmp.Or(across*n, c.W-margin), min(c.H, n))
	if across > 0 && c.H > n {
		p.box = p.box.Add(image.Pt(0, 1))
		drawColumnNames(c.Sub(margin, 0, across*n, 1), names, across)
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
	for y := range p.box.Dy() {
		c.Right(margin-1, p.box.Min.Y+y, labels[y*n/p.box.Dy()], c.Dim)
	}
	if s.Focused {
		cursor(c, p.box.Min.Add(image.Pt((2*p.cursor.X+1)*width/(2*n), p.cursor.Y*p.box.Dy()/n)))
	}
	value := brief(matrix.At(p.cursor.Y*n+p.cursor.X), 5)
	return Caption{Key: c.Key(scale), Help: fmt.Sprintf("%s and %s: %s; %s", names[p.cursor.Y], names[p.cursor.X], value, matrix.Help)}
}

// drawColumnNames writes the names only where they fit whole, since the columns are in the order of the rows anyway.
func drawColumnNames(c draw.Canvas, names []string, across int) {
	if widest(c.Theme, names) >= max(across, 2) {
		c.Text(0, 0, "the same patterns →", c.Dim)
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
	case in.Kind == Click && in.In(p.box.Add(padding)) && len(signals) > 0:
		at := in.Sub(p.box.Min.Add(padding)).Mul(signals[0].Axes[0].Len)
		p.cursor = image.Pt(at.X/p.box.Dx(), at.Y/p.box.Dy())
	}
	return Action{}
}
