package clue

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// slot numbers the equations: one for each register, and then those of the stimulus.
type slot = core.Register

const (
	inputSlot = registers + iota
	teacherSlot
	slots
)

type equations [slots]*term

func slotOf(s *core.Settings, k trace.Key) slot {
	switch k {
	case trace.Input:
		return inputSlot
	case trace.Teacher(s):
		return teacherSlot
	}
	return k.Register
}

func registerOf(s slot) core.Register {
	switch s {
	case inputSlot:
		return core.In
	case teacherSlot:
		return core.T
	}
	return s
}

// isIntermediate reports whether an equation only carries a result from one register to the next, within a step.
func isIntermediate(s slot) bool {
	return slices.Contains([]slot{core.In, core.S, core.Margin, core.D, core.E, core.GradShift, core.TeachShift}, s)
}

// resultOf names what an equation gives.
func resultOf(s slot) string {
	if s == core.D {
		return "D[i]"
	}
	return nameOf(registerOf(s))
}

// spell writes an equation out.
func (e *equations) spell(s slot) string {
	return resultOf(s) + " = " + e[s].String()
}

// The numbers of the equations.
var (
	one    = constant("1.0", func(s *core.Settings, _ *core.LayerSettings) int64 { return s.One() })
	half   = constant("0.5", func(s *core.Settings, _ *core.LayerSettings) int64 { return s.One() / 2 })
	zero   = constant("0", func(*core.Settings, *core.LayerSettings) int64 { return 0 })
	eta    = constant("eta", func(s *core.Settings, _ *core.LayerSettings) int64 { return int64(s.Eta) })
	iotaOf = constant("iota", func(s *core.Settings, _ *core.LayerSettings) int64 { return int64(s.Iota) })
	decayA = constant("A", func(_ *core.Settings, l *core.LayerSettings) int64 { return int64(l.A) })
	resetP = constant("p", func(_ *core.Settings, l *core.LayerSettings) int64 { return l.P })
)

// publishedEquations returns those that the model computes by. An operand that several of them read is one term,
// so that a twist of it can be tried in all at once.
func publishedEquations(s *core.Settings) (e equations) {
	in := current(core.In)
	x := current(core.X)
	fault := current(core.E)
	potential := current(core.U)
	slope := current(core.GradShift)
	weight := old(core.W)
	threshold := old(core.Theta)
	// Hardware seldom holds e as a number: one wire says that there is an error, and the spike gives its sign.
	sign := current(core.X).mapped(func(spike int64) int64 { return 2*spike - 1 })
	sign.format = "sign(e[j])"
	clear := clearing(s.Between == core.Clear)
	decayed := func(r core.Register) *term {
		last := cleared(old(r), clear)
		return binary(last, "-", shifted(last, decayA))
	}
	taught := weight
	if s.TeachWeights == core.AfterUpdate {
		taught = current(core.W)
	}

	e[inputSlot] = given(core.In)
	e[teacherSlot] = given(core.T)
	e[core.In] = spikeBelow(s.Latency, clear)
	e[core.H] = fitted(core.H, binary(decayed(core.H), "+", gated(in, one)))
	e[core.S] = sum(inputAxis, gated(in, weight))
	e[core.U] = fitted(core.U, binary(current(core.S), "+", decayed(core.V)))
	e[core.Margin] = binary(potential, "-", threshold)
	e[core.X] = binary(current(core.Margin), ">=", zero)
	e[core.V] = fitted(core.V, binary(potential, "-", gated(x, resetP)))
	e[core.Count] = binary(cleared(old(core.Count), clearing(true)), "+", x)
	e[core.E] = binary(x, "-", current(core.T))
	e[core.GradShift], e[core.TeachShift] = surrogates(e[core.Margin])
	e[core.D] = sum(neuronAxis, whereWrong(learning(sign, taught, current(core.TeachShift), s), fault))
	e[core.T] = binary(binary(gated(x, one), "-", current(core.D)), ">=", half)
	weightStep := learning(sign, current(core.H), binary(eta, "+", slope), s)
	e[core.W] = stored(core.W, fitted(core.W, binary(weight, "-", weightStep)), fault)
	thresholdStep := learning(sign, one, binary(iotaOf, "+", slope), s)
	e[core.Theta] = stored(core.Theta, fitted(core.Theta, binary(threshold, "+", thresholdStep)), fault)
	return e
}

// given is the stimulus, as the preset has it.
func given(r core.Register) *term {
	return &term{format: "the preset's spike", axes: axesOf(r), eval: func(m *machine, p place, _ []*term) int64 {
		v := m.valueAt(r, p)
		return m.row(v).model[v.Element]
	}}
}

func spikeBelow(latency int, clear *term) *term {
	spike := reading("the layer below's X[i]", inputAxis, func(w *Window, p place) value {
		return w.valueAt(core.X, place{step: max(p.step-latency, 0), layer: p.layer - 1, j: p.i})
	})
	if latency > 0 {
		return cleared(spike, clear)
	}
	return spike
}

// surrogates returns the shifts s and r of g'(u). They share |u|, as they do in most hardware.
func surrogates(u *term) (grad, teach *term) {
	size := absolute(u)
	shift := func(of func(*core.LayerSettings) *core.Surrogate) *term {
		level := func(name string, step func(*core.Surrogate) int) *term {
			return constant(name, func(_ *core.Settings, l *core.LayerSettings) int64 {
				if of(l).Linear {
					return int64(-of(l).Slope)
				}
				return int64(step(of(l)))
			})
		}
		window := constant("window", func(s *core.Settings, l *core.LayerSettings) int64 { return of(l).Window(&s.Profile) })
		alpha := level("alpha", func(g *core.Surrogate) int { return g.Alpha })
		beta := level("beta", func(g *core.Surrogate) int { return g.Beta })
		return choice(binary(size, "<=", window), alpha, beta)
	}
	grad = shift(func(l *core.LayerSettings) *core.Surrogate { return &l.Grad })
	teach = shift(func(l *core.LayerSettings) *core.Surrogate { return &l.Teach })
	return grad, teach
}

// site is a term within an equation.
type site struct {
	*term
	slot slot
	path []int // of argument numbers, from the equation's top
	free axes  // the indices that have a value there
}

// sites lists the terms of an equation, the top first.
func (e *equations) sites(s slot) (all []site) {
	var walk func(t *term, path []int, free axes)
	walk = func(t *term, path []int, free axes) {
		all = append(all, site{t, s, path, free})
		for n, arg := range t.args {
			walk(arg, append(slices.Clip(path), n), free|t.sums)
		}
	}
	if e[s] != nil {
		walk(e[s], nil, e[s].axes)
	}
	return all
}

// reads returns the equations whose values one equation takes as operands.
func (w *Window) reads(e *equations, s slot) (read []slot) {
	settings := &w.steps[0].settings
	for _, site := range e.sites(s) {
		if site.operand == nil {
			continue
		}
		for layer := range settings.Layers {
			if k := site.operand(w, place{layer: layer}).Key; k.Layer >= 0 {
				read = append(read, slotOf(settings, k))
			}
		}
	}
	slices.Sort(read)
	return slices.Compact(read)
}
