package vector

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

var neon = &target{"NEON", 32, armScalars{}, neonVectors{}, neonMasks{}, armFrames{}}

type armScalars struct{}

var armMoves = map[int]string{1: "MOVB", 2: "MOVH", 4: "MOVW", 8: "MOVD"}

func (armScalars) constant(n int) *register {
	return result(general, fmt.Sprintf("MOVD $%d, {out}", n))
}

func (armScalars) arithmetic(op operation, a *register, b Int) *register {
	name := map[operation]string{
		opAdd: "ADD", opSub: "SUB", opMul: "MUL", opAnd: "AND", opOr: "ORR", opXor: "EOR", opShiftLeft: "LSL", opShiftRight: "LSR",
		opRotateRight: "ROR",
	}[op]
	if b.r == nil && op != opMul {
		return result(general, fmt.Sprintf("%s $%d, {in}, {out}", name, b.n), a)
	}
	return result(general, name+" {in}, {in}, {out}", b.inRegister(), a)
}

func (armScalars) count(op operation, a *register) *register {
	switch op {
	case opTrailingZeros:
		return result(general, "CLZ {in}, {out}", result(general, "RBIT {in}, {out}", a))
	case opOnesCount:
		ones := result(vectors, "cnt v{in}.8b, v{out}.8b", result(vectors, "FMOVD {in}, F{out}", a))
		return result(general, "FMOVD F{in}, {out}", result(vectors, "addv v{in}.8b, b{out}", ones))
	}
	return Int{r: a}.Sub(N(1)).And(Int{r: a}).r
}

func (armScalars) load(from address, size int, signed bool) *register {
	switch {
	case size == wordBytes:
		return reloaded(general, from)
	case signed:
		return result(general, armMoves[size]+" {in}, {out}", from)
	}
	return result(general, armMoves[size]+"U {in}, {out}", from)
}

func (armScalars) store(to address, size int, r *register) {
	emitAs(stores, armMoves[size]+" {in}, {in}", r, to)
}

func (armScalars) indexed(base address, index *register, scale int) address {
	base.base = result(general, fmt.Sprintf("ADD {in}<<%d, {in}, {out}", bits.TrailingZeros(uint(scale))), index, base.base)
	return base
}

func (armScalars) pointer(to address) *register { return Int{r: to.base}.Add(N(to.offset)).r }

func (s armScalars) prefetch(from address) { emit("PRFM ({in}), PLDL1KEEP", s.pointer(from)) }

func (armScalars) compare(c Condition) {
	if c.b.r == nil {
		emit(fmt.Sprintf("CMP $%d, {in}", c.b.n), c.a.inRegister())
	} else {
		emit("CMP {in}, {in}", c.b.r, c.a.inRegister())
	}
}

func (s armScalars) branch(c Condition, to string) {
	s.compare(c)
	emitTo(to, branches, "B"+c.relation+" "+to)
}

func (s armScalars) choose(c Condition, yes, no *register) *register {
	s.compare(c)
	return result(general, "CSEL "+c.relation+", {in}, {in}, {out}", yes, no)
}

// armFrames keeps the address of the literals in a register. Go reserves R18, and R27 and above.
type armFrames struct{}

const (
	literalRegister = "R26"
	neonBytes       = 16
	firstSlot       = 16 // past the saved link register, and aligned
)

func (armFrames) names(c class) []string {
	if c != general {
		return numbered(0, 31)
	}
	names := slices.Concat(numbered(0, 17), numbered(19, 25))
	for i := range names {
		names[i] = "R" + names[i]
	}
	return names
}

func (armFrames) size(c class) int {
	if c == general {
		return wordBytes
	}
	return neonBytes
}

func (armFrames) copy(from, to *register) *instruction {
	if to.class == general {
		return newInstruction(copies, "MOVD {in}, {out}", from, to)
	}
	return newInstruction(copies, "VMOV V{in}.B16, V{out}.B16", from, to)
}

func (armFrames) spill(from *register, to address) *instruction {
	if from.class == general {
		return newInstruction(stores, "MOVD {in}, {in}", from, to)
	}
	return newInstruction(stores, "FMOVQ F{in}, {in}", from, to)
}

func (armFrames) reload(from address, to *register) *instruction {
	if to.class == general {
		return newInstruction(loads, "MOVD {in}, {out}", from, to)
	}
	return newInstruction(loads, "FMOVQ {in}, F{out}", from, to)
}

func (armFrames) slot(offset int) address { return address{anchor: "RSP", offset: firstSlot + offset} }

func (armFrames) literalAt(offset int) address {
	return address{anchor: literalRegister, offset: offset}
}

func (armFrames) enter(f *function) (frame int, prologue []string) {
	if f.frame > 0 {
		frame = roundUp(firstSlot+f.frame, neonBytes)
	}
	if slices.ContainsFunc(f.code, func(in *instruction) bool { return strings.Contains(in.String(), literalRegister) }) {
		prologue = []string{fmt.Sprintf("MOVD $%s(SB), %s", literalSymbol, literalRegister)}
	}
	return frame, prologue
}

func (armFrames) leave() string { return "RET" }
