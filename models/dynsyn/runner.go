package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// runner is one optimiser at work.
type runner struct {
	*optim.Run
	kind    optimizerKind
	former  bool    // it follows the rules of edition 1
	change  float64 // of the loss, in the latest iteration
	stepped int64   // the tick of the latest iteration

	keeper *keeper // of a network on the user's data
}

func (r *runner) step(tick int64) {
	before := r.Loss
	halted := r.Step() == optim.Halted
	switch {
	case halted && errors.Is(r.Err, optim.ErrBadSetting):
		r.Status = optim.Diverged
	case halted && r.former:
		r.Status = r.formerStatus()
	}
	r.Err = nil // it is no part of the state
	r.change, r.stepped = r.Loss-before, tick
	if r.keeper != nil {
		r.keeper.consider(r.P)
	}
}

// stopHeld takes away the motion that would carry a held parameter on.
func (r *runner) stopHeld(held []bool) {
	for _, g := range r.registers() {
		for i := range g.values {
			if held[i] && (g.name == "v" || g.name == "u") {
				g.values[i] = 0
			}
		}
	}
}

func (r *runner) clone() *runner {
	c := *r
	c.Run = r.Run.Clone()
	if fit, ok := r.Problem.(networkFit); ok {
		c.Problem = networkFit{fit.Fork(), fit.Box}
	}
	if r.keeper != nil {
		c.keeper = r.keeper.clone()
	}
	return &c
}

func (r *runner) restartFromEta() {
	if cg, ok := r.Method.(*optim.ConjugateGradient); ok {
		cg.Length = cg.Eta
	} else if rp := resilientPart(r.Method); rp != nil {
		for i := range rp.Steps {
			rp.Steps[i] = rp.Eta
		}
	}
}

func (r *runner) restartFromMu() {
	if lm, ok := r.Method.(*optim.LevenbergMarquardt); ok {
		lm.Damping = lm.Mu
	}
}

// place writes parameter i for the user.
func (r *runner) place(i int, v float64) error {
	if nearest := r.Clamp(i, v); nearest != v {
		c := fitting.PaperConstants[paper.B]
		if f, single := r.Problem.(fitting.Form); single {
			c = f.Constants()[i]
		}
		return fmt.Errorf("%s must stay where the samples can show it: the nearest is %[1]s = %.4g, %s = %.4g",
			c.Symbol, portable.Exp(nearest), c.Signal, nearest)
	}
	p := slices.Clone(r.P)
	p[i] = v
	if r.MoveTo(p) != nil {
		return errors.New("the error there is so large that the run would count as diverged: try a value nearer the present one")
	}
	return nil
}

// register is a part of a method's state: one number, or one for each parameter.
type register struct {
	name, label, help string
	values            []float64
	single            *float64
	kind              sim.Kind
	low, high         float64 // what the user may write; both 0 for what the method only reports
}

func (g register) at(i int) *float64 {
	if g.single != nil {
		return g.single
	}
	return &g.values[i]
}

func (r *runner) registers() []register {
	const most = 1e100
	velocity := func(v []float64) register {
		return register{name: "v", label: "v", help: "velocity: the latest move of each parameter", values: v, low: -most, high: most}
	}
	var all []register
	if rp := resilientPart(r.Method); rp != nil {
		all = []register{
			{name: "step", label: "Δ", help: "each parameter's step size", values: rp.Steps, low: optim.MinStep, high: optim.MaxStep},
			{name: "sign", label: "σ", help: "sign of each slope in the latest iteration", values: rp.Signs, kind: sim.Whole, low: -1,
				high: 1},
		}
	}
	switch method := r.Method.(type) {
	case *optim.Momentum:
		all = append(all, velocity(method.Velocity))
	case *optim.RPMomentum:
		all = append(all, velocity(method.Velocity))
	case *optim.ConjugateGradient:
		all = []register{
			{name: "u", label: "u", help: "direction of the latest line search", values: method.Direction, low: -most, high: most},
			{name: "length", label: "a", help: "how far along u the latest line search went", single: &method.Length, low: 1 / most,
				high: most},
			{name: "norm", label: "Σg²", help: "squared length of the gradient that gave u", single: &method.Norm},
		}
	case *optim.LevenbergMarquardt:
		all = []register{
			{name: "delta", label: "δ", help: "the latest trial step, which is taken from p", values: method.Delta},
			{name: "damping", label: "μ", help: "damping of the next trial", single: &method.Damping, low: optim.MinDamping,
				high: maxDampingEdit},
		}
	}
	return all
}

// state names the runner's fields. The loss and its derivatives follow from p.
func (r *runner) state(c *sim.Codec, prefix string, tick int64) {
	numbers := func(name string, values []float64) {
		sim.Array(c, prefix+name, values)
		c.Require(!slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }),
			prefix+name+" is not finite")
	}
	number := func(name string, value *float64) {
		one := []float64{*value}
		numbers(name, one)
		*value = one[0]
	}
	numbers("p", r.P)
	numbers("best", r.Best)
	number("best_loss", &r.BestLoss)
	number("change", &r.change)
	if r.keeper != nil {
		numbers("kept", r.keeper.p)
		number("kept_loss", &r.keeper.loss)
	}
	for _, g := range r.registers() {
		if g.single != nil {
			number(g.name, g.single)
		} else {
			numbers(g.name, g.values)
		}
	}
	if cg, ok := r.Method.(*optim.ConjugateGradient); ok {
		sim.Bounded(c, prefix+"age", &cg.Age, 0, len(r.P)-1)
	}
	sim.Bounded(c, prefix+"status", &r.Status, optim.Running, optim.Halted)
	sim.Bounded(c, prefix+"last", &r.Last, optim.Moved, optim.Stalled)
	sim.Bounded(c, prefix+"calm", &r.Calm, 0, optim.CalmIterations)
	sim.Bounded(c, prefix+"iterations", &r.Iterations, 0, tick)
	sim.Bounded(c, prefix+"stepped", &r.stepped, 0, tick)
	sim.Bounded(c, prefix+"passes", &r.Passes, 0, 1<<53)
	if c.Reading() {
		for i := range r.P {
			c.Require(r.Clamp(i, r.P[i]) == r.P[i] && r.Clamp(i, r.Best[i]) == r.Best[i], "a parameter is beyond its limits")
		}
		r.Refresh()
		c.Require(r.Loss <= r.Ceiling, "the error is out of range")
	}
}
