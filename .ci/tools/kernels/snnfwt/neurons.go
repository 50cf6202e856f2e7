package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// fanIn is an array's numbers of synapses.
type fanIn struct{ excitatory, inhibitory int }

// fanIns are those of Haar's filters, and then of db2's.
var fanIns = []fanIn{{1, 1}, {2, 2}, {2, 0}, {3, 1}, {1, 3}, {4, 4}}

func stepNeurons() {
	for _, f := range fanIns {
		v.If(f.suitsBlock(), func() {
			f.step(newCall())
			v.Return()
		})
	}
}

func (f fanIn) suitsBlock() v.Condition {
	block := v.Param("b").Deref()
	differs := func(field string, n int) v.Int { return block.Field(field).Int().Xor(v.N(n)) }
	return differs("excitatory", f.excitatory).Or(differs("inhibitory", f.inhibitory)).Equal(v.N(0))
}

// synapse is one of a group's inputs.
type synapse struct {
	weight fixed
	traces v.Cursor
}

func (f fanIn) step(c *call) {
	synapses := make([]synapse, f.excitatory+f.inhibitory)
	for k := range synapses {
		synapses[k].weight = fix(func() v.Vec { return v.Param("q").Deref().Elements().At(v.N(k)).Splat() })
	}
	if len(synapses) <= 2 { // further weights need the register
		c.holdTally()
	}
	senders := c.lines("from", v.N(0))
	c.eachGroup(largestGroup, func(g *group) {
		for k := range synapses {
			synapses[k].traces = g.walk(lines{senders.start.At(c.block.Field("from").Elements().At(v.N(k)).Int()), senders.step})
		}
		g.eachTick(func(ch *chunk, _ v.Int) vectors {
			from := ch.offset("from")
			sum := ch.addCurrent(ch.leak("a"), synapses[:f.excitatory], from, "eEx")
			if f.inhibitory > 0 {
				sum = ch.addCurrent(sum, synapses[f.excitatory:], from, "eIh")
			}
			return sum
		})
	})
}

// addCurrent returns sum + g·(reversal - v), where g is the conductance of some synapses.
func (ch *chunk) addCurrent(sum vectors, synapses []synapse, from v.Int, reversal string) vectors {
	var weights []v.Vec
	for _, s := range synapses {
		weights = append(weights, s.weight())
	}
	potential := ch.constant(reversal)
	return each(func(i int) v.Vec {
		passed := func(k int) v.Vec { return weights[k].Mul(synapses[k].traces.At(from).At(firstLane(i)).Load()) }
		conductance := passed(0)
		for k := 1; k < len(synapses); k++ {
			conductance = conductance.Add(passed(k))
		}
		return sum[i].Add(conductance.Mul(potential.Sub(ch.voltages[i].Vec)))
	})
}
