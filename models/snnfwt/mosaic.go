package snnfwt

import (
	"fmt"
	"image"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// panel is one band of the transform, and its place in the mosaic.
type panel struct {
	level     int
	band      band
	top, left int
	pair
}

func (p panel) name() string { return bandName(p.level, p.band) }

func (p panel) covers(y, x int) bool {
	return y >= p.top && y < p.top+p.on.h && x >= p.left && x < p.left+p.on.w
}

func bandName(level int, b band) string { return fmt.Sprintf("l%d.%s", level, b) }

// panels lays the transform out as PyWavelets' coeffs_to_array does: the deepest cA at the top left, and around it,
// level by level, cV to the right, cH below and cD across. It also returns the size of the whole.
func (w *wiring) panels() (panels []panel, height, width int) {
	deepest := w.levels[len(w.levels)-1].bands[cA]
	panels = []panel{{len(w.levels), cA, 0, 0, deepest}}
	height = deepest.on.h
	width = deepest.on.w
	for l := len(w.levels); l >= 1; l-- {
		b := w.levels[l-1].bands
		panels = append(panels, panel{l, cH, height, 0, b[cH]}, panel{l, cV, 0, width, b[cV]}, panel{l, cD, height, width, b[cD]})
		height, width = height+b[cD].on.h, width+b[cD].on.w
	}
	return panels, height, width
}

// regions names the panels for the screen. The level is given only where there are several.
func (w *wiring) regions() (regions []sim.Region) {
	words := [...]string{cA: "mean", cH: "horiz", cV: "vert", cD: "diag"}
	panels, _, _ := w.panels()
	for _, p := range panels {
		name := p.band.String()
		if len(w.levels) > 1 {
			name += fmt.Sprint(p.level)
		}
		area := image.Rect(p.left, p.top, p.left+p.on.w, p.top+p.on.h)
		regions = append(regions, sim.Region{Rectangle: area, Name: name, Words: words[p.band]})
	}
	return regions
}

// brightDetail is the contrast, in grey levels, that the mosaic shows as white.
const brightDetail = 24

// shade returns a coefficient's grey level in the mosaic: cA as the small image that it is,
// and details by their size, under a square root that brings out the faint ones.
func (p panel) shade(coefficient float64) float64 {
	grey := coefficient / float64(int(1)<<p.level)
	if p.band != cA {
		grey = 255 * math.Sqrt(math.Abs(grey)/brightDetail)
	}
	return min(max(grey, 0), 255)
}

func (m *Model) mosaic() plane {
	return *m.read.mosaic.get(m.version, func(out *plane) {
		panels, height, width := m.net.panels()
		if out.at == nil {
			*out = newPlane(height, width)
		}
		for _, p := range panels {
			from := m.decoded()[p.level-1][p.band]
			for y := range from.h {
				row := out.row(p.top + y)[p.left:]
				for x, coefficient := range from.row(y) {
					row[x] = p.shade(coefficient)
				}
			}
		}
	})
}

// panelAt returns the panel under a place in the mosaic, and the place in its band.
// The gaps that odd sizes and long filters leave between panels belong to none.
func (w *wiring) panelAt(y, x int) (p panel, row, column int, found bool) {
	panels, _, _ := w.panels()
	for _, p := range panels {
		if p.covers(y, x) {
			return p, y - p.top, x - p.left, true
		}
	}
	return panel{}, 0, 0, false
}
