// Package dynsyn is the dynamic synapse of Saeb, Farajidavar and Seyyedsalehi: a weight that its own input raises and
// that then relaxes, dw/dt = −β(w − γ) + α·x. It fits one synapse, of that form or of Tsodyks and Markram's, or trains
// a network of them, with package optim. A tick is one iteration of the optimiser.
//
// This package joins them to a session. Below it, paper has the synapse's equations and network its networks.
// internal/recording reads the data, and internal/fitting fits and judges one synapse.
package dynsyn

import (
	"errors"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// Family is the dynamic synapse.
var Family = sim.Family{Name: "dynsyn", Title: "Dynamic synapse", DataLimit: tables.Limit, FormerDefaults: formerDefaults, New: newModel}

type model struct {
	config
	data   *dataset
	racing bool

	tick    int64
	runners []*runner // one for each optimiser in a race; otherwise one, and after it a network's static control

	derived
	gauges sim.Gauges // noted after each tick
}

var _ interface {
	sim.Model
	sim.Explainer
	sim.Placer
} = (*model)(nil)

func newModel(setup *sim.Setup) (sim.Model, error) {
	m := &model{config: defaultConfig()}
	if err := withoutLapsed(setup).Configure(func() []sim.Param { return m.settingsOrder(len(setup.Data) > 0) }); err != nil {
		return nil, err
	}
	var err error
	if m.data, err = newDataset(setup, &m.config); err != nil {
		return nil, err
	}
	m.racing = m.race
	for kind, o := range optimizers {
		if m.task.network() {
			o.eta = o.networkEta
		}
		sim.Supply(&m.tunings[kind].eta, o.eta)
	}
	for kind := range optimizerCount {
		if kind == m.optimizer || m.racing && m.data.permits(kind) == nil {
			err = errors.Join(err, m.enter(kind, false))
		}
	}
	if m.task.network() && !m.racing {
		err = errors.Join(err, m.enter(m.optimizer, true))
	}
	if err != nil {
		return nil, errors.New("the error at the start is so large that the run would count as diverged: check dt and the start values")
	}
	return m, nil
}

// withoutLapsed leaves out the paper's teacher, which a preset describes, when the form is another.
func withoutLapsed(setup *sim.Setup) *sim.Setup {
	if !strings.EqualFold(setup.Given("form"), fitting.FormNames[fitting.TmForm]) || len(setup.Data) > 0 {
		return setup
	}
	rest := *setup
	rest.Settings = slices.DeleteFunc(slices.Clone(setup.Settings), func(s sim.Setting) bool {
		return slices.Contains([]string{"dt", "teacher.alpha", "teacher.beta", "teacher.gamma"}, s.Name)
	})
	return &rest
}

func (m *model) enter(kind optimizerKind, static bool) error {
	run, err := optim.NewRun(m.data.problem(static), m.newMethod(kind), m.data.start)
	if err != nil {
		return err
	}
	run.Ceiling = m.data.train.Loss(m.data.ceiling)
	if run.Loss > run.Ceiling {
		return optim.ErrBadPoint
	}
	r := &runner{Run: run, kind: kind, former: m.data.former}
	if m.data.validation != nil {
		r.keeper = newKeeper(m.data.shape, m.data.validation, r.P, static)
	}
	m.tune(r)
	m.runners = append(m.runners, r)
	return nil
}

// shown returns the runner that the plain names, such as alpha and loss, belong to.
func (m *model) shown() *runner {
	for _, r := range m.runners {
		if r.kind == m.optimizer {
			return r
		}
	}
	return m.runners[0]
}

// entrants returns the runners that decide the outcome.
func (m *model) entrants() []*runner {
	if m.racing {
		return m.runners
	}
	return m.runners[:1]
}

// control returns the static network that trains beside the dynamic one, or nil.
func (m *model) control() *runner {
	if m.racing || len(m.runners) == 1 {
		return nil
	}
	return m.runners[1]
}

func (m *model) Describe() sim.Description {
	return sim.Description{
		Levels: []string{"tick"}, Substeps: 1, Axis: "iterations", Notes: m.data.notes,
		Events: []sim.Event{
			{Name: "nan", Help: "the error blew up or was not a number", Expression: "diverged > 0"},
			{Name: "uphill", Help: "an iteration raised the error", Expression: "change > 0"},
			{Name: "rejected", Help: "LM or CG found no better point, and stayed", Expression: "rejected > 0"},
			{Name: "clamp", Help: "a decay rate reached its limit", Expression: "clamped > 0"},
		},
	}
}

func (m *model) Position() sim.Position { return sim.Position{Tick: m.tick} }

func (m *model) Count(sim.Level) int64 { return m.tick }

func (m *model) Advance(limit sim.Position, until sim.Level) {
	for m.Position().Before(limit) && m.Outcome() == sim.Going {
		m.tick++
		for _, r := range m.runners {
			if r.Status == optim.Running {
				r.step(m.tick)
			}
		}
		m.gauges.Note()
		if until != sim.Never {
			return
		}
	}
}

// Outcome lets a race go on while any optimiser does.
func (m *model) Outcome() sim.Outcome {
	switch {
	case m.count(optim.Running) > 0 && m.tick < m.iterations:
		return sim.Going
	case m.count(optim.Running) > 0:
		return sim.Finished
	case m.count(optim.Diverged) > 0:
		return sim.Diverged
	case m.count(optim.Halted) > 0:
		return sim.Halted
	}
	return sim.Converged
}

func (m *model) count(status optim.Status) (n int) {
	for _, r := range m.entrants() {
		if r.Status == status {
			n++
		}
	}
	return n
}

func (m *model) Progress() (done, total float64) {
	return float64(m.tick), float64(max(m.iterations, m.tick))
}

func (m *model) Clone() sim.Model {
	c := &model{config: m.config, data: m.data, racing: m.racing, tick: m.tick, runners: slices.Clone(m.runners)}
	for i, r := range c.runners {
		c.runners[i] = r.clone()
	}
	return c
}

func (m *model) State(c *sim.Codec) {
	sim.Bounded(c, "tick", &m.tick, 0, maxIterations)
	if c.Reading() {
		m.derived = derived{}
	}
	for _, r := range m.runners {
		r.state(c, m.prefix(r), m.tick)
	}
}

// prefix starts the names of a runner's own signals and fields.
func (m *model) prefix(r *runner) string {
	switch {
	case m.racing:
		return r.kind.prefix()
	case r == m.control():
		return "static."
	}
	return ""
}
