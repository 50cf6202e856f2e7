package main

import (
	"math"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vec is eight float32 values in a register. Its methods emit one instruction each, so a kernel reads like its Go twin.
type vec struct{ reg reg.VecVirtual }

func fresh() vec { return vec{build.YMM()} }

func (a vec) apply(instruction func(...operand.Op), b vec) vec {
	out := fresh()
	instruction(b.reg, a.reg, out.reg)
	return out
}

func (a vec) add(b vec) vec     { return a.apply(build.VADDPS, b) }
func (a vec) sub(b vec) vec     { return a.apply(build.VSUBPS, b) }
func (a vec) mul(b vec) vec     { return a.apply(build.VMULPS, b) }
func (a vec) div(b vec) vec     { return a.apply(build.VDIVPS, b) }
func (a vec) larger(b vec) vec  { return a.apply(build.VMAXPS, b) }
func (a vec) smaller(b vec) vec { return a.apply(build.VMINPS, b) }
func (a vec) and(b vec) vec     { return a.apply(build.VANDPS, b) }
func (a vec) unless(b vec) vec  { return b.apply(build.VANDNPS, a) }
func (a vec) abs() vec          { return a.and(bits(math.MaxInt32)) }

func (a vec) compare(predicate uint8, b vec) vec {
	out := fresh()
	build.VCMPPS(operand.U8(predicate), b.reg, a.reg, out.reg)
	return out
}

func (a vec) below(b vec) vec   { return a.compare(0x11, b) }
func (a vec) atMost(b vec) vec  { return a.compare(0x12, b) }
func (a vec) differs(b vec) vec { return a.compare(0x04, b) }
func (a vec) above(b vec) vec   { return b.below(a) }

// pick takes yes in the lanes where the mask is set, and no in the others.
func (a vec) pick(yes, no vec) vec {
	out := fresh()
	build.VBLENDVPS(a.reg, yes.reg, no.reg, out.reg)
	return out
}

// truncate returns the whole parts, as integers and as floats.
func (a vec) truncate() (integers, floats vec) {
	integers, floats = fresh(), fresh()
	build.VCVTTPS2DQ(a.reg, integers.reg)
	build.VCVTDQ2PS(integers.reg, floats.reg)
	return integers, floats
}

// widen converts the lower or the upper four lanes to float64.
func (a vec) widen(half int, convert func(...operand.Op)) vec {
	four, out := a.reg.AsX(), fresh()
	if half == 1 {
		four = build.XMM()
		build.VEXTRACTF128(operand.U8(1), a.reg, four)
	}
	convert(four, out.reg)
	return out
}

// returnLargest returns from the function with the largest lane.
func (a vec) returnLargest() {
	low, high := a.reg.AsX(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), a.reg, high)
	build.VMAXPS(high, low, low)
	build.VMOVHLPS(low, low, high)
	build.VMAXPS(high, low, low)
	build.VMOVSHDUP(low, high)
	build.VMAXPS(high, low, low)
	build.VMOVSS(low, address(build.ReturnIndex(0)))
	leave()
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}

func zero() vec {
	out := fresh()
	build.VXORPS(out.reg, out.reg, out.reg)
	return out
}

func broadcast(from operand.Mem) vec {
	out := fresh()
	build.VBROADCASTSS(from, out.reg)
	return out
}

var literals = map[string]operand.Mem{}

func literal(value operand.Constant) operand.Mem {
	name := strings.TrimPrefix(value.Asm(), "$0")
	if _, known := literals[name]; !known {
		literals[name] = build.ConstData(name, value)
	}
	return literals[name]
}

func bits(pattern uint32) vec { return broadcast(literal(operand.U32(pattern))) }

func double(x float64) vec {
	out := fresh()
	build.VBROADCASTSD(literal(operand.U64(math.Float64bits(x))), out.reg)
	return out
}

func number(x float32) vec { return bits(math.Float32bits(x)) }

func address(c gotypes.Component) operand.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// settings is the struct that a kernel's parameter c points to.
type settings struct{ gotypes.Component }

func loadSettings() settings { return settings{build.Dereference(build.Param("c"))} }

func (c settings) get(field string) vec { return broadcast(address(c.Field(field))) }

// sweep is a loop over rows of the same length, a vector at a time.
type sweep struct {
	rows          map[string]reg.Register
	index, length reg.Register
}

func over(names ...string) sweep {
	s := sweep{map[string]reg.Register{}, build.GP64(), build.Load(build.Param(names[0]).Len(), build.GP64())}
	for _, name := range names {
		s.rows[name] = build.Load(build.Param(name).Base(), build.GP64())
	}
	return s
}

func (s sweep) each(label string, body func()) {
	build.XORQ(s.index, s.index)
	build.JMP(operand.LabelRef(label + "_test"))
	build.Label(label)
	body()
	build.ADDQ(operand.U8(8), s.index)
	build.Label(label + "_test")
	build.CMPQ(s.index, s.length)
	build.JLT(operand.LabelRef(label))
}

func (s sweep) at(base reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: s.index, Scale: 4}
}

func (s sweep) load(row string) vec {
	out := fresh()
	build.VMOVUPS(s.at(s.rows[row]), out.reg)
	return out
}

func (s sweep) store(row string, v vec) { build.VMOVUPS(v.reg, s.at(s.rows[row])) }
