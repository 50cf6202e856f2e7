package pane

import (
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Wave draws signals as lines along their axis. A long one scrolls with the cursor.
type Wave struct {
	cursor, first, count int
	area                 image.Rectangle
	followed             string
}

// samplesPerCell is the most positions that share a column so that a wave is seen whole. A longer one gets a dot for each.
const samplesPerCell = 8

func (w *Wave) lead(s Scene) (shown, bool) {
	lines := s.signals(numbers(1))
	if len(lines) == 0 {
		return shown{}, false
	}
	// Waves along the same axis share their cursor.
	if key := s.Selected.String(); key != w.followed {
		w.followed = key
		signal, err := s.Signal(sim.Ref{Name: s.Selected.Name})
		if err == nil && len(signal.Axes) > 0 && len(signal.Axes) == len(s.Selected.Index) {
			if last := len(signal.Axes) - 1; signal.Axes[last].Name == lines[0].Axes[0].Name {
				w.cursor = s.Selected.Index[last]
			}
		}
	}
	w.cursor = clamp(w.cursor, lines[0].Len())
	return lines[0], true
}

func (w *Wave) Draw(s Scene, c draw.Canvas) Caption {
	lead, ok := w.lead(s)
	if !ok {
		return empty(c)
	}
	axis := lead.Axes[0]
	across, _ := c.DotsPerCell()
	w.count = max(c.W-6, 1) * across
	if s.Page.Whole || axis.Len <= max(c.W-6, 1)*samplesPerCell {
		w.count = axis.Len
	}
	w.first = scroll(w.first, w.cursor, w.count, axis.Len)
	place := func(i int) float64 { return coordinate(axis, i) }
	plot := draw.Plot{Unit: axis.Name, Log: s.Page.Log, Fine: true}
	plot.X = draw.Axis{Low: place(w.first), High: place(w.first + max(w.count-1, 1)), Whole: axis.To <= axis.From}
	var names legend
	for n, signal := range s.signals(numbers(0, 1)) {
		curve := draw.Curve{Style: c.Series(n), Dash: dashes[n%len(dashes)]}
		if len(signal.Axes) == 0 {
			curve.Points = session.Points{{X: plot.X.Low, Y: signal.At(0)}, {X: plot.X.High, Y: signal.At(0)}}
		} else {
			curve.Points = w.inView(signal.Signal, axis)
		}
		plot.Curves = append(plot.Curves, curve)
		names.add(c, curve, signal.legendName())
	}
	if ghost, hasGhost := s.Ghost(); hasGhost {
		w.addGhost(s, c, ghost, &plot, &names)
	}
	caption := Caption{Note: portion("", w.first, w.count, axis.Len), Help: s.describe(lead.element(w.cursor))}
	w.area = plot.Draw(names.place(c, &caption))
	if s.Focused || w.cursor > 0 {
		field := c.Part(w.area)
		field.Guideline(plot.X.Place(place(w.cursor), field.W))
	}
	return caption
}

func (w *Wave) inView(signal sim.Signal, axis sim.Axis) (points session.Points) {
	for i := w.first; i < min(w.first+w.count, signal.Len()); i++ {
		points = append(points, session.Point{X: coordinate(axis, i), Y: signal.At(i)})
	}
	return points
}

// addGhost draws the scored wave as it would be without the last tweak, behind the others.
func (w *Wave) addGhost(s Scene, c draw.Canvas, ghost session.Ghost, plot *draw.Plot, names *legend) {
	for _, signal := range s.signals(numbers(1)) {
		if without, found := ghost.Signal(signal.ref); found && signal.Name == ghost.Score.Result {
			curve := ghostCurve(c.Theme, w.inView(without, signal.Axes[0]))
			curve.Style = c.Strong
			plot.Curves = append([]draw.Curve{curve}, plot.Curves...)
			names.add(c, curve, "without")
		}
	}
}

// coordinate returns where position i lies on an axis.
func coordinate(axis sim.Axis, i int) float64 {
	if axis.To <= axis.From {
		return float64(i)
	}
	return axis.From + (axis.To-axis.From)*float64(i)/float64(max(axis.Len-1, 1))
}

func (w *Wave) Handle(s Scene, in Input) Action {
	switch _, ok := w.lead(s); {
	case !ok:
	case in.Kind == Move:
		w.cursor += in.X + in.Y*max(w.count/10, 1)
	case in.Kind == Click && w.area.Dx() > 1:
		w.cursor = w.first + clamp(in.X-w.area.Min.X, w.area.Dx())*(w.count-1)/(w.area.Dx()-1)
	case in.Kind == Enter:
		return s.edit(w.Cursor(s))
	}
	return Action{}
}

func (w *Wave) Cursor(s Scene) sim.Ref {
	if lead, ok := w.lead(s); ok {
		return lead.element(w.cursor)
	}
	return sim.Ref{}
}
