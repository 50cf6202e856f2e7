package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

func stepReceptors() {
	c := newCall("current", "drive")
	noise := c.cells.Field("k").Field("noise").Int()
	v.IfElse(noise.And(v.N(1<<31-1)).Equal(v.N(0)),
		func() {
			c.eachGroup(func(g *group) { g.stepReceptors(func(_ v.Int, sum vectors) vectors { return sum }) })
		},
		func() { c.eachGroup(func(g *group) { g.stepReceptors(g.noise()) }) })
}

func (g *group) stepReceptors(addNoise func(t v.Int, sum vectors) vectors) {
	currents, drives := g.load("current").variables(), g.load("drive")
	g.eachTick(func(t v.Int) vectors {
		sum := g.leak("aReceptor").plus(currents.values())
		decay := g.constant("dI")
		for i, current := range currents {
			current.Set(decay.Mul(current.Vec).Add(drives[i]))
		}
		return addNoise(t, sum)
	})
	g.store("current", currents.values())
}

// noise returns what adds the noise of tick t to a sum.
func (g *group) noise() func(t v.Int, sum vectors) vectors {
	numbers := each(func(i int) v.Vec {
		chunk, lane := member(i)
		first := g.block.Field("id").Int().Add(g.chunks[chunk].Field("id").Int()).Add(lane)
		return first.Splat(v.U32).Add(laneNumbers())
	})
	return func(t v.Int, sum vectors) vectors {
		keys := numbers.with(v.Vec.Add, g.worker.Field("keys").Elements().At(t).Splat())
		return sum.plus(jitter(keys).with(v.Vec.Mul, g.constant("noise")))
	}
}
