package sim

import (
	"math"
	"slices"
)

// Follow lets a breakpoint leave a model to run at full speed. It starts to bound a signal's elements, from first up to
// and without end. The session then advances the model as often as it likes, calls stop, and gets a Span for each element.
// If the condition cannot have fired within the spans it goes on. Otherwise it replays that stretch in smaller parts.
//
//   - A span holds every value that At would have given from the start to the stop, after any sub-step, both ends included.
//   - A wider span is never wrong, only slower, and Unbounded will do for a stretch that the model could not follow.
//     Keep spans tight: users set thresholds near the values that are reached, and watch needs one value to see no change.
//   - Following changes no state, and costs nothing after the stop. A clone follows nothing.
//   - Several may be under way, on one signal too. All start at one position and stop at one position, with no edit between.
//   - A stretch lasts a millisecond or more, so the start and the stop may allocate and pass over the elements. Ticks may not.
//     The spans are read before the model moves again or another Follow starts.
type Follow func(first, end int) (stop func() Spans)

// Spans returns the span of element i, which is numbered as in Signal.At.
type Spans func(i int) Span

// Span is a set of values: the numbers from Low to High, which are none if Low is above High, and perhaps NaN.
type Span struct {
	Low, High float64
	NaN       bool
}

var (
	// Unbounded holds every value.
	Unbounded = Span{Low: math.Inf(-1), High: math.Inf(1), NaN: true}
	// NoValue holds none.
	NoValue = Span{Low: math.Inf(1), High: math.Inf(-1)}
)

// SpanOf returns the span of one value.
func SpanOf(v float64) Span { return NoValue.With(v) }

// With returns the span, widened to hold v.
func (s Span) With(v float64) Span {
	if v < s.Low {
		s.Low = v
	}
	if v > s.High {
		s.High = v
	}
	s.NaN = s.NaN || math.IsNaN(v)
	return s
}

// Holds reports whether v is one of the span's values.
func (s Span) Holds(v float64) bool { return s.Low <= v && v <= s.High || s.NaN && math.IsNaN(v) }

// IsSingle reports whether the span has just one value, which may be NaN.
func (s Span) IsSingle() bool { return s.Low == s.High && !s.NaN || s.Low > s.High }

// FollowEnds follows a signal that only rises, or only falls, or stays as it is, so that its ends bound it.
func FollowEnds(at func(i int) float64) Follow {
	return new(Gauges).Follow(at)
}

// Gauges follows signals by reading them whenever the model calls Note. A model keeps one for each moment at which
// signals change, such as the end of a tick and the end of a sample, outside its state. A clone gets empty ones.
type Gauges struct{ notes []func() }

// Note reads the elements that are being followed. It must be called between any two changes of one of them.
func (g *Gauges) Note() {
	for _, note := range g.notes {
		note()
	}
}

// InUse reports whether anything is being followed.
func (g *Gauges) InUse() bool { return len(g.notes) > 0 }

func (g *Gauges) start(note func(), spans Spans) (stop func() Spans) {
	g.notes = append(g.notes, note)
	return func() Spans {
		note()
		g.notes = nil
		return spans
	}
}

// Follow follows a signal through its At.
func (g *Gauges) Follow(at func(i int) float64) Follow {
	return func(first, end int) func() Spans {
		spans := slices.Repeat([]Span{NoValue}, end-first)
		note := func() {
			for n := range spans {
				spans[n] = spans[n].With(at(first + n))
			}
		}
		note()
		return g.start(note, func(i int) Span { return spans[i-first] })
	}
}

// FollowArray is a faster Gauges.Follow, for a signal whose element i is values[slot(i)], or values[i] if slot is nil.
func FollowArray[T float32 | float64 | int32 | uint32](g *Gauges, values []T, slot func(i int) int) Follow {
	if slot == nil {
		slot = func(i int) int { return i }
	}
	return func(first, end int) func() Spans {
		from, to := slot(first), slot(first)+1
		for i := first + 1; i < end && to-from < len(values); i++ {
			at := slot(i)
			from, to = min(from, at), max(to, at+1)
		}
		part := values[from:to]
		low, high := slices.Clone(part), slices.Clone(part)
		return g.start(func() { widen(low, high, part) }, func(i int) Span {
			n := slot(i) - from
			return spanBetween(float64(low[n]), float64(high[n]))
		})
	}
}

// FollowSeries is a faster Gauges.Follow, for a signal that is worked out a series at a time. Its elements are those of
// series 0, then those of series 1, and so on. Each has that length, and need last only until the next is asked for.
func FollowSeries(g *Gauges, length int, series func(k int) []float64) Follow {
	return func(first, end int) func() Spans {
		var low []float64
		eachPart := func(visit func(at int, part []float64)) {
			for i := first; i < end; i += length - i%length {
				part := series(i / length)[i%length:]
				visit(i-first, part[:min(len(part), end-i)])
			}
		}
		eachPart(func(_ int, part []float64) { low = append(low, part...) })
		high := slices.Clone(low)
		note := func() {
			eachPart(func(at int, part []float64) { widen(low[at:], high[at:], part) })
		}
		return g.start(note, func(i int) Span { return spanBetween(low[i-first], high[i-first]) })
	}
}

// spanBetween returns the span of an element that widen has followed.
func spanBetween(low, high float64) Span {
	if !(low <= high) { // a NaN has passed, and has hidden the numbers
		return Unbounded
	}
	return Span{Low: low, High: high}
}

func widen[T float32 | float64 | int32 | uint32](low, high, values []T) {
	low, high = low[:len(values)], high[:len(values)]
	for n, v := range values {
		if v < low[n] {
			low[n] = v
		} else if !(v <= high[n]) { // written so that a NaN gets in, and max then keeps it
			high[n] = max(high[n], v)
		}
	}
}
