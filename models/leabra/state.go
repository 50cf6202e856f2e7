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
	sim.Bounded(c, "row", &m.row, 0, len(m.train.names)-1)
	sim.Bounded(c, "view", &m.view, 0, 2)
	sim.Field(c, "resend", &m.resend)
	sim.Field(c, "trial_wrong", &m.trialWrong)
	sim.Field(c, "trial_loss", &m.trialLoss)
	sim.Field(c, "loss_so_far", &m.lossSoFar)
	sim.Field(c, "epoch_loss", &m.epochLoss)
	sim.Array(c, "order", m.order)
	if c.Reading() && !slices.Equal(slices.Sorted(slices.Values(m.order)), m.train.firstOrder()) {
		c.Require(false, "order is no order of the patterns")
		return
	}
	for l := range m.eachLayer {
		sim.Bounded(c, l.name+".updated_at", &l.updatedAt, 0, m.tick)
	}

	m.scheduleState(c)

	var values []float32
	for l := range m.eachLayer {
		for _, v := range m.layerVariables(l) {
			values = v.state(c, values)
		}
	}
	for p := range m.eachProjection {
		if c.Since(2) {
			m.maskState(c, p)
		}
		for _, v := range m.projectionVariables(p) {
			switch {
			case v.links != nil && !p.sparse():
				values = p.tableState(c, v, values)
			case v.links != nil && !m.firstEdition:
				finite(c, v.name, v.links[:p.count])
			default:
				values = v.state(c, values)
			}
		}
	}
	if c.Reading() {
		m.checkState(c)
		m.edited()
	}
}

// state names a variable's values in logical order. It takes a buffer and returns it.
func (v variable) state(c *sim.Codec, values []float32) []float32 {
	values = slices.Grow(values[:0], v.len())
	for i := range v.len() {
		values = append(values, *v.at(i))
	}
	finite(c, v.name, values)
	if c.Reading() {
		for i, x := range values {
			*v.at(i) = x
		}
	}
	return values
}

// tableState is variable.state for the links of a full mask, which are kept sender by sender and named receiver by receiver.
func (k *mask) tableState(c *sim.Codec, v variable, values []float32) []float32 {
	values = k.tabulate(values, v.links)
	finite(c, v.name, values)
	if c.Reading() {
		kernel.Transpose(v.links, k.stride, values, k.senders, k.receivers, k.senders)
	}
	return values
}

func finite(c *sim.Codec, name string, values []float32) {
	sim.Array(c, name, values)
	if c.Reading() {
		c.Require(!slices.ContainsFunc(values, func(x float32) bool { return !(kernel.Abs(x) <= math.MaxFloat32) }), name+" is not finite")
	}
}

func (m *model) scheduleState(c *sim.Codec) {
	if !c.Since(2) {
		if c.Reading() {
			m.deriveSchedule()
		}
		return
	}
	showing := uint64(m.showing)
	sim.Field(c, "showing", &showing)
	if lists := listSet(showing); c.Reading() {
		c.Require(m.lengthOf(lists) > 0, "the epoch has no patterns")
		if m.lengthOf(lists) > 0 {
			m.show(lists)
		}
	}
	sim.Bounded(c, "epochs_ended", &m.epochsEnded, 0, m.tick)
	sim.Bounded(c, "in_epoch", &m.inEpoch, 0, m.epochLength)
	sim.Bounded(c, "cursor", &m.cursor, 0, len(m.order))
	sim.Bounded(c, "period", &m.period, 0, len(m.plan)-1)
	sim.Bounded(c, "period_epochs", &m.periodEpochs, 0, m.tick)
	sim.Bounded(c, "spikes", &m.spikes, 0, math.MaxInt64)
	sim.Bounded(c, "phase_length", &m.phaseLength, 0, mostCycles)
	sim.Bounded(c, "responded_in", &m.respondedIn, 0, mostCycles)
}

// deriveSchedule works the schedule out for a state from before there were lists, when every epoch was as long.
func (m *model) deriveSchedule() {
	m.epochsEnded, m.inEpoch = m.trials/m.epochLength, m.trials%m.epochLength
	if m.stage == betweenTrials && m.inEpoch == 0 && m.trials > 0 {
		m.inEpoch = m.epochLength
	}
	m.cursor = int(m.inEpoch)
	if m.stage != betweenTrials {
		m.cursor++
	}
	m.periodEpochs, _ = m.place()
	if m.tick == 0 {
		m.periodEpochs = 0
	}
}

// maskState names the links that an imported file has put in the place of the parameters' own.
func (m *model) maskState(c *sim.Codec, p *projection) {
	sim.Field(c, p.name+".rewired", &p.rewired)
	if !p.rewired {
		return
	}
	count := p.count
	sim.Bounded(c, p.name+".count", &count, 0, min(p.senders*p.receivers, m.mostLinks))
	ends := make([]uint32, 0, count) // of each link: the sender, times 2^16, plus the receiver
	if !c.Reading() {
		for l := range p.eachLink {
			ends = append(ends, uint32(l.i*mostUnits+l.j))
		}
	}
	ends = ends[:count]
	sim.Array(c, p.name+".ends", ends)
	if !c.Reading() {
		return
	}
	for n, end := range ends {
		if int(end/mostUnits) >= p.senders || int(end%mostUnits) >= p.receivers || n > 0 && end <= ends[n-1] {
			c.Require(false, p.name+" has links that its layers cannot have")
			return
		}
	}
	k, _ := newMask(p.senders, p.receivers, p.from == p.to, func(yield func(j, i int) bool) { // there are no more than count
		for _, end := range ends {
			if !yield(int(end%mostUnits), int(end/mostUnits)) {
				return
			}
		}
	}, count)
	p.allocate(k, m.variant)
	m.chooseCut(p)
}

func (m *model) checkState(c *sim.Codec) {
	for p := range m.eachProjection {
		outside := func(x float32) bool { return x < 0 || x > 1 }
		c.Require(!slices.ContainsFunc(p.w, outside) && !slices.ContainsFunc(p.effective, outside), p.name+" has a weight outside 0 to 1")
	}
}
