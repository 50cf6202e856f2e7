package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// headings returns the names of an axis's positions from first up to end.
func headings(axis sim.Axis, first, end int) (names []string) {
	for i := first; i < min(end, axis.Len); i++ {
		names = append(names, axis.Heading(i))
	}
	return names
}

// cutHeadings cuts them to a width.
func cutHeadings(t *draw.Theme, axis sim.Axis, first, end, width int) []string {
	return t.Labels(headings(axis, first, end), width)
}

func widest(t *draw.Theme, labels []string) (width int) {
	for _, label := range labels {
		width = max(width, t.Width(label))
	}
	return width
}

// keyHints styles keys and their words, which come in turn.
func keyHints(t *draw.Theme, parts ...string) (spans []draw.Span) {
	for pair := range slices.Chunk(parts, 2) {
		key := draw.Span{Text: pair[0], Style: t.Accent.With(draw.Bold)}
		spans = append(spans, blank(2), key, draw.Span{Text: " " + pair[1], Style: t.Dim})
	}
	return spans[1:]
}
