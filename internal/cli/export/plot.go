package export

import (
	"cmp"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// logSpan is how many times its lowest value a curve's highest must be for it to get a logarithmic axis.
const logSpan = 30

type line struct {
	legend string
	points plotter.XYs
}

func (l *line) add(x, y float64) {
	if math.Abs(x) < 1e300 && math.Abs(y) < 1e300 { // the axes cannot span more, nor NaN
		l.points = append(l.points, plotter.XY{X: x, Y: y})
	}
}

// curvePlot draws a Series up to the present, with the pinned runs beside it and the edits marked.
func curvePlot(run *session.Session, series sim.Signal, format string) (Writer, error) {
	trail := func(legend string, points session.Points) line {
		l := line{legend: legend}
		for _, p := range points {
			l.add(p.X, p.Y)
		}
		return l
	}
	now := run.Now()
	lines := []line{trail("this run", run.Trail(series.Name).Points.Until(now.At.Tick))}
	for _, pin := range run.Pins() {
		lines = append(lines, trail(run.Legend(pin), session.FindTrail(pin.Trails, series.Name).Points))
	}
	p, err := linePlot(run.Setup().Preset, run.Description().Axis, series, lines)
	if err != nil {
		return nil, err
	}
	if p.Y.Min > 0 && p.Y.Max > logSpan*p.Y.Min {
		p.Y.Scale = plot.LogScale{}
		p.Y.Tick.Marker = plot.LogTicks{Prec: 3}
	}
	var marks line
	for _, edit := range run.Edits()[:now.Edits] {
		if !edit.IsFeed() {
			marks.add(edit.Progress, p.Y.Min)
		}
	}
	if len(marks.points) > 0 {
		scatter, err := plotter.NewScatter(marks.points)
		if err != nil {
			return nil, err
		}
		scatter.Shape = draw.PyramidGlyph{}
		p.Add(scatter)
		p.Legend.Add("edit", scatter)
	}
	return render(p, format)
}

// vectorPlot draws a signal along its one axis.
func vectorPlot(s sim.Signal, format string) (Writer, error) {
	axis := s.Axes[0]
	var l line
	for i := range axis.Len {
		x := float64(i)
		if axis.From != axis.To {
			x = axis.From + (axis.To-axis.From)*x/float64(axis.Len-1)
		}
		l.add(x, s.At(i))
	}
	p, err := linePlot(s.Help, axis.Name, s, []line{l})
	if err != nil {
		return nil, err
	}
	return render(p, format)
}

func linePlot(title, across string, s sim.Signal, lines []line) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text = title
	p.X.Label.Text = across
	p.Y.Label.Text = cmp.Or(s.Name, s.Label)
	if s.Unit != "" {
		p.Y.Label.Text += " (" + s.Unit + ")"
	}
	p.Legend.Top = true
	for i, l := range slices.Backward(lines) { // the first is drawn last, on top
		drawn, err := plotter.NewLine(l.points)
		if err != nil {
			return nil, err
		}
		drawn.Color = plotutil.DarkColors[(i+2)%len(plotutil.DarkColors)]
		drawn.Dashes = plotutil.Dashes(i)
		p.Add(drawn)
		if len(lines) > 1 {
			p.Legend.Add(l.legend, drawn)
		}
	}
	return p, nil
}

func render(p *plot.Plot, format string) (Writer, error) {
	picture, err := p.WriterTo(20*vg.Centimeter, 12*vg.Centimeter, format)
	return func(w io.Writer) error {
		_, err := picture.WriteTo(w)
		return err
	}, err
}
