package leabra

import (
	"errors"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const (
	mostCycles = 1_000_000
	mostEpochs = 1_000_000
	mostLong   = 10
)

func unless(applies bool, reason string) string {
	if applies {
		return ""
	}
	return reason
}

func (c *config) classicOnly() string {
	return unless(c.variant == classic, "it belongs to the classic variant")
}

func (c *config) modernOnly() string {
	return unless(c.variant == modern, "it belongs to the modern variant")
}

func (m *model) kindParams() []sim.Param {
	return []sim.Param{
		{
			Name: "variant", Help: "classic (kWTA, CHL and CPCA) or modern (FFFB and XCAL); it chooses the other defaults",
			Value: sim.Choice(&m.variant, "classic", "modern"), Advanced: true,
		},
		{
			Name: "output", Help: "whether classic units send a rate or spikes", Value: sim.Choice(&m.output, "rate", "spikes"),
			Advanced: true,
		},
	}
}

// Params implements sim.Model.
func (m *model) Params() []sim.Param {
	params := []sim.Param{
		{Name: "eta", Symbol: "η", Help: "learning rate", Value: sim.Real(&m.eta, 0, 1), Live: true},
		{
			Name: "mu", Symbol: "μ", Help: "momentum of the weight changes", Value: sim.Real(&m.mu, 0, 0.99).By(0.05), Live: true,
			Unused: unless(m.variant == modern, "classic Leabra has no momentum"),
		},
		{
			Name: "theta", Symbol: "θ", Help: "firing threshold of the membrane potential", Value: sim.Real(&m.theta, 0, 1).By(0.01),
			Live: true,
		},
		{
			Name: "hebb", Help: "Hebbian share of learning: 0 is purely error-driven, 1 purely Hebbian", Value: sim.Real(&m.hebb, 0, 1),
			Live: true, Unused: m.classicOnly(),
		},
		{Name: "epochs", Help: "most passes over the patterns", Value: sim.Int(&m.epochs, 1, mostEpochs).By(10), Live: true},
		{Name: "layers", Help: "the layers' names", Value: m.layerList(), Reshapes: true, Advanced: true},
		{
			Name: "projections", Help: `the links between layers: "A -> B", or "A <-> B" for feedback too`, Value: m.projectionsValue(),
			Reshapes: true, Advanced: true,
		},
	}
	params = slices.Concat(params, m.kindParams(), m.runParams(), m.protocolParams(), m.learningParams(), m.unitParams())
	for i := range m.layerConfigs {
		params = append(params, m.layerParams(i)...)
	}
	for i := range m.projectionConfigs {
		params = append(params, m.projectionParams(i)...)
	}
	for i, p := range params {
		if p.Live && p.Apply == nil {
			params[i].Apply = m.retune
		}
	}
	return params
}

func (m *model) runParams() []sim.Param {
	settling := unless(m.settles(), "phases have a fixed length: see minus_cycles and plus_cycles")
	fixed := unless(!m.settles(), "phases end when activity settles: see min_cycles and max_cycles")
	return advanced(append([]sim.Param{
		{
			Name: "task", Help: "the built-in patterns, which --data replaces, and the scores that go with them",
			Value: sim.Choice(&m.task, taskNames...),
		},
		{
			Name: "patterns", Help: "how many patterns the random task draws, or are cut from pictures",
			Value: sim.Int(&m.randomPairs, 1, 1_000_000),
		},
		{
			Name: "label", Help: "the data's column that names each pattern; by default Name, or the first with text",
			Value: sim.Text(&m.label),
		},
		{Name: "ignore", Help: "columns or grids of the data to leave out", Value: sim.Words(&m.ignore)},
		{
			Name: "opponents", Help: "the two input layers that see what is light and what is dark in a picture",
			Value: sim.Words(&m.opponents),
		},
		{
			Name: "stop_after", Help: "stop after this many epochs in a row without a wrong trial; 0 never does",
			Value: sim.Int(&m.stopAfter, 0, 1000), Live: true,
		},
		{
			Name: "min_cycles", Help: "cycles before a phase may end", Value: sim.Int(&m.minCycles, 1, mostCycles), Live: true,
			Unused: settling,
		},
		{
			Name: "max_cycles", Help: "cycles after which a phase ends, settled or not", Value: sim.Int(&m.maxCycles, 1, mostCycles),
			Live: true, Unused: settling,
		},
		{
			Name: "settle", Help: "a phase has settled when no activation changes by more than this; 0 never settles",
			Value: sim.Real(&m.settle, 0, 1), Live: true, Unused: settling,
		},
		{
			Name: "minus_cycles", Help: "length of the minus phase, in which the network answers",
			Value: sim.Int(&m.minusCycles, 1, mostCycles), Live: true, Unused: fixed,
		},
		{
			Name: "plus_cycles", Help: "length of the plus phase, in which it sees the target; 0 leaves it out",
			Value: sim.Int(&m.plusCycles, 0, mostCycles), Live: true, Unused: fixed,
		},
	}, m.reading.Params()...))
}

func (m *model) protocolParams() []sim.Param {
	return advanced([]sim.Param{
		{
			Name: "order", Help: "whether each epoch shuffles the patterns, or takes them as listed",
			Value: sim.Choice(&m.ordering, "shuffled", "listed"), Live: true,
		},
		{
			Name: "lists", Help: `the lists to train on in turn, each until it is learned or for some epochs: "AB", "AC:50", "A+B"`,
			Value: sim.Words(&m.listPlan), Live: true, Apply: m.replan,
		},
		{Name: "held_out", Help: "share of the patterns that are kept for testing", Value: sim.Real(&m.heldOut, 0, 1).By(0.05)},
		{Name: "sequences", Help: "rows with the same Group follow one another, and start from rest", Value: sim.Bool(&m.sequences)},
		{
			Name: "carry", Help: "share of activity that a trial takes over from the last", Value: sim.Real(&m.carry, 0, 1).By(0.1),
			Live: true,
		},
		{
			Name: "pulse", Help: "the cycles of a minus phase after which inject starts and stops; none is always",
			Value: pulseValue(&m.pulse), Live: true,
		},
		{Name: "response", Help: "the layer, or the one unit, whose response is timed", Value: sim.Text(&m.response)},
		{
			Name: "respond_at", Help: "the activity above which a unit has responded", Value: sim.Real(&m.respondAt, 0, 1).By(0.05),
			Live: true,
		},
		{
			Name: "scoring", Help: "an answer is right if all its units are, or if no other target is nearer to it",
			Value: sim.Choice(&m.scoring, "units", "nearest"),
		},
		{Name: "result", Help: "a signal, or one element of it, to report as the run's headline", Value: sim.Text(&m.result)},
		{
			Name: "test_slowdown", Help: "tests divide dt_vm by this and run as many times longer, for finer timing",
			Value: sim.Int(&m.testSlowdown, 1, 100), Live: true,
		},
	})
}

func pulseValue(pulse *[]int) sim.Value {
	v := sim.Ints(pulse, 0, mostCycles, 2)
	set := v.Set
	v.Range = "such as 10,160"
	v.Set = func(text string) error {
		if set(text) != nil || len(*pulse) == 1 || len(*pulse) == 2 && (*pulse)[0] >= (*pulse)[1] {
			return errors.New("give a first cycle and a later one, such as 10,160, or none")
		}
		return nil
	}
	return v
}

func (m *model) learningParams() []sim.Param {
	return advanced([]sim.Param{
		{
			Name: "feedback", Help: `multiplies rel in the returning half of each "A <-> B"`, Value: sim.Real(&m.feedback, 0, 100),
			Live: true, Apply: m.sendAfresh,
		},
		{
			Name: "biases", Help: "learn biases, unless learning is purely Hebbian", Value: sim.Bool(&m.biases), Live: true,
			Unused: m.classicOnly(),
		},
		{
			Name: "correction", Help: "how far Hebbian learning makes up for a sparse sender",
			Value: sim.Real(&m.correction, 0, 1).By(0.1), Live: true, Unused: m.classicOnly(),
		},
		{
			Name: "normalise", Help: "divide weight changes by their recent size", Value: sim.Bool(&m.normalise), Live: true,
			Unused: m.modernOnly(),
		},
		{
			Name: "long_gain", Help: "L follows this many times a unit's activity", Value: sim.Real(&m.long.gain, 0, mostLong).By(0.5),
			Live: true, Unused: m.modernOnly(),
		},
		{Name: "long_floor", Help: "least L", Value: sim.Real(&m.long.floor, 0, 1).By(0.05), Live: true, Unused: m.modernOnly()},
		{
			Name: "long_rate", Help: "rate at which L follows, in each trial", Value: sim.Real(&m.long.rate, 0, 1), Live: true,
			Unused: m.modernOnly(),
		},
		{Name: "long_start", Help: "starting L", Value: sim.Real(&m.long.start, 0, 1).By(0.05), Unused: m.modernOnly()},
		{
			Name: "contrast_gain", Help: "steepness of contrast enhancement; 1, with an offset of 1, is none",
			Value: sim.Int(&m.contrastGain, 1, 12),
		},
		{
			Name: "contrast_offset", Help: "above 1, a weight must be stronger to be enhanced",
			Value: sim.Real(&m.contrastOffset, 0.1, 10).By(0.05),
		},
		{Name: "weight_low", Help: "lowest starting effective weight", Value: sim.Real(&m.weightLow, 0, 1).By(0.05)},
		{Name: "weight_high", Help: "highest starting effective weight", Value: sim.Real(&m.weightHigh, 0, 1).By(0.05)},
	})
}

func (m *model) unitParams() []sim.Param {
	rated := unless(m.settles(), "it shapes the classic rate code")
	tuned := []sim.Param{
		{Name: "noise", Help: "standard deviation of the noise added to Vm in each cycle", Value: sim.Real(&m.noise, 0, 1)},
		{Name: "accommodation", Help: "units tire when they stay active", Value: sim.Bool(&m.accommodation), Unused: m.classicOnly()},
		{Name: "fatigue_rate", Help: "how fast fatigue follows activation", Value: sim.Real(&m.fatigueRate, 0, 1), Unused: m.classicOnly()},
		{
			Name: "fatigue_gain", Help: "scale of the accommodation conductance", Value: sim.Real(&m.fatigueGain, 0, 10),
			Unused: m.classicOnly(),
		},
		{Name: "dt_vm", Help: "rate of the membrane potential", Value: sim.Real(&m.dtVm, 0.001, 1)},
		{
			Name: "sigma", Help: "width σ of the kernel that smooths the activation function", Value: sim.Real(&m.sigma, 0.0001, 0.01),
			Unused: rated,
		},
		{Name: "rest", Help: "the membrane potential after a reset", Value: sim.Real(&m.rest, 0, 1).By(0.01)},
		{Name: "Ee", Help: "excitatory reversal potential", Value: sim.Real(&m.ee, 0, 1).By(0.01)},
		{Name: "El", Help: "leak reversal potential", Value: sim.Real(&m.el, 0, 1).By(0.01)},
		{Name: "Ei", Help: "inhibitory reversal potential", Value: sim.Real(&m.ei, 0, 1).By(0.01)},
		{Name: "gbar_e", Help: "scale of the excitatory conductance", Value: sim.Real(&m.ge, 0.01, 100).By(0.1)},
		{Name: "ceiling", Help: "highest activation of a clamped unit", Value: sim.Real(&m.ceiling, 0, 1).By(0.05)},
		{Name: "send_threshold", Help: "an activation up to this is not sent", Value: sim.Real(&m.sendThreshold, 0, 1).By(0.05)},
		{
			Name: "send_delta", Help: "a change of activation up to this is not sent; 0 sends every change",
			Value: sim.Real(&m.sendDelta, 0, 1),
		},
	}
	tuned = append(tuned, m.applying(m.tuningParams(&m.tuning))[1:]...) // theta is among the first three
	for i := range tuned {
		tuned[i].Live = true
	}
	return advanced(tuned)
}

func (m *model) layerParams(index int) []sim.Param {
	l := &m.layerConfigs[index]
	lesion := func() error { return errors.Join(m.lesionUnits(&m.layers[index]), m.sendAfresh()) }
	recheck := func() error { return errors.Join(m.checkK(l), m.retune()) }
	resize := func() error {
		if err := m.checkK(l); err != nil {
			return err
		}
		return m.sendAfresh()
	}
	params := advanced([]sim.Param{
		{
			Name: "shape", Help: "rows x columns, or groups down x across x rows x columns; none takes it from the patterns",
			Value: shapeValue(&l.shape),
		},
		{
			Name: "role", Help: "input, hidden or target; auto decides by the patterns and projections",
			Value: sim.Choice(&l.role, roleNames...),
		},
		{
			Name: "k", Help: "active units in the layer, or in each group; 0 takes the patterns' mean, or else a quarter",
			Value: sim.Int(&l.k, 0, mostUnits), Live: true, Apply: resize, Unused: m.classicOnly(),
		},
		{
			Name: "kwta", Help: "basic, average-based or no inhibition; auto is basic for targets that all have k active",
			Value: sim.Choice(&l.kwta, "auto", "basic", "average", "none"), Live: true, Apply: recheck, Unused: m.classicOnly(),
		},
		{
			Name: "q", Help: "where inhibition lies from the losers (0) to the winners (1); auto is 0.25 basic, 0.6 average",
			Value: orAuto(&l.q, 0, 1, l.point), Live: true, Unused: m.classicOnly(),
		},
		{
			Name: "k_from_target", Help: "in training, take k from each pattern's number of active targets",
			Value: sim.Bool(&l.kFromTarget), Live: true, Unused: m.classicOnly(),
		},
		{
			Name: "inhibition", Help: "gain Gi of feedforward and feedback inhibition",
			Value: sim.Real(&l.inhibition, 0, mostInhibition).By(0.1), Live: true, Unused: m.modernOnly(),
		},
		{
			Name: "inhibit_by", Help: "whether units compete within their group or across the layer",
			Value: sim.Choice(&l.inhibitBy, "group", "layer"),
		},
		{
			Name: "clamp", Help: "hard sets the activation to the pattern; soft adds the pattern to the net input",
			Value: sim.Choice(&l.clamp, "hard", "soft"),
		},
		{Name: "soft_gain", Help: "strength of a soft clamp", Value: sim.Real(&l.softGain, 0, 10), Live: true},
		{Name: "inject", Help: "excitation that is injected into every unit", Value: sim.Real(&l.inject, 0, 10).By(0.02), Live: true},
		{Name: "inhibitory", Help: "its units inhibit all that they reach", Value: sim.Bool(&l.inhibitory)},
		{
			Name: "lesion", Help: "share of its units that are silenced; 1 is the whole layer", Value: sim.Real(&l.lesion, 0, 1).By(0.1),
			Live: true, Apply: lesion,
		},
		{
			Name: "lesion_units", Help: "units that are silenced", Value: sim.Ints(&l.lesionedUnits, 0, mostUnits-1, mostUnits),
			Live: true, Apply: lesion,
		},
	})
	params = append(params, advanced(m.applying(m.ownTuningParams(l)))...)
	for i, p := range params {
		if p.Name == "k" || p.Name == "inhibition" {
			params[i].Advanced = p.Unused != "" || l.fixed()
		}
	}
	return prefixed(l.name, params)
}

// applying makes an edit of the expected activity rebuild the net inputs, since it changes the scales.
func (m *model) applying(tuning []sim.Param) []sim.Param {
	tuning[len(tuning)-1].Apply = func() error { return errors.Join(m.retune(), m.sendAfresh()) }
	return tuning
}

func (m *model) projectionParams(index int) []sim.Param {
	p := &m.projectionConfigs[index]
	lesion := func() error {
		m.lesionLinks(&m.projections[index])
		return m.sendAfresh()
	}
	only := func(kind linking) string { return unless(p.links == kind, "it belongs to links = "+linkingNames[kind]) }
	return prefixed(p.name, advanced([]sim.Param{
		{
			Name: "links", Help: "which units are linked; auto is all, or in a returning half the reverse of the forward mask",
			Value: sim.Choice(&p.links, linkingNames...), Reshapes: true,
		},
		{
			Name: "density", Help: "share of the senders that each receiver draws", Value: sim.Real(&p.density, 0, 1).By(0.05),
			Unused: only(randomLinks),
		},
		{
			Name: "field", Help: "rows x columns of each receiver's tile, in units or groups", Value: shapeValue((*shape)(&p.field)),
			Unused: only(tiles),
		},
		{
			Name: "radius", Help: "of each receiver's circle, in units or groups", Value: sim.Real(&p.radius, 0, mostUnits).By(1),
			Unused: only(circle),
		},
		{Name: "wrap", Help: "circles go on round the layer's edges", Value: sim.Bool(&p.wrap), Unused: only(circle)},
		{
			Name: "self", Help: "a unit is linked to itself too", Value: sim.Bool(&p.self),
			Unused: unless(p.sender == p.receiver, "it links two layers"),
		},
		{Name: "inhibitory", Help: "it adds to the receivers' inhibition", Value: sim.Bool(&p.inhibitory)},
		{
			Name: "start", Help: "starting weights: random and mirrored in the reverse projection, independent, or the edges of cubes",
			Value: sim.Choice(&p.start, "mirrored", "independent", "cubes"),
		},
		{Name: "weights", Help: "its own starting weights: one value, a range, or each one", Value: p.weights.value()},
		{Name: "abs", Help: "absolute strength", Value: sim.Real(&p.abs, 0, 100), Live: true, Apply: m.sendAfresh},
		{
			Name: "rel", Help: "strength relative to the receiver's other projections", Value: sim.Real(&p.rel, 0, 100), Live: true,
			Apply: m.sendAfresh,
		},
		{Name: "learn", Help: "whether the weights learn", Value: sim.Bool(&p.learn), Live: true},
		{Name: "rate", Help: "multiplies η in this projection", Value: sim.Real(&p.rate, 0, 100), Live: true},
		{
			Name: "hebb", Help: "its own Hebbian share: 0 is purely error-driven, 1 purely Hebbian; auto takes hebb, or λ",
			Value: orAuto(&p.hebb, 0, 1, func() float32 { return m.hebb }), Live: true,
		},
		{Name: "lesion", Help: "share of its links that are cut", Value: sim.Real(&p.lesion, 0, 1).By(0.1), Live: true, Apply: lesion},
	}))
}

func advanced(params []sim.Param) []sim.Param {
	for i := range params {
		params[i].Advanced = true
	}
	return params
}

func prefixed(owner string, params []sim.Param) []sim.Param {
	for i := range params {
		params[i].Name = owner + "." + params[i].Name
	}
	return params
}

// orAuto binds a number that may also be "auto". A nudge starts from the value in force, which whenAuto gives for that.
func orAuto(p *float32, low, high float64, whenAuto func() float32) sim.Value {
	v := sim.OrAuto(p, sim.Real(p, low, high))
	v.Nudge = func(up bool) string {
		now := *p
		sim.Supply(&now, whenAuto())
		return sim.Real(&now, low, high).By(0.05).Nudge(up)
	}
	return v
}
