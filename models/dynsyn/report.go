package dynsyn

import (
	"cmp"
	"fmt"
	"math"

	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// poorFit is the R² below which a fit to the user's data gets a warning.
const poorFit = 0.5

// judgement judges the shown synapse, once its run has ended.
func (m *model) judgement() (e estimate, ended bool) {
	r := m.shown()
	if m.data.shape != nil || r.Status == optim.Running && m.tick < m.iterations {
		return e, false
	}
	return *m.estimate.get(r.P, func(e *estimate) { *e = m.data.judge(r.P) }), true
}

// r2 is NaN for a constant target, which has no variance to explain.
func (m *model) r2() float64 {
	if train := m.data.train; train.spread > resolution*train.dd {
		return 1 - m.sse(m.shown())/train.spread
	}
	return math.NaN()
}

// miss returns how far the worst of α, β and γ is from the teacher's, as a share of it. A teacher's 0 counts as 1.
func (m *model) miss() float64 {
	p, truth := m.shown().P, m.data.truth
	off := func(got, want float64) float64 { return math.Abs((got - want) / cmp.Or(want, 1)) }
	return max(off(p[atAlpha], truth.alpha), off(math.Exp(p[atB]), truth.beta), off(p[atGamma], truth.gamma))
}

func (m *model) where() sim.Place {
	iteration := sim.Counted("iteration", int64(m.tick))
	if m.racing {
		return sim.Place{iteration, {Value: fmt.Sprintf("%d of %d running", m.count(optim.Running), len(m.runners))}}
	}
	r := m.shown()
	return sim.Place{iteration, {Value: optimizers[r.kind].name}, sim.Counted("passes", int64(r.Passes))}
}

func (m *model) Status() sim.Status {
	s := sim.StatusAt(m.where())
	s.Warning = m.warning()
	s.Score = m.headline()
	switch m.Outcome() {
	case sim.Finished:
		s.Resume = "raise iterations to go on"
	case sim.Converged:
		s.Resume = "lower θ to go on"
	case sim.Diverged:
		s.Resume = "lower " + m.etaName(m.firstDiverged()) + " to go on"
	}
	return s
}

func (m *model) firstDiverged() *runner {
	for _, r := range m.entrants() {
		if r.Status == optim.Diverged {
			return r
		}
	}
	return nil
}

func (m *model) etaName(r *runner) string {
	if r == m.shown() {
		return "η"
	}
	return optimizers[r.kind].name + ".eta"
}

func (m *model) warning() string {
	if r := m.firstDiverged(); r != nil {
		warning := fmt.Sprintf("%s diverged at iteration %d and is back at its last good point", optimizers[r.kind].title, r.stepped)
		if m.Outcome() != sim.Diverged { // otherwise Resume gives the remedy
			warning += ": lower " + m.etaName(r)
		}
		return warning
	}
	switch e, ended := m.judgement(); {
	case !ended:
	case e.verdict == short && m.shown().Status == optim.Running:
		return "the iterations ran out short of the best fit: raise iterations, or try optimizer lm"
	case e.verdict == short:
		return "it stopped short of the best fit: lower θ, or try another optimizer or start"
	case e.verdict != sound:
		return "the data does not determine the decay: very different τ fit about as well. Add intervals both shorter and longer than τ"
	case m.data.own && m.r2() < poorFit:
		return "the fit explains less than half of the variance: the data is noisy, or does not follow a dynamic synapse"
	}
	return ""
}

func (m *model) Metrics() []sim.Metric {
	r := m.shown()
	var all []sim.Metric
	add := func(name string, value float64, text string) {
		all = append(all, sim.Metric{Name: name, Value: value, Text: text})
	}
	if test := m.data.test; test != nil && test.scored > 0 {
		mse := m.testError(r)
		add("test_mse", mse, fmt.Sprintf("%.4g (the target's variance is %.3g)", mse, test.spread/float64(test.scored)))
		if control := m.control(); control != nil {
			add("static_test_mse", m.testError(control), "")
		}
	}
	add("sse", m.sse(r), "")
	all[0].Best = sim.Lowest
	add("r2", m.r2(), "")
	if m.data.shape == nil {
		quantities := m.quantities()
		for _, q := range quantities {
			add(q.name, q.value, q.String())
		}
		for _, q := range quantities {
			add(q.name+"_se", q.err, "")
		}
	}
	add("loss", m.loss(r), "")
	add("iterations", float64(r.Iterations), "")
	add("passes", float64(r.Passes), "")
	for _, r := range m.runners {
		if prefix := m.prefix(r); m.racing {
			add(prefix+"iterations", float64(r.Iterations), "")
			add(prefix+"passes", float64(r.Passes), "")
			add(prefix+"sse", m.sse(r), fmt.Sprintf("%.3g (%s)", m.sse(r), m.standing(r)))
		}
	}
	return all
}

// loss is the error that the curve shows: the paper's SSE for a synapse, and for a network the mean, as its test error is.
func (m *model) loss(r *runner) float64 {
	if m.data.shape != nil {
		return 2 * r.Loss
	}
	return m.sse(r)
}

func (m *model) standing(r *runner) string {
	switch {
	case r.Status == optim.Converged:
		return "converged"
	case r.Status == optim.Diverged:
		return "diverged"
	case m.tick >= m.iterations:
		return "at limit"
	}
	return "running"
}
