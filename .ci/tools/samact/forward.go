package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func integrateLayer() {
	laneBits := asm.StaticGlobal("laneBits")
	asm.DataAttributes(build.RODATA | build.NOPTR)
	for lane := range 8 {
		asm.AddDatum(4*lane, operand.U32(1<<lane))
	}
	function("integrateLayer", "func(c, b *byte, history bool) (beyond bool)")
	c, b := argument("c"), argument("b")
	shift := broadcast(field(c, "cells_decay+term_shift"))
	bias := broadcast(field(c, "cells_decay+term_bias"))
	negativeBias := broadcast(field(c, "cells_decay+term_negativeBias"))
	largest := zeros(1)[0]

	stride := inBytes(load(field(c, "cells_stride")))
	eachChunk(stride, func(vectors int, column reg.Register) {
		sums, w := zeros(vectors), load(field(b, "bank_w"))
		asm.ADDQ(column, w)
		eachLine(b, "bank_in", func(row reg.Register) {
			asm.IMULQ(stride, row)
			addRow(indexed(w, row, 1), sums)
		})

		array := func(name string) operand.Mem { return indexed(load(field(c, "cells_"+name)), column, 1) }
		sum := array("sum")
		potential := array("potential")
		margin := array("margin")
		residue := array("residue")
		theta, count := array("theta"), array("count")
		p := broadcast(field(c, "cells_p"))
		minusOne := zeros(1)[0]
		x := zero()
		asm.VPCMPEQD(minusOne, minusOne, minusOne)
		for k, u := range sums {
			k *= vectorBytes
			asm.VMOVDQU(u, sum.Offset(k))
			v := vector(residue.Offset(k))
			asm.VPADDD(v, u, u)
			asm.VPSUBD(shifted(v, shift, bias, negativeBias), u, u)
			asm.VMOVDQU(u, potential.Offset(k))
			fired, t := asm.YMM(), asm.YMM()
			asm.VPSUBD(theta.Offset(k), u, fired)
			asm.VMOVDQU(fired, margin.Offset(k))
			asm.VPCMPGTD(minusOne, fired, fired)
			spikes := signs(fired)
			if k > 0 {
				asm.SHLQ(operand.Imm(uint64(k/4)), spikes)
			}
			asm.ORQ(spikes, x)
			asm.VPAND(fired, p, t)
			asm.VPSUBD(t, u, t)
			asm.VMOVDQU(t, residue.Offset(k))
			asm.VPABSD(u, u)
			asm.VPMAXSD(u, largest, largest)
			counts := vector(count.Offset(k))
			asm.VPSUBD(fired, counts, counts)
			asm.VMOVDQU(counts, count.Offset(k))
		}
		word := load(column)
		asm.SHRQ(operand.Imm(5), word)
		asm.MOVQ(x, indexed(load(field(c, "cells_x")), word, 1))
	})
	beyond, done := asm.YMM(), newLabel("done")
	asm.VPCMPGTD(broadcast(field(c, "cells_limit")), largest, beyond)

	history := asm.Load(asm.Param("history"), asm.GP8())
	asm.TESTB(history, history)
	asm.JZ(done)
	h := load(field(b, "bank_h"))
	in := load(field(b, "bank_in"))
	row := zero()
	bits := vector(laneBits)
	one := broadcast(field(c, "cells_one"))
	highest := zeros(1)[0]
	repeat("history", row, operand.Imm(8), length(b, "bank_h"), func() {
		spike := asm.YMM()
		lost := asm.YMM()
		old := vector(indexed(h, row, 4))
		asm.VPBROADCASTB(at(in), spike)
		asm.VPAND(bits, spike, spike)
		asm.VPSIGND(spike, one, spike)
		asm.VPADDD(bias, old, lost) // H is never negative here
		asm.VPSRAVD(shift, lost, lost)
		asm.VPADDD(spike, old, old)
		asm.VPSUBD(lost, old, old)
		asm.VMOVDQU(old, indexed(h, row, 4))
		asm.VPMAXSD(old, highest, highest)
		asm.INCQ(in)
	})
	asm.VPCMPGTD(broadcast(field(c, "cells_historyLimit")), highest, highest)
	asm.VPOR(highest, beyond, beyond)

	place(done)
	lanes, result := signs(beyond), asm.GP8()
	asm.TESTQ(lanes, lanes)
	asm.SETNE(result)
	asm.Store(result, asm.ReturnIndex(0))
	leave()
}

// eachGroup walks the trains argument once for each chunk of a row. Body gets the group's row in the argument
// called folded, and a function that emits code for the row in w of each of the group's lines.
func eachGroup(body func(vectors int, folded operand.Mem, eachRow func(func(row operand.Mem)))) {
	stride := inBytes(argument("stride"))
	last := end("trains", 2)
	eachChunk(stride, func(vectors int, column reg.Register) {
		next := base("trains")
		w := base("w")
		folded := base("folded")
		asm.ADDQ(column, w)
		asm.ADDQ(column, folded)
		asm.SUBQ(stride, folded)
		top, done := newLabel("group"), newLabel("done")
		place(top)
		asm.CMPQ(next, last)
		asm.JAE(done)
		count, groupEnd := asm.GP64(), asm.GP64()
		asm.MOVWQZX(at(next), count)
		asm.MOVWQZX(at(next).Offset(2), groupEnd)
		asm.ADDQ(operand.Imm(4), next)
		asm.LEAQ(indexed(next, groupEnd, 2), groupEnd)
		asm.IMULQ(stride, count)
		body(vectors, indexed(folded, count, 1), func(visit func(operand.Mem)) {
			repeat("line", next, operand.Imm(2), groupEnd, func() {
				row := asm.GP64()
				asm.MOVWQZX(at(next), row)
				asm.IMULQ(stride, row)
				asm.ADDQ(w, row)
				visit(at(row))
			})
		})
		asm.JMP(top)
		place(done)
	})
	leave()
}

func sumGroups() {
	function("sumGroups", "func(folded, w []int32, stride int, trains []uint16)")
	eachGroup(func(vectors int, folded operand.Mem, eachRow func(func(operand.Mem))) {
		sums := zeros(vectors)
		eachRow(func(row operand.Mem) { addRow(row, sums) })
		for k, sum := range sums {
			asm.VMOVDQU(sum, folded.Offset(k*vectorBytes))
		}
	})
}

func prefetch() {
	function("prefetch", "func(trains []uint16)")
	next := base("trains")
	repeat("line", next, operand.Imm(64), end("trains", 2), func() { asm.PREFETCHT1(at(next)) })
	asm.RET()
}
