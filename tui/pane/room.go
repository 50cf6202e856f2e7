package pane

import (
	"fmt"
	"strconv"
	"strings"
)

// clamp returns the index nearest to i among n, or 0 if there are none.
func clamp(i, n int) int { return max(min(i, n-1), 0) }

// scroll returns the first of n items to show in some room, moved from first as little as brings the cursor into view.
func scroll(first, cursor, room, n int) int {
	return max(min(max(first, cursor-room+1), cursor, n-room), 0)
}

func ceilDiv(a, b int) int { return (a + b - 1) / max(b, 1) }

// portion says which of n items are in view, unless all are.
func portion(name string, first, room, n int) string {
	if n <= room || room < 1 {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("%s %d-%d of %d", name, first, min(first+room, n)-1, n))
}

// more shows in which directions a list goes on.
func more(first, room, n int) string {
	arrows := ""
	if first > 0 {
		arrows += "↑"
	}
	if first+room < n {
		arrows += "↓"
	}
	if arrows == "" {
		return ""
	}
	return arrows + " more"
}

// sideways shows in which directions there are more columns.
func sideways(first, room, n int) string {
	note := strconv.Itoa(n-room) + " more"
	if first > 0 {
		note = "‹ " + note
	}
	if first+room < n {
		note += " ›"
	}
	return note
}

// Share divides some room by weight, after giving each part a least amount.
func Share(room int, weights []int, least int) []int {
	total := 0
	for _, w := range weights {
		total += w
	}
	parts := make([]int, len(weights))
	room = max(room-least*len(weights), 0)
	for i, w := range weights {
		part := room * w / max(total, 1)
		parts[i] = least + part
		room -= part
		total -= w
	}
	return parts
}
