package example

import (
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// The conformance tests hold the contract. A model's own tests hold what it computes.
func TestOutcomeFollowsTheLearningRate(t *testing.T) {
	for settings, want := range map[string]sim.Outcome{"eta=0.05": sim.Converged, "eta=0": sim.Finished, "eta=1 inputs=64": sim.Diverged} {
		m, err := Family.New(&sim.Setup{Seed: 1, Settings: sim.ParseSettings(settings)})
		if err != nil {
			t.Fatal(err)
		}
		m.Advance(sim.End, sim.Never)
		if m.Outcome() != want {
			t.Errorf("with %s the run has %s, not %s", settings, m.Outcome(), want)
		}
	}
}
