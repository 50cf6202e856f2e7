package tui

import (
	"slices"

	"github.com/synaptick/synaptick/tui/draw"
)

// item is a part of the status line or the footer.
type item struct {
	spans    []draw.Span
	dropRank int // the highest go first when room is short, and 0 never does
	atEnd    bool
	key      string // that a click presses
}

// fit drops items until the rest fit, with a gap between them.
func fit(t *draw.Theme, items []item, width, gap int) []item {
	for len(items) > 0 {
		used := 2 - gap
		next := 0
		for i, it := range items {
			used += t.SpansWidth(it.spans...) + gap
			if it.dropRank >= items[next].dropRank {
				next = i
			}
		}
		if used <= width || items[next].dropRank == 0 {
			break
		}
		items = slices.Delete(items, next, next+1)
	}
	return items
}

// itemGap returns the cells between the items of a line.
func itemGap(width int) int {
	if width < 110 {
		return 2
	}
	return 3
}

// paintItems fills a line from a column onwards.
func (b *board) paintItems(c draw.Canvas, left, y int, items []item) {
	gap := itemGap(c.W)
	items = fit(c.Theme, items, c.W-left, gap)
	end := c.W - 1 + gap
	for _, it := range items {
		if it.atEnd {
			end -= c.SpansWidth(it.spans...) + gap
		}
	}
	x := left + 1
	for _, it := range items {
		if it.atEnd {
			x = max(x, end)
		}
		start := x
		x = c.Spans(x, y, it.spans...) + gap
		if it.key != "" {
			b.hotspots = append(b.hotspots, hotspot{draw.Rect(start, y, x-gap-start, 1), func() { b.clickKey(findKey(it.key)) }})
		}
	}
}

// clickKey does for a click what the App and the board between them do for the key.
func (b *board) clickKey(key Key) {
	if b.stops(key) {
		b.answer.stop = true
	} else {
		b.press(key)
	}
}
