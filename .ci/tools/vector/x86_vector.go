package vector

import (
	"fmt"
	"math"
	"strings"
)

// x86Vectors serves AVX2 and AVX-512. In its templates V is a register of the present size, and H one of half that.
type x86Vectors struct{}

var x86Letters = map[int]string{16: "X", 32: "Y", 64: "Z"}

var x86Suffixes = map[Kind]string{F32: "PS", F64: "PD", I16: "W", I32: "D", U32: "D", I64: "Q", U64: "Q"}

func sized(template string) string {
	return strings.NewReplacer("V{", x86Letters[current.bytes]+"{", "H{", x86Letters[current.bytes/2]+"{").Replace(template)
}

// x86Result emits an instruction whose last operand is a new vector.
func x86Result(kind Kind, template string, operands ...operand) Vec {
	return vecOf(kind, result(vectors, sized(template), operands...))
}

func (a Vec) only() *register { return a.parts[0] }

func x86Name(op operation, kind Kind) string {
	suffix := x86Suffixes[kind]
	if logic, isLogic := map[operation]string{opAnd: "AND", opOr: "OR", opXor: "XOR", opAndNot: "ANDN"}[op]; isLogic {
		switch {
		case kind.floating():
			return "V" + logic + suffix
		case evex():
			return "VP" + logic + "D"
		}
		return "VP" + logic
	}
	if kind.floating() {
		return "V" + strings.ToUpper(string(op)) + suffix
	}
	sign, fill := "S", "A"
	if kind.unsigned() {
		sign, fill = "U", "L"
	}
	return "VP" + map[operation]string{
		opAdd: "ADD", opSub: "SUB", opMul: "MULL", opAbs: "ABS", opAddSaturated: "ADDS",
		opMin: "MIN" + sign, opMax: "MAX" + sign,
		opShiftLeft: "SLL", opShiftRight: "SR" + fill, opShiftLeftBy: "SLLV", opShiftRightBy: "SR" + fill + "V",
	}[op] + suffix
}

func (x86Vectors) zero(kind Kind) Vec {
	out := fresh(vectors)
	emit(x86Name(opXor, I32)+" X{out}, X{out}, X{out}", out, out, out)
	return vecOf(kind, out)
}

func (u x86Vectors) literal(kind Kind, content []byte) Vec {
	return u.load(kind, literalAddress(content))
}

func (x86Vectors) load(kind Kind, from address) Vec {
	out := fresh(vectors)
	emitAs(loads, sized("VMOVUPS {in}, V{out}"), from, out)
	return vecOf(kind, out)
}

func (x86Vectors) store(to address, v Vec) {
	emitAs(stores, sized("VMOVUPS V{in}, {in}"), v.only(), to)
}

var x86Broadcasts = map[int]string{2: "VPBROADCASTW", 4: "VBROADCASTSS", 8: "VBROADCASTSD"}

func (x86Vectors) splat(kind Kind, from address) Vec {
	return x86Result(kind, x86Broadcasts[kind.Size()]+" {in}, V{out}", from)
}

func (x86Vectors) splatInt(kind Kind, r *register) Vec {
	return x86Result(kind, x86Broadcasts[kind.Size()]+" X{in}, V{out}", result(vectors, "VMOVQ {in}, X{out}", r))
}

func (x86Vectors) first(v Vec) *register { return result(general, "VMOVQ X{in}, {out}", v.only()) }

func (x86Vectors) unary(op operation, a Vec) Vec {
	name := x86Name(op, a.kind)
	switch {
	case op == opAbs && a.kind.floating():
		return a.And(Constant(a.kind, math.MaxInt64>>(64-8*a.kind.Size())))
	case op == opFloat:
		name = "VCVTDQ2PS"
	case op == opTruncate:
		name = "VCVTTPS2DQ"
	}
	return x86Result(a.kind, name+" V{fold}, V{out}", a.only())
}

func (x86Vectors) binary(op operation, a, b Vec) Vec {
	if op == opAndNot {
		a, b = b, a // x86 inverts its first operand
	}
	return x86Result(a.kind, x86Name(op, a.kind)+" V{fold}, V{in}, V{out}", b.only(), a.only())
}

