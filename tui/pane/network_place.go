package pane

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

const (
	// A gutter holds the arrows between two columns of layers, with a blank on each side.
	leastGutter      = 5
	labelledGutter   = 7
	widestGutter     = 16
	leastColumn      = 6
	roomyColumn      = 12
	leastLayerHeight = 3 // a heading and two rows
)

// plan is where a diagram's layers go.
type plan struct {
	layers []*layer // those in view
	note   string
}

// columns groups the layers by their longest way from an input, with no more than most in a column.
func (d diagram) columns(most int) (columns [][]*layer) {
	senders := make([][]int, len(d.layers))
	for _, link := range d.Links {
		if link.From != sim.Outside && (link.Kind == sim.Forward || link.Kind == sim.Inhibitory && link.From < link.To) {
			senders[link.To] = append(senders[link.To], link.From)
		}
	}
	const unseen, open = -2, -1
	depths := slices.Repeat([]int{unseen}, len(d.layers))
	var depth func(i int) int
	depth = func(i int) int {
		if depths[i] == unseen {
			depths[i] = open // so that a link that closes a loop adds nothing
			deepest := 0
			for _, sender := range senders[i] {
				deepest = max(deepest, depth(sender)+1)
			}
			depths[i] = deepest
		}
		return depths[i]
	}
	for i := range slices.Backward(d.layers) { // from the output, so that a loop is cut at its last link
		depth(i)
	}
	byDepth := make([][]*layer, slices.Max(depths)+1)
	for i, l := range d.layers {
		byDepth[depths[i]] = append(byDepth[depths[i]], l)
	}
	for _, layers := range byDepth {
		columns = slices.AppendSeq(columns, slices.Chunk(layers, most))
	}
	return columns
}

// place gives each layer that fits its form and its box. Where there are too many columns, they scroll with the selection.
func (n *Network) place(c draw.Canvas, d diagram) plan {
	all := d.columns(max(c.H/leastLayerHeight, 1))
	count := min(max((c.W+leastGutter)/(leastColumn+leastGutter), 1), len(all))
	wanted := slices.IndexFunc(all, func(layers []*layer) bool { return slices.Contains(layers, d.chosen) })
	if wanted < 0 {
		wanted = n.firstColumn
	}
	n.firstColumn = scroll(n.firstColumn, wanted, count, len(all))
	columns := all[n.firstColumn:][:count]

	height := c.H
	if d.skipsAColumn(columns) && height > 2*leastLayerHeight {
		height-- // a lane for the long arrows
	}
	gutter := min(max(c.W/count-roomyColumn, leastGutter), labelledGutter)
	widths := fitColumns(c.Theme, columns, image.Pt(c.W-2-gutter*(count-1), height))
	spare := c.W
	for _, width := range widths {
		spare -= width
	}
	gutter = min(max((spare-2)/max(count-1, 1), leastGutter), widestGutter)
	x := max(spare-gutter*(count-1), 0) / 2
	for i, layers := range columns {
		y := 0
		for row, share := range Share(height, slices.Repeat([]int{1}, len(layers)), 0) {
			layers[row].put(c.Theme, draw.Rect(x, y, widths[i], share))
			y += share
		}
		x += widths[i] + gutter
	}

	p := plan{layers: slices.Concat(columns...), note: sizes(all)}
	if count < len(all) {
		p.note = fmt.Sprintf("%d of %d layers; the arrows scroll", len(p.layers), len(d.layers))
	}
	return p
}

// fitColumns shapes the layers under the largest limit on a column's width at which they all fit, and returns the widths.
func fitColumns(t *draw.Theme, columns [][]*layer, room image.Point) []int {
	widths := make([]int, len(columns))
	for limit := room.X; ; limit -= 1 + limit/32 {
		total := 0
		for i, layers := range columns {
			widths[i] = 0
			for _, l := range layers {
				l.fit(t, image.Pt(max(limit, 1), room.Y/len(layers)))
				widths[i] = max(widths[i], l.size.X, min(l.headingWidth(t), limit))
			}
			total += widths[i]
		}
		if total <= room.X || limit <= 1 {
			return widths
		}
	}
}

func (d diagram) skipsAColumn(columns [][]*layer) bool {
	columnOf := map[int]int{}
	for i, layers := range columns {
		for _, l := range layers {
			columnOf[l.index] = i
		}
	}
	return slices.ContainsFunc(d.Links, func(link sim.Link) bool {
		from, fromShown := columnOf[link.From]
		to, toShown := columnOf[link.To]
		return fromShown && toShown && link.Kind != sim.Indirect && max(from-to, to-from) > 1
	})
}

// sizes sums a network up as "64-32-10", unless its layers have no sizes worth giving.
func sizes(columns [][]*layer) string {
	const longest = 24
	var parts []string
	for _, layers := range columns {
		var stacked []string
		for _, l := range layers {
			if l.OverTime || len(l.Axes) == 2 || len(columns) == 1 {
				return ""
			}
			stacked = append(stacked, strconv.Itoa(l.Len()))
		}
		parts = append(parts, strings.Join(stacked, "+"))
	}
	if summary := strings.Join(parts, "-"); len(summary) <= longest {
		return summary
	}
	return ""
}
