package dynsyn

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// poorFit is the R² below which a fit to the user's data gets a warning.
const poorFit = 0.5

// judgement judges the shown synapse, once its run has ended. Until then it says only which parameters are held.
func (m *model) judgement() (e fitting.Estimate, ended bool) {
	r, d := m.shown(), m.data
	if d.shape != nil {
		return e, false
	}
	held := m.holds()
	if r.Status == optim.Running && m.tick < m.iterations {
		return fitting.Unjudged(held), false
	}
	return d.estimate.get(slices.Concat(r.P, held), func() fitting.Estimate {
		e := fitting.Judge(d.form, r.P, held, d.noise, d.form.Search(held).SSE)
		if d.own && d.train.Pulsed() && !e.Short {
			e.Misfit = fitting.FindMisfit(d.form, r.P, held, d.noise)
		}
		if e.Misfit.Settling && !d.former {
			e.Certainties[paper.B] = fitting.Unknown
		}
		return e
	}), true
}

func (m *model) r2() float64 { return m.data.train.Explained(m.sse(m.shown())) }

// miss returns how far the worst constant is from the teacher's, as a share of it. A teacher's 0 counts as 1.
func (m *model) miss() (worst float64) {
	for k, c := range m.data.form.Constants() {
		got, want := c.Natural(m.shown().P[k]), c.Natural(m.data.truth[k])
		worst = max(worst, math.Abs((got-want)/cmp.Or(want, 1)))
	}
	return worst
}

func (m *model) Place() sim.Place {
	iteration := sim.Counted("iteration", int64(m.tick))
	if m.racing {
		return sim.Place{iteration, {Value: fmt.Sprintf("%d of %d running", m.count(optim.Running), len(m.runners))}}
	}
	r := m.shown()
	return sim.Place{iteration, {Value: optimizers[r.kind].name}, sim.Counted("passes", int64(r.Passes))}
}

func (m *model) Status() sim.Status {
	s := sim.Status{Place: m.Place()}
	s.Warning = m.warning()
	s.Score = m.headline()
	switch m.Outcome() {
	case sim.Finished:
		s.Resume = "raise iterations to go on"
	case sim.Converged:
		s.Resume = "lower θ to go on"
	case sim.Diverged:
		s.Resume = "lower " + m.etaName(m.firstWith(optim.Diverged)) + " to go on"
	case sim.Halted:
		_, s.Resume = m.haltReason(m.firstWith(optim.Halted))
	}
	return s
}

