package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

const (
	// testEvery is the iterations between points of the test curve, each of which costs a pass over the test record.
	testEvery = 40
	// raceFloor is the share of Σd² at which a race's curves level off. LM's fall to 1e-30 would flatten the others.
	raceFloor = 1e-12
)

var (
	// These describe the parameters of a network.
	symbols    = [...]string{"α", "ln β", "γ", "bias"}
	paramNames = [...]string{"alpha", "b", "gamma", "bias"}
	paramHelps = [...]string{"strength α: how much input raises the weight", "b = ln β, the form in which the decay rate is trained",
		"resting weight γ", "each unit's bias"}
)

func (m *model) Signals() []sim.Signal {
	all := slices.Concat(m.runSignals(), m.optimizerSignals(), m.sampleSignals(), m.tables())
	if m.data.shape != nil {
		return append(all, m.networkSignals()...)
	}
	return slices.Concat(all, m.synapseSignals(), m.surfaceSignals())
}

func labelled(label string, s sim.Signal) sim.Signal {
	s.Label = label
	return s
}

func curve(name, label, help string, value func() float64) sim.Signal {
	return labelled(label, sim.Curve(name, help, 0, value))
}

func along(name, label, help string, at func(i int) float64, axes ...sim.Axis) sim.Signal {
	return sim.Signal{Name: name, Label: label, Help: help, Axes: axes, At: at}
}

func whole[T ~int | ~int64](name, help string, value func() T) sim.Signal {
	return sim.Scalar(name, help, sim.Whole, func() float64 { return float64(value()) })
}

func (m *model) runSignals() []sim.Signal {
	r, train := m.shown(), m.data.train
	lossLabel := "SSE"
	lossHelp := "sum of squared errors over the training record"
	if m.data.shape != nil {
		lossLabel = "train"
		lossHelp = "mean squared error over the training record"
	}
	all := []sim.Signal{
		curve("loss", lossLabel, lossHelp, func() float64 { return m.loss(r) }),
		labelled("SSE", sim.Scalar("sse", "sum of squared errors", sim.Number, func() float64 { return m.sse(r) })),
		labelled("ΔSSE", sim.Scalar("change", "what the latest iteration added to the SSE", sim.Number,
			func() float64 { return train.SSE(r.change) })),
		labelled("R²", sim.Scalar("r2", "share of the target's variance that the fit explains", sim.Number, m.r2)),
		steady(whole("iteration", "iterations that the optimiser has made", func() int64 { return r.Iterations })),
		steady(whole("passes", "passes over the training record that the optimiser has made", func() int64 { return r.Passes })),
		whole("calm", "moves in a row that changed the SSE by less than θ; 3 end the run", func() int { return r.Calm }),
		whole("diverged", "optimisers that have diverged", func() int { return m.count(optim.Diverged) }),
		whole("rejected", "1 if the latest iteration kept its point", func() int { return min(int(r.Last), 1) }),
		whole("clamped", "parameters that are at a limit", func() int { return m.clamped(r) }),
	}
	if m.data.test != nil {
		all = append(all,
			sim.Scalar("test_mse", "mean squared error over the test record", sim.Number, func() float64 { return m.testError(r) }))
	}
	if m.data.own && m.data.shape == nil && m.holdsOut() {
		all = append(all, curve("test_r2", "test R²", "share of the test target's variance that the fit explains", m.testR2))
	}
	if m.data.shape != nil {
		all = append(all, curve("test_loss", "test", "the test error at every 40th iteration, or at each of lm's", func() float64 {
			if r.stepped != m.tick || m.tick%testEvery != 0 && r.kind != levenbergMarquardt {
				return math.NaN()
			}
			return m.testLoss(r)
		}))
	}
	if control := m.control(); control != nil {
		all = append(all, curve("static.loss", "static", "training error of the same network with every α held at 0",
			func() float64 { return m.loss(control) }))
	}
	for _, r := range m.runners {
		if o := optimizers[r.kind]; m.racing {
			help := "the loss under " + o.title + " for as long as it runs, down to 1e-12 of the target's sum of squares"
			all = append(all,
				curve(m.prefix(r)+"loss", o.short, help, func() float64 { return m.raceCurve(r, m.loss(r)) }),
				sim.Scalar(m.prefix(r)+"sse", "sum of squared errors under "+o.title, sim.Number, func() float64 { return m.sse(r) }),
			)
		}
	}
	return all
}

// raceCurve returns a racer's loss as it is drawn. The curve ends where the optimiser stopped, which shows who came first.
func (m *model) raceCurve(r *runner, loss float64) float64 {
	switch train := m.data.train; {
	case r.stepped != m.tick:
		return math.NaN()
	case m.data.shape != nil:
		return max(loss, raceFloor*train.DD/float64(train.Scored))
	default:
		return max(loss, raceFloor*train.DD)
	}
}

func (m *model) clamped(r *runner) (n int) {
	lower, upper := r.Problem.(optim.Bounded).Bounds()
	for i, v := range r.P {
		if v == lower[i] || v == upper[i] {
			n++
		}
	}
	return n
}

// paramLabel names parameter i for people: "α", or "l2 α[3,0]" in a network.
func (m *model) paramLabel(i int) string {
	if m.data.shape == nil {
		return m.data.form.Constants()[i].Label
	}
	layer, kind, index := m.data.shape.Locate(i)
	return layerName(layer) + " " + sim.Element(strings.Replace(symbols[kind], "ln β", "b", 1), index...).String()
}

