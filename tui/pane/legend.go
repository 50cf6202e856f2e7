package pane

import (
	"slices"

	"github.com/synaptick/synaptick/tui/draw"
)

// dashes tell curves apart where colour cannot.
var dashes = []rune{0, '╌', '━', '┄'}

// A legend keeps clear of a pane's corners, and each name follows a sample of its curve.
const legendMargin, sampleWidth = 2, 3

// legend names the curves of a plot.
type legend [][]draw.Span

func (l *legend) add(c draw.Canvas, curve draw.Curve, name string) {
	sample := "─"
	if curve.Dash != 0 {
		sample = string(curve.Dash)
	}
	if curve.Tag != 0 {
		sample += string(curve.Tag)
	} else {
		sample += sample
	}
	*l = append(*l, []draw.Span{{Text: sample + " ", Style: curve.Style}, {Text: name, Style: c.Plain}})
}

func (l legend) line() (line []draw.Span) {
	for i, entry := range l {
		if i > 0 {
			line = append(line, draw.Span{Text: "  "})
		}
		line = append(line, entry...)
	}
	return line
}

// cut returns the legend with no name wider than some cells.
func (l legend) cut(t *draw.Theme, width int) legend {
	names := make([]string, len(l))
	for i, entry := range l {
		names[i] = entry[1].Text
	}
	cut := make(legend, len(l))
	for i, name := range t.Labels(names, width) {
		cut[i] = []draw.Span{l[i][0], {Text: name, Style: l[i][1].Style}}
	}
	return cut
}

// wrap breaks the legend into lines between its entries.
func (l legend) wrap(t *draw.Theme, width int) (lines []legend) {
	for _, entry := range l {
		last := len(lines) - 1
		if last < 0 || t.SpansWidth(lines[last].line()...)+2+t.SpansWidth(entry...) > width {
			lines = append(lines, nil)
			last++
		}
		lines[last] = append(lines[last], entry)
	}
	return lines
}

// place puts the legend's last line in the caption, and any others under the plot. It returns the room that is left.
// Names are cut only if the lines would take more than a quarter of it.
func (l legend) place(c draw.Canvas, caption *Caption) draw.Canvas {
	const shortestName = 4
	if len(l) == 0 {
		return c
	}
	width := c.W - legendMargin
	most := 1 + c.H/4
	lines := l.cut(c.Theme, width-sampleWidth).wrap(c.Theme, width)
	for names := width / 2; len(lines) > most && names >= shortestName; names = names * 3 / 4 {
		lines = l.cut(c.Theme, names).wrap(c.Theme, width)
	}
	if len(lines) > most {
		lines = append(lines[:most-1], slices.Concat(lines[most-1:]...)) // which ends in an ellipsis
	}
	above := len(lines) - 1
	for i, line := range lines[:above] {
		c.Spans(1, c.H-above+i, line.line()...)
	}
	caption.Key = lines[above].line()
	return c.Sub(0, 0, c.W, c.H-above)
}
