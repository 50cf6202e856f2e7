package pane

import (
	"image"
	"math"
	"slices"

	"github.com/synaptick/synaptick/tui/draw"
)

// arrange tries each number of pictures to a line, and returns the boxes in which the smallest zoom is largest.
// Of those, it takes the one that cuts the fewest labels short.
func arrange(c draw.Canvas, pictures []picture) (boxes []image.Rectangle, zoom float64) {
	if len(pictures) == 1 {
		return []image.Rectangle{draw.Rect(0, 0, c.W, c.H)}, pictures[0].zoom(c.Theme, c.W, c.H)
	}
	best := math.Inf(-1)
	for across := len(pictures); across > 0; across-- {
		lines := slices.Collect(slices.Chunk(pictures, across))
		heights := make([]int, len(lines))
		for i, line := range lines {
			for _, p := range line {
				heights[i] = max(heights[i], p.rows*min(p.tiles, 2))
			}
		}
		var tried []image.Rectangle
		least := float64(largestUnit)
		y := 0
		cut := 0.0
		for i, height := range Share(c.H, heights, 2) {
			widths := make([]int, len(lines[i]))
			for n, p := range lines[i] {
				widths[n] = max(p.columns*min(p.tiles, 4), c.Width(p.title)/2, 2)
			}
			x := 0
			for n, width := range Share(c.W+1, widths, 2) {
				box := draw.Rect(x, y+1, width-1, height-1) // under its label, and clear of its neighbour
				if c.Width(lines[i][n].title) > box.Dx() {
					cut += 0.01
				}
				tried = append(tried, box)
				least = min(least, lines[i][n].zoom(c.Theme, box.Dx(), box.Dy()))
				x += width
			}
			y += height
		}
		if least-cut > best {
			boxes = tried
			zoom = least
			best = least - cut
		}
	}
	return boxes, zoom
}
