package vector

import (
	"fmt"
	"strconv"
)

var (
	avx2   = &target{"AVX2", 32, x86Scalars{}, x86Vectors{}, avx2Masks{}, x86Frames{}}
	avx512 = &target{"AVX512", 64, x86Scalars{}, x86Vectors{}, avx512Masks{}, x86Frames{}}
)

// evex reports whether the target has AVX-512's encodings, which it then needs for its upper registers.
func evex() bool { return current.widest > narrowBytes }

type x86Scalars struct{}

var x86Widths = map[int]string{1: "B", 2: "W", 4: "L", 8: "Q"}

// result emits an instruction whose last operand is a new register, and returns that.
func result(c class, template string, operands ...operand) *register {
	out := fresh(c)
	emit(template, append(operands, out)...)
	return out
}

func (x86Scalars) constant(n int) *register {
	return result(general, fmt.Sprintf("MOVQ $%d, {out}", n))
}

func (x86Scalars) arithmetic(op operation, a *register, b Int) *register {
	name := map[operation]string{
		opAdd: "ADD", opSub: "SUB", opMul: "IMUL", opAnd: "AND", opOr: "OR", opXor: "XOR", opShiftLeft: "SHL", opShiftRight: "SHR",
	}[op]
	switch {
	case b.immediate() && op == opAdd:
		return result(general, "LEAQ {in}, {out}", address{base: a, offset: b.n})
	case b.immediate() && op == opMul:
		return result(general, fmt.Sprintf("IMUL3Q $%d, {fold}, {out}", b.n), a)
	case op == opRotateRight:
		return result(general, fmt.Sprintf("RORXQ $%d, {fold}, {out}", b.n), a)
	case b.immediate():
		out := copyOf(a)
		emit(fmt.Sprintf("%sQ $%d, {both}", name, b.n), out)
		return out
	case op == opShiftLeft || op == opShiftRight:
		return result(general, name+"XQ {in}, {fold}, {out}", b.inRegister(), a)
	}
	out := copyOf(a)
	emit(name+"Q {fold}, {both}", b.inRegister(), out)
	return out
}

func (x86Scalars) count(op operation, a *register) *register {
	name := map[operation]string{opTrailingZeros: "TZCNTQ", opOnesCount: "POPCNTQ", opClearLowest: "BLSRQ"}[op]
	return result(general, name+" {fold}, {out}", a)
}

func (x86Scalars) load(from address, size int, signed bool) *register {
	switch {
	case size == wordBytes:
		return reloaded(general, from)
	case signed:
		return result(general, "MOV"+x86Widths[size]+"QSX {in}, {out}", from)
	}
	return result(general, "MOV"+x86Widths[size]+"QZX {in}, {out}", from)
}

// reloaded loads the whole of a new register.
func reloaded(c class, from address) *register {
	out := fresh(c)
	add(current.frames.reload(from, out))
	return out
}

func (x86Scalars) store(to address, size int, r *register) {
	emitAs(stores, "MOV"+x86Widths[size]+" {in}, {in}", r, to)
}

func (s x86Scalars) indexed(base address, index *register, scale int) address {
	if base.index != nil {
		base = address{base: s.pointer(base)}
	}
	base.index = index
	base.scale = scale
	return base
}

func (x86Scalars) pointer(to address) *register {
	if to.index == nil && to.offset == 0 {
		return settled(to.base)
	}
	return result(general, "LEAQ {in}, {out}", to)
}

func (x86Scalars) prefetch(from address) { emit("PREFETCHT0 {in}", from) }

func (x86Scalars) compare(c Condition) {
	a := c.a.inRegister()
	switch {
	case c.b == N(0):
		emit("TESTQ {in}, {in}", a, a)
	case c.b.immediate():
		emit(fmt.Sprintf("CMPQ {fold}, $%d", c.b.n), a)
	default:
		emit("CMPQ {in}, {fold}", a, c.b.inRegister())
	}
}

func (s x86Scalars) branch(c Condition, to string) {
	s.compare(c)
	emitTo(to, branches, "J"+c.relation+" "+to)
}

func (s x86Scalars) choose(c Condition, yes, no *register) *register {
	out := copyOf(no)
	s.compare(c)
	emit("CMOVQ"+c.relation+" {fold}, {both}", yes, out)
	return out
}

// x86Frames keeps spilled values at BP, which it aligns to a cache line.
type x86Frames struct{}

const cacheLine = 64

// numbered returns the names from first to last.
func numbered(first, last int) (names []string) {
	for n := first; n <= last; n++ {
		names = append(names, strconv.Itoa(n))
	}
	return names
}

func (x86Frames) names(c class) []string {
	switch {
	case c == general:
		return []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}
	case c == masks:
		return numbered(1, 7)
	case evex():
		return numbered(0, 31)
	}
	return numbered(0, 15)
}

func (x86Frames) size(c class) int {
	if c == vectors {
		return current.widest
	}
	return wordBytes
}

// x86Move returns the instruction that moves a whole register, and the letter of its name.
func x86Move(c class) (name, letter string) {
	switch c {
	case general:
		return "MOVQ ", ""
	case masks:
		return "KMOVQ ", "K"
	}
	return "VMOVUPS ", x86Letters[current.widest]
}

func (x86Frames) copy(from, to *register) *instruction {
	name, letter := x86Move(to.class)
	return newInstruction(copies, name+letter+"{fold}, "+letter+"{out}", from, to)
}

func (x86Frames) spill(from *register, to address) *instruction {
	name, letter := x86Move(from.class)
	return newInstruction(stores, name+letter+"{in}, {in}", from, to)
}

func (x86Frames) reload(from address, to *register) *instruction {
	name, letter := x86Move(to.class)
	return newInstruction(loads, name+"{in}, "+letter+"{out}", from, to)
}

func (x86Frames) slot(offset int) address { return address{anchor: "BP", offset: offset} }

func (x86Frames) literalAt(offset int) address {
	return address{anchor: "SB", symbol: literalSymbol, offset: offset}
}

func (x86Frames) enter(f *function) (frame int, prologue []string) {
	if f.frame == 0 {
		return 0, nil
	}
	return f.frame + cacheLine, []string{fmt.Sprintf("LEAQ %d(SP), BP", cacheLine-1), fmt.Sprintf("ANDQ $%d, BP", -cacheLine)}
}

func (x86Frames) leave() string { return "VZEROUPPER\n\tRET" }
