package snnfwt

import (
	"math"

	"github.com/synaptick/synaptick/sim"
)

// Gauges give the spans of the bands, and these bound what is made of them. All are NaN until the network has settled.

// spanGrid gives the span of each place in some rows of a plane.
type spanGrid func(y, x int) sim.Span

// followRows starts to follow a plane's rows from top up to bottom.
type followRows func(top, bottom int) (stop func() spanGrid)

// followedPlane gives a Follow to a signal with rows and columns.
func followedPlane(follow followRows, s sim.Signal) sim.Signal {
	width := s.Axes[1].Len
	s.Follow = func(first, end int) func() sim.Spans {
		stop := follow(first/width, (end-1)/width+1)
		return func() sim.Spans {
			spans := stop()
			return func(i int) sim.Span { return spans(i/width, i%width) }
		}
	}
	return s
}

func (m *Model) followBand(l int, b band) followRows {
	n := &m.net
	from := n.levels[l].bands[b]
	return func(top, bottom int) func() spanGrid {
		seen := newExtremes[float64](area{top, bottom, 0, from.on.stride})
		m.gaugeBand(l, b, seen.area, func(row *gaugedRow, coefficients []float64) {
			low, high := seen.under(row)
			widen64(coefficients, low, high)
		})
		settling := !m.settled()
		return func() spanGrid {
			n.gauges = nil
			last := newPlane(bottom-top, from.on.w)
			for y := range last.h {
				n.decodeRow(last.row(y), from, top+y, newDecoder(m.physiology, l+1, b, n.counted()))
			}
			return func(y, x int) sim.Span {
				span := seen.span(y, x).With(last.at[(y-top)*last.w+x])
				span.NaN = settling
				return span
			}
		}
	}
}

// followRebuilt follows what the inverse transform makes of the source of level l+1.
func (m *Model) followRebuilt(l int) followRows {
	f, width := m.scene.filters, m.net.levels[l].bands[cA].on.w
	return func(top, bottom int) func() spanGrid {
		top, bottom = top/2, (bottom-1)/2+f.reach()
		var stops [bandCount]func() spanGrid
		for b := range bandCount {
			follow := m.followBand(l, b)
			if b == cA && l+1 < m.levels {
				follow = m.followRebuilt(l + 1)
			}
			stops[b] = follow(top, bottom)
		}
		return func() spanGrid {
			var from [bandCount]spanGrid
			for b, stop := range stops {
				from[b] = tabulate(stop(), top, bottom, width)
			}
			return func(y, x int) sim.Span { return f.invertSpans(&from, y, x) }
		}
	}
}

// tabulate works out spans once that will be read several times.
func tabulate(spans spanGrid, top, bottom, width int) spanGrid {
	table := make([]sim.Span, (bottom-top)*width)
	for i := range table {
		table[i] = spans(top+i/width, i%width)
	}
	return func(y, x int) sim.Span { return table[(y-top)*width+x] }
}

func (f filters) invertSpans(from *[bandCount]spanGrid, y, x int) (sum sim.Span) {
	const rounding = 1e-12 // of each term, since the transform sums in another order
	for b, spans := range from {
		for dy := range f.reach() {
			for dx := range f.reach() {
				c, weight := spans(y/2+dy, x/2+dx), f.inverseWeight(band(b), 2*dy+1-y%2, 2*dx+1-x%2)
				if c.Low > c.High {
					return c
				}
				sum.NaN = c.NaN
				slack := rounding * max(-c.Low, c.High)
				sum.Low += min(c.Low*weight, c.High*weight) - slack
				sum.High += max(c.Low*weight, c.High*weight) + slack
			}
		}
	}
	return sum
}

func (m *Model) followError(top, bottom int) func() spanGrid {
	stop := m.followRebuilt(0)(top, bottom)
	return func() spanGrid {
		rebuilt := stop()
		return func(y, x int) sim.Span {
			s, grey := rebuilt(y, x), m.scene.image.row(y)[x]
			return sim.Span{Low: s.Low - grey, High: s.High - grey, NaN: s.NaN}
		}
	}
}

func (m *Model) followMosaic(top, bottom int) func() spanGrid {
	panels, _, _ := m.net.panels()
	stops := make([]func() spanGrid, len(panels))
	for i, p := range panels {
		if from, to := max(top-p.top, 0), min(bottom-p.top, p.on.h); from < to {
			stops[i] = m.followBand(p.level-1, p.band)(from, to)
		}
	}
	return func() spanGrid {
		spans := make([]spanGrid, len(panels))
		for i, stop := range stops {
			if stop != nil {
				spans[i] = stop()
			}
		}
		return func(y, x int) sim.Span {
			for i, p := range panels {
				if p.covers(y, x) {
					return p.shades(spans[i](y-p.top, x-p.left))
				}
			}
			return sim.SpanOf(0)
		}
	}
}

// shades bounds the grey levels of some coefficients. They are darkest at the low end or nearest to 0.
func (p panel) shades(s sim.Span) sim.Span {
	shades := sim.NoValue
	if s.Low <= s.High {
		shades = sim.SpanOf(p.shade(s.Low)).With(p.shade(s.High)).With(p.shade(min(max(s.Low, 0), s.High)))
	}
	if s.NaN {
		shades = shades.With(p.shade(math.NaN()))
	}
	return shades
}
