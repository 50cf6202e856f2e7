// Command leabra generates the AVX2 loops of models/leabra/kernel. Each one follows its Go twin operation for operation.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	if err := os.Chdir("../../models/leabra/kernel"); err != nil {
		log.Fatal(err)
	}
	if err := flag.Set("out", "avx2_amd64.s"); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
	build.ConstraintExpr("!purego")
	for _, kernel := range []func(){changes, send, integrate, membrane, nxx1, rate, average, chl, xcal} {
		kernel()
	}
	build.Generate()
}

const tiny = 1e-15

func flush(x vec) vec               { return x.and(x.above(number(tiny))) }
func toward(x, goal, share vec) vec { return x.add(share.mul(goal.sub(x))) }
func keepLargest(largest, x vec)    { build.VMAXPS(largest.reg, x.reg, largest.reg) }

func changes() {
	build.Implement("changesAVX2")
	c, s := loadSettings(), over("y", "sent", "delta", "who")
	count := build.GP64()
	build.XORQ(count, count)
	s.each("units", func() {
		y, old := s.load("y"), s.load("sent")
		next := y.sub(old).abs().above(c.get("Delta")).pick(y, old).and(y.above(c.get("Threshold")))
		s.store("sent", next)
		s.store("delta", next.sub(old))

		changed, unit := build.GP64(), build.GP64()
		build.VMOVMSKPS(next.differs(old).reg, changed.As32())
		build.TESTL(changed.As32(), changed.As32())
		build.JZ(operand.LabelRef("listed"))
		build.Label("list")
		build.TZCNTL(changed.As32(), unit.As32()) // without BMI this runs as BSF, which agrees unless changed is 0
		build.ADDQ(s.index, unit)
		build.MOVL(unit.As32(), operand.Mem{Base: s.rows["who"], Index: count, Scale: 4})
		build.INCQ(count)
		build.LEAL(operand.Mem{Base: changed, Disp: -1}, unit.As32())
		build.ANDL(unit.As32(), changed.As32())
		build.JNZ(operand.LabelRef("list"))
		build.Label("listed")
	})
	build.Store(count, build.ReturnIndex(0))
	leave()
}

// send takes several senders in each pass over the receivers, which saves loads and stores, and keeps several rows streaming in.
func send() {
	build.Implement("sendAVX2")
	s := over("inflow", "weights", "delta", "who")
	left := build.Load(build.Param("who").Len(), build.GP64())
	scale := broadcast(address(build.Param("scale")))
	for _, together := range []int{6, 2, 1} {
		label := fmt.Sprint("by", together)
		build.Label(label)
		build.CMPQ(left, operand.U8(together))
		build.JLT(operand.LabelRef(label + "_done"))
		rows := make([]reg.Register, together)
		gains := make([]vec, together)
		for i := range rows {
			rows[i] = build.GP64()
			build.MOVLQSX(operand.Mem{Base: s.rows["who"], Disp: 4 * i}, rows[i])
			gains[i] = scale.mul(broadcast(operand.Mem{Base: s.rows["delta"], Index: rows[i], Scale: 4}))
			build.IMULQ(s.length, rows[i])
			build.LEAQ(operand.Mem{Base: s.rows["weights"], Index: rows[i], Scale: 4}, rows[i])
		}
		s.each(label+"_units", func() {
			inflow := s.load("inflow")
			for i, row := range rows {
				product := fresh()
				build.VMULPS(s.at(row), gains[i].reg, product.reg)
				inflow = inflow.add(product)
			}
			s.store("inflow", inflow)
		})
		build.ADDQ(operand.U8(4*together), s.rows["who"])
		build.SUBQ(operand.U8(together), left)
		build.JMP(operand.LabelRef(label))
		build.Label(label + "_done")
	}
	s = over("raw", "inflow")
	s.each("deliver", func() {
		s.store("raw", s.load("raw").add(s.load("inflow")))
		s.store("inflow", zero())
	})
	leave()
}

func integrate() {
	build.Implement("integrateAVX2")
	s := over("ge", "raw", "drive")
	rate := broadcast(address(build.Param("rate")))
	s.each("units", func() { s.store("ge", toward(s.load("ge"), s.load("raw").add(s.load("drive")), rate)) })
	leave()
}

