package pane

import (
	"strings"

	"github.com/synaptick/synaptick/tui/draw"
)

// Reader shows text that scrolls: the help, or a long reply.
type Reader struct {
	Lines [][]draw.Span
	top   int

	wrapped    [][]draw.Span
	wrappedFor wrapping
}

// wrapping is all that the wrapped lines depend on. Lines is replaced and never changed, so its first element stands for it.
type wrapping struct {
	first *[]draw.Span
	count int
	theme *draw.Theme
	width int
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
func (r *Reader) Wrapped(t *draw.Theme, width int) [][]draw.Span {
	wanted := wrapping{count: len(r.Lines), theme: t, width: width}
	if len(r.Lines) > 0 {
		wanted.first = &r.Lines[0]
	}
	if wanted == r.wrappedFor {
		return r.wrapped
	}
	r.wrapped = nil
	r.wrappedFor = wanted
	for _, line := range r.Lines {
		if last := len(line) - 1; last >= 0 && t.SpansWidth(line...) > width {
			r.wrapped = append(r.wrapped, t.Hang(line[:last], line[last], width)...)
		} else {
			r.wrapped = append(r.wrapped, line)
		}
	}
	return r.wrapped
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
