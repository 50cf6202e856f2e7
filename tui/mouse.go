package tui

import (
	"image"
	"slices"

	"github.com/synaptick/synaptick/tui/pane"
)

// hotspot is a place that acts on a click.
type hotspot struct {
	image.Rectangle
	act func()
}

func (b *board) boxAt(at image.Point) *box {
	for _, x := range slices.Backward(b.visible) {
		if at.In(x.rect) && (x == b.popup || slices.Contains(b.tabOrder(), x)) {
			return x
		}
	}
	return nil
}

func (b *board) click(column, row int) {
	at := image.Pt(column, row)
	x := b.boxAt(at)
	if b.popup != nil && x != b.popup && row < b.terminal.height-1 {
		b.popup = nil
		return
	}
	if x != nil && x != b.popup {
		b.focus = x
	}
	if i := slices.IndexFunc(b.hotspots, func(h hotspot) bool { return at.In(h.Rectangle) }); i >= 0 && (x == nil || x != b.popup) {
		b.hotspots[i].act()
	} else if x != nil && at.In(x.rect.Inset(1)) {
		b.handle(x, pane.Input{Kind: pane.Click, Point: at.Sub(x.rect.Inset(1).Min)})
	} else if x == nil && row == b.timelineRow() {
		b.act(nil, b.timeline.Handle(b.scene(nil), pane.Input{Kind: pane.Click, Point: image.Pt(column, 0)}))
	}
}

func (b *board) wheel(column, row int, down bool) {
	in := pane.Input{Kind: pane.Move, Point: image.Pt(0, -1)}
	if down {
		in.Y = 1
	}
	if x := b.boxAt(image.Pt(column, row)); x != nil {
		if b.popup == nil {
			b.focus = x
		}
		b.handle(x, in)
	}
}
