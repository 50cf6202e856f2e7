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
	surface := signals[0]
	paths := signals[1:]
	rows, columns := surface.Axes[0], surface.Axes[1]
	span := func(a sim.Axis) draw.Axis {
		return draw.Axis{Low: coordinate(a, 0), High: coordinate(a, max(a.Len-1, 1))}
	}
	x, y := span(columns), span(rows)
	curves, names := surfacePaths(s, c, paths)
	field := c.Part(c.Axes(x, y, columns.Name, nil))
	scale := paintSurface(field, surface.Signal, s.Page.Log)
	mark := func(at session.Point, glyph rune, style draw.Style) {
		field.Over(x.Place(at.X, field.W), field.H-1-y.Place(at.Y, field.H), glyph, style.With(draw.Bold))
	}
	for _, curve := range curves {
		drawPath(field, curve, x, y)
	}
	if lowest, found := lowestPoint(surface.Signal); found {
		mark(lowest, '+', c.OnDepths())
	}
	for _, curve := range curves {
		if n := len(curve.Points); n > 0 && curve.Tag != 0 {
			mark(curve.Points[0], '○', c.OnDepths())
			mark(curve.Points[n-1], curve.Tag, curve.Style)
		}
	}

	caption := Caption{Note: rows.Name + " ↑", Help: surface.Name + ": " + surface.Help, Key: dim(c, "○ start  + lowest")}
	for _, more := range [][]draw.Span{names.line(), c.Key(scale)} {
		if len(more) > 0 && c.SpansWidth(caption.Key...)+c.SpansWidth(more...)+4 <= c.W {
			caption.addKey(more)
		}
	}
	return caption
}

// surfacePaths returns a path for each pair of series, after the ghost's where there is only one pair.
func surfacePaths(s Scene, c draw.Canvas, pairs []shown) (curves []draw.Curve, names legend) {
	past := func(series shown) session.Points { return s.Trail(series.Name).Points.Until(s.Now().At.Tick) }
	if len(pairs) == 2 {
		if ghost, hasGhost := s.Ghost(); hasGhost {
			curves = append(curves, ghostCurve(c.Theme, path(ghost.Points(pairs[0].Name), ghost.Points(pairs[1].Name))))
			names.add(c, curves[0], "without")
		}
		return append(curves, draw.Curve{Points: path(past(pairs[0]), past(pairs[1])), Style: c.OnDepths(), Tag: '●'}), names
	}
	for n := range len(pairs) / 2 {
		curve := draw.Curve{Points: path(past(pairs[2*n]), past(pairs[2*n+1])), Style: c.Series(n), Tag: 'a' + rune(n%26)}
		prefix, _, _ := strings.Cut(pairs[2*n].Name, ".")
		names.add(c, curve, cmp.Or(pairs[2*n].Label, prefix))
		curves = append(curves, curve)
	}
	return curves, names
}

// paintSurface gives each cell one colour, so that a path can cross it.
func paintSurface(c draw.Canvas, surface sim.Signal, log bool) draw.Scale {
	rows, columns := surface.Axes[0].Len, surface.Axes[1].Len
	var extent draw.Extent
	pixels := make([]float64, 0, 2*c.W*c.H)
	for y := range c.H {
		row := (c.H - 1 - y) * (rows - 1) / max(c.H-1, 1)
		for x := range c.W {
			pixels = append(pixels, surface.At(row*columns+x*(columns-1)/max(c.W-1, 1)))
			extent.Add(pixels[len(pixels)-1])
		}
		pixels = append(pixels, pixels[len(pixels)-c.W:]...)
	}
	scale := draw.Scale{Axis: extent.Axis(log), Ramp: draw.Depths}
	c.Heat(pixels, c.W, scale)
	return scale
}

// lowestPoint returns the coordinates of a surface's least value.
func lowestPoint(surface sim.Signal) (at session.Point, found bool) {
	least := math.Inf(1)
	rows, columns := surface.Axes[0], surface.Axes[1]
	for i := range surface.Len() {
		if v := surface.At(i); v < least {
			least = v
			found = true
			at = session.Point{X: coordinate(columns, i%columns.Len), Y: coordinate(rows, i/columns.Len)}
		}
	}
	return at, found
}

// path pairs two series. Thinning keeps other ticks of each, so each holds its value until its next point.
func path(xs, ys session.Points) (points session.Points) {
	at := session.Point{X: math.NaN(), Y: math.NaN()}
	for len(xs) > 0 && len(ys) > 0 {
		at.Tick = min(xs[0].Tick, ys[0].Tick)
		if xs[0].Tick == at.Tick {
			at.X = xs[0].Y
			xs = xs[1:]
		}
		if ys[0].Tick == at.Tick {
			at.Y = ys[0].Y
			ys = ys[1:]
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
