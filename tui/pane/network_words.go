package pane

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

const loopMark = "↺"

// headingWidth is the room that the name, the size and the mark of a link to itself would like. Two sides are a luxury.
func (l *layer) headingWidth(t *draw.Theme) int {
	if len(l.Axes) == 2 {
		return t.Width(l.Layer.Name + l.loopMarks())
	}
	return t.Width(l.Layer.Name + l.count() + l.loopMarks())
}

func (l *layer) count() string {
	switch {
	case l.OverTime || l.Len() == 1:
		return ""
	case len(l.Axes) == 2:
		return fmt.Sprintf(" %d×%d", l.Axes[1].Len, l.Axes[0].Len)
	}
	return fmt.Sprint(" ", l.Len())
}

func (l *layer) loopMarks() (marks string) {
	if slices.ContainsFunc(l.loops, func(link sim.Link) bool { return link.Kind != sim.Inhibitory }) {
		marks = " " + loopMark
	}
	if slices.ContainsFunc(l.loops, func(link sim.Link) bool { return link.Kind == sim.Inhibitory }) {
		marks += " " + loopMark + "−"
	}
	return marks
}

// drawHeadings names the layers, and writes their footnotes wherever the arrows have left room.
func drawHeadings(c draw.Canvas, layers []*layer) {
	names := make([]string, len(layers))
	narrowest := c.W
	for i, l := range layers {
		names[i] = l.Layer.Name
		if room := l.box.Dx() - c.Width(l.loopMarks()); room < c.Width(names[i]) {
			narrowest = min(narrowest, room)
		}
	}
	cut := c.Labels(names, narrowest)
	for i, l := range layers {
		name := draw.Span{Text: l.Layer.Name, Style: c.Strong}
		if l.Lit {
			name.Style = c.Warn.With(draw.Bold | draw.Reverse)
		}
		loops := draw.Span{Text: l.loopMarks(), Style: linkStyle(c.Theme, slices.ContainsFunc(l.loops, isLit))}
		if active := l.activeName(); active != "" && !l.hasFoot {
			if l.caption(c, l.box.Min.Y, name, draw.Span{Text: " " + active, Style: c.Accent}, loops) {
				continue
			}
		}
		if !l.caption(c, l.box.Min.Y, name, draw.Span{Text: l.count(), Style: c.Dim}, loops) && !l.caption(c, l.box.Min.Y, name, loops) {
			name.Text = cut[i]
			c.Sub(l.box.Min.X, l.box.Min.Y, l.box.Dx(), 1).Spans(0, 0, name, loops)
		}
	}
	for _, l := range layers {
		for _, foot := range l.footnotes(c.Theme) {
			if l.hasFoot && l.caption(c, l.box.Max.Y-1, foot...) {
				break
			}
		}
	}
}

func isLit(link sim.Link) bool { return link.Lit }

// caption centres some text on the layer, if there is room for all of it. It may reach into the gutters.
func (l *layer) caption(c draw.Canvas, y int, spans ...draw.Span) bool {
	width := c.SpansWidth(spans...)
	x := max(min(l.box.Min.X+(l.box.Dx()-width)/2, c.W-width), 0)
	left, right := max(x-1, 0), min(x+width+1, c.W)
	if width > min(l.box.Dx()+leastGutter-1, c.W) || !c.IsBlank(left, y, right-left) {
		return false
	}
	c.Spans(x, y, spans...)
	return true
}

// activeName returns the name of the most active unit, if that is on and its name shows nowhere else.
func (l *layer) activeName() string {
	if !l.hasNames() || l.form == asBars {
		return ""
	}
	if unit := l.mostActive(1)[0]; l.level(l.At(unit)) > 0.5 {
		return l.Axes[0].Heading(unit)
	}
	return ""
}

// footnotes lists what could stand under the layer, the most telling first.
func (l *layer) footnotes(t *draw.Theme) (notes [][]draw.Span) {
	if active := l.activeName(); active != "" {
		notes = append(notes, []draw.Span{{Text: active, Style: t.Accent}})
	}
	if l.given != nil {
		given := []draw.Span{{Text: "↑ " + l.given.Label, Style: linkStyle(t, l.given.Lit)}}
		notes = append(notes, given)
		if l.given.Lit {
			slices.Reverse(notes)
		}
	}
	return append(notes, []draw.Span{{Text: l.Note, Style: t.Dim}})
}
