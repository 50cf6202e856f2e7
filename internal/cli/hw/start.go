package hw

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// ownStartAdvice is how a testbench declares that its starting values are meant.
const ownStartAdvice = `if the testbench has weights of its own, write start = "dump" in the map, or give them with --weights`

// wrongStart is a dump whose W or θ differed from the run's before the first step.
type wrongStart struct {
	cell   trace.Cell  // the first that differs
	found  trace.Start // the dump's
	replay outcome     // of the model from there
}

// begin starts the model from the run's W and θ, or from the dump's where the map says so, and replays it.
func (c *Comparison) begin(ctx context.Context, m *sigmap.Map, model *samact.Model, plan *script,
	assumed []hypothesis) (*reading, outcome, error) {
	from := func(start trace.Start) (*reading, outcome, error) {
		r := &reading{signalMap: m, replica: &replica{Model: model.Clone().(*samact.Model), script: plan}, start: start}
		rtl.Load(r.Network(), c.startOf(r))
		o, err := r.replay(ctx, assumed, plan.trace.End())
		return r, o, err
	}
	given, o, err := from(nil)
	if err != nil {
		return nil, o, err
	}
	// A trace CSV states its start. A VCD does not say when its weights have been loaded and not yet changed, so each
	// likely moment is tried, and one counts against the run's start only if it accounts for more of the dump.
	own := m != nil && m.Start == sigmap.FromDump
	best := given
	furthest := o
	for _, start := range plan.trace.Starts {
		if _, differs := firstUnlike(given.Network(), start); !differs && !own {
			break
		}
		r, tried, err := from(start)
		if err != nil {
			return nil, o, err
		}
		if tried.compare(furthest.place) > 0 || best == given && (own || !plan.trace.Timed) {
			best = r
			furthest = tried
		}
	}
	cell, differs := firstUnlike(given.Network(), best.start)
	if !differs || own {
		return best, furthest, nil
	}
	return given, given.blameStart(&wrongStart{cell, best.start, furthest}), nil
}

// blameStart returns the outcome of a reading whose dump starts wrong.
func (r *reading) blameStart(w *wrongStart) outcome {
	r.wrongStart = w
	return outcome{
		place:    place{tick: r.trace.First, column: -1},
		cell:     w.cell,
		diverged: true,
		model:    r.Network().Read(w.cell.Layer, w.cell.Register, w.cell.Element),
		rtl:      w.found[w.cell.Key][w.cell.Element],
	}
}

// blameUnfitStart moves a mismatch in the first step back to starting values that the model cannot hold, if the dump has any.
// No replay can check that, so it is for when no other cause is found: a map with the wrong sign gives such values too.
func (c *Comparison) blameUnfitStart() bool {
	r := c.reading
	cell, differs := firstUnlike(r.Network(), r.trace.Unfit)
	if !differs || c.outcome.tick > r.trace.First {
		return false
	}
	c.outcome = r.blameStart(&wrongStart{cell, r.trace.Unfit, outcome{diverged: true}})
	c.Values = 0
	return true
}

// firstUnlike returns the first starting value that a network does not hold.
func firstUnlike(net *core.Network, start trace.Start) (trace.Cell, bool) {
	for layer := range net.Settings().Layers {
		for _, k := range []trace.Key{{Layer: layer, Register: core.W}, {Layer: layer, Register: core.Theta}} {
			for element, v := range start[k] {
				if v != net.Read(k.Layer, k.Register, element) {
					return trace.Cell{Key: k, Element: element}, true
				}
			}
		}
	}
	return trace.Cell{}, false
}

// startOf returns the values that take the place of the preset's.
func (c *Comparison) startOf(r *reading) trace.Start {
	start := trace.Start{}
	maps.Copy(start, c.weights)
	maps.Copy(start, r.start)
	return start
}

// sourceOf says where the model's starting values of a register come from.
func (c *Comparison) sourceOf(k trace.Key) string {
	switch r := c.reading; {
	case r.start[k] != nil && r.signalMap != nil && r.signalMap.Start == sigmap.FromDump:
		return "the dump"
	case c.weights[k] != nil:
		return c.Weights
	case r.trace.First > 0 || len(c.reference.edits) > len(r.edits):
		return fmt.Sprintf("the run at tick %d", r.trace.First)
	}
	return fmt.Sprint("seed ", c.reference.setup.Seed)
}

func (c *Comparison) describeStart() string {
	var sources []string
	names := map[string][]string{}
	for _, k := range slices.DeleteFunc(trace.Usual(&c.reference.settings), func(k trace.Key) bool { return !k.Learned() }) {
		source := c.sourceOf(k)
		if names[source] == nil {
			sources = append(sources, source)
		}
		names[source] = append(names[source], k.String())
	}
	if len(sources) == 1 {
		return "W and theta from " + sources[0]
	}
	for n, source := range sources {
		sources[n] = strings.Join(names[source], ", ") + " from " + source
	}
	return strings.Join(sources, "; ")
}

// byLayer sorts registers as a person would list them, in place of the order in which values flow.
func byLayer(keys []trace.Key) []trace.Key {
	slices.SortFunc(keys, func(a, b trace.Key) int { return cmp.Or(a.Layer-b.Layer, cmp.Compare(a.Register, b.Register)) })
	return keys
}

// reportWrongStart names the start as the cause if the whole dump follows from it.
func (c *Comparison) reportWrongStart() {
	w := c.reading.wrongStart
	var parts []string
	for _, k := range byLayer(trace.Usual(&c.reference.settings)) {
		unlike := 0
		for element, v := range w.found[k] {
			if v != c.reading.Network().Read(k.Layer, k.Register, element) {
				unlike++
			}
		}
		if unlike > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d in %s", unlike, len(w.found[k]), k))
		}
	}
	cause := Cause{
		Name:               "start",
		Title:              fmt.Sprintf("the starting values are not those of %s (%s)", c.sourceOf(w.cell.Key), strings.Join(parts, ", ")),
		Advice:             []string{"check the reset values, the memory images and the port that loads them", ownStartAdvice},
		ExplainsEverything: !w.replay.diverged,
		Steps:              w.replay.steps,
	}
	if k := w.cell.Key; slices.Equal(w.found[k], c.reading.trace.Unfit[k]) {
		cause.Advice[1] = fmt.Sprintf("some do not fit the model's %d bits: an image needs its sign extended to go into a wider memory",
			c.reference.settings.Width(k.Layer, k.Register))
	}
	c.Causes = []Cause{cause}
}
