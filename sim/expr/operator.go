package expr

import (
	"go/token"
	"math"

	"github.com/synaptick/synaptick/sim"
)

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Holds reports whether a value counts as true. NaN does not.
func Holds(v float64) bool { return v > 0 || v < 0 }

// function is a function of one value, and of a span of values.
type function struct {
	value func(float64) float64
	span  func(sim.Span) sim.Span
}

var unaryOperators = map[token.Token]*function{
	token.ADD: {func(x float64) float64 { return x }, func(x sim.Span) sim.Span { return x }},
	token.SUB: {func(x float64) float64 { return -x }, negativeSpan},
	token.NOT: {func(x float64) float64 { return truth(!Holds(x)) }, notSpan},
}

var elementFunctions = map[string]*function{
	"abs":   {math.Abs, absSpan},
	"isnan": {func(x float64) float64 { return truth(math.IsNaN(x)) }, isNaNSpan},
}

// reduction takes one more element into a total.
type reduction struct {
	value func(total, x float64) float64
	span  func(total, x sim.Span) sim.Span
}

var sum = &reduction{func(a, b float64) float64 { return a + b }, sumSpan}

var reductions = map[string]*reduction{
	"min": {func(a, b float64) float64 { return min(a, b) }, minSpan},
	"max": {func(a, b float64) float64 { return max(a, b) }, maxSpan},
	"sum": sum, "mean": sum,
}

// fold reduces the first count elements, of which there is at least one.
func fold[T any](count int, at func(int) T, take func(total, x T) T) T {
	total := at(0)
	for i := 1; i < count; i++ {
		total = take(total, at(i))
	}
	return total
}

// operate returns x op y, or nil for an operator that conditions lack.
// Each has a closure of its own because a breakpoint runs in every tick.
func operate(op token.Token, x, y func(int) float64) func(int) float64 {
	return map[token.Token]func(int) float64{
		token.ADD:  func(i int) float64 { return x(i) + y(i) },
		token.SUB:  func(i int) float64 { return x(i) - y(i) },
		token.MUL:  func(i int) float64 { return x(i) * y(i) },
		token.QUO:  func(i int) float64 { return x(i) / y(i) },
		token.REM:  func(i int) float64 { return math.Mod(x(i), y(i)) },
		token.EQL:  func(i int) float64 { return truth(x(i) == y(i)) },
		token.NEQ:  func(i int) float64 { return truth(x(i) != y(i)) },
		token.LSS:  func(i int) float64 { return truth(x(i) < y(i)) },
		token.LEQ:  func(i int) float64 { return truth(x(i) <= y(i)) },
		token.GTR:  func(i int) float64 { return truth(x(i) > y(i)) },
		token.GEQ:  func(i int) float64 { return truth(x(i) >= y(i)) },
		token.LAND: func(i int) float64 { return truth(Holds(x(i)) && Holds(y(i))) },
		token.LOR:  func(i int) float64 { return truth(Holds(x(i)) || Holds(y(i))) },
	}[op]
}
