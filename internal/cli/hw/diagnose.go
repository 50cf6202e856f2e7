package hw

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

const (
	mostMistakes = 4 // that one explanation may combine
	// A wrong map shows at once, so other maps are tried only on an early mismatch, and at first only a little beyond it.
	lateForMaps  = 2048
	mapGlance    = 2
	mapLookahead = 64
)

// trial is the outcome of a replay under some hypotheses.
type trial struct {
	assumed []hypothesis
	reading *reading
	outcome
}

// diagnosis is a search for the hypotheses under which the whole trace matches.
type diagnosis struct {
	*Comparison
	ctx     context.Context
	spools  []*trace.Trace // of other maps
	nearest []trial        // the single hypotheses that get further than none, the furthest first
}

// diagnose returns every simplest explanation of the whole trace, and the hypotheses that only get further.
func (c *Comparison) diagnose(ctx context.Context) (explanations, nearest []trial, err error) {
	d := &diagnosis{Comparison: c, ctx: ctx}
	defer func() {
		for _, t := range d.spools {
			t.Close()
		}
	}()
	explanations, err = d.search(trial{reading: c.reading, outcome: c.outcome}, 3)
	return explanations, d.nearest, err
}

// explains reports whether a trial matched the whole dump. Another map may lose a step at either end.
func (d *diagnosis) explains(t trial) bool {
	own := d.reading.trace
	return !t.diverged && t.steps > d.outcome.steps && t.reading.commonSteps() >= d.reading.commonSteps()-2 &&
		(own.Cut != "" || t.reading.trace.Cut == "")
}

// search adds one hypothesis to a trial. If none is enough, it goes on from those that get furthest, of which it tries so many.
func (d *diagnosis) search(from trial, width int) ([]trial, error) {
	model, err := from.reading.assuming(from.assumed)
	if err != nil {
		return nil, err
	}
	s := model.Network().Settings()
	wrong := from.cell.Key
	_, layer := s.Writer(wrong.Layer, wrong.Register)
	var further []trial
	for _, stage := range []func() ([]trial, error){
		func() ([]trial, error) { return d.tryMaps(from, wrong) },
		func() ([]trial, error) { return d.try(from, general(model.Model), from.reading.trace.End()) },
		func() ([]trial, error) {
			return d.try(from, append(particular(model.Model, layer), inferred(from.reading, from.outcome, s)...), from.reading.trace.End())
		},
		func() ([]trial, error) { return d.tryWider(from) },
	} {
		trials, err := stage()
		if err != nil {
			return nil, err
		}
		if whole := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !d.explains(t) }); len(whole) > 0 {
			return whole, nil
		}
		further = append(further, slices.DeleteFunc(trials, func(t trial) bool { return t.compare(from.place) <= 0 })...)
	}
	slices.SortStableFunc(further, func(a, b trial) int { return b.compare(a.place) })
	if from.assumed == nil {
		d.nearest = further
	}
	for _, t := range further[:min(width, len(further))] {
		if t.diverged && t.rtl != trace.Unknown && t.reading.wrongStart == nil && len(t.assumed) < mostMistakes {
			if whole, err := d.search(t, 1); whole != nil || err != nil {
				return whole, err
			}
		}
	}
	return nil, nil
}

// try replays the trace under each of some further hypotheses, leaving out those that the model refuses.
func (d *diagnosis) try(from trial, candidates []hypothesis, end int64) ([]trial, error) {
	trials := make([]trial, len(candidates))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, h := range candidates {
		assumed := append(slices.Clip(from.assumed), h)
		if _, refused := from.reading.assuming(assumed); refused != nil {
			continue
		}
		group.Go(func() error {
			o, err := from.reading.replay(d.ctx, assumed, end)
			trials[i] = trial{assumed, from.reading, o}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(trials, func(t trial) bool { return t.reading == nil }), err
}

// tryMaps samples the dump again under each correction of the map, and keeps the best of each kind.
func (d *diagnosis) tryMaps(from trial, wrong trace.Key) (trials []trial, err error) {
	elapsed := from.tick - from.reading.trace.First
	if from.reading.signalMap == nil || !from.reading.trace.Timed || elapsed > lateForMaps {
		return nil, nil
	}
	for _, family := range corrections(from.reading.signalMap, &d.reference.settings, wrong, from.outcome) {
		var best trial
		for _, h := range family {
			// Most corrections fail where the map as given does, and reading the dump is what costs.
			t, err := d.tryMap(from, h, elapsed+mapGlance)
			if err == nil && (!t.diverged || t.compare(from.place) > 0) {
				t.reading.trace.Close()
				t, err = d.tryMap(from, h, elapsed+mapLookahead)
			}
			if errors.Is(err, sim.ErrInterrupted) {
				return nil, err
			} else if err != nil { // the dump does not fit that map at all
				continue
			}
			// A map that merely loses the wrong value explains nothing.
			t.reading.trace.Close()
			keepsIt := t.reading.trace.Column(wrong).End > from.tick && t.steps >= from.steps
			if keepsIt && (best.reading == nil || t.compare(best.place) > 0) {
				best = t
			}
			if !t.diverged && t.steps > from.steps {
				break
			}
		}
		if best.reading == nil || best.compare(from.place) <= 0 {
			continue
		}
		if best, err = d.tryMap(from, best.assumed[len(best.assumed)-1], 0); err != nil {
			return nil, err
		}
		d.spools = append(d.spools, best.reading.trace)
		coverage, err := best.reading.coverage(d.ctx, best.assumed)
		if err != nil {
			return nil, err
		}
		// A map that samples less has not corrected anything.
		_, hadGap := firstGap(d.Coverage, d.reading.trace.First+d.DumpSteps-1)
		if _, hasGap := firstGap(coverage, best.reading.trace.First+best.reading.commonSteps()-1); hadGap || !hasGap {
			trials = append(trials, best)
		}
	}
	return trials, nil
}

func (d *diagnosis) tryMap(from trial, h hypothesis, steps int64) (t trial, err error) {
	m := from.reading.signalMap.Clone()
	h.remap(m)
	t.assumed = append(slices.Clip(from.assumed), h)
	t.reading, t.outcome, err = d.read(d.ctx, m, steps, t.assumed)
	return t, err
}

// unexposed returns the hypotheses under which a matching trace matches too, within the steps that it looked at.
func (c *Comparison) unexposed(ctx context.Context) (names []string, steps int64, err error) {
	const budget = 5e6 // weights and steps for each hypothesis
	t := c.reading.trace
	steps = min(t.End()-t.First, max(2*usualSteps, budget/int64(weightCount(&c.reference.settings)+1000)))
	d := &diagnosis{Comparison: c, ctx: ctx}
	overruled := func(h hypothesis) bool { // by a rate that the dump gives
		return t.Controls[trace.Control(h.setting.Name)] != nil || h.setting.Name == "period" && t.Controls[trace.Eta] != nil
	}
	trials, err := d.try(trial{reading: c.reading}, slices.DeleteFunc(general(c.reading.clone().Model), overruled), t.First+steps)
	for _, t := range trials {
		if !t.diverged {
			names = append(names, t.assumed[0].name)
		}
	}
	return names, steps, err
}
