package leabra

import (
	"fmt"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// tuning is the parameters that the network sets for all its layers, and that a layer may set for itself.
type tuning struct {
	theta, gain, gl, gi, dtNet float32
	fbGain, fbRate             float32
	activity                   float32 // the expected share of active units, or auto
}

func (t *tuning) fields() [8]*float32 {
	return [...]*float32{&t.theta, &t.gain, &t.gl, &t.gi, &t.dtNet, &t.fbGain, &t.fbRate, &t.activity}
}

func autoTuning() (t tuning) {
	for _, field := range t.fields() {
		*field = sim.Auto[float32]()
	}
	return t
}

// over returns the tuning, with the network's value wherever it is auto.
func (t tuning) over(network tuning) tuning {
	for i, field := range t.fields() {
		sim.Supply(field, *network.fields()[i])
	}
	return t
}

// tuningParams lists a tuning's parameters, in the order of its fields.
func (c *config) tuningParams(t *tuning) []sim.Param {
	rated := unless(c.output == rateCode, "it shapes the rate code")
	return []sim.Param{
		{Name: "theta", Help: "firing threshold of the membrane potential", Value: sim.Real(&t.theta, 0, 1).By(0.01)},
		{Name: "gain", Help: "gain γ of the activation function", Value: sim.Real(&t.gain, 1, 10_000), Unused: rated},
		{Name: "gbar_l", Help: "leak conductance", Value: sim.Real(&t.gl, 0, 100).By(0.05)},
		{Name: "gbar_i", Help: "scale of the inhibitory conductance", Value: sim.Real(&t.gi, 0, 100).By(0.1)},
		{Name: "dt_net", Help: "rate at which ge follows the net input", Value: sim.Real(&t.dtNet, 0.001, 1)},
		{Name: "fb_gain", Help: "weight of feedback inhibition", Value: sim.Real(&t.fbGain, 0, 10).By(0.1), Unused: c.modernOnly()},
		{
			Name: "fb_rate", Help: "rate at which feedback inhibition follows activity", Value: sim.Real(&t.fbRate, 0.001, 1),
			Unused: c.modernOnly(),
		},
		{
			Name: "activity", Help: "fixes the expected share of active units, which scales what a layer sends",
			Value: orAuto(&t.activity, 0.001, 1, func() float32 { return startingActivity }),
		},
	}
}

// ownTuningParams lists what a layer may set for itself.
func (c *config) ownTuningParams(l *layerConfig) []sim.Param {
	inForce := l.own.over(c.tuning)
	params, nudged := c.tuningParams(&l.own), c.tuningParams(&inForce)
	for i, field := range l.own.fields() {
		p := &params[i]
		if p.Name != "activity" {
			p.Value = sim.OrAuto(field, p.Value)
		}
		p.Value.Nudge = nudged[i].Value.Nudge
		p.Help = "the layer's own " + p.Name + "; auto takes the network's"
		p.Live = true
	}
	return params
}

// unitModel is a layer's tuning in force, and the kernels' constants that follow from it.
type unitModel struct {
	tuning
	excitation kernel.Excitation
	membrane   kernel.Membrane
	nxx1       *kernel.NXX1 // classic; shared between copies, so replaced and never changed
	activation kernel.Rate
}

// tune hands a layer's parameters to the kernels.
func (m *model) tune(l *layer) error {
	t := l.own.over(m.tuning)
	if err := m.checkThreshold(t.theta); err != nil {
		return fmt.Errorf("layer %s: %w", l.name, err)
	}
	if name := m.idleSetting(l.layerConfig); name != "" {
		return fmt.Errorf("%s.%s would do nothing, because the layer is clamped to its patterns: leave it out, or set %[1]s.clamp = soft",
			l.name, name)
	}
	u := unitModel{tuning: t}
	below := t.theta - m.ei
	u.excitation = kernel.Excitation{
		Rate: t.dtNet, Slope: m.ge * (m.ee - t.theta) / below, Offset: t.gl * (m.el - t.theta) / below, Ranked: m.variant == classic,
	}
	u.membrane = kernel.Membrane{Rate: m.dtVm, Ee: m.ee, El: m.el, Ei: m.ei, Ge: m.ge, Gl: t.gl, Gi: t.gi, Ceiling: 1}
	if m.accommodation {
		u.membrane.Ga = m.fatigueGain
	}
	if m.variant == modern {
		u.membrane.Ceiling = 2
		u.activation = kernel.Rate{Dt: m.dtVm, Theta: t.theta, Ee: m.ee, El: m.el, Ei: m.ei, Ge: m.ge, Gl: t.gl, Gi: t.gi}
		u.activation.SetGain(t.gain)
	} else {
		u.nxx1 = m.nxx1
		if t.theta != m.theta || t.gain != m.gain {
			u.nxx1 = tabulated(t, m.sigma)
		}
	}
	l.unit = u
	return nil
}

// idleSetting names a parameter that has been set for units that only ever show their pattern, or returns "".
// Their expected activity does count, since it scales what they send.
func (c *config) idleSetting(l *layerConfig) string {
	if !l.fixed() {
		return ""
	}
	if l.inject != 0 {
		return "inject"
	}
	for i, field := range l.own.fields() {
		if field != &l.own.activity && !sim.IsAuto(*field) {
			return c.tuningParams(&l.own)[i].Name
		}
	}
	return ""
}

func tabulated(t tuning, sigma float32) *kernel.NXX1 {
	table := &kernel.NXX1{Theta: t.theta}
	table.Tabulate(t.gain, sigma)
	return table
}

// expecting returns the layer's expected activity: the fixed one, or else the one given.
func (l *layer) expecting(otherwise float32) float32 {
	if sim.IsAuto(l.unit.activity) {
		return otherwise
	}
	return l.unit.activity
}
