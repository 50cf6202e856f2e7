package pane

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Grid draws signals as heat maps or images, as large as they will go.
type Grid struct {
	picture, element int // the cursor
	moved, magnified bool
	placed           []picture
}

func (g *Grid) pictures(s Scene) (pictures []picture) {
	for _, signal := range s.signals(isPicture) {
		pictures = append(pictures, newPicture(signal))
	}
	if len(pictures) == 0 {
		return nil
	}
	g.picture = clamp(g.picture, len(pictures))
	p := pictures[g.picture]
	g.element = clamp(g.element, p.Len())
	if !g.moved {
		g.element = clamp(p.rows/2*p.columns+p.columns/2, p.Len())
	}
	return pictures
}

func (g *Grid) Draw(s Scene, c draw.Canvas) Caption {
	pictures := g.pictures(s)
	if len(pictures) == 0 {
		return empty(c)
	}
	own := len(pictures) // those that the cursor can reach
	pictures = withDifference(s, pictures)
	if len(pictures) > own && own == 1 {
		pictures[0].title = "now"
	}
	boxes, zoom := arrange(c, pictures)
	titles := pictureTitles(c.Theme, pictures, boxes)
	scales := make([]draw.Scale, len(pictures))
	pixels := make([][]float64, len(pictures))
	for n := range pictures {
		p := &pictures[n]
		first := 0
		element := 0
		if n == g.picture && n < len(g.placed) {
			first = g.placed[n].first
			element = g.element
		}
		ownZoom := zoom
		if zoom < 1 {
			ownZoom = min(p.zoom(c.Theme, boxes[n].Dx(), boxes[n].Dy()), 1)
		}
		p.place(c.Theme, boxes[n], ownZoom, first, element)
		if g.magnified && n == g.picture && p.isShrunkImage() {
			p.magnify(g.element)
		}
		pixels[n] = p.sample(c.Theme)
		scales[n] = p.scale(pixels[n], s.Page.Log)
	}
	alike := !slices.ContainsFunc(scales, func(scale draw.Scale) bool { return scale != scales[0] })
	for n, p := range pictures {
		c.Part(p.box).Heat(pixels[n], p.extent.X, scales[n])
		p.label(c)
		if len(pictures) > 1 {
			label := c.Sub(boxes[n].Min.X, p.box.Min.Y-1-p.labelLines(), boxes[n].Dx(), 1)
			if ranged := p.title + " " + scaleRange(scales[n]); !alike && p.Kind != sim.Image && c.Width(ranged) <= label.W {
				titles[n] = ranged
			}
			label.Centre(0, titles[n], c.Dim)
		}
		if n == g.picture && s.Focused {
			cursor(c, p.cellOf(g.element))
		} else if i, found := p.find(s.Selected); found && !s.Focused && i/p.perTile >= p.first && p.cellOf(i).In(p.box) {
			cursor(c, p.cellOf(i))
		}
	}
	g.placed = pictures[:own]
	if !slices.ContainsFunc(slices.Concat(pixels...), func(v float64) bool { return !math.IsNaN(v) }) {
		c.Notice("no values yet")
	}

	caption := g.caption(s, pictures[g.picture])
	caption.Key = c.Key(scales[g.picture])
	if len(pictures) > own {
		caption.Key = append(dim(c, "change "), c.Key(scales[own])...)
	}
	return caption
}

// caption says how to read the picture that has the cursor.
func (g *Grid) caption(s Scene, p picture) Caption {
	caption := Caption{Help: s.describe(p.element(g.element))}
	if p.tiles > 1 {
		caption.Help += "; a tile for each " + p.Axes[0].Name
		caption.Note = cmp.Or(portion(p.Axes[0].Name, p.first, p.across*p.down, p.tiles), "a tile for each "+p.Axes[0].Name)
	} else if p.isShrunkImage() {
		caption.Help = "enter magnifies; " + caption.Help
		if g.magnified {
			caption.Note = "1:1"
		}
	} else if p.isMatrix {
		caption.Note = p.Axes[0].Name + " ↓ " + p.Axes[1].Name + " →"
	}
	return caption
}

func cursor(c draw.Canvas, at image.Point) {
	c.Set(at.X, at.Y, '+', c.Cursor.With(draw.Bold))
}

func (g *Grid) Handle(s Scene, in Input) Action {
	pictures := g.pictures(s)
	switch {
	case len(pictures) == 0:
	case in.Kind == Enter && g.picture < len(g.placed) && g.placed[g.picture].isShrunkImage():
		g.magnified = !g.magnified
	case in.Kind == Enter:
		return s.edit(g.Cursor(s))
	case in.Kind == Move:
		g.move(pictures, in.Point)
	case in.Kind == Click:
		for n, p := range g.placed {
			if at := in.Sub(p.box.Min); in.In(p.box) {
				if i := max(p.at(at.X, 2*at.Y), p.at(at.X, 2*at.Y+1)); i >= 0 {
					g.picture = n
					g.element = i
					g.moved = true
				}
			}
		}
	}
	return Action{}
}

// move goes by tiles where there are several, and else by what a pixel shows. Past an edge it goes to the next picture.
func (g *Grid) move(pictures []picture, by image.Point) {
	p := pictures[g.picture]
	step := image.Pt(1, 1)
	across := 1
	if g.picture < len(g.placed) {
		placed := g.placed[g.picture]
		step = image.Pt(max(placed.window.Dx()/placed.tile.X, 1), max(2*placed.window.Dy()/placed.tile.Y, 1))
		across = placed.across
	}
	if p.rows <= 32 {
		step.Y = 1
	}
	g.moved = true
	before := g.element
	if p.tiles > 1 {
		g.element = clamp(g.element/p.perTile+by.X+by.Y*across, p.tiles)*p.perTile + g.element%p.perTile
	} else {
		row := p.rowBelow(g.element/p.columns, by.Y*step.Y, p.rows)
		column := clamp(g.element%p.columns+by.X*step.X, p.columns)
		g.element = clamp(row*p.columns+column, p.Len())
	}
	switch forward := by.X+by.Y > 0; {
	case g.element != before:
	case forward && g.picture+1 < len(pictures):
		g.picture++
		g.element = pictures[g.picture].corner(true)
	case !forward && g.picture > 0:
		g.picture--
		g.element = pictures[g.picture].corner(false)
	}
}

func (g *Grid) Cursor(s Scene) sim.Ref {
	if pictures := g.pictures(s); len(pictures) > 0 {
		return pictures[g.picture].element(g.element)
	}
	return sim.Ref{}
}

// IsTall reports whether the page gains from more height than other panes do: it has a large image, or many pictures.
func (g *Grid) IsTall(s Scene) bool {
	pictures := s.signals(isPicture)
	return len(pictures) > 3 || len(pictures) > 0 && pictures[0].Kind == sim.Image && newPicture(pictures[0]).rows > 28
}

// withDifference adds to a page's pictures what the last tweak has changed in the scored one, if it is among them.
func withDifference(s Scene, pictures []picture) []picture {
	ghost, hasGhost := s.Ghost()
	if !hasGhost {
		return pictures
	}
	for _, p := range pictures {
		if p.Name != ghost.Score.Result {
			continue
		}
		if without, found := ghost.Signal(p.ref); found && without.Len() == p.Len() {
			change := sim.Signal{Axes: p.Axes, At: func(i int) float64 { return p.At(i) - without.At(i) }}
			return append(pictures, newPicture(shown{Signal: change, title: "change"}))
		}
	}
	return pictures
}
