package dynsyn

import (
	"math"

	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

type taskKind int

const (
	taskSynapse taskKind = iota // the teacher, or the user's samples
	taskPulses
	taskQuadratic
	taskBackTsoi
)

var taskNames = []string{"synapse", "pulses", "quadratic", "back-tsoi"}

func (k taskKind) network() bool { return k >= taskQuadratic }

const (
	maxIterations = 1_000_000_000
	maxSamples    = 100_000_000
)

// constants are a synapse's three numbers as people write them.
type constants struct{ alpha, beta, gamma float64 }

func (c constants) params() []float64 { return []float64{c.alpha, math.Log(c.beta), c.gamma} }

// config holds the parameters. The task or the data supplies those that are sim.Auto.
type config struct {
	reading tables.Reading

	// These apply to a running model.
	optimizer    optimizerKind
	tunings      [optimizerCount]tuning
	theta        float64
	iterations   int64
	rates, kappa [perSynapse]float64

	task           taskKind
	race           bool
	length         int
	dt, noise      float64
	teacher, start constants
	hidden         []int

	input, label, time string
	train, ignore      []string
}

func defaultConfig() config {
	auto := sim.Auto[float64]()
	c := config{
		optimizer: levenbergMarquardt, theta: auto, iterations: 3000,
		rates: [...]float64{1, 1, 1}, kappa: [...]float64{1, 1, 1},
		length: 1000, dt: auto, teacher: constants{2, 1, 0.5}, start: constants{auto, auto, auto}, hidden: []int{4, 4},
	}
	for k := range c.tunings {
		c.tunings[k] = tuning{auto, optimizers[k].mu}
	}
	return c
}

// automatic binds a number that may be "auto". It has no notches, since there may be no number to move.
func automatic(p *float64, low, high float64) sim.Value {
	v := sim.OrAuto(p, sim.Real(p, low, high))
	v.Nudge = nil
	return v
}

// setupParams lists the parameters that wait for a restart. Which of them exist depends on the task and its data.
func (c *config) setupParams(kind taskKind, ownData bool) []sim.Param {
	const large = 1e100
	params := []sim.Param{
		{Name: "task", Help: "what is fitted: one synapse to samples or to pulses, or a network to a filter", Value: sim.Choice(&c.task, taskNames...), Reshapes: true, Advanced: true},
		{Name: "race", Help: "run every optimiser from the same start", Value: sim.Bool(&c.race), Advanced: true},
	}
	add := func(name, help string, value sim.Value, advanced bool) {
		params = append(params, sim.Param{Name: name, Help: help, Value: value, Advanced: advanced})
	}
	if kind != taskPulses {
		add("dt", "sample period T; auto is a table's time step, or 1 if it has no times, or 0.1 for generated data", automatic(&c.dt, 1e-30, 1e30), false)
	}
	if !ownData {
		add("samples", "samples to train on", sim.Int(&c.length, perSynapse+1, maxSamples).Times(2), false)
		add("noise", "standard deviation of the noise added to the target", sim.Real(&c.noise, 0, 1000), false)
	}
	if kind.network() {
		add("hidden", "units in each hidden layer", sim.Ints(&c.hidden, 1, 1024, 8), false)
		return params
	}
	if ownData {
		if kind == taskPulses {
			add("train", "columns that tell trains apart; by default train, protocol, trial and sweep", sim.Words(&c.train), true)
		} else {
			add("input", "column of the input; by default x or input", sim.Text(&c.input), true)
		}
		add("label", "column of the response; by default y, output or amplitude", sim.Text(&c.label), true)
		add("time", "column of the time; by default t or time, with an optional unit as in time_ms", sim.Text(&c.time), true)
		add("ignore", "columns to leave out", sim.Words(&c.ignore), true)
		params = append(params, c.reading.Params()...)
	} else {
		add("teacher.alpha", "strength α of the synapse that makes the target; below 0 it depresses", sim.Real(&c.teacher.alpha, -1000, 1000).By(0.25), true)
		add("teacher.beta", "the teacher's decay rate β", sim.Real(&c.teacher.beta, 1e-9, 1e9), true)
		add("teacher.gamma", "the teacher's resting weight γ", sim.Real(&c.teacher.gamma, -1000, 1000).By(0.25), true)
	}
	add("start.alpha", "α at the start; auto is random, or from a scan of your data", automatic(&c.start.alpha, -large, large), true)
	add("start.beta", "β at the start", automatic(&c.start.beta, 1/large, large), true)
	add("start.gamma", "γ at the start", automatic(&c.start.gamma, -large, large), true)
	return params
}
