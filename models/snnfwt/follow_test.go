package snnfwt

import (
	"regexp"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// exactlyFollowed matches the signals whose spans are no wider than their values.
var exactlyFollowed = regexp.MustCompile(`\.(v|x|J|ge|gi|g|input|c[AHVD])$`)

// checkSpans follows every signal, whole, up to some ms, and compares a copy that takes single ticks.
func checkSpans(t *testing.T, m *Model, ms float64) {
	slow := m.Clone().(*Model)
	unfollowed := func(s sim.Signal) bool { return s.Follow == nil }
	truth := slices.DeleteFunc(slow.Signals(), unfollowed)
	var stops []func() sim.Spans
	var seen [][]sim.Span
	for _, s := range slices.DeleteFunc(m.Signals(), unfollowed) {
		stops = append(stops, s.Follow(0, s.Len()))
		seen = append(seen, slices.Repeat([]sim.Span{sim.NoValue}, s.Len()))
	}
	m.runTo(ms)
	for {
		for n, s := range truth {
			for i, span := range seen[n] {
				seen[n][i] = span.With(s.At(i))
			}
		}
		if slow.now == m.now {
			break
		}
		slow.Advance(sim.End, tick)
	}
	for n, s := range truth {
		spans, exact := stops[n](), exactlyFollowed.MatchString(s.Name)
		for i, want := range seen[n] {
			got := spans(i)
			if got.Low > want.Low || got.High < want.High || want.NaN && !got.NaN || exact && got != want {
				t.Fatalf("up to %v ms, %s has the span %+v, and its values %+v", ms, sim.Element(s.Name, s.Index(i)...), got, want)
			}
		}
	}
	if !sameBits(m, slow) {
		t.Error("following changed the state")
	}
}

func TestSpansHoldEveryValue(t *testing.T) {
	for _, settings := range []string{"levels=2 noise=0.1", "wavelet=db2 levels=2 gain=12"} {
		m := build(t, speckled(t, 9, 101), "size=0 settle=2 "+settings)
		m.net.plan = newPlan(m.net.wiring, cutting{64, 4, 4}, 1)
		for _, ms := range []float64{1, 5, 5.5, 18, 18, 20} {
			checkSpans(t, m, ms)
		}
	}
}

func TestLossIsFollowedClosely(t *testing.T) {
	for _, c := range []struct {
		h, w     int
		settings string
		slack    float64 // which only the coefficients on the edge call for
	}{
		{16, 256, "levels=3", 1e-5},
		{33, 131, "levels=2", 0.2},
		{48, 131, "wavelet=db2", 0.2},
		{2, 3, "wavelet=db2 levels=2", 1e9},
	} {
		m := build(t, speckled(t, c.h, c.w), "size=0 settle=1 "+c.settings).runTo(20)
		m.net.plan, m.net.crew = newPlan(m.net.wiring, cutting{128, 4, 8}, 1), nil
		slow := m.Clone().(*Model)
		stop := m.followLoss(0, 1)
		m.runTo(35)
		want := sim.SpanOf(slow.loss())
		for slow.now < m.now {
			slow.Advance(sim.End, tick)
			want = want.With(slow.loss())
		}
		got := stop()(0)
		if got.NaN || got.Low > want.Low || got.High < want.High || got.Low < want.Low*(1-c.slack) || got.High > want.High*(1+c.slack) {
			t.Errorf("%dx%d with %q: the loss has the span %+v, and its values %+v", c.w, c.h, c.settings, got, want)
		}
	}
}
