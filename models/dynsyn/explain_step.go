package dynsyn

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// stepEquations explain what an iteration writes, by signal name.
var stepEquations = map[string]func(iteration){
	"p": iteration.point, "best": iteration.best, "change": iteration.change, "calm": iteration.calm, "passes": iteration.passes,
	"v": unlessReset(iteration.velocity), "step": unlessReset(iteration.stepSize), "sign": unlessReset(iteration.sign),
	"u": unlessReset(iteration.direction), "norm": unlessReset(iteration.norm), "length": unlessReset(iteration.length),
	"age":   unlessReset(iteration.age),
	"delta": unlessReset(iteration.delta), "damping": unlessReset(iteration.damping),
	"iteration": iteration.number,
}

// iteration explains one element that a step wrote. The equations are worked out here from the operands. What takes
// a search or a solve (CG's length, LM's δ, whether a trial is accepted) comes from making the step again on a copy.
type iteration struct {
	*account
	model    *model // before the step
	old, new *runner
	name     string
	i        int
}

func newIteration(a *account, before *model, s subject) iteration {
	it := iteration{account: a, model: before, old: before.runners[s.runner], name: s.name}
	it.new = it.old.clone()
	it.new.step(before.tick + 1)
	if len(s.index) > 0 {
		it.i = s.index[0]
	}
	return it
}

// was lists a value from before the step as an operand, and now one that the step wrote.
// Only the shown optimiser's registers have names, so another's are left out.
func (it iteration) was(name string, value float64, index ...int) float64 {
	if it.old == it.model.shown() {
		it.ReadEarlier(sim.Element(name, index...), value)
	}
	return value
}

func (it iteration) now(name string, value float64, index ...int) float64 {
	if it.old == it.model.shown() {
		it.Read(sim.Element(name, index...), value)
	}
	return value
}

func (it iteration) slope() float64 { return it.was("g", it.old.Grad[it.i], it.i) }

func (it iteration) diverged() bool { return it.new.Status == optim.Diverged }

func unlessReset(explain func(iteration)) func(iteration) {
	return func(it iteration) {
		if !it.diverged() {
			explain(it)
			return
		}
		blank, start := it.old.clone(), 0.0
		blank.Method.Reset(len(blank.P))
		for _, g := range blank.registers() {
			if g.name == it.name {
				start = *g.at(it.i)
			}
		}
		it.Conclude("the step diverged, so the optimiser starts afresh", start, it.name)
	}
}

func (it iteration) point() {
	i := it.i
	if it.diverged() {
		it.Conclude("p = best: the step diverged", it.was("best", it.old.Best[i], i), "p")
		return
	}
	p := it.was("p", it.old.P[i], i)
	if it.new.Last != optim.Moved {
		it.Conclude("p stays: no trial lowered the error", p, "p")
		return
	}
	equation, move := it.move()
	it.Conclude(equation, p+move, "%v + %v", p, move)
	if held := it.old.Clamp(i, it.Result); held != it.Result {
		it.Conclude(equation+", within its limits", held, "at its limit, p")
	}
}

// move returns the equation for p, and what it adds to parameter i.
func (it iteration) move() (string, float64) {
	i := it.i
	switch method := it.new.Method.(type) {
	case *optim.SteepestDescent:
		r, g := method.Rates.At(i), it.slope()
		move := float64(-method.Eta * r * g)
		it.Show("−η·r·g = −%v × %v × %v = %v", method.Eta, r, g, move)
		return "p ← p − η·r·g", move
	case *optim.ConjugateGradient:
		a := it.now("length", method.Length)
		u := it.now("u", method.Direction[i], i)
		it.Show("a·u = %v × %v = %v", a, u, a*u)
		return "p ← p + a·u", float64(a * u)
	case *optim.LevenbergMarquardt:
		return "p ← p − δ", -it.now("delta", method.Delta[i], i)
	case *optim.Momentum, *optim.RPMomentum:
		equation, v := it.freeVelocity()
		return "p ← p + v, with " + equation, v
	}
	return "p ← p − r·Δ·σ", it.downhill()
}

func (it iteration) downhill() float64 {
	rp, i := resilientPart(it.new.Method), it.i
	r := rp.Rates.At(i)
	step := it.now("step", rp.Steps[i], i)
	sign := it.now("sign", rp.Signs[i], i)
	move := float64(-r * step * sign)
	it.Show("−r·Δ·σ = −%v × %v × %v = %v", r, step, sign, move)
	return move
}

