package snnfwt

import (
	"math"

	v "github.com/synaptick/synaptick/tools/vector"
)

// leak returns rest - lam·v, where rest names a constant.
func (ch *chunk) leak(rest string) vectors {
	lost := ch.voltages.values().with(v.Vec.Mul, ch.constant("lam"))
	a := ch.constant(rest)
	return each(func(i int) v.Vec { return a.Sub(lost[i]) })
}

// eachTick takes the group through the ticks, given what tick t adds to a chunk's voltages.
// Most go through a bare loop. The last, and all of them if saturation is sought, go through one that also reports.
func (g *group) eachTick(inflow func(ch *chunk, t v.Int) vectors) {
	kept := g.walk(g.kept)
	t, last := v.Param("first").Int().Var(), v.Param("end").Int().Sub(v.N(1))
	tick := func(fire func()) {
		g.keepTraces(kept)
		for _, ch := range g.chunks {
			ch.voltages.set(ch.voltages.values().plus(inflow(ch, t.Int)))
		}
		fire()
		for _, move := range g.moves {
			move()
		}
		t.Advance(v.N(1))
	}
	seeks := func() v.Condition { return g.worker.Field("seeksSaturation").Int().Differs(v.N(0)) }
	unfetched := g.chunks[0].places.Cursor() // one in each tick, since all at once would stall the loads
	end := g.chunks[0].places.At(v.N(len(g.chunks)))
	unfetched.SetIf(t.Greater(v.N(0)), end) // an earlier call of this round has fetched them
	anyUnfetched := func() v.Condition { return unfetched.Before(end.Address()) }
	v.While(t.Less(seeks().Choose(t.Int, last)), func() {
		v.If(anyUnfetched(), func() { g.fetchAhead(unfetched) })
		tick(func() {
			for _, ch := range g.chunks {
				ch.fire()
			}
		})
	})
	v.While(anyUnfetched(), func() { g.fetchAhead(unfetched) })
	v.Repeat(func() v.Condition {
		tick(func() {
			v.If(seeks(), g.seekSaturation)
			g.fireAndKeepSpikes()
		})
		return t.AtMost(last)
	})
}

func (g *group) fireAndKeepSpikes() {
	spikes := g.cells.Field("spike").Elements().Past(g.first.ShiftRight(v.N(3))).Cursor()
	for _, ch := range g.chunks {
		bytes := spikes.Past(ch.offset("slot").ShiftRight(v.N(3)))
		for i, fired := range ch.fire() {
			bytes.Past(v.N(i * v.Lanes(v.F32) / 8)).StoreMask(fired)
		}
	}
}

func (g *group) keepTraces(lines v.Cursor) {
	keepAll := func() {
		for _, ch := range g.chunks {
			ch.traces.values().storeAt(lines.At(ch.offset("to")))
		}
	}
	keepOdd := func() {
		oddLanes := v.PerLane(v.I32, func(lane int) int64 { return int64(2*lane + 1) })
		for _, ch := range g.chunks {
			var odds v.Vec
			if wide() {
				odds = ch.traces[0].Permute(oddLanes)
			} else {
				odds = v.Odds(ch.traces[0].Vec, ch.traces[1].Vec).Unshuffle()
			}
			v.Narrow(func() { lines.At(ch.offset("to")).Store(odds) })
		}
	}
	keeps := g.block.Field("keeps").Int()
	v.If(keeps.Differs(v.N(noTraces)), func() { v.IfElse(keeps.Equal(v.N(everyTrace)), keepAll, keepOdd) })
}

// fire ends a tick whose inflow has been added to the voltages.
func (ch *chunk) fire() (fired []v.Mask) {
	vth := ch.constant("vth")
	for _, u := range ch.voltages {
		fired = append(fired, u.AtLeast(vth))
	}
	theta := ch.constant("theta")
	for i, u := range ch.voltages {
		u.Set(vth.Min(u.SubWhere(fired[i], theta))) // in this order, so that the padding's NaN stays
	}
	decay, floor, minusOne := ch.constant("dS"), ch.floor(), ch.minusOne()
	for i, trace := range ch.traces {
		left := decay.Mul(trace.Vec).As(v.I32).Max(floor).As(v.F32) // traces compare as integers do, which is cheaper
		trace.Set(left.SubWhere(fired[i], minusOne))
		ch.counts[i].Set(ch.tally(ch.counts[i].Vec, fired[i]))
	}
	return fired
}

// seekSaturation notes whether fire will leave any voltage at the threshold.
func (g *group) seekSaturation() {
	highest := v.Float32(-math.MaxFloat32)
	for _, ch := range g.chunks {
		for _, u := range ch.voltages {
			highest = u.Max(highest) // which passes over a NaN
		}
	}
	saturated := highest.Sub(g.constant("theta")).AtLeast(g.constant("vth"))
	v.If(saturated.Bits().Differs(v.N(0)), func() { g.worker.Field("sawSaturation").SetInt(v.N(1)) })
}
