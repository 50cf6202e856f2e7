package fitting

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

var PaperConstants = []Constant{
	{Name: "alpha", Symbol: "α", Signal: "alpha", Label: "α", Slope: "s·x", Help: "strength α: how much input raises the weight"},
	{
		Name: "beta", Symbol: "β", Signal: "b", Label: "ln β", Slope: "α·q·x", Kind: TimeScale, hiddenIfDoubts: true,
		Help: "decay rate β",
	},
	{Name: "gamma", Symbol: "γ", Signal: "gamma", Label: "γ", Slope: "x", Help: "resting weight γ"},
}

// The limits of β·T. Beyond them the decay is all but absent, or all but complete within one sample.
const (
	SlowestDecay = 1e-4
	FastestDecay = 10
)

// Box holds the limits of a problem's parameters.
type Box struct{ Lower, Upper []float64 }

func OpenBox(n int) Box {
	b := Box{make([]float64, n), make([]float64, n)}
	for i := range n {
		b.Lower[i], b.Upper[i] = math.Inf(-1), math.Inf(1)
	}
	return b
}

// LimitDecay keeps parameter i, a ln β, within slowest ≤ β·dt ≤ fastestDecay.
func (b Box) LimitDecay(i int, slowest, dt float64) {
	b.Lower[i] = portable.Log(slowest / dt)
	b.Upper[i] = portable.Log(FastestDecay / dt)
}

func (b Box) Bounds() (lower, upper []float64) { return b.Lower, b.Upper }

// Within returns the nearest point in the box. A NaN stays one.
func (b Box) Within(p []float64) []float64 {
	inside := make([]float64, len(p))
	for k, v := range p {
		inside[k] = min(max(v, b.Lower[k]), b.Upper[k])
	}
	return inside
}

// Synapse is the problem of fitting the paper's synapse to a record.
type Synapse struct {
	*recording.Record
	Box
}

var _ Form = (*Synapse)(nil)

func NewSynapse(r *recording.Record, slowest float64) *Synapse {
	s := &Synapse{r, OpenBox(paper.Params)}
	s.LimitDecay(paper.B, slowest, r.DT)
	return s
}

func (s *Synapse) Constants() []Constant { return PaperConstants }

func (s *Synapse) On(r *recording.Record) Form { return &Synapse{r, s.Box} }

func (s *Synapse) fitted() *recording.Record { return s.Record }

func (s *Synapse) Readings(p []float64) []Reading {
	beta := ReadingOf(PaperConstants[paper.B], p, paper.B, s.Unit)
	tau := beta
	tau.Name, tau.Symbol = "tau", "τ"
	tau.Value = 1 / beta.Value
	tau.Slopes = []float64{paper.B: -tau.Value, paper.Gamma: 0}
	beta.Format = figures.Number
	if s.Unit != "" {
		beta.Format = func(v float64, digits int) string { return figures.Number(v, digits) + "/" + s.Unit }
	}
	plain := func(k int) Reading { return ReadingOf(PaperConstants[k], p, k, "") }
	return []Reading{plain(paper.Alpha), beta, tau, plain(paper.Gamma)}
}

func (s *Synapse) respond(p []float64, visit func(n int, y float64, slopes []float64)) {
	var slopes [paper.Params]float64
	Follow(s.Record, portable.Exp(p[paper.B]), func(n int, trace, q float64) {
		x := s.X[n]
		slopes = [...]float64{trace * x, p[paper.Alpha] * q * x, x}
		visit(n, float64(paper.Weight(p[paper.Alpha], p[paper.Gamma], trace)*x), slopes[:])
	})
}

func (s *Synapse) Evaluate(p, grad []float64) float64 { return s.Linearize(p, grad, nil) }

// Linearize takes one pass. A sample's row of the Jacobian is (s·x, α·q·x, x).
func (s *Synapse) Linearize(p, grad, hess []float64) float64 {
	t := s.pass(p[paper.Alpha], p[paper.B], p[paper.Gamma])
	alpha := p[paper.Alpha]
	n := float64(s.Scored)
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
	return s.Loss(t.ee)
}

// gram returns JᵀJ, row by row.
func (s *Synapse) gram(t sums, alpha float64) [paper.Params * paper.Params]float64 {
	return [...]float64{
		t.ss, alpha * t.sq, t.sx,
		alpha * t.sq, alpha * alpha * t.qq, alpha * t.qx,
		t.sx, alpha * t.qx, s.XX,
	}
}

func (s *Synapse) pass(alpha, b, gamma float64) sums {
	beta := portable.Exp(b)
	if !s.Pulsed() {
		return sweepRecord(s.Record, alpha, beta, gamma)
	}
	return walkRecord(s.Record, alpha, beta, gamma)
}

// tracer steps the recurrences of s and q sample by sample.
type tracer struct{ beta, s, q, rho, gap float64 }

// follow goes on from a sample, and fills two series.
func (t *tracer) follow(r *recording.Record, from int, traces, slopes []float64) {
	s, q := t.s, t.q
	for i := range traces {
		gap, drive, first := r.Arrival(from + i)
		if first {
			s, q = 0, 0
		}
		if gap != t.gap {
			t.rho, t.gap = paper.Decay(t.beta, gap), gap
		}
		s, q = paper.Charge(s, t.rho, drive), paper.Sensitivity(q, s, t.rho, t.beta*gap)
		traces[i], slopes[i] = s, q
		if r.Paired {
			traces[i] -= drive
		}
	}
	t.s, t.q = s, q
}

// Follow visits s and q at every sample.
func Follow(r *recording.Record, beta float64, visit func(n int, s, q float64)) {
	t := tracer{beta: beta}
	var s, q [stretch]float64
	for from := 0; from < len(r.X); from += stretch {
		count := min(stretch, len(r.X)-from)
		t.follow(r, from, s[:count], q[:count])
		for i := range count {
			visit(from+i, s[i], q[i])
		}
	}
}
