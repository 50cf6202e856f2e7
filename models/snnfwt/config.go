package snnfwt

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

const (
	maxSide = 16384
	maxMs   = 1_000_000 // far from where a 32-bit counter would wrap
)

type config struct {
	physiology
	ms       int // for which the image is shown, settling included
	size     int
	levels   int
	wavelet  wavelet
	tile     int
	validate bool
}

func defaults() config {
	return config{
		physiology: physiology{theta: 0.5, gain: 2, base: 50, tauM: 100, tauS: 2, tauI: 2, rest: -60, eEx: 0, eIh: -80, settle: 10},
		ms:         1000, size: 128, levels: 1,
	}
}

// Params lists the parameters. A live change to the neurons starts them afresh, since the counts so far
// were made by other neurons; the clock and the curves go on.
func (m *Model) Params() []sim.Param {
	c := &m.config
	neuron := func(name, help string, value sim.Value) sim.Param {
		return sim.Param{Name: name, Help: help, Value: value, Live: true, Apply: m.restart, Advanced: true}
	}
	var none float64
	return []sim.Param{
		{Name: "eta", Symbol: "η", Help: "learning rate", Value: sim.Real(&none, 0, 0), Unused: "nothing is trained"},
		{Name: "mu", Symbol: "μ", Help: "momentum", Value: sim.Real(&none, 0, 0), Unused: "nothing is trained"},
		{Name: "theta", Symbol: "θ", Help: "firing threshold above rest, in mV; a higher one silences faint detail",
			Value: sim.Real(&c.theta, 0.25, 10), Live: true, Apply: m.restart, Shown: func() string { return fmt.Sprint(c.theta, " mV") }},
		{Name: "noise", Help: "background noise on the receptors, in mV/√ms",
			Value: sim.Real(&c.noise, 0, 10), Live: true, Apply: m.restart},
		{Name: "ms", Help: "how long the image is shown, settling included",
			Value: sim.Int(&c.ms, 1, maxMs).Times(2), Live: true, Apply: c.check},
		{Name: "wavelet", Help: "the filters that the synapses carry", Value: sim.Choice(&c.wavelet, waveletNames...)},
		{Name: "levels", Help: "levels of the transform", Value: sim.Int(&c.levels, 1, maxLevels)},
		{Name: "size", Help: "longest side that the image is averaged down to; 0 keeps the image's own",
			Value: sim.Int(&c.size, 0, maxSide).By(32)},
		{Name: "tile", Help: "side of the tiles that are classified by texture; 0 classifies nothing",
			Value: sim.Int(&c.tile, 0, maxSide).By(16), Advanced: c.tile == 0},
		{Name: "validate", Help: "with tile: drop the test tiles unseen, and score tiles held out of the training ones",
			Value: sim.Bool(&c.validate), Advanced: true},
		neuron("gain", "a receptor's extra rate for each grey level, in Hz", sim.Real(&c.gain, 0.1, 32)),
		neuron("base", "a receptor's rate in the dark, in Hz", sim.Real(&c.base, 0, 1000).By(10)),
		neuron("tau_m", "membrane time constant, in ms", sim.Real(&c.tauM, 1, 10000)),
		neuron("tau_s", "time constant of the synapses, in ms", sim.Real(&c.tauS, dt, 100)),
		neuron("tau_i", "time constant of a receptor's current, in ms", sim.Real(&c.tauI, dt, 100)),
		neuron("e_rest", "resting potential, in mV", sim.Real(&c.rest, -100, -20).By(5)),
		neuron("e_ex", "excitatory reversal potential, in mV", sim.Real(&c.eEx, -5, 100).By(5)),
		neuron("e_ih", "inhibitory reversal potential, in mV", sim.Real(&c.eIh, -200, -25).By(5)),
		neuron("settle", "ms for each level that pass before spikes are counted", sim.Int(&c.settle, 0, 1000).By(5)),
	}
}

// check refuses values that are each in range but do not go together.
func (c *config) check() error {
	switch settling := c.settle * c.levels; {
	case c.ms <= settling:
		return fmt.Errorf("ms = %d ends before any spike is counted: settling takes %d ms, so give more than that", c.ms, settling)
	case c.eIh > c.rest-1:
		return fmt.Errorf("e_ih = %g would not inhibit: give a value at least 1 mV below e_rest = %g", c.eIh, c.rest)
	case c.tile > 0 && c.wavelet != haar:
		return fmt.Errorf("tile = %d needs wavelet = haar: longer filters would reach from one tile into the next", c.tile)
	case c.tile%(1<<c.levels) != 0:
		return fmt.Errorf("tile = %d cannot be halved %d times: give a multiple of %d", c.tile, c.levels, 1<<c.levels)
	}
	return nil
}

func (c *config) ticks() int64 { return int64(float64(c.ms) / dt) }
