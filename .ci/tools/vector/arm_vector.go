package vector

import (
	"bytes"
	"fmt"
	"strings"
)

// neonVectors holds a vector in two registers. Its templates in lower case are for the GNU assembler, but keep Go's
// order, with the result last. In them .T is the arrangement of the lanes.
type neonVectors struct{}

var arrangements = map[int]string{2: "8h", 4: "4s", 8: "2d"}

func arranged(kind Kind, template string) string {
	return strings.ReplaceAll(template, ".T", "."+arrangements[kind.Size()])
}

// byHalves emits an instruction for each half of some vectors, whose last operand is that half of a new one.
func byHalves(template string, operands ...Vec) Vec {
	kind := operands[0].kind
	out := vecOf(kind)
	for half := range 2 {
		var sources []operand
		for _, v := range operands {
			sources = append(sources, v.parts[half])
		}
		out.parts = append(out.parts, result(vectors, arranged(kind, template), sources...))
	}
	return out
}

// into is byHalves for an instruction that changes its last operand, which starts as a copy of start.
func into(start Vec, template string, a, b Vec) Vec {
	out := start.mapped(copyOf)
	for half, part := range out.parts {
		emit(arranged(a.kind, template), b.parts[half], a.parts[half], part)
	}
	return out
}

func twice(kind Kind, r *register) Vec { return vecOf(kind, r, r) }

func (neonVectors) zero(kind Kind) Vec { return twice(kind, result(vectors, "movi #0, v{out}.2d")) }

func (neonVectors) literal(kind Kind, content []byte) Vec {
	low := reloaded(vectors, literalAddress(content[:neonBytes]))
	if bytes.Equal(content[:neonBytes], content[neonBytes:]) {
		return twice(kind, low)
	}
	return vecOf(kind, low, reloaded(vectors, literalAddress(content[neonBytes:])))
}

func (neonVectors) load(kind Kind, from address) Vec {
	out := vecOf(kind, fresh(vectors), fresh(vectors))
	emit("FLDPQ {in}, (F{out}, F{out})", from, out.parts[0], out.parts[1])
	return out
}

func (neonVectors) store(to address, v Vec) {
	emitAs(stores, "FSTPQ (F{in}, F{in}), {in}", v.parts[0], v.parts[1], to)
}

func (u neonVectors) splat(kind Kind, from address) Vec {
	if kind == I16 {
		return u.splatInt(kind, current.scalars.load(from, kind.Size(), false))
	}
	lane := map[int]string{4: "S", 8: "D"}[kind.Size()]
	loaded := result(vectors, "FMOV"+lane+" {in}, F{out}", from)
	return twice(kind, result(vectors, arranged(kind, "dup v{in}."+strings.ToLower(lane)+"[0], v{out}.T"), loaded))
}

func (neonVectors) splatInt(kind Kind, r *register) Vec {
	lanes := map[int]string{2: "H8", 4: "S4", 8: "D2"}[kind.Size()]
	return twice(kind, result(vectors, "VDUP {in}, V{out}."+lanes, r))
}

func (neonVectors) first(v Vec) *register { return result(general, "FMOVD F{in}, {out}", v.parts[0]) }

func neonName(op operation, kind Kind) string {
	if converts, isConversion := map[operation]string{opFloat: "scvtf", opTruncate: "fcvtzs"}[op]; isConversion {
		return converts
	}
	if kind.floating() {
		return "f" + strings.ToLower(string(op))
	}
	sign := "s"
	if kind.unsigned() {
		sign = "u"
	}
	return map[operation]string{
		opAdd: "add", opSub: "sub", opMul: "mul", opAbs: "abs", opAddSaturated: "sqadd",
		opMin: sign + "min", opMax: sign + "max",
		opShiftLeft: "shl", opShiftRight: sign + "shr", opShiftLeftBy: sign + "shl",
	}[op]
}

func (neonVectors) unary(op operation, a Vec) Vec {
	return byHalves(neonName(op, a.kind)+" v{in}.T, v{out}.T", a)
}

func (neonVectors) binary(op operation, a, b Vec) Vec {
	logic, isLogic := map[operation]string{opAnd: "and", opOr: "orr", opXor: "eor", opAndNot: "bic"}[op]
	switch {
	case isLogic:
		return byHalves(logic+" v{in}.16b, v{in}.16b, v{out}.16b", b, a)
	case op == opShiftRightBy:
		return a.ShiftLeftBy(byHalves("neg v{in}.T, v{out}.T", b))
	case op == opMin && a.kind.floating(): // fmin differs for zeros and NaNs
		return a.Less(b).Choose(a, b)
	case op == opMax && a.kind.floating():
		return a.Greater(b).Choose(a, b)
	}
	return byHalves(neonName(op, a.kind)+" v{in}.T, v{in}.T, v{out}.T", b, a)
}

func (neonVectors) mulAdd(a, b, c Vec) Vec { return into(c, "fmla v{in}.T, v{in}.T, v{both}.T", a, b) }

func (neonVectors) shift(op operation, a Vec, bits int) Vec {
	return byHalves(fmt.Sprintf("%s #%d, v{in}.T, v{out}.T", neonName(op, a.kind), bits), a)
}

