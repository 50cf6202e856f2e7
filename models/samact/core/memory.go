package core

import "slices"

// memory holds every array of a network, so that a copy is a few block moves.
type memory struct {
	learned []int32 // W and θ, which a Reader shares
	words   []int32
	wides   []int64
	bits    []uint64
}

// layOut places a network in new memory, or around the W and θ of another.
func layOut(s Settings, learned []int32) *Network {
	n := &Network{settings: s, layers: make([]layer, len(s.Layers))}
	n.settings.Layers = slices.Clone(s.Layers)
	var sizes arenas
	n.carve(&sizes)
	if learned == nil {
		learned = make([]int32, sizes.learned.used)
	}
	n.memory = memory{learned, make([]int32, sizes.words.used), make([]int64, sizes.wides.used), make([]uint64, sizes.bits.used)}
	n.carve(&arenas{arena[int32]{all: n.learned}, arena[int32]{all: n.words}, arena[int64]{all: n.wides}, arena[uint64]{all: n.bits}})
	n.connect()
	n.derive()
	return n
}

// connect readies the parts of the kernels' data that never change.
func (n *Network) connect() {
	for i := range n.layers {
		l := &n.layers[i]
		l.summed, l.remembered = &l.lines, &l.lines
		l.lines.script = script{spikes: l.lines.in}
		for row := range l.inputs {
			l.lines.size[row] = 1
		}
		if i > 0 {
			n.layers[i-1].passed = l.lines.in
		}
		for j := range n.settings.Layers[i].Neurons {
			l.all.Set(j, true)
		}
	}
}

// arena hands out consecutive parts of a slice. Without a slice it only adds up their sizes.
type arena[T int32 | int64 | uint64] struct {
	all  []T
	used int
}

func (a *arena[T]) take(n int) []T {
	first := a.used
	a.used += wholeColumns(n) // a vector that straddles two cache lines is slow to store and load again
	if a.all == nil {
		return nil
	}
	return a.all[first : first+n : first+n]
}

type arenas struct {
	learned, words arena[int32]
	wides          arena[int64]
	bits           arena[uint64]
}

func (a *arenas) spikes(lines int) Spikes { return a.bits.take(spikeWords(lines)) }

// bank returns a bank without its weights.
func (a *arenas) bank(rows int) bank {
	return bank{h: a.words.take(rows), size: a.words.take(rows), in: a.spikes(rows)}
}

func (n *Network) carve(a *arenas) {
	s := &n.settings
	for i := range n.layers {
		l, neurons := &n.layers[i], s.Layers[i].Neurons
		l.inputs, l.stride = s.FanIn(i), strideOf(neurons)
		for r := range registerCount {
			l.lens[r] = s.Len(i, r)
		}
		rows := wholeColumns(l.inputs)
		l.lines = a.bank(rows)
		l.lines.w = a.learned.take(rows * l.stride)
		l.theta = a.learned.take(l.stride)
		l.x = a.spikes(neurons)
		l.t = a.spikes(neurons)
		l.wrong = a.spikes(neurons)
		l.all = a.spikes(neurons)
		for _, row := range []*[]int32{
			&l.sum.low, &l.sum.carry, &l.potential, &l.margin, &l.residue, &l.count, &l.demand.low, &l.demand.carry,
		} {
			*row = a.words.take(l.stride)
		}
		for _, wide := range []*[]int64{&l.s, &l.u, &l.d, &l.e, &l.grad, &l.teach} {
			*wide = a.wides.take(neurons)
		}
		for _, r := range Sized() {
			l.clippers.of(r).counts = a.wides.take(2 * countLanes)
		}
		l.weightsAt, l.thetaAt = a.wides.take(l.stride), a.wides.take(l.stride)
	}
	f, rows, stride := &n.fold, s.foldRows(), n.layers[0].stride
	f.bank = a.bank(rows)
	for _, matrix := range []*[]int32{&f.w, &f.pending, &f.coarse, &f.heights, &f.depths} {
		*matrix = a.words.take(rows * stride)
	}
	f.count = a.words.take(rows)
	f.dirty = a.spikes(s.Layers[0].Neurons)
	outputs := s.Layers[len(s.Layers)-1].Neurons
	n.scratch = Stimulus{Input: a.spikes(s.Inputs), Teacher: a.spikes(outputs)}
	n.output().passed = a.spikes(outputs)
}

// Clone returns a copy that shares nothing that changes.
func (n *Network) Clone() *Network {
	c := layOut(n.settings, slices.Clone(n.learned))
	copy(c.words, n.words)
	copy(c.wides, n.wides)
	copy(c.bits, n.bits)
	c.progress = n.progress
	c.fold.folding = n.fold.folding
	c.fold.resize()
	if n.copies != nil { // which the next Present overwrites
		c.input, c.teacher = slices.Clone(n.input), slices.Clone(n.teacher)
		c.fold.trains = slices.Clone(n.fold.trains)
	}
	for i := range c.layers {
		to, from := &c.layers[i], &n.layers[i]
		to.tally = from.tally
		to.stale = slices.Clone(from.stale)
	}
	return c
}
