package pane

import (
	"slices"

	"github.com/synaptick/synaptick/tui/draw"
)

// dashes tell curves apart where colour cannot.
var dashes = []rune{0, '╌', '━', '┄'}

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

// place puts the legend in the caption if it fits there, or else under the plot. It returns the room that is left.
func (l legend) place(c draw.Canvas, caption *Caption) draw.Canvas {
	if line := l.line(); c.SpansWidth(line...) <= c.W-4 || c.H < 7 {
		caption.Key = line
		return c
	}
	rows, x := [][]draw.Span{nil}, 1
	for _, entry := range l {
		width := c.SpansWidth(entry...)
		if x > 1 && x+width > c.W {
			rows, x = append(rows, nil), 1
		}
		last := &rows[len(rows)-1]
		*last = append(append(*last, entry...), draw.Span{Text: "  "})
		x = x + width + 2
	}
	if most := c.H / 3; len(rows) > most {
		rows = append(rows[:most-1], slices.Concat(rows[most-1:]...)) // which ends in an ellipsis
	}
	for i, row := range rows {
		c.Spans(1, c.H-len(rows)+i, row...)
	}
	return c.Sub(0, 0, c.W, c.H-len(rows))
}
