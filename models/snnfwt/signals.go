package snnfwt

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

func (a *array) signal(variable string) string { return a.name + "." + variable }

// shortName leaves out the level: "Hon".
func (a *array) shortName() string { return a.name[strings.Index(a.name, ".")+1:] }

func (c neuron) ref(variable string) sim.Ref { return sim.Element(c.signal(variable), c.y, c.x) }

// rebuiltName names what the inverse transform makes of the levels below this one. At level 0 that is the image.
func rebuiltName(level int) string {
	if level == 0 {
		return "reconstruction"
	}
	return fmt.Sprintf("l%d.rA", level)
}

func grid(h, w int) []sim.Axis { return []sim.Axis{{Name: "row", Len: h}, {Name: "column", Len: w}} }

func withLabel(label string, s sim.Signal) sim.Signal {
	s.Label = label
	return s
}

func followed(follow sim.Follow, s sim.Signal) sim.Signal {
	s.Follow = follow
	return s
}

// steady marks a signal that ticks leave alone, or only raise.
func steady(s sim.Signal) sim.Signal { return followed(sim.FollowEnds(s.At), s) }

func (m *Model) Signals() []sim.Signal {
	image := m.scene.image
	panels, mosaicH, mosaicW := m.net.panels()
	picture := func(name, help string, h, w int, at func(int) float64) sim.Signal {
		return sim.Signal{Name: name, Help: help, Kind: sim.Image, Axes: grid(h, w), High: 255, At: at}
	}
	mosaic := picture("mosaic", "the bands read from spikes: cA at the top left, the size of cV to its right, cH below and cD across",
		mosaicH, mosaicW, func(i int) float64 { return m.mosaic().at[i] })
	mosaic.Regions = m.net.regions()
	constant := func(name, help string, value *float32) sim.Signal {
		return sim.Signal{Name: name, Help: help, Unit: "mV", At: func(int) float64 { return float64(*value) }}
	}
	decibels := sim.Curve("psnr", "peak signal-to-noise ratio of the reconstruction", window, func() float64 { return psnr(m.loss()) })
	decibels.Unit = "dB"
	loss := sim.Curve("loss", "mean squared error of the reconstruction; it falls as spikes are counted, and nothing is learned",
		window, m.loss)
	loss.Label = "MSE"
	loss.Follow, decibels.Follow = m.followLoss, m.followPSNR
	signals := []sim.Signal{
		loss,
		decibels,
		sim.Scalar("bits_per_pixel", "what an ideal coder would take to store the bands read from spikes", sim.Number, m.bitsPerPixel),
		steady(sim.Scalar("time", "ms since the run began", sim.Number, func() float64 { return float64(m.now) * dt })),
		steady(sim.Scalar("window", "windows of 10 ms completed", sim.Whole, func() float64 { return float64(m.Count(window)) })),
		steady(sim.Scalar("counted", "ms for which spikes have been counted", sim.Number, m.net.counted)),
		followed(m.followSaturation,
			sim.Scalar("saturated", "neurons that had charge for a second spike in the last tick, and lost it", sim.Whole, m.saturated)),
		steady(constant("vth", "the voltage at which a neuron fires", &m.net.k.vth)),
		steady(picture("input", "the image that the receptors see", image.h, image.w, func(i int) float64 { return image.at[i] })),
		followedPlane(m.followMosaic, mosaic),
		followedPlane(m.followRebuilt(0),
			picture(rebuiltName(0), "the inverse transform of the bands read from spikes, not clipped", image.h, image.w,
				func(i int) float64 { return m.rebuilt(0).at[i] })),
		followedPlane(m.followError, sim.Signal{Name: "error", Help: "the reconstruction less the input", Axes: grid(image.h, image.w),
			At: func(i int) float64 { return m.rebuilt(0).at[i] - image.at[i] }}),
		m.fitSignal(panels),
	}
	if m.textures != nil {
		signals = append(signals, m.textureSignals()...)
	}
	for l := range m.net.levels {
		signals = append(signals, m.bandSignals(l)...)
	}
	for _, a := range m.net.arrays {
		signals = append(signals, m.arraySignals(a)...)
	}
	return signals
}

func (m *Model) fitSignal(panels []panel) sim.Signal {
	names := make([]string, len(panels))
	for i, p := range panels {
		names[i] = p.name()
	}
	formats := [...]string{"%.4f", "%.3f", "%.2f"}
	at := func(i int) float64 {
		p := panels[i/len(formats)]
		f := m.fits()[p.level-1][p.band]
		return [...]float64{f.correlation, f.slope, f.silent}[i%len(formats)]
	}
	return sim.Signal{
		Name: "fit", Help: "each band's correlation with the exact one, its slope against it, and the share of it that is 0",
		Kind: sim.Table, Axes: []sim.Axis{sim.LabelledAxis("band", names...), sim.LabelledAxis("measure", "r", "slope", "zero")}, At: at,
		Text: func(i int) string {
			if math.IsNaN(at(i)) {
				return "-"
			}
			return fmt.Sprintf(formats[i%len(formats)], at(i))
		},
	}
}

