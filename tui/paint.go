package tui

import (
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
	b.exchangeNotices()
	if why := b.withheld(); why != "" {
		b.paintWithheld(c, why)
		return c
	}

	b.renewMoment(now)
	urgent, style := b.urgentMessage()
	lines := c.Wrap(urgent, c.W-2)
	b.message.height = min(len(lines), max(c.H/6, 1))
	hidden := b.placeBoxes(draw.Rect(0, 1, c.W, b.timelineRow()-1))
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
	status.score = b.moment.score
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

// paintHidden names the views that have no place, at the end of the message line. A click brings one in.
// It returns the room that it leaves.
func (b *board) paintHidden(c draw.Canvas, hidden []*box, free int) int {
	const lead = "  more:"
	width := len(lead) + 1
	count := 0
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
