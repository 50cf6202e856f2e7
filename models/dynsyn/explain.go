package dynsyn

import (
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// account is a working that can look its operands up by name.
type account struct {
	sim.Working[float64]
	signals []sim.Signal // where read finds its operands
}

// read returns an element's value, and lists it as an operand.
func (a *account) read(name string, index ...int) float64 {
	ref := sim.Element(name, index...)
	signal, err := sim.FindSignal(a.signals, ref)
	if err != nil {
		panic(err) // equations name only the model's own signals
	}
	return a.Read(ref, signal.At(0))
}

// splitName parts "l1.alpha" into "alpha" and "l1.".
func splitName(name string) (base, prefix string) {
	cut := strings.LastIndex(name, ".") + 1
	return name[cut:], name[:cut]
}

// subject is an element, resolved to the runner that it belongs to.
type subject struct {
	runner  int // in model.runners
	name    string
	index   []int
	layer   int  // or −1
	channel int  // of several inputs or outputs
	rival   bool // it is the linear filter's
	racer   bool // its name has a race's prefix
}

// resolve also turns the other names of a parameter, such as alpha and l1.b[2,0], into p[i].
func (m *model) resolve(element sim.Ref) subject {
	name, prefix := splitName(element.Name)
	s := subject{runner: slices.Index(m.runners, m.shown()), index: element.Index, layer: -1, rival: prefix == "linear."}
	s.name, s.channel = unnumbered(name)
	if len(s.name) != 1 || name == "r2" {
		s.name, s.channel = name, 0
	}
	if i := slices.IndexFunc(m.runners, func(r *runner) bool { return m.prefix(r) == prefix }); i >= 0 {
		s.runner, s.racer = i, m.racing
	}
	for i := 0; m.data.shape != nil && i < len(m.data.shape.Layers); i++ {
		if prefix == layerName(i)+"." {
			s.layer = i
		}
	}
	k := slices.Index(paramNames[:], name)
	if m.data.shape == nil {
		k = slices.IndexFunc(m.data.form.Constants(), func(c fitting.Constant) bool { return c.Signal == name })
	}
	switch {
	case k < 0:
	case s.layer < 0:
		s.name, s.index = "p", []int{k}
	case k == paper.Params:
		s.name, s.index = "p", []int{m.data.shape.Layers[s.layer].Bias(s.index[0])}
	default:
		s.name, s.index = "p", []int{m.data.shape.Layers[s.layer].Param(s.index[0], s.index[1], k)}
	}
	return s
}

// Written implements [sim.Explainer]. An iteration writes all of an optimiser's state; the rest is derived from p.
func (m *model) Written(element sim.Ref) sim.Position {
	s := m.resolve(element)
	if _, stepped := stepEquations[s.name]; stepped {
		return sim.Position{Tick: m.runners[s.runner].stepped}
	}
	return m.Position()
}

// Explain implements [sim.Explainer].
func (m *model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	s, a := m.resolve(element), &account{}
	a.Notation = sim.Notation{Digits: 6, Negatives: sim.Typeset}
	if equation, stepped := stepEquations[s.name]; !stepped {
		a.signals = m.Signals()
		m.explainDerived(a, s)
	} else if before != nil {
		equation(newIteration(a, before.(*model), s))
	}
	return a.Explanation, a.Equation != ""
}

func (m *model) explainDerived(a *account, s subject) {
	r := m.runners[s.runner]
	if m.data.shape == nil && m.data.formKind == fitting.TmForm && m.explainTM(a, s) {
		return
	}
	switch s.name {
	case "sse", "loss":
		m.explainError(a, r, s.name)
		if drawn := m.raceCurve(r, a.Result); s.racer && s.name == "loss" && drawn != a.Result {
			a.Conclude(a.Equation, drawn, "the curve has a floor, and ends with its run, so it")
		}
	case "g", "H":
		m.explainSlope(a, r, s.index)
	case "r2":
		if sse, spread := a.read("sse"), m.data.train.Spread; !math.IsNaN(m.r2()) {
			a.Conclude("R² = 1 − SSE / Σ(d − mean d)²", 1-sse/spread, "1 − %v / %v", sse, spread)
		}
	case "beta":
		b := a.read("b")
		a.Conclude("β = exp(b)", portable.Exp(b), "exp(%v)", b)
	case "tau":
		b := a.read(s.inLayer("b"), s.index...)
		a.Conclude("τ = 1/β = 1/exp(b)", 1/portable.Exp(b), "1/exp(%v)", b)
	case "e":
		y, d := a.read(numbered("y", s.channel), s.index...), a.read(numbered("d", s.channel), s.index...)
		a.Conclude("e = y − d", y-d, "%v − %v", y, d)
	case "s", "q":
		m.explainTrace(a, s)
	case "w":
		of := s.index[:len(s.index)-1]
		gamma := a.read(s.inLayer("gamma"), of...)
		alpha := a.read(s.inLayer("alpha"), of...)
		trace := a.read(s.inLayer("s"), s.index...)
		a.Conclude("w = γ + α·s", paper.Weight(alpha, gamma, trace), "%v + %v × %v", gamma, alpha, trace)
	case "y":
		if !s.rival {
			m.explainOutput(a, r, s.channel, s.index[0])
		}
	case "h":
		m.explainUnit(a, s)
	}
}

// inLayer returns the name of a signal in the subject's layer, if it has one.
func (s subject) inLayer(name string) string {
	if s.layer < 0 {
		return name
	}
	return layerName(s.layer) + "." + name
}

// readInput reads what one of a layer's inputs sends at sample n.
func (a *account) readInput(layer, input, n int) float64 {
	if layer <= 0 {
		return a.read(numbered("x", input), n)
	}
	return a.read(layerName(layer-1)+".h", input, n)
}

func (m *model) explainTrace(a *account, s subject) {
	train := m.data.train
	of, n := s.index[:len(s.index)-1], s.index[len(s.index)-1]
	gap, _, first := train.Arrival(n)
	previous := func(name string) float64 {
		if first {
			return 0
		}
		return a.read(s.inLayer(name), append(slices.Clone(of), n-1)...)
	}
	period := "T"
	if train.Pulsed() {
		period = "Δt"
	}
	old := previous("s")
	beta := portable.Exp(a.read(s.inLayer("b"), of...))
	rho := paper.Decay(beta, gap)
	a.Show("ρ = exp(−β·"+period+") = exp(−%v × %v) = %v", beta, gap, rho)
	switch {
	case s.name == "q":
		q := previous("q")
		if train.Paired && !first {
			old++
		}
		a.Conclude("q[n] = ρ·(q[n−1] − β·"+period+"·s[n−1])", paper.Sensitivity(q, old, rho, beta*gap),
			"%v × (%v − %v × %v)", rho, q, beta*gap, old)
	case train.Paired && first:
		a.Conclude("s = 0 at the first pulse of a pair", 0, "s")
	case train.Paired:
		a.Conclude("s[n] = ρ·(s[n−1] + 1): of a pair, only the earlier pulse counts", paper.Charge(old+1, rho, 1)-1,
			"%v × (%v + 1)", rho, old)
	case train.Pulsed():
		a.Conclude("s[n] = ρ·s[n−1] + 1, from s = 0 in each train", paper.Charge(old, rho, 1), "%v × %v + 1", rho, old)
	default:
		input := 0
		if s.layer >= 0 {
			input = of[1]
		}
		x := a.readInput(s.layer, input, n)
		a.Conclude("s[n] = ρ·s[n−1] + T·x[n]", paper.Charge(old, rho, gap*x), "%v × %v + %v × %v", rho, old, gap, x)
	}
}

func (m *model) explainOutput(a *account, r *runner, k, n int) {
	switch {
	case m.data.shape == nil:
		w, x := a.read("w", n), a.read("x", n)
		a.Conclude("y = w·x", w*x, "%v × %v", w, x)
	case r == m.shown():
		m.explainUnit(a, subject{layer: len(m.data.shape.Layers) - 1, index: []int{k, n}})
	}
}

func (m *model) explainUnit(a *account, s subject) {
	l := m.data.shape.Layers[s.layer]
	unit := s.index[0]
	n := s.index[1]
	z := a.read(s.inLayer("bias"), unit)
	sum, terms := "%v", []any{z}
	for input := range l.Inputs {
		w := a.read(s.inLayer("w"), unit, input, n)
		x := a.readInput(s.layer, input, n)
		z += float64(w * x)
		sum += " + %v × %v"
		terms = append(terms, w, x)
	}
	if l.Linear {
		a.Conclude("y = bias + Σ w·x", z, sum, terms...)
		return
	}
	a.Show("z = "+sum+" = %v", append(terms, z)...)
	a.Conclude("h = tanh(bias + Σ w·x)", portable.Tanh(z), "tanh(%v)", z)
}

// citeWorst lists the error of the sample that is furthest off, as the place to look next.
func (m *model) citeWorst(a *account, r *runner) {
	if r != m.shown() {
		return
	}
	train := m.data.train
	name, worst := "e", 0
	largest := -1.0
	for k, target := range train.Targets {
		for n, d := range target {
			if e := math.Abs(m.outputAt(r, train, k, n) - d); e > largest {
				name, worst = numbered("e", k), n
				largest = e
			}
		}
	}
	a.Show("the largest error is %s[%d] = %v", name, worst, a.read(name, worst))
	if train.Weights != nil {
		a.Show("each term of the sum is weighted by its emphasis, there %v", a.read("emphasis", worst))
	}
}

func (m *model) explainError(a *account, r *runner, name string) {
	train := m.data.train
	loss := m.data.problem(r == m.control()).Evaluate(r.P, nil)
	m.citeWorst(a, r)
	if name == "loss" && m.data.shape != nil {
		a.Conclude("MSE = Σe² / N", 2*loss, "%v / %v", train.SSE(loss), float64(train.Scored))
	} else {
		a.Conclude("SSE = Σe²", train.SSE(loss), "Σe² over %d samples", train.Scored)
	}
}

func (m *model) explainSlope(a *account, r *runner, index []int) {
	n, i := float64(m.data.train.Scored), index[0]
	slope := func(i int) string { return "∂y/∂(" + m.paramLabel(i) + ")" }
	if m.data.shape == nil {
		for k := range r.P {
			a.read("p", k)
		}
		if m.data.formKind == fitting.PaperForm {
			slope = func(i int) string { return fitting.PaperConstants[i].Slope }
		}
	}
	problem := m.data.problem(false).(optim.LeastSquares)
	grad := make([]float64, len(r.P))
	if len(index) == 2 {
		hess := make([]float64, len(r.P)*len(r.P))
		problem.Linearize(r.P, grad, hess)
		h := hess[i*len(r.P)+index[1]]
		a.Conclude("H = Σ ("+slope(i)+")·("+slope(index[1])+") / N", h, "%v / %v", h*n, n)
		return
	}
	problem.Evaluate(r.P, grad)
	if m.data.shape != nil {
		a.Show("δ = e/N at the output, passed back through the layers; λ[n] = ρ·λ[n+1] + α·δ·x")
		sums := [...]string{"Σ δ·x·s", "−β·T·ρ·Σ λ[n+1]·s[n]", "Σ δ·x", "Σ δ"}[m.data.kindOf(i)]
		a.Conclude("g = ∂L/∂p = "+sums, grad[i], "at "+m.paramLabel(i)+" = %v, "+sums, a.read("p", i))
		m.citeWorst(a, r)
		return
	}
	m.citeWorst(a, r)
	a.Conclude("g = ∂L/∂p = Σ e·"+slope(i)+" / N", grad[i], "%v / %v", grad[i]*n, n)
}
