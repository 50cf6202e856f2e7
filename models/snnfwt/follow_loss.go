package snnfwt

import (
	"math"

	"github.com/synaptick/synaptick/sim"
)

// The transform is orthonormal, so by Parseval's theorem the loss needs no inverse transform: the squared errors of the pixels
// add up to those of the coefficients. A coefficient that reaches past the image's edge adds anything from none to all of its own.

// bandErrors sums the squared errors in each tick of a round: of the coefficients within the image, and of those on its edge.
type bandErrors [roundTicks]struct{ within, edge laneSums }

// inner returns the coefficients whose taps all lie in an area of their source.
func (f filters) inner(source area) area {
	first := func(i int) int { return (i + len(f.lo) - 1) / 2 }
	return area{first(source.top), source.bottom / 2, first(source.left), source.right / 2}
}

func (m *Model) followLoss(_, _ int) func() sim.Spans {
	n := &m.net
	errors := make([]bandErrors, max(n.plan.threads, 1)) // for each worker
	inner := area{bottom: m.scene.image.h, right: m.scene.image.w}
	for l := range n.levels {
		inner = m.scene.filters.inner(inner)
		for b := range bandCount {
			if b != cA || l+1 == m.levels {
				m.gaugeErrors(l, b, inner, errors)
			}
		}
	}
	span := sim.NoValue
	n.afterRound = append(n.afterRound, func(ticks int) {
		for t := range ticks {
			var within, edge float64
			for w := range errors {
				within += errors[w][t].within.total()
				edge += errors[w][t].edge.total()
			}
			low, high := m.lossBetween(within, within+edge)
			if n.countedAfter(t) == 0 {
				low, high = math.NaN(), math.NaN()
			}
			span = span.With(low).With(high)
		}
		clear(errors)
	})
	return func() sim.Spans {
		n.gauges, n.afterRound = nil, nil
		span = span.With(m.loss())
		return func(int) sim.Span { return span }
	}
}

func (m *Model) gaugeErrors(l int, b band, inner area, errors []bandErrors) {
	exact := &m.scene.exact[l][b]
	m.gaugeBand(l, b, area{bottom: exact.h, right: chunksIn(exact.w) * lanes}, func(r *gaugedRow, read []float64) {
		sums := &errors[r.worker.index][r.t]
		truth := exact.row(r.y)[r.x:]
		read = read[:min(len(read), len(truth))]
		var first, end int // of those within
		if inner.top <= r.y && r.y < inner.bottom {
			first = min(max(inner.left-r.x, 0), len(read))
			end = min(max(inner.right-r.x, first), len(read))
		}
		sums.within.addDistances(read[first:end], truth[first:])
		if end-first < len(read) {
			sums.edge.addDistances(read[:first], truth)
			sums.edge.addDistances(read[end:], truth[end:])
		}
	})
}

// lossBetween bounds the loss, given bounds on the sum of the squared errors.
func (m *Model) lossBetween(least, most float64) (low, high float64) {
	const rounding = 1e-6 // far more than both ways to the root of the loss can lose, in grey levels and as a share of it
	pixels := float64(len(m.scene.image.at))
	low, high = math.Sqrt(least/pixels), math.Sqrt(most/pixels)
	slack := rounding * (1 + high)
	low, high = max(low-slack, 0), high+slack
	return max(low*low, lossFloor), max(high*high, lossFloor)
}

func (m *Model) followPSNR(first, end int) func() sim.Spans {
	stop := m.followLoss(first, end)
	return func() sim.Spans {
		span := stop()(0)
		if span.Low <= span.High {
			const rounding = 1e-9 // dB, by which the logarithm may fail to rise
			span.Low, span.High = psnr(span.High)-rounding, psnr(span.Low)+rounding
		}
		return func(int) sim.Span { return span }
	}
}
