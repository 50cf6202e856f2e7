package pane

import (
	"image"
	"math"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// picture is a signal seen as tiles of elements. Most signals are one tile.
type picture struct {
	shown
	tiles, rows, columns int
	perTile              int  // elements, which may leave a tile's last row short
	stretchy             bool // it has no shape to keep
	isMatrix             bool // its rows and its columns are two axes, which have headings

	// The rest is set by place. A pixel is a cell wide and half a cell high.
	box           image.Rectangle // in cells
	window        image.Rectangle // the elements of a tile that are in view
	tile          image.Point     // in pixels
	across, down  int             // tiles
	headed        bool            // each tile has its name above it
	margin        image.Point     // the cells at the left and the top that a matrix's headings have
	first         int             // the first tile in view
	pitch, extent image.Point     // from tile to tile, and in all, in pixels
}

func isPicture(s sim.Signal) bool { return s.At != nil && len(s.Axes) <= 2 }

func newPicture(s shown) picture {
	p := picture{shown: s, tiles: 1, rows: 1, columns: s.Len(), perTile: s.Len()}
	switch last := len(s.Axes) - 1; {
	case last >= 0 && s.Axes[last].Fold > 0:
		p.perTile = s.Axes[last].Len
		p.columns = min(s.Axes[last].Fold, s.Axes[last].Len)
		p.tiles = s.Len() / p.perTile
		p.rows = ceilDiv(p.perTile, p.columns)
	case last == 1:
		p.rows, p.columns = s.Axes[0].Len, s.Axes[1].Len
		p.isMatrix = s.Kind != sim.Image && s.Axes[0].Name != "y" && s.Axes[0].Name != "row"
		p.stretchy = p.isMatrix
	}
	return p
}

// isUpward reports whether the signal's first row is drawn at the bottom.
func (s shown) isUpward() bool { return len(s.Axes) > 0 && s.Axes[len(s.Axes)-1].Upward }

// upright turns one of some rows into its place from the top of the screen, and back.
func (s shown) upright(row, rows int) int {
	if s.isUpward() {
		return rows - 1 - row
	}
	return row
}

// rowBelow returns the row that lies some steps further down the screen, or the one at the edge.
func (s shown) rowBelow(row, steps, rows int) int {
	return s.upright(clamp(s.upright(row, rows)+steps, rows), rows)
}

// corner returns the element at the top left of the screen, or else at the bottom right.
func (s shown) corner(topLeft bool) int {
	p := newPicture(s)
	if topLeft {
		return s.upright(0, p.rows) * p.columns
	}
	return s.Len() - 1 - s.upright(0, p.rows)*p.columns
}

// largestUnit is the most pixels that one element is wide.
const largestUnit = 8

// zoom returns the pixels for each element at which every tile fits some cells. Small grids get whole numbers, so as to be even.
func (p picture) zoom(t *draw.Theme, width, height int) float64 {
	if p.tiles > 1 {
		for zoom := largestUnit; zoom > 1; zoom-- {
			if (width+1)/(zoom*p.columns+1)*((2*height+tileGap(t, zoom*p.rows))/(zoom*p.rows+tileGap(t, zoom*p.rows))) >= p.tiles {
				return float64(zoom)
			}
		}
	}
	zoom := min(float64(width)/float64(p.columns), float64(2*height)/float64(p.rows), largestUnit)
	if p.tiles > 1 {
		return min(zoom, 1)
	}
	if zoom >= 1 && (p.Kind != sim.Image || max(p.rows, p.columns) <= 16) {
		return math.Floor(zoom)
	}
	return zoom
}

// tileGap is the pixels between rows of tiles. Where a cell shows one value, each tile starts on a cell.
func tileGap(t *draw.Theme, height int) int {
	if t.HasPixels() {
		return 1
	}
	return 2 + height%2
}

// place centres the picture in a box, scrolled to show the tile with an element.
// Tiles get their names, unless that would hide many of them.
func (p *picture) place(t *draw.Theme, box image.Rectangle, zoom float64, first, element int) {
	p.margin = p.matrixMargin(t, box)
	box.Min = box.Min.Add(p.margin)
	headed := *p
	headed.headed = true
	p.fit(t, box, zoom, first, element)
	if p.tiles == 1 || p.tile.X < 3 || p.tile.Y > 2*box.Dy()-2 {
		return
	}
	box.Min.Y++
	headed.fit(t, box, zoom, first, element)
	plain, named := min(p.across*p.down, p.tiles), min(headed.across*headed.down, p.tiles)
	if named == plain || plain < p.tiles && 3*named >= 2*plain {
		*p = headed
	}
}

func (p *picture) fit(t *draw.Theme, box image.Rectangle, zoom float64, first, element int) {
	width, height := box.Dx(), 2*box.Dy()
	p.window = image.Rect(0, 0, p.columns, p.rows)
	p.tile = image.Pt(max(int(zoom*float64(p.columns)+1e-9), 1), max(int(zoom*float64(p.rows)+1e-9), 1))
	if p.stretchy {
		p.tile = image.Pt(fitted(p.columns, width), fitted(p.rows, height))
	}
	if !t.HasPixels() && p.rows <= box.Dy() && p.tiles == 1 && p.Kind != sim.Image {
		p.tile.Y = 2 * p.rows * max(p.tile.Y/p.rows/2, 1) // a whole cell for each row
	}
	gap := tileGap(t, p.tile.Y)
	if p.headed {
		gap = 2 + p.tile.Y%2
	}
	p.pitch = p.tile.Add(image.Pt(1, gap))
	p.across = min(max((width+1)/p.pitch.X, 1), p.tiles)
	lines := ceilDiv(p.tiles, p.across)
	p.down = min(max((height+gap)/p.pitch.Y, 1), lines)
	if p.down == lines {
		p.across = ceilDiv(p.tiles, lines)
	}
	p.first = p.across * scroll(first/p.across, element/p.perTile/p.across, p.down, lines)
	p.extent = image.Pt(min(p.across*p.pitch.X-1, width), min(p.down*p.pitch.Y-gap, height))
	cells := ceilDiv(p.extent.Y, 2)
	p.box = draw.Rect(box.Min.X+(width-p.extent.X)/2, box.Min.Y+(box.Dy()-cells)/2, p.extent.X, cells)
}

// fitted returns the most pixels, within some room, that give n elements an equal share.
func fitted(n, room int) int {
	if n >= room {
		return max(room, 1)
	}
	return n * min(room/n, largestUnit)
}

// magnify shows an image that was shrunk at a pixel for each element, around one of them.
func (p *picture) magnify(element int) {
	size := image.Pt(min(p.tile.X, p.columns), min(p.tile.Y, p.rows))
	corner := image.Pt(clamp(element%p.columns-size.X/2, p.columns-size.X+1), clamp(element/p.columns-size.Y/2, p.rows-size.Y+1))
	p.window = image.Rectangle{corner, corner.Add(size)}
}

func (p picture) isShrunkImage() bool {
	return p.Kind == sim.Image && p.tiles == 1 && p.tile.X < p.columns
}

// at returns the element under a pixel, or -1.
func (p picture) at(x, y int) int {
	tile := p.first + y/p.pitch.Y*p.across + x/p.pitch.X
	x, y = x%p.pitch.X, y%p.pitch.Y
	if x >= p.tile.X || y >= p.tile.Y || tile >= p.tiles {
		return -1
	}
	y = p.upright(y, p.tile.Y)
	i := (p.window.Min.Y+(2*y+1)*p.window.Dy()/(2*p.tile.Y))*p.columns + p.window.Min.X + (2*x+1)*p.window.Dx()/(2*p.tile.X)
	if i >= p.perTile {
		return -1
	}
	return tile*p.perTile + i
}

// cellOf returns where an element is drawn.
func (p picture) cellOf(element int) image.Point {
	tile := element/p.perTile - p.first
	i := element % p.perTile
	x := tile%p.across*p.pitch.X + (2*(i%p.columns-p.window.Min.X)+1)*p.tile.X/(2*p.window.Dx())
	y := tile/p.across*p.pitch.Y + (2*p.upright(i/p.columns-p.window.Min.Y, p.window.Dy())+1)*(p.tile.Y-1)/(2*p.window.Dy())
	return p.box.Min.Add(image.Pt(x, y/2))
}

// sample reads the signal at the screen's resolution. Large elements stand apart, as the units of a layer do.
func (p picture) sample(t *draw.Theme) []float64 {
	pixels := make([]float64, 0, p.extent.X*p.extent.Y)
	unit := p.tile.X / p.columns
	spaced := p.Kind != sim.Image && p.tiles == 1 && !p.stretchy && unit >= 3 && p.tile.Y == unit*p.rows && t.HasPixels()
	for y := range p.extent.Y {
		for x := range p.extent.X {
			switch i := p.at(x, y); {
			case i < 0 || spaced && (x%unit == unit-1 || y%unit == unit-1):
				pixels = append(pixels, math.NaN())
			case p.isShrunkImage() && p.window.Dx() == p.columns:
				pixels = append(pixels, p.mean(x, y))
			default:
				pixels = append(pixels, p.At(i))
			}
		}
	}
	return pixels
}

// mean averages the elements under a pixel of a shrunk image, so that thin lines do not drop out. It reads 6x6 at most.
func (p picture) mean(x, y int) float64 {
	const most = 6
	y = p.upright(y, p.tile.Y)
	left, top := x*p.columns/p.tile.X, y*p.rows/p.tile.Y
	width := max((x+1)*p.columns/p.tile.X-left, 1)
	height := max((y+1)*p.rows/p.tile.Y-top, 1)
	sum := 0.0
	count := 0.0
	for row := top; row < top+height; row += ceilDiv(height, most) {
		for column := left; column < left+width; column += ceilDiv(width, most) {
			sum += p.At(min(row*p.columns+column, p.perTile-1))
			count++
		}
	}
	return sum / count
}

func (p picture) scale(pixels []float64, log bool) draw.Scale {
	scale := draw.Scale{Axis: draw.Axis{Low: p.Low, High: p.High, Log: log && p.Low > 0}}
	if p.Low == p.High && p.Kind == sim.Spikes {
		scale.High = 1
	} else if p.Low == p.High {
		var extent draw.Extent
		for _, v := range pixels {
			extent.Add(v)
		}
		scale = extent.Scale(log)
	} else if p.Low == -p.High {
		scale.Ramp = draw.Signed
	}
	if p.Kind == sim.Image {
		scale.Ramp = draw.Greys
	}
	return scale
}
