package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// receptorGroup is smaller than the largest, since a receptor has two further values to hold.
const receptorGroup = 7

func stepReceptors() {
	c := newCall("current", "drive")
	c.holdTally()
	stepAll := func(noisy bool) func() {
		return func() { c.eachGroup(receptorGroup, func(g *group) { g.stepReceptors(noisy) }) }
	}
	noise := c.cells.Field("k").Field("noise").Int()
	v.IfElse(noise.And(v.N(1<<31-1)).Equal(v.N(0)), stepAll(false), stepAll(true))
}

// receptors is what a chunk of them has beyond other neurons.
type receptors struct {
	currents        variables
	drives, numbers vectors
}

func (g *group) stepReceptors(noisy bool) {
	further := map[*chunk]receptors{}
	for _, ch := range g.chunks {
		further[ch] = receptors{ch.load("current").variables(), ch.load("drive"), ch.numbers()}
	}
	g.eachTick(func(ch *chunk, t v.Int) vectors {
		r := further[ch]
		sum := ch.leak("aReceptor").plus(r.currents.values())
		r.currents.set(r.currents.values().with(v.Vec.Mul, ch.constant("dI")).plus(r.drives))
		if !noisy {
			return sum
		}
		keys := r.numbers.with(v.Vec.Add, ch.worker.Field("keys").Elements().At(t).Splat())
		return sum.plus(jitter(keys).with(v.Vec.Mul, ch.constant("noise")))
	})
	for _, ch := range g.chunks {
		ch.store("current", further[ch].currents)
	}
}

// numbers returns each receptor's number, from which its noise is drawn.
func (ch *chunk) numbers() vectors {
	first := ch.block.Field("id").Int().Add(ch.offset("id"))
	return each(func(i int) v.Vec { return first.Add(firstLane(i)).Splat(v.U32).Add(laneNumbers()) })
}
