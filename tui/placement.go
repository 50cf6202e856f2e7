package tui

import (
	"image"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

const (
	// Below this size the screen shows one pane.
	fullWidth, fullHeight = 80, 24
	leastRowHeight        = 9
	whyHeight             = 9
	drawerWidth           = 30 // of the lists, when they unfold over the views
	widestPopup           = 132
	// roomyWidth is the least for a main area that holds text beside the lists, and not under them.
	roomyWidth = 90
	viewRows   = sim.LayoutRows
)

// placeBoxes gives a place to each box that fits the body of the screen, and in the layout of all the views returns those that do not.
func (b *board) placeBoxes(body image.Rectangle) (hidden []*box) {
	b.visible = b.visible[:0]
	if b.zoomed || b.isSmall() {
		b.show(b.focus, body)
	} else {
		hidden = b.layOutAll(body)
		if b.isFolded() && b.inLists() {
			b.layOutSide(draw.Rect(0, body.Min.Y+1, drawerWidth, body.Dy()-1))
		}
	}
	if b.popup != nil {
		b.show(b.popup, b.popupRect(body))
	}
	if b.popup != nil || !b.current().all {
		return nil
	}
	return hidden
}

func (b *board) isSmall() bool { return b.terminal.width < fullWidth || b.terminal.height < fullHeight }

func (b *board) show(x *box, rect image.Rectangle) {
	x.rect = rect
	b.visible = append(b.visible, x)
}

// sideWidth returns the columns that the lists take from the views.
func (b *board) sideWidth() int {
	if b.isFolded() {
		return 0
	}
	return min(12+b.terminal.width/10, 32)
}

func (b *board) layOutAll(body image.Rectangle) (hidden []*box) {
	side := body
	main := body
	side.Max.X = b.sideWidth()
	main.Min = image.Pt(side.Max.X, body.Min.Y+1) // under the bar
	if b.place != nil {
		b.layOutLesson(&side, &main)
	}
	if cramped := b.place != nil && main.Dy() < whyHeight+leastRowHeight; cramped && b.focus == b.why {
		b.show(b.why, image.Rect(0, main.Min.Y, main.Max.X, main.Max.Y))
		return nil
	} else if b.whyOpen && !cramped {
		why := main
		why.Min.Y = main.Max.Y - max(whyHeight, body.Dy()/5)
		main.Max.Y = why.Min.Y
		if main.Dx() < roomyWidth {
			why.Min.X = 0
			side.Max.Y = why.Min.Y
		}
		b.show(b.why, why)
	}
	if !side.Empty() {
		b.layOutSide(side)
	}

	// A view that has the focus, or the value that is being explained, must be seen.
	wanted := b.focus
	if b.focus == b.why {
		wanted = b.source
	}
	count := min(max(main.Dy()/leastRowHeight, 1), viewRows-1)
	// Two good rows are better than three low ones, but a long message must not take a row away.
	if main.Dy()+b.message.height-1 >= viewRows*(leastRowHeight+2) {
		count = viewRows
	}
	rows, hidden := b.fillRows(b.stepPanes, main.Dx(), count)
	if slices.Contains(hidden, wanted) {
		b.promoted = wanted
		rows, hidden = b.fillRows(b.stepPanes, main.Dx(), count)
	}
	if last := len(slices.Concat(rows...)) - 1; len(rows) == 1 && last >= 2 && main.Dy() >= viewRows*leastRowHeight && b.place == nil {
		rows = [][]*box{rows[0][:last], rows[0][last:]} // they would be tall and thin
	}
	y := main.Min.Y
	for i, height := range b.heights(rows, main.Dy()) {
		x := main.Min.X
		for n, width := range b.current().widths(rows[i], main.Dx()) {
			b.show(rows[i][n], draw.Rect(x, y, width, height))
			x += width
		}
		y += height
	}
	return hidden
}

// heights shares the room among the rows. The first and those with pictures get more,
// and rows of text what they need, if that is near their share or less.
func (b *board) heights(rows [][]*box, room int) []int {
	weights := make([]int, len(rows))
	needs := make([][]int, len(rows))
	for i, row := range rows {
		weights[i] = 6
		if i == 0 {
			weights[i] = 7
			if !b.current().all && len(rows) == viewRows {
				weights[i] = 8
			}
		}
		for _, x := range row {
			s := b.scene(x)
			if len(x.view.Pages) > 0 {
				s.Page = x.view.Pages[0] // so that turning a page moves nothing
			}
			if finite, ok := x.Pane.(pane.Finite); ok {
				needs[i] = append(needs[i], finite.Height(s)+2)
			} else if grid, ok := x.Pane.(*pane.Grid); ok && grid.IsTall(s) || x.view.Kind == sim.PlotView && len(s.Page.Signals) > 3 {
				weights[i] = 9
			}
		}
	}
	heights := pane.Share(room, weights, 0)
	for i := len(rows) - 1; i >= 0 && len(rows) > 1; i-- {
		other := (i + len(rows) - 1) % len(rows) // the row above, or for the first the last
		for _, need := range needs[i] {
			borrowLines(heights, i, need)
		}
		if len(needs[i]) == len(rows[i]) {
			spare := max(heights[i]-max(slices.Max(needs[i]), leastRowHeight), 0)
			heights[i] -= spare
			heights[other] += spare
		}
	}
	return heights
}

// borrowLines gives row i the height that it needs, if a line from each of some other rows will do that.
func borrowLines(heights []int, i, need int) {
	var donors []int
	for other, height := range slices.Backward(heights) {
		if other != i && height > leastRowHeight {
			donors = append(donors, other)
		}
	}
	if lack := need - heights[i]; lack > 0 && lack <= len(donors) {
		heights[i] = need
		for _, donor := range donors[:lack] {
			heights[donor]--
		}
	}
}

// layOutSide stacks the models, the parameters and the breakpoints. The models get the room while the user chooses among them.
func (b *board) layOutSide(side image.Rectangle) {
	const leastParams = 5 // η, μ and θ
	breakpoints := min(len(b.session().Breakpoints()), max(side.Dy()/8, 1))
	if breakpoints > 0 {
		breakpoints += 2
	}
	room := side.Dy() - breakpoints
	most := room / 2
	if b.choosing {
		most = room - leastParams
	} else if room < 30 {
		most = room * 2 / 5
	}
	models := max(min(b.models.Pane.(*pane.Models).Lines(b.scene(nil))+2, most, room-leastParams), 3)
	b.show(b.models, draw.Rect(0, side.Min.Y, side.Dx(), models))
	b.show(b.params, draw.Rect(0, side.Min.Y+models, side.Dx(), room-models))
	if breakpoints > 0 {
		b.show(b.breakpoints, draw.Rect(0, side.Min.Y+room, side.Dx(), breakpoints))
	}
}
