package draw

import (
	"image/color"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Lip Gloss styles, wraps, joins and frames text as strings. This file takes spans there, and its strings back to cells.

// Gloss returns the style as Lip Gloss has it.
func (s Style) Gloss() lipgloss.Style {
	gloss := lipgloss.NewStyle().Bold(s.Attributes&Bold != 0).Faint(s.Attributes&Faint != 0).Reverse(s.Attributes&Reverse != 0)
	if s.Fore != 0 {
		gloss = gloss.Foreground(lipgloss.ANSIColor(s.Fore))
	}
	if s.Back != 0 {
		gloss = gloss.Background(lipgloss.ANSIColor(s.Back))
	}
	return gloss
}

func colourOf(c color.Color) Colour {
	switch c := c.(type) {
	case ansi.BasicColor:
		return Colour(c)
	case ansi.IndexedColor:
		return Colour(c)
	}
	return 0
}

func attributeIf(set bool, a Attributes) Attributes {
	if set {
		return a
	}
	return 0
}

// styleOf returns the style of the cells that Lip Gloss would render.
func styleOf(gloss lipgloss.Style) Style {
	attributes := attributeIf(gloss.GetBold(), Bold) | attributeIf(gloss.GetFaint(), Faint) | attributeIf(gloss.GetReverse(), Reverse)
	return Style{colourOf(gloss.GetForeground()), colourOf(gloss.GetBackground()), attributes}
}

func styleOfCell(s uv.Style) Style {
	has := func(attribute uint8) bool { return s.Attrs&attribute != 0 }
	attributes := attributeIf(has(uv.AttrBold), Bold) | attributeIf(has(uv.AttrFaint), Faint) | attributeIf(has(uv.AttrReverse), Reverse)
	return Style{colourOf(s.Fg), colourOf(s.Bg), attributes}
}

// Render returns lines of spans as a block for Lip Gloss. No escape sequence of their own survives.
func (t *Theme) Render(lines ...[]Span) string {
	rendered := make([]string, len(lines))
	for i, line := range lines {
		for _, span := range line {
			rendered[i] += span.Gloss().Render(t.printable(span.Text))
		}
	}
	return strings.Join(rendered, "\n")
}

// Parse returns the lines of a block that Lip Gloss has made.
func Parse(block string) [][]Span {
	var lines [][]Span
	for _, cells := range uv.NewStyledString(block).Lines(ansi.WcWidth) {
		var line []Span
		var run strings.Builder
		for x, cell := range cells {
			run.WriteString(cell.Content)
			if x+1 == len(cells) || !cells[x+1].Style.Equal(&cell.Style) {
				line = append(line, Span{run.String(), styleOfCell(cell.Style)})
				run.Reset()
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Wrap breaks text into lines of at most width cells.
func (t *Theme) Wrap(s string, width int) []string {
	return strings.Split(lipgloss.Wrap(t.printable(s), max(width, 1), ""), "\n")
}

// Hang wraps text under its own start, after a lead. It goes under a lead that would leave it too little of the width.
func (t *Theme) Hang(lead []Span, text Span, width int) [][]Span {
	const indent = 4
	body := func(width int) string { return lipgloss.Wrap(t.Render([]Span{text}), max(width, 1), "") }
	leadWidth := t.SpansWidth(lead...)
	if leadWidth > width*2/3 {
		indented := lipgloss.NewStyle().PaddingLeft(indent).Render(body(width - indent))
		return Parse(t.Render(lead) + "\n" + indented)
	}
	return Parse(lipgloss.JoinHorizontal(lipgloss.Top, t.Render(lead), body(width-leadWidth)))
}

// smallestFrame is a box around one blank cell.
var smallestFrame = sync.OnceValue(func() (rows [][]rune) {
	for line := range strings.SplitSeq(lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Render(" "), "\n") {
		rows = append(rows, []rune(line))
	}
	return rows
})

// Frame fills the canvas with an empty box. It stretches the smallest, since Lip Gloss is slow to render a large one.
func (c Canvas) Frame(style Style) {
	xs := [...]int{0, 1, c.W - 1, c.W}
	ys := [...]int{0, 1, c.H - 1, c.H}
	for row, glyphs := range smallestFrame() {
		for column, glyph := range glyphs {
			c.Sub(xs[column], ys[row], xs[column+1]-xs[column], ys[row+1]-ys[row]).Fill(glyph, style)
		}
	}
}
