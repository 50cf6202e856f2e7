// Command samact generates the AVX2 kernels of models/samact/core. Each mirrors the Go function of the same name
// in kernels.go, which says what it computes. Run it with go generate ./models/samact/core.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes = 32
	chunk       = 8 // the most vectors of a row that are held in registers at once
)

var asm = build.NewContext()

func main() {
	commandLine := flag.NewFlagSet("samact", flag.ExitOnError)
	flags := build.NewFlags(commandLine)
	commandLine.Parse(os.Args[1:])
	asm.ConstraintExpr("!purego")
	integrateLayer()
	sumDemands()
	updateWeights()
	sumGroups()
	spreadGroups()
	measureWeights()
	prefetch()
	file, _ := asm.Result() // Main reports its errors
	file.Includes = append(file.Includes, "go_asm.h")
	os.Exit(build.Main(flags.Config(), asm))
}

// function starts a kernel. Its structures are passed as plain pointers, and their fields are reached by field.
func function(name, signature string) {
	asm.Function(name + "AVX2")
	asm.Attributes(build.NOSPLIT)
	asm.SignatureExpr(signature)
}

// field addresses a field by the name that the compiler gives its offset in go_asm.h: "cells_sum".
func field(structure reg.Register, name string) operand.Mem {
	return operand.Mem{Base: structure, Symbol: operand.Symbol{Name: name}}
}

// length addresses the length of a field that is a slice.
func length(structure reg.Register, name string) operand.Mem { return field(structure, name).Offset(8) }

func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

func indexed(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

func load(from operand.Op) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func argument(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func base(slice string) reg.Register { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }

// end returns the address just past a slice argument whose elements have this size.
func end(slice string, size uint8) reg.Register {
	r := asm.Load(asm.Param(slice).Len(), asm.GP64())
	asm.LEAQ(indexed(base(slice), r, size), r)
	return r
}

func zero() reg.GPVirtual {
	r := asm.GP64()
	asm.XORL(r.As32(), r.As32())
	return r
}

// inBytes turns a number of lanes into bytes.
func inBytes(lanes reg.Register) reg.Register {
	asm.SHLQ(operand.Imm(2), lanes)
	return lanes
}

func vector(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVDQU(from, v)
	return v
}

func broadcast(from operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VPBROADCASTD(from, v)
	return v
}

func zeros(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for k := range vectors {
		vectors[k] = asm.YMM()
		asm.VPXOR(vectors[k], vectors[k], vectors[k])
	}
	return vectors
}

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func place(label operand.LabelRef) { asm.Label(string(label)) }

// repeat emits body, adds step to counter, and goes round again while counter is below limit.
func repeat(name string, counter reg.Register, step, limit operand.Op, body func()) {
	top := newLabel(name)
	place(top)
	body()
	asm.ADDQ(step, counter)
	asm.CMPQ(counter, limit)
	asm.JB(top)
}

// eachLine emits body for every line that spikes in a field of type Spikes. Body may change the line's register.
func eachLine(structure reg.Register, name string, body func(line reg.Register)) {
	words := load(field(structure, name))
	first := zero()
	limit := load(length(structure, name))
	asm.SHLQ(operand.Imm(6), limit)
	repeat("word", first, operand.Imm(64), limit, func() {
		top, done := newLabel("line"), newLabel("silent")
		word, line := load(at(words)), asm.GP64()
		asm.TESTQ(word, word)
		asm.JZ(done)
		place(top)
		asm.TZCNTQ(word, line)
		asm.ADDQ(first, line)
		body(line)
		asm.BLSRQ(word, word)
		asm.JNZ(top)
		place(done)
		asm.ADDQ(operand.Imm(8), words)
	})
}

// eachChunk emits body once for each length of row, and runs the one that fits over the whole row.
// The stride and the column are in bytes.
func eachChunk(stride reg.Register, body func(vectors int, column reg.Register)) {
	column, done := zero(), newLabel("done")
	for vectors := 1; vectors < chunk; vectors *= 2 {
		wider := newLabel("wider")
		asm.CMPQ(stride, operand.U32(vectors*vectorBytes))
		asm.JNE(wider)
		body(vectors, column)
		asm.JMP(done)
		place(wider)
	}
	repeat("chunk", column, operand.U32(chunk*vectorBytes), stride, func() { body(chunk, column) })
	place(done)
}

func addRow(row operand.Mem, sums []reg.VecVirtual) {
	for k, sum := range sums {
		asm.VPADDD(row.Offset(k*vectorBytes), sum, sum)
	}
}

// shifted returns term.of(v).
func shifted(v reg.VecVirtual, shift, bias, negativeBias operand.Op) reg.VecVirtual {
	t := asm.YMM()
	asm.VPSRAD(operand.Imm(31), v, t)
	asm.VPAND(negativeBias, t, t)
	asm.VPADDD(bias, t, t)
	asm.VPADDD(v, t, t)
	asm.VPSRAVD(shift, t, t)
	return t
}

// signs returns the sign bit of each lane.
func signs(v reg.VecVirtual) reg.GPVirtual {
	r := asm.GP64()
	asm.VMOVMSKPS(v, r.As32())
	return r
}

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}
