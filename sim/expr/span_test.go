package expr

import (
	"math"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

var awkward = []float64{
	math.Inf(-1), -math.MaxFloat64, -7, -1, -0.1, math.Copysign(0, -1), 0, 5e-324, 1, 2, 3, 7, 1e308, math.Inf(1), math.NaN(),
}

// eachSpan visits the span of every pair of awkward values, with and without NaN, and the awkward values in it.
func eachSpan(visit func(span sim.Span, values []float64)) {
	for i, low := range awkward {
		for _, high := range awkward[i:] {
			span := sim.SpanOf(low).With(high)
			for _, span := range []sim.Span{span, span.With(math.NaN())} {
				var values []float64
				for _, v := range awkward {
					if span.Holds(v) {
						values = append(values, v)
					}
				}
				visit(span, values)
			}
		}
	}
}

func TestSpansHoldEveryResult(t *testing.T) {
	var a, b float64
	binary := map[string]reduction{}
	for op, span := range operatorSpans {
		at := operate(op, func(int) float64 { return a }, func(int) float64 { return b })
		binary[op.String()] = reduction{func(float64, float64) float64 { return at(0) }, span}
	}
	for name, r := range reductions {
		binary[name] = *r
	}
	unary := func(name string, f *function) {
		binary["unary "+name] = reduction{func(x, _ float64) float64 { return f.value(x) }, func(x, _ sim.Span) sim.Span { return f.span(x) }}
	}
	for op, f := range unaryOperators {
		unary(op.String(), f)
	}
	for name, f := range elementFunctions {
		unary(name, f)
	}
	for name, f := range binary {
		results := map[[2]uint64]float64{} // math.Mod is slow on the largest numbers
		eachSpan(func(x sim.Span, xs []float64) {
			eachSpan(func(y sim.Span, ys []float64) {
				span := f.span(x, y)
				for _, a = range []float64{xs[0], xs[len(xs)/2], xs[len(xs)-1]} {
					for _, b = range []float64{ys[0], ys[len(ys)/2], ys[len(ys)-1]} {
						key := [2]uint64{math.Float64bits(a), math.Float64bits(b)}
						if _, known := results[key]; !known {
							results[key] = f.value(a, b)
						}
						if v := results[key]; !span.Holds(v) || !MayHold(span) && Holds(v) || !MayFail(span) && !Holds(v) {
							t.Fatalf("%s of %v and %v is %v, but %+v and %+v give %+v", name, a, b, v, x, y, span)
						}
					}
				}
			})
		})
	}
}
