package sweep

import (
	"runtime"
	"slices"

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
	trials := s.tryPoints()
	s.refusals = nil
	s.metrics = nil
	s.validates = false
	for _, trial := range trials {
		s.refusals = append(s.refusals, trial.refusal)
		s.validates = s.validates || s.OwnData && trial.canValidate
		for _, metric := range trial.metrics {
			if !slices.Contains(s.metricNames(), metric.Name) {
				s.metrics = append(s.metrics, metric)
			}
		}
	}
	if err := s.refusalOfAValue(); err != nil {
		return err
	}
	s.ranked = slices.IndexFunc(s.metrics, func(m sim.Metric) bool { return m.Name == s.Rank || s.Rank == "" && m.Best != 0 })
	if s.ranked < 0 && s.Rank != "" {
		return text.Unknown("metric", s.Rank, s.metricNames())
	}
	s.ranked = max(s.ranked, 0)
	return nil
}

// trial is what building one point has shown.
type trial struct {
	refusal     error
	metrics     []sim.Metric
	canValidate bool
}

func (s *Sweep) tryPoints() []trial {
	trials := make([]trial, len(s.points))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, point := range s.points {
		group.Go(func() error {
			trials[i] = s.try(point)
			return nil
		})
	}
	_ = group.Wait() // the errors are in the trials
	return trials
}

func (s *Sweep) try(point Point) trial {
	w, err := s.begin(point, s.Seeds[0])
	if err != nil {
		return trial{refusal: err}
	}
	p, unknown := sim.FindParam(w.Session().Params(), validateParam)
	return trial{metrics: w.Session().Model().Metrics(), canValidate: unknown == nil && p.Unused == ""}
}

// refusalOfAValue returns the refusal of the first point that has a value which works in no combination.
func (s *Sweep) refusalOfAValue() error {
	works := map[sim.Setting]bool{}
	for i, point := range s.points {
		for _, setting := range point {
			works[setting] = works[setting] || s.refusals[i] == nil
		}
	}
	for i, point := range s.points {
		if s.refusals[i] != nil && (len(point) == 0 || slices.ContainsFunc(point, func(v sim.Setting) bool { return !works[v] })) {
			return s.refusals[i]
		}
	}
	return nil
}

func (s *Sweep) metricNames() (names []string) {
	for _, metric := range s.metrics {
		names = append(names, metric.Name)
	}
	return names
}

func (s *Sweep) begin(point Point, seed uint64) (*session.Workspace, error) {
	w := s.Workspace
	w.Limits.Threads = 1 // the runs share out the cores
	setup := s.Setup.Varied(point...)
	setup.Seed = seed
	if s.validates {
		setup = setup.Varied(sim.Setting{Name: validateParam, Value: "true"})
	}
	return &w, w.Begin(setup)
}
