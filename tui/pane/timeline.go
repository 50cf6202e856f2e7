package pane

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Timeline is one line that shows the present, the furthest that the run has been, the edits and the hits.
type Timeline struct {
	track image.Rectangle
	axis  draw.Axis
}

// jumps is how many moves cross the run.
const jumps = 20

func (t *Timeline) Draw(s Scene, c draw.Canvas) Caption {
	now := s.Now().At
	reached, furthest := s.Reached()
	done, total := s.Progress()
	// The line spans the whole run, but magnifies the start of one, which would be too short to click in.
	t.axis = draw.Axis{High: draw.RoundUp(max(4*float64(reached.Tick), 10))}
	label := amount(total) + " " + s.Description().Axis
	if total == 1 && len(s.Description().Axis) > len("ms") {
		label = strings.TrimSuffix(label, "s")
	}
	if end := min(draw.RoundUp(4*furthest), total); end > 0 {
		t.axis.High = max(float64(reached.Tick)*max(end/furthest, 1), 1) // as if ticks kept their ratio to the progress
		if end < total {
			label = "first " + amount(end) + " of " + label
		} else {
			label = fmt.Sprintf("%3.0f%% of %s", min(100*done/total, 100), label)
		}
	} else if reached.Tick > 0 {
		label = "early in " + label
	} else {
		label = "start of " + label
	}
	const labelWidth = len(" tick 1,000,000 ")
	left := c.Text(1, 0, "tick ", c.Dim)
	left = c.Text(left, 0, draw.Grouped(now.Tick)+subStep(now), c.Strong)
	left = max(left+1, labelWidth)
	right := c.W - 1
	if c.W >= 60 && total > 0 {
		right = c.Right(right, 0, label, c.Dim) - 1
	}
	t.track = draw.Rect(left, 0, right-left, 1)
	track := c.Part(t.track)
	track.Fill('·', c.Rule)
	track.Sub(0, 0, t.column(reached)+1, 1).Fill('─', c.Dim)
	track.Sub(0, 0, t.column(now), 1).Fill('━', c.Accent)
	for _, e := range s.Edits() {
		track.Set(t.column(e.At), 0, '▲', c.Warn)
	}
	for _, hit := range s.Hits() {
		track.Set(t.column(hit.At), 0, '◆', c.Bad)
	}
	track.Set(t.column(now), 0, '●', c.Accent.With(draw.Bold))
	return Caption{}
}

// amount writes a stretch of the time axis: 0.2, 14,380, 240k.
func amount(v float64) string {
	if v >= 100 && v < 1e5 {
		return draw.Grouped(int64(math.Round(v)))
	}
	return draw.Short(v)
}

func subStep(at sim.Position) string {
	if at.Sub == 0 {
		return ""
	}
	return fmt.Sprint("+", at.Sub)
}

func (t *Timeline) column(at sim.Position) int { return t.axis.Place(float64(at.Tick), t.track.Dx()) }

func landmarks(s Scene) (positions []sim.Position) {
	reached, _ := s.Reached()
	for _, e := range s.Edits() {
		positions = append(positions, e.At)
	}
	for _, hit := range s.Hits() {
		positions = append(positions, hit.At)
	}
	return append(positions, reached)
}

// Handle goes to a click, or jumps left or right. Both land exactly on an edit or a hit, and neither passes the furthest.
func (t *Timeline) Handle(s Scene, in Input) Action {
	now := s.Now().At
	reached, _ := s.Reached()
	var target sim.Position
	switch {
	case in.Kind == Click && in.In(t.track):
		column := in.X - t.track.Min.X
		target.Tick = int64(t.axis.Value(float64(column) / float64(max(t.track.Dx()-1, 1))))
		for _, mark := range landmarks(s) {
			if t.column(mark) == column && column > 0 {
				target = mark
			}
		}
	case in.Kind == Move:
		target.Tick = max(now.Tick+int64(in.X)*max(reached.Tick/jumps, 1), 0)
		for _, mark := range landmarks(s) {
			if now.Before(mark) && mark.Before(target) || target.Before(mark) && mark.Before(now) {
				target = mark
			}
		}
	default:
		return Action{}
	}
	if reached.Before(target) {
		target = reached
	}
	return Action{Run: "goto " + target.String()}
}
