package vector

import "fmt"

// narrowBytes is the size of a vector on every target but AVX-512.
const narrowBytes = 32

// Label is a point in the code.
type Label string

func NewLabel(name string) Label {
	current.labels++
	return Label(fmt.Sprint(name, current.labels))
}

// Here puts the label at this point.
func (l Label) Here() { emitTo(string(l), marks, string(l)+":") }

func Goto(l Label) { emitTo(string(l), jumps, "JMP "+string(l)) }

func GotoIf(c Condition, l Label) { current.scalars.branch(c, string(l)) }

// Return leaves the kernel, as the end of its description does.
func Return() { emitAs(returns, current.frames.leave()) }

func If(c Condition, then func()) {
	end := NewLabel("end")
	GotoIf(c.Not(), end)
	then()
	end.Here()
}

func IfElse(c Condition, then, otherwise func()) {
	end := NewLabel("end")
	If(c, func() {
		then()
		Goto(end)
	})
	otherwise()
	end.Here()
}

// Repeat runs body once, and again for as long as the condition that it returns holds.
func Repeat(body func() Condition) {
	top := NewLabel("loop")
	top.Here()
	current.depth++
	GotoIf(body(), top)
	current.depth--
}

// While runs body for as long as a condition on variables holds.
func While(c Condition, body func()) {
	If(c, func() {
		Repeat(func() Condition {
			body()
			return c
		})
	})
}

// For runs body for i = from, from + step, ... while i is below limit.
func For(from, limit, step Int, body func(i Int)) {
	i := from.Var()
	While(i.Less(limit), func() {
		body(i.Int)
		i.Advance(step)
	})
}

// Narrow describes code whose vectors have 32 bytes on every target. There, a wider vector stands for its first half.
func Narrow(body func()) {
	outer := current.bytes
	current.bytes = narrowBytes
	body()
	current.bytes = outer
}

// EachVector runs body for the first lane of each vector in a row of n values, which fill whole narrow vectors.
// Under AVX-512, an odd one at the end is done within Narrow.
func EachVector(kind Kind, n Int, body func(i Int)) {
	if current.bytes == narrowBytes {
		For(N(0), n, N(Lanes(kind)), body)
		return
	}
	whole := n.And(N(-Lanes(kind)))
	For(N(0), whole, N(Lanes(kind)), body)
	Narrow(func() { If(whole.Less(n), func() { body(whole) }) })
}