func membrane() {
	build.Implement("membraneAVX2")
	c := loadSettings()
	s := over("vm", "current", "ge", "gi", "ga", "noise")
	highest := zero()
	s.each("units", func() {
		vm, leak := s.load("vm"), c.get("Gl")
		e := s.load("ge").mul(c.get("Ge"))
		i := s.load("gi").mul(c.get("Gi"))
		a := s.load("ga").mul(c.get("Ga"))
		current := e.mul(c.get("Ee").sub(vm)).add(leak.mul(c.get("El").sub(vm))).add(i.mul(c.get("Ei").sub(vm))).sub(a.mul(vm))
		load := c.get("Rate").mul(e.add(leak).add(i).add(a))
		dt := c.get("Rate").div(load.mul(number(1 / 1.5)).larger(number(1)))
		s.store("current", current)
		s.store("vm", flush(vm.add(dt.mul(current)).add(s.load("noise"))).smaller(c.get("Ceiling")))
		keepLargest(highest, load)
	})
	highest.returnLargest()
}

func nxx1() {
	build.Implement("nxx1AVX2")
	c := loadSettings()
	s := over("y", "vm", "live")
	largest := zero()
	entry := func(index vec, offset int) vec {
		out := zero()
		all := bits(math.MaxUint32)
		from := address(c.Field("Table").Index(offset))
		from.Index, from.Scale = index.reg, 4
		build.VGATHERDPS(all.reg, from, out.reg)
		// A gather's three registers must differ, so this keeps them all in use until after it.
		build.VPTEST(all.reg, index.reg)
		return out
	}
	s.each("units", func() {
		x, end := s.load("vm").sub(c.get("Theta")), number(230)
		place := x.sub(number(-0.03)).mul(number(1000))
		within := place.larger(zero()).smaller(end)
		index, whole := within.truncate()
		smooth := toward(entry(index, 0), entry(index, 1), within.sub(whole))
		gx := c.get("Gain").mul(x)
		y := place.above(end).pick(gx.div(gx.add(number(1))), smooth).and(place.above(zero())).mul(s.load("live"))
		keepLargest(largest, y.sub(s.load("y")).abs())
		s.store("y", y)
	})
	largest.returnLargest()
}

// exp sums its series in float64, four lanes at a time.
func exp(z vec) vec {
	twos, _ := z.mul(number(math.Log2E)).add(number(0.5)).truncate()
	var halves [2]reg.VecVirtual
	for half := range halves {
		r := z.widen(half, build.VCVTPS2PD)
		wideTwos := twos.widen(half, build.VCVTDQ2PD)
		p := double(1.0 / 3628800)
		build.VFMADD231PD(wideTwos.reg, double(-math.Ln2).reg, r.reg)
		for _, factorial := range []float64{362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1} {
			build.VFMADD213PD(double(1/factorial).reg, r.reg, p.reg)
		}
		halves[half] = build.YMM()
		build.VCVTPD2PSY(p.reg, halves[half].AsX())
	}
	p := fresh()
	build.VINSERTF128(operand.U8(1), halves[1].AsX(), halves[0], p.reg)
	build.VPSLLD(operand.U8(23), twos.reg, twos.reg)
	return p.apply(build.VPADDD, twos)
}

const footHeight, footEnd, rampEnd, rampRise = 0.18953523, -0.05, 0.01, 0.38439906

// activation is F, given e^(-600x). Its foot and its top share one division.
func activation(x, growth vec) vec {
	negative := x.below(zero())
	shortfall := number(10).sub(x.div(number(0.005))).div(number(10)).larger(zero())
	gx := number(100).mul(number(1).sub(number(0.1).mul(shortfall))).mul(x)
	curved := negative.pick(number(footHeight), gx).div(negative.pick(growth, gx).add(number(1)))
	ramp := number(1).sub(number(rampEnd).sub(x).div(number(rampEnd))).mul(number(rampRise)).add(number(footHeight / 2))
	return x.below(number(rampEnd)).unless(negative).pick(ramp, curved).and(x.above(number(footEnd)))
}

// rate makes three passes, because one would be too long a chain for the processor to overlap with the next.
func rate() {
	build.Implement("rateAVX2")
	c := loadSettings()
	s := over("y", "vm", "ge", "gi", "live", "scratch")
	s.rows["x"] = s.rows["scratch"]
	s.rows["growth"] = build.GP64()
	build.LEAQ(operand.Mem{Base: s.rows["x"], Index: s.length, Scale: 4}, s.rows["growth"])
	s.each("excess", func() {
		y := s.load("y")
		vm := s.load("vm")
		theta := c.get("Theta")
		opposing := c.get("Gi").mul(s.load("gi")).mul(c.get("Ei").sub(theta)).add(c.get("Gl").mul(c.get("El").sub(theta)))
		excess := s.load("ge").mul(c.get("Ge")).sub(opposing.div(theta.sub(c.get("Ee"))))
		s.store("x", y.below(number(0.01)).and(vm.atMost(theta)).pick(vm.sub(theta), excess))
	})
	s.each("foot", func() {
		s.store("growth", exp(s.load("x").larger(number(footEnd)).smaller(zero()).mul(number(-600))))
	})
	s.each("units", func() {
		goal := activation(s.load("x"), s.load("growth"))
		s.store("y", flush(toward(s.load("y"), goal, c.get("Dt"))).mul(s.load("live")))
	})
	leave()
}

