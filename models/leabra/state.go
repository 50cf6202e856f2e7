package leabra

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// State implements sim.Model.
func (m *model) State(c *sim.Codec) {
	const far = 1 << 60
	sim.Field(c, "random", &m.random.State)
	sim.Bounded(c, "tick", &m.tick, 0, far)
	for _, count := range []struct {
		name  string
		value *int64
	}{
		{"phases", &m.phases}, {"trials", &m.trials},
		{"started_at", &m.startedAt}, {"answered_at", &m.answeredAt}, {"learned_at", &m.learnedAt}, {"scaled_at", &m.scaledAt},
		{"wrong_so_far", &m.wrongSoFar}, {"epoch_wrong", &m.epochWrong}, {"mistakes", &m.mistakes},
		{"clean_epochs", &m.cleanEpochs}, {"solved_in", &m.solvedIn},
		{"unstable", &m.unstable}, {"unstable_in", &m.unstableIn}, {"flips", &m.flips},
	} {
		sim.Bounded(c, count.name, count.value, 0, m.tick)
	}
	sim.Bounded(c, "stage", &m.stage, betweenTrials, inPlus)
	sim.Bounded(c, "cycle", &m.cycle, 0, mostCycles)
	sim.Bounded(c, "row", &m.row, 0, len(m.order)-1)
	sim.Bounded(c, "view", &m.view, 0, 2)
	sim.Field(c, "resend", &m.resend)
	sim.Field(c, "trial_wrong", &m.trialWrong)
	sim.Field(c, "trial_loss", &m.trialLoss)
	sim.Field(c, "loss_so_far", &m.lossSoFar)
	sim.Field(c, "epoch_loss", &m.epochLoss)
	sim.Array(c, "order", m.order)
	for l := range m.eachLayer {
		sim.Bounded(c, l.name+".updated_at", &l.updatedAt, 0, m.tick)
	}

	var values []float32
	for _, v := range m.variables() {
		values = slices.Grow(values[:0], v.len())
		for i := range v.len() {
			values = append(values, *v.at(i))
		}
		sim.Array(c, v.name, values)
		if c.Reading() {
			c.Require(!slices.ContainsFunc(values, func(x float32) bool { return !(kernel.Abs(x) <= math.MaxFloat32) }), v.name+" is not finite")
			for i, x := range values {
				*v.at(i) = x
			}
		}
	}
	if c.Reading() {
		m.checkState(c)
		m.edited()
	}
}

func (m *model) checkState(c *sim.Codec) {
	for row, listed := range slices.Sorted(slices.Values(m.order)) {
		c.Require(int(listed) == row, "order is no order of the patterns")
	}
	for p := range m.eachProjection {
		outside := func(x float32) bool { return x < 0 || x > 1 }
		c.Require(!slices.ContainsFunc(p.w, outside) && !slices.ContainsFunc(p.effective, outside), p.name+" has a weight outside 0 to 1")
	}
}
