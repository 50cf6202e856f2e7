package vector

import (
	"fmt"
	"slices"
)

// Kind is the type of a vector's lanes.
type Kind string

const (
	F32 Kind = "float32"
	F64 Kind = "float64"
	I16 Kind = "int16"
	I32 Kind = "int32"
	I64 Kind = "int64"
	U32 Kind = "uint32"
	U64 Kind = "uint64"
)

// Size returns the bytes in a lane.
func (k Kind) Size() int {
	return map[Kind]int{I16: 2, F32: 4, I32: 4, U32: 4, F64: 8, I64: 8, U64: 8}[k]
}

func (k Kind) floating() bool { return k == F32 || k == F64 }
func (k Kind) unsigned() bool { return k == U32 || k == U64 }
func (k Kind) signed() bool   { return k == I16 || k == I32 || k == I64 }

// integer returns the signed integers of k's size.
func (k Kind) integer() Kind { return map[int]Kind{2: I16, 4: I32, 8: I64}[k.Size()] }

var (
	wider    = map[Kind]Kind{F32: F64, I16: I32, I32: I64}
	narrower = map[Kind]Kind{F64: F32, I32: I16}
)

// Lanes returns how many values of a kind a vector holds at this point.
func Lanes(k Kind) int { return current.bytes / k.Size() }

type operation string

const (
	opAdd           operation = "Add"
	opSub           operation = "Sub"
	opMul           operation = "Mul"
	opDiv           operation = "Div"
	opMulAdd        operation = "MulAdd"
	opAddSaturated  operation = "AddSaturated"
	opMin           operation = "Min"
	opMax           operation = "Max"
	opAbs           operation = "Abs"
	opSqrt          operation = "Sqrt"
	opAnd           operation = "And"
	opOr            operation = "Or"
	opXor           operation = "Xor"
	opAndNot        operation = "AndNot"
	opShiftLeft     operation = "ShiftLeft"
	opShiftRight    operation = "ShiftRight"
	opShiftLeftBy   operation = "ShiftLeftBy"
	opShiftRightBy  operation = "ShiftRightBy"
	opRotateRight   operation = "RotateRight"
	opGreater       operation = "Greater"
	opAtLeast       operation = "AtLeast"
	opEqual         operation = "Equal"
	opFloat         operation = "Float"
	opTruncate      operation = "Truncate"
	opWiden         operation = "Widen"
	opNarrow        operation = "Narrowed"
	opAlternate     operation = "Evens and Odds"
	opGather        operation = "Gather"
	opTrailingZeros operation = "TrailingZeros"
	opOnesCount     operation = "OnesCount"
	opClearLowest   operation = "ClearLowest"
)

// kindsOf lists the kinds that an operation takes, where that is not all of them.
var kindsOf = map[operation][]Kind{
	opMul:          {F32, F64, I16, I32, U32},
	opDiv:          {F32, F64},
	opMulAdd:       {F32, F64},
	opSqrt:         {F32, F64},
	opAddSaturated: {I16},
	opMin:          {F32, F64, I16, I32, U32},
	opMax:          {F32, F64, I16, I32, U32},
	opAbs:          {F32, F64, I16, I32},
	opShiftLeft:    {I16, I32, I64, U32, U64},
	opShiftRight:   {I16, I32, U32, U64},
	opShiftLeftBy:  {I32, U32},
	opShiftRightBy: {I32, U32},
	opGreater:      {F32, F64, I16, I32, I64},
	opAtLeast:      {F32, F64, I16, I32, I64},
	opFloat:        {I32},
	opTruncate:     {F32},
	opWiden:        {F32, I16, I32},
	opNarrow:       {F64, I32},
	opAlternate:    {F32, I32, U32},
	opGather:       {I32},
}

// check panics unless every target has the operation for these vectors.
func (op operation) check(operands ...Vec) {
	kind := operands[0].kind
	if kinds, limited := kindsOf[op]; limited && !slices.Contains(kinds, kind) {
		panic(fmt.Sprintf("%s takes %v, not %s", op, kinds, kind))
	}
	for _, v := range operands {
		if v.kind != kind {
			panic(fmt.Sprintf("%s joins %s with %s", op, kind, v.kind))
		}
		if v.bytes < current.bytes {
			panic(fmt.Sprintf("%s takes a vector that was made within Narrow", op))
		}
	}
}
