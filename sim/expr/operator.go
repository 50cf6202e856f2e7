package expr

import (
	"go/token"
	"math"
)

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Holds reports whether a value counts as true. NaN does not.
func Holds(v float64) bool { return v > 0 || v < 0 }

var unaryOperators = map[token.Token]func(float64) float64{
	token.ADD: func(x float64) float64 { return x },
	token.SUB: func(x float64) float64 { return -x },
	token.NOT: func(x float64) float64 { return truth(!Holds(x)) },
}

var elementFunctions = map[string]func(float64) float64{
	"abs":   math.Abs,
	"isnan": func(x float64) float64 { return truth(math.IsNaN(x)) },
}

func plus(a, b float64) float64 { return a + b }

var reductions = map[string]func(a, b float64) float64{
	"min": func(a, b float64) float64 { return min(a, b) },
	"max": func(a, b float64) float64 { return max(a, b) },
	"sum": plus, "mean": plus,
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
