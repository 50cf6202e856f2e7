package pane

import (
	"math"

	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Trace draws the recent past of single values. It sweeps, as Raster does.
type Trace struct{ doublings int } // of the ticks in view

const (
	leastTraceTicks = 100
	mostDoublings   = 5
)

func (t *Trace) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(numbers(0))
	if len(signals) == 0 {
		return empty(c)
	}
	across, _ := c.DotsPerCell()
	ticks := max((c.W-6)*across/10*10, leastTraceTicks) << t.doublings
	taps := make([]session.Tap, len(signals))
	for i, signal := range signals {
		taps[i] = session.Tap{Ref: signal.ref, Count: 1}
	}
	pasts, err := s.Recent(ticks, taps...)
	if err != nil {
		return notReady(c, err)
	}
	now := pasts[0].To
	start := max(now-1, 0) / int64(ticks) * int64(ticks)
	plot := draw.Plot{X: draw.Axis{High: float64(ticks)}, Unit: "ticks after " + draw.Grouped(start), Log: s.Page.Log, Fine: true}
	var names legend
	for i, signal := range signals {
		curve := draw.Curve{Style: c.Series(i), Dash: dashes[i%len(dashes)]}
		for x := range int64(ticks) {
			tick := start + x
			y := math.NaN()
			if tick >= now+int64(ticks/25) {
				tick -= int64(ticks) // what the last sweep left
			}
			if tick >= pasts[i].From && tick < pasts[i].To {
				y = float64(pasts[i].At(tick, 0))
			}
			curve.Points = append(curve.Points, session.Point{X: float64(x), Y: y})
		}
		plot.Cover.Add(signal.At(0))
		plot.Curves = append(plot.Curves, curve)
		names.add(c, curve, signal.legendName())
	}
	caption := Caption{Help: "↑ ↓ change the ticks in view; " + s.describe(signals[0].ref)}
	plot.Draw(names.place(c, &caption))
	return caption
}

func (t *Trace) Handle(_ Scene, in Input) Action {
	if in.Kind == Move && in.X == 0 {
		t.doublings = clamp(t.doublings+in.Y, mostDoublings+1)
		return Action{}
	}
	return flip(in)
}
