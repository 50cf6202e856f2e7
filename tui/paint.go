package tui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
)

// paint makes a frame. From the top it has the status line, the bar, the panes, the timeline, the message and the footer.
func (b *board) paint(activity runner.Activity, now time.Time) draw.Canvas {
	b.activity = activity
	b.hotspots = nil
	c := draw.NewCanvas(b.theme, b.terminal.width, b.terminal.height)
	b.message.age(now, b.workspace.Running() && !activity.Busy)
	if b.workspace.Running() && !activity.Busy {
		b.pressed["space"] = true
	}

	b.checkTasks(now)
	b.report()
	if why := b.withheld(); why != "" {
		b.paintWithheld(c, why)
		return c
	}

	b.renewStill(now)
	urgent, style := b.urgentMessage()
	lines := c.Wrap(urgent, c.W-2)
	b.message.height = min(len(lines), max(c.H/6, 1))
	hidden := b.layout(draw.Rect(0, 1, c.W, b.timelineRow()-1))
	if !b.zoomed && !b.isSmall() {
		b.paintBar(c)
	}
	for _, x := range b.visible {
		b.hotspots = slices.DeleteFunc(b.hotspots, func(h hotspot) bool { return h.Overlaps(x.rect) })
		b.refreshBox(x)
		part := c.Part(x.rect)
		b.paintBorder(part, x)
		part.Sub(1, 1, part.W-2, part.H-2).Paste(x.canvas)
	}

	status := statusLine{theme: b.theme, workspace: b.workspace, activity: activity, moving: b.speed() > 0, following: b.following}
	status.score = b.still.score
	b.paintItems(c.Sub(0, 0, c.W, 1), 0, 0, status.items())
	if b.timelineRow() > 1 {
		b.timeline.Draw(b.scene(nil), c.Sub(0, b.timelineRow(), c.W, 1))
		if message := c.Sub(1, b.timelineRow()+1, c.W-1, b.message.height); urgent == "" {
			quiet := b.quietMessage()
			kept := c.SpansWidth(quiet...)
			if !b.isBrowsing() {
				kept = min(kept, c.W*3/5)
			}
			message.Sub(0, 0, b.paintHidden(c, hidden, 1+kept), 1).Spans(0, 0, quiet...)
		} else {
			for y, line := range lines {
				message.Text(0, y, line, style)
			}
		}
	}
	if c.H > 1 {
		b.paintFooter(c)
	}
	b.paintClass(c)
	b.traffic.count(c, b.isSteady())
	b.touched = false
	return c
}

func (b *board) timelineRow() int { return b.terminal.height - 2 - b.message.height }

func (b *board) paintBorder(c draw.Canvas, x *box) {
	if c.H < 2 {
		return
	}
	rule, heading := c.Rule, c.Plain
	if x == b.active() {
		rule, heading = c.Accent, c.Cursor.With(draw.Bold)
	}
	if x.frame.Theme != c.Theme || x.frame.W != c.W || x.frame.H != c.H {
		x.frame = c.Frame(c.W, c.H)
	}
	c.Paste(x.frame)
	c.Tint(rule)
	top := c.Sub(1, 0, c.W-2, 1)
	bottom := c.Sub(1, c.H-1, c.W-2, 1)

	end, pages := top.W, len(x.view.Pages)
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

// paintHidden names the views that have no place, at the end of the message line. A click brings one in.
// It returns the room that it leaves.
func (b *board) paintHidden(c draw.Canvas, hidden []*box, free int) int {
	const lead = "  more:"
	width, count := len(lead)+1, 0
	for ; count < len(hidden) && free+width+c.Width(hidden[count].view.Title)+2 <= c.W; count++ {
		width += c.Width(hidden[count].view.Title) + 2
	}
	if count == 0 {
		return c.W
	}
	y := b.timelineRow() + 1
	at := c.Text(c.W-width, y, lead, c.Dim)
	for _, x := range hidden[:count] {
		end := c.Text(at+1, y, x.view.Title, c.Accent) + 1
		b.hotspots = append(b.hotspots, hotspot{draw.Rect(at, y, end-at, 1), func() { b.focus = x }})
		at = end
	}
	return c.W - width
}
