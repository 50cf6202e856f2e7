package dynsyn

import (
	"strings"

	"github.com/synaptick/synaptick/optim"
	"github.com/synaptick/synaptick/sim"
)

// This file holds what earlier editions chose. Saved runs rely on it, so nothing in it changes.

func formerDefaults(setup *sim.Setup) []sim.Setting {
	defaults := `
		task=synapse race=false optimizer=lm iterations=3000 dt=auto samples=1000 noise=0 hidden=4,4 form=paper
		errors=independent weights=none
		teacher.alpha=2 teacher.beta=1 teacher.gamma=0.5 start.alpha=auto start.beta=auto start.gamma=auto
		rate.alpha=1 rate.beta=1 rate.gamma=1 kappa.alpha=1 kappa.beta=1 kappa.gamma=1
		momentum.mu=0.9 lm.mu=0.01 rp-momentum.mu=0.7 cg.eta=0.1`
	switch strings.ToLower(setup.Given("task")) {
	case "quadratic", "back-tsoi":
		defaults += " sd.eta=0.1 momentum.eta=0.1 rp.eta=0.01 rp-momentum.eta=0.01 irprop.eta=0.01"
	default:
		defaults += " sd.eta=0.3 momentum.eta=0.3 rp.eta=0.1 rp-momentum.eta=0.1 irprop.eta=0.1"
	}
	if len(setup.Data) == 0 {
		defaults += " theta=1e-4 dt=0.1"
	}
	return sim.ParseSettings(defaults)
}

// formerStatus judges a halted run by the stop rule of edition 1, which knew only θ and stalls.
func (r *runner) formerStatus() optim.Status {
	if r.Last == optim.Stalled || r.Calm >= optim.CalmIterations {
		return optim.Converged
	}
	return optim.Running
}
