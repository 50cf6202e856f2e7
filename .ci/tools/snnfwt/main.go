// Command snnfwt generates the AVX2 kernels of models/snnfwt. Run it with "go generate ./models/snnfwt".
//
// Each kernel repeats its twin in kernel.go operation for operation, with no fused multiply-add.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes       = 8
	vectorBytes = 4 * lanes
	signature   = "func(c *cells, b *block, q *weights)"
)

var one, traceFloor, laneNumbers operand.Mem

func main() {
	// The kernels take the model's own types. Its plain Go build type-checks without the files generated here.
	if err := os.Setenv("GOFLAGS", "-tags=purego"); err != nil {
		log.Fatal(err)
	}
	if err := os.Chdir("../../models/snnfwt"); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
	build.ConstraintExpr("!purego")

	one = build.ConstData("one", operand.F32(1))
	traceFloor = build.ConstData("traceFloor", operand.F32(1e-20))
	laneNumbers = build.GLOBL("laneNumbers", build.RODATA|build.NOPTR)
	for i := range lanes {
		build.DATA(4*i, operand.U32(i))
	}

	receptors("receptorsAVX2", signature, false)
	receptors("noisyReceptorsAVX2", "func(c *cells, b *block, key uint32)", true)
	for _, n := range [][2]int{{2, 0}, {1, 1}, {3, 1}, {1, 3}} {
		neurons("rows", 1, n[0], n[1])
		neurons("bands", 2, n[0], n[1])
	}
	neurons("bands", 2, 2, 2)
	neurons("bands", 2, 4, 4)
	build.Generate()
}

// loop is what all kernels share: the walk over a block, and the end of a neuron's tick.
// Pointers stand at the end of the row, and the index rises to 0.
type loop struct {
	c, b                       gotypes.Component
	index, spike               reg.Register
	v, x, count                operand.Mem
	lam, vth, theta, dS, floor reg.VecVirtual
	one                        reg.VecVirtual

	rows, rowStart, spikeGap operand.Mem // on the stack, since registers are short
	moves                    []move
}

// move takes a pointer to the next row.
type move struct {
	pointer reg.Register
	bytes   operand.Mem
}

func newLoop(name, signature string) *loop {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	l := &loop{c: build.Dereference(build.Param("c")), b: build.Dereference(build.Param("b")), index: build.GP64()}
	l.rows, l.rowStart = l.local("rows", 1), l.local("vectors", -vectorBytes)
	l.v, l.x, l.count = l.own("v"), l.own("x"), l.own("count")

	l.spike = l.field("first")
	build.SHRQ(operand.U8(3), l.spike)
	build.ADDQ(address(l.c.Field("spike").Base()), l.spike)
	gap := l.field("stride")
	build.SHRQ(operand.U8(3), gap)
	build.SUBQ(address(l.b.Field("vectors")), gap)
	l.spikeGap = build.AllocLocal(8)
	build.MOVQ(gap, l.spikeGap)
	l.moves = append(l.moves, move{l.spike, l.spikeGap})

	l.lam, l.vth, l.theta, l.dS = l.constant("lam"), l.constant("vth"), l.constant("theta"), l.constant("dS")
	l.one, l.floor = broadcast(one), broadcast(traceFloor)
	return l
}

func address(c gotypes.Component) operand.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return resolved.Addr
}

func (l *loop) field(name string) reg.Register { return build.Load(l.b.Field(name), build.GP64()) }

// local keeps a multiple of one of the block's fields on the stack.
func (l *loop) local(name string, times int32) operand.Mem {
	value, slot := l.field(name), build.AllocLocal(8)
	build.IMUL3Q(operand.I32(times), value, value)
	build.MOVQ(value, slot)
	return slot
}

// own returns the current vector of one of the updated neurons' own variables.
func (l *loop) own(variable string) operand.Mem {
	return l.walk(variable, l.b.Field("first"), "stride", 1)
}

// walk returns a place in a variable that starts at slot first and moves step slots for each neuron.
func (l *loop) walk(variable string, first gotypes.Component, stride string, step int) operand.Mem {
	pointer := build.Load(first, build.GP64())
	build.SHLQ(operand.U8(2), pointer)
	build.ADDQ(address(l.c.Field(variable).Base()), pointer)
	for range step {
		build.SUBQ(l.rowStart, pointer)
	}
	l.moves = append(l.moves, move{pointer, l.local(stride, 4)})
	return operand.Mem{Base: pointer, Index: l.index, Scale: uint8(step)}
}

func (l *loop) constant(name string) reg.VecVirtual {
	return broadcast(address(l.c.Field("k").Field(name)))
}

func broadcast(m operand.Mem) reg.VecVirtual {
	y := build.YMM()
	build.VBROADCASTSS(m, y)
	return y
}

// spill moves a vector to the stack.
func spill(y reg.VecVirtual) operand.Mem {
	slot := build.AllocLocal(vectorBytes)
	build.VMOVUPS(y, slot)
	return slot
}

// do returns left op right in a new register.
func do(op func(...operand.Op), left, right operand.Op) reg.VecVirtual {
	y := build.YMM()
	op(right, left, y)
	return y
}

func load(m operand.Mem) reg.VecVirtual {
	y := build.YMM()
	build.VMOVUPS(m, y)
	return y
}

