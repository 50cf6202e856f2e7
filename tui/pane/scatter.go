package pane

import (
	"fmt"
	"image"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Scatter draws named points in a plane. A name that has no room is left out, and the cursor can ask for it.
type Scatter struct {
	cursor int
	points []image.Point // in the last frame
}

func (p *Scatter) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(func(signal sim.Signal) bool { return signal.At != nil })
	if len(signals) == 0 || len(signals[0].Axes) != 2 || signals[0].Axes[1].Len < 2 {
		return empty(c)
	}
	table := signals[0]
	names := headings(table.Axes[0], 0, table.Axes[0].Len)
	p.cursor = clamp(p.cursor, len(names))
	xs := placesOf(table.Signal, 0, c.W-2)
	ys := placesOf(table.Signal, 1, c.H)
	p.points = p.points[:0]
	for i := range names {
		p.points = append(p.points, image.Pt(1+xs[i], c.H-1-ys[i]))
		c.Text(p.points[i].X, p.points[i].Y, "●", c.Accent)
	}
	labels := c.Labels(names, max(c.W/2, 6))
	unnamed := 0
	for k := range names {
		i := (p.cursor + k) % len(names) // the cursor's has the first choice
		if !drawBeside(c, p.points[i], labels[i]) {
			unnamed++
		}
	}
	if s.Focused {
		cursor(c, p.points[p.cursor])
	}

	caption := Caption{Help: names[p.cursor] + ": " + table.Help}
	caption.Key = dim(c, axesKey(c, signals))
	if unnamed > 0 {
		caption.Note = fmt.Sprintf("%d unnamed", unnamed)
	}
	return caption
}

// axesKey gives each axis's name and its share of the variance, or the shares alone where both do not fit.
func axesKey(c draw.Canvas, signals []shown) string {
	across, up := signals[0].Axes[1].Heading(0), signals[0].Axes[1].Heading(1)
	if len(signals) < 2 || signals[1].Len() < 2 {
		return across + " →  " + up + " ↑"
	}
	first := fmt.Sprintf("%.0f%% →", 100*signals[1].At(0))
	second := fmt.Sprintf("%.0f%% ↑", 100*signals[1].At(1))
	if key := across + " " + first + "  " + up + " " + second; c.Width(key)+2 <= c.W {
		return key
	}
	return first + "  " + second
}

// placesOf places each row's value in one column along some cells, from the least to the greatest.
func placesOf(table sim.Signal, column, cells int) []int {
	values := make([]float64, table.Axes[0].Len)
	for row := range values {
		values[row] = table.At(row*table.Axes[1].Len + column)
	}
	axis := draw.Axis{Low: slices.Min(values), High: slices.Max(values)}
	places := make([]int, len(values))
	for row, v := range values {
		places[row] = axis.Place(v, cells)
	}
	return places
}

// drawBeside writes a label next to a point, wherever there is room for it and a space.
func drawBeside(c draw.Canvas, point image.Point, label string) (drawn bool) {
	width := c.Width(label)
	for _, at := range []image.Point{{1, 0}, {-width, 0}, {-width / 2, -1}, {-width / 2, 1}} {
		start := point.Add(at)
		isFree := func(x int) bool {
			return x < 0 || x >= c.W || image.Pt(x, start.Y) == point || c.IsBlank(x, start.Y, 1)
		}
		if c.IsBlank(start.X, start.Y, width) && isFree(start.X-1) && isFree(start.X+width) {
			c.Text(start.X, start.Y, label, c.Plain)
			return true
		}
	}
	return false
}

func (p *Scatter) Handle(_ Scene, in Input) Action {
	switch in.Kind {
	case Move:
		p.cursor += in.X + in.Y
	case Click:
		if i := slices.Index(p.points, in.Point); i >= 0 {
			p.cursor = i
		}
	}
	return Action{}
}
