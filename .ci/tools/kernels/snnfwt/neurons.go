package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// fanIn is an array's numbers of synapses.
type fanIn struct{ excitatory, inhibitory int }

// fanIns are those of Haar's filters, and then of db2's.
var fanIns = []fanIn{{1, 1}, {2, 2}, {2, 0}, {3, 1}, {1, 3}, {4, 4}}

func stepNeurons() {
	for _, f := range fanIns {
		v.If(f.suitsBlock(), func() {
			c := newCall()
			senders := c.lines("from", v.N(0))
			c.eachGroup(func(g *group) { f.step(g, g.walk(senders)) })
			v.Return()
		})
	}
}

func (f fanIn) suitsBlock() v.Condition {
	block := v.Param("b").Deref()
	differs := func(field string, n int) v.Int { return block.Field(field).Int().Xor(v.N(n)) }
	return differs("excitatory", f.excitatory).Or(differs("inhibitory", f.inhibitory)).Equal(v.N(0))
}

func (f fanIn) step(g *group, senders []v.Cursor) {
	g.eachTick(func(v.Int) vectors {
		sum := g.addCurrent(g.leak("a"), senders, 0, f.excitatory, "eEx")
		if f.inhibitory > 0 {
			sum = g.addCurrent(sum, senders, f.excitatory, f.inhibitory, "eIh")
		}
		return sum
	})
}

// addCurrent returns sum + g·(reversal - v), where g is the conductance of n synapses from the first on.
func (g *group) addCurrent(sum vectors, senders []v.Cursor, first, n int, reversal string) vectors {
	var weights []v.Vec
	var offsets []v.Int
	for s := first; s < first+n; s++ {
		weights = append(weights, v.Param("q").Deref().Elements().At(v.N(s)).Splat())
		offsets = append(offsets, g.block.Field("from").Elements().At(v.N(s)).Int())
	}
	potential := g.constant(reversal)
	return each(func(i int) v.Vec {
		chunk, lane := member(i)
		passed := func(s int) v.Vec { return weights[s].Mul(senders[chunk].At(offsets[s]).At(lane).Load()) }
		conductance := passed(0)
		for s := 1; s < n; s++ {
			conductance = conductance.Add(passed(s))
		}
		return sum[i].Add(conductance.Mul(potential.Sub(g.voltages[i].Vec)))
	})
}