// run emits the loops. inflow returns what the tick adds to v, given the leak a - lam·v.
func (l *loop) run(a reg.VecVirtual, startRow func(), inflow func(v, leak reg.VecVirtual) reg.VecVirtual) {
	const greaterOrEqual = 0x1d
	build.Label("row")
	build.MOVQ(l.rowStart, l.index)
	startRow()
	build.Label("vector")
	v := load(l.v)
	u := do(build.VADDPS, v, inflow(v, do(build.VSUBPS, a, do(build.VMULPS, v, l.lam))))

	fired := build.YMM()
	build.VCMPPS(operand.U8(greaterOrEqual), l.vth, u, fired)
	v = do(build.VMINPS, do(build.VSUBPS, u, do(build.VANDPS, fired, l.theta)), l.vth)
	x := do(build.VADDPS, do(build.VMAXPS, do(build.VMULPS, l.dS, l.x), l.floor), do(build.VANDPS, fired, l.one))
	count := do(build.VPSUBD, load(l.count), fired) // a true lane is -1
	build.VMOVUPS(v, l.v)
	build.VMOVUPS(x, l.x)
	build.VMOVUPS(count, l.count)
	bits := build.GP32()
	build.VMOVMSKPS(fired, bits)
	build.MOVB(bits.As8(), operand.Mem{Base: l.spike})

	build.INCQ(l.spike)
	build.ADDQ(operand.U8(vectorBytes), l.index)
	build.JNZ(operand.LabelRef("vector"))
	for _, m := range l.moves {
		build.ADDQ(m.bytes, m.pointer)
	}
	build.DECQ(l.rows)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}

func receptors(name, signature string, noisy bool) {
	l := newLoop(name, signature)
	current := l.own("current")
	drive := l.own("drive")
	dI := l.constant("dI")
	startRow := func() {}
	addNoise := func(sum reg.VecVirtual) reg.VecVirtual { return sum }
	if noisy {
		startRow, addNoise = l.noise()
	}
	l.run(l.constant("aReceptor"), startRow, func(_, leak reg.VecVirtual) reg.VecVirtual {
		j := load(current)
		build.VMOVUPS(do(build.VADDPS, do(build.VMULPS, j, dI), drive), current)
		return addNoise(do(build.VADDPS, leak, j))
	})
}

// noise returns the code that starts a row's keys, and the code that adds noise·jitter(key) to a sum.
func (l *loop) noise() (startRow func(), add func(reg.VecVirtual) reg.VecVirtual) {
	splat := func(r reg.Register) reg.VecVirtual {
		y := build.YMM()
		build.VMOVD(r, y.AsX())
		build.VPBROADCASTD(y.AsX(), y)
		return y
	}
	word := func(n uint32) operand.Mem {
		r := build.GP32()
		build.MOVL(operand.U32(n), r)
		return spill(splat(r))
	}
	first := word(0x85ebca6b)
	second := word(0xc2b2ae35)
	next := word(lanes)
	byteOnes := word(0x01010101)
	wordOnes := word(0x00010001)
	mean := word(510)
	scale, keys := spill(l.constant("noise")), build.YMM()
	key := build.Load(build.Param("key"), build.GP32())
	width := build.GP32()
	build.MOVL(address(l.b.Field("width")), width)

	fold := func(z reg.VecVirtual, shift uint8) reg.VecVirtual {
		return do(build.VXORPS, z, do(build.VPSRLD, z, operand.U8(shift)))
	}
	startRow = func() {
		build.VPADDD(laneNumbers, splat(key), keys)
		build.ADDL(width, key)
	}
	return startRow, func(sum reg.VecVirtual) reg.VecVirtual {
		z := fold(do(build.VPMULLD, fold(do(build.VPMULLD, fold(keys, 16), first), 13), second), 16)
		build.VPADDD(next, keys, keys)
		jitter := do(build.VPSUBD, do(build.VPMADDWD, do(build.VPMADDUBSW, z, byteOnes), wordOnes), mean)
		build.VCVTDQ2PS(jitter, jitter)
		return do(build.VADDPS, sum, do(build.VMULPS, jitter, scale))
	}
}

// neurons emits the kernel for arrays with these numbers of synapses, which read every step-th trace.
func neurons(layer string, step, excitatory, inhibitory int) {
	l := newLoop(fmt.Sprintf("%s%d%d", layer, excitatory, inhibitory), signature)
	synapses := excitatory + inhibitory
	weights := make([]operand.Op, synapses)
	q := build.Dereference(build.Param("q"))
	for s := range weights {
		weight := broadcast(address(q.Index(s)))
		weights[s] = weight
		if synapses > 2 {
			weights[s] = spill(weight)
		}
	}
	a := l.constant("a")
	eEx := l.constant("eEx")
	eIh := l.constant("eIh")
	traces := make([]operand.Mem, synapses)
	for s := range traces {
		traces[s] = l.walk("x", l.b.Field("from").Index(s), "fromStride", step)
	}

	conductance := func(from, to int) (g reg.VecVirtual) {
		for s := from; s < to; s++ {
			x := load(traces[s].Offset(4 - 4*step)) // from the even column before, which is aligned
			if step == 2 {
				build.VSHUFPS(operand.U8(0xdd), traces[s].Offset(vectorBytes-4), x, x) // the odd columns, halves interleaved
			}
			x = do(build.VMULPS, x, weights[s])
			if s > from {
				x = do(build.VADDPS, g, x)
			}
			g = x
		}
		if step == 2 {
			build.VPERMPD(operand.U8(0xd8), g, g) // back in order
		}
		return g
	}
	l.run(a, func() {}, func(v, sum reg.VecVirtual) reg.VecVirtual {
		sum = do(build.VADDPS, sum, do(build.VMULPS, conductance(0, excitatory), do(build.VSUBPS, eEx, v)))
		if inhibitory > 0 {
			sum = do(build.VADDPS, sum, do(build.VMULPS, conductance(excitatory, synapses), do(build.VSUBPS, eIh, v)))
		}
		return sum
	})
}
