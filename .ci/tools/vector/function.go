package vector

import (
	"bytes"
	"go/types"
)

// function is one kernel for one target, as it is being written.
type function struct {
	*target
	signature *types.Signature
	literals  *literalPool
	code      []*instruction
	registers []*register
	bytes     int // in a vector, at this point
	depth     int // the loops around this point
	labels    int
	frame     int // bytes of spilled registers
}

// current is the function that descriptions add to.
var current *function

// target is an instruction set.
type target struct {
	name    string // as in internal/simd
	widest  int    // bytes in a vector
	scalars scalarUnit
	vectors vectorUnit
	masks   maskUnit
	frames  frameUnit
}

type scalarUnit interface {
	constant(n int) *register
	arithmetic(op operation, a *register, b Int) *register
	count(op operation, a *register) *register
	load(from address, size int, signed bool) *register
	store(to address, size int, r *register)
	indexed(base address, index *register, scale int) address // scale is 1, 2, 4 or 8
	pointer(to address) *register
	prefetch(from address)
	branch(c Condition, to string)
	choose(c Condition, yes, no *register) *register
}

type vectorUnit interface {
	zero(kind Kind) Vec
	literal(kind Kind, content []byte) Vec
	load(kind Kind, from address) Vec
	store(to address, v Vec)
	splat(kind Kind, from address) Vec
	splatInt(kind Kind, r *register) Vec
	first(v Vec) *register // the lowest 64 bits
	unary(op operation, a Vec) Vec
	binary(op operation, a, b Vec) Vec
	mulAdd(a, b, c Vec) Vec
	shift(op operation, a Vec, bits int) Vec
	widen(a Vec, half int) Vec
	narrow(low, high Vec) Vec
	alternate(a, b Vec, odd bool) Vec
	unshuffle(a Vec) Vec
	exchange(a Vec, span int) Vec // each block of span bytes with its neighbour
	gather(kind Kind, table *register, index Vec) Vec
	gatherPairs(kind Kind, table *register, index Vec, half int) Vec
	permute(a, index Vec) Vec
}

type maskUnit interface {
	compare(op operation, a, b Vec) Mask
	combine(op operation, a, b Mask) Mask
	not(m Mask) Mask
	choose(m Mask, yes, no Vec) Vec
	where(m Mask, v Vec) Vec
	unless(m Mask, v Vec) Vec
	subWhere(m Mask, a, b Vec) Vec
	tally(m Mask, counts Vec) Vec
	ones(m Mask) Vec
	toBits(m Mask) *register
	fromBits(kind Kind, bits Int) Mask
	load(kind Kind, from address) Mask
}

// frameUnit is what the allocator and the printer need of a target.
type frameUnit interface {
	names(c class) []string
	size(c class) int
	copy(from, to *register) *instruction
	spill(from *register, to address) *instruction
	reload(from address, to *register) *instruction
	slot(offset int) address
	literalAt(offset int) address
	enter(f *function) (frame int, prologue []string)
	leave() string
}

func fresh(c class) *register {
	r := &register{id: len(current.registers), class: c}
	current.registers = append(current.registers, r)
	return r
}

func add(in *instruction) { current.code = append(current.code, in) }

func emit(template string, operands ...operand) { emitAs(computes, template, operands...) }

func emitAs(effect effect, template string, operands ...operand) {
	add(newInstruction(effect, template, operands...))
}

// emitTo emits an instruction that names a label.
func emitTo(label string, effect effect, template string) {
	in := newInstruction(effect, template)
	in.label = label
	add(in)
}

// copyOf returns a copy, which costs nothing unless both it and r are needed after one of them changes.
func copyOf(r *register) *register {
	to := fresh(r.class)
	add(current.frames.copy(r, to))
	return to
}

// settled returns a register that keeps r's present value.
func settled(r *register) *register {
	if r != nil && r.variable {
		return copyOf(r)
	}
	return r
}

func variableFrom(r *register) *register {
	to := copyOf(r)
	to.variable = true
	return to
}

// literalPool holds the constant vectors of one assembly file.
type literalPool struct{ content []byte }

// literalAddress returns where some constant bytes lie, at a multiple of their length.
func literalAddress(content []byte) address {
	pool := current.literals
	offset := 0
	for offset < len(pool.content) && !bytes.HasPrefix(pool.content[offset:], content) {
		offset += len(content)
	}
	if offset >= len(pool.content) {
		pool.content = append(pool.content, make([]byte, offset-len(pool.content))...)
		pool.content = append(pool.content, content...)
	}
	at := current.frames.literalAt(offset)
	at.constant = true
	return at
}
