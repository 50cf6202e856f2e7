package pane

import (
	"cmp"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// bandNames returns the page's word for each band, with the signal's name too where the pane is wide.
func bandNames(c draw.Canvas, bands []shown) []string {
	const wide = 90
	names := make([]string, len(bands))
	for i, band := range bands {
		names[i] = cmp.Or(band.word, band.title)
		if band.word != "" && c.W >= wide {
			names[i] += " " + band.title
		}
	}
	return c.Labels(names, c.W/4)
}

// rowNames returns the name of the first neuron on each line of a band, or "" where none starts.
// Where neurons share a line, a number says more than a name would.
func rowNames(t *draw.Theme, band shown, tapped, picked session.Tap, lines, width int) []string {
	names := make([]string, lines)
	if len(band.Axes) == 0 {
		return names
	}
	axis := band.Axes[0]
	if picked.Count > lines {
		axis.Label = nil
	}
	_, down := t.DotsPerCell()
	for n := picked.Count - 1; n >= 0; n-- {
		top, _ := dotRows(n, picked.Count, lines*down, down)
		names[top/down] = axis.Heading(tapped.First + (picked.First+n*picked.Stride)*tapped.Stride)
	}
	return t.Labels(names, width)
}

// stepCounter returns the smallest step above the tick that a signal of the same name follows, such as "sample".
func stepCounter(s Scene) (name string, found bool) {
	d := s.Description()
	for _, level := range d.Levels[min(int(d.Tick)+1, len(d.Levels)):] {
		if signal, err := s.Signal(sim.Ref{Name: level}); err == nil && signal.At != nil && len(signal.Axes) == 0 {
			return level, true
		}
	}
	return "", false
}

// boundaries draws a line between the spikes wherever a counter changes, unless the lines would crowd them out.
func boundaries(c draw.Canvas, counter session.Past, first int64, ticks int) (drawn bool) {
	const leastApart = 4
	across, _ := c.DotsPerCell()
	var columns []int
	for tick := max(counter.From, first) + 1; tick < counter.To; tick++ {
		if counter.At(tick, 0) != counter.At(tick-1, 0) {
			columns = append(columns, int(tick%int64(ticks))/across)
		}
	}
	if len(columns)*leastApart > c.W {
		return false
	}
	for _, x := range columns {
		c.Guideline(x)
	}
	return true
}
