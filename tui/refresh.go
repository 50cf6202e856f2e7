package tui

import (
	"slices"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

const (
	// bytesPerCell is what a running model may send in a second, for each cell of the screen: 21.6 kB at 120x40.
	bytesPerCell = 4.5
	// blurSpeed is the ticks per second at which a raster turns over within a frame or two, and single values are a blur.
	blurSpeed = 500
	// calmFrames is the least wait of a pane that is a blur: just over half a second.
	calmFrames  = 8
	longestWait = 32
	// costMemory is how much of a dear picture's cost still counts against the next, since cheap and dear ones alternate.
	costMemory = 0.8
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

// traffic compares what recent frames cost with what their boxes did. A frame also has its status line,
// and resends whatever lies between two changes in a row.
type traffic struct {
	last          draw.Canvas
	frames, boxes float64 // bytes, with the older ones fading
}

func (t *traffic) count(frame draw.Canvas, steady bool) {
	const memory = 0.97
	if steady {
		t.frames = (t.frames + float64(frame.Cost(t.last))) * memory
		t.boxes = t.boxes * memory
	}
	t.last = frame
}

func (t *traffic) overhead() float64 { return min(max(t.frames/max(t.boxes, 1), 1), 3) }

// isSteady reports whether the run is going by itself, with no input since the last frame.
func (b *board) isSteady() bool { return b.speed() > 0 && !b.touched }

// schedule shares the bytes of a frame among the boxes. Cheap ones get all they need, and the rest get equal parts.
func (b *board) schedule() {
	boxes := slices.SortedFunc(slices.Values(b.visible), func(x, y *box) int { return int(x.cost - y.cost) })
	left := bytesPerCell * float64(max(b.terminal.width*b.terminal.height, 120*40)) * sim.FramePeriod.Seconds() / b.traffic.overhead()
	speed := b.speed()
	if b.activity.Rate > 0 {
		speed = min(speed, b.activity.Rate)
	}
	for i, x := range boxes {
		x.wait = 1
		if speed >= blurSpeed && len(x.view.Pages) > 0 && x.view.Kind != sim.PlotView {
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
	beat := now.UnixNano() / int64(sim.FramePeriod)
	inside := x.rect.Inset(1)
	steady := b.isSteady() && x.canvas.W == inside.Dx() && x.canvas.H == inside.Dy()
	if steady && x.wait > 1 && beat/x.wait == x.drawn/x.wait {
		return
	}
	old := x.canvas
	x.canvas = draw.NewCanvas(b.theme, inside.Dx(), inside.Dy())
	x.drawn = beat
	x.caption = x.Draw(b.scene(x), x.canvas)
	if steady {
		cost := float64(x.canvas.Cost(old))
		x.cost = max(x.cost*costMemory, cost)
		b.traffic.boxes = b.traffic.boxes + cost
	}
}
