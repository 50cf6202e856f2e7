package dynsyn

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// maxDampingEdit is the most damping that a user may ask for. More makes steps so short that they pass for convergence.
const maxDampingEdit = 1e4

// Params implements [sim.Model].
func (m *model) Params() []sim.Param {
	return slices.Concat(m.knobs(), m.runParams(), m.setupParams(m.data.kind, m.data.formKind, m.data.own), m.tuningParams(m.data.formKind))
}

// settingsOrder lists the same parameters in the order in which a preset's settings apply. The optimiser comes before
// eta and mu, which belong to it, and they come last, so that --set eta=… overrides a preset's rp.eta.
func (m *model) settingsOrder(ownData bool) []sim.Param {
	return slices.Concat(m.setupParams(m.resolved(), m.form, ownData), m.runParams(), m.tuningParams(m.form), m.knobs())
}

func (m *model) knobs() []sim.Param {
	eta, mu := m.etaParam(m.optimizer), m.muParam(m.optimizer)
	eta.Name = "eta"
	eta.Symbol = "η"
	mu.Name = "mu"
	mu.Symbol = "μ"
	return []sim.Param{eta, mu, {
		Name: "theta", Symbol: "θ", Live: true, Apply: m.applyTheta, Value: sim.Real(&m.theta, 0, 1e100).Times(10),
		Help: "stop tolerance: the run has converged once the SSE changes by less, three times in a row",
	}}
}

func (m *model) etaParam(kind optimizerKind) sim.Param {
	o := optimizers[kind]
	p := sim.Param{Name: o.name + ".eta", Help: o.etaHelp, Live: true, Value: sim.Real(&m.tunings[kind].eta, 0, o.maxEta)}
	p.Apply = func() error { return m.retuned(kind, (*runner).restartFromEta) }
	if o.etaHelp == "" {
		p.Help = "learning rate or first step"
		p.Unused = "μ sets the length of " + o.title + "'s steps"
	}
	return p
}

func (m *model) muParam(kind optimizerKind) sim.Param {
	o := optimizers[kind]
	p := sim.Param{Name: o.name + ".mu", Help: o.muHelp, Live: true, Value: sim.Real(&m.tunings[kind].mu, 0, 0.999).By(0.05)}
	p.Apply = func() error { return m.retuned(kind, (*runner).restartFromMu) }
	if o.muHelp == "" {
		p.Help = "momentum or damping"
		p.Unused = "no momentum in " + o.title
	}
	if kind == levenbergMarquardt {
		p.Value = sim.Real(&m.tunings[kind].mu, optim.MinDamping, maxDampingEdit).Times(optim.DampingFactor)
		p.Shown = m.showDamping
	}
	return p
}

func (m *model) showDamping() string {
	set := m.tunings[levenbergMarquardt].mu
	for _, r := range m.runners {
		if lm, ok := r.Method.(*optim.LevenbergMarquardt); ok && lm.Damping != set {
			return fmt.Sprintf("%.3g (from %.3g)", lm.Damping, set)
		}
	}
	return fmt.Sprint(set)
}

func (m *model) runParams() []sim.Param {
	return []sim.Param{
		{
			Name: "optimizer", Live: true, Reshapes: true, Apply: m.applyOptimizer, Value: m.optimizerValue(),
			Help: "the method; a change keeps the point and clears the method's state. " +
				"In a race, the one that is shown and that η and μ belong to",
		},
		{Name: "iterations", Live: true, Help: "the most iterations to make", Value: sim.Int(&m.iterations, 1, maxIterations).Times(2)},
	}
}

// optimizerValue nudges past LM where it cannot run, so that the other methods stay within reach.
func (m *model) optimizerValue() sim.Value {
	names := make([]string, optimizerCount)
	for kind, o := range optimizers {
		names[kind] = o.name
	}
	v := sim.Choice(&m.optimizer, names...)
	nudge := v.Nudge
	v.Nudge = func(up bool) string {
		if next := nudge(up); m.data.permits(levenbergMarquardt) == nil || next != names[levenbergMarquardt] {
			return next
		}
		from := levenbergMarquardt
		return sim.Choice(&from, names...).Nudge(up)
	}
	return v
}

// tuningParams lists each optimiser's own η and μ, and each parameter's share of them.
func (m *model) tuningParams(form fitting.FormKind) []sim.Param {
	var params []sim.Param
	for kind := range optimizerCount {
		params = append(params, m.etaParam(kind), m.muParam(kind))
	}
	params = slices.DeleteFunc(params, func(p sim.Param) bool { return p.Unused != "" })
	for k, c := range form.Constants() {
		params = append(params, sim.Param{
			Name:  "rate." + c.Name,
			Help:  "factor on η for " + c.Label + "; 0 holds it still under every optimiser, and leaves it out of the errors",
			Value: sim.Real(&m.rates[k], 0, 1e6), Live: true, Apply: m.applyShares,
		}, sim.Param{
			Name: "kappa." + c.Name, Help: "factor κ on LM's damping for " + c.Label,
			Value: sim.Real(&m.kappa[k], 1e-6, 1e6), Live: true, Apply: m.applyShares,
		})
	}
	for i := range params {
		params[i].Advanced = true
	}
	return params
}

// retuned hands an optimiser's new setting to the runners that use it.
func (m *model) retuned(kind optimizerKind, restart func(*runner)) error {
	for _, r := range m.runners {
		if r.kind == kind {
			m.tune(r)
			r.Resume()
			restart(r)
		}
	}
	return nil
}

func (m *model) applyShares() error {
	for _, r := range m.runners {
		m.tune(r)
		r.Resume()
		r.stopHeld(m.held())
	}
	return nil
}

func (m *model) applyTheta() error {
	for _, r := range m.runners {
		old := r.Tolerance
		m.tune(r)
		if r.Status == optim.Running || r.Status == optim.Converged && r.Tolerance < old {
			r.Resume()
		}
	}
	return nil
}

func (m *model) applyOptimizer() error {
	if err := m.data.permits(m.optimizer); err != nil || m.racing {
		return err
	}
	for _, r := range m.runners {
		if r.kind != m.optimizer {
			r.kind = m.optimizer
			if err := r.Use(m.newMethod(r.kind)); err != nil {
				return err
			}
		}
	}
	return nil
}
