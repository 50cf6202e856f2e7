package dynsyn

import (
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
)

// explainTM explains what only the Tsodyks-Markram form has, and reports whether the subject is such.
func (m *model) explainTM(a *account, s subject) bool {
	switch k := slices.IndexFunc(fitting.TmConstants, func(c fitting.Constant) bool { return c.Name == s.name }); {
	case k > fitting.AtFirst:
		c := fitting.TmConstants[k]
		log := a.read(c.Signal)
		a.Conclude(c.Symbol+" = exp("+c.Label+")", portable.Exp(log), "exp(%v)", log)
	case s.name == "A":
		first, rest := a.read("first"), a.read("U")
		a.Conclude("A = the first response / U", first/rest, "%v / %v", first, rest)
	case s.name == "y":
		first, rest := a.read("first"), a.read("U")
		release, resources := a.read("release", s.index...), a.read("resources", s.index...)
		a.Conclude("y = A·u·R", fitting.Response(first, rest, release, resources), "%v × %v × %v", first/rest, release, resources)
	case s.name == "resources":
		m.explainResources(a, s.index[0])
	case s.name == "release":
		m.explainRelease(a, s.index[0])
	default:
		return false
	}
	return true
}

func (m *model) explainResources(a *account, n int) {
	gap := a.read("gap", n)
	if gap == 0 {
		a.Conclude("R = 1 at a train's first pulse", 1, "R")
		return
	}
	resources, release := a.read("resources", n-1), a.read("release", n-1)
	rho := a.readRemaining(gap, fitting.TmConstants[fitting.AtRecovery])
	a.Conclude("R[n] = 1 − (1 − R[n−1]·(1 − u[n−1]))·ρ", fitting.Recovered(resources, release, rho),
		"1 − (1 − %v × (1 − %v)) × %v", resources, release, rho)
}

func (m *model) explainRelease(a *account, n int) {
	gap, rest := a.read("gap", n), a.read("U")
	if gap == 0 {
		a.Conclude("u = U at a train's first pulse", rest, "u")
		return
	}
	release := a.read("release", n-1)
	symbol, increment := "U", rest
	if len(m.data.start) > fitting.AtIncrement {
		symbol, increment = "f", a.read("f")
	}
	rho := a.readRemaining(gap, fitting.TmConstants[fitting.AtFacilitation])
	a.Conclude("u[n] = U + (u[n−1] + "+symbol+"·(1 − u[n−1]) − U)·ρ", fitting.Facilitated(release, rest, increment, rho),
		"%v + (%v + %v × (1 − %v) − %v) × %v", rest, release, increment, release, rest, rho)
}

// readRemaining works out the share ρ that outlasts a gap.
func (a *account) readRemaining(gap float64, c fitting.Constant) float64 {
	tau := a.read(c.Name)
	rho := fitting.Remaining(gap, 1/tau)
	a.Show("ρ = exp(−Δt/"+c.Symbol+") = exp(−%v / %v) = %v", gap, tau, rho)
	return rho
}
