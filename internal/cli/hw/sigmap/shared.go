package sigmap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// sharing finds the registers of a core whose layers take turns in one datapath, and so lie in the same memories.
// The first layer's are found by what they do, and the others are taken to follow them.
type sharing struct {
	*behaviour
	history *array
	inputs  []*array  // of each layer: the network's, and then the spikes of each hidden layer
	parts   []stretch // of the history
}

// sharedLayers returns the layers whose histories lie in one array, or nil if that is one layer's alone.
func (b *behaviour) sharedLayers(history *array) []foundLayer {
	s := &sharing{behaviour: b, history: history}
	s.findInputs()
	if len(s.inputs) < 2 {
		return nil
	}
	first := s.firstLayer()
	var layers []foundLayer
	neurons := 0 // of the layers below
	for n, in := range s.inputs {
		l := foundLayer{"in": in, "H": history.from(s.parts[n].offset, "i")}
		for _, name := range []string{"U", "V", "theta", "T"} {
			switch a := first[name]; {
			case a != nil && a.part != nil:
				l[name] = a.part(n, neurons)
			case n == 0:
				l[name] = a
			}
		}
		if n+1 < len(s.inputs) {
			l["X"] = s.inputs[n+1]
			neurons += l["X"].size()
		}
		layers = append(layers, l)
	}
	b.shareWeights(layers, s.parts)
	return layers
}

// findInputs walks along the history, and takes for each stretch the longest vector of bits that feeds it.
func (s *sharing) findInputs() {
	shift, _ := s.history.historyShift()
	for offset := 0; offset < s.history.size(); {
		misfits := func(a *array) bool { return a.size() < 2 || !a.feeds(s.history, shift, offset) }
		fitting := slices.DeleteFunc(slices.Clone(s.arrays), misfits)
		if len(fitting) == 0 { // a layer's part may start at a round address
			offset++
			continue
		}
		size := longest(fitting)
		s.inputs = append(s.inputs, nearest(fitting, s.history.Group, func(a *array) bool { return a.size() == size }))
		s.parts = append(s.parts, stretch{offset, size})
		offset += size
	}
}

// firstLayer returns the first layer's registers. Where the dump shows too little of what they do, it goes by their names.
func (s *sharing) firstLayer() foundLayer {
	x := s.inputs[1]
	var own []*array
	for _, a := range s.arrays {
		own = append(own, a.firstParts(x.size())...)
	}
	named := foundLayer{}
	for _, r := range registers {
		named[r.name] = nearest(own, s.history.Group, func(a *array) bool { return a.width > 1 && a.isCalled(r.aliases) })
	}
	l := foundLayer{"H": s.history, "X": x}
	moving := nearest(own, s.history.Group, func(a *array) bool { return a.isThreshold() && x.spikesWith(a, 1) })
	if theta := cmp.Or(moving, named["theta"]); theta != nil {
		s.findNeurons(l, own, theta)
	}
	l["U"] = cmp.Or(l["U"], named["U"])
	l["V"] = cmp.Or(l["V"], named["V"])
	return l
}

// firstParts returns the ways in which an array may hold the first layer's so many neurons:
// whole, at its start, under the lowest value of one of its two indices, or else dealt over its banks.
func (a *array) firstParts(neurons int) (parts []*array) {
	take := func(elements []int, part func(layer, offset int) *array) {
		p := &array{Group: a.Group, width: a.width, part: part}
		for _, row := range a.rows {
			taken := make([]int64, neurons)
			for j := range taken {
				taken[j] = row[elements[j]]
			}
			p.rows = append(p.rows, taken)
		}
		parts = append(parts, p)
	}
	varying := a.varying()
	switch {
	case a.size() == neurons:
		return []*array{a}
	case a.size() > neurons && len(varying) < 2:
		take(upTo(neurons), func(_, offset int) *array { return a.from(offset, "j") })
	case len(varying) == 2:
		for n, layerAxis := range varying {
			elements := slices.DeleteFunc(upTo(a.Count), func(m int) bool { return a.indices[a.members[m]][layerAxis] != a.low[layerAxis] })
			if len(elements) >= neurons {
				take(elements, func(layer, _ int) *array { return a.under(layerAxis, layer, varying[1-n]) })
			}
		}
		if banks := a.extent(varying[0]); parts == nil && a.Count >= neurons && a.Count == banks*a.extent(varying[1]) {
			elements := upTo(neurons)
			for j := range elements {
				elements[j] = j%banks*(a.Count/banks) + j/banks
			}
			take(elements, func(_, below int) *array { return a.banked(plus(slotsFor(below, banks), fmt.Sprint("j/", banks))) })
		}
	}
	return parts
}

