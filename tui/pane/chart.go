package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// chart gathers a plot's curves: the run's, the ghost's and the pinned runs'.
type chart struct {
	Scene
	theme    *draw.Theme
	colour   draw.Style // of a lone signal
	score    sim.Score
	ghost    session.Ghost
	hasGhost bool
}

func newChart(s Scene, t *draw.Theme) chart {
	ghost, hasGhost := s.Ghost()
	return chart{Scene: s, theme: t, colour: t.Series(0), score: s.Score(), ghost: ghost, hasGhost: hasGhost}
}

// ghostCurve is how every pane draws the run without the last tweak.
func ghostCurve(t *draw.Theme, points session.Points) draw.Curve {
	return draw.Curve{Points: points, Style: t.Warn, Dash: '╌'}
}

func (ch chart) past(name string) session.Points {
	if name == ch.score.Curve {
		return ch.ScorePoints()
	}
	return ch.Trail(name).Points.Until(ch.Now().At.Tick)
}

func (ch chart) ghostsPast(name string) session.Points {
	switch {
	case !ch.hasGhost:
		return nil
	case name == ch.score.Curve:
		return ch.ghost.ScorePoints()
	}
	return ch.ghost.Points(name)
}

// own returns the style of the nth of some signals, in this run.
func (ch chart) own(n, signals int) draw.Curve {
	if signals == 1 {
		return draw.Curve{Style: ch.colour}
	}
	return draw.Curve{Style: ch.theme.Series(n), Tag: 'a' + rune(n%26)}
}

// pinned returns the nth pinned run's style. With one signal each run has a colour; with more, colours belong to the signals.
func (ch chart) pinned(n, signals int) draw.Curve {
	curve := draw.Curve{Style: ch.theme.Series(2 + n), Dash: '╌', Tag: '0' + rune(ch.Pins()[n].ID%10)}
	if signals > 1 {
		curve.Style = ch.theme.Dim
	}
	return curve
}

// without returns the ghost's style, which among several signals must not be taken for one of theirs.
func (ch chart) without(points session.Points, signals int) draw.Curve {
	curve := ghostCurve(ch.theme, points)
	if signals > 1 {
		curve.Style = ch.theme.Strong
	}
	return curve
}

func (ch chart) plot(signals []shown, log bool) draw.Plot {
	plot := draw.Plot{Unit: ch.Description().Axis, Log: log, Marks: ch.theme.EditMarks(ch.Edits())}
	plot.Fine = len(signals) > 1 || len(ch.Pins()) > 0 || ch.hasGhost // whole cells would not keep close curves apart
	var pins, futures, ghosts, pasts []draw.Curve
	for i, signal := range signals {
		past := ch.own(i, len(signals))
		past.Points = ch.past(signal.Name)
		pasts = append(pasts, past)

		all := ch.Trail(signal.Name).Points
		if done := len(all.Until(ch.Now().At.Tick)); done < len(all) {
			future := slices.Concat(past.Points[max(len(past.Points)-1, 0):], all[done:])
			futures = append(futures, draw.Curve{Points: future, Style: ch.theme.Rule, Dash: '┄'})
		}
		if points := ch.ghostsPast(signal.Name); len(points) > 1 && (len(signals) == 1 || !endAlike(points, past.Points)) {
			ghosts = append(ghosts, ch.without(points, len(signals)))
		}
		for n, pin := range ch.Pins() {
			curve := ch.pinned(n, len(signals))
			curve.Points = session.FindTrail(pin.Trails, signal.Name).Points
			pins = append(pins, curve)
		}
	}
	slices.Reverse(pasts) // the first signal is drawn last, on top
	plot.Curves = slices.Concat(pins, futures, ghosts, pasts)
	if len(ghosts) > 0 && len(pins) == 0 {
		plot.From = ch.ghost.Tweak[0].Progress / 2 // a run's steep start would flatten what the tweak did
	}
	for _, signal := range signals {
		if signal.Low != signal.High && !log && plot.From == 0 {
			plot.Cover.Add(signal.Low)
			plot.Cover.Add(signal.High)
		}
	}
	return plot
}

func endAlike(a, b session.Points) bool { return len(b) > 0 && a[len(a)-1] == b[len(b)-1] }

// heldOut returns the plot of the held-out score, for a view's first page if that lacks it.
// A share of right answers is drawn as the errors, on a log scale, where 97% and 94% lie well apart.
func (ch chart) heldOut(beside []shown) (plot draw.Plot, found bool) {
	signal, err := ch.Signal(sim.Ref{Name: ch.score.Curve})
	isFirst := len(ch.View.Pages) > 0 && ch.Page.Title == ch.View.Pages[0].Title
	if err != nil || !isFirst || slices.ContainsFunc(beside, func(s shown) bool { return s.Name == signal.Name }) {
		return plot, false
	}
	name := ch.score.Name
	asErrors := ch.score.Percent && ch.score.Best == sim.Highest
	ch.colour = ch.theme.Plain // apart from the plot above it
	plot = ch.plot([]shown{{Signal: signal}}, asErrors || ch.score.Best == sim.Lowest)
	if asErrors {
		name += " errors"
		for i, curve := range plot.Curves {
			plot.Curves[i].Points = percentWrong(curve.Points)
		}
	}
	plot.Fine = true
	plot.Title = readout(ch.theme, name, nil, "")
	if ch.score.Known() {
		figure := ch.score
		if asErrors {
			figure.Value = 1 - figure.Value
		}
		style, _ := ch.theme.Judged(ch.score.Verdict())
		plot.Title = append(plot.Title, draw.Span{Text: " " + figure.Figure(), Style: style})
	}
	return plot, true
}

func percentWrong(shares session.Points) session.Points {
	points := slices.Clone(shares)
	for i := range points {
		points[i].Y = 100 * (1 - points[i].Y)
	}
	return points
}

// ghostName names the tweak that the ghost lacks, if a legend has room for that. The message line always does.
func ghostName(c draw.Canvas, tweak session.Tweak) string {
	if name := "without " + tweak.String(); c.Width(name) <= c.W-legendMargin-sampleWidth {
		return name
	}
	return "without the change"
}

func (ch chart) legend(c draw.Canvas, signals []shown) (names legend) {
	if len(signals) > 1 {
		for i, signal := range signals {
			names.add(c, ch.own(i, len(signals)), signal.title)
		}
	} else if len(ch.Pins()) > 0 {
		names.add(c, ch.own(0, 1), "this run")
	}
	if ch.hasGhost {
		names.add(c, ch.without(nil, len(signals)), ghostName(c, ch.ghost.Tweak))
	}
	for n, pin := range ch.Pins() {
		names.add(c, ch.pinned(n, len(signals)), ch.Legend(pin))
	}
	return names
}
