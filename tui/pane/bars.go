package pane

import (
	"math"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Bars draws a signal's elements as bars, with their targets. They lie flat if there is a row for each, and else stand up.
type Bars struct{ first int }

// widestBar is the most cells from one upright bar to the next.
const widestBar = 4

type barChart struct {
	shown
	target  func(i int) float64 // nil without targets
	scale   draw.Axis
	leader  int // the longest bar, where exactly one has a target; else -1
	verdict draw.Style
}

func (b *Bars) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(numbers(1))
	if len(signals) == 0 {
		return empty(c)
	}
	chart := barChart{shown: signals[0], scale: draw.Axis{Low: signals[0].Low, High: signals[0].High}}
	caption := Caption{Help: chart.Name + ": " + chart.Help}
	n := chart.Len()
	if len(signals) > 1 && signals[1].Len() == n {
		chart.target = signals[1].At
		caption.Key = []draw.Span{{Text: "◆ ", Style: c.Warn}, {Text: signals[1].title, Style: c.Dim}}
	}
	chart.judge(c, &caption)
	upright := n > c.H && n <= c.W && c.H >= 4
	for i := 0; upright && i < n; i++ {
		upright = c.Width(chart.Axes[0].Heading(i)) <= min(c.W/n, widestBar)
	}
	room := c.H
	if upright {
		room = n
	}
	b.first = scroll(b.first, b.first, room, n)
	if chart.Low == chart.High {
		var extent draw.Extent
		for i := b.first; i < min(b.first+room, n); i++ {
			extent.Add(chart.At(i))
			if chart.target != nil {
				extent.Add(chart.target(i))
			}
		}
		extent.Add(0)
		chart.scale = extent.Axis(false)
	}
	if upright {
		chart.standUp(c)
		caption.Note = draw.Short(chart.scale.Low) + "-" + draw.Short(chart.scale.High)
	} else {
		chart.lieFlat(c, b.first, min(n-b.first, room))
		caption.Note = more(b.first, room, n)
	}
	if !chart.hasValues(b.first, room) {
		c.Notice(" no values yet ")
	}
	return caption
}

func (chart barChart) hasValues(first, count int) bool {
	for i := first; i < min(first+count, chart.Len()); i++ {
		if !math.IsNaN(chart.At(i)) {
			return true
		}
	}
	return false
}

// judge says whether the longest bar is the one that should be, where the targets pick one out.
func (chart *barChart) judge(c draw.Canvas, caption *Caption) {
	const mostJudged = 1024
	chart.leader = -1
	wanted := -1
	leader := 0
	for i := 0; i < chart.Len() && chart.Len() <= mostJudged; i++ {
		if chart.hasTarget(i) && wanted >= 0 {
			return
		} else if chart.hasTarget(i) {
			wanted = i
		}
		if chart.At(i) > chart.At(leader) {
			leader = i
		}
	}
	if wanted < 0 || chart.Len() < 2 || !(chart.At(leader) > chart.scale.Low) {
		return
	}
	verdict := draw.Span{Text: "✓ ", Style: c.Good}
	if leader != wanted {
		verdict = draw.Span{Text: "✗ ", Style: c.Bad}
	}
	chart.leader = leader
	chart.verdict = verdict.Style
	caption.Key = append([]draw.Span{verdict}, caption.Key...)
}

func (chart barChart) style(c draw.Canvas, i int) draw.Style {
	if i == chart.leader {
		return chart.verdict
	}
	return c.Accent
}

func (chart barChart) lieFlat(c draw.Canvas, first, count int) {
	names := cutHeadings(c.Theme, chart.Axes[0], first, first+count, c.W*2/5)
	labels := widest(c.Theme, names)
	values := 5
	if chart.Kind == sim.Whole {
		values = len(draw.Short(chart.scale.High))
	}
	pitch := 1
	if c.H >= 2*count+1 {
		pitch = 2
	}
	for row := range count {
		i := first + row
		y := (c.H-(count-1)*pitch-1)/2 + row*pitch
		v := chart.At(i)
		c.Sub(1, y, labels, 1).Right(labels, 0, names[row], c.Plain)
		track := c.Sub(labels+2, y, c.W-labels-values-4, 1)
		track.Fill('·', c.Rule)
		track.BarAcross(chart.scale.Fraction(v), chart.style(c, i))
		if chart.hasTarget(i) {
			track.Set(chart.scale.Place(chart.target(i), track.W), 0, '◆', c.Warn)
		}
		c.Right(c.W-1, y, brief(chart.rounded(v), values), c.Dim)
	}
}

// rounded drops the decimals that no bar on this scale could show, and that would need an exponent.
func (chart barChart) rounded(v float64) float64 {
	if chart.scale.High-chart.scale.Low < 0.1 || math.Abs(v) >= 1 {
		return v
	}
	return math.Round(1000*v)/1000 + 0 // adding 0 turns -0 into 0
}

func (chart barChart) standUp(c draw.Canvas) {
	n := chart.Len()
	pitch := min(c.W/n, widestBar)
	for i := range n {
		x := (c.W-n*pitch+1)/2 + i*pitch
		track := c.Sub(x, 0, max(pitch-1, 1), c.H-1)
		track.Sub(0, track.H-1, track.W, 1).Fill('_', c.Rule)
		track.BarUp(chart.scale.Fraction(chart.At(i)), chart.style(c, i))
		if chart.hasTarget(i) {
			track.Set(track.W/2, track.H-1-chart.scale.Place(chart.target(i), track.H), '◆', c.Warn)
		}
		c.Sub(x, c.H-1, pitch, 1).Text(0, 0, chart.Axes[0].Heading(i), c.Plain)
	}
}

// hasTarget leaves out targets at the foot of the scale, which would only be clutter.
func (chart barChart) hasTarget(i int) bool {
	return chart.target != nil && !math.IsNaN(chart.target(i)) && chart.target(i) != chart.scale.Low
}

func (b *Bars) Handle(_ Scene, in Input) Action {
	if in.Kind == Move && in.X == 0 {
		b.first = max(b.first+in.Y, 0)
		return Action{}
	}
	return flip(in)
}
