package fitting

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
)

// terminal is a presynaptic terminal as a pulse finds it. The lanes of a slope are the parameters from ln U on.
type terminal struct {
	first, rest, increment         float64 // A·U, U and f
	recoveryRate, facilitationRate float64 // 1/τ_rec and 1/τ_fac

	// The slopes of ln U, U, ln τ_rec over τ_rec, ln τ_fac over τ_fac, and f.
	byLogRest, byRest, byRecovery, byFacilitation, byIncrement quad

	release, resources   float64 // u and R
	dRelease, dResources quad
}

func newTerminal(p []float64) terminal {
	incrementAt := AtU
	if len(p) > AtIncrement {
		incrementAt = AtIncrement
	}
	c := terminal{
		first: p[AtFirst], rest: portable.Exp(p[AtU]), increment: portable.Exp(p[incrementAt]),
		recoveryRate: 1 / portable.Exp(p[AtRecovery]), facilitationRate: 1 / portable.Exp(p[AtFacilitation]),
	}
	c.byLogRest[0] = 1
	c.byRest[0] = c.rest
	c.byRecovery[AtRecovery-AtU] = c.recoveryRate
	c.byFacilitation[AtFacilitation-AtU] = c.facilitationRate
	c.byIncrement[incrementAt-AtU] = c.increment
	return c
}

// Recovered returns R after a pulse has released the share u of it, and the lack has shrunk by ρ.
func Recovered(resources, release, rho float64) float64 {
	return 1 - float64((1-float64(resources*(1-release)))*rho)
}

// Facilitated returns u after a pulse has raised it, and the excess over U has shrunk by ρ.
func Facilitated(release, rest, increment, rho float64) float64 {
	return rest + float64((release+float64(increment*(1-release))-rest)*rho)
}

func Response(first, rest, release, resources float64) float64 {
	return float64(first / rest * release * resources)
}

// decays writes what outlasts each gap in the stretch that starts at a pulse, and returns the stretch.
func (c *terminal) decays(r *recording.Record, from int, rhoRec, rhoFac *[stretch]float64) (gaps []float64, steps []step) {
	gaps, steps = r.Schedule().From(from, stretch)
	decays(rhoRec, gaps, c.recoveryRate)
	decays(rhoFac, gaps, c.facilitationRate)
	return gaps, steps
}

// move takes u and R from one pulse to the next, or to rest if both ρ are 0.
func (c *terminal) move(rhoRec, rhoFac float64) {
	c.resources = Recovered(c.resources, c.release, rhoRec)
	c.release = Facilitated(c.release, c.rest, c.increment, rhoFac)
}

// wait is move, with the slopes.
func (c *terminal) wait(gap, rhoRec, rhoFac float64) {
	unreleased, resources := 1-c.release, c.resources
	c.move(rhoRec, rhoFac)
	for k := range lanes {
		left := math.FMA(c.dResources[k], unreleased, -resources*c.dRelease[k])
		c.dResources[k] = math.FMA(left, rhoRec, (c.resources-1)*gap*c.byRecovery[k])
		raised := math.FMA(c.dRelease[k], 1-c.increment, math.FMA(unreleased, c.byIncrement[k], -c.byRest[k]))
		c.dRelease[k] = math.FMA(raised, rhoFac, math.FMA((c.release-c.rest)*gap, c.byFacilitation[k], c.byRest[k]))
	}
}

func (c *terminal) response() float64 { return Response(c.first, c.rest, c.release, c.resources) }

// released returns u·R, and the slopes of the response over A.
func (c *terminal) released() (share float64, slopes quad) {
	share = c.release * c.resources
	for k := range lanes {
		slopes[k] = math.FMA(math.FMA(c.release, -c.byLogRest[k], c.dRelease[k]), c.resources, c.release*c.dResources[k])
	}
	return share, slopes
}

// releaseSums are the weighted dot products of the error e, the released share r, and its slopes s.
type releaseSums struct {
	ee, er, rr float64
	es, rs     quad
	ss         [lanes]quad
	latest     quad // s at the latest pulse
}

func fireGo(c *terminal, steps []step, gaps []float64, rhoRec, rhoFac *[stretch]float64, t *releaseSums) {
	efficacy := c.first / c.rest
	for n, step := range steps {
		c.wait(gaps[n], rhoRec[n], rhoFac[n])
		r, s := c.released()
		r *= step.X
		e := math.FMA(efficacy, r, -step.D)
		t.ee = math.FMA(e, e, t.ee)
		t.er = math.FMA(e, r, t.er)
		t.rr = math.FMA(r, r, t.rr)
		for k := range lanes {
			t.latest[k] = s[k] * step.X
		}
		for k, own := range &t.latest {
			t.es[k] = math.FMA(e, own, t.es[k])
			t.rs[k] = math.FMA(r, own, t.rs[k])
			for i, other := range &t.latest {
				t.ss[i][k] = math.FMA(other, own, t.ss[i][k])
			}
		}
	}
}

// pass fires the terminal at each of a record's pulses.
func (c *terminal) pass(r *recording.Record) (t releaseSums) {
	var rhoRec, rhoFac [stretch]float64
	for n := 0; n < len(r.X); n += stretch {
		gaps, steps := c.decays(r, n, &rhoRec, &rhoFac)
		fire(c, steps, gaps, &rhoRec, &rhoFac, &t)
	}
	return t
}
