package dynsyn

import (
	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

type taskKind int

const (
	taskSynapse taskKind = iota // the teacher, or the user's samples
	taskPulses
	taskQuadratic
	taskBackTsoi
	taskNetwork // on the user's sequences
)

var taskNames = []string{"synapse", "pulses", "quadratic", "back-tsoi", "network"}

func (k taskKind) network() bool { return k >= taskQuadratic }

const (
	maxIterations = 1_000_000_000
	maxSamples    = 100_000_000
)

// constants are a synapse's three numbers as people write them.
type constants struct{ alpha, beta, gamma float64 }

func (c constants) params() []float64 { return []float64{c.alpha, portable.Log(c.beta), c.gamma} }

// config holds the parameters. The task or the data supplies those that are sim.Auto.
type config struct {
	reading tables.Reading

	// These apply to a running model.
	optimizer    optimizerKind
	tunings      [optimizerCount]tuning
	theta        float64
	iterations   int64
	rates, kappa [fitting.MostConstants]float64

	task      taskKind
	race      bool
	length    int
	noise     float64
	teacher   constants
	hidden    []int
	testShare float64

	form             fitting.FormKind
	increment        fitting.IncrementRule
	errors           fitting.ErrorMethod
	start, tmTeacher [fitting.MostConstants]float64 // as people give them

	recording.Options
}

func defaultConfig() config {
	auto := sim.Auto[float64]()
	c := config{
		optimizer: levenbergMarquardt, theta: auto, iterations: 3000,
		rates: [...]float64{1, 1, 1, 1, 1}, kappa: [...]float64{1, 1, 1, 1, 1},
		Options: recording.Options{DT: auto}, length: 1000, teacher: constants{2, 1, 0.5}, hidden: []int{4, 4}, testShare: 0.25,
		start: [...]float64{auto, auto, auto, auto, auto}, tmTeacher: [...]float64{1, 0.25, 0.4, 0.15, 0.25},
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

// paramList collects parameters.
type paramList []sim.Param

func (l *paramList) add(name, help string, value sim.Value) {
	*l = append(*l, sim.Param{Name: name, Help: help, Value: value, Advanced: true})
}

// addPlain adds a parameter that comes early in the pane.
func (l *paramList) addPlain(name, help string, value sim.Value) {
	*l = append(*l, sim.Param{Name: name, Help: help, Value: value})
}

// resolved returns the task that the settings amount to. The Tsodyks-Markram form responds only to pulses.
func (c *config) resolved() taskKind {
	if c.form == fitting.TmForm && c.task == taskSynapse {
		return taskPulses
	}
	return c.task
}

// setupParams lists the parameters that wait for a restart. Which of them exist depends on the task and its data.
func (c *config) setupParams(kind taskKind, form fitting.FormKind, ownData bool) []sim.Param {
	var params paramList
	params.add("task", "what is fitted: one synapse to samples or to pulses, or a network to a filter or to a table",
		sim.Choice(&c.task, taskNames...))
	params[0].Reshapes = true
	if !kind.network() {
		params.addPlain("form", "the synapse: the paper's, or tm for that of Tsodyks and Markram, which takes pulses",
			sim.Choice(&c.form, fitting.FormNames...))
		params[1].Reshapes = true
	}
	params.add("race", "run every optimiser from the same start", sim.Bool(&c.race))
	if kind != taskPulses {
		params.addPlain("dt", "sample period T; auto is a table's time step, or 1 if it has no times, or 0.1 for generated data",
			automatic(&c.DT, 1e-30, 1e30))
	}
	if !ownData {
		params.addPlain("samples", "samples to train on", sim.Int(&c.length, paper.Params+1, maxSamples).Times(2))
		params.addPlain("noise", "standard deviation of the noise added to the target", sim.Real(&c.noise, 0, 1000))
	}
	if kind.network() {
		params.addPlain("hidden", "units in each hidden layer", sim.Ints(&c.hidden, 1, 1024, 8))
	}
	if ownData {
		c.addColumnParams(&params, kind)
	}
	if kind.network() {
		return params
	}
	if !ownData {
		c.addTeacherParams(&params, form)
	}
	params.add("errors", "which rows the error bars allow to share noise; auto goes by the table's cells, sweeps or order in time",
		sim.Choice(&c.errors, fitting.ErrorNames...))
	if form == fitting.TmForm {
		params.add("increment",
			"what a pulse adds to u: U·(1 − u), or f·(1 − u) with a constant f; auto takes f where it fits clearly better",
			sim.Choice(&c.increment, fitting.IncrementNames...))
	}
	c.addStartParams(&params, form)
	return params
}

func (c *config) addColumnParams(params *paramList, kind taskKind) {
	switch kind {
	case taskNetwork:
		params.addPlain("test_share", "the share of the rows, from the end, that is kept for the test",
			sim.Real(&c.testShare, 0, 0.9).By(0.05))
		params.add("input", "columns of the inputs, with commas between them; by default x, x2, … or all other numbers", sim.Text(&c.Input))
		params.add("label", "columns of the targets, with commas between them; by default y, y2, … or the last", sim.Text(&c.Label))
	case taskPulses:
		params.add("label", "column of the response, or several with commas between them; by default amplitude or ppr", sim.Text(&c.Label))
	default:
		params.add("input", "column of the input; by default x or input", sim.Text(&c.Input))
		params.add("label", "column of the response, or several with commas between them; by default y or output", sim.Text(&c.Label))
	}
	params.add("time", "column of the time; by default t or time, with an optional unit as in time_ms", sim.Text(&c.Time))
	params.add("train", "columns that tell trains or sweeps apart; by default train, protocol, trial and sweep", sim.Words(&c.Train))
	if kind != taskNetwork {
		params.add("cell", "columns that name the cell; by default cell or neuron", sim.Text(&c.Cell))
		params.add("weights", "column of counts or standard errors that weights the rows, or none; by default n, sem or sd",
			sim.Text(&c.Weights))
	}
	params.add("condition", "the value in a column such as drug or genotype whose rows are fitted, or all to pool them",
		sim.Text(&c.Condition))
	params.add("ignore", "columns to leave out", sim.Words(&c.Ignore))
	*params = append(*params, c.reading.Params()...)
}

func (c *config) addTeacherParams(params *paramList, form fitting.FormKind) {
	if form == fitting.TmForm {
		params.add("teacher.U", "U of the synapse that makes the target", sim.Real(&c.tmTeacher[fitting.AtU], 0.001, 1).By(0.05))
		params.add("teacher.tau_rec", "the teacher's τ_rec, in seconds", sim.Real(&c.tmTeacher[fitting.AtRecovery], 0.001, 20).Times(2))
		params.add("teacher.tau_fac", "the teacher's τ_fac, in seconds", sim.Real(&c.tmTeacher[fitting.AtFacilitation], 0.001, 20).Times(2))
		return
	}
	params.add("teacher.alpha", "strength α of the synapse that makes the target; below 0 it depresses",
		sim.Real(&c.teacher.alpha, -1000, 1000).By(0.25))
	params.add("teacher.beta", "the teacher's decay rate β", sim.Real(&c.teacher.beta, 1e-9, 1e9))
	params.add("teacher.gamma", "the teacher's resting weight γ", sim.Real(&c.teacher.gamma, -1000, 1000).By(0.25))
}

func (c *config) addStartParams(params *paramList, form fitting.FormKind) {
	const large = 1e100
	for k, constant := range form.Constants() {
		low, high := -large, large
		switch {
		case constant.Kind == fitting.Share:
			low, high = fitting.LeastShare, 1
		case constant.Kind == fitting.TimeScale && form == fitting.TmForm:
			low = 0
		case constant.Kind == fitting.TimeScale:
			low = 1 / large
		}
		help := constant.Symbol + " at the start"
		if k == 0 {
			help += "; auto is random, or from a scan of your data"
		}
		params.add("start."+constant.Name, help, automatic(&c.start[k], low, high))
	}
}
