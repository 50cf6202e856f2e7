package tui

import (
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

const (
	// bytesPerCell is what a running model's panes may send in a second, for each cell of the screen: 18 kB at 120x40.
	bytesPerCell = 3.75
	// blurSpeed is the ticks per second at which a raster turns over within a frame or two, and single values are a blur.
	blurSpeed = 500
	// calmFrames is the least wait of a pane that is a blur: just over half a second.
	calmFrames  = 8
	longestWait = 32
)

// refresh is a box's last picture, and how long it must stand. Waits are powers of two counted on one clock,
// so boxes that wait alike show the same moment.
type refresh struct {
	canvas  draw.Canvas
	caption pane.Caption
	drawn   int64   // in which frame of the clock
	cost    float64 // bytes for each picture, lately
	wait    int64   // frames
}

// schedule shares the bytes of a frame among the boxes. Cheap ones get all they need, and the rest get equal parts.
func (b *board) schedule() {
	boxes := slices.SortedFunc(slices.Values(b.visible), func(x, y *box) int { return int(x.cost - y.cost) })
	left := bytesPerCell * float64(max(b.terminal.width*b.terminal.height, 120*40)) * sim.FramePeriod.Seconds()
	speed := b.speed()
	if b.activity.Rate > 0 {
		speed = min(speed, b.activity.Rate)
	}
	for i, x := range boxes {
		if x.wait = 1; speed >= blurSpeed && len(x.view.Pages) > 0 && x.view.Kind != sim.PlotView {
			x.wait = calmFrames
		}
		for x.wait < longestWait && x.cost/float64(x.wait) > left/float64(len(boxes)-i) {
			x.wait *= 2
		}
		left -= x.cost / float64(x.wait)
	}
}

// refreshBox draws a pane afresh unless it is waiting. None waits while the run is paused, or after the user has done something.
func (b *board) refreshBox(x *box, now time.Time) {
	beat, inside := now.UnixNano()/int64(sim.FramePeriod), x.rect.Inset(1)
	steady := b.speed() > 0 && !b.touched && x.canvas.W == inside.Dx() && x.canvas.H == inside.Dy()
	if steady && x.wait > 1 && beat/x.wait == x.drawn/x.wait {
		return
	}
	old := x.canvas
	x.canvas, x.drawn = draw.NewCanvas(b.theme, inside.Dx(), inside.Dy()), beat
	if x.caption = x.Draw(b.scene(x), x.canvas); steady {
		x.cost = (x.cost + float64(x.canvas.Cost(old))) / 2
	}
}
