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

// layer is a diagram's layer with its signals, its shape and its place.
type layer struct {
	sim.Layer
	shown  // its activity
	index  int
	target func(unit int) float64 // or nil
	loops  []sim.Link             // to itself
	given  *sim.Link              // from outside

	shape
	box, body image.Rectangle // with and without its heading and its footnote

	cursor   int             // the selected unit, or -1
	weights  map[int]float64 // of the chosen unit, if this layer sends to it
	indirect bool            // it sends only through other layers
	cells    []unitCells     // where single units were drawn
	pixels   picture         // or the picture that holds them all
}

type unitCells struct {
	image.Rectangle
	unit int
}

// form is a way of drawing a layer's units.
type form int

const (
	asDots   form = iota // a mark for each
	asBars               // a named bar for each, or for the most active
	asPixels             // a picture, shrunk if need be
	asCourse             // a line over time
	asFigure             // the corners of a drawing
)

// shape is a layer's form in some room.
type shape struct {
	form
	size    image.Point // in cells
	grid    image.Point // the units across and down
	pitch   image.Point // from dot to dot
	hasFoot bool
}

func readLayer(s Scene, d *sim.Diagram, index int) (*layer, bool) {
	l := &layer{Layer: d.Layers[index], index: index, cursor: -1}
	activity, err := s.Signal(l.Activity)
	if err != nil || !isPicture(activity) || activity.Len() == 0 {
		return nil, false
	}
	l.shown = shown{Signal: activity, ref: l.Activity}
	l.grid = image.Pt(1, l.Len())
	if l.Target.Name != "" {
		if target, err := s.Signal(l.Target); err == nil && target.Len() == l.Len() {
			l.target = target.At
		}
	}
	for i, link := range d.Links {
		switch {
		case link.To != index || link.Kind == sim.Indirect:
		case link.From == index:
			l.loops = append(l.loops, link)
		case link.From == sim.Outside:
			l.given = &d.Links[i]
		}
	}
	return l, true
}

// unitOf returns the unit that an element belongs to, if it is one of this layer's.
func (l *layer) unitOf(element sim.Ref) (int, bool) {
	if unit, found := l.find(element); found {
		return unit, true
	}
	if len(element.Index) > 0 && slices.Contains(l.Signals, element.Name) {
		return element.Index[0], element.Index[0] >= 0 && element.Index[0] < l.Len()
	}
	return 0, false
}

func (l *layer) selection(unit int) Action {
	return Action{Select: Selection{Element: l.element(unit), Signals: l.Signals, Unit: unit}}
}

func (l *layer) hasNames() bool {
	return len(l.Axes) == 1 && l.Axes[0].Label != nil && l.Kind != sim.Image && !l.OverTime
}

// unitName returns "hidden 7", or with names "answer setosa".
func (l *layer) unitName(unit int) string {
	switch {
	case l.hasNames():
		return l.Layer.Name + " " + l.Axes[0].Heading(unit)
	case len(l.Axes) == 2:
		return fmt.Sprintf("%s %d,%d", l.Layer.Name, unit/l.Axes[1].Len, unit%l.Axes[1].Len)
	case l.Len() == 1 || l.OverTime:
		return l.Layer.Name
	}
	return fmt.Sprint(l.Layer.Name, " ", unit)
}

// ownColumns returns how many units the model puts in a row, or 0 if it leaves that open.
func (l *layer) ownColumns() int {
	switch len(l.Axes) {
	case 2:
		return l.Axes[1].Len
	case 1:
		return min(l.Axes[0].Fold, l.Len())
	}
	return 0
}

// fit picks the most telling form that the room allows. A footnote gives up its row if each unit can then have its own mark, or its name.
func (l *layer) fit(t *draw.Theme, room image.Point) {
	const roomForFoot = 5
	wantsFoot := l.Note != "" || l.given != nil || l.hasNames() && l.ownColumns() > 0
	if !wantsFoot || room.Y < roomForFoot {
		l.fitBody(t, image.Pt(room.X, max(room.Y-1, 1)))
		return
	}
	l.fitBody(t, image.Pt(room.X, room.Y-1))
	whole := l.shape
	l.fitBody(t, image.Pt(room.X, room.Y-2))
	l.hasFoot = true
	losesNames := whole.form == asBars && l.form != asBars
	if whole.showsEach(l.Len()) && (losesNames || !l.showsEach(l.Len())) {
		l.shape = whole
	}
}

func (s shape) showsEach(units int) bool {
	return s.form == asDots || s.form == asBars && s.size.Y == units
}

func (l *layer) fitBody(t *draw.Theme, room image.Point) {
	l.shape = shape{grid: image.Pt(1, l.Len())}
	isList := l.hasNames() && (l.Len() <= room.Y || l.target != nil && l.ownColumns() == 0)
	switch {
	case l.OverTime:
		l.form = asCourse
		l.size = image.Pt(min(room.X, 48), min(room.Y, 2+room.X/4, 12))
		l.grid = image.Pt(l.Len(), 1)
	case l.Figure != nil && len(l.Figure.Places) == l.Len():
		l.fitFigure(room)
	case isList || l.Len() == 1:
		l.fitBars(t, room)
	case l.Kind == sim.Image || !l.fitDots(room):
		l.fitPixels(t, room)
	}
}

