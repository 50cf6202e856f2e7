package pane

import (
	"errors"
	"fmt"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Raster draws recent spikes, a dot for each. It sweeps as an oscilloscope does, since scrolling would resend every cell.
type Raster struct{}

func (r *Raster) Draw(s Scene, c draw.Canvas) Caption {
	bands := s.signals(numbers(0, 1))
	if bands = bands[:min(len(bands), c.H)]; len(bands) == 0 {
		return empty(c)
	}
	gutter := 3
	for _, band := range bands {
		gutter = max(gutter, min(c.Width(band.title), c.W/4))
	}
	across, down := c.DotsPerCell()
	field := c.Sub(gutter+1, 0, c.W, c.H)
	ticks, heights := max(field.W*across, 1), bandHeights(bands, c.H, down)
	taps := make([]sim.Tap, len(bands))
	for i, band := range bands {
		taps[i] = tapFor(band, heights[i]*down)
	}
	pasts, err := s.Recent(ticks, taps...)
	if err != nil {
		return notReady(c, err)
	}

	now := s.Now().At.Tick
	head := int(now % int64(ticks))
	first := max(now-int64(ticks-3*across), 0) // a gap ahead of the sweep parts the new from the old
	y := 0
	for i, band := range bands {
		style, rows := c.Series(i), field.Sub(0, y, field.W, heights[i])
		c.Sub(0, y, gutter, 1).Text(0, 0, band.title, style)
		if c.Sub(gutter, y, 1, heights[i]).Fill('│', style); heights[i] > 1 {
			c.Right(gutter, y+1, sampled(taps[i].Count, band.Len(), gutter), c.Dim)
		}
		spikes(rows, pasts[i], first, ticks, style)
		y += heights[i]
	}
	field.Sub(ceilDiv(head, across), 0, 1, y).Fill('┊', c.Dim)
	unit := "neuron"
	if axes := bands[len(bands)-1].Axes; len(axes) > 0 {
		unit = axes[0].Name
	}
	return Caption{
		Key:  dim(c, fmt.Sprintf("%s ↓  last %d ticks →", unit, ticks-3*across)),
		Help: "a dot is a spike, and time sweeps to the right; under each name is how many of its neurons are shown (z shows more)",
	}
}

func sampled(shown, all, room int) string {
	if part := fmt.Sprintf("%d/%d", shown, all); shown < all && len(part) <= room {
		return part
	}
	return fmt.Sprint(shown)
}

func spikes(c draw.Canvas, past sim.Past, first int64, ticks int, style draw.Style) {
	_, down := c.DotsPerCell()
	pitch := min(c.H*down/max(past.Count, 1), 2*down)
	top := (c.H*down - pitch*past.Count) / 2
	for tick := max(past.From, first); tick < past.To; tick++ {
		for n := range past.Count {
			if past.At(tick, n) > 0 {
				for y := range max(pitch-1, 1) {
					c.Dot(int(tick%int64(ticks)), top+n*pitch+y, style)
				}
			}
		}
	}
}

// bandHeights deals the rows out one at a time. Bands that still hide neurons come first, the lowest of them first.
func bandHeights(bands []shown, rows, dotsPerRow int) []int {
	heights := make([]int, len(bands))
	rank := func(i int) int {
		if heights[i]*dotsPerRow >= bands[i].Len() {
			return rows + heights[i]
		}
		return heights[i]
	}
	for range rows {
		next := 0
		for i := range bands {
			if rank(i) < rank(next) {
				next = i
			}
		}
		heights[next]++
	}
	return heights
}

// tapFor spreads the dots over a band's neurons. The stride is odd, so as not to follow one column of an image.
func tapFor(band shown, dots int) sim.Tap {
	n := band.Len()
	if n <= dots {
		return sim.Tap{Ref: band.ref, Count: n, Stride: 1}
	}
	stride := (n-1)/max(dots-1, 1) - 1 | 1
	if dots == 1 || stride < 1 {
		stride = 1
	}
	return sim.Tap{Ref: band.ref, First: (n - 1 - (dots-1)*stride) / 2, Count: dots, Stride: stride}
}

func notReady(c draw.Canvas, err error) Caption {
	if errors.Is(err, sim.ErrInterrupted) {
		c.Notice("replaying…")
	} else {
		c.Notice(err.Error())
	}
	return Caption{}
}

func (r *Raster) Handle(_ Scene, in Input) Action { return flip(in) }
