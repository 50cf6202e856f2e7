package dynsyn

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

var paperConstants = []constant{
	{name: "alpha", symbol: "α", signal: "alpha", label: "α", slope: "s·x", help: "strength α: how much input raises the weight"},
	{
		name: "beta", symbol: "β", signal: "b", label: "ln β", slope: "α·q·x", kind: timeScale, hiddenIfDoubts: true,
		help: "decay rate β",
	},
	{name: "gamma", symbol: "γ", signal: "gamma", label: "γ", slope: "x", help: "resting weight γ"},
}

// The limits of β·T. Beyond them the decay is all but absent, or all but complete within one sample.
const (
	slowestDecay = 1e-4
	fastestDecay = 10
)

// box holds the limits of a problem's parameters.
type box struct{ lower, upper []float64 }

func openBox(n int) box {
	b := box{make([]float64, n), make([]float64, n)}
	for i := range n {
		b.lower[i], b.upper[i] = math.Inf(-1), math.Inf(1)
	}
	return b
}

// limitDecay keeps parameter i, a ln β, within slowest ≤ β·dt ≤ fastestDecay.
func (b box) limitDecay(i int, slowest, dt float64) {
	b.lower[i] = portable.Log(slowest / dt)
	b.upper[i] = portable.Log(fastestDecay / dt)
}

func (b box) Bounds() (lower, upper []float64) { return b.lower, b.upper }

// within returns the nearest point in the box. A NaN stays one.
func (b box) within(p []float64) []float64 {
	inside := make([]float64, len(p))
	for k, v := range p {
		inside[k] = min(max(v, b.lower[k]), b.upper[k])
	}
	return inside
}

// synapse is the problem of fitting the paper's synapse to a record.
type synapse struct {
	*record
	box
}

var _ form = (*synapse)(nil)

func newSynapse(r *record, slowest float64) *synapse {
	s := &synapse{r, openBox(paper.Params)}
	s.limitDecay(paper.B, slowest, r.dt)
	return s
}

func (s *synapse) constants() []constant { return paperConstants }

func (s *synapse) on(r *record) form { return &synapse{r, s.box} }

func (s *synapse) fitted() *record { return s.record }

func (s *synapse) readings(p []float64) []reading {
	beta := readingOf(paperConstants[paper.B], p, paper.B, s.unit)
	tau := beta
	tau.name, tau.symbol = "tau", "τ"
	tau.value = 1 / beta.value
	tau.slopes = []float64{paper.B: -tau.value, paper.Gamma: 0}
	beta.format = number
	if s.unit != "" {
		beta.format = func(v float64, digits int) string { return number(v, digits) + "/" + s.unit }
	}
	return []reading{readingOf(paperConstants[paper.Alpha], p, paper.Alpha, ""), beta, tau, readingOf(paperConstants[paper.Gamma], p, paper.Gamma, "")}
}

func (s *synapse) respond(p []float64, visit func(n int, y float64, slopes []float64)) {
	var slopes [paper.Params]float64
	s.follow(portable.Exp(p[paper.B]), func(n int, trace, q float64) {
		x := s.x[n]
		slopes = [...]float64{trace * x, p[paper.Alpha] * q * x, x}
		visit(n, float64(paper.Weight(p[paper.Alpha], p[paper.Gamma], trace)*x), slopes[:])
	})
}

func (s *synapse) Evaluate(p, grad []float64) float64 { return s.Linearize(p, grad, nil) }

// Linearize takes one pass. A sample's row of the Jacobian is (s·x, α·q·x, x).
func (s *synapse) Linearize(p, grad, hess []float64) float64 {
	t := s.pass(p[paper.Alpha], p[paper.B], p[paper.Gamma])
	alpha := p[paper.Alpha]
	n := float64(s.scored)
	if grad != nil {
		grad[paper.Alpha] = t.es / n
		grad[paper.B] = alpha * t.eq / n
		grad[paper.Gamma] = t.ex / n
	}
	if hess != nil {
		for i, v := range s.gram(t, alpha) {
			hess[i] = v / n
		}
	}
	return s.loss(t.ee)
}

// gram returns JᵀJ, row by row.
func (r *record) gram(t sums, alpha float64) [paper.Params * paper.Params]float64 {
	return [...]float64{
		t.ss, alpha * t.sq, t.sx,
		alpha * t.sq, alpha * alpha * t.qq, alpha * t.qx,
		t.sx, alpha * t.qx, r.xx,
	}
}

func (r *record) pass(alpha, b, gamma float64) sums {
	beta := portable.Exp(b)
	if r.even() {
		return r.sweep(alpha, beta, gamma)
	}
	return r.walk(alpha, beta, gamma)
}

// tracer steps the recurrences of s and q sample by sample.
type tracer struct{ beta, s, q, rho, gap float64 }

// follow goes on from a sample, and fills two series.
func (t *tracer) follow(r *record, from int, traces, slopes []float64) {
	s, q := t.s, t.q
	for i := range traces {
		gap, drive, first := r.arrival(from + i)
		if first {
			s, q = 0, 0
		}
		if gap != t.gap {
			t.rho, t.gap = paper.Decay(t.beta, gap), gap
		}
		s, q = paper.Charge(s, t.rho, drive), paper.Sensitivity(q, s, t.rho, t.beta*gap)
		traces[i], slopes[i] = s, q
		if r.paired {
			traces[i] -= drive
		}
	}
	t.s, t.q = s, q
}

// follow visits s and q at every sample.
func (r *record) follow(beta float64, visit func(n int, s, q float64)) {
	t := tracer{beta: beta}
	var s, q [stretch]float64
	for from := 0; from < len(r.x); from += stretch {
		count := min(stretch, len(r.x)-from)
		t.follow(r, from, s[:count], q[:count])
		for i := range count {
			visit(from+i, s[i], q[i])
		}
	}
}
