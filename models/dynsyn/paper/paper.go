// Package paper has the equations of the paper's synapse, from one sample to the next.
//
// Here and wherever they are used, float64() forbids a fused multiply-add, so every processor gets the same bits.
package paper

import "github.com/synaptick/synaptick/internal/portable"

// A synapse's parameters lie in this order. The decay rate is trained as b = ln β, which keeps it positive.
const (
	Alpha = iota
	B
	Gamma
	Params
)

// Decay returns ρ, the share of s that is left after a gap.
func Decay(beta, gap float64) float64 { return portable.Exp(-beta * gap) }

// Charge returns the next s.
func Charge(s, rho, drive float64) float64 { return float64(rho*s) + float64(drive) }

// Sensitivity returns the next q = ∂s/∂b, from the old s.
func Sensitivity(q, s, rho, betaGap float64) float64 { return float64(rho * (q - float64(betaGap*s))) }

// Weight returns w = γ + α·s.
func Weight(alpha, gamma, s float64) float64 { return gamma + float64(alpha*s) }
