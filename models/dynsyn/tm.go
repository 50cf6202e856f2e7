package dynsyn

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
)

// The parameters of a Tsodyks-Markram synapse lie in this order. The increment f is there only if it is not tied to U.
const (
	atFirst = iota
	atU
	atRecovery
	atFacilitation
	atIncrement
)

var tmConstants = []constant{
	{name: "first", symbol: "A·U", signal: "first", label: "A·U", help: "the response A·U of a synapse at rest"},
	{name: "U", symbol: "U", signal: "log_U", label: "ln U", kind: share,
		help: "the share U of the resources that a pulse releases at rest"},
	{
		name: "tau_rec", symbol: "τ_rec", signal: "log_tau_rec", label: "ln τ_rec", kind: timeScale,
		help: "the time constant with which the resources recover",
	},
	{
		name: "tau_fac", symbol: "τ_fac", signal: "log_tau_fac", label: "ln τ_fac", kind: timeScale,
		help: "the time constant with which facilitation fades",
	},
	{name: "f", symbol: "f", signal: "log_f", label: "ln f", kind: share, help: "the share f of the way to 1 by which a pulse raises u"},
}

const (
	leastShare = 1e-4
	// briefest is the least time constant, as a share of the shortest interval. What outlasts that is lost in rounding.
	briefest = 1.0 / 40
)

// tsodyksMarkram is the problem of fitting the synapse of Tsodyks and Markram to pulse trains.
type tsodyksMarkram struct {
	*record
	box
}

var _ form = (*tsodyksMarkram)(nil)

func newTsodyksMarkram(r *record, freeIncrement bool) *tsodyksMarkram {
	count := atIncrement
	if freeIncrement {
		count++
	}
	t := &tsodyksMarkram{r, openBox(count)}
	longest := max(r.dt/slowestDecay, 10*r.longestRun())
	for k, c := range t.constants() {
		switch c.kind {
		case share:
			t.lower[k], t.upper[k] = portable.Log(leastShare), 0
		case timeScale:
			t.lower[k], t.upper[k] = portable.Log(briefest*r.dt), portable.Log(longest)
		}
	}
	return t
}

func (t *tsodyksMarkram) constants() []constant { return tmConstants[:len(t.lower)] }

func (t *tsodyksMarkram) on(r *record) form { return &tsodyksMarkram{r, t.box} }

func (t *tsodyksMarkram) fitted() *record { return t.record }

func (t *tsodyksMarkram) respond(p []float64, visit func(n int, y float64, slopes []float64)) {
	c := newTerminal(p)
	var slopes [mostConstants]float64
	var rhoRec, rhoFac [stretch]float64
	for n, gap := range t.gaps {
		if n%stretch == 0 {
			c.decays(t.record, n, &rhoRec, &rhoFac)
		}
		c.wait(gap, rhoRec[n%stretch], rhoFac[n%stretch])
		share, own := c.released()
		slopes[atFirst] = share / c.rest
		for k, slope := range own {
			slopes[atU+k] = c.first / c.rest * slope
		}
		visit(n, c.response(), slopes[:len(p)])
	}
}

func (t *tsodyksMarkram) Evaluate(p, grad []float64) float64 { return t.Linearize(p, grad, nil) }

// Linearize takes one pass. A pulse's row of the Jacobian is (r/U, A·s).
func (t *tsodyksMarkram) Linearize(p, grad, hess []float64) float64 {
	c := newTerminal(p)
	sums := c.pass(t.record)
	n, count := len(p), float64(t.scored)
	efficacy := c.first / c.rest
	if grad != nil {
		grad[atFirst] = sums.er / c.rest / count
		for k := atU; k < n; k++ {
			grad[k] = efficacy * sums.es[k-atU] / count
		}
	}
	if hess != nil {
		hess[atFirst] = sums.rr / (c.rest * c.rest * count)
		across, within := efficacy/c.rest/count, efficacy*efficacy/count
		for i := atU; i < n; i++ {
			hess[i] = across * sums.rs[i-atU]
			hess[i*n] = hess[i]
			for k := atU; k < n; k++ {
				hess[i*n+k] = within * sums.ss[i-atU][k-atU]
			}
		}
	}
	return t.loss(sums.ee)
}

// addOuter adds w·v·vᵀ to a matrix.
func addOuter(matrix []float64, w float64, v []float64) {
	for i, a := range v {
		row := matrix[i*len(v):][:len(v)]
		for k, b := range v {
			row[k] += w * (a * b)
		}
	}
}

func (t *tsodyksMarkram) sizes(p []float64) []float64 {
	const widest = 2 // for a logarithm, whose slope is no guide to a longer move
	n := len(p)
	hess := make([]float64, n*n)
	t.Linearize(p, nil, hess)
	sizes := make([]float64, n)
	for k := range sizes {
		sizes[k] = math.Sqrt(t.dd / float64(t.scored) / hess[k*n+k])
		if k != atFirst {
			sizes[k] = min(sizes[k], widest)
		}
	}
	return sizes
}

func (t *tsodyksMarkram) readings(p []float64) []reading {
	var all []reading
	for k := atU; k < len(p); k++ {
		all = append(all, readingOf(tmConstants[k], p, k, t.unit))
	}
	rest := portable.Exp(p[atU])
	efficacy := reading{name: "A", symbol: "A", value: p[atFirst] / rest, slopes: make([]float64, len(p)), format: number}
	efficacy.slopes[atFirst] = 1 / rest
	efficacy.slopes[atU] = -efficacy.value
	efficacy.positive = efficacy.value > 0
	return slices.Concat(all, []reading{efficacy, readingOf(tmConstants[atFirst], p, atFirst, t.unit)})
}
