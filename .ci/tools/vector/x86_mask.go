package vector

import "fmt"

// floatPredicates are false for a NaN.
var floatPredicates = map[operation]int{opEqual: 0x00, opAtLeast: 0x1d, opGreater: 0x1e}

func floatComparison(op operation, kind Kind) string {
	return fmt.Sprintf("VCMP%s $%#x,", x86Suffixes[kind], floatPredicates[op])
}

func (m Mask) only() *register { return m.parts[0] }

type avx2Masks struct{ laneMasks }

func (avx2Masks) compare(op operation, a, b Vec) Mask {
	name := map[operation]string{opEqual: "VPCMPEQ", opGreater: "VPCMPGT"}[op] + x86Suffixes[a.kind]
	switch {
	case a.kind.floating():
		name = floatComparison(op, a.kind)
	case op == opAtLeast:
		return b.Greater(a).Not()
	}
	return asMask(x86Result(a.kind, name+" V{fold}, V{in}, V{out}", b.only(), a.only()))
}

func (avx2Masks) choose(m Mask, yes, no Vec) Vec {
	name := "VPBLENDVB"
	if yes.kind.floating() {
		name = "VBLENDV" + x86Suffixes[yes.kind]
	}
	return x86Result(yes.kind, name+" V{in}, V{fold}, V{in}, V{out}", m.only(), yes.only(), no.only())
}

func (avx2Masks) toBits(m Mask) *register {
	if m.kind == I16 {
		packed := result(vectors, "VPACKSSWB X{in}, X{in}, X{out}", upperHalf(m.only()), m.only())
		return result(general, "VPMOVMSKB X{in}, {out}", packed)
	}
	return result(general, map[Kind]string{I32: "VMOVMSKPS", I64: "VMOVMSKPD"}[m.kind]+" Y{in}, {out}", m.only())
}

func (u avx2Masks) load(kind Kind, from address) Mask {
	if kind != I32 {
		return u.laneMasks.load(kind, from)
	}
	own := laneBits(kind)
	return x86Result(kind, "VPBROADCASTB {in}, V{out}", from).And(own).Equal(own)
}

// avx512Masks keeps a mask in a register of its own, a bit to a lane. The bits above the last lane's mean nothing.
type avx512Masks struct{}

func maskResult(kind Kind, template string, operands ...operand) Mask {
	return Mask{kind.integer(), []*register{result(masks, sized(template), operands...)}}
}

func (avx512Masks) compare(op operation, a, b Vec) Mask {
	name := fmt.Sprintf("VPCMP%s $%d,", x86Suffixes[a.kind], map[operation]int{opEqual: 0, opAtLeast: 5, opGreater: 6}[op])
	if a.kind.floating() {
		name = floatComparison(op, a.kind)
	}
	return maskResult(a.kind, name+" V{fold}, V{in}, K{out}", b.only(), a.only())
}

func (avx512Masks) combine(op operation, a, b Mask) Mask {
	name := map[operation]string{opAnd: "KANDD", opOr: "KORD", opAndNot: "KANDND"}[op]
	return maskResult(a.kind, name+" K{in}, K{in}, K{out}", a.only(), b.only())
}

func (avx512Masks) not(m Mask) Mask { return maskResult(m.kind, "KNOTD K{in}, K{out}", m.only()) }

func (avx512Masks) choose(m Mask, yes, no Vec) Vec {
	return x86Result(yes.kind, "VPBLENDM"+x86Suffixes[m.kind]+" V{fold}, V{in}, K{in}, V{out}", yes.only(), no.only(), m.only())
}

func (avx512Masks) where(m Mask, v Vec) Vec {
	return x86Result(v.kind, fmt.Sprintf("VMOVDQU%d.Z V{fold}, K{in}, V{out}", 8*m.kind.Size()), v.only(), m.only())
}

func (avx512Masks) unless(m Mask, v Vec) Vec { return v.Where(m.Not()) }

func (avx512Masks) subWhere(m Mask, a, b Vec) Vec {
	out := copyOf(a.only())
	emit(sized(x86Name(opSub, a.kind)+" V{fold}, V{in}, K{in}, V{both}"), b.only(), a.only(), m.only(), out)
	return vecOf(a.kind, out)
}

func (avx512Masks) tally(m Mask, counts Vec) Vec {
	return counts.SubWhere(m, Constant(counts.kind, -1))
}

func (avx512Masks) ones(m Mask) Vec {
	return x86Result(m.kind, "VPMOVM2"+x86Suffixes[m.kind]+" K{in}, V{out}", m.only())
}

func (avx512Masks) toBits(m Mask) *register {
	lanes := Lanes(m.kind)
	bits := result(general, "KMOV"+map[int]string{4: "B", 8: "B", 16: "W", 32: "D"}[lanes]+" K{in}, {out}", m.only())
	if lanes < 8 {
		return Int{r: bits}.And(N(1<<lanes - 1)).r
	}
	return bits
}

func (avx512Masks) load(kind Kind, from address) Mask {
	return maskResult(kind, "KMOV"+map[int]string{8: "B", 16: "W", 32: "D"}[Lanes(kind)]+" {in}, K{out}", from)
}

func (avx512Masks) fromBits(kind Kind, bits Int) Mask {
	return maskResult(kind, "KMOVD {in}, K{out}", bits.inRegister())
}
