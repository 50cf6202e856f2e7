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
	inputs  []*array // of each layer: the network's, and then the spikes of each hidden layer
	offsets []int    // of each layer's part of the history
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
	neurons, weights := 0, 0 // of the layers below
	for n, in := range s.inputs {
		l := foundLayer{"in": in, "H": history.from(s.offsets[n], "i"), "W": s.weights(n, weights)}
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
			weights += l["X"].size() * in.size()
		}
		layers = append(layers, l)
	}
	return layers
}

// findInputs walks along the history, and takes for each stretch the longest vector of bits that feeds it.
func (s *sharing) findInputs() {
	shift, _ := s.history.historyShift()
	for offset := 0; offset < s.history.size(); {
		fitting := slices.DeleteFunc(slices.Clone(s.arrays),
			func(a *array) bool { return a.size() < 2 || !a.feeds(s.history, shift, offset) })
		if len(fitting) == 0 { // a layer's part may start at a round address
			offset++
			continue
		}
		size := longest(fitting)
		s.inputs = append(s.inputs, nearest(fitting, s.history.Group, func(a *array) bool { return a.size() == size }))
		s.offsets = append(s.offsets, offset)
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
// whole, at its start, or under the lowest value of one of its two indices.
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
	return &array{Group: a.Group, entry: entry}
}

// under returns one layer's elements of an array with an index for the layer and another for the neuron.
func (a *array) under(layerAxis, layer, neuronAxis int) *array {
	path := a.spell(func(k int) string {
		switch k {
		case layerAxis:
			return strconv.Itoa(a.low[k] + layer)
		case neuronAxis:
			return "{" + plus(a.low[k], "j") + "}"
		}
		return strconv.Itoa(a.low[k])
	})
	return &array{Group: a.Group, entry: Entry{Path: path}}
}

// weights returns a layer's part of a memory with a word for each weight, which follows so many weights of the layers below,
// or of a memory with a row for each input, which lies as the history does.
func (s *sharing) weights(layer, below int) *array {
	hidden, lanes := 0, 0 // the weights of the hidden layers, and the neurons of the largest
	for n, x := range s.inputs[1:] {
		hidden += x.size() * s.inputs[n].size()
		lanes = max(lanes, x.size())
	}
	for _, g := range s.groups {
		switch {
		case g == s.history.Group || len(g.varying()) != 1:
		case g.Count > hidden && g.Width > 1 && g.Width <= 32:
			return &array{Group: g, entry: Entry{Path: g.wordAt(plus(below, "j*inputs+i"))}}
		case g.Count == s.history.size() && g.Width%lanes == 0 && g.Width > max(lanes, s.history.width):
			return &array{Group: g, entry: Entry{Path: g.wordAt(plus(s.offsets[layer], "i")), Lane: g.Width / lanes}}
		}
	}
	if port := s.writePort(func(*Group) bool { return true }); port != nil {
		port.entry.Address = plus(below, "j*inputs+i")
		return port
	}
	return nil
}