// halfArrangements are those of the lower 64 bits.
var halfArrangements = map[int]string{2: "4h", 4: "2s"}

func (neonVectors) widen(a Vec, half int) Vec {
	name := "sxtl"
	if a.kind.floating() {
		name = "fcvtl"
	}
	wide := wider[a.kind]
	to := arranged(wide, ", v{out}.T")
	low := result(vectors, name+" v{in}."+halfArrangements[a.kind.Size()]+to, a.parts[half])
	high := result(vectors, name+arranged(a.kind, "2 v{in}.T")+to, a.parts[half])
	return vecOf(wide, low, high)
}

func (neonVectors) narrow(low, high Vec) Vec {
	name := "sqxtn"
	if low.kind.floating() {
		name = "fcvtn"
	}
	out := vecOf(narrower[low.kind])
	from := arranged(low.kind, " v{in}.T, ")
	for _, wide := range []Vec{low, high} {
		part := result(vectors, name+from+"v{out}."+halfArrangements[out.kind.Size()], wide.parts[0])
		emit(name+"2"+from+arranged(out.kind, "v{both}.T"), wide.parts[1], part)
		out.parts = append(out.parts, part)
	}
	return out
}

func (neonVectors) alternate(a, b Vec, odd bool) Vec {
	name := "uzp1"
	if odd {
		name = "uzp2"
	}
	firsts := vecOf(a.kind, a.parts[0], b.parts[0])
	seconds := vecOf(a.kind, a.parts[1], b.parts[1])
	return byHalves(name+" v{in}.T, v{in}.T, v{out}.T", seconds, firsts)
}

func (neonVectors) unshuffle(a Vec) Vec { return a.mapped(settled) }

func (neonVectors) exchange(a Vec, span int) Vec {
	switch span {
	case neonBytes:
		return vecOf(a.kind, a.parts[1], a.parts[0])
	case wordBytes:
		return byHalves("ext #8, v{in}.16b, v{in}.16b, v{out}.16b", a, a)
	}
	return byHalves("rev64 v{in}.4s, v{out}.4s", a)
}

func (neonVectors) gather(kind Kind, table *register, index Vec) Vec {
	out := Zero(kind).mapped(copyOf)
	for half, part := range out.parts {
		for lane := range neonBytes / kind.Size() {
			i := result(general, fmt.Sprintf("VMOV V{in}.S[%d], {out}", lane), index.parts[half])
			element := result(general, "ADD {in}.SXTW<<2, {in}, {out}", i, table)
			emit(fmt.Sprintf("VLD1 ({in}), V{both}.S[%d]", lane), element, part)
		}
	}
	return out
}

func (neonVectors) gatherPairs(kind Kind, table *register, index Vec, half int) Vec {
	pair := func(lane int) address {
		i := result(general, fmt.Sprintf("VMOV V{in}.S[%d], {out}", lane), index.parts[half])
		return address{base: result(general, "ADD {in}.SXTW<<2, {in}, {out}", i, table)}
	}
	out := vecOf(kind)
	for lane := 0; lane < neonBytes/kind.Size(); lane += 2 {
		part := result(vectors, "FMOVD {in}, F{out}", pair(lane))
		emit("VLD1 ({in}), V{both}.D[1]", pair(lane+1).base, part)
		out.parts = append(out.parts, part)
	}
	return out
}

// permute looks each lane's four bytes up in one half of a, and then in the other. A byte out of range finds nothing.
func (neonVectors) permute(a, index Vec) Vec {
	places := index.And(Constant(I32, 7)).Mul(Constant(I32, 0x04040404)).Or(Constant(I32, 0x03020100))
	low := byHalves("tbl v{in}.16b, {v{in}.16b}, v{out}.16b", places, twice(a.kind, a.parts[0]))
	inHigh := places.Xor(Constant(I32, 0x10101010))
	return into(low, "tbx v{in}.16b, {v{in}.16b}, v{both}.16b", twice(a.kind, a.parts[1]), inHigh).As(a.kind)
}

type neonMasks struct{ laneMasks }

func (neonMasks) compare(op operation, a, b Vec) Mask {
	name := map[operation]string{opEqual: "cmeq", opAtLeast: "cmge", opGreater: "cmgt"}[op]
	if a.kind.floating() {
		name = "f" + name
	}
	return asMask(byHalves(name+" v{in}.T, v{in}.T, v{out}.T", b, a))
}

func (neonMasks) choose(m Mask, yes, no Vec) Vec {
	return into(m.MinusOnes(), "bsl v{in}.16b, v{in}.16b, v{both}.16b", yes, no).As(yes.kind)
}

func (neonMasks) toBits(m Mask) *register {
	own := laneBits(m.kind).Where(m)
	both := result(vectors, "orr v{in}.16b, v{in}.16b, v{out}.16b", own.parts[0], own.parts[1])
	sum := map[Kind]string{I16: "addv v{in}.8h, h{out}", I32: "addv v{in}.4s, s{out}", I64: "addp v{in}.2d, d{out}"}[m.kind]
	return result(general, "FMOVD F{in}, {out}", result(vectors, sum, both))
}
