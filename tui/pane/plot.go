package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Plot draws curves against the run's time axis, with the pinned runs behind them.
type Plot struct{ turns int } // how often the user has changed the scales

var plotScales = [...]struct {
	name       string
	logY, logX bool
}{{"", false, false}, {"log", true, false}, {"log-log", true, true}}

func (p *Plot) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(numbers(0))
	if len(signals) == 0 {
		return empty(c)
	}
	turns := p.turns
	if s.Page.Log {
		turns++
	}
	scales := plotScales[turns%len(plotScales)]
	plot := draw.Plot{Unit: s.Description().Axis, Log: scales.logY, Marks: c.EditMarks(s.Edits())}
	var names legend
	for i, signal := range signals {
		if signal.Low != signal.High && !scales.logY {
			plot.Cover.Add(signal.Low)
			plot.Cover.Add(signal.High)
		}
		points := s.Trail(signal.Name).Points
		past := draw.Curve{Points: points.Until(s.Now().At.Tick), Style: c.Series(i)}
		if len(signals) > 1 {
			past.Tag = 'a' + rune(i%26)
			names.add(c, past, signal.title)
		}
		plot.Curves = append(plot.Curves, past)
		if len(past.Points) < len(points) {
			plot.Curves = append(plot.Curves, draw.Curve{Points: points[max(len(past.Points)-1, 0):], Style: c.Rule, Dash: '┄'})
		}
	}
	if len(signals) == 1 && len(s.Pins()) > 0 {
		names.add(c, plot.Curves[0], "this run")
	}
	plot.Fine = len(signals) > 1 || len(s.Pins()) > 0 // whole cells would not keep close curves apart
	plot.Curves = append(plot.Curves, pinned(s, c, signals, &names)...)
	slices.Reverse(plot.Curves) // the present run is drawn last, on top

	caption := Caption{Note: scales.name, Help: signals[0].Name + ": " + signals[0].Help + " (enter changes the scale)"}
	if !slices.ContainsFunc(plot.Curves, func(curve draw.Curve) bool { return len(curve.Points) > 0 }) {
		plot.X = timeAxis(s, nil)
		c.Part(plot.Draw(c)).Notice("no points yet")
		return caption
	}
	plot.X = timeAxis(s, plot.Curves)
	if scales.logX && plot.X.High > 1 {
		plot.X.Low, plot.X.Log = 1, true
	}
	if past := plot.Curves[len(plot.Curves)-1].Points; len(names) == 0 && len(past) > 0 {
		caption.Key = []draw.Span{{Text: signals[0].title + " ", Style: c.Dim}, {Text: draw.Short(past[len(past)-1].Y) + signals[0].Unit, Style: c.Strong}}
	} else {
		c = names.place(c, &caption)
	}
	plot.Draw(c)
	return caption
}

// pinned returns the pinned runs' curves. With one signal each has a colour; with more, colours belong to the signals.
func pinned(s Scene, c draw.Canvas, signals []shown, names *legend) (curves []draw.Curve) {
	for n, pin := range s.Pins() {
		curve := draw.Curve{Style: c.Series(1 + n), Dash: '╌', Tag: '0' + rune(pin.ID%10)}
		if len(signals) > 1 {
			curve.Style = c.Dim
		}
		names.add(c, curve, s.Legend(pin))
		for _, signal := range signals {
			curve.Points = session.FindTrail(pin.Trails, signal.Name).Points
			curves = append(curves, curve)
		}
	}
	return curves
}

// timeAxis grows in jumps, so that a growing curve redraws only its end.
func timeAxis(s Scene, curves []draw.Curve) draw.Axis {
	_, furthest := s.Reached()
	for _, curve := range curves {
		if n := len(curve.Points); n > 0 {
			furthest = max(furthest, curve.Points[n-1].X)
		}
	}
	_, total := s.Progress()
	return draw.Axis{High: max(min(draw.RoundUp(max(furthest, 10)), total), furthest, 1e-9)}
}

func (p *Plot) Handle(_ Scene, in Input) Action {
	if in.Kind == Enter {
		p.turns++
	}
	return flip(in)
}
