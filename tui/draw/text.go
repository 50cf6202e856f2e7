package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/text"
)

// printable returns s as the cells will hold it. All text passes through here, so none can carry an escape sequence.
func (t *Theme) printable(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return s
	}
	s = norm.NFC.String(text.Plain(s))
	if t.Glyphs == ASCII {
		return spelled.Replace(s)
	}
	return s
}

func (t *Theme) runeWidth(r rune) int {
	if t.Glyphs == ASCII || r <= '~' || r >= '─' && r <= '▟' || isBraille(r) {
		return 1
	}
	return ansi.StringWidthWc(string(r))
}

// Width returns the number of cells that Text takes for s.
func (t *Theme) Width(s string) (width int) {
	for _, r := range t.printable(s) {
		width += t.runeWidth(r)
	}
	return width
}

// Text writes one line, and returns the column after it. A line that is cut short ends in an ellipsis.
func (c Canvas) Text(x, y int, s string, style Style) int {
	start := x
	s = c.printable(s)
	for i, r := range s {
		width := c.runeWidth(r)
		if width == 0 {
			continue
		}
		if x+width > c.W {
			if strings.TrimSpace(s[i:]) != "" && start < c.W {
				c.Set(c.W-1, y, '…', style)
			}
			return c.W
		}
		c.Set(x, y, r, style)
		if width == 2 {
			c.Set(x+1, y, tail, style)
		}
		x += width
	}
	return x
}

// Right writes a line that ends just before column end, and returns the column where it starts.
func (c Canvas) Right(end, y int, s string, style Style) int {
	x := max(end-c.Width(s), 0)
	c.Sub(0, 0, end, c.H).Text(x, y, s, style)
	return x
}

// Centre writes a line in the middle of a row.
func (c Canvas) Centre(y int, s string, style Style) { c.Text(max(c.W-c.Width(s), 0)/2, y, s, style) }

// Notice writes dim text in the middle of the canvas.
func (c Canvas) Notice(s string) {
	lines := c.Wrap(s, c.W)
	for i, line := range lines {
		c.Centre(max(c.H-len(lines), 0)/2+i, line, c.Dim)
	}
}

// Span is a stretch of text in one style.
type Span struct {
	Text string
	Style
}

// Spans writes spans one after another, and returns the column after them.
func (c Canvas) Spans(x, y int, spans ...Span) int {
	for _, span := range spans {
		x = c.Text(x, y, span.Text, span.Style)
	}
	return x
}

// SpansWidth returns the number of cells that Spans takes.
func (t *Theme) SpansWidth(spans ...Span) (width int) {
	for _, span := range spans {
		width += t.Width(span.Text)
	}
	return width
}
