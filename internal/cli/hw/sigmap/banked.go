package sigmap

import "fmt"

// In a banked core a few lanes serve many neurons: neuron j lies in bank j % banks, at slot j / banks.
// Such a memory is a group with two indices, of which the first is the bank.

// extent returns how many values an index takes.
func (g *Group) extent(index int) int { return g.high[index] - g.low[index] + 1 }

// slotsFor returns the slots of each bank that so many neurons take up.
func slotsFor(neurons, banks int) int { return (neurons + banks - 1) / banks }

// banked returns the words at an address, which is an expression, in the bank of each neuron.
func (g *Group) banked(address string) *array {
	varying := g.varying()
	banks := g.extent(varying[0])
	path := g.spellWith(map[int]string{varying[0]: fmt.Sprint("j%", banks), varying[1]: address})
	return &array{Group: g, entry: Entry{Path: path}, banks: banks}
}

// shareBankedWeights gives each layer its part of the weights' banks, and reports whether the core has such.
// A slot's weights lie together, input by input.
func (b *behaviour) shareBankedWeights(layers []foundLayer, inputs []stretch) bool {
	theta := layers[0]["theta"]
	if theta == nil || theta.banks == 0 {
		return false
	}
	offsets := []int{0}
	for n, next := range inputs[1:] {
		offsets = append(offsets, offsets[n]+inputs[n].size*slotsFor(next.size, theta.banks))
	}
	least := offsets[len(offsets)-1] + inputs[len(inputs)-1].size
	memory := shallowest(b.groups, func(g *Group) bool {
		varying := g.varying()
		return len(varying) == 2 && g.Width > 1 && g.extent(varying[0]) == theta.banks && g.extent(varying[1]) >= least
	})
	if memory == nil {
		return false
	}
	for n, l := range layers {
		l["W"] = memory.banked(plus(offsets[n], fmt.Sprintf("j/%d*inputs+i", theta.banks)))
	}
	return true
}
