package samact

import (
	"cmp"
	"fmt"
	"math"

	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// Limits on what a preset may ask for.
const (
	maxEpochs       = 1_000_000
	maxHiddenLayers = 15
	maxTicks        = 1024
	maxShift        = 32
)

type task int

const (
	classify task = iota
	regress
	anomaly
	counts // the samples are given as spike counts
)

var taskNames = []string{"classify", "regress", "anomaly", "counts"}

type decoder int

const (
	majority decoder = iota
	binary
)

type initialiser int

const (
	kaimingUniform initialiser = iota
	kaimingNormal
	xavierUniform
	xavierNormal
)

var initialiserNames = []string{"kaiming-uniform", "kaiming-normal", "xavier-uniform", "xavier-normal"}

// config holds the values of the parameters.
type config struct {
	eta, iota, period, epochs          int
	etaGiven, periodGiven, epochsGiven bool // they are the user's, and so hold for further data too
	theta                              float64
	ticks                              int
	profile                            core.Profile // its HBits is not used: see widths
	widths                             core.Widths  // for the layers that have none of their own
	initialiser                        initialiser
	edition                            int
	sizing                             *sizing

	everyLayer layerConfig // what the parameters without a layer's name were last set to
	layers     []layerConfig

	task                         task
	decoder                      decoder
	lines, outLines              int
	window                       int
	devices                      []string
	imageWidth                   int
	labels, ignore, keep, normal []string
	reading                      tables.Reading
	split                        int
	balancing, streaming         bool
	validating                   bool
	scale                        string
	inputCounts, teacherCounts   [][]int
}

type layerConfig struct {
	neurons     int
	a           int
	p           float64
	grad, teach core.Surrogate
	frozen      bool
	widths      core.Widths
	faults      core.Faults
	weights     [][]int // raw starting weights, or nil to draw them
}

func defaultConfig() config {
	auto := sim.Auto[int]()
	step := core.Surrogate{Alpha: 0, Beta: 2, Gamma: 0}
	layer := layerConfig{neurons: auto, a: 3, p: sim.Auto[float64](), grad: step, teach: step}
	c := config{
		eta: auto, iota: 5, period: auto, epochs: auto, theta: 0.5, ticks: 32, profile: core.DefaultProfile(),
		everyLayer: layer, layers: []layerConfig{layer, layer}, lines: auto, window: auto, outLines: 16, scale: "auto",
	}
	c.sizing = &currentSizing
	return c
}

func (c *config) format() sim.Fixed { return sim.Fixed{Bits: c.profile.Bits, Frac: c.profile.Frac} }

func (c *config) raw(v float64) int64 { return c.format().Raw(v) }

// validate checks the parameters against each other.
func (c *config) validate() error {
	profile := c.engineProfile()
	if err := profile.Validate(); err != nil {
		return err
	}
	if err := c.validateWidths(); err != nil {
		return err
	}
	for i, l := range c.layers {
		if c.raw(l.p) == 0 {
			return fmt.Errorf("l%d.p = %g is 0 in %s: raise p or frac", i+1, l.p, c.format())
		}
		for _, s := range []core.Surrogate{l.grad, l.teach} {
			if !s.Linear && s.Alpha == s.Beta {
				return fmt.Errorf("l%d has the surrogate %s, whose peak is level with its floor: make alpha and beta differ", i+1, s)
			}
		}
	}
	return nil
}

// usesPatent reports whether a layer teaches the one below it through the linear surrogate.
func (c *config) usesPatent() bool {
	for _, l := range c.layers[1:] {
		if l.teach.Linear {
			return true
		}
	}
	return false
}

const patentNotice = "the vendor states that a linear teach surrogate falls under its patent 7792178, " +
	"and that using it in a product needs a licence"

func (c *config) engineProfile() core.Profile {
	p := c.profile
	p.HBits = cmp.Or(c.widths[core.H], p.Bits)
	return p
}

// engineSettings returns the settings of the first epoch.
func (c *config) engineSettings(inputs int) core.Settings {
	s := core.Settings{Profile: c.engineProfile(), Inputs: inputs, Ticks: c.ticks, Eta: c.eta, Iota: c.iota}
	for i, l := range c.layers {
		s.Layers = append(s.Layers, core.LayerSettings{
			Neurons: l.neurons, A: l.a, P: c.raw(l.p), Grad: l.grad, Teach: l.teach, Frozen: l.frozen,
			Widths: c.widthsOf(i), Faults: l.faults,
		})
	}
	return s
}

// apply passes a live edit on to the engine.
func (m *Model) apply() error {
	m.resolveSchedule(m.data.inputs, len(m.order), m.data.firstRow > 0)
	if err := m.config.validate(); err != nil {
		return err
	}
	if err := m.net.Configure(m.engineSettings(m.data.inputs)); err != nil {
		return err
	}
	return m.net.SetRates(m.rates())
}

// drawWeights gives the network its starting weights: layer by layer, neuron by neuron, from the run's random stream.
func (m *Model) drawWeights() error {
	s := m.net.Settings()
	for layer, l := range m.layers {
		if l.weights != nil {
			if err := m.copyWeights(layer, l.weights); err != nil {
				return err
			}
			continue
		}
		fan := s.FanIn(layer)
		if m.initialiser >= xavierUniform {
			fan += l.neurons
		}
		// Uniform from -L to L has the variance L²/3 = 2/fan.
		bound := squareRoot(6 * uint64(s.One()) * uint64(s.One()) / uint64(fan))
		for i := range s.Len(layer, core.W) {
			m.net.Write(layer, core.W, i, s.Fit(m.drawWeight(bound), s.Width(layer, core.W)))
		}
	}
	return nil
}

// drawWeight makes a normal number from a sum of uniform ones, since integers are the same on every machine.
func (m *Model) drawWeight(bound int64) int64 {
	uniform := func() int64 { return int64(m.random.Uint64()%uint64(2*bound+1)) - bound }
	if m.initialiser == kaimingUniform || m.initialiser == xavierUniform {
		return uniform()
	}
	var sum int64
	for range 16 {
		sum += uniform()
	}
	return sum / 4
}

func squareRoot(n uint64) int64 {
	root := uint64(math.Sqrt(float64(n))) + 1
	for root*root > n {
		root--
	}
	return int64(root)
}

func (m *Model) copyWeights(layer int, weights [][]int) error {
	s := m.net.Settings()
	inputs, neurons := s.FanIn(layer), s.Layers[layer].Neurons
	if len(weights) != neurons || len(weights[0]) != inputs {
		return fmt.Errorf("l%d.weights has %d rows of %d: give %d rows, one for each neuron, of %d inputs",
			layer+1, len(weights), len(weights[0]), neurons, inputs)
	}
	setting, bits := m.widthSetting(layer, core.W)
	for j, row := range weights {
		for i, w := range row {
			if s.Fit(int64(w), bits) != int64(w) {
				return fmt.Errorf("l%d.weights has %d, which does not fit %s = %d: give raw values that do", layer+1, w, setting, bits)
			}
			m.net.Write(layer, core.W, j*inputs+i, int64(w))
		}
	}
	return nil
}

// writeThresholds replaces every θ, stopping at the ends of its register.
func (m *Model) writeThresholds(next func(old int64) int64) {
	for layer, l := range m.layers {
		low, high := m.net.Settings().Limits(layer, core.Theta)
		for j := range l.neurons {
			m.net.Write(layer, core.Theta, j, min(max(next(m.net.Read(layer, core.Theta, j)), low), high))
		}
	}
}
