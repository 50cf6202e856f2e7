package pane

import (
	"image"
	"math"

	"github.com/synaptick/synaptick/tui/draw"
)

// matrixMargin returns the room at the left and the top for a matrix's headings, if its box can spare any.
func (p picture) matrixMargin(t *draw.Theme, box image.Rectangle) image.Point {
	const mostMeasured = 256
	if !p.isMatrix || box.Dx() < 16 || box.Dy() < 4 {
		return image.Point{}
	}
	room := box.Dx() / 4
	if p.Axes[1].Label == nil { // columns without names need only a cell each
		room = max(room, min(box.Dx()/2, box.Dx()-1-p.columns))
	}
	last := cutHeadings(t, p.Axes[0], max(p.rows-mostMeasured, 0), p.rows, room)
	return image.Pt(widest(t, last)+1, 1)
}

// label writes the names that belong on or beside a picture that has been placed.
func (p picture) label(c draw.Canvas) {
	switch {
	case p.headed:
		p.labelTiles(c)
	case p.margin.X > 0:
		p.labelRows(c)
		p.labelColumns(c)
	case p.window.Dx() == p.columns:
		p.labelRegions(c)
	}
}

func (p picture) labelTiles(c draw.Canvas) {
	for i, name := range cutHeadings(c.Theme, p.Axes[0], p.first, p.first+p.across*p.down, p.tile.X) {
		c.Text(p.box.Min.X+i%p.across*p.pitch.X, p.box.Min.Y+i/p.across*p.pitch.Y/2-1, name, c.Dim)
	}
}

// labelRows names the row that lies in the top half of each line, once.
func (p picture) labelRows(c draw.Canvas) {
	var names []string
	var lines []int
	for y, last := 0, -1; y < p.box.Dy(); y++ {
		if row := p.at(0, 2*y) / p.columns; row != last {
			names = append(names, p.Axes[0].Heading(row))
			lines = append(lines, y)
			last = row
		}
	}
	for i, name := range c.Labels(names, p.margin.X-1) {
		c.Right(p.box.Min.X-1, p.box.Min.Y+lines[i], name, c.Dim)
	}
}

// labelColumns names every column where they are wide enough, and else evenly spaced ones.
func (p picture) labelColumns(c draw.Canvas) {
	const leastPitch = 5
	every := ceilDiv(leastPitch*p.columns, p.tile.X)
	if p.Axes[1].Label == nil && every > 2 {
		every = int(draw.RoundUp(float64(every)))
	}
	var names []string
	for column := 0; column < p.columns; column += every {
		names = append(names, p.Axes[1].Heading(column))
	}
	for i, name := range c.Labels(names, max(every*p.tile.X/p.columns-1, 1)) {
		if x := p.box.Min.X + i*every*p.tile.X/p.columns; x+c.Width(name) <= c.W {
			c.Text(x, p.box.Min.Y-1, name, c.Dim)
		}
	}
}

// labelRegions names each part of an image that is large enough, in its top left corner.
func (p picture) labelRegions(c draw.Canvas) {
	for _, region := range p.Regions {
		left := region.Min.X * p.tile.X / p.columns
		width := region.Max.X*p.tile.X/p.columns - left
		top := int(math.Round(float64(region.Min.Y*p.tile.Y) / float64(2*p.rows)))
		name := region.Name + " " + region.Words
		if c.Width(name) >= width {
			name = region.Name
		}
		if c.Width(name) <= width && region.Dy()*p.tile.Y >= 4*p.rows {
			c.Text(p.box.Min.X+left, p.box.Min.Y+top, name, c.Accent)
		}
	}
}

// labelLines returns the lines above a picture that label uses.
func (p picture) labelLines() int {
	if p.headed {
		return 1
	}
	return p.margin.Y
}

// pictureTitles cuts the titles to the narrowest box that is too short for its own.
func pictureTitles(t *draw.Theme, pictures []picture, boxes []image.Rectangle) []string {
	titles := make([]string, len(pictures))
	narrowest := math.MaxInt
	for n, p := range pictures {
		titles[n] = p.title
		if t.Width(p.title) > boxes[n].Dx() {
			narrowest = min(narrowest, boxes[n].Dx())
		}
	}
	return t.Labels(titles, narrowest)
}

func scaleRange(scale draw.Scale) string {
	if scale.Low == -scale.High {
		return "±" + draw.Short(scale.High)
	}
	return draw.Short(scale.Low) + " to " + draw.Short(scale.High)
}
