package travelbench

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	// longestRun is the CPU seconds after which a preset is cut short.
	longestRun = 0.15
	// margin is how far a threshold lies past the highest value that is reached, at most, as a share of that value.
	margin          = 0.05
	elementsTried   = 3
	breakpointRound = 3
)

// stretch is the start of a preset's run.
type stretch struct {
	preset string
	end    sim.Position
}

// Breakpoints measures the CPU time of stepping with breakpoints armed, beside that without. It prints each preset's figures
// to out, and returns the worst of each kind. Their thresholds lie just past the highest values that the run reaches.
func Breakpoints(out io.Writer) ([]measure.Result, error) {
	results, err := onDigits()
	if err != nil {
		return nil, err
	}
	var worst [2]measure.Result
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData {
			continue
		}
		found, err := onPreset(entry.Name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
		for _, r := range found {
			fmt.Fprintf(out, "%5.2fx %s\n", 1/r.Ratio(), r.Name)
			kind := 0
			if r.Target == arrayTarget {
				kind = 1
			}
			if worst[kind].Name == "" || r.Ratio() < worst[kind].Ratio() {
				worst[kind] = r
			}
		}
	}
	worst[0].Name = "One element, at worst: " + worst[0].Name
	worst[1].Name = "A whole array, at worst: " + worst[1].Name
	return append(results, worst[:]...), nil
}

const elementTarget, joinedTarget, arrayTarget = 1 / 1.3, 1 / 1.5, 1.0 / 3

func onDigits() (results []measure.Result, err error) {
	digits := stretch{"samact/digits", sim.End}
	for _, c := range []struct {
		value, rest string
		target      float64
	}{{"l1.U[3]", " && epoch >= 2", joinedTarget}, {"max(l1.W)", "", arrayTarget}} {
		near, err := digits.justPast(c.value)
		if err != nil {
			return nil, err
		}
		for _, condition := range []string{c.value + " > 1e3", near} {
			result, err := digits.compare(condition+c.rest, c.target)
			if err != nil {
				return nil, err
			}
			results = append(results, result)
		}
	}
	return results, nil
}

// onPreset tries an element of some of the signals that can be set, and the whole of the largest.
func onPreset(preset string) (results []measure.Result, err error) {
	s, err := load(preset, 0)
	if err != nil {
		return nil, err
	}
	for start, ticks := measure.OwnCPU(), int64(100); err == nil && s.Model().Outcome() == sim.Going; ticks += ticks / 4 {
		err = s.Goto(sim.Position{Tick: ticks})
		if measure.OwnCPU()-start > longestRun {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	run := stretch{preset, s.Now().At}
	try := func(value string, target float64) error {
		condition, err := run.justPast(value)
		if err != nil {
			return err
		}
		result, err := run.compare(condition, target)
		results = append(results, result)
		return err
	}
	signals := slices.DeleteFunc(slices.Clone(s.Signals()), func(s sim.Signal) bool { return s.Set == nil || s.Len() == 0 })
	random := rand.New(rand.NewPCG(1, 1))
	for range elementsTried {
		signal := signals[random.IntN(len(signals))]
		if err := try(sim.Element(signal.Name, signal.Index(random.IntN(signal.Len()))...).String(), elementTarget); err != nil {
			return nil, err
		}
	}
	largest := slices.MaxFunc(signals, func(a, b sim.Signal) int { return a.Len() - b.Len() })
	err = try("max("+largest.Name+")", arrayTarget)
	return results, err
}

type scope struct{ *session.Session }

func (s scope) Params() []sim.Param { return s.Model().Params() }

// justPast returns a condition that the value does not quite meet. It raises the threshold at each stop.
func (r stretch) justPast(value string) (condition string, err error) {
	s, err := load(r.preset, 0)
	if err != nil {
		return "", err
	}
	for {
		now, err := expr.CompileCheap(scope{s}, value)
		if err != nil {
			return "", err
		}
		threshold := 1e-9
		if v := now.At(0); !math.IsNaN(v) {
			threshold += v + margin*math.Abs(v)
		}
		condition = fmt.Sprintf("%s > %.3g", value, threshold)
		if hit, err := r.toHit(s, condition); hit == nil {
			return condition, err
		}
	}
}

// toHit runs on with one breakpoint, or with none.
func (r stretch) toHit(s *session.Session, condition string) (hit *session.Hit, err error) {
	err = s.Delete(0)
	if condition != "" {
		_, err = s.Break(condition, false)
	}
	if err != nil {
		return nil, err
	}
	return s.Step(r.end.Tick-s.Now().At.Tick, s.Description().Tick)
}

func (r stretch) compare(condition string, target float64) (measure.Result, error) {
	side := func(condition string) measure.Trial {
		return func() (float64, error) {
			s, err := load(r.preset, 0)
			if err != nil {
				return 0, err
			}
			return measure.TimedCPU(func() error {
				hit, err := r.toHit(s, condition)
				if hit != nil {
					return fmt.Errorf("the breakpoint was meant to stay armed, but: %s", hit.Text)
				}
				return err
			})()
		}
	}
	name := fmt.Sprintf("`break %s` on `%s`", condition, r.preset)
	return measure.Compare(name, "the plain run", target, breakpointRound, side(condition), side(""))
}
