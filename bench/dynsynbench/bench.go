// Package dynsynbench times the fit of one synapse beside SciPy's least_squares and gonum's optimisers.
//
// All sides get the same noisy record and start, and stop at the first point whose SSE is within a millionth of the
// minimum. Each peer is timed with whichever of its methods gets there soonest.
package dynsynbench

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/models/dynsyn"
	"github.com/synaptick/synaptick/sim"
)

const (
	dt     = 0.1
	margin = 1e-6
	rounds = 7
)

// job is one fitting problem.
type job struct {
	model       sim.Model // at its start
	x, d, start []float64
	goal        float64 // the SSE to reach
	repeats     int     // fits in one trial
}

// Run compares at 1,000 and at 1,000,000 samples.
func Run(out io.Writer) (results []measure.Result, err error) {
	for _, size := range []struct {
		samples, repeats int
		aim              float64
	}{{1000, 200, 15}, {1_000_000, 1, 10}} {
		j, err := newJob(size.samples, size.repeats)
		if err != nil {
			return results, err
		}
		name := "Fit a synapse to " + humanize.Comma(int64(size.samples)) + " samples"
		for _, compare := range []func() (measure.Result, error){
			func() (measure.Result, error) { return j.againstSciPy(out, name, size.aim) },
			func() (measure.Result, error) { return j.againstGonum(out, name, 2) },
		} {
			result, err := compare()
			if err != nil {
				return results, err
			}
			results = append(results, result)
		}
	}
	return results, nil
}

func newJob(samples, repeats int) (*job, error) {
	model, err := dynsyn.Family.New(&sim.Setup{Seed: 1, Settings: []sim.Setting{
		{Name: "samples", Value: strconv.Itoa(samples)}, {Name: "dt", Value: fmt.Sprint(dt)},
		{Name: "noise", Value: "0.1"}, {Name: "optimizer", Value: "lm"}, {Name: "theta", Value: "0"},
	}})
	if err != nil {
		return nil, err
	}
	j := &job{model: model, repeats: repeats}
	solved := model.Clone()
	solved.Advance(sim.End, sim.Never)
	var lowest []float64
	err = errors.Join(read(model, "x", &j.x), read(model, "d", &j.d), read(model, "p", &j.start), read(solved, "sse", &lowest))
	if err != nil {
		return nil, err
	}
	j.goal = lowest[0] * (1 + margin)
	return j, nil
}

func read(m sim.Model, name string, values *[]float64) error {
	signal, err := sim.FindSignal(m.Signals(), sim.Element(name))
	for i := 0; err == nil && i < signal.Len(); i++ {
		*values = append(*values, signal.At(i))
	}
	return err
}

// trial returns the mean time of a fit.
func (j *job) trial(fit func() error) measure.Trial {
	return func() (float64, error) {
		start := time.Now()
		for range j.repeats {
			if err := fit(); err != nil {
				return 0, err
			}
		}
		return time.Since(start).Seconds() / float64(j.repeats), nil
	}
}

// ours times the model itself. It evaluates its start when it is built, so each fit writes p to pay for that pass again.
func (j *job) ours() (measure.Trial, error) {
	m := j.model.Clone()
	sse, err := sim.FindSignal(m.Signals(), sim.Element("sse"))
	if err != nil {
		return nil, err
	}
	for sse.At(0) > j.goal && m.Outcome() == sim.Going {
		m.Advance(sim.End, 0)
	}
	first, err := sim.FindSignal(j.model.Signals(), sim.Element("p", 0))
	return j.trial(func() error {
		err := first.Set(0, j.start[0])
		j.model.Clone().Advance(m.Position(), sim.Never)
		return err
	}), err
}

func (j *job) compare(name, peer string, aim float64, theirs measure.Trial) (measure.Result, error) {
	ours, err := j.ours()
	if err != nil {
		return measure.Result{}, err
	}
	return measure.Compare(name, peer, aim, rounds, ours, theirs)
}