func (x86Vectors) mulAdd(a, b, c Vec) Vec {
	sum := copyOf(c.only())
	emit(sized("VFMADD231"+x86Suffixes[a.kind]+" V{fold}, V{in}, V{both}"), b.only(), a.only(), sum)
	return vecOf(a.kind, sum)
}

func (x86Vectors) shift(op operation, a Vec, bits int) Vec {
	return x86Result(a.kind, fmt.Sprintf("%s $%d, V{in}, V{out}", x86Name(op, a.kind), bits), a.only())
}

// x86Half ends the name of an instruction that takes out or puts in half a vector.
func x86Half() string {
	switch {
	case current.bytes > narrowBytes:
		return "F64X4"
	case evex():
		return "F32X4"
	}
	return "F128"
}

func upperHalf(r *register) *register {
	return result(vectors, sized("VEXTRACT"+x86Half()+" $1, V{in}, H{out}"), r)
}

func (x86Vectors) widen(a Vec, half int) Vec {
	source := a.only()
	if half == 1 {
		source = upperHalf(source)
	}
	name := map[Kind]string{F32: "VCVTPS2PD", I16: "VPMOVSXWD", I32: "VPMOVSXDQ"}[a.kind]
	return x86Result(wider[a.kind], name+" H{in}, V{out}", source)
}

func (u x86Vectors) narrow(low, high Vec) Vec {
	if low.kind == I32 {
		return u.unshuffle(x86Result(I16, "VPACKSSDW V{fold}, V{in}, V{out}", high.only(), low.only()))
	}
	template := map[int]string{32: "VCVTPD2PSY", 64: "VCVTPD2PS"}[current.bytes] + " V{in}, H{out}"
	lower := x86Result(F32, template, low.only())
	upper := x86Result(F32, template, high.only())
	return x86Result(F32, "VINSERT"+x86Half()+" $1, H{in}, V{in}, V{out}", upper.only(), lower.only())
}

func (x86Vectors) alternate(a, b Vec, odd bool) Vec {
	order := "$0x88"
	if odd {
		order = "$0xdd"
	}
	return x86Result(a.kind, "VSHUFPS "+order+", V{fold}, V{in}, V{out}", b.only(), a.only())
}

// unshuffle puts the even 64-bit words before the odd ones, since shuffles and packs stay within 128 bits.
func (x86Vectors) unshuffle(a Vec) Vec {
	if current.bytes == narrowBytes {
		return x86Result(a.kind, "VPERMPD $0xd8, V{fold}, V{out}", a.only())
	}
	order := PerLane(I64, func(lane int) int64 { return int64(lane%4*2 + lane/4) })
	return x86Result(a.kind, "VPERMPD V{fold}, V{in}, V{out}", a.only(), order.only())
}

func (x86Vectors) exchange(a Vec, span int) Vec {
	if span == narrowBytes {
		return x86Result(a.kind, "VSHUFF64X2 $0x4e, V{in}, V{in}, V{out}", a.only(), a.only())
	}
	name := map[int]string{16: "VPERMPD $0x4e", 8: "VPSHUFD $0x4e", 4: "VPSHUFD $0xb1"}[span]
	return x86Result(a.kind, name+", V{fold}, V{out}", a.only())
}

func (x86Vectors) gather(kind Kind, table *register, index Vec) Vec {
	out := Zero(kind)
	if evex() {
		emit(sized("VGATHERDPS ({in})(V{in}*4), K{both}, V{both}"), table, index.only(), MaskOf(I32, N(-1)).only(), out.only())
	} else {
		emit(sized("VGATHERDPS V{both}, ({in})(V{in}*4), V{both}"), Constant(I32, -1).only(), table, index.only(), out.only())
	}
	return out
}

func (x86Vectors) gatherPairs(kind Kind, table *register, index Vec, half int) Vec {
	places := index.only()
	if half == 1 {
		places = upperHalf(places)
	}
	out := Zero(kind)
	if evex() {
		emit(sized("VGATHERDPD ({in})(H{in}*4), K{both}, V{both}"), table, places, MaskOf(I64, N(-1)).only(), out.only())
	} else {
		emit(sized("VGATHERDPD V{both}, ({in})(H{in}*4), V{both}"), Constant(I32, -1).only(), table, places, out.only())
	}
	return out
}

func (x86Vectors) permute(a, index Vec) Vec {
	return x86Result(a.kind, "VPERMPS V{fold}, V{in}, V{out}", a.only(), index.only())
}
