// Package core is the SAMACT engine: layers of spiking neurons that learn with integer adds, compares and shifts.
// It knows nothing of data sets or epochs.
//
// A Network has one state and one order of phases. Each phase has a plain form (phases.go), which serves every
// profile and is what Step runs. Tick and Play give the same bits, but run whole ticks through vector kernels
// (forward.go and backward.go), which clip in their lanes wherever a layer's plan cannot rule that out (plan.go).
// They save work with three arrangements of W: a fold, a table and a mirror, each in its own file.
//
// Nothing unchecked reaches the kernels. Build, Configure, SetRates and Present return an error for settings or
// trains that they cannot take. The other functions panic, before they change anything, at an argument out of range.
package core

import "slices"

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

	faulty  bool // some layer is
	small   bool // as isSmall says
	routine bool // as isRoutine says, for the kernel that is about to run
	reads   bool // it belongs to a Reader, so it needs no H and never learns

	scripts  scripts
	teaching script // the teacher that the kernels read
	scratch  Stimulus
	copies   Trains // Present's copy of the input, and then of the teacher
	listed   Spikes // scratch for finding a line that trains name twice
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
