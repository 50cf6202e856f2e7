package vector

import (
	"math"
	"math/bits"
)

// Int is a signed 64-bit integer, or a pointer.
type Int struct {
	r *register // nil for a constant
	n int
}

// N returns a constant.
func N(n int) Int { return Int{n: n} }

func (a Int) inRegister() *register {
	if a.r == nil {
		return current.scalars.constant(a.n)
	}
	return a.r
}

// immediate reports whether a can be written in an instruction.
func (a Int) immediate() bool { return a.r == nil && a.n >= math.MinInt32 && a.n <= math.MaxInt32 }

func (a Int) apply(op operation, b Int) Int {
	if b == N(0) && op != opMul && op != opAnd {
		return Int{settled(a.r), a.n}
	}
	return Int{r: current.scalars.arithmetic(op, a.inRegister(), b)}
}

func (a Int) Add(b Int) Int { return a.apply(opAdd, b) }
func (a Int) Sub(b Int) Int { return a.apply(opSub, b) }
func (a Int) And(b Int) Int { return a.apply(opAnd, b) }
func (a Int) Or(b Int) Int  { return a.apply(opOr, b) }
func (a Int) Xor(b Int) Int { return a.apply(opXor, b) }

func (a Int) Mul(b Int) Int {
	if a.r == nil && b.r == nil {
		return N(a.n * b.n)
	}
	if b.r == nil && b.n > 0 && b.n&(b.n-1) == 0 {
		return a.ShiftLeft(N(bits.TrailingZeros(uint(b.n))))
	}
	return a.apply(opMul, b)
}

// ShiftLeft shifts by b modulo 64.
func (a Int) ShiftLeft(b Int) Int { return a.apply(opShiftLeft, b) }

// ShiftRight shifts by b modulo 64, and brings in zeros.
func (a Int) ShiftRight(b Int) Int {
	if a.r == nil && b.r == nil {
		return N(int(uint(a.n) >> (b.n & 63)))
	}
	return a.apply(opShiftRight, b)
}

// RotateRight rotates by a number of bits, or to the left if that is negative.
func (a Int) RotateRight(bits int) Int { return a.apply(opRotateRight, N(bits&63)) }

func (a Int) TrailingZeros() Int {
	return Int{r: current.scalars.count(opTrailingZeros, a.inRegister())}
}
func (a Int) OnesCount() Int { return Int{r: current.scalars.count(opOnesCount, a.inRegister())} }

// ClearLowest returns a without its lowest 1.
func (a Int) ClearLowest() Int { return Int{r: current.scalars.count(opClearLowest, a.inRegister())} }

// Splat returns a's low bits in every lane.
func (a Int) Splat(kind Kind) Vec {
	if a.r == nil {
		return Constant(kind, int64(a.n))
	}
	return current.vectors.splatInt(kind, a.r)
}

// IntVar is an integer that can be changed. It always stands for its latest value.
type IntVar struct{ Int }

// Var returns a variable that starts as a.
func (a Int) Var() IntVar { return IntVar{Int{r: variableFrom(a.inRegister())}} }

func (v IntVar) Set(a Int) { add(current.frames.copy(a.inRegister(), v.r)) }

// Advance adds a step.
func (v IntVar) Advance(step Int) { v.Set(v.Add(step)) }

// Condition is a comparison of two integers, which is made where it is used.
type Condition struct {
	a, b     Int
	relation string // as both assemblers write it
}

func (a Int) Equal(b Int) Condition   { return Condition{a, b, "EQ"} }
func (a Int) Differs(b Int) Condition { return Condition{a, b, "NE"} }
func (a Int) Less(b Int) Condition    { return Condition{a, b, "LT"} }
func (a Int) AtMost(b Int) Condition  { return Condition{a, b, "LE"} }
func (a Int) Greater(b Int) Condition { return Condition{a, b, "GT"} }
func (a Int) AtLeast(b Int) Condition { return Condition{a, b, "GE"} }

func (c Condition) Not() Condition {
	c.relation = map[string]string{"EQ": "NE", "NE": "EQ", "LT": "GE", "GE": "LT", "GT": "LE", "LE": "GT"}[c.relation]
	return c
}

// Choose returns yes if the condition holds and else no, without a branch.
func (c Condition) Choose(yes, no Int) Int {
	return Int{r: current.scalars.choose(c, yes.inRegister(), no.inRegister())}
}
