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
		fmt.Fprintf(out, "%-26s history %.2fx, breakpoint %.2fx, step back %5.2f ms, worst seek %5.2f ms\n",
			entry.Name, results[0].Ratio(), results[1].Ratio(), results[2].Ours*1e3, results[3].Ours*1e3)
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

// wholeRun times a run to the end, in a session that prepare may change first.
func wholeRun(preset string, history int64, prepare func(*session.Session) error) measure.Trial {
	return func() (float64, error) {
		s, err := load(preset, history)
		if err == nil && prepare != nil {
			err = prepare(s)
		}
		if err != nil {
			return 0, err
		}
		return measure.Timed(func() error {
			hit, err := s.Step(sim.End.Tick, s.Description().Tick)
			if hit != nil {
				return fmt.Errorf("the breakpoint was meant to stay armed, but: %s", hit.Text)
			}
			return err
		})()
	}
}

// armRegister sets a breakpoint on a register that never gets that large.
func armRegister(s *session.Session) error {
	i := slices.IndexFunc(s.Signals(), func(signal sim.Signal) bool { return signal.Set != nil })
	register := s.Signals()[i]
	_, err := s.Break(fmt.Sprint(sim.Element(register.Name, register.Index(0)...), " > 1e30"), false)
	return err
}

func runPreset(preset string) ([]measure.Result, error) {
	named := func(what string) string { return fmt.Sprintf("%s (worst: `%s`)", what, preset) }
	kept := wholeRun(preset, session.AppHistory, nil)
	history, err := measure.Compare(named("A run with history"), "without", 0.9, rounds, kept, wholeRun(preset, 0, nil))
	if err != nil {
		return nil, err
	}
	armed, err := measure.Compare(named("A run with a breakpoint armed"), "without", 0.7, rounds, wholeRun(preset, session.AppHistory, armRegister), kept)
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
	return []measure.Result{history, armed, back, seek}, nil
}
