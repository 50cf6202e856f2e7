package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/synaptick/synaptick/sim"
)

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
