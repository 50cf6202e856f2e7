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

// terminal is a presynaptic terminal as a pulse finds it, with the slopes of its variables by each parameter.
type terminal struct {
	first, rest, recovery, facilitation, increment float64 // A·U, U, τ_rec, τ_fac and f
	incrementAt                                    int     // the parameter that f follows

	release, resources   float64 // u and R
	dRelease, dResources [mostConstants]float64

	gap, rhoRec, rhoFac float64 // the latest interval and what outlasts it, since trains repeat theirs
}

func newTerminal(p []float64) terminal {
	c := terminal{first: p[atFirst], rest: portable.Exp(p[atU]), recovery: portable.Exp(p[atRecovery]), facilitation: portable.Exp(p[atFacilitation])}
	c.incrementAt = atU
	if len(p) > atIncrement {
		c.incrementAt = atIncrement
	}
	c.increment = portable.Exp(p[c.incrementAt])
	return c
}

func remaining(gap, tau float64) float64 { return portable.Exp(-gap / tau) }

// recovered returns R after a pulse has released the share u of it, and the lack has shrunk by ρ.
func recovered(resources, release, rho float64) float64 {
	return 1 - float64((1-float64(resources*(1-release)))*rho)
}

// facilitated returns u after a pulse has raised it, and the excess over U has shrunk by ρ.
func facilitated(release, rest, increment, rho float64) float64 {
	return rest + float64((release+float64(increment*(1-release))-rest)*rho)
}

func response(first, rest, release, resources float64) float64 {
	return first / rest * release * resources
}

// wait takes the terminal from one pulse to the next, or to rest if the gap is 0.
func (c *terminal) wait(gap float64) {
	if gap == 0 {
		c.release, c.resources = c.rest, 1
		c.dRelease = [mostConstants]float64{atU: c.rest}
		c.dResources = [mostConstants]float64{}
		return
	}
	u, resources := c.release, c.resources
	if gap != c.gap {
		c.gap = gap
		c.rhoRec, c.rhoFac = remaining(gap, c.recovery), remaining(gap, c.facilitation)
	}
	rhoRec, rhoFac := c.rhoRec, c.rhoFac
	c.resources = recovered(resources, u, rhoRec)
	c.release = facilitated(u, c.rest, c.increment, rhoFac)
	for k := atU; k < mostConstants; k++ {
		c.dResources[k] = rhoRec * (c.dResources[k]*(1-u) - resources*c.dRelease[k])
		c.dRelease[k] *= rhoFac * (1 - c.increment)
	}
	c.dResources[atRecovery] -= (1 - c.resources) * gap / c.recovery
	c.dRelease[atU] += c.rest * (1 - rhoFac)
	c.dRelease[atFacilitation] += (c.release - c.rest) * gap / c.facilitation
	c.dRelease[c.incrementAt] += c.increment * (1 - u) * rhoFac
}

// fire returns the response y = A·u·R, and writes ∂y/∂p.
func (c *terminal) fire(slopes *[mostConstants]float64) float64 {
	y := response(c.first, c.rest, c.release, c.resources)
	efficacy := c.first / c.rest
	for k := range slopes {
		slopes[k] = efficacy * (c.dRelease[k]*c.resources + c.release*c.dResources[k])
	}
	slopes[atFirst] = c.release * c.resources / c.rest
	slopes[atU] -= y
	return y
}

func (t *tsodyksMarkram) respond(p []float64, visit func(n int, y float64, slopes []float64)) {
	c := newTerminal(p)
	var slopes [mostConstants]float64
	for n, gap := range t.gaps {
		c.wait(gap)
		visit(n, c.fire(&slopes), slopes[:len(p)])
	}
}

func (t *tsodyksMarkram) Evaluate(p, grad []float64) float64 { return t.Linearize(p, grad, nil) }

// Linearize takes one pass.
func (t *tsodyksMarkram) Linearize(p, grad, hess []float64) float64 {
	clear(grad)
	clear(hess)
	c := newTerminal(p)
	var slopes [mostConstants]float64
	var sse float64
	for n, gap := range t.gaps {
		c.wait(gap)
		if !t.scores(n) {
			continue
		}
		e := c.fire(&slopes) - t.d[n]
		sse += t.weightAt(n) * e * e
		w := t.weightAt(n) / float64(t.scored)
		for k := range grad {
			grad[k] += w * e * slopes[k]
		}
		if hess != nil {
			addOuter(hess, w, slopes[:len(p)])
		}
	}
	return t.loss(sse)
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
