package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// unfoldedWidth is the least at which the lists of models and parameters stand beside the views.
const unfoldedWidth = 110

// isFolded reports whether the lists show only while one of them has the focus. Until its size is known, a screen has room.
func (b *board) isFolded() bool {
	return b.terminal.width > 0 && (b.terminal.width < unfoldedWidth || b.isSmall())
}

// barStyle is a way to save room on the bar.
type barStyle struct {
	unfold                string // what follows the key that unfolds the parameters, or "" to leave that to the footer
	tightTabs, tightKnobs bool
	onlyUsed              bool // leaves out a knob that the model has no use for
	named                 int  // the layouts that have their names, besides the one on show
}

// barStyles lists the ways from the roomiest. The layouts' names are the last to go.
func barStyles(layouts int) []barStyle {
	styles := []barStyle{
		{unfold: " more", named: layouts},
		{unfold: "▾", named: layouts},
		{unfold: "▾", tightTabs: true, named: layouts},
		{tightTabs: true, named: layouts},
		{tightTabs: true, tightKnobs: true, named: layouts},
	}
	for named := layouts; named >= 0; named-- {
		styles = append(styles, barStyle{tightTabs: true, tightKnobs: true, onlyUsed: true, named: named})
	}
	return styles
}

// paintBar fills the line under the status: the layouts, and before them what is kept in sight of the lists if those are folded.
func (b *board) paintBar(c draw.Canvas) {
	if !b.isFolded() {
		b.paintItems(c, b.sideWidth(), 1, b.layoutItems(barStyle{named: len(b.layouts)}))
		return
	}
	var items []item
	for _, style := range barStyles(len(b.layouts)) {
		items = slices.Concat(b.foldedItems(style), b.layoutItems(style))
		if len(fit(c.Theme, slices.Clone(items), c.W, itemGap(c.W))) == len(items) {
			break
		}
	}
	b.paintItems(c, 0, 1, items)
}

// layoutItems lists the layouts by number.
func (b *board) layoutItems(style barStyle) (items []item) {
	if len(b.layouts) < 2 {
		return nil
	}
	for i, l := range b.layouts {
		number := fmt.Sprint(i + 1)
		keyStyle := b.theme.Accent.With(draw.Bold)
		tabs := []draw.Span{{Text: number, Style: keyStyle}, {Text: labelIf(i < style.named, " "+l.name), Style: b.theme.Dim}}
		dropRank := 2
		if i == b.onShow {
			dropRank = 1
			tabs = []draw.Span{{Text: "[" + number + " " + l.name + "]", Style: keyStyle}}
		}
		items = append(items, item{spans: tabs, dropRank: dropRank, atEnd: b.isFolded(), tight: style.tightTabs && i > 0, key: number})
	}
	return items
}

func (b *board) foldedItems(style barStyle) (items []item) {
	t := b.theme
	s := b.session()
	keys := knobKeys()
	for _, param := range s.Params() {
		if keys[param.Name] != "" && (param.Unused == "" || !style.onlyUsed) {
			tight := style.tightKnobs && len(items) > 0
			items = append(items, item{spans: knobSpans(t, param, keys[param.Name]), dropRank: 1, tight: tight, key: "P"})
		}
	}
	isPending := func(p sim.Param) bool {
		_, found := s.Pending(p.Name)
		return found
	}
	if slices.ContainsFunc(s.Params(), isPending) {
		items = append(items, item{spans: []draw.Span{{Text: "r restarts", Style: t.Warn.With(draw.Bold)}}, dropRank: 1, key: "r"})
	}
	if count := len(s.Breakpoints()); count > 0 {
		items = append(items, item{spans: []draw.Span{{Text: fmt.Sprint("◆ ", count), Style: t.Warn}}, dropRank: 3, key: "P"})
	}
	if style.unfold == "" {
		return items
	}
	unfold := []draw.Span{{Text: "P", Style: t.Accent.With(draw.Bold)}, {Text: style.unfold, Style: t.Dim}}
	return append(items, item{spans: unfold, dropRank: 4, key: "P"})
}

// knobSpans gives "η 2^-8 e/E". What a value adds after a comma or in brackets is left to the list.
func knobSpans(t *draw.Theme, param sim.Param, keys string) []draw.Span {
	name := cmp.Or(param.Symbol, param.Name) + " "
	value, _, _ := strings.Cut(param.Display(), ", ")
	value, _, _ = strings.Cut(value, " (")
	if param.Unused != "" {
		return []draw.Span{{Text: name + value, Style: t.Dim}}
	}
	return []draw.Span{{Text: name, Style: t.Strong}, {Text: value, Style: t.Accent}, {Text: " " + keys, Style: t.Dim}}
}
