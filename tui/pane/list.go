package pane

import "github.com/synaptick/synaptick/tui/draw"

// list is the cursor and the scrolling of a pane that has an item on each line.
type list struct{ cursor, top int }

// draw gives each item that is in view its line.
func (l *list) draw(s Scene, c draw.Canvas, n int, item func(i int, line draw.Canvas)) Caption {
	l.cursor = clamp(l.cursor, n)
	l.top = scroll(l.top, l.cursor, c.H, n)
	for i := l.top; i < min(l.top+c.H, n); i++ {
		line := c.Sub(0, i-l.top, c.W, 1)
		item(i, line.Sub(1, 0, c.W-2, 1))
		if s.Focused && i == l.cursor {
			line.Highlight()
		}
	}
	return Caption{Key: dim(c, more(l.top, c.H, n))}
}

// handle moves the cursor among n items. It reports whether the user chose one: with enter, or a click on the cursor.
func (l *list) handle(in Input, n int) (chosen bool) {
	switch in.Kind {
	case Move:
		l.cursor += in.Y
	case Click:
		if clicked := l.top + in.Y; clicked < n {
			chosen = clicked == l.cursor
			l.cursor = clicked
		}
	}
	l.cursor = clamp(l.cursor, n)
	return n > 0 && (chosen || in.Kind == Enter)
}
