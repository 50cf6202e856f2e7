package dynsyn

import (
	"errors"
	"fmt"
	"sync"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// dataset is all that a run reads and never changes. What is costly in it is derived once, when first asked for.
type dataset struct {
	kind        taskKind
	own         bool              // the data is the user's
	former      bool              // the run follows the rules of edition 1
	train, test *recording.Record // test is nil if the user gave none
	start       []float64
	notes       []string

	sizes   []float64 // of each of a synapse's parameters
	power   float64   // size of the loss
	ceiling float64   // an SSE above this has diverged

	shape        *network.Shape      // of a network
	validation   *recording.Record   // rows that choose among its iterations, on the user's data
	channels     channels            // of a network on the user's data
	linear       func() linearFilter // its rival there
	linearErrors func() []float64    // and the rival's on each test target

	formKind fitting.FormKind
	form     fitting.Form // of one synapse, with:
	truth    []float64    // the teacher's parameters
	noise    fitting.Grouping
	cells    [][]recording.Train
	window   fitting.Window
	surfaces func() []fitting.Surface

	estimate shared[fitting.Estimate]
	cellFits shared[cellFits]
}

// builtInPeriod is the sample period of generated data.
const builtInPeriod = 0.1

func newDataset(setup *sim.Setup, c *config) (*dataset, error) {
	sampled := c.task == taskSynapse
	c.task = c.resolved()
	d := &dataset{kind: c.task, formKind: c.form, own: len(setup.Data) > 0, former: setup.Before(2)}
	d.sizes = []float64{1, 1, 1}
	d.power, d.ceiling = 1, 1e12
	rd := newLoader(setup, c)
	var err error
	switch {
	case d.own && c.task == taskNetwork:
		err = d.loadSequences(rd)
	case d.own && c.task.network():
		err = fmt.Errorf("task %s makes its own data: for a table, use dynsyn/network, dynsyn/fit or dynsyn/pulses", taskNames[c.task])
	case d.own:
		err = d.load(rd)
		if err != nil && sampled && c.task == taskPulses {
			err = fmt.Errorf("form tm fits pulses, and not samples, so the table was read as pulses: %w", err)
		}
	case c.task == taskNetwork:
		err = errors.New("task network needs --data: a table of inputs and targets, in order of time")
	case c.task == taskPulses && c.form == fitting.PaperForm:
		err = errors.New("task pulses needs --data: a table of stimulus times and amplitudes")
	default:
		err = d.generate(setup, c)
	}
	if err != nil {
		return nil, err
	}
	rd.Fitted = d.train
	if len(setup.Test) > 0 {
		err = d.loadTest(rd, tables.Test, setup.Test)
	}
	if len(setup.NewRows) > 0 && err == nil {
		err = d.loadTest(rd, tables.NewRows, setup.NewRows)
	}
	if err != nil {
		return nil, err
	}
	d.notes = rd.Notes
	return d, d.permits(c.optimizer)
}

func (d *dataset) loadTest(rd *loader, part string, files []sim.File) (err error) {
	if d.test, err = rd.Read(part, files); err != nil {
		return err
	}
	if d.kind == taskNetwork {
		d.test.WarmUp()
		d.channels.rescale(d.test)
		return d.reserveNetwork(rd.Setup, rd.race, len(d.train.X), len(d.test.X))
	}
	d.test.Settle(d.test.Bridged, rd.Settling)
	return nil
}

func (d *dataset) reserveNetwork(setup *sim.Setup, race bool, trained, tested int) error {
	const testers = 4 // the run, its control, and the ghost's two
	copies := 4       // the run, its control, and what the views derive from each
	if race {
		copies = int(optimizerCount)
	}
	bytes := float64(trained)*d.shape.SampleBytes(copies) + float64(tested)*d.shape.TestBytes(testers)
	return setup.Reserve(bytes, "this network on this many samples")
}

func (d *dataset) generate(setup *sim.Setup, c *config) (err error) {
	sim.Supply(&c.theta, 1e-4)
	sim.Supply(&c.DT, builtInPeriod)
	random := splitmix.Source{State: setup.Seed}
	starts := splitmix.Source{State: random.Uint64()}
	tests := splitmix.Source{State: random.Uint64()}
	d.ceiling *= max(1, float64(c.length)/1000)
	if c.task.network() {
		d.shape = network.NewShape(1, c.hidden, 1)
		if err := d.reserveNetwork(setup, c.race, c.length, filterTestSamples); err != nil {
			return err
		}
		d.train = filterRecord(c, c.length, &random)
		d.test = filterRecord(c, filterTestSamples, &tests)
		d.start = d.shape.RandomStart(&starts, 1)
		return nil
	}
	var start []float64
	if c.form == fitting.TmForm {
		start, err = d.teachTM(setup, c, &random, &tests, &starts)
	} else {
		start, err = d.teachPaper(setup, c, &random, &tests, &starts)
	}
	if err != nil {
		return err
	}
	d.aim(c, start, d.truth)
	d.noise, err = fitting.GroupTrains(d.train, max(c.errors, fitting.IndependentErrors)) // the teacher's noise is known to be white
	return err
}

func (d *dataset) teachPaper(setup *sim.Setup, c *config, random, tests, starts *splitmix.Source) (start []float64, err error) {
	if err := setup.Reserve(32*float64(c.length), "this many samples"); err != nil {
		return nil, err
	}
	if rate := c.teacher.beta * c.DT; rate < fitting.SlowestDecay || rate > fitting.FastestDecay {
		return nil, fmt.Errorf("teacher.beta × dt is %g, and samples can only show a decay from %g to %d: change one of them",
			rate, fitting.SlowestDecay, fitting.FastestDecay)
	}
	d.train = teacherRecord(c, c.length, random)
	d.test = teacherRecord(c, teacherTestSamples, tests)
	d.truth, d.form = c.teacher.params(), fitting.NewSynapse(d.train, fitting.SlowestDecay)
	return constants{starts.Uniform(0.5, 4), starts.Uniform(0.3, 3), starts.Uniform(0, 1.5)}.params(), nil
}

func (d *dataset) teachTM(setup *sim.Setup, c *config, random, tests, starts *splitmix.Source) (start []float64, err error) {
	if err := setup.Reserve(recording.RowBytes*float64(c.length), "this many pulses"); err != nil {
		return nil, err
	}
	teacher := c.tmTeacher
	teacher[fitting.AtIncrement] = teacher[fitting.AtU]
	for k, constant := range fitting.TmConstants {
		d.truth = append(d.truth, constant.Trained(teacher[k]))
	}
	d.train = teacherTrains(d.truth, c.length, c.noise, random)
	d.test = teacherTrains(d.truth, teacherTestSamples, c.noise, tests)
	d.form = fitting.NewTsodyksMarkram(d.train, c.increment == fitting.FreeIncrement)
	d.truth = d.truth[:len(d.form.Constants())]
	d.scaleTo(d.truth)
	logOfUniform := func(low, high float64) float64 { return portable.Log(starts.Uniform(low, high)) }
	rest := logOfUniform(0.1, 0.6)
	return []float64{starts.Uniform(0.5, 1.5), rest, logOfUniform(0.1, 1), logOfUniform(0.05, 0.5), rest}, nil
}

// scaleTo takes every scale from the data and a fit to it, so that its units do not matter.
func (d *dataset) scaleTo(p []float64) {
	d.sizes = d.form.Sizes(p)
	d.power = d.train.DD / float64(d.train.Scored)
	d.ceiling = 1e9 * d.train.DD
}

// aim sets the start, which the user may have given in part, and frames the surfaces around it and the goal.
func (d *dataset) aim(c *config, automatic, goal []float64) {
	for k, constant := range d.form.Constants() {
		d.start = append(d.start, constant.Trained(c.start[k]))
		sim.Supply(&d.start[k], automatic[k])
	}
	d.start = d.form.Within(d.start)
	d.window = fitting.WindowAround(d.form, d.start, goal, d.sizes)
	d.surfaces = sync.OnceValue(func() []fitting.Surface { return d.form.Surfaces(d.window, goal) })
}

func (d *dataset) permits(kind optimizerKind) error {
	if kind != levenbergMarquardt || d.shape == nil {
		return nil
	}
	const remedy = "set optimizer to another, such as irprop"
	switch derivatives := float64(d.shape.Params) * float64(len(d.train.X)*len(d.train.Targets)); {
	case d.former:
		return errors.New("this run began before lm could train a network: " + remedy)
	case d.shape.Params > mostLMParams:
		return fmt.Errorf("lm trains at most %d parameters, and this network has %d: make hidden smaller, or %s", mostLMParams,
			d.shape.Params, remedy)
	case derivatives > mostLMDerivatives:
		return fmt.Errorf("lm holds at most %d derivatives, one for each parameter, sample and target, and this needs %.0f: %s",
			mostLMDerivatives, derivatives, remedy)
	}
	return nil
}

func (d *dataset) problem(static bool) optim.Problem {
	if d.shape != nil {
		return newNetworkFit(d.shape, d.train, static)
	}
	return d.form
}

// shares spreads a factor for each of a synapse's constants over all the parameters. A bias gets 1.
func (d *dataset) shares(factor func(k int) float64) optim.Scales {
	shares := make(optim.Scales, len(d.start))
	for i := range shares {
		shares[i] = 1
		if k := d.kindOf(i); d.shape == nil || k < paper.Params {
			shares[i] = factor(k)
		}
	}
	return shares
}

// kindOf returns which of a synapse's constants parameter i is, or paper.Params for a bias.
func (d *dataset) kindOf(i int) int {
	if d.shape == nil {
		return i
	}
	_, kind, _ := d.shape.Locate(i)
	return kind
}
