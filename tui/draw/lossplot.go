package draw

import (
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/sim/session"
)

// LossPlot returns a run's loss curve as plain lines of at most width cells, with its edits marked on the time axis.
// The scale is logarithmic where the values span more than a factor of ten. A run with no loss yet has no lines.
func LossPlot(s *session.Session, width, height int, glyphs Glyphs) []string {
	points := s.Trail("loss").Points.Until(s.Now().At.Tick)
	if len(points) < 2 {
		return nil
	}
	c := NewCanvas(NewTheme(glyphs, colorprofile.ASCII, Unknown), width, height)
	plot := Plot{X: Axis{High: points[len(points)-1].X}, Unit: s.Description().Axis, Curves: []Curve{{Points: points}}}
	for _, point := range points {
		plot.Cover.Add(point.Y)
	}
	title := "loss"
	if y := plot.Cover.Axis(true); y.Log && plot.Cover.high > 10*plot.Cover.lowestPositive {
		plot.Log = true
		title = "loss (log)"
	}
	plot.Marks = c.EditMarks(s.Edits()[:s.Now().Edits])
	c.Text(0, 0, title, c.Plain)
	plot.Draw(c.Sub(0, 1, width, height))
	return c.Lines()
}
