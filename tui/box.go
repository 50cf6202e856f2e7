package tui

import (
	"fmt"
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// box is a pane, with its place on the screen.
type box struct {
	pane.Pane
	view sim.View // the app's own panes have only a title
	page int
	rect image.Rectangle
	drawing
}

// turnTo shows a page, or the nearest that there is.
func (x *box) turnTo(page int) { x.page = max(min(page, len(x.view.Pages)-1), 0) }

func titled(title string, p pane.Pane) *box { return &box{Pane: p, view: sim.View{Title: title}} }

func (b *board) paintBorder(c draw.Canvas, x *box) {
	if c.H < 2 {
		return
	}
	rule := c.Rule
	heading := c.Plain
	if x == b.active() {
		rule = c.Accent
		heading = c.Cursor.With(draw.Bold)
	}
	c.Frame(rule)
	top := c.Sub(1, 0, c.W-2, 1)
	bottom := c.Sub(1, c.H-1, c.W-2, 1)

	end := top.W
	pages := len(x.view.Pages)
	if pager := fmt.Sprintf("‹%d/%d›", x.page+1, pages); pages > 1 && top.W >= top.Width(x.view.Title+pager)+2 {
		end = top.Right(end, 0, pager, c.Dim)
		start := x.rect.Min.Add(image.Pt(1+end, 0))
		half := top.Width(pager) / 2
		b.hotspots = append(b.hotspots,
			hotspot{draw.Rect(start.X, start.Y, half, 1), func() { b.flip(x, -1) }},
			hotspot{draw.Rect(start.X+half, start.Y, half+1, 1), func() { b.flip(x, 1) }})
	}
	title := top.Sub(0, 0, end, 1)
	at := title.Text(0, 0, " "+x.view.Title+" ", heading)
	if pages > 0 {
		if page := x.view.Pages[x.page].Title; page != "" && page != x.view.Title {
			if x == b.active() {
				page = " " + page // clear of the title's background
			}
			at = title.Text(at, 0, page+" ", c.Accent)
		}
		if subject := x.view.Pages[x.page].Subject; subject != "" && at+c.Width(subject)+1 <= end {
			at = title.Text(at, 0, subject+" ", c.Accent)
		}
	}
	corner := draw.Span{Text: x.caption.Note, Style: c.Dim} // for the bottom right, unless it fits after the title
	if corner.Text != "" && at+c.Width(corner.Text)+3 <= end {
		title.Text(at+1, 0, " "+corner.Text+" ", c.Dim)
		corner.Text = ""
	}

	at = 0
	if key := x.caption.Key; len(key) > 0 {
		at = bottom.Text(0, 0, " ", c.Plain)
		at = bottom.Text(bottom.Spans(at, 0, key...), 0, " ", c.Plain)
	}
	if corner.Text != "" && at+c.Width(corner.Text)+2 <= bottom.W {
		bottom.Right(bottom.W, 0, " "+corner.Text+" ", corner.Style)
	}
}
