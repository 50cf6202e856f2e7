package fitting

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
)

// The parameters of a Tsodyks-Markram synapse lie in this order. The increment f is there only if it is not tied to U.
const (
	AtFirst = iota
	AtU
	AtRecovery
	AtFacilitation
	AtIncrement
)

var TmConstants = []Constant{
	{Name: "first", Symbol: "A·U", Signal: "first", Label: "A·U", Help: "the response A·U of a synapse at rest"},
	{Name: "U", Symbol: "U", Signal: "log_U", Label: "ln U", Kind: Share,
		Help: "the share U of the resources that a pulse releases at rest"},
	{
		Name: "tau_rec", Symbol: "τ_rec", Signal: "log_tau_rec", Label: "ln τ_rec", Kind: TimeScale,
		Help: "the time constant with which the resources recover",
	},
	{
		Name: "tau_fac", Symbol: "τ_fac", Signal: "log_tau_fac", Label: "ln τ_fac", Kind: TimeScale,
		Help: "the time constant with which facilitation fades",
	},
	{Name: "f", Symbol: "f", Signal: "log_f", Label: "ln f", Kind: Share, Help: "the share f of the way to 1 by which a pulse raises u"},
}

const (
	LeastShare = 1e-4
	// briefest is the least time constant, as a share of the shortest interval. What outlasts that is lost in rounding.
	briefest = 1.0 / 40
)

// tsodyksMarkram is the problem of fitting the synapse of Tsodyks and Markram to pulse trains.
type tsodyksMarkram struct {
	*recording.Record
	Box
}

var _ Form = (*tsodyksMarkram)(nil)

func NewTsodyksMarkram(r *recording.Record, freeIncrement bool) *tsodyksMarkram {
	count := AtIncrement
	if freeIncrement {
		count++
	}
	t := &tsodyksMarkram{r, OpenBox(count)}
	longest := max(r.DT/SlowestDecay, 10*r.LongestRun())
	for k, c := range t.Constants() {
		switch c.Kind {
		case Share:
			t.Lower[k], t.Upper[k] = portable.Log(LeastShare), 0
		case TimeScale:
			t.Lower[k], t.Upper[k] = portable.Log(briefest*r.DT), portable.Log(longest)
		}
	}
	return t
}

func (t *tsodyksMarkram) Constants() []Constant { return TmConstants[:len(t.Lower)] }

func (t *tsodyksMarkram) On(r *recording.Record) Form { return &tsodyksMarkram{r, t.Box} }

func (t *tsodyksMarkram) fitted() *recording.Record { return t.Record }

func (t *tsodyksMarkram) respond(p []float64, visit func(n int, y float64, slopes []float64)) {
	c := newTerminal(p)
	var slopes [MostConstants]float64
	var rhoRec, rhoFac [stretch]float64
	for n, gap := range t.Gaps {
		if n%stretch == 0 {
			c.decays(t.Record, n, &rhoRec, &rhoFac)
		}
		c.wait(gap, rhoRec[n%stretch], rhoFac[n%stretch])
		share, own := c.released()
		slopes[AtFirst] = share / c.rest
		for k, slope := range own {
			slopes[AtU+k] = c.first / c.rest * slope
		}
		visit(n, c.response(), slopes[:len(p)])
	}
}

func (t *tsodyksMarkram) Evaluate(p, grad []float64) float64 { return t.Linearize(p, grad, nil) }

// Linearize takes one pass. A pulse's row of the Jacobian is (r/U, A·s).
func (t *tsodyksMarkram) Linearize(p, grad, hess []float64) float64 {
	c := newTerminal(p)
	sums := c.pass(t.Record)
	n, count := len(p), float64(t.Scored)
	efficacy := c.first / c.rest
	if grad != nil {
		grad[AtFirst] = sums.er / c.rest / count
		for k := AtU; k < n; k++ {
			grad[k] = efficacy * sums.es[k-AtU] / count
		}
	}
	if hess != nil {
		hess[AtFirst] = sums.rr / (c.rest * c.rest * count)
		across, within := efficacy/c.rest/count, efficacy*efficacy/count
		for i := AtU; i < n; i++ {
			hess[i] = across * sums.rs[i-AtU]
			hess[i*n] = hess[i]
			for k := AtU; k < n; k++ {
				hess[i*n+k] = within * sums.ss[i-AtU][k-AtU]
			}
		}
	}
	return t.Loss(sums.ee)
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

func (t *tsodyksMarkram) Sizes(p []float64) []float64 {
	const widest = 2 // for a logarithm, whose slope is no guide to a longer move
	n := len(p)
	hess := make([]float64, n*n)
	t.Linearize(p, nil, hess)
	sizes := make([]float64, n)
	for k := range sizes {
		sizes[k] = math.Sqrt(t.DD / float64(t.Scored) / hess[k*n+k])
		if k != AtFirst {
			sizes[k] = min(sizes[k], widest)
		}
	}
	return sizes
}

func (t *tsodyksMarkram) Readings(p []float64) []Reading {
	var all []Reading
	for k := AtU; k < len(p); k++ {
		all = append(all, ReadingOf(TmConstants[k], p, k, t.Unit))
	}
	rest := portable.Exp(p[AtU])
	efficacy := Reading{Name: "A", Symbol: "A", Value: p[AtFirst] / rest, Slopes: make([]float64, len(p)), Format: figures.Number}
	efficacy.Slopes[AtFirst] = 1 / rest
	efficacy.Slopes[AtU] = -efficacy.Value
	efficacy.Positive = efficacy.Value > 0
	return slices.Concat(all, []Reading{efficacy, ReadingOf(TmConstants[AtFirst], p, AtFirst, t.Unit)})
}
