package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Plot draws curves against the run's time axis, with the ghost and the pinned runs behind them.
type Plot struct{ turns int } // how often the user has changed the scales

var plotScales = [...]struct {
	name       string
	logY, logX bool
}{{"", false, false}, {"log", true, false}, {"log-log", true, true}}

// leastStacked is the height from which the held-out score has a plot of its own, under the first.
const leastStacked = 5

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
	chart := newChart(s, c.Theme)
	plot := chart.plot(signals, scales.logY)
	names := chart.legend(c, signals)
	caption := Caption{Note: scales.name, Help: signals[0].Name + ": " + signals[0].Help + " (enter changes the scale)"}
	held, holdsOut := chart.heldOut(signals)
	if !slices.ContainsFunc(plot.Curves, hasPoints) && !slices.ContainsFunc(held.Curves, hasLeftTheStart) {
		plot.X = timeAxis(s, nil)
		c.Part(plot.Draw(c)).Notice("no points yet")
		return caption
	}
	plot.X = timeAxis(s, slices.Concat(plot.Curves, held.Curves))
	if scales.logX && plot.X.High > 1 {
		plot.X.Low = 1
		plot.X.Log = true
	}
	c = names.place(c, &caption)
	var latest []draw.Span
	if len(signals) == 1 {
		latest = readout(c.Theme, signals[0].title, chart.past(signals[0].Name), signals[0].Unit)
	}
	if holdsOut && c.H >= leastStacked {
		plot.Title = latest
		held.X = plot.X
		held.DrawUnder(plot, c)
		return caption
	}
	if len(names) == 0 {
		caption.Key = latest
	} else {
		plot.Title = latest
	}
	plot.Draw(c)
	return caption
}

func hasPoints(curve draw.Curve) bool { return len(curve.Points) > 0 }

// hasLeftTheStart is false of the untrained score alone, which is no curve.
func hasLeftTheStart(curve draw.Curve) bool {
	return hasPoints(curve) && curve.Points[len(curve.Points)-1].X > 0
}

// readout names a curve and gives its last value: "loss 1.82".
func readout(t *draw.Theme, name string, points session.Points, unit string) []draw.Span {
	if len(points) == 0 {
		return []draw.Span{{Text: name, Style: t.Dim}}
	}
	return []draw.Span{{Text: name + " ", Style: t.Dim}, {Text: draw.Short(points[len(points)-1].Y) + unit, Style: t.Strong}}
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