func (m *model) firstWith(status optim.Status) *runner {
	for _, r := range m.entrants() {
		if r.Status == status {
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

// haltReason says why a runner cannot move, and what would let it.
func (m *model) haltReason(r *runner) (reason, remedy string) {
	switch {
	case !slices.Contains(m.held(), false):
		return "every parameter is held", "raise a rate to go on"
	case r.kind != levenbergMarquardt && m.tunings[r.kind].eta == 0:
		return m.etaName(r) + " is 0", "raise " + m.etaName(r) + " to go on"
	}
	return "it is stuck on a slope", "change the optimizer or its settings to go on"
}

func (m *model) warning() string {
	if r := m.firstWith(optim.Diverged); r != nil {
		warning := fmt.Sprintf("%s diverged at iteration %d and is back at its last good point", optimizers[r.kind].title, r.stepped)
		if m.Outcome() != sim.Diverged { // otherwise Resume gives the remedy
			warning += ": lower " + m.etaName(r)
		}
		return warning
	}
	if r := m.firstWith(optim.Halted); r != nil {
		reason, _ := m.haltReason(r)
		return optimizers[r.kind].title + " cannot move, since " + reason
	}
	switch e, ended := m.judgement(); {
	case m.data.linear != nil:
		return m.networkWarning()
	case !ended:
	case e.Short && m.shown().Status == optim.Running:
		return "the iterations ran out short of the best fit: raise iterations, or try optimizer lm"
	case e.Short:
		return "it stopped short of the best fit: lower θ, or try another optimizer or start"
	case e.Misfit.Beaten || e.Misfit.Settling:
		return e.Misfit.Warning()
	case e.Worst() > fitting.Determined:
		return m.doubtWarning(e)
	case e.Misfit.Pattern:
		return e.Misfit.Warning()
	case m.data.own && m.r2() < poorFit && !(m.data.train.Pulsed() && e.Errors != nil && e.Errors.Groups != nil): // single trials scatter
		return "the fit explains less than half of the variance: the data is noisy, or does not follow a dynamic synapse"
	}
	return ""
}

func (m *model) doubtWarning(e fitting.Estimate) string {
	if m.data.formKind == fitting.PaperForm {
		return "the data does not determine the decay: very different τ fit about as well. Add intervals both shorter and longer than τ"
	}
	var doubted []string
	for k, c := range m.data.form.Constants() {
		if e.Certainties[k] > fitting.Determined {
			doubted = append(doubted, c.Symbol)
		}
	}
	return "the data does not determine " + english.WordSeries(doubted, "and") +
		": very different values fit about as well. Add other frequencies and a recovery pulse, or hold a constant"
}

// networkWarning says when a network on the user's data has ended no better than a simpler model.
func (m *model) networkWarning() string {
	if m.Outcome() == sim.Going || !m.holdsOut() {
		return ""
	}
	switch r := m.shown(); {
	case m.testLoss(r) < m.data.asLoss(m.data.linearErrors()): // as the headline compares them
		return ""
	case m.testLoss(r) > 2*m.loss(r):
		return "a linear filter does as well on the test, and the network fits its training rows far better: " +
			"use more rows, or make hidden smaller"
	}
	return "a linear filter does as well on the test: the system may be linear, or need more iterations or a larger hidden"
}

// metrics collects a run's results.
type metrics []sim.Metric

func (all *metrics) add(name string, value float64, text string) {
	*all = append(*all, sim.Metric{Name: name, Value: value, Text: text})
}

func (m *model) Metrics() []sim.Metric {
	r := m.shown()
	var all metrics
	if m.holdsOut() {
		m.addTestMetrics(&all)
	}
	all.add("sse", m.sse(r), "")
	all[0].Best = sim.Lowest
	all.add("r2", m.r2(), "")
	if m.data.shape == nil {
		m.addConstants(&all)
	}
	all.add("loss", m.loss(r), "")
	all.add("iterations", float64(r.Iterations), "")
	all.add("passes", float64(r.Passes), "")
	for _, r := range m.runners {
		if prefix := m.prefix(r); m.racing {
			all.add(prefix+"iterations", float64(r.Iterations), "")
			all.add(prefix+"passes", float64(r.Passes), "")
			all.add(prefix+"sse", m.sse(r), fmt.Sprintf("%.3g (%s)", m.sse(r), m.standing(r)))
		}
	}
	return all
}

// addTestMetrics scores all the targets together, and then each of several.
func (m *model) addTestMetrics(all *metrics) {
	d := m.data
	own, variances := m.testErrors(m.shown()), d.testErrors(d.meanOutput())
	add := func(prefix string, of func(errors []float64) float64) {
		all.add(prefix+"test_mse", of(own), fmt.Sprintf("%.4g (the target's variance is %.3g)", of(own), of(variances)))
		if control := m.control(); control != nil {
			all.add(prefix+"static_test_mse", of(m.testErrors(control)), "")
		}
		if d.linear != nil {
			all.add(prefix+"linear_test_mse", of(d.linearErrors()), "")
		}
	}
	add("", func(errors []float64) float64 { return stat.Mean(errors, nil) })
	for k := 0; len(own) > 1 && k < len(own); k++ {
		add(d.channels.Targets[k].Name+".", func(errors []float64) float64 { return errors[k] })
	}
}

func (m *model) addConstants(all *metrics) {
	quantities := m.quantities()
	for _, q := range quantities {
		all.add(q.Name, q.Value, q.String())
	}
	for _, q := range quantities {
		all.add(q.Name+"_se", q.Err, "")
	}
	e, ended := m.judgement()
	if m.data.own && !m.data.former {
		// The name says how the errors are found, and the value from how many independent parts.
		switch name := "errors_" + fitting.ErrorNames[m.data.noise.Method]; {
		case e.Errors == nil:
			all.add(name, math.NaN(), "")
		case e.Errors.Groups == nil:
			all.add(name, float64(m.data.train.Scored), e.Errors.Grouping.String())
		default:
			all.add(name, float64(e.Errors.Grouping.Named), e.Errors.Grouping.String())
		}
	}
	if m.data.cells != nil && ended {
		*all = append(*all, m.cellMetrics()...)
	}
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
	case r.Status == optim.Halted:
		return "halted"
	case m.tick >= m.iterations:
		return "at limit"
	}
	return "running"
}
