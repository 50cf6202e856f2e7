package pane

import (
	"strings"

	"github.com/synaptick/synaptick/tui/draw"
)

// Reader shows text that scrolls: the help, or a long reply.
type Reader struct {
	Lines [][]draw.Span
	top   int
}

// NewReader returns a reader of plain text.
func NewReader(text string) *Reader {
	r := &Reader{}
	for line := range strings.SplitSeq(text, "\n") {
		r.Lines = append(r.Lines, []draw.Span{{Text: line}})
	}
	return r
}

// Wrapped returns the lines at a width. A line's last span wraps under its own start.
func (r *Reader) Wrapped(t *draw.Theme, width int) (lines [][]draw.Span) {
	for _, line := range r.Lines {
		if t.SpansWidth(line...) <= width || len(line) == 0 {
			lines = append(lines, line)
			continue
		}
		last := len(line) - 1
		lead := line[:last:last]
		indent := t.SpansWidth(line[:last]...)
		if indent > width*2/3 {
			lines = append(lines, lead)
			lead = []draw.Span{{Text: "    "}}
			indent = 4
		}
		for _, part := range t.Wrap(line[last].Text, width-indent) {
			lines = append(lines, append(lead, draw.Span{Text: part, Style: line[last].Style}))
			lead = []draw.Span{{Text: strings.Repeat(" ", indent)}}
		}
	}
	return lines
}

func (r *Reader) Draw(_ Scene, c draw.Canvas) Caption {
	lines := r.Wrapped(c.Theme, c.W-2)
	r.top = scroll(r.top, r.top, c.H, len(lines))
	for y, line := range lines[r.top:min(r.top+c.H, len(lines))] {
		c.Spans(1, y, line...)
	}
	return Caption{Key: dim(c, more(r.top, c.H, len(lines)))}
}

func (r *Reader) Handle(_ Scene, in Input) Action {
	if in.Kind == Move {
		r.top = max(r.top+in.Y, 0)
	}
	return Action{}
}
