package sweep

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// validateParam is the parameter by which a model scores on rows held out of its training rows.
const validateParam = "validate"

// Sweep is a preset and the grid to run it over.
type Sweep struct {
	Workspace session.Workspace // each run gets a copy
	Setup     *sim.Setup
	Script    command.Script // what each run does; none takes it to its end
	Axes      []Axis
	Seeds     []uint64
	Rank      string // the metric to rank on; empty for the model's own choice
	OwnData   bool   // rank on held-out training rows, if the model can

	points    []Point
	refusals  []error // for each point, why the model does not take it
	metrics   []sim.Metric
	ranked    int // index into metrics
	validates bool
}

// Prepare builds each point once, so that a mistyped value is refused before any work is done.
// A combination that the model refuses is left out, as long as each of its values works in some other.
func (s *Sweep) Prepare() (err error) {
	if s.points, err = grid(s.Axes, len(s.Seeds)); err != nil {
		return err
	}
	s.metrics = nil
	s.refusals = make([]error, len(s.points))
	metrics := make([][]sim.Metric, len(s.points))
	canValidate := make([]bool, len(s.points))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, point := range s.points {
		group.Go(func() error {
			w, err := s.begin(point, s.Seeds[0])
			s.refusals[i] = err
			if err == nil {
				p, unknown := sim.FindParam(w.Session().Params(), validateParam)
				metrics[i] = w.Session().Model().Metrics()
				canValidate[i] = unknown == nil && p.Unused == ""
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in refusals
	works := map[sim.Setting]bool{}
	for i, point := range s.points {
		for _, setting := range point {
			works[setting] = works[setting] || s.refusals[i] == nil
		}
		for _, metric := range metrics[i] {
			if !slices.Contains(s.metricNames(), metric.Name) {
				s.metrics = append(s.metrics, metric)
			}
		}
	}
	for i, point := range s.points {
		if s.refusals[i] != nil && (len(point) == 0 || slices.ContainsFunc(point, func(v sim.Setting) bool { return !works[v] })) {
			return s.refusals[i]
		}
	}
	s.validates = s.OwnData && slices.Contains(canValidate, true)
	s.ranked = slices.IndexFunc(s.metrics, func(m sim.Metric) bool { return m.Name == s.Rank || s.Rank == "" && m.Best != 0 })
	if s.ranked < 0 && s.Rank != "" {
		return text.Unknown("metric", s.Rank, s.metricNames())
	}
	s.ranked = max(s.ranked, 0)
	return nil
}

func (s *Sweep) metricNames() (names []string) {
	for _, metric := range s.metrics {
		names = append(names, metric.Name)
	}
	return names
}

func (s *Sweep) begin(point Point, seed uint64) (*session.Workspace, error) {
	w, setup := s.Workspace, *s.Setup
	w.Limits.Threads = 1 // the runs share out the cores
	setup.Seed, setup.Settings = seed, slices.Concat(setup.Settings, point)
	if s.validates {
		setup.Settings = append(setup.Settings, sim.Setting{Name: validateParam, Value: "true"})
	}
	return &w, w.Begin(&setup)
}

// job is one run.
type job struct {
	point Point
	seed  uint64
}

func (s *Sweep) jobs(shard Shard) (jobs []job) {
	n := 0
	for i, point := range s.points {
		for _, seed := range s.Seeds {
			if s.refusals[i] == nil {
				n++
				if (n-1)%shard.Count == shard.Index-1 {
					jobs = append(jobs, job{point, seed})
				}
			}
		}
	}
	return jobs
}

// Run makes the shard's runs that the log lacks, so many at a time, and adds each result to it.
// It reports the count after each. The context's end stops it with sim.ErrInterrupted.
func (s *Sweep) Run(ctx context.Context, log *Log, shard Shard, workers int, report func(done, total int)) error {
	all := s.jobs(shard)
	left := slices.DeleteFunc(slices.Clone(all), log.has)
	done := len(all) - len(left)
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	interrupted := func() error {
		if ctx.Err() != nil {
			return sim.ErrInterrupted
		}
		return nil
	}
	for _, j := range left {
		group.Go(func() error {
			if err := interrupted(); err != nil {
				return err
			}
			w, err := s.begin(j.point, j.seed)
			if err == nil {
				w.Yield = interrupted
				w.Unattended = true
				_, err = s.Script.RunOrFinish(w)
			}
			if errors.Is(err, sim.ErrInterrupted) {
				return err
			} else if err != nil {
				return fmt.Errorf("in the run with %v: %w", append(j.point.Flags(), fmt.Sprint("--seed ", j.seed)), err)
			}
			row := log.row(j, w.Session())
			mu.Lock()
			defer mu.Unlock()
			done++
			report(done, len(all))
			return log.add(row)
		})
	}
	return group.Wait()
}