// fitBars takes a few cells more than other forms would, since a bar is nothing without its name.
func (l *layer) fitBars(t *draw.Theme, room image.Point) {
	const bar, favour, mostMeasured = 10, 6, 256
	labels := 0
	if l.hasNames() {
		labels = widest(t, headings(l.Axes[0], 0, mostMeasured)) + 1
	}
	l.form = asBars
	l.size = image.Pt(min(labels+bar, room.X+min(labels, favour, room.X)), min(l.Len(), room.Y))
}

// fitDots spreads the units as widely as the room allows, and reports whether each can have a cell.
func (l *layer) fitDots(room image.Point) bool {
	for _, pitch := range []image.Point{{4, 2}, {2, 1}, {1, 1}} {
		mostRows := (room.Y-1)/pitch.Y + 1
		for _, columns := range l.columnChoices(mostRows, room.Y) {
			grid := image.Pt(columns, ceilDiv(l.Len(), columns))
			size := image.Pt((grid.X-1)*pitch.X+1, (grid.Y-1)*pitch.Y+1)
			sprawls := pitch.Y > 1 && l.ownColumns() == 0 && grid.X > grid.Y
			if size.X <= room.X && size.Y <= room.Y && !sprawls {
				l.shape = shape{form: asDots, size: size, grid: grid, pitch: pitch}
				return true
			}
		}
	}
	return false
}

// columnChoices lists how many dots a row could have, the best first: the model's own number,
// a single file, or an upright block whose last row is full if a column or two more will do that.
func (l *layer) columnChoices(mostRows, height int) []int {
	n := l.Len()
	switch {
	case l.ownColumns() > 0:
		return []int{l.ownColumns()}
	case n <= height:
		return []int{1}
	}
	least := max(ceilDiv(n, mostRows), int(math.Sqrt(float64(n)/2)), 1)
	for columns := least; columns <= least+2; columns++ {
		if n%columns == 0 {
			return []int{columns, least}
		}
	}
	return []int{least}
}

func (l *layer) fitPixels(t *draw.Theme, room image.Point) {
	const largestZoom = 3
	columns := cmp.Or(l.ownColumns(), int(math.Ceil(math.Sqrt(float64(l.Len())))))
	l.form = asPixels
	l.grid = image.Pt(columns, ceilDiv(l.Len(), columns))
	p := l.picture()
	if p.stretchy {
		room.X = min(room.X, largestZoom*columns)
	}
	p.place(t, image.Rectangle{Max: room}, min(p.zoom(t, room.X, room.Y), largestZoom), 0, 0)
	l.size = p.box.Size()
}

// picture returns the units as one tile. A tall, thin one is stretched, since it would shrink to a thread.
func (l *layer) picture() picture {
	return picture{shown: l.shown, tiles: 1, rows: l.grid.Y, columns: l.grid.X, perTile: l.Len(), stretchy: l.grid.Y > 3*l.grid.X}
}

// put centres the layer in its share of a column.
func (l *layer) put(t *draw.Theme, share image.Rectangle) {
	width := max(l.size.X, min(l.headingWidth(t), share.Dx()))
	foot := 0
	if l.hasFoot {
		foot = 1
	}
	top := share.Min.Y + max(min((share.Dy()-l.size.Y+1)/2, share.Dy()-l.size.Y-foot), 1)
	l.body = draw.Rect(share.Min.X+(share.Dx()-l.size.X)/2, top, l.size.X, l.size.Y)
	l.box = draw.Rect(share.Min.X+(share.Dx()-width)/2, top-1, width, 1+l.size.Y+foot)
}

// neighbour returns the unit that some steps lead to. Where a cell holds several, a step is a cell.
func (l *layer) neighbour(unit int, by image.Point) int {
	if l.form == asPixels || l.form == asCourse {
		by.X *= max(l.grid.X/max(l.size.X, 1), 1)
		by.Y *= max(l.grid.Y/max(2*l.size.Y, 1), 1)
	}
	if l.form == asBars && l.isUpward() { // a list runs downward, whatever the grid does
		by.Y = -by.Y
	}
	row := l.rowBelow(unit/l.grid.X, by.Y, l.grid.Y)
	column := clamp(unit%l.grid.X+by.X, l.grid.X)
	return clamp(row*l.grid.X+column, l.Len())
}

// unitAt returns the unit that was drawn nearest to a cell.
func (l *layer) unitAt(at image.Point) int {
	if len(l.cells) > 0 {
		far := func(c unitCells) int {
			gap := c.Min.Sub(at)
			return gap.X*gap.X + 4*gap.Y*gap.Y
		}
		if i := slices.IndexFunc(l.cells, func(c unitCells) bool { return at.In(c.Rectangle) }); i >= 0 {
			return l.cells[i].unit
		}
		return slices.MinFunc(l.cells, func(a, b unitCells) int { return far(a) - far(b) }).unit
	}
	at = at.Sub(l.body.Min)
	row := l.upright(clamp(at.Y*l.grid.Y/max(l.size.Y, 1), l.grid.Y), l.grid.Y)
	column := clamp(at.X*l.grid.X/max(l.size.X, 1), l.grid.X)
	return clamp(row*l.grid.X+column, l.Len())
}
