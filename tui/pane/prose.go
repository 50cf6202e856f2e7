package pane

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// textLine is a line of styled text.
type textLine = []draw.Span

// typesetter breaks a lesson's prose into lines.
type typesetter struct{ *draw.Theme }

func blank(width int) draw.Span { return draw.Span{Text: strings.Repeat(" ", max(width, 0))} }

func (t typesetter) blocks(blocks []lesson.Block, width int) (lines []textLine) {
	width = max(width, 1)
	for _, block := range blocks {
		switch block.Kind {
		case lesson.Paragraph, lesson.Heading:
			lines = append(lines, t.flow(t.spans(block.Line), width)...)
		case lesson.Item:
			lines = append(lines, t.hang(draw.Span{Text: block.Marker + " ", Style: t.Dim}, block.Blocks, width)...)
		case lesson.Quote:
			bar := draw.Span{Text: "│ ", Style: t.Rule}
			lines = append(lines, prefixed(bar, bar, t.blocks(block.Blocks, width-2))...)
		case lesson.Listing:
			for _, line := range block.Lines {
				lines = append(lines, prefixed(blank(2), blank(4), t.flow(textLine{{Text: line, Style: t.Accent}}, width-4))...)
			}
		case lesson.Table:
			lines = append(lines, t.table(block, width)...)
		case lesson.Rule:
			lines = append(lines, textLine{{Text: strings.Repeat("─", width), Style: t.Rule}})
		}
	}
	return lines
}

// hang sets blocks beside a marker.
func (t typesetter) hang(marker draw.Span, blocks []lesson.Block, width int) []textLine {
	indent := t.Width(marker.Text)
	lines := t.blocks(blocks, width-indent)
	if len(lines) == 0 {
		lines = []textLine{nil}
	}
	return prefixed(marker, blank(indent), lines)
}

// lead sets blocks after some words, which run into the first if that is a paragraph.
func (t typesetter) lead(words draw.Span, blocks []lesson.Block, width int) []textLine {
	first := textLine{words}
	if len(blocks) > 0 && blocks[0].Kind == lesson.Paragraph {
		first = slices.Concat(first, textLine{blank(1)}, t.spans(blocks[0].Line))
		blocks = blocks[1:]
	}
	return append(t.flow(first, width), t.blocks(blocks, width)...)
}

func prefixed(first, rest draw.Span, lines []textLine) []textLine {
	for i := range lines {
		lines[i] = append(textLine{first}, lines[i]...)
		first = rest
	}
	return lines
}

// spans styles a line, and splits it at the spaces where it may break. Code has none.
func (t typesetter) spans(line lesson.Line) (spans textLine) {
	styles := map[lesson.Style]draw.Style{lesson.Emphasis: t.Strong, lesson.Strong: t.Strong, lesson.Aside: t.Dim}
	for _, span := range line {
		if span.Style == lesson.Code {
			if len(span.Text) == 1 && strings.ContainsAny(span.Text, ".,:;") { // a key that would pass for punctuation
				span.Text = "[" + span.Text + "]"
			}
			spans = append(spans, draw.Span{Text: span.Text, Style: t.Accent.With(draw.Bold)})
		} else {
			spans = append(spans, breakable(span.Text, styles[span.Style])...)
		}
	}
	return spans
}

func breakable(text string, style draw.Style) (spans textLine) {
	for i, word := range strings.Split(text, " ") {
		if i > 0 {
			spans = append(spans, blank(1))
		}
		if word != "" {
			spans = append(spans, draw.Span{Text: word, Style: style})
		}
	}
	return spans
}

// flow wraps spans. It breaks at a span that is one space, and within another only if that cannot fit a line.
func (t typesetter) flow(spans textLine, width int) []textLine {
	width = max(width, 1)
	lines := []textLine{nil}
	var word textLine
	place := func() {
		last := &lines[len(lines)-1]
		switch {
		case len(word) == 0:
		case len(*last) == 0:
			*last = word
		case t.SpansWidth(*last...)+1+t.SpansWidth(word...) <= width:
			*last = append(append(*last, blank(1)), word...)
		default:
			lines = append(lines, word)
		}
		word = nil
	}
	for _, span := range spans {
		switch {
		case span.Text == " ":
			place()
		case span.Text == "\n":
			place()
			lines = append(lines, nil)
		case t.SpansWidth(word...)+t.Width(span.Text) > width:
			for _, piece := range t.Wrap(span.Text, width) {
				place()
				word = textLine{{Text: piece, Style: span.Style}}
			}
		default:
			word = append(word, span)
		}
	}
	place()
	return lines
}

// table lines up its columns. Where room is short, the widest give way and wrap their cells.
func (t typesetter) table(table lesson.Block, width int) (lines []textLine) {
	bar := draw.Span{Text: " │ ", Style: t.Rule}
	widths := make([]int, len(table.Columns))
	for _, row := range table.Rows {
		for i, cell := range row {
			for _, line := range t.flow(t.spans(cell), width) {
				widths[i] = max(widths[i], t.SpansWidth(line...))
			}
		}
	}
	excess := t.Width(bar.Text)*(len(widths)-1) - width
	for _, w := range widths {
		excess += w
	}
	for ; excess > 0 && slices.Max(widths) > 1; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	for n, row := range table.Rows {
		lines = append(lines, t.tableRow(row, table.Columns, widths, bar)...)
		if n > 0 {
			continue
		}
		var rules []string
		for _, w := range widths {
			rules = append(rules, strings.Repeat("─", w))
		}
		lines = append(lines, textLine{{Text: strings.Join(rules, "─┼─"), Style: t.Rule}})
	}
	return lines
}

func (t typesetter) tableRow(row []lesson.Line, sides []lesson.Alignment, widths []int, bar draw.Span) []textLine {
	cells := make([][]textLine, len(row))
	height := 0
	for i, cell := range row {
		cells[i] = t.flow(t.spans(cell), widths[i])
		height = max(height, len(cells[i]))
	}
	lines := make([]textLine, height)
	for y := range lines {
		for i, cell := range cells {
			var part textLine
			if y < len(cell) {
				part = cell[y]
			}
			if i > 0 {
				lines[y] = append(lines[y], bar)
			}
			spare := widths[i] - t.SpansWidth(part...)
			before := map[lesson.Alignment]int{lesson.Centre: spare / 2, lesson.Right: spare}[sides[i]]
			lines[y] = slices.Concat(lines[y], textLine{blank(before)}, part, textLine{blank(spare - before)})
		}
	}
	return lines
}