// optimizerSignals lists the shown optimiser's registers. A search swaps its arrays, so each is looked up when it is read.
func (m *model) optimizerSignals() []sim.Signal {
	r := m.shown()
	axis := sim.Axis{Name: "parameter", Len: len(r.P), Label: m.paramLabel}
	p := along("p", "p", "the parameters, as the optimiser sees them", func(i int) float64 { return r.P[i] }, axis)
	p.Set = r.place
	all := []sim.Signal{
		p,
		along("g", "g", "gradient of L = SSE/2N at p", func(i int) float64 { return r.Grad[i] }, axis),
		along("best", "best", "the point with the lowest error so far, to which a diverging run goes back",
			func(i int) float64 { return r.Best[i] }, axis),
	}
	if r.keeper != nil {
		help := "the point with the lowest error on the validation rows so far, which is tested and predicts"
		all = append(all, along("kept", "kept", help, func(i int) float64 { return r.keeper.p[i] }, axis))
	}
	for _, g := range r.registers() {
		s := along(g.name, g.label, g.help, func(i int) float64 { return *g.at(i) })
		s.Kind = g.kind
		if g.single == nil {
			s.Axes = []sim.Axis{axis}
		}
		if g.low != g.high {
			s.Set = func(i int, v float64) error {
				if v < g.low || v > g.high {
					return fmt.Errorf("give a number from %g to %g", g.low, g.high)
				}
				if g.kind == sim.Whole && v != math.Trunc(v) {
					return errors.New("give a whole number")
				}
				r.Resume()
				*g.at(i) = v
				return nil
			}
		}
		all = append(all, s)
	}
	switch method := r.Method.(type) {
	case *optim.ConjugateGradient:
		all = append(all, whole("age", "iterations since the direction restarted from the gradient", func() int { return method.Age }))
	case *optim.LevenbergMarquardt:
		all = append(all, along("H", "H", "Gauss-Newton Hessian of L at p", func(i int) float64 { return r.Hess[i] }, axis, axis))
	}
	return all
}

// synapseSignals lists each constant as it is trained, and as people give it.
func (m *model) synapseSignals() []sim.Signal {
	trained := func(r *runner, prefix string, k int, c fitting.Constant) sim.Signal {
		help := c.Help
		if c.Kind != fitting.Linear {
			help = c.Signal + " = " + c.Label + ", the form in which " + c.Symbol + " is trained"
		}
		s := curve(prefix+c.Signal, c.Label, help, func() float64 { return r.P[k] })
		s.Set = func(_ int, v float64) error { return r.place(k, v) }
		return s
	}
	r, unit := m.shown(), m.data.train.Unit
	var all, naturals []sim.Signal
	for k, c := range m.data.form.Constants() {
		all = append(all, trained(r, "", k, c))
		if c.Kind == fitting.Linear {
			continue
		}
		s := curve(c.Name, c.Symbol, c.Help, func() float64 { return portable.Exp(r.P[k]) })
		s.Set = r.logarithmSetter(k, 1)
		if c.Kind == fitting.TimeScale && m.data.formKind == fitting.TmForm {
			s.Unit = unit
		}
		naturals = append(naturals, s)
	}
	all = append(all, naturals...)
	if m.data.formKind == fitting.PaperForm {
		tau := labelled("τ", sim.Scalar("tau", "time constant τ = 1/β", sim.Number, func() float64 {
			return 1 / portable.Exp(r.P[paper.B])
		}))
		tau.Unit, tau.Set = unit, r.logarithmSetter(paper.B, -1)
		all = append(all, tau)
	} else {
		all = append(all, sim.Scalar("A", "the response to a release of all the resources", sim.Number, func() float64 {
			return r.P[fitting.AtFirst] / portable.Exp(r.P[fitting.AtU])
		}))
	}
	for _, r := range m.runners {
		for k, c := range m.data.form.Constants() {
			if m.racing {
				s := labelled(optimizers[r.kind].short, trained(r, m.prefix(r), k, c))
				s.Help = c.Label + " under " + optimizers[r.kind].title
				all = append(all, s)
			}
		}
	}
	return all
}

// logarithmSetter writes a value whose logarithm, times the sign, is parameter k.
func (r *runner) logarithmSetter(k int, sign float64) func(int, float64) error {
	return func(_ int, v float64) error {
		if v <= 0 {
			return errors.New("give a number above 0")
		}
		return r.place(k, sign*portable.Log(v))
	}
}

func (m *model) surfaceSignals() []sim.Signal {
	d := m.data
	axis := func(k int) sim.Axis {
		return sim.Axis{Name: m.paramLabel(k), Len: fitting.SurfaceSide, From: d.window.Low[k], To: d.window.High[k]}
	}
	others := "the third parameter at its best"
	if d.formKind == fitting.TmForm {
		others = "the first response at its best and the other constants near the minimum"
	}
	var all []sim.Signal
	for k, plane := range d.form.Planes() {
		help := fmt.Sprintf("SSE over %s and %s, with %s", m.paramLabel(plane.Y), m.paramLabel(plane.X), others)
		at := func(i int) float64 { return d.surfaces()[k][i/fitting.SurfaceSide][i%fitting.SurfaceSide] }
		all = append(all, steady(along(plane.Name, "SSE", help, at, axis(plane.Y), axis(plane.X))))
	}
	return all
}
