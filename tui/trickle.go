package tui

import (
	"image"
	"time"

	"github.com/synaptick/synaptick/tui/draw"
)

// renderTime is how long Bubble Tea may take to write a view: a little over one of its frames.
const renderTime = 20 * time.Millisecond

// trickle is the screen of a terminal that cannot be sent every frame whole. It catches up a strip at a time:
// first with the answer to the last key, and then row by row, going round.
type trickle struct {
	shown  draw.Canvas
	urgent []image.Rectangle // one row high
	row    int               // where the round goes on
	behind bool
}

// prefer puts some parts of the screen, in order, before all others.
func (t *trickle) prefer(parts []image.Rectangle) {
	t.urgent = nil
	for _, part := range parts {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			t.urgent = append(t.urgent, draw.Rect(part.Min.X, y, part.Dx(), 1))
		}
	}
}

// advance brings as much of a frame to the screen as some bytes allow, and always something.
func (t *trickle) advance(frame draw.Canvas, room int) {
	resized := frame.W != t.shown.W || frame.H != t.shown.H
	if resized || frame.Cost(t.shown) <= room {
		*t = trickle{shown: frame}
		return
	}
	next := draw.NewCanvas(frame.Theme, frame.W, frame.H)
	next.Paste(t.shown)
	t.shown = next
	t.behind = true
	spent := 0
	send := func(strip image.Rectangle) bool {
		cost := frame.Part(strip).Cost(next.Part(strip))
		if spent > 0 && spent+cost > room {
			return false
		}
		spent += cost
		next.Part(strip).Paste(frame.Part(strip))
		return true
	}
	for ; len(t.urgent) > 0; t.urgent = t.urgent[1:] {
		if !send(t.urgent[0]) {
			return
		}
	}
	for range frame.H {
		if !send(draw.Rect(0, t.row, frame.W, 1)) {
			return
		}
		t.row = (t.row + 1) % frame.H
	}
	t.behind = false
}

// answerParts returns where an input's answer shows: the lines of the message and the footer, the status, and the active pane.
func (b *board) answerParts() []image.Rectangle {
	width := b.terminal.width
	parts := []image.Rectangle{draw.Rect(0, b.timelineRow()+1, width, b.message.height+1), draw.Rect(0, 0, width, 1)}
	if x := b.active(); x != nil {
		parts = append(parts, x.rect)
	}
	return parts
}
