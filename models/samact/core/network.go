// Package core is the SAMACT engine: layers of spiking neurons that learn with integer adds, compares and shifts.
// It knows nothing of data sets or epochs.
//
// A Network has one state and one order of phases. Each phase has a plain form (phases.go), which serves every
// profile and is what Step runs. Tick and Play give the same bits, but run whole ticks through vector kernels
// (forward.go and backward.go), which clip in their lanes wherever a layer's plan cannot rule that out (plan.go).
//
// Nothing unchecked reaches the kernels. Build, Configure, SetRates and Present return an error for settings or
// trains that they cannot take. The other functions panic, before they change anything, at an argument out of range.
package core

import (
	"slices"
)

// Settings are all that a network is built from, besides its weights and thresholds.
type Settings struct {
	Profile
	Inputs    int // input lines, 1 to MaxLines
	Ticks     int // tC, the ticks of a sample, 1 to MaxTicks
	Layers    []LayerSettings
	Eta, Iota int // the learning rates are 2^-Eta for W and 2^-Iota for θ
}

// LayerSettings are one layer's.
type LayerSettings struct {
	Neurons int
	A       int       // V and H lose 2^-A of their value each tick
	P       int64     // the raw value that a spike takes from the potential
	Grad    Surrogate // for equations 8 and 11
	Teach   Surrogate // for equation 13
	Frozen  bool      // W and θ do not learn
	Widths  Widths
	Faults  Faults
}

// FanIn returns the number of a layer's inputs. Layers count from 0.
func (s *Settings) FanIn(layer int) int {
	if layer == 0 {
		return s.Inputs
	}
	return s.Layers[layer-1].Neurons
}

// Bytes returns about how much memory a network with these settings takes.
func (s *Settings) Bytes() float64 {
	words := 5 * float64(s.foldRows()) * float64(strideOf(s.Layers[0].Neurons))
	for i, l := range s.Layers {
		words += float64(s.FanIn(i)+64) * float64(strideOf(l.Neurons))
		if i > 0 {
			words += float64(l.Neurons) * float64(strideOf(s.FanIn(i))) // the mirror
		}
	}
	return 4 * words
}

// Stimulus is what the outside world gives a network for one tick.
type Stimulus struct {
	Input, Teacher Spikes
	First          bool // the tick starts a sample
	Frozen         bool // learning is off: in this tick every layer is as if Frozen
}

// Network is a stack of fully connected layers.
type Network struct {
	settings Settings
	shown    Settings // the copy that callers see, so that they cannot resize the network under the kernels
	layers   []layer
	memory
	progress
	following
	fold fold

	faulty bool // some layer is
	small  bool // see runSmallGo
	reads  bool // it belongs to a Reader, so it needs no H and never learns

	scripts  scripts
	teaching script // the teacher that the kernels read
	scratch  Stimulus
	copies   Trains // Present's copy of the input, and then of the teacher
	listed   Spikes // scratch for finding a line that trains name twice
}

// memory holds every array of a network, so that a copy is a few block moves.
type memory struct {
	learned []int32 // W and θ, which a Reader shares
	words   []int32
	wides   []int64
	bits    []uint64
}

// progress holds a network's single values.
type progress struct {
	tick     int64
	sub      int
	first    bool
	frozen   bool // by the latest stimulus
	revision Revision

	input, teacher Trains // the sample that Present gave
	refusal        error  // Present's, if it refused the latest sample

	planned   bool // every layer's plan holds
	replanned bool // some plan is newer than the last tick
	packed    bool // the kernels ran last, so S, u and D are in their lanes, and e, s and r are implied
}

type layer struct {
	cells
	LayerSettings
	tally
	inputs   int
	lines    bank
	rules    rules
	clippers clippers
	table    table
	mirror   mirror
	lens     [registerCount]int
	widths   Widths // of every Sized register, less what a fault takes
	clipsSum bool
	half     [registerCount]uint64 // 2^(width-1)
	profile  *Profile

	summed, remembered *bank  // where the kernels find W and H: in lines, or in the fold
	passed             Spikes // where they put the input of the layer above
	wrong, all         Spikes // the neurons that have an error in this tick, and every neuron

	t           Spikes
	s, u, d     []int64
	e           []int64
	grad, teach []int64 // the shifts s and r
	// The ticks that had begun when each neuron's weights and threshold last learned.
	weightsAt, thetaAt []int64

	faulty bool
	stale  []int32 // the old H within a tick, under the faults that read it
}

