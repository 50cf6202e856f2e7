package hw

import (
	"context"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// mayBeDirected reports whether a mismatch in a dump that is still growing may come from directed samples that
// the map does not list, which only their end will show.
func (c *Comparison) mayBeDirected(r *reading, o outcome) bool {
	t := r.trace
	ticks := c.reference.Ticks()
	sample := (o.tick - t.First) / ticks
	if r.directed != nil || sample == 0 || (t.End()-o.tick)/ticks > int64(len(allCorners)) {
		return false
	}
	input := t.Column(trace.Input)
	if input == nil {
		return sample >= c.reference.usualSamples() && sample-c.reference.usualSamples() < int64(len(allCorners))
	}
	cursor := input.Cursor()
	for tick := t.First + sample*ticks; cursor.Find(tick); tick++ {
		if slices.Contains(cursor.Values, 0) {
			return false
		}
	}
	return true
}

// recogniseVectors supplies the directed samples of a dump that was made from our vectors, where the map does not
// list them, since their writes would otherwise look like a fault. They are worked out again, and must fit the dump.
func (c *Comparison) recogniseVectors(ctx context.Context) error {
	r := c.reading
	t := c.reading.trace
	ticks := c.reference.Ticks()
	if !c.outcome.diverged || r.directed != nil || t.First%ticks != 0 {
		return nil
	}
	samples := r.commonSteps() / ticks
	trainings := []int64{c.reference.usualSamples()}
	if input := t.Column(trace.Input); input != nil {
		trainings = nil
		cursor := input.Cursor()
		// A directed sample has every input spiking.
		allSpike := func(sample int64) bool {
			return cursor.Find(t.First+(sample+1)*ticks-1) && slices.Min(cursor.Values) == 1
		}
		for n := samples - 1; n > 0 && n >= samples-int64(len(allCorners)) && allSpike(n); n-- {
			trainings = append([]int64{n}, trainings...)
		}
	}
	for _, training := range trainings {
		if training >= samples || samples-training > int64(len(allCorners)) || samples*ticks > MaxSteps {
			continue
		}
		v, planned, err := c.reference.plan(ctx, t.First, Content{Samples: training, Directed: true})
		if err != nil {
			return err
		} else if v.Steps != samples*ticks {
			continue
		}
		c.directed = planned.directed
		again, o, err := c.align(ctx, r.signalMap, t, nil)
		if err != nil || o.compare(c.outcome.place) < 0 {
			c.directed = nil
			return err
		}
		c.reading = again
		c.outcome = o
		const note = "the last %d samples were taken for the directed ones of hw vectors, which the map does not list"
		t.Notes = append(t.Notes, fmt.Sprintf(note, v.Directed))
		return nil
	}
	return nil
}