// freeVelocity works out v as it is before a limit can stop it.
func (it iteration) freeVelocity() (string, float64) {
	i := it.i
	if method, ok := it.old.Method.(*optim.Momentum); ok {
		old := it.was("v", method.Velocity[i], i)
		r := method.Rates.At(i)
		g := it.slope()
		v := float64(method.Mu*old) - float64(method.Eta*r*g)
		it.Show("v = %v × %v − %v × %v × %v = %v", method.Mu, old, method.Eta, r, g, v)
		return "v ← μ·v − η·r·g", v
	}
	method := it.old.Method.(*optim.RPMomentum)
	old := it.was("v", method.Velocity[i], i)
	if _, agreement := it.signs(); agreement < 0 {
		old = 0
		it.Show("the sign flipped, so the old v counts as 0")
	}
	push := it.downhill()
	v := float64(method.Mu*old) + float64((1-method.Mu)*push)
	it.Show("v = %v × %v + %v × %v = %v", method.Mu, old, 1-method.Mu, push, v)
	return "v ← μ·v − (1−μ)·r·Δ·σ", v
}

func (it iteration) velocity() {
	it.Equation, it.Result = it.freeVelocity()
	if wanted := it.old.P[it.i] + it.Result; it.old.Clamp(it.i, wanted) != wanted {
		it.Conclude(it.Equation+", or 0 at a limit", 0, "p + v = %v is past the limit, so v", wanted)
	}
}

// signs returns the slope's sign, and its product with the previous one.
func (it iteration) signs() (sign, agreement float64) {
	g := it.slope()
	previous := it.was("sign", resilientPart(it.old.Method).Signs[it.i], it.i)
	sign = float64(cmp.Compare(g, 0))
	it.Show("g = %v has the sign %v, and σ was %v", g, sign, previous)
	return sign, sign * previous
}

func (it iteration) sign() {
	if sign, agreement := it.signs(); agreement < 0 && it.old.kind == improvedResilient {
		it.Conclude("σ ← 0 after a flip", 0, "σ")
	} else {
		it.Conclude("σ ← sign(g)", sign, "σ")
	}
}

func (it iteration) stepSize() {
	grow, shrink := optim.RPGrow, optim.RPShrink
	if it.old.kind == improvedResilient {
		grow, shrink = optim.IRpropGrow, optim.IRpropShrink
	}
	step := it.was("step", resilientPart(it.old.Method).Steps[it.i], it.i)
	switch _, agreement := it.signs(); {
	case agreement > 0:
		it.Conclude("Δ grows: the sign held", min(step*grow, optim.MaxStep), "min(%v × %v, %v)", step, grow, optim.MaxStep)
	case agreement < 0:
		it.Conclude("Δ shrinks: the sign flipped", max(step*shrink, optim.MinStep), "max(%v × %v, %v)", step, shrink, optim.MinStep)
	default:
		it.Conclude("Δ stays: one of the signs is 0", step, "Δ")
	}
}

// turned returns CG's state before the step, and once it has chosen its direction.
func (it iteration) turned() (old, turned *optim.ConjugateGradient) {
	old = it.old.Method.(*optim.ConjugateGradient)
	turned = old.Clone().(*optim.ConjugateGradient)
	turned.Turn(it.old.Grad)
	return old, turned
}

func (it iteration) direction() {
	old, turned := it.turned()
	r, g := old.Rates.At(it.i), it.slope()
	if turned.Age == 0 {
		it.Conclude("u ← −r·g: a restart", -r*g, "−%v × %v", r, g)
		return
	}
	norm := it.now("norm", turned.Norm)
	previous := it.was("norm", old.Norm)
	u := it.was("u", old.Direction[it.i], it.i)
	it.Conclude("u ← (Σr·g² / the previous Σr·g²)·u − r·g", float64(norm/previous*u)-float64(r*g),
		"%v / %v × %v − %v × %v", norm, previous, u, r, g)
}

// someSlopes lists the first few elements of the gradient.
func (it iteration) someSlopes() {
	for it.i = range paper.Params {
		it.slope()
	}
}

func (it iteration) norm() {
	_, turned := it.turned()
	it.someSlopes()
	it.Conclude("Σr·g² over every parameter", turned.Norm, "Σr·g²")
}

func (it iteration) length() {
	old, _ := it.turned()
	first := it.was("length", old.Length)
	tries := float64(it.new.Passes - it.old.Passes)
	if it.new.Last != optim.Moved {
		it.Conclude("a ← η: no length lowered the error", old.Eta, "after %v passes from a = %v, a", tries, first)
		return
	}
	it.compareErrors()
	it.Conclude("a ← the length along u with the lowest error, by bracketing and golden section",
		it.new.Method.(*optim.ConjugateGradient).Length, "after %v passes from a = %v, a", tries, first)
}

