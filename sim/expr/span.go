package expr

import (
	"go/token"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// This is interval arithmetic. Rounding never swaps two results, so an operator's values at the corners of its
// operands' spans bound its values within them, to the bit.

func hasNumbers(s sim.Span) bool { return s.Low <= s.High }
func isFinite(s sim.Span) bool   { return !math.IsInf(s.Low, 0) && !math.IsInf(s.High, 0) }

// MayHold reports whether any of a span's values counts as true.
func MayHold(s sim.Span) bool { return s.Low < 0 || s.High > 0 }

// MayFail reports whether any of a span's values counts as false.
func MayFail(s sim.Span) bool { return s.NaN || s.Holds(0) }

// truths returns the span of a value that is 1 or 0. It may be one or the other, or both.
func truths(mayHold, mayFail bool) sim.Span {
	return sim.Span{Low: truth(!mayFail), High: truth(mayHold)}
}

func negativeSpan(x sim.Span) sim.Span { return sim.Span{Low: -x.High, High: -x.Low, NaN: x.NaN} }
func notSpan(x sim.Span) sim.Span      { return truths(MayFail(x), MayHold(x)) }
func isNaNSpan(x sim.Span) sim.Span    { return truths(x.NaN, hasNumbers(x)) }

func absSpan(x sim.Span) sim.Span {
	return sim.Span{Low: max(x.Low, -x.High, 0), High: max(x.High, -x.Low), NaN: x.NaN}
}

// arithmetic gives the span of an operator that NaN passes through, from its span over numbers alone.
func arithmetic(numbers func(x, y sim.Span) sim.Span) func(x, y sim.Span) sim.Span {
	return func(x, y sim.Span) sim.Span {
		if !hasNumbers(x) || !hasNumbers(y) {
			return sim.SpanOf(math.NaN())
		}
		result := numbers(x, y)
		result.NaN = result.NaN || x.NaN || y.NaN
		return result
	}
}

var sumSpan = arithmetic(func(x, y sim.Span) sim.Span {
	if !isFinite(x) && !isFinite(y) {
		return sim.Unbounded
	}
	return sim.Span{Low: x.Low + y.Low, High: x.High + y.High}
})

var productSpan = arithmetic(func(x, y sim.Span) sim.Span {
	if !isFinite(x) || !isFinite(y) {
		return sim.Unbounded
	}
	return sim.SpanOf(x.Low * y.Low).With(x.Low * y.High).With(x.High * y.Low).With(x.High * y.High)
})

var quotientSpan = arithmetic(func(x, y sim.Span) sim.Span {
	if !isFinite(y) || y.Holds(0) {
		return sim.Unbounded
	}
	return sim.SpanOf(x.Low / y.Low).With(x.Low / y.High).With(x.High / y.Low).With(x.High / y.High)
})

var remainderSpan = arithmetic(func(x, y sim.Span) sim.Span {
	if !isFinite(x) || y.Holds(0) {
		return sim.Unbounded
	}
	period := absSpan(y).High
	if y.Low == y.High && x.High-x.Low < period && (x.Low >= 0 || x.High <= 0) {
		low, high := math.Mod(x.Low, period), math.Mod(x.High, period)
		if low <= high { // it has not wrapped round
			return sim.Span{Low: low, High: high}
		}
	}
	return sim.Span{Low: max(min(x.Low, 0), -period), High: min(max(x.High, 0), period)}
})

var minSpan = arithmetic(func(x, y sim.Span) sim.Span { return sim.Span{Low: min(x.Low, y.Low), High: min(x.High, y.High)} })
var maxSpan = arithmetic(func(x, y sim.Span) sim.Span { return sim.Span{Low: max(x.Low, y.Low), High: max(x.High, y.High)} })

func equalSpan(x, y sim.Span) sim.Span {
	mayMeet := max(x.Low, y.Low) <= min(x.High, y.High)
	return truths(mayMeet, !mayMeet || !x.IsSingle() || !y.IsSingle())
}

func lessSpan(x, y sim.Span) sim.Span {
	return truths(x.Low < y.High, x.NaN || y.NaN || x.High >= y.Low)
}

func atMostSpan(x, y sim.Span) sim.Span {
	return truths(hasNumbers(x) && hasNumbers(y) && x.Low <= y.High, x.NaN || y.NaN || x.High > y.Low)
}

// operatorSpans has the span of each of operate's operators.
var operatorSpans = map[token.Token]func(x, y sim.Span) sim.Span{
	token.ADD:  sumSpan,
	token.SUB:  func(x, y sim.Span) sim.Span { return sumSpan(x, negativeSpan(y)) },
	token.MUL:  productSpan,
	token.QUO:  quotientSpan,
	token.REM:  remainderSpan,
	token.EQL:  equalSpan,
	token.NEQ:  func(x, y sim.Span) sim.Span { return notSpan(equalSpan(x, y)) },
	token.LSS:  lessSpan,
	token.LEQ:  atMostSpan,
	token.GTR:  func(x, y sim.Span) sim.Span { return lessSpan(y, x) },
	token.GEQ:  func(x, y sim.Span) sim.Span { return atMostSpan(y, x) },
	token.LAND: func(x, y sim.Span) sim.Span { return truths(MayHold(x) && MayHold(y), MayFail(x) || MayFail(y)) },
	token.LOR:  func(x, y sim.Span) sim.Span { return truths(MayHold(x) || MayHold(y), MayFail(x) && MayFail(y)) },
}

// operateOnSpans returns the spans of x op y. As operate does, it leaves y unread where x decides an && or an ||.
func operateOnSpans(op token.Token, x, y sim.Spans) sim.Spans {
	span := operatorSpans[op]
	return func(i int) sim.Span {
		left := x(i)
		if op == token.LAND && !MayHold(left) || op == token.LOR && !MayFail(left) {
			return span(left, left)
		}
		return span(left, y(i))
	}
}
