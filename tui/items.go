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
	tight    bool   // it stands one cell from the item before it
	key      string // that a click presses
}

// gapBefore returns the cells between the item and the one before it.
func (it item) gapBefore(usual int) int {
	if it.tight {
		return 1
	}
	return usual
}

// fit drops items until the rest fit, with a gap between them.
func fit(t *draw.Theme, items []item, width, gap int) []item {
	for len(items) > 0 {
		used := 2 - gap
		next := 0
		for i, it := range items {
			used += it.gapBefore(gap) + t.SpansWidth(it.spans...)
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
	end := c.W - 1
	for _, it := range items {
		if it.atEnd {
			end -= it.gapBefore(gap) + c.SpansWidth(it.spans...)
		}
	}
	x := left + 1 - gap
	for _, it := range items {
		if it.atEnd {
			x = max(x, end)
		}
		start := max(x+it.gapBefore(gap), left+1)
		x = c.Spans(start, y, it.spans...)
		if it.key != "" {
			b.hotspots = append(b.hotspots, hotspot{draw.Rect(start, y, x-start, 1), func() { b.clickKey(findKey(it.key)) }})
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