func (it iteration) age() {
	old, turned := it.turned()
	it.was("age", float64(old.Age))
	if n := len(it.old.P); it.new.Last == optim.Moved {
		it.Conclude("age ← (iterations since the restart + 1) mod parameters", float64((turned.Age+1)%n),
			"(%v + 1) mod %v", float64(turned.Age), float64(n))
	} else {
		it.Conclude("age ← 0: the line search failed, so the next one restarts", 0, "age")
	}
}

func (it iteration) delta() {
	method := it.old.Method.Clone().(*optim.LevenbergMarquardt)
	it.was("damping", method.Damping)
	it.someSlopes()
	it.was("H", it.old.Hess[it.i*(len(it.old.P)+1)], it.i, it.i)
	if !method.Solve(&it.old.Search) {
		it.Conclude("δ ← 0: H + μ·diag κ is singular", 0, "δ")
		return
	}
	for i := 0; i < len(it.old.P) && len(it.old.P) <= fitting.MostConstants; i++ {
		it.showEquation(method, i)
	}
	it.Conclude("(H + μ·diag κ)·δ = g", method.Delta[it.i], "by Cholesky's method, δ for "+it.model.paramLabel(it.i))
}

// showEquation shows row i of Levenberg-Marquardt's system.
func (it iteration) showEquation(method *optim.LevenbergMarquardt, i int) {
	switch {
	case method.Held[i]:
		it.Show(it.model.paramLabel(i) + " is held")
		return
	case it.old.Pinned(i):
		it.Show(it.model.paramLabel(i) + " is held at its limit")
		return
	}
	var terms []string
	for k := range it.old.P {
		h := it.old.Hess[i*len(it.old.P)+k]
		if k == i {
			h += float64(method.Damping * method.Kappa.At(i))
		}
		terms = append(terms, fmt.Sprintf("%s·δ[%d]", it.Notation.Number(h), k))
	}
	it.Show(strings.Join(terms, " + ")+" = %v", it.old.Grad[i])
}

func (it iteration) damping() {
	mu := it.was("damping", it.old.Method.(*optim.LevenbergMarquardt).Damping)
	if it.new.Last != optim.Moved {
		it.Conclude("μ ← 10·μ: the trial did not lower the error", mu*optim.DampingFactor, "10 × %v", mu)
		return
	}
	it.compareErrors()
	it.Conclude("μ ← μ/10: the trial lowered the error", max(mu/optim.DampingFactor, optim.MinDamping),
		"max(%v / 10, %v)", mu, optim.MinDamping)
}

func (it iteration) compareErrors() {
	it.Show("the SSE went from %v to %v", it.was("sse", it.model.sse(it.old)), it.now("sse", it.model.sse(it.new)))
}

func (it iteration) best() {
	if i := it.i; it.new.Loss < it.old.BestLoss {
		it.Conclude("best ← p: the error is the lowest so far", it.now("p", it.new.P[i], i), "best")
	} else {
		it.Conclude("best stays: the error has been as low before", it.was("best", it.old.Best[i], i), "best")
	}
	it.Show("the SSE is %v, and the lowest was %v", it.model.sse(it.new), it.model.data.train.SSE(it.old.BestLoss))
}

func (it iteration) change() {
	it.compareErrors()
	it.Conclude("ΔSSE = the new SSE − the old", it.model.data.train.SSE(it.new.Loss-it.old.Loss), "ΔSSE")
}

func (it iteration) calm() {
	calm := it.was("calm", float64(it.old.Calm))
	change := math.Abs(it.now("change", it.model.data.train.SSE(it.new.change)))
	switch {
	case it.diverged():
		it.Conclude("calm ← 0: the step diverged", 0, "calm")
	case it.new.Last != optim.Moved:
		it.Conclude("calm stays: the iteration did not move", calm, "calm")
	case math.Abs(it.new.change) < it.old.Tolerance:
		it.Conclude("calm ← calm + 1 if |ΔSSE| < θ", calm+1, "%v < %v, so %v + 1", change, it.model.theta, calm)
	default:
		it.Conclude("calm ← 0 if |ΔSSE| ≥ θ", 0, "%v ≥ %v, so calm", change, it.model.theta)
	}
}

func (it iteration) passes() {
	passes := it.was("passes", float64(it.old.Passes))
	more := float64(it.new.Passes - it.old.Passes)
	it.Conclude("passes ← passes + the points that this iteration tried", passes+more, "%v + %v", passes, more)
}

func (it iteration) number() {
	n := it.was("iteration", float64(it.old.Iterations))
	it.Conclude("iteration ← iteration + 1", n+1, "%v + 1", n)
}
