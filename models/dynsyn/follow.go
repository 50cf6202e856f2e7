package dynsyn

import (
	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/sim"
)

// steady lets breakpoints follow a signal that never falls, such as a count or the data.
func steady(s sim.Signal) sim.Signal {
	s.Follow = sim.FollowEnds(s.At)
	return s
}

// followSynapse follows a variable of the paper's synapse that only rises, or only falls, with the s or the w of its sample.
// Working it out would take longer than a tick does, so only the parameters are noted, and their spans give its own.
// It returns nil for a network or another form.
func (m *model) followSynapse(variable func(n int, s, w float64) float64) sim.Follow {
	if m.data.shape != nil || m.data.formKind != fitting.PaperForm {
		return nil
	}
	r := m.shown()
	followParams := sim.FollowSeries(&m.gauges, paper.Params, func(int) []float64 { return r.P })
	return func(first, end int) func() sim.Spans {
		stop := followParams(0, paper.Params)
		return func() sim.Spans {
			params := stop()
			alpha, gamma := params(paper.Alpha), params(paper.Gamma)
			traces := traceSpans(m.data.train, params(paper.B), first, end)
			return func(n int) sim.Span {
				span := sim.NoValue
				for _, s := range ends(traces[n-first]) {
					for _, alpha := range ends(alpha) {
						for _, gamma := range ends(gamma) {
							span = span.With(variable(n, s, paper.Weight(alpha, gamma, s)))
						}
					}
				}
				return span
			}
		}
	}
}

func ends(s sim.Span) [2]float64 { return [2]float64{s.Low, s.High} }

// traceSpans bounds s at the samples from first to end, for every b = ln β in a span.
func traceSpans(r *recording.Record, b sim.Span, first, end int) []sim.Span {
	slack := 1e-12 // rounding may keep an exponential from rising with its argument
	if b.IsSingle() {
		slack = 0
	}
	slowest, fastest := portable.Exp(b.Low-slack), portable.Exp(b.High+slack)
	spans := make([]sim.Span, 0, end-first)
	var low, high, leastRho, mostRho, latestGap float64
	for n := range end {
		gap, drive, fromRest := r.Arrival(n)
		if fromRest {
			low, high = 0, 0
		}
		if gap != latestGap {
			latestGap = gap
			leastRho = paper.Decay(fastest, gap) * (1 - slack)
			mostRho = paper.Decay(slowest, gap) * (1 + slack)
		}
		low = min(paper.Charge(low, leastRho, drive), paper.Charge(low, mostRho, drive))
		high = max(paper.Charge(high, leastRho, drive), paper.Charge(high, mostRho, drive))
		switch {
		case n < first:
		case r.Paired:
			spans = append(spans, sim.Span{Low: low - drive, High: high - drive})
		default:
			spans = append(spans, sim.Span{Low: low, High: high})
		}
	}
	return spans
}
