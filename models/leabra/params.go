package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const mostCycles = 1_000_000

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
		{Name: "variant", Help: "classic (kWTA, CHL and CPCA) or modern (FFFB and XCAL); it chooses the other defaults", Value: sim.Choice(&m.variant, "classic", "modern"), Advanced: true},
		{Name: "output", Help: "whether classic units send a rate or spikes", Value: sim.Choice(&m.output, "rate", "spikes"), Advanced: true},
	}
}

// Params implements sim.Model.
func (m *model) Params() []sim.Param {
	params := []sim.Param{
		{Name: "eta", Symbol: "η", Help: "learning rate", Value: sim.Real(&m.eta, 0, 1), Live: true},
		{Name: "mu", Symbol: "μ", Help: "momentum of the weight changes", Value: sim.Real(&m.mu, 0, 0.99).By(0.05), Live: true, Unused: unless(m.variant == modern, "classic Leabra has no momentum")},
		{Name: "theta", Symbol: "θ", Help: "firing threshold of the membrane potential", Value: sim.Real(&m.theta, 0, 1).By(0.01), Live: true},
		{Name: "hebb", Help: "Hebbian share of learning: 0 is purely error-driven, 1 purely Hebbian", Value: sim.Real(&m.hebb, 0, 1), Live: true, Unused: m.classicOnly()},
		{Name: "epochs", Help: "most passes over the patterns", Value: sim.Int(&m.epochs, 1, 1_000_000).By(10), Live: true},
		{Name: "layers", Help: "the layers' names", Value: m.layerList(), Reshapes: true, Advanced: true},
		{Name: "projections", Help: `the links between layers: "A -> B", or "A <-> B" for feedback too`, Value: m.projectionsValue(), Reshapes: true, Advanced: true},
	}
	params = slices.Concat(params, m.kindParams(), m.runParams(), m.learningParams(), m.unitParams())
	for i := range m.layerConfigs {
		params = append(params, m.layerParams(&m.layerConfigs[i])...)
	}
	for i := range m.projectionConfigs {
		params = append(params, m.projectionParams(&m.projectionConfigs[i])...)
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
		{Name: "task", Help: "the built-in patterns, which --data replaces, and the scores that go with them", Value: sim.Choice(&m.task, taskNames...)},
		{Name: "patterns", Help: "how many patterns the random task draws", Value: sim.Int(&m.randomPairs, 1, 1_000_000)},
		{Name: "label", Help: "the data's column that names each pattern; by default Name, or the first with text", Value: sim.Text(&m.label)},
		{Name: "ignore", Help: "columns or grids of the data to leave out", Value: sim.Words(&m.ignore)},
		{Name: "stop_after", Help: "stop after this many epochs in a row without a wrong trial; 0 never does", Value: sim.Int(&m.stopAfter, 0, 1000), Live: true},
		{Name: "min_cycles", Help: "cycles before a phase may end", Value: sim.Int(&m.minCycles, 1, mostCycles), Live: true, Unused: settling},
		{Name: "max_cycles", Help: "cycles after which a phase ends, settled or not", Value: sim.Int(&m.maxCycles, 1, mostCycles), Live: true, Unused: settling},
		{Name: "settle", Help: "a phase has settled when no activation changes by more than this; 0 never settles", Value: sim.Real(&m.settle, 0, 1), Live: true, Unused: settling},
		{Name: "minus_cycles", Help: "length of the minus phase, in which the network answers", Value: sim.Int(&m.minusCycles, 1, mostCycles), Live: true, Unused: fixed},
		{Name: "plus_cycles", Help: "length of the plus phase, in which it sees the target", Value: sim.Int(&m.plusCycles, 1, mostCycles), Live: true, Unused: fixed},
	}, m.reading.Params()...))
}

