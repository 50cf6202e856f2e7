package pane

import (
	"cmp"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Surface draws a function of two coordinates as a heat map, with paths on it.
type Surface struct{}

func (*Surface) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(numbers(0, 2))
	if len(signals) == 0 || len(signals[0].Axes) != 2 {
		return empty(c)
	}
	surface, paths := signals[0], signals[1:]
	rows, columns := surface.Axes[0], surface.Axes[1]
	span := func(a sim.Axis) draw.Axis {
		return draw.Axis{Low: coordinate(a, 0), High: coordinate(a, max(a.Len-1, 1))}
	}
	x, y := span(columns), span(rows)
	var names legend
	var curves []draw.Curve
	for n := range len(paths) / 2 {
		curve := draw.Curve{Points: path(s, paths[2*n].Name, paths[2*n+1].Name), Style: c.Series(n), Tag: '●'}
		if len(paths) > 2 {
			curve.Tag = 'a' + rune(n%26)
			prefix, _, _ := strings.Cut(paths[2*n].Name, ".")
			names.add(c, curve, cmp.Or(paths[2*n].Label, prefix))
		}
		curves = append(curves, curve)
	}
	caption := Caption{Note: rows.Name + " ↑", Help: surface.Name + ": " + surface.Help}
	if c.H >= 16 {
		c = names.place(c, &caption)
	} else {
		caption.Key = names.line()
	}
	field := c.Part(c.Axes(x, y, columns.Name, nil))

	var extent draw.Extent
	pixels := make([]float64, 0, 2*field.W*field.H)
	for row := range field.H { // a cell has one colour, so that a path can cross it
		for column := range field.W {
			pixels = append(pixels, surface.At((field.H-1-row)*(rows.Len-1)/max(field.H-1, 1)*columns.Len+column*(columns.Len-1)/max(field.W-1, 1)))
			extent.Add(pixels[len(pixels)-1])
		}
		pixels = append(pixels, pixels[len(pixels)-field.W:]...)
	}
	scale := draw.Scale{Axis: extent.Axis(s.Page.Log), Ramp: draw.Depths}
	field.Heat(pixels, field.W, scale)
	if caption.Key == nil {
		caption.Key = c.Key(scale)
	}
	for _, curve := range curves {
		drawPath(field, curve, x, y)
	}
	for _, curve := range curves {
		if n := len(curve.Points); n > 0 {
			field.Over(x.Place(curve.Points[n-1].X, field.W), field.H-1-y.Place(curve.Points[n-1].Y, field.H), curve.Tag, curve.With(draw.Bold))
		}
	}
	return caption
}

// path pairs two series up to the present. Thinning keeps other ticks of each, so each holds its value until its next point.
func path(s Scene, xName, yName string) (points session.Points) {
	xs := s.Trail(xName).Points.Until(s.Now().At.Tick)
	ys := s.Trail(yName).Points.Until(s.Now().At.Tick)
	at := session.Point{X: math.NaN(), Y: math.NaN()}
	for len(xs) > 0 && len(ys) > 0 {
		at.Tick = min(xs[0].Tick, ys[0].Tick)
		if xs[0].Tick == at.Tick {
			at.X, xs = xs[0].Y, xs[1:]
		}
		if ys[0].Tick == at.Tick {
			at.Y, ys = ys[0].Y, ys[1:]
		}
		if !math.IsNaN(at.X + at.Y) {
			points = append(points, at)
		}
	}
	return points
}

func drawPath(c draw.Canvas, curve draw.Curve, x, y draw.Axis) {
	across, down := c.DotsPerCell()
	var lastX, lastY int
	for i, p := range curve.Points {
		dotX := x.Place(p.X, c.W*across)
		dotY := c.H*down - 1 - y.Place(p.Y, c.H*down)
		if i > 0 && (dotX != lastX || dotY != lastY) {
			c.Stroke(lastX, lastY, dotX, dotY, curve.Style)
		}
		lastX, lastY = dotX, dotY
	}
}

func (*Surface) Handle(_ Scene, in Input) Action { return flip(in) }
