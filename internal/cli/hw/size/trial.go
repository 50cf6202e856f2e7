package size

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/sim"
)

// A design is trained on more seeds for as long as it holds: a glance drops the hopeless, and only what may be chosen gets them all.
const (
	glanceSeeds = 2
	searchSeeds = 4
	allSeeds    = 10
)

// trial is a design with the scores that it has had so far, seed by seed.
type trial struct {
	design
	settings []sim.Setting
	scores   []float64
	refused  bool // the model cannot be built with it, as when p rounds to 0
}

func (t *trial) mean() float64 { return stat.Mean(t.scores, nil) }

func (s *search) build(settings []sim.Setting, seed int) (*samact.Model, error) {
	setup := s.setup.Varied(settings...)
	setup.Seed += uint64(seed)
	setup.Threads = 1
	return samact.New(setup)
}

// train brings a trial's scores up to so many seeds.
func (s *search) train(t *trial, seeds int) error {
	done := len(t.scores)
	if done >= seeds {
		return nil
	}
	const usualTrials = 30 // nobody knows beforehand how many it takes
	share := 1 - math.Exp(-2*float64(len(s.trials))/usualTrials)
	s.progress(share, fmt.Sprintf("design %d: frac = %d, %d bits of RAM", len(s.trials), t.frac, t.ramBits(s.network)))
	scores := append(t.scores, make([]float64, seeds-done)...)
	group, ctx := errgroup.WithContext(s.ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for seed := done; seed < seeds; seed++ {
		group.Go(func() error {
			m, err := s.build(t.settings, seed)
			if err == nil {
				scores[seed], err = s.finalScore(ctx, m)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	t.scores = scores
	return nil
}

func (s *search) finalScore(ctx context.Context, m *samact.Model) (float64, error) {
	if err := m.Finish(ctx); err != nil {
		return 0, err
	}
	metrics := m.Metrics()
	return metrics[slices.IndexFunc(metrics, func(m sim.Metric) bool { return m.Name == s.metric.Name })].Value, nil
}

// trialOf returns the one trial of a design.
func (s *search) trialOf(d design) *trial {
	settings := d.settings(s.setup)
	if i := slices.IndexFunc(s.trials, func(t *trial) bool { return slices.Equal(t.settings, settings) }); i >= 0 {
		return s.trials[i]
	}
	t := &trial{design: d, settings: settings}
	s.trials = append(s.trials, t)
	return t
}

// holds trains a design on up to so many seeds, and reports whether its score stays within seed noise.
// Once the search has been interrupted nothing holds, so that it soon ends.
func (s *search) holds(t *trial, seeds int) bool {
	for _, stage := range []int{glanceSeeds, searchSeeds, allSeeds} {
		if stage > seeds {
			break
		}
		if t.refused || s.ctx.Err() != nil {
			return false
		}
		if err := s.train(t, stage); err != nil {
			t.refused = !errors.Is(err, sim.ErrInterrupted)
			return false
		}
		if !s.withinNoise(t) {
			return false
		}
	}
	return true
}

// cost returns how much worse a score is than the mean of the run as given.
func (s *search) cost(score float64) float64 {
	return float64(s.metric.Best) * (s.given.mean() - score)
}

func (s *search) deviation() float64 { return stat.StdDev(s.given.scores, nil) }

// mostLoss bounds what a design may cost in accuracy or AUC. With few rows to score, seed noise alone would excuse many points.
const mostLoss = 0.02

// noise is twice the standard error of a mean over so many seeds. It comes from the run as given,
// so that a design gains no slack by being erratic.
func (s *search) noise(seeds int) float64 {
	spread := 2 * s.deviation()
	if s.metric.Best == sim.Highest {
		spread = min(spread, mostLoss*math.Sqrt(allSeeds))
	}
	return spread / math.Sqrt(float64(seeds))
}

// rounding keeps the order of a sum from deciding between equal scores.
const rounding = 1e-12

func (s *search) meanHolds(t *trial) bool { return s.cost(t.mean()) <= s.noise(len(t.scores))+rounding }

// withinNoise judges the scores so far. The run's own seed must do well too, since the user will go on with it.
func (s *search) withinNoise(t *trial) bool {
	return s.meanHolds(t) && s.cost(t.scores[0]) <= max(s.deviation(), s.cost(s.given.scores[0]))+rounding
}