func average() {
	build.Implement("averageAVX2")
	s := over("ss", "s", "m", "y")
	follow := func(row string, x vec, rate float32) vec {
		next := flush(toward(s.load(row), x, number(rate)))
		s.store(row, next)
		return next
	}
	s.each("units", func() { follow("m", follow("s", follow("ss", s.load("y"), 0.5), 0.5), 0.1) })
	leave()
}

func softBound(change, w vec) vec {
	return change.mul(change.above(zero()).pick(number(1).sub(w), w))
}

func move(s sweep, learns, w, change vec) {
	s.store("w", learns.pick(flush(w.add(change)).smaller(number(1)), w))
}

// enhance derives the effective weights of the links that have learned.
func enhance(c settings, s sweep, learned func() vec) {
	offset := settings{c.Field("Contrast")}.get("Offset")
	faint := number(1e-5)
	one := number(1)
	sixth := func(x vec) vec {
		x = x.and(x.above(faint))
		cube := x.mul(x).mul(x)
		return cube.mul(cube)
	}
	s.each("contrast", func() {
		w := s.load("w")
		up, down := sixth(w), sixth(offset.mul(one.sub(w)))
		s.store("effective", learned().pick(up.div(up.add(down)), s.load("effective")))
	})
}

func chl() {
	build.Implement("chlAVX2")
	c := loadSettings()
	s := over("w", "effective", "minus", "plus")
	learns := func() vec { return s.load("minus").larger(s.load("plus")).above(number(0.01)) }
	goal := c.get("Correction").mul(c.get("Plus"))
	errorShare := number(1).sub(c.get("Hebb"))
	s.each("links", func() {
		w := s.load("w")
		minus := s.load("minus")
		plus := s.load("plus")
		hebb := plus.mul(goal.sub(w))
		e := c.get("Plus").mul(plus).sub(c.get("Minus").mul(minus))
		change := c.get("Rate").mul(c.get("Hebb").mul(hebb).add(errorShare.mul(softBound(e, w))))
		move(s, learns(), w, change)
	})
	enhance(c, s, learns)
	leave()
}

// xcal works in passes, for the same reason as rate. Each fetches a part of the next row to learn.
func xcal() {
	build.Implement("xcalAVX2")
	c := loadSettings()
	s := over("w", "effective", "moment", "mix", "m", "long", "share", "scratch")
	largest := zero()
	fetching := func(row string) func() {
		next := build.Load(c.Field("Ahead"), build.GP64())
		build.LEAQ(operand.Mem{Base: s.rows[row], Index: next, Scale: 4}, next)
		return func() { build.PREFETCHT0(s.at(next)) }
	}

	fetch := fetching("moment")
	floor := c.get("Norm").larger(c.get("Floor"))
	mix := c.get("Mix")
	m := c.get("M")
	tenth := number(0.1)
	least := number(tiny)
	s.each("drive", func() {
		fetch()
		u := mix.mul(s.load("mix"))
		dip := u.mul(number(-9))
		check := func(threshold vec) vec { return u.above(threshold.mul(tenth)).pick(u.sub(threshold), dip) }
		d := check(m.mul(s.load("m"))).add(s.load("share").mul(check(s.load("long")))).unless(u.below(number(0.0001)))
		size := d.abs()
		keepLargest(largest, size)
		s.store("scratch", size.larger(floor))
		moment := c.get("Momentum").mul(s.load("moment")).add(d)
		s.store("moment", moment.and(moment.abs().above(least)))
	})

	fetch = fetching("w")
	rate, ceiling := c.get("Rate"), c.get("Ceiling")
	s.each("links", func() {
		fetch()
		w, moment := s.load("w"), s.load("moment")
		move(s, moment.differs(zero()), w, softBound(rate.mul(moment).div(s.load("scratch").smaller(ceiling)), w))
	})

	fetch = fetching("effective")
	enhance(c, s, func() vec {
		fetch()
		return s.load("moment").differs(zero())
	})
	largest.returnLargest()
}
