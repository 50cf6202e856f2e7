package vector

import (
	"encoding/binary"
	"math"
)

// Vec is a vector of one Kind. Integers wrap, and each float operation rounds once, to nearest.
type Vec struct {
	kind  Kind
	parts []*register
	bytes int
}

func vecOf(kind Kind, parts ...*register) Vec { return Vec{kind, parts, current.bytes} }

// PerLane returns a constant with the given bits in each lane.
func PerLane(kind Kind, bits func(lane int) int64) Vec {
	var content []byte
	for lane := range Lanes(kind) {
		content = append(content, binary.LittleEndian.AppendUint64(nil, uint64(bits(lane)))[:kind.Size()]...)
	}
	return current.vectors.literal(kind, content)
}

// Constant returns the same bits in every lane.
func Constant(kind Kind, bits int64) Vec {
	if bits == 0 {
		return Zero(kind)
	}
	return PerLane(kind, func(int) int64 { return bits })
}

func Zero(kind Kind) Vec    { return current.vectors.zero(kind) }
func Float32(x float32) Vec { return Constant(F32, int64(math.Float32bits(x))) }
func Float64(x float64) Vec { return Constant(F64, int64(math.Float64bits(x))) }

// As returns the same bits as another kind.
func (a Vec) As(kind Kind) Vec {
	a = a.mapped(settled)
	a.kind = kind
	return a
}

func (a Vec) mapped(each func(*register) *register) Vec {
	parts := make([]*register, len(a.parts))
	for i, part := range a.parts {
		parts[i] = each(part)
	}
	a.parts = parts
	return a
}

func (a Vec) unary(op operation) Vec {
	op.check(a)
	return current.vectors.unary(op, a)
}

func (a Vec) binary(op operation, b Vec) Vec {
	op.check(a, b)
	return current.vectors.binary(op, a, b)
}

func (a Vec) Add(b Vec) Vec          { return a.binary(opAdd, b) }
func (a Vec) Sub(b Vec) Vec          { return a.binary(opSub, b) }
func (a Vec) Mul(b Vec) Vec          { return a.binary(opMul, b) }
func (a Vec) Div(b Vec) Vec          { return a.binary(opDiv, b) }
func (a Vec) AddSaturated(b Vec) Vec { return a.binary(opAddSaturated, b) }
func (a Vec) And(b Vec) Vec          { return a.binary(opAnd, b) }
func (a Vec) Or(b Vec) Vec           { return a.binary(opOr, b) }
func (a Vec) Xor(b Vec) Vec          { return a.binary(opXor, b) }
func (a Vec) AndNot(b Vec) Vec       { return a.binary(opAndNot, b) }
func (a Vec) Abs() Vec               { return a.unary(opAbs) }
func (a Vec) Sqrt() Vec              { return a.unary(opSqrt) }

// Min returns a where a < b, and else b. So it is b for a NaN and for two zeros, unlike Go's min.
func (a Vec) Min(b Vec) Vec { return a.binary(opMin, b) }

// Max returns a where a > b, and else b.
func (a Vec) Max(b Vec) Vec { return a.binary(opMax, b) }

// MulAdd returns a·b + c, as math.FMA does.
func (a Vec) MulAdd(b, c Vec) Vec {
	opMulAdd.check(a, b, c)
	return current.vectors.mulAdd(a, b, c)
}

func (a Vec) shift(op operation, bits int) Vec {
	op.check(a)
	if bits == 0 {
		return a.mapped(settled)
	}
	return current.vectors.shift(op, a, bits)
}

func (a Vec) ShiftLeft(bits int) Vec { return a.shift(opShiftLeft, bits) }

// ShiftRight keeps the sign of a signed kind.
func (a Vec) ShiftRight(bits int) Vec { return a.shift(opShiftRight, bits) }

// ShiftLeftBy shifts each lane by its own count, from 0 to 127, as Go's << does.
func (a Vec) ShiftLeftBy(bits Vec) Vec { return a.binary(opShiftLeftBy, bits) }

// ShiftRightBy shifts each lane by its own count, from 0 to 127, as Go's >> does.
func (a Vec) ShiftRightBy(bits Vec) Vec { return a.binary(opShiftRightBy, bits) }

// Float turns I32 into F32.
func (a Vec) Float() Vec { return a.unary(opFloat).As(F32) }

// Truncate turns F32 into I32, toward zero. The result must fit.
func (a Vec) Truncate() Vec { return a.unary(opTruncate).As(I32) }

// Widen returns a's lanes at twice the size: F32 as F64, I16 as I32, and I32 as I64.
func (a Vec) Widen() (low, high Vec) {
	opWiden.check(a)
	return current.vectors.widen(a, 0), current.vectors.widen(a, 1)
}

// Narrowed undoes Widen. F64 is rounded to F32, and I32 saturates to I16.
func Narrowed(low, high Vec) Vec {
	opNarrow.check(low, high)
	return current.vectors.narrow(low, high)
}

// Evens returns the even 32-bit lanes of a and then of b, but in an order of the target's own. Unshuffle puts them
// right, and may follow any arithmetic between such vectors.
func Evens(a, b Vec) Vec {
	opAlternate.check(a, b)
	return current.vectors.alternate(a, b, false)
}

// Odds is Evens for the odd lanes.
func Odds(a, b Vec) Vec {
	opAlternate.check(a, b)
	return current.vectors.alternate(a, b, true)
}

// Unshuffle puts the lanes of Evens or Odds in order.
func (a Vec) Unshuffle() Vec { return current.vectors.unshuffle(a) }

// Permute returns, in each 32-bit lane, the lane of a that index names, modulo the number of lanes.
func (a Vec) Permute(index Vec) Vec {
	opGather.check(index)
	opAlternate.check(a)
	return current.vectors.permute(a, index)
}

// Reduce joins all the lanes, of 32 or 64 bits, and returns the result in each. The order depends on the vector's
// size, so a sum of floats belongs within Narrow.
func (a Vec) Reduce(join func(a, b Vec) Vec) Vec {
	for span := current.bytes / 2; span >= a.kind.Size(); span /= 2 {
		a = join(a, current.vectors.exchange(a, span))
	}
	return a
}

// First returns the first lane's integer, or its float's bits.
func (a Vec) First() Int {
	word := Int{r: current.vectors.first(a)}
	bits := 8 * a.kind.Size()
	if bits == 64 {
		return word
	}
	low := word.ShiftLeft(N(64 - bits)).ShiftRight(N(64 - bits))
	if !a.kind.signed() {
		return low
	}
	sign := N(1 << (bits - 1))
	return low.Xor(sign).Sub(sign)
}

// VecVar is a vector that can be changed. It always stands for its latest value.
type VecVar struct{ Vec }

// Var returns a variable that starts as a.
func (a Vec) Var() VecVar { return VecVar{vecOf(a.kind, a.mapped(variableFrom).parts...)} }

func (v VecVar) Set(a Vec) {
	operation("Set").check(v.Vec, a)
	if v.bytes != current.bytes {
		panic("a wide variable cannot be set within Narrow")
	}
	a = a.mapped(settled) // its parts may be v's own, in another order
	for i, part := range v.parts {
		add(current.frames.copy(a.parts[i], part))
	}
}
