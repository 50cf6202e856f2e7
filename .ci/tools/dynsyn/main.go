// Command dynsyn generates the dynamic synapse's AVX2 kernel. Its twin is sweepGo in models/dynsyn/kernel.go.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The rows of the taps, in the order of kernel.go.
const (
	rho1 = iota
	rho2
	rho3
	rho4
	twoRho2
	threeRho3
	fourRho4
	gain
	rest
)

const (
	rowBytes = 32
	lead     = 3 // zeros before the first input
	products = 9
)

func zeroed() reg.VecVirtual {
	v := build.YMM()
	build.VXORPD(v, v, v)
	return v
}

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("sweepAVX2", build.NOSPLIT, "func(x, d []float64, taps, totals *[9][4]float64)")
	build.Pragma("noescape")
	x := operand.Mem{Base: build.Load(build.Param("x").Base(), build.GP64())}
	d := operand.Mem{Base: build.Load(build.Param("d").Base(), build.GP64())}
	n := build.Load(build.Param("d").Len(), build.GP64())
	taps := operand.Mem{Base: build.Load(build.Param("taps"), build.GP64())}
	totals := operand.Mem{Base: build.Load(build.Param("totals"), build.GP64())}
	tap := func(row int) operand.Mem { return taps.Offset(row * rowBytes) }

	var sums [products]reg.VecVirtual
	for k := range sums {
		sums[k] = zeroed()
	}
	s, r := zeroed(), zeroed()
	i := build.GP64()
	build.XORQ(i, i)
	input := func(lag int) reg.VecVirtual {
		v := build.YMM()
		build.VMOVUPD(x.Idx(i, 8).Offset((lead-lag)*8), v)
		return v
	}

	build.Label("block")
	x0 := input(0)
	x1 := input(1)
	ds := build.YMM()
	dr := build.YMM()
	build.VMULPD(tap(rho1), x1, dr)
	build.VADDPD(x0, dr, ds)
	for lag, rows := range [][2]int{{rho2, twoRho2}, {rho3, threeRho3}} {
		past := input(lag + 2)
		build.VFMADD231PD(tap(rows[0]), past, ds)
		build.VFMADD231PD(tap(rows[1]), past, dr)
	}
	build.VFMADD231PD(tap(fourRho4), s, dr)
	build.VFMADD132PD(tap(rho4), dr, r)
	build.VFMADD132PD(tap(rho4), ds, s)

	sx := build.YMM()
	rx := build.YMM()
	e := build.YMM()
	build.VMULPD(s, x0, sx)
	build.VMULPD(r, x0, rx)
	build.VMOVUPD(d.Idx(i, 8), e)
	build.VFMSUB231PD(tap(rest), x0, e)
	build.VFMADD231PD(tap(gain), sx, e)
	for k, pair := range [products][2]reg.VecVirtual{{e, e}, {e, sx}, {e, rx}, {e, x0}, {sx, sx}, {sx, rx}, {sx, x0}, {rx, rx}, {rx, x0}} {
		build.VFMADD231PD(pair[0], pair[1], sums[k])
	}
	build.ADDQ(operand.U8(4), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("block"))

	for k, sum := range sums {
		build.VMOVUPD(sum, totals.Offset(k*rowBytes))
	}
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