func upTo(count int) []int {
	all := make([]int, count)
	for n := range all {
		all[n] = n
	}
	return all
}

// varying returns which of the group's indices take several values.
func (g *Group) varying() []int {
	return slices.DeleteFunc(upTo(len(g.low)), func(k int) bool { return g.low[k] == g.high[k] })
}

func plus(offset int, index string) string {
	if offset == 0 {
		return index
	}
	return fmt.Sprintf("%d+%s", offset, index)
}

// wordAt returns the path of a memory's word, whose address is an expression.
func (g *Group) wordAt(address string) string {
	return g.spell(func(k int) string {
		if g.low[k] == g.high[k] {
			return strconv.Itoa(g.low[k])
		}
		return "{" + plus(g.low[k], address) + "}"
	})
}

// from returns the elements from an offset on, under the index "i" or "j".
func (a *array) from(offset int, index string) *array {
	entry := a.entry
	entry.Path = a.wordAt(plus(offset, index))
	if a.Count == 1 {
		entry.Lane = a.width
		entry.Address = plus(offset, index)
	}
	return &array{Group: a.Group, entry: entry, width: a.width}
}

// under returns one layer's elements of an array with an index for the layer and another for the neuron.
func (a *array) under(layerAxis, layer, neuronAxis int) *array {
	g := *a.Group
	g.low = slices.Clone(g.low)
	g.low[layerAxis] += layer
	return &array{Group: a.Group, entry: Entry{Path: g.spellWith(map[int]string{neuronAxis: "j"})}}
}

// stretch is where a layer's inputs lie in a memory that has a word for each.
type stretch struct{ offset, size int }

// shareWeights gives each layer its part of one memory of weights, if there is one.
// That has a word for each weight, or a row for each input with a lane for each neuron.
func (b *behaviour) shareWeights(layers []foundLayer, inputs []stretch) {
	if b.shareBankedWeights(layers, inputs) {
		return
	}
	below := []int{0} // for each layer, the weights of those below it
	lanes := 0        // the neurons of the largest hidden layer
	for n, next := range inputs[1:] {
		below = append(below, below[n]+inputs[n].size*next.size)
		lanes = max(lanes, next.size)
	}
	last := inputs[len(inputs)-1]
	first, second := layers[0]["H"], layers[1]["H"]
	isCommon := func(g *Group) bool { return shared(g, first.Group) == shared(g, second.Group) } // it lies in no one layer's scope
	isMemory := func(g *Group) bool { return isCommon(g) && len(g.varying()) == 1 && g != first.Group }
	isWord := func(g *Group) bool { return g.Width > 1 && g.Width <= 32 }
	words := shallowest(b.groups, func(g *Group) bool { return isMemory(g) && isWord(g) && g.Count >= below[len(below)-1]+last.size })
	rows := shallowest(b.groups, func(g *Group) bool {
		return isMemory(g) && g.Count >= last.offset+last.size && g.Width%lanes == 0 && g.Width > max(lanes, first.width)
	})
	port := b.writePort(func(g *Group) bool { return isCommon(g) && isWord(g) })
	for n, l := range layers {
		address := plus(below[n], "j*inputs+i")
		switch {
		case words != nil:
			l["W"] = &array{Group: words, entry: Entry{Path: words.wordAt(address)}}
		case rows != nil:
			l["W"] = &array{Group: rows, entry: Entry{Path: rows.wordAt(plus(inputs[n].offset, "i")), Lane: rows.Width / lanes}}
		case port != nil:
			l["W"] = &array{Group: port.Group, entry: port.entry}
			l["W"].entry.Address = address
		}
	}
}

// findSharedWeights is shareWeights for layers with histories of their own, unless they have weights of their own too.
func (b *behaviour) findSharedWeights(layers []foundLayer) {
	memories := map[*Group]bool{}
	inputs := make([]stretch, len(layers))
	offset := 0
	for n, l := range layers {
		if l["W"] != nil {
			memories[l["W"].Group] = true
		}
		inputs[n] = stretch{offset, l["H"].size()}
		offset += l["H"].size()
	}
	allAlike := len(memories) == 1 && !slices.ContainsFunc(layers, func(l foundLayer) bool { return l["W"] == nil })
	if len(layers) > 1 && (len(memories) == 0 || allAlike) {
		b.shareWeights(layers, inputs)
	}
}
