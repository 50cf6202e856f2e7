package pane

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// draw shows the units' activity or, where the layer sends to the chosen unit, their weights on a scale.
func (l *layer) draw(c draw.Canvas, weights draw.Scale) {
	if l.Low == l.High && l.Kind != sim.Spikes && l.form != asPixels && l.form != asCourse {
		l.followValues()
	}
	switch l.form {
	case asDots:
		for unit := range l.Len() {
			at := l.body.Min.Add(image.Pt(unit%l.grid.X*l.pitch.X, l.upright(unit/l.grid.X, l.grid.Y)*l.pitch.Y))
			l.drawDot(c, at, unit, weights)
		}
	case asBars:
		l.drawBars(c, weights)
	case asPixels:
		l.drawPixels(c, weights)
	case asCourse:
		l.drawCourse(c.Part(l.body))
	case asFigure:
		l.drawFigure(c, weights)
	}
}

// followValues gives a signal that has no range one that holds its values, and is at least 0 to 1.
func (l *layer) followValues() {
	var extent draw.Extent
	extent.Add(1)
	for unit := range l.Len() {
		extent.Add(l.At(unit))
	}
	scale := extent.Scale(false)
	l.Low, l.High = scale.Low, scale.High
}

// level returns how active a value is, from 0 to 1. Under a range with both signs, a negative one gives down to -1.
func (l *layer) level(v float64) float64 {
	switch {
	case l.Low == l.High:
		return v
	case l.Low < 0:
		return v / max(l.High, -l.Low)
	}
	return (v - l.Low) / (l.High - l.Low)
}

func (l *layer) drawDot(c draw.Canvas, at image.Point, unit int, weights draw.Scale) {
	l.cells = append(l.cells, unitCells{draw.Rect(at.X, at.Y, 1, 1), unit})
	if l.weights != nil {
		weight, linked := l.weights[unit]
		if !linked {
			c.Set(at.X, at.Y, '·', c.Rule)
			return
		}
		swatch := c.Swatch(weight, weights)
		c.Spans(at.X, at.Y, swatch)
		return
	}
	glyph, style := '○', c.Rule
	switch level := l.level(l.At(unit)); {
	case level <= 0.5 && l.target != nil && l.level(l.target(unit)) > 0.5:
		glyph, style = '◇', c.Warn
	case level > 0.5:
		glyph, style = '●', c.Accent
	case level > 0.15:
		glyph, style = '◐', c.Accent
	case level < -0.15:
		glyph, style = '−', c.Warn.With(draw.Bold)
	}
	c.Set(at.X, at.Y, glyph, style)
}

// mostActive returns up to n units in their own order: those that have a target, and then the most active.
func (l *layer) mostActive(n int) []int {
	rank := make([]float64, l.Len())
	units := make([]int, l.Len())
	for unit := range units {
		units[unit] = unit
		rank[unit] = l.level(l.At(unit))
		if n > 1 && l.target != nil {
			rank[unit] += 2 * l.level(l.target(unit))
		}
	}
	slices.SortStableFunc(units, func(a, b int) int { return cmp.Compare(rank[b], rank[a]) })
	units = units[:min(n, len(units))]
	if n > 1 && l.cursor >= 0 && !slices.Contains(units, l.cursor) {
		units[len(units)-1] = l.cursor
	}
	slices.Sort(units)
	return units
}

func (l *layer) drawBars(c draw.Canvas, weights draw.Scale) {
	const leastBar, usualBar, verdictWidth = 2, 4, 2
	units := l.mostActive(l.size.Y)
	chart := barChart{shown: l.shown, target: l.target, scale: draw.Axis{Low: l.Low, High: cmp.Or(l.High, 1)}}
	var verdict Caption
	chart.judge(c, &verdict)
	width := l.size.X
	if l.target != nil && l.Len() > 1 {
		width -= verdictWidth
	}
	labels := 0
	names := make([]string, len(units))
	for row := 0; l.hasNames() && row < len(units); row++ {
		names[row] = l.Axes[0].Heading(units[row])
		labels = max(labels, c.Width(names[row])+1)
	}
	if labels > width-leastBar { // the names must be cut in any case
		labels = max(width-usualBar, min(width-leastBar, usualBar))
	}
	names = c.Labels(names, labels-1)
	for row, unit := range units {
		line := draw.Rect(l.body.Min.X, l.body.Min.Y+row, width, 1)
		l.cells = append(l.cells, unitCells{draw.Rect(line.Min.X, line.Min.Y, max(labels-1, 1), 1), unit})
		c.Part(line).Right(labels-1, 0, names[row], c.Plain)
		track := c.Part(line).Sub(labels, 0, width-labels, 1)
		if weight, linked := l.weights[unit]; linked {
			x := track.Spans(0, 0, c.Swatch(weight, weights))
			if value := fmt.Sprintf(" %+.2f", weight); x+len(value) <= track.W {
				track.Text(x, 0, value, c.Dim)
			}
			continue
		}
		track.Fill('·', c.Rule)
		track.BarAcross(chart.scale.Fraction(l.At(unit)), chart.style(c, unit))
		if chart.hasTarget(unit) {
			track.Set(chart.scale.Place(l.target(unit), track.W), 0, '◆', c.Warn)
		}
		if unit == chart.leader {
			c.Spans(line.Max.X+1, line.Min.Y, verdict.Key[0])
		}
	}
}