// tally holds a layer's single values.
type tally struct {
	overflows   [registerCount]int64
	undershoots [registerCount]int64 // those of the overflows that were below the register's range
	errors      int64
	hasD        bool // while packed: D is in its lanes, and is not simply 0

	plan    plan
	lease   int // the updates for which plan and bounds still hold
	bounds  bounds
	bounded bool // bounds holds
}

// New is Build for settings that are known to be valid. It panics with Build's error.
func New(s Settings) *Network {
	n, err := Build(s)
	must(err)
	return n
}

// Build returns a network at tick 0 in which every register is 0, W and θ included.
func Build(s Settings) (*Network, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	n := layOut(s, nil)
	for i := range n.layers {
		l := &n.layers[i]
		for j := l.Neurons; j < l.stride; j++ {
			l.theta[j] = 1 // so that the lanes past the last neuron never fire
		}
	}
	return n, nil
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

// Settings returns the network's settings, and follows their changes. Writing to them has no effect on the network.
func (n *Network) Settings() *Settings { return &n.shown }

// Configure changes settings from the next phase on. It refuses a change of the sizes, the widths or the pattern.
func (n *Network) Configure(s Settings) error {
	if err := n.settings.checkChange(&s); err != nil {
		return err
	}
	n.configure(s)
	return nil
}

func (n *Network) configure(s Settings) {
	n.settle()
	layers := n.settings.Layers
	copy(layers, s.Layers)
	n.settings, n.settings.Layers = s, layers
	n.revision.edits++
	n.derive()
}

// SetRates changes the learning rates from the next phase on.
func (n *Network) SetRates(eta, iota int) error {
	if err := checkRates(eta, iota); err != nil {
		return err
	}
	if eta != n.settings.Eta || iota != n.settings.Iota {
		n.settings.Eta, n.settings.Iota = eta, iota
		n.derive()
	}
	return nil
}

// Position returns the ticks completed, and the phases completed in the next one.
func (n *Network) Position() (tick int64, sub int) { return n.tick, n.sub }

// Revision tells the versions of one network's W, θ and settings apart.
type Revision struct{ edits, updates int64 }

// Revision changes whenever something does that could change the network's answers.
func (n *Network) Revision() Revision { return n.revision }

// Step runs the next phase in its plain form. Only ENCODE reads the stimulus.
func (n *Network) Step(s Stimulus) {
	if n.sub == 0 {
		n.requireStimulus(s)
	}
	n.settle()
	phase, layer := n.settings.PhaseAt(n.sub)
	n.run(phase, layer, s)
	runAll(n.afterPhase)
	n.sub++
	if n.sub == n.settings.Substeps() {
		n.tick, n.sub = n.tick+1, 0
	}
}

// Tick runs a whole tick, or the rest of one that Step has begun.
func (n *Network) Tick(s Stimulus) {
	if n.sub > 0 || !n.kernelsApply() {
		n.finishPlainly(s)
		return
	}
	n.requireStimulus(s)
	n.cueStimulus(s)
	n.frozen = s.Frozen
	n.runKernels(0, 1, s.First)
}

func (n *Network) finishPlainly(s Stimulus) {
	for n.Step(s); n.sub > 0; {
		n.Step(s)
	}
}

// Stimulus returns a copy of what the latest ENCODE phase took in.
func (n *Network) Stimulus() Stimulus {
	s := Stimulus{Input: NewSpikes(n.settings.Inputs), Teacher: slices.Clone(n.output().t), First: n.first, Frozen: n.frozen}
	for i := range n.settings.Inputs {
		s.Input.Set(i, n.Read(0, In, i) == 1)
	}
	return s
}

func (n *Network) output() *layer { return &n.layers[len(n.layers)-1] }
