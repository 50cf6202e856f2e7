package leabra

import (
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

type variant int

const (
	classic variant = iota
	modern
)

type output int

const (
	rateCode output = iota
	spikes
)

// config holds the value of every parameter.
type config struct {
	reading tables.Reading

	variant variant
	output  output

	layerNames, projectionList []string
	layerConfigs               []layerConfig
	projectionConfigs          []projectionConfig

	task              task
	randomPairs       int
	label             string
	ignore            []string
	opponents         []string
	epochs, stopAfter int

	ordering     ordering
	listPlan     []string
	sequences    bool
	carry        float32
	pulse        []int
	response     string
	result       string
	heldOut      float32
	respondAt    float32
	scoring      scoring
	testSlowdown int

	eta, mu, hebb, correction float32
	biases, normalise         bool
	contrastGain              int
	contrastOffset            float32
	weightLow, weightHigh     float32
	feedback                  float32
	long                      longTerm

	tuning
	sigma, rest              float32
	ee, el, ei, ge           float32
	dtVm, noise              float32
	ceiling                  float32
	sendThreshold, sendDelta float32
	accommodation            bool
	fatigueRate, fatigueGain float32
	settle                   float32
	minCycles, maxCycles     int
	minusCycles, plusCycles  int

	firstEdition bool // the run follows that edition's rules
	planned      bool // the run started with a plan of lists
	byPosition   bool // the layers came from a weights file, in which only their order tells forward from back
}

func defaults(v variant, o output) config {
	c := config{
		variant: v, output: o, randomPairs: 25, epochs: 100, stopAfter: 2,
		eta: 0.01, hebb: 0.01, correction: 0.4, biases: true,
		contrastGain: 6, contrastOffset: 1.25, weightLow: 0.25, weightHigh: 0.75, feedback: 1,
		long:   longTerm{gain: 2.5, floor: 0.2, rate: 0.1, start: 0.4},
		tuning: tuning{theta: 0.25, gain: 600, gl: 0.1, gi: 1, dtNet: 0.7, fbGain: 1, fbRate: 1 / 1.4, activity: sim.Auto[float32]()},
		sigma:  0.005, rest: 0.15, ee: 1, el: 0.15, ei: 0.15, ge: 1,
		respondAt: 0.5, testSlowdown: 1,
		dtVm: 0.2, ceiling: 0.95, sendThreshold: 0.1, sendDelta: 0.005,
		fatigueRate: 0.01, fatigueGain: 0.5,
		settle: 0.005, minCycles: 15, maxCycles: 60, minusCycles: 200, plusCycles: 200,
	}
	if v == modern {
		c.eta = 0.04
		c.mu = 0.9
		c.normalise = true
		c.contrastOffset = 1
		c.feedback = 0.2
		c.theta = 0.5
		c.gain = kernel.UsualRateGain
		c.rest = 0.4
		c.el = 0.3
		c.ei = 0.25
		c.dtVm = 1 / 3.3
		c.dtNet = 1 / 1.4
		c.minusCycles, c.plusCycles = 75, 25
	}
	return c
}

func (c *config) clone() config {
	copied := *c
	copied.layerConfigs = slices.Clone(c.layerConfigs)
	copied.projectionConfigs = slices.Clone(c.projectionConfigs)
	return copied
}

// configure applies the settings. The variant and the output are read first, because they choose the other defaults.
func (m *model) configure(setup *sim.Setup) error {
	early := *setup
	early.Settings = slices.DeleteFunc(slices.Clone(setup.Settings), func(s sim.Setting) bool {
		_, err := sim.FindParam(m.kindParams(), s.Name)
		return err != nil
	})
	if err := early.Configure(m.kindParams); err != nil {
		return err
	}
	m.config = defaults(m.variant, m.output)
	m.firstEdition = setup.Before(2)
	if err := setup.Configure(m.Params); err != nil {
		return err
	}
	switch {
	case len(m.projectionConfigs) == 0:
		return errors.New("the network has no projections: " +
			`give layers = ["Input", "Output"] and projections = ["Input -> Output"], or the like`)
	case m.variant == modern && m.output == spikes:
		return errors.New("the modern variant has no spiking output: set output = rate or variant = classic")
	case m.weightLow > m.weightHigh:
		return fmt.Errorf("weight_low = %g is above weight_high = %g: swap them", m.weightLow, m.weightHigh)
	}
	return m.checkThreshold(m.theta)
}

// checkThreshold keeps θ where inhibition can hold a unit under it and excitation can lift one over it.
func (c *config) checkThreshold(theta float32) error {
	const margin = 0.001
	if theta < c.ei+margin || theta > c.ee-margin {
		return fmt.Errorf("theta = %g must lie between the reversal potentials Ei = %g and Ee = %g", theta, c.ei, c.ee)
	}
	return nil
}

// settles reports whether a phase ends when activity stops changing, and not after a fixed time.
func (c *config) settles() bool { return c.variant == classic && c.output == rateCode }
