package travelbench

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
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
	margin        = 0.05
	elementsTried = 3
)

// stretch is the start of a preset's run.
type stretch struct {
	program, preset string
	ticks           int64
}

// Breakpoints measures the CPU time of whole commands with breakpoints armed, beside that without. It prints each preset's figures
// to out, and returns the worst of each kind. Their thresholds lie just past the highest values that the run reaches.
func Breakpoints(out io.Writer) ([]measure.Result, error) {
	folder, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	results, err := onDigits(program)
	if err != nil {
		return nil, err
	}
	var worst [2]measure.Result
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData {
			continue
		}
		found, err := onPreset(program, entry.Name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
		for _, r := range found {
			fmt.Fprintf(out, "%5.2fx the command, %5.2fx its stepping: %s\n", 1/r.Ratio(), r.Stepping.Ours/r.Stepping.Theirs, r.Name)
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

func onDigits(program string) (results []measure.Result, err error) {
	digits := stretch{program, "samact/digits", 1e9} // which is past its end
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
func onPreset(program, preset string) (results []measure.Result, err error) {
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
	run := stretch{program, preset, s.Now().At.Tick}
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
		b, err := s.Break(condition, false)
		if err != nil {
			return "", err
		}
		if hit, err := s.Step(r.ticks-s.Now().At.Tick, s.Description().Tick); hit == nil {
			return condition, err
		}
		if err := s.Delete(b.ID); err != nil {
			return "", err
		}
	}
}

// compare runs the stretch as a whole command, with the breakpoint and without. Both must end in the same state.
func (r stretch) compare(condition string, target float64) (measure.Result, error) {
	settings := []string{r.preset}
	if epochs, found := lengthened[r.preset]; found {
		settings = append(settings, "--set", "epochs="+epochs)
	}
	command := func(commands string) measure.Command {
		return measure.Run(r.program, slices.Concat(settings, []string{"-e", commands})...)
	}
	move := fmt.Sprintf("step %d", r.ticks)
	row := measure.Row{Name: fmt.Sprintf("`break %s` on `%s`", condition, r.preset), Peer: "the plain run", Target: target, SameChecksum: true}
	return row.Compare(command("break "+condition+"; "+move), command(move))
}
