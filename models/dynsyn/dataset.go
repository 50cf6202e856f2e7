package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// dataset is all that a run reads and never changes. What is costly in it is derived once, when first asked for.
type dataset struct {
	kind        taskKind
	own         bool    // the data is the user's
	train, test *record // test is nil if the user gave none
	start       []float64
	notes       []string

	sizes   [perSynapse]float64 // of α, b and γ
	power   float64             // size of the loss
	ceiling float64             // an SSE above this has diverged

	shape *shape // of a network

	synapse  *synapse // for one synapse, with:
	truth    *constants
	survey   func() survey
	window   window
	surfaces func() *surfaces
}

func newDataset(setup *sim.Setup, c *config) (*dataset, error) {
	d := &dataset{kind: c.task, own: len(setup.Data) > 0, sizes: [...]float64{1, 1, 1}, power: 1, ceiling: 1e12}
	rd := &reader{setup: setup, config: c}
	var err error
	switch {
	case d.own && c.task.network():
		err = fmt.Errorf("task %s makes its own data: to fit a table, use dynsyn/fit or dynsyn/pulses", taskNames[c.task])
	case d.own:
		err = d.load(rd)
	case c.task == taskPulses:
		err = errors.New("task pulses needs --data: a table of stimulus times and amplitudes")
	default:
		err = d.generate(setup, c)
	}
	if err != nil {
		return nil, err
	}
	rd.fitted = d.train
	if len(setup.Test) > 0 {
		d.test, err = rd.read(tables.Test, setup.Test)
	}
	if len(setup.NewRows) > 0 && err == nil {
		d.test, err = rd.read(tables.NewRows, setup.NewRows)
	}
	if err != nil {
		return nil, err
	}
	d.notes = rd.notes
	return d, d.permits(c.optimizer)
}

func (d *dataset) generate(setup *sim.Setup, c *config) error {
	sim.Supply(&c.theta, 1e-4)
	sim.Supply(&c.dt, 0.1)
	random := splitmix.Source{State: setup.Seed}
	starts := splitmix.Source{State: random.Uint64()}
	tests := splitmix.Source{State: random.Uint64()}
	d.ceiling *= max(1, float64(c.length)/1000)
	if c.task.network() {
		d.shape = newShape(c.hidden)
		copies := 4.0 // the run, its control, and what the views derive from each
		if c.race {
			copies = float64(optimizerCount)
		}
		floats := copies * float64(c.length+filterTestSamples) * float64(d.shape.synapses+2*d.shape.values)
		if err := setup.Reserve(8*floats, "this network on this many samples"); err != nil {
			return err
		}
		d.train = filterRecord(c, c.length, &random)
		d.test = filterRecord(c, filterTestSamples, &tests)
		d.start = d.shape.randomStart(&starts)
		return nil
	}
	if err := setup.Reserve(32*float64(c.length), "this many samples"); err != nil {
		return err
	}
	if rate := c.teacher.beta * c.dt; rate < slowestDecay || rate > fastestDecay {
		return fmt.Errorf("teacher.beta × dt is %g, and samples can only show a decay from %g to %d: change one of them", rate, slowestDecay, fastestDecay)
	}
	d.train = teacherRecord(c, c.length, &random)
	d.test = teacherRecord(c, teacherTestSamples, &tests)
	teacher := c.teacher
	d.truth, d.synapse = &teacher, newSynapse(d.train, slowestDecay)
	d.survey = sync.OnceValue(d.synapse.survey)
	d.aim(c.start, constants{starts.Uniform(0.5, 4), starts.Uniform(0.3, 3), starts.Uniform(0, 1.5)}.params(), teacher.params())
	return nil
}

// load reads the user's table, and takes every scale from it, so that its units do not matter.
func (d *dataset) load(rd *reader) (err error) {
	if d.train, err = rd.read(tables.Data, rd.setup.Data); err != nil {
		return err
	}
	r := d.train
	d.synapse = newSynapse(r, min(slowestDecay, 0.1*r.dt/r.longestRun()))
	d.survey = sync.OnceValue(d.synapse.survey)
	best, err := sim.Derive(rd.setup, "scan", func() ([]float64, error) { return d.survey().best, nil })
	if err != nil {
		return err
	}
	if len(best) != perSynapse {
		return errors.New("the run's record of its scan is damaged")
	}
	d.sizes = d.synapse.sizes(best[atB])
	d.power = r.dd / float64(r.scored)
	d.ceiling = 1e9 * r.dd

	sim.Supply(&rd.theta, rounded(1e-12*r.dd, 1))
	d.aim(rd.start, best, best)
	return nil
}

// aim sets the start, which the user may have given in part, and frames the surfaces around it and the goal.
func (d *dataset) aim(given constants, automatic, goal []float64) {
	d.start = given.params()
	for k := range d.start {
		sim.Supply(&d.start[k], automatic[k])
	}
	d.start[atB] = min(max(d.start[atB], d.synapse.lower[atB]), d.synapse.upper[atB])
	d.window = d.synapse.windowAround(d.start, goal, d.sizes)
	d.surfaces = sync.OnceValue(func() *surfaces { return d.synapse.surfaces(d.window) })
}

// longestRun returns the duration of the record, or of its longest train.
func (r *record) longestRun() float64 {
	var longest, run float64
	for n := range r.x {
		gap, _, first := r.arrival(n)
		run += gap
		if first {
			run = 0
		}
		longest = math.Max(longest, run)
	}
	return longest
}

func (d *dataset) permits(kind optimizerKind) error {
	if kind == levenbergMarquardt && d.shape != nil {
		return errors.New("lm needs every sample's derivatives, which backpropagation does not give: for a network set optimizer to another, such as rp")
	}
	return nil
}

func (d *dataset) problem(static bool) optim.Problem {
	if d.shape != nil {
		return newNetwork(d.shape, d.train, static)
	}
	return d.synapse
}

// shares spreads a factor for each of α, b and γ over all the parameters. A bias gets 1.
func (d *dataset) shares(factor func(k int) float64) optim.Scales {
	shares := make(optim.Scales, len(d.start))
	for i := range shares {
		shares[i] = 1
		if k := d.kindOf(i); k < perSynapse {
			shares[i] = factor(k)
		}
	}
	return shares
}

// kindOf returns atAlpha, atB or atGamma for parameter i, or perSynapse for a bias.
func (d *dataset) kindOf(i int) int {
	if d.shape == nil {
		return i
	}
	_, kind, _ := d.shape.locate(i)
	return kind
}