func (m *Model) bandSignals(l int) (signals []sim.Signal) {
	exact := m.scene.exact[l]
	axes := grid(exact[cA].h, exact[cA].w)
	for b, from := range m.net.levels[l].bands {
		name := bandName(l+1, band(b))
		title := strings.TrimSuffix(from.on.title, " ON")
		signals = append(signals,
			followedPlane(m.followBand(l, band(b)), sim.Signal{
				Name: name, Help: title + " coefficients, read from spike counts", Axes: axes,
				At: func(i int) float64 { return m.decoded()[l][b].at[i] },
			}),
			steady(sim.Signal{Name: name + ".exact", Label: "exact", Help: title + " coefficients of the exact transform", Axes: axes,
				At: func(i int) float64 { return exact[b].at[i] }}),
		)
	}
	if l+1 < m.levels {
		signals = append(signals, followedPlane(m.followRebuilt(l+1), sim.Signal{
			Name: rebuiltName(l + 1), Help: "the approximation, rebuilt from the deeper levels", Axes: axes,
			At: func(i int) float64 { return m.rebuilt(l + 1).at[i] },
		}))
	}
	return signals
}

func (a *array) gridSignal(variable, help, unit string, at func(int) float64) sim.Signal {
	return sim.Signal{Name: a.signal(variable), Label: variable, Help: a.title + ": " + help, Unit: unit, Axes: grid(a.h, a.w), At: at}
}

func (m *Model) arraySignals(a *array) []sim.Signal {
	n := &m.net
	register := func(variable, help, unit string, values []float32, b bounds) sim.Signal {
		s := a.gridSignal(variable, help, unit, func(i int) float64 { return float64(values[a.nth(i).at()]) })
		s.Set = func(i int, value float64) error { return m.write(&values[a.nth(i).at()], value, b) }
		s.Follow = n.followNeurons(a, s.At, func() []reading { return []reading{{variable: values}} })
		return s
	}
	v := register("v", "membrane voltage", "mV", n.v, voltageBounds)
	x := register("x", "trace of the neuron's own spikes, which its synapses pass on", "", n.x, traceBounds)
	v.Nudge, x.Nudge = m.theta/4, 1

	spike := a.gridSignal("spike", "1 if the neuron fired in the last tick", "",
		func(i int) float64 { return float64(n.spiked(a.nth(i).at())) })
	spike.Kind, spike.Label = sim.Spikes, a.shortName()
	spike.Follow = n.followSpikes(a, spike.At)
	count := a.gridSignal("count", "spikes since the counters were cleared", "",
		func(i int) float64 { return float64(n.count[a.nth(i).at()]) })
	count.Kind, count.Nudge = sim.Whole, 1
	count.Follow = n.followCounts(a)
	count.Set = func(i int, value float64) error {
		if value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
			return fmt.Errorf("give a whole number from 0 to %d", math.MaxInt32)
		}
		n.count[a.nth(i).at()] = uint32(value)
		m.version++
		return nil
	}
	signals := []sim.Signal{v, x, spike, count}
	if a.step == 0 {
		const help = "the current that the pixel drives, as the voltage that it adds in a tick"
		return append(signals, register("J", help, "mV", n.current, currentBounds))
	}
	return append(signals, m.synapseSignals(a)...)
}

func (m *Model) synapseSignals(a *array) []sim.Signal {
	n, weighted := &m.net, &m.net.q[a.index]
	synapses := sim.Axis{Name: "synapse", Len: len(a.synapses), Label: a.synapseName}
	sum := func(variable, help string, first, end int) sim.Signal {
		s := a.gridSignal(variable, help, "", func(i int) float64 { return float64(n.sumOfConductances(a.nth(i), first, end)) })
		s.Follow = n.followNeurons(a, s.At, func() []reading { return []reading{weighing(weighted, first, end)} })
		return s
	}
	each := func(variable, help string, q *weights) sim.Signal {
		s := a.gridSignal(variable, help, "", func(i int) float64 {
			c, synapse := a.nth(i/synapses.Len), i%synapses.Len
			return float64(float32(q[synapse] * n.x[c.sender(synapse).at()]))
		})
		s.Axes = append(s.Axes, synapses)
		s.Follow = n.followNeurons(a, s.At, func() (readings []reading) {
			for synapse := range synapses.Len {
				readings = append(readings, weighing(q, synapse, synapse+1))
			}
			return readings
		})
		return s
	}
	q := a.gridSignal("q", "weight of each synapse, shared by the whole array", "", func(s int) float64 { return float64(weighted[s]) })
	q.Axes = []sim.Axis{synapses}
	q.Nudge = float64(m.weight(0.1))
	q.Set = func(s int, value float64) error { return m.write(&weighted[s], value, weightBounds) }
	return []sim.Signal{
		steady(q),
		sum("ge", "excitatory conductance for the next tick", 0, a.excitatory),
		sum("gi", "inhibitory conductance for the next tick", a.excitatory, synapses.Len),
		each("input", "the sender's trace at each synapse", &weights{1, 1, 1, 1, 1, 1, 1, 1}),
		each("g", "the conductance of each synapse", weighted),
	}
}

// synapseName gives a synapse's sign, its sender's array and its tap: "+L 1".
func (a *array) synapseName(s int) string {
	sign := "+"
	if s >= a.excitatory {
		sign = "-"
	}
	return fmt.Sprintf("%s%s %d", sign, a.synapses[s].from.shortName(), a.synapses[s].j)
}

func (m *Model) write(variable *float32, value float64, b bounds) error {
	if b.exclude(float32(value)) {
		return fmt.Errorf("give a number from %g to %g", b.low, b.high)
	}
	*variable = float32(value)
	m.version++
	return nil
}