func (l *layer) drawPixels(c draw.Canvas, weights draw.Scale) {
	p := l.picture()
	p.place(c.Theme, l.body, p.zoom(c.Theme, l.size.X, l.size.Y), 0, 0)
	l.pixels = p
	senders := l.senderBounds()
	cells := image.Pt(l.size.X/2, l.size.Y)
	switch {
	case l.weights == nil:
		means := p
		means.Kind = sim.Image // which is averaged, and not sampled, where it is shrunk
		pixels := means.sample(c.Theme)
		scale := p.scale(pixels, false)
		if scale.Ramp == draw.Rising {
			scale.Ramp = draw.Glow
		}
		c.Part(p.box).Heat(pixels, p.extent.X, scale)
	case senders.Dx() <= cells.X && senders.Dy() <= cells.Y:
		l.drawWindow(c, l.around(senders, cells), weights)
	default:
		shrink := 1 + max(senders.Dx()/p.tile.X, senders.Dy()/p.tile.Y) // which leaves a margin
		p.window = l.around(senders, p.tile.Mul(shrink))
		p.Kind = sim.Number
		p.At = func(unit int) float64 { return l.weights[unit] }
		c.Part(p.box).Heat(p.sample(c.Theme), p.extent.X, weights)
	}
}

// senderBounds returns the smallest part of the grid that holds the chosen unit's senders.
func (l *layer) senderBounds() (bounds image.Rectangle) {
	for unit := range l.weights {
		bounds = bounds.Union(draw.Rect(unit%l.grid.X, unit/l.grid.X, 1, 1))
	}
	return bounds
}

// around returns the part of the grid that has another in its middle, and has some size unless the grid is smaller.
func (l *layer) around(part image.Rectangle, size image.Point) image.Rectangle {
	size = image.Pt(min(size.X, l.grid.X), min(size.Y, l.grid.Y))
	left := clamp(part.Min.X-(size.X-part.Dx())/2, l.grid.X-size.X+1)
	top := clamp(part.Min.Y-(size.Y-part.Dy())/2, l.grid.Y-size.Y+1)
	return draw.Rect(left, top, size.X, size.Y)
}

// drawWindow magnifies a part of the layer, and marks each sender in it with its weight's sign.
func (l *layer) drawWindow(c draw.Canvas, window image.Rectangle, weights draw.Scale) {
	var values []float64
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X && y*l.grid.X+x < l.Len(); x++ {
			at := image.Pt(x-window.Min.X, l.upright(y-window.Min.Y, window.Dy()))
			l.cells = append(l.cells, unitCells{draw.Rect(l.body.Min.X+2*at.X, l.body.Min.Y+at.Y, 2, 1), y*l.grid.X + x})
			values = append(values, l.At(y*l.grid.X+x))
		}
	}
	ground := l.pixels.scale(values, false)
	ground.Ramp = draw.Greys // so that only the senders have a colour
	for i, cells := range l.cells {
		part := c.Part(cells.Rectangle)
		weight, linked := l.weights[cells.unit]
		if !linked {
			part.Heat(slices.Repeat(values[i:i+1], 4), 2, ground)
			continue
		}
		sign := "+ "
		if weight < 0 {
			sign = "− "
		}
		part.Text(0, 0, sign, c.OnSwatch(weight, weights))
	}
}

func (l *layer) drawCourse(c draw.Canvas) {
	across, down := c.DotsPerCell()
	count := min(l.Len(), max(c.W*across*2/3, 1))
	first := clamp(l.cursor-count/2, l.Len()-count+1)
	lines := []func(int) float64{l.At}
	styles := []draw.Style{c.Accent}
	if l.target != nil {
		lines = []func(int) float64{l.target, l.At}
		styles = []draw.Style{c.Warn, c.Accent}
	}
	var extent draw.Extent
	for i := first; i < first+count; i++ {
		for _, line := range lines {
			extent.Add(line(i))
		}
	}
	axis := extent.Axis(false)
	for n, line := range lines {
		last := image.Point{}
		joined := false
		for i := range count {
			v := line(first + i)
			at := image.Pt(i*(c.W*across-1)/max(count-1, 1), c.H*down-1-axis.Place(v, c.H*down))
			if !joined {
				last = at
			}
			joined = !math.IsNaN(v)
			if joined {
				c.Stroke(last.X, last.Y, at.X, at.Y, styles[n])
			}
			last = at
		}
	}
	for i := range count {
		l.cells = append(l.cells, unitCells{draw.Rect(l.body.Min.X+i*(c.W-1)/max(count-1, 1), l.body.Min.Y, 1, c.H), first + i})
	}
}

// mark shows where the selected unit is.
func (l *layer) mark(c draw.Canvas) {
	i := slices.IndexFunc(l.cells, func(cells unitCells) bool { return cells.unit == l.cursor })
	switch {
	case i >= 0 && l.form == asCourse:
		c.Part(l.body).Guideline(l.cells[i].Min.X - l.body.Min.X)
	case i >= 0:
		c.Part(l.cells[i].Rectangle).Highlight()
	case l.form == asPixels && l.cursor >= 0 && len(l.cells) == 0:
		at := l.pixels.cellOf(l.cursor)
		c.Set(at.X, at.Y, '+', c.Warn.With(draw.Reverse|draw.Bold)) // the usual cursor has the hue of activity
	}
}
