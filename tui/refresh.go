package tui

import (
	"math"
	"time"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

const (
	// bytesPerCell is what a running model may send in a second, for each cell of the screen: 18.2 kB at 120x40.
	bytesPerCell = 3.8
	// blurSpeed is the ticks per second at which a raster turns over within a frame or two, and single values are a blur.
	blurSpeed = 500
	// calmFrames is the least wait while the run is a blur: about a quarter of a second.
	calmFrames  = 4
	longestWait = 32
	// costMemory is how much of a dear picture's cost still counts against the next, since cheap and dear ones alternate.
	costMemory = 0.8
)

// drawing is a box's last picture.
type drawing struct {
	canvas  draw.Canvas
	caption pane.Caption
	cost    float64 // bytes for each picture, lately
}

// moment is the point in the run that the boxes, the score and the ghost's sentence show. They are all renewed together,
// so that no frame has a score from one moment beside a table from another.
type moment struct {
	taken   time.Time
	renewed bool // in this frame
	score   sim.Score
	effect  string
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
		t.boxes *= memory
	}
	t.last = frame
}

func (t *traffic) overhead() float64 { return min(max(t.frames/max(t.boxes, 1), 1), 3) }

// isSteady reports whether the run is going by itself, with no input since the last frame.
func (b *board) isSteady() bool { return b.speed() > 0 && !b.touched }

// refreshPeriod returns how long a moment must stand, for the boxes to keep within their bytes.
func (b *board) refreshPeriod() time.Duration {
	budget := bytesPerCell * float64(max(b.terminal.width*b.terminal.height, 120*40)) * sim.FramePeriod.Seconds() / b.traffic.overhead()
	cost := 0.0
	for _, x := range b.visible {
		cost += x.cost
	}
	frames := min(math.Ceil(cost/budget), longestWait)
	speed := b.speed()
	if b.activity.Rate > 0 {
		speed = min(speed, b.activity.Rate)
	}
	if speed >= blurSpeed {
		frames = max(frames, calmFrames)
	}
	return time.Duration((frames - 0.5) * float64(sim.FramePeriod)) // frames come a little early or late
}

// renewMoment takes a new moment if one is due. None waits while the run is paused, or after the user has done something.
func (b *board) renewMoment(now time.Time) {
	if b.isSteady() && now.Sub(b.moment.taken) < b.refreshPeriod() {
		b.moment.renewed = false
		return
	}
	run := b.workspace.ReadOnly()
	b.moment = moment{taken: now, renewed: true, score: run.Score(), effect: b.effectSentence(run)}
}

// refreshBox draws a pane afresh if the moment has been renewed, or if its box has changed.
func (b *board) refreshBox(x *box) {
	inside := x.rect.Inset(1)
	fits := x.canvas.W == inside.Dx() && x.canvas.H == inside.Dy()
	if fits && !b.moment.renewed {
		return
	}
	old := x.canvas
	x.canvas = draw.NewCanvas(b.theme, inside.Dx(), inside.Dy())
	x.caption = x.Draw(b.scene(x), x.canvas)
	if fits && b.isSteady() {
		cost := float64(x.canvas.Cost(old))
		x.cost = max(x.cost*costMemory, cost)
		b.traffic.boxes += cost
	}
}
