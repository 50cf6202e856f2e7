// Package travelbench measures what time travel costs, on every preset that brings its own data.
package travelbench

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	rounds = 7
	seeks  = 20
)

// lengthened holds the presets that would be over in microseconds, before any steady cost shows.
var lengthened = map[string]string{"samact/worked-example": "100000", "samact/xor": "20000"}

// Run prints each preset's figures to out, and returns the worst of each kind.
func Run(out io.Writer) ([]measure.Result, error) {
	var worst []measure.Result
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData {
			continue
		}
		results, err := runPreset(entry.Name)
		if err != nil {
			return nil, err
		}
		if worst == nil {
			worst = slices.Clone(results)
		}
		fmt.Fprintf(out, "%-26s history %.2fx, step back %5.2f ms, worst seek %5.2f ms\n",
			entry.Name, results[0].Ratio(), results[1].Ours*1e3, results[2].Ours*1e3)
		for i, r := range results {
			if r.Ratio() < worst[i].Ratio() {
				worst[i] = r
			}
		}
	}
	return worst, nil
}

func load(preset string, history int64) (*session.Session, error) {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, History: history}
	request := sim.Request{Name: preset}
	if epochs, found := lengthened[preset]; found {
		request.Settings = []sim.Setting{{Name: "epochs", Value: epochs}}
	}
	err := w.Load(request)
	return w.Session(), err
}

// wholeRun times a run to the end.
func wholeRun(preset string, history int64) measure.Trial {
	return func() (float64, error) {
		s, err := load(preset, history)
		if err != nil {
			return 0, err
		}
		return measure.Timed(func() error { return s.Goto(sim.End) })()
	}
}

func runPreset(preset string) ([]measure.Result, error) {
	named := func(what string) string { return fmt.Sprintf("%s (worst: `%s`)", what, preset) }
	kept := wholeRun(preset, session.AppHistory)
	history, err := measure.Compare(named("A run with history"), "without", 0.9, rounds, kept, wholeRun(preset, 0))
	if err != nil {
		return nil, err
	}

	s, err := load(preset, session.AppHistory)
	if err == nil {
		err = s.Goto(sim.End)
	}
	if err != nil {
		return nil, err
	}
	frame, end := sim.FramePeriod.Seconds(), s.Now().At.Tick
	back := measure.Result{Name: named("One step back from the end"), Peer: "a frame", Theirs: frame, Target: 1}
	if back.Ours, err = measure.Timed(func() error { return s.Back(1, 0) })(); err != nil {
		return nil, err
	}
	seek := measure.Result{Name: named("The slowest of 20 seeks"), Peer: "a frame, or 5% of the run", Theirs: max(frame, history.Ours/20), Target: 1}
	random := rand.New(rand.NewPCG(1, 1))
	for range seeks {
		start := time.Now()
		if err := s.Goto(sim.Position{Tick: random.Int64N(end + 1)}); err != nil {
			return nil, err
		}
		seek.Ours = max(seek.Ours, time.Since(start).Seconds())
	}
	return []measure.Result{history, back, seek}, nil
}