func (m *model) learningParams() []sim.Param {
	return advanced([]sim.Param{
		{Name: "feedback", Help: `multiplies rel in the returning half of each "A <-> B"`, Value: sim.Real(&m.feedback, 0, 100), Live: true, Apply: m.sendAfresh},
		{Name: "biases", Help: "learn biases, unless learning is purely Hebbian", Value: sim.Bool(&m.biases), Live: true, Unused: m.classicOnly()},
		{Name: "correction", Help: "how far Hebbian learning makes up for a sparse sender", Value: sim.Real(&m.correction, 0, 1).By(0.1), Live: true, Unused: m.classicOnly()},
		{Name: "normalise", Help: "divide weight changes by their recent size", Value: sim.Bool(&m.normalise), Live: true, Unused: m.modernOnly()},
		{Name: "contrast_gain", Help: "steepness of contrast enhancement; 1, with an offset of 1, is none", Value: sim.Int(&m.contrastGain, 1, 12)},
		{Name: "contrast_offset", Help: "above 1, a weight must be stronger to be enhanced", Value: sim.Real(&m.contrastOffset, 0.1, 10).By(0.05)},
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
		{Name: "fatigue_gain", Help: "scale of the accommodation conductance", Value: sim.Real(&m.fatigueGain, 0, 10), Unused: m.classicOnly()},
		{Name: "dt_vm", Help: "rate of the membrane potential", Value: sim.Real(&m.dtVm, 0.001, 1)},
		{Name: "dt_net", Help: "rate at which ge follows the net input", Value: sim.Real(&m.dtNet, 0.001, 1)},
		{Name: "gain", Help: "gain γ of the activation function", Value: sim.Real(&m.gain, 1, 10_000), Unused: rated},
		{Name: "sigma", Help: "width σ of the kernel that smooths the activation function", Value: sim.Real(&m.sigma, 0.0001, 0.01), Unused: rated},
		{Name: "rest", Help: "the membrane potential after a reset", Value: sim.Real(&m.rest, 0, 1).By(0.01)},
		{Name: "Ee", Help: "excitatory reversal potential", Value: sim.Real(&m.ee, 0, 1).By(0.01)},
		{Name: "El", Help: "leak reversal potential", Value: sim.Real(&m.el, 0, 1).By(0.01)},
		{Name: "Ei", Help: "inhibitory reversal potential", Value: sim.Real(&m.ei, 0, 1).By(0.01)},
		{Name: "gbar_e", Help: "scale of the excitatory conductance", Value: sim.Real(&m.ge, 0.01, 100).By(0.1)},
		{Name: "gbar_l", Help: "leak conductance", Value: sim.Real(&m.gl, 0, 100).By(0.05)},
		{Name: "gbar_i", Help: "scale of the inhibitory conductance", Value: sim.Real(&m.gi, 0, 100).By(0.1)},
		{Name: "ceiling", Help: "highest activation of a clamped unit", Value: sim.Real(&m.ceiling, 0, 1).By(0.05)},
		{Name: "send_threshold", Help: "an activation up to this is not sent", Value: sim.Real(&m.sendThreshold, 0, 1).By(0.05)},
		{Name: "send_delta", Help: "a change of activation up to this is not sent; 0 sends every change", Value: sim.Real(&m.sendDelta, 0, 1)},
	}
	for i := range tuned {
		tuned[i].Live = true
	}
	return advanced(tuned)
}

func (m *model) layerParams(l *layerConfig) []sim.Param {
	resize := func() error {
		if err := m.checkK(l); err != nil {
			return err
		}
		return m.sendAfresh()
	}
	params := advanced([]sim.Param{
		{Name: "shape", Help: "rows x columns, or groups down x across x rows x columns; none takes it from the patterns", Value: shapeValue(&l.shape)},
		{Name: "role", Help: "input, hidden or target; auto decides by the patterns and projections", Value: sim.Choice(&l.role, roleNames...)},
		{Name: "k", Help: "active units in the layer, or in each group; 0 takes the patterns' mean, or else a quarter", Value: sim.Int(&l.k, 0, mostUnits), Live: true, Apply: resize, Unused: m.classicOnly()},
		{Name: "kwta", Help: "basic or average-based inhibition; auto is basic for targets only", Value: sim.Choice(&l.kwta, "auto", "basic", "average"), Live: true, Unused: m.classicOnly()},
		{Name: "q", Help: "where inhibition lies from the losers (0) to the winners (1); auto is 0.25 basic, 0.6 average", Value: autoShare(&l.q, l.point), Live: true, Unused: m.classicOnly()},
		{Name: "k_from_target", Help: "take k from each pattern's number of active targets", Value: sim.Bool(&l.kFromTarget), Live: true, Unused: m.classicOnly()},
		{Name: "inhibition", Help: "gain Gi of feedforward and feedback inhibition", Value: sim.Real(&l.inhibition, 0, 100).By(0.1), Live: true, Unused: m.modernOnly()},
		{Name: "inhibit_by", Help: "whether units compete within their group or across the layer", Value: sim.Choice(&l.inhibitBy, "group", "layer")},
		{Name: "clamp", Help: "hard sets the activation to the pattern; soft adds the pattern to the net input", Value: sim.Choice(&l.clamp, "hard", "soft")},
		{Name: "soft_gain", Help: "strength of a soft clamp", Value: sim.Real(&l.softGain, 0, 10), Live: true},
	})
	for i, p := range params {
		if p.Name == "k" || p.Name == "inhibition" {
			params[i].Advanced = p.Unused != "" || l.fixed()
		}
	}
	return prefixed(l.name, params)
}

func (m *model) projectionParams(p *projectionConfig) []sim.Param {
	return prefixed(p.name, advanced([]sim.Param{
		{Name: "links", Help: "which units are linked: all, one-to-one, or group to group", Value: sim.Choice(&p.links, "all", "one-to-one", "groups")},
		{Name: "start", Help: "starting weights: random and mirrored in the reverse projection, independent, or the edges of cubes", Value: sim.Choice(&p.start, "mirrored", "independent", "cubes")},
		{Name: "abs", Help: "absolute strength", Value: sim.Real(&p.abs, 0, 100), Live: true, Apply: m.sendAfresh},
		{Name: "rel", Help: "strength relative to the receiver's other projections", Value: sim.Real(&p.rel, 0, 100), Live: true, Apply: m.sendAfresh},
		{Name: "learn", Help: "whether the weights learn", Value: sim.Bool(&p.learn), Live: true},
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

// autoShare binds a number from 0 to 1 that may also be "auto". A nudge starts from the value in force.
func autoShare(p *float32, inForce func() float32) sim.Value {
	v := sim.OrAuto(p, sim.Real(p, 0, 1))
	v.Nudge = func(up bool) string {
		now := inForce()
		return sim.Real(&now, 0, 1).By(0.05).Nudge(up)
	}
	return v
}
