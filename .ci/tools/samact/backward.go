package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachBlock emits body for every element of the blocks argument, which is never empty.
func eachBlock(body func(block reg.Register)) {
	block := base("blocks")
	left := asm.Load(asm.Param("blocks").Len(), asm.GP64())
	top := newLabel("block")
	place(top)
	body(block)
	asm.LEAQ(field(block, "block__size"), block)
	asm.DECQ(left)
	asm.JNZ(top)
}

// sumDemands keeps a vector of terms for each of eight inputs, and then adds across each vector.
func sumDemands() {
	function("sumDemands", "func(b *byte, stride int, blocks []byte, below *byte, t []uint64)")
	b := argument("b")
	stride := inBytes(argument("stride"))
	below := argument("below")
	t := base("t")
	w := load(field(b, "bank_w"))
	demand := load(field(below, "cells_demand"))
	x := load(field(below, "cells_x"))
	row := zero()
	half := broadcast(field(below, "cells_one"))
	asm.VPSRAD(operand.Imm(1), half, half)
	repeat("rows", row, operand.Imm(8), length(b, "bank_h"), func() {
		sums := zeros(8)
		eachBlock(func(block reg.Register) {
			e := vector(field(block, "block_e"))
			shift := vector(field(block, "block_teachShift"))
			bias := vector(field(block, "block_teachBias"))
			negativeBias := vector(field(block, "block_teachNegativeBias"))
			next := load(field(block, "block_first"))
			asm.LEAQ(indexed(w, next, 4), next)
			for _, sum := range sums {
				term := shifted(vector(at(next)), shift, bias, negativeBias)
				asm.VPSIGND(e, term, term)
				asm.VPADDD(term, sum, sum)
				asm.ADDQ(stride, next)
			}
		})
		for span := 1; span <= 2; span *= 2 {
			for k := 0; k < 8; k += 2 * span {
				asm.VPHADDD(sums[k+span], sums[k], sums[k])
			}
		}
		d, other := asm.YMM(), asm.YMM()
		asm.VPERM2I128(operand.Imm(0x21), sums[4], sums[0], other)
		asm.VPBLENDD(operand.Imm(0xf0), sums[4], sums[0], d)
		asm.VPADDD(other, d, d)
		asm.VMOVDQU(d, indexed(demand, row, 4))

		// A spike stays unless D > 1/2, and one is asked for if D <= -1/2.
		asm.VPCMPGTD(half, d, other)
		spikes := signs(other)
		asm.NOTL(spikes.As32())
		asm.ANDB(at(x), spikes.As8())
		asm.VPADDD(half, d, d)
		asm.VPCMPGTD(zeros(1)[0], d, d)
		asked := signs(d)
		asm.NOTL(asked.As32())
		asm.ORL(asked.As32(), spikes.As32())
		asm.MOVB(spikes.As8(), at(t))
		asm.INCQ(x)
		asm.INCQ(t)
		asm.LEAQ(indexed(w, stride, 8), w)
	})
	leave()
}

func updateWeights() {
	function("updateWeights", "func(b *byte, stride int, blocks []byte)")
	b, stride := argument("b"), inBytes(argument("stride"))
	h := load(field(b, "bank_h"))
	subtract := func(change reg.VecVirtual, from operand.Mem) {
		v := vector(from)
		asm.VPSUBD(change, v, v)
		asm.VMOVDQU(v, from)
	}
	update := func(folded bool) {
		eachBlock(func(block reg.Register) {
			e := vector(field(block, "block_e"))
			shift := vector(field(block, "block_shift"))
			bias := vector(field(block, "block_bias"))
			column := func(name string) reg.Register {
				r := inBytes(load(field(block, "block_first")))
				asm.ADDQ(field(b, name), r)
				return r
			}
			w := column("bank_w")
			var pending, size reg.Register
			if folded {
				pending, size = column("bank_pending"), load(field(b, "bank_size"))
			}
			eachLine(b, "bank_live", func(row reg.Register) {
				change := broadcast(indexed(h, row, 4))
				asm.VPADDD(bias, change, change)
				asm.VPSRAVD(shift, change, change)
				asm.VPSIGND(e, change, change)
				total := change
				if folded {
					total = broadcast(indexed(size, row, 4))
					asm.VPMULLD(change, total, total)
				}
				asm.IMULQ(stride, row)
				subtract(total, indexed(w, row, 1))
				if folded {
					subtract(change, indexed(pending, row, 1))
				}
			})
		})
		leave()
	}
	folded := newLabel("folded")
	rows := load(length(b, "bank_pending"))
	asm.TESTQ(rows, rows)
	asm.JNZ(folded)
	update(false)
	place(folded)
	update(true)
}

func spreadGroups() {
	function("spreadGroups", "func(w, folded []int32, stride int, trains []uint16)")
	eachGroup(func(vectors int, pending operand.Mem, eachRow func(func(operand.Mem))) {
		owed := make([]reg.VecVirtual, vectors)
		nothing := zeros(1)[0]
		for k := range owed {
			owed[k] = vector(pending.Offset(k * vectorBytes))
			asm.VMOVDQU(nothing, pending.Offset(k*vectorBytes))
		}
		eachRow(func(row operand.Mem) {
			for k := range owed {
				w := asm.YMM()
				asm.VPADDD(row.Offset(k*vectorBytes), owed[k], w)
				asm.VMOVDQU(w, row.Offset(k*vectorBytes))
			}
		})
	})
}

func measureWeights() {
	function("measureWeights", "func(w []int32, stride int) (peak, mass uint32)")
	stride := inBytes(argument("stride"))
	last := end("w", 4)
	column := zero()
	ceiling := asm.XMM()
	pastMaxMass := asm.GP32()
	asm.MOVL(operand.U32(1<<30+1), pastMaxMass)
	asm.VMOVD(pastMaxMass, ceiling)
	limit, results := broadcast(ceiling), zeros(2)
	peak, mass := results[0], results[1]
	repeat("column", column, operand.Imm(vectorBytes), stride, func() {
		next, sum := base("w"), zeros(1)[0]
		asm.ADDQ(column, next)
		repeat("row", next, stride, last, func() {
			size := asm.YMM()
			asm.VPABSD(at(next), size)
			asm.VPMAXUD(size, peak, peak)
			asm.VPADDD(size, sum, sum)
			asm.VPMINUD(limit, sum, sum)
		})
		asm.VPMAXUD(sum, mass, mass)
	})
	for i, v := range results {
		other, result := asm.XMM(), asm.GP32()
		asm.VEXTRACTI128(operand.Imm(1), v, other)
		asm.VPMAXUD(other, v.AsX(), v.AsX())
		for _, order := range []uint64{0x4e, 0xb1} {
			asm.VPSHUFD(operand.Imm(order), v.AsX(), other)
			asm.VPMAXUD(other, v.AsX(), v.AsX())
		}
		asm.VMOVD(v.AsX(), result)
		asm.Store(result, asm.ReturnIndex(i))
	}
	leave()
}
