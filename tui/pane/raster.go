package pane

import (
	"errors"
	"fmt"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Raster draws recent spikes, a dot for each. It sweeps as an oscilloscope does, since scrolling would resend every cell.
//
// A band may have more neurons than dots. If they seldom fire, several share a dot, so that none goes unseen.
// If they often do, that would fill every dot, so the band shows an even sample of them.
type Raster struct{ merged map[string]bool }

const (
	mostTapped = 128 // neurons of one band
	// A band starts to merge its neurons when they would light less than sparse of its dots, and stops above crowded.
	sparse, crowded = 0.5, 0.8
)

func (r *Raster) Draw(s Scene, c draw.Canvas) Caption {
	bands := s.signals(numbers(0, 1))
	bands = bands[:min(len(bands), c.H)]
	if len(bands) == 0 {
		return empty(c)
	}
	across, down := c.DotsPerCell()
	heights := bandHeights(bands, c.H, down)
	taps := make([]session.Tap, len(bands))
	names := bandNames(c, bands)
	nameWidth := widest(c.Theme, names)
	rowWidth := 0
	for i, band := range bands {
		taps[i] = spread(band.Len(), max(mostTapped, heights[i]*down))
		taps[i].Ref = band.ref
		if band.Len() > heights[i]*down && heights[i] > 1 {
			nameWidth = max(nameWidth, min(len(sampleLabel(heights[i]*down, band.Len())), c.W/4))
		}
		rowWidth = max(rowWidth, len(fmt.Sprint(band.Len()-1)))
		if len(band.Axes) > 0 && band.Len() <= heights[i] {
			rowWidth = max(rowWidth, widest(c.Theme, cutHeadings(c.Theme, band.Axes[0], 0, band.Len(), c.W/8)))
		}
	}
	gutter := nameWidth + 1 + rowWidth
	field := c.Sub(gutter+1, 0, c.W, c.H)
	ticks := max(field.W*across, 1)
	step, stepped := stepCounter(s)
	if stepped {
		taps = append(taps, session.Tap{Ref: sim.Ref{Name: step}, Count: 1})
	}
	pasts, err := s.Recent(ticks, taps...)
	if err != nil {
		return notReady(c, err)
	}

	now := pasts[0].To
	inView := max(ticks-3*across, 0) // a gap ahead of the sweep parts the new from the old
	y := 0
	for i, band := range bands {
		style := c.Series(i)
		picked := r.pick(s, band, pasts[i], now-int64(inView), heights[i]*down)
		c.Text(0, y, names[i], style)
		c.Sub(gutter, y, 1, heights[i]).Fill('│', style)
		if label := sampleLabel(picked.Count, band.Len()); picked.Count < band.Len() && heights[i] > 1 && len(label) <= nameWidth {
			c.Text(0, y+1, label, c.Dim)
		}
		for line, name := range rowNames(c.Theme, band, taps[i], picked, heights[i], rowWidth) {
			c.Right(gutter, y+line, name, c.Dim)
		}
		spikes(field.Sub(0, y, field.W, heights[i]), pasts[i], picked, now-int64(inView), ticks, style)
		y += heights[i]
	}
	unit := "neuron"
	if axes := bands[len(bands)-1].Axes; len(axes) > 0 {
		unit = axes[0].Name
	}
	key := fmt.Sprintf("%s ↓  %d ticks →", unit, inView)
	if stepped && boundaries(field, pasts[len(bands)], now-int64(inView), ticks) {
		key += "  ┊ " + step
	}
	field.Sub(ceilDiv(int(now%int64(ticks)), across), 0, 1, y).Fill('│', c.Plain)
	return Caption{
		Key:  dim(c, key),
		Help: "a dot is a spike, and time sweeps to the right; 8/32 under a name is a sample of 8 (z shows more)",
	}
}

// sampleLabel says how many of a band's neurons are shown.
func sampleLabel(shown, all int) string { return fmt.Sprintf("%d/%d", shown, all) }

// pick chooses among a band's tapped neurons. A sample takes in the selected one, and never makes a live band look silent.
func (r *Raster) pick(s Scene, band shown, past session.Past, first int64, dots int) session.Tap {
	if r.merged == nil {
		r.merged = map[string]bool{}
	}
	sample := spread(past.Count, dots)
	fired := 0.0
	sampled := false
	if i, found := band.find(s.Selected); found && past.Count == band.Len() {
		sample.First = max(i%sample.Stride, i-(dots-1)*sample.Stride)
		sample.Count = min(dots, ceilDiv(past.Count-sample.First, sample.Stride))
	}
	for tick := past.From; tick < past.To; tick++ {
		for n := range past.Count {
			if past.At(tick, n) > 0 {
				fired++
				sampled = sampled || tick >= first && n >= sample.First && (n-sample.First)%sample.Stride == 0
			}
		}
	}
	if load := fired / float64(max(past.To-past.From, 1)) / float64(dots); load < sparse || load > crowded {
		r.merged[band.Name] = load < sparse
	}
	if r.merged[band.Name] || !sampled || past.Count <= dots {
		return session.Tap{Count: past.Count, Stride: 1}
	}
	return sample
}

// dotRows returns the rows of dots that the nth of a band's neurons has. Where each can have whole lines, it does.
func dotRows(n, neurons, dots, dotsPerLine int) (top, height int) {
	pitch := min(dots/neurons, 2*dotsPerLine)
	switch {
	case pitch == 0:
		return n * dots / neurons, 1
	case pitch >= dotsPerLine:
		pitch -= pitch % dotsPerLine
		return (dots-pitch*neurons)/2/dotsPerLine*dotsPerLine + n*pitch, max(pitch-1, 1)
	}
	return (dots-pitch*neurons)/2 + n*pitch, max(pitch-1, 1)
}

func spikes(c draw.Canvas, past session.Past, picked session.Tap, first int64, ticks int, style draw.Style) {
	_, down := c.DotsPerCell()
	for n := range picked.Count {
		top, height := dotRows(n, picked.Count, c.H*down, down)
		for tick := max(past.From, first); tick < past.To; tick++ {
			for y := 0; y < height && past.At(tick, picked.First+n*picked.Stride) > 0; y++ {
				c.Dot(int(tick%int64(ticks)), top+y, style)
			}
		}
	}
}

// bandHeights deals the rows out one at a time. Bands that still hide neurons come first, the lowest and then the smallest.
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
			if rank(i) < rank(next) || rank(i) == rank(next) && bands[i].Len() < bands[next].Len() {
				next = i
			}
		}
		heights[next]++
	}
	return heights
}

// spread picks at most some of n neurons, evenly. A long stride is odd, so as not to follow one column of an image.
func spread(n, most int) session.Tap {
	stride := ceilDiv(n, most)
	if stride > 2 {
		stride |= 1
	}
	count := min(most, ceilDiv(n, stride))
	return session.Tap{First: (n - 1 - (count-1)*stride) / 2, Count: count, Stride: stride}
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
