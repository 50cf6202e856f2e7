package snnfwt

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// leak returns rest - lam·v, where rest names a constant.
func (g *group) leak(rest string) vectors {
	lost := g.voltages.values().with(v.Vec.Mul, g.constant("lam"))
	a := g.constant(rest)
	return each(func(i int) v.Vec { return a.Sub(lost[i]) })
}

// eachTick takes the group through the ticks, given what tick t adds to the voltages.
func (g *group) eachTick(inflow func(t v.Int) vectors) {
	kept := g.walk(g.kept)
	t := v.Param("first").Int().Var()
	v.Repeat(func() v.Condition {
		g.keepTraces(kept)
		g.fire(g.voltages.values().plus(inflow(t.Int)))
		v.If(g.worker.Field("seeksSaturation").Int().Differs(v.N(0)), g.seekSaturation)
		for _, w := range g.walks {
			for _, cursor := range w.cursors {
				cursor.Advance(w.step)
			}
		}
		t.Advance(v.N(1))
		return t.Less(v.Param("end").Int())
	})
}

func (g *group) keepTraces(lines []v.Cursor) {
	traces := g.traces.values()
	keepAll := func() {
		for i, trace := range traces {
			chunk, lane := member(i)
			lines[chunk].At(lane).Store(trace)
		}
	}
	keepOdd := func() {
		for n, line := range lines {
			chunk := traces[n*vectorsInChunk():][:vectorsInChunk()]
			odds := v.Odds(chunk[0], chunk[len(chunk)-1]).Unshuffle()
			v.Narrow(func() { line.Store(odds) })
		}
	}
	keeps := g.block.Field("keeps").Int()
	v.If(keeps.Differs(v.N(noTraces)), func() { v.IfElse(keeps.Equal(v.N(everyTrace)), keepAll, keepOdd) })
}

// fire ends a tick in which the voltages have reached u.
func (g *group) fire(u vectors) {
	vth := g.constant("vth")
	for i := range u {
		g.fired[i] = u[i].AtLeast(vth)
	}
	theta := g.constant("theta")
	for i, fired := range g.fired {
		g.voltages[i].Set(vth.Min(u[i].SubWhere(fired, theta))) // in this order, so that the padding's NaN stays
	}
	decay, floor, minusOne := g.constant("dS"), v.Float32(traceFloor).As(v.I32), v.Float32(-1)
	for i, fired := range g.fired {
		left := decay.Mul(g.traces[i].Vec).As(v.I32).Max(floor).As(v.F32) // traces compare as integers do, which is cheaper
		g.traces[i].Set(left.SubWhere(fired, minusOne))
		g.counts[i].Set(g.counts[i].Tally(fired))
	}
}

func (g *group) seekSaturation() {
	highest := v.Float32(-math.MaxFloat32)
	for _, voltage := range g.voltages {
		highest = voltage.Max(highest) // which passes over a NaN
	}
	v.If(highest.AtLeast(g.constant("vth")).Bits().Differs(v.N(0)), func() { g.worker.Field("sawSaturation").SetInt(v.N(1)) })
}
